// The core writes for people who hold a document, and names its keys. A reader has fields.
import type { Issue } from "../../types.js";
import type { Host } from "../widget.js";

const KEY = /"([a-z][A-Za-z]*)"|\b([a-z]+(?:[A-Z][a-z]+)+)\b/g;
const ADVICE = /^(state|give|add|set|name|raise|see|write|use|say|leave|choose|sweep)\b/i;
const AMOUNT = /-?\d+(,\d{3})*(\.\d+)?/g;
const TOTALS = new RegExp(`\\b([A-Z]{3}) ${AMOUNT.source} against ${AMOUNT.source}`, "g");
const CLAUSE_END = /(?<=[.;]) /;

/** `kind` is the prefix of the author's label for it. Beside its own field, a message needs no advice about keys. */
export function inPlainWords(host: Host, kind: "issue" | "doubt" | "warning", issue: Issue, isBeside = false): string {
  const names = host.optionNames;
  const labelOf = (key: string): string | undefined => (isBeside ? undefined : host.inputs.labelOf(key));
  const keysIn = (clause: string): string[] =>
    [...clause.matchAll(KEY)].map(([, quoted, bare]) => quoted ?? bare ?? "").filter((key) => !names.includes(key));
  const canBeFollowed = (clause: string, index: number): boolean =>
    index === 0 || !ADVICE.test(clause) || (!/\{|--/.test(clause) && keysIn(clause).every(labelOf));
  const inWords = (whole: string, quoted?: string, bare?: string): string => {
    const key = quoted ?? bare ?? "";
    const label = labelOf(key);
    if (names.some((name) => name.includes(key))) return whole;
    if (label) return `“${label}”`;
    return bare && !/^(max|min|exchange|reference)/.test(bare)
      ? whole
      : key.replace(/[A-Z]/g, (c) => ` ${c.toLowerCase()}`);
  };
  const { format } = host;
  const asTheReaderWrites = (whole: string, currency: string): string =>
    currency === format.currency
      ? whole.slice(4).replace(AMOUNT, (amount) => format.money(Number(amount.replaceAll(",", ""))))
      : whole;
  const told = issue.message.split(CLAUSE_END).filter(canBeFollowed).join(" ").replace(KEY, inWords);
  const text = kind === "doubt" ? told.replace(TOTALS, asTheReaderWrites) : told;
  const sentence = text.endsWith("?") ? text : `${text.replace(/[.;]$/, "")}.`;
  const own = {
    issue: () => host.label(`issue.${issue.code}`, sentence),
    doubt: () => host.label(`doubt.${issue.code}`, sentence),
    warning: () => host.label(`warning.${issue.code}`, sentence),
  }[kind]();
  const option = kind === "doubt" || isBeside ? undefined : names[Number(/^\/options\/(\d+)/.exec(issue.path)?.[1])];
  return option ? `${option}: ${own}` : own.charAt(0).toUpperCase() + own.slice(1);
}
