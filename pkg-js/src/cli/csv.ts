import { stripVTControlCharacters } from "node:util";
import type { Issue } from "gpucost";
import { type Cell, csvText } from "../csv-text.js";
import { report } from "./command.js";

/** The first row is the heading. */
export type Rows = Cell[][];

/** Those keys of each record, as they are named in JSON. */
export function rowsOf<T extends object>(records: readonly T[], ...keys: (keyof T & string)[]): Rows {
  return [keys, ...records.map((record) => keys.map((key) => record[key] as Cell))];
}

/** An empty row parts the tables. The result's verdict, as text, and its warnings go to standard error. */
export function csv(result: object, tables: Rows[], verdict = ""): string {
  if (verdict) console.error(stripVTControlCharacters(verdict));
  report((result as { warnings?: Issue[] }).warnings ?? []);
  const written = tables.filter((rows, index) => index === 0 || rows.length > 1);
  return written.map((rows) => csvText(rows)).join("\r\n");
}
