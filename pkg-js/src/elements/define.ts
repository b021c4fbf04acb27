import { core } from "../core.js";
import { startBeside, startWith } from "./work/module.js";

type Elements = Record<string, CustomElementConstructor>;

const absent = (elements: Elements): [string, CustomElementConstructor][] =>
  Object.entries(elements).filter(([name]) => !customElements.get(name));

function define(elements: Elements): void {
  for (const [name, element] of absent(elements)) customElements.define(name, element);
}

/** Where the module does not start, the elements stay undefined, and so their fallback content stays. */
const report = (error: unknown): void => console.error(error instanceof Error ? error.message : error);

/** On the module that is inside the script at that address. */
export function defineWhole(elements: Elements, script: string): void {
  try {
    if (absent(elements).length) startWith(core.load(), script);
    define(elements);
  } catch (error) {
    report(error);
  }
}

/** On a module that stands beside the script. */
export function defineBeside(elements: Elements, script: string, module: URL): void {
  if (absent(elements).length) startBeside(script, module).then(() => define(elements), report);
}
