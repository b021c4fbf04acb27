import { STILL, styles } from "../elements/styles.js";

/**
 * The widgets' style sheet, for an embed's HTML, which has no shadow root. `:not(#_)` holds for every element, and gives
 * these rules the weight of an id. They first undo the page's own rules, so that the HTML is laid out as the widget is.
 */
export function stillStyles(): string {
  const reset = "all:revert;:where(:not(svg,svg *)){all:revert}";
  const withoutScripts = "@media(scripting:none){.controls,.actions{display:none}.printed{display:block}}";
  const widgets = styles.cssText.replace(":host{", "&{");
  return `gpucost-compare:has(>.${STILL}){display:block;flex:auto}.${STILL}:not(#_){${reset}${widgets}.shown>.printed{display:block}${withoutScripts}}`;
}
