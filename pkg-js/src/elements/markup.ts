// A view as text, for an embed's HTML and for an SVG file. Lit's own server renderer is larger than all the widgets,
// and its output is made to be hydrated, which this text never is.
import { nothing } from "lit";
import { isDirectiveResult, isTemplateResult } from "lit/directive-helpers.js";

/**
 * Safe in HTML and in XML, as text and in a quoted attribute. A line break or a brace is escaped too, so that Markdown and
 * a site's template language leave the text alone.
 */
const escaped = (value: unknown): string =>
  String(value)
    .replace(/[&<>"'{\n]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");

/** A template's text ends like this where a whole attribute, property or listener follows. */
const BINDING = /\s([.?@]?)([\w-]+)=$/;

/** On one line, with no listeners. A property is written as the attribute of its name. */
export function markup(view: unknown): string {
  if (Array.isArray(view)) return view.map(markup).join("");
  if (!isTemplateResult(view) || !("strings" in view)) return view === nothing ? "" : escaped(view ?? "");
  const pieces = view.strings.map((written, index) => {
    const [text, given] = [written.replace(/\s*\n\s*/g, " "), view.values[index]];
    const [binding, sign, name] = BINDING.exec(text) ?? [];
    if (!binding) return text + markup(given);
    // The one directive in these views is `live`, which holds its value.
    const value = isDirectiveResult(given) ? Reflect.get(given, "values")[0] : given;
    const isLeftOut = sign === "@" || value === nothing || (sign === "?" && !value);
    return text.slice(0, -binding.length) + (isLeftOut ? "" : ` ${name}="${sign === "?" ? "" : escaped(value)}"`);
  });
  return pieces.join("");
}
