import type { Captions } from "../elements/charts/picture.js";
import { Form } from "../elements/form/form.js";
import { footingOf, groundsOfComparison } from "../elements/verdict/grounds.js";
import { headlineOf, horizonOf } from "../elements/verdict/headline.js";
import type { Viewer } from "../elements/widget.js";
import { fill, type Word, type Words } from "../elements/words.js";
import { Format } from "../format.js";
import type { Comparison } from "../types.js";

/** The width that bars are drawn for, in pixels. On a page they stretch to fit. */
const WIDTH = 640;

/** What the comparison widget says of that result. */
export const captionsOf = (host: Viewer, result: Comparison): Captions => ({
  headline: headlineOf(host, result),
  subtitle: horizonOf(host, result.scenario),
  ...groundsOfComparison(host, result, footingOf(host, result)),
});

/** Stands in for a widget where there is no page: it has words and a format, and no reader. */
export function stillViewer(
  words: Words,
  currency: string,
  locale: string,
  optionNames: string[],
  id?: string,
): Viewer {
  const format = new Format(currency, locale);
  return {
    say: (word, values = {}) => fill(words[word] ?? word, values, format),
    label: (_key, otherwise) => otherwise,
    hasWord: (key): key is Word => Object.hasOwn(words, key),
    withNames: (text) => text,
    optionNames,
    locale,
    format,
    entryFormat: format,
    width: WIDTH,
    captions: undefined,
    inputs: new Form(id),
    edits: {},
    drafts: new Map(),
    dispatch: () => {},
    refresh: () => {},
    preview: undefined,
    shadowRoot: null,
  };
}
