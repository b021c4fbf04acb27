// The field for a price that the catalog has, and that the reader may type over.

import { at } from "../../../labels.js";
import type { Word } from "../../words.js";
import { type Change, type FigurePart, figure } from "../layout.js";
import type { Site } from "./site.js";

export const ownerOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));

/** `reset` brings the catalog's price back. A price is the catalog's for as long as its record names a source. */
export function priceField(site: Site, path: `/options/${string}`, word: Word, reset?: Change): FigurePart {
  const { host, entered } = site;
  const [source, date] = ["source", "asOf"].map((key) => at(entered, `${ownerOf(path)}/${key}`));
  const field = figure(site, path, word, { isNeeded: true });
  const origin = source ? (date ? "listedOn" : "listed") : "ownPrice";
  const help = `${host.say(origin, { date: String(date) })} ${field.help}`;
  return { ...field, help, reset: source ? undefined : reset };
}
