import { FORMULA_CONTROLS, FORMULA_SIGNS, QUOTED_CHARACTERS } from "./generated/constants.js";

export type Cell = string | number | boolean | null | undefined;

/** Escapes a cell so that no spreadsheet reads it as a formula. */
function asText(cell: Cell): string {
  const text = String(cell ?? "").replace(/[^\P{Cc}\t\n\r]|\p{Bidi_C}/gu, " ");
  const isFormula = FORMULA_SIGNS.includes(text.trimStart().charAt(0)) || FORMULA_CONTROLS.includes(text.charAt(0));
  const guarded = isFormula && !/^-[\d.,]+$/.test(text) ? `'${text}` : text;
  return QUOTED_CHARACTERS.some((character) => text.includes(character))
    ? `"${guarded.replaceAll('"', '""')}"`
    : guarded;
}

export const csvText = (rows: Cell[][], separator = ","): string =>
  rows.map((row) => `${row.map(asText).join(separator)}\r\n`).join("");
