// An issue as a sentence for a reader, who has fields and no document.
import { Format } from "../../format.js";
import { keysOf } from "../../labels.js";
import type { Dec, Issue, LeftOut } from "../../types.js";
import type { Viewer } from "../widget.js";
import { fill, type Values } from "../words.js";
import { sentenceFor } from "./sentences.js";

/** The remedy that the core puts in brackets after a limit of supply. */
const KEYS_TO_STATE = / \(state "[^()]*\)/;
const AMOUNTS = ["rivalCost", "winnerCost", "lead", "cost"];
const COUNTS = [
  "gpus",
  "nodes",
  "needed",
  "count",
  "hours",
  "horizon",
  "days",
  "plannedDays",
  "lateDays",
  "deadlineDays",
];

/** The issue's values, with its figures written for the reader's locale. */
function valuesOf(host: Viewer, { values = {} }: Issue): Values {
  const format = values.currency ? new Format(values.currency, host.locale) : host.format;
  const write = (name: string, value: string): string => {
    if (!Number.isFinite(Number(value))) return value;
    if (AMOUNTS.includes(name)) return format.money(value as Dec);
    if (name === "fastest") return format.seconds(value as Dec);
    return COUNTS.includes(name) ? format.number(value as Dec) : value;
  };
  const written = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, write(name, value)]));
  const outcome = values.winnerCost ? "beaten" : values.rivalCost ? "replaced" : "unable";
  return { ...written, outcome: host.say(`outcome.${outcome}`, written) };
}

/** A clause of the core's, with a capital letter and a full stop. */
export function asSentence(clause: string): string {
  const ending = [".", "?"].some((mark) => clause.endsWith(mark)) ? "" : ".";
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${ending}`;
}

/** `kind` is the prefix of the author's label for the issue's code. */
export function inPlainWords(host: Viewer, kind: "issue" | "doubt" | "warning", issue: Issue): string {
  const [sentence, values] = [sentenceFor(issue), valuesOf(host, issue)];
  const authors = host.label(`${kind}.${issue.code}`, "");
  if (authors) return fill(authors, values);
  const clause = sentence === "whole" ? issue.message : (issue.values?.fault ?? issue.message);
  const text = sentence === "whole" || sentence === "fault" ? asSentence(clause) : host.say(sentence, values);
  return host.withNames(text.replace(KEYS_TO_STATE, ""));
}

/** The name of the option that an issue is about, if it is about one. */
export function optionNameOf(host: Viewer, { path }: Issue): string | undefined {
  const [list, position] = keysOf(path);
  return list === "options" ? host.optionNames[Number(position)] : undefined;
}

/** An issue in plain words, after the name of the option that the issue is about. */
export function withOptionName(host: Viewer, kind: "issue" | "warning", issue: Issue): string {
  const name = optionNameOf(host, issue);
  const text = inPlainWords(host, kind, issue);
  return name ? `${name}: ${text}` : text;
}

/** Why an option is not in the ranking. */
export function reasonOf(host: Viewer, { reason, code = "", values }: LeftOut): string {
  return inPlainWords(host, "issue", { path: "", code, message: reason, values });
}
