// Every word that the widgets show is in a table of the folder `words`, and the `labels` attribute replaces any of them.
// `{count|node|nodes}` is the first word where that value is 1, and else the second. The tables are separate so that a
// one-widget script holds only its own.
import type { CALCULATOR_WORDS } from "./words/calculator.js";
import { COMMON_WORDS } from "./words/common.js";
import { COMPARE_WORDS } from "./words/compare.js";
import { POST_WORDS } from "./words/post.js";
import { QUOTE_WORDS } from "./words/quote.js";

export type Word = keyof (typeof COMMON_WORDS &
  typeof COMPARE_WORDS &
  typeof QUOTE_WORDS &
  typeof POST_WORDS &
  typeof CALCULATOR_WORDS);
export type Words = Partial<Record<Word, string>>;

/** A function, because a bundler keeps a constant that spreads other objects even where it is unused. */
export const allWords = (): Words => ({ ...COMMON_WORDS, ...COMPARE_WORDS, ...QUOTE_WORDS, ...POST_WORDS });

export type Values = Record<string, string | number>;

export function fill(text: string, values: Values): string {
  return text.replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name: string, one?: string, many?: string) => {
    const value = String(values[name] ?? "");
    return (value === "1" ? one : many) ?? value;
  });
}
