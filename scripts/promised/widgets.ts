// What a page can name in the widgets: attributes, label keys, CSS parts and custom properties.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { WORDS } from "../../pkg-js/src/elements/words.js";
import { sourcesIn } from "./sources.js";

/** Loads the built elements over just enough of a page for them to be defined. */
async function attributes(): Promise<string[]> {
  const lines: string[] = [];
  const define = (name: string, element: { observedAttributes: string[] }): void => {
    lines.push(`element ${name}`, ...element.observedAttributes.map((attribute) => `element ${name}: ${attribute}`));
  };
  Object.assign(globalThis, {
    HTMLElement: class {},
    CSSStyleSheet: class {},
    document: { createTreeWalker: (): object => ({}) },
    customElements: { define, get: (): undefined => undefined },
  });
  await import(pathToFileURL(resolve("pkg-js/dist/elements.js")).href);
  return lines;
}

export async function widgets(): Promise<string[]> {
  const source = sourcesIn("pkg-js/src/elements");
  const found = (pattern: RegExp): string[] =>
    [...source.matchAll(pattern)].flatMap(([, names = ""]) => names.split(" "));
  return [
    ...(await attributes()),
    ...found(/toggleAttribute\("([\w-]+)"/g).map((name) => `element sets ${name}`),
    ...Object.keys(WORDS).map((key) => `label ${key}`),
    ...found(/\.label\(`(\w+)\.\$/g).map((prefix) => `label ${prefix}.*`),
    ...found(/\bpart="([\w -]+)"/g).map((name) => `css ::part(${name})`),
    ...found(/var\((--gpucost-[\w-]+)/g).map((name) => `css ${name}`),
  ];
}
