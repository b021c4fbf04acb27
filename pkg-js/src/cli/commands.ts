import * as gpucost from "gpucost";
import { showCatalog } from "./catalog.js";
import { showComparison } from "./comparison.js";
import { readJson } from "./files.js";

/** What a command is called with. */
export interface Call {
  words: string[];
  /** The first word. */
  file: string;
  flags: Partial<Record<string, string>>;
  options: gpucost.CatalogOption;
}

/** The function's result, and the ways to print it beside JSON. */
export interface Printout {
  result: unknown;
  text: () => string;
  csv?: () => string;
  markdown?: () => string;
  hasFailed?: boolean;
}

export interface Command {
  /** Its words and flags, with optional ones in brackets. This is also what they are checked against. */
  usage: string;
  summary: string;
  run(call: Call): Promise<Printout>;
}

export const commands: Record<string, Command> = {
  compare: {
    usage: "FILE [--explain]",
    summary: "Price every option of a scenario",
    async run({ file, flags, options }) {
      const result = gpucost.compare(await readJson(file), options);
      return { result, text: () => showComparison(result, "explain" in flags) };
    },
  },
  catalog: {
    usage: "[WORDS…]",
    summary: "List or search the catalog",
    async run({ words, options }) {
      const result = gpucost.catalog.list(words.join(" "), options);
      return { result, text: () => showCatalog(result) };
    },
  },
};
