// Every word that the widgets show is in a table of the folder `words` or, for the quote, `messages`, and the `labels` attribute replaces any of them.
// `{count|node|nodes}` is the first word where that value is 1, and else the second. The tables are separate so that a
// one-widget script holds only its own.
import type { Format } from "../format.js";
import type { QuoteMessages } from "../messages/en.js";
import type { CALCULATOR_WORDS } from "./words/calculator.js";
import { COMMON_WORDS } from "./words/common.js";
import { COMPARE_WORDS } from "./words/compare.js";
import { POST_WORDS } from "./words/post.js";

export type Word = keyof (typeof COMMON_WORDS &
  typeof COMPARE_WORDS &
  QuoteMessages &
  typeof POST_WORDS &
  typeof CALCULATOR_WORDS);
export type Words = Partial<Record<Word, string>>;

/** A function, because a bundler keeps a constant that spreads other objects even where it is unused. */
export const allWords = (): Words => ({ ...COMMON_WORDS, ...COMPARE_WORDS, ...POST_WORDS });

export type Values = Record<string, string | number>;

/** Writes the values into a message. A number is written for `format`, and takes its plural form by `language`. */
export function fill(text: string, values: Values, format?: Format, language?: string): string {
  return text.replace(/\{(\w+)((?:\|[^|}]*)*)\}/g, (_, name: string, listed: string) => {
    const [value = "", [, ...forms]] = [values[name], listed.split("|")];
    if (!forms.length) return typeof value === "number" && format ? format.entry(value, "number") : String(value);
    const formFor = (category: string): string | undefined =>
      forms.find((form) => form.startsWith(`${category}:`))?.slice(category.length + 1);
    const other = formFor("other");
    if (other === undefined) return forms[String(value) === "1" ? 0 : 1] ?? "";
    return formFor(new Intl.PluralRules(language).select(Number(value || Number.NaN))) ?? other;
  });
}
