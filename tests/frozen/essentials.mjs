// The part of an answer that every later release must still give, in a short form.
import { createHash } from "node:crypto";
import { isListOfIssues, isWording, labelOf } from "../support/answers/promised.mjs";
import { pointerTo } from "../support/inputs/pointers.mjs";

const LONGEST_PLAIN_LIST = 48;

const digestOf = (value) => `#${createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 8)}`;
const isContainer = (value) => value !== null && typeof value === "object";

/** Later releases may add items to these. */
const atLeast = (items) => ({ atLeast: items });

const shortLine = ({ id, total, path, category, quantity, unit, rate, oneTime, monthly }) =>
  `${id} ${total} ${digestOf([path, category, quantity, unit, rate, oneTime, monthly])}`;

function shorten(value, pointer) {
  if (!isContainer(value)) return value;
  if (!Array.isArray(value)) {
    // The fingerprint stands for the resolved scenario.
    const isKept = ([key]) => !isWording(pointerTo(pointer, key)) && pointerTo(pointer, key) !== "/result/scenario";
    const entries = Object.entries(value).filter(isKept);
    return Object.fromEntries(entries.map(([key, inner]) => [key, shorten(inner, pointerTo(pointer, key))]));
  }
  if (isListOfIssues(pointer)) return atLeast([...new Set(value.map(labelOf))].sort());
  if (pointer === "/result/sources") return atLeast(value.map(({ path, grade }) => `${grade} at ${path}`).sort());
  if (pointer.endsWith("/lines")) return value.map(shortLine);
  if (value.some(isContainer)) return value.map((item, index) => shorten(item, pointerTo(pointer, index)));
  return JSON.stringify(value).length > LONGEST_PLAIN_LIST ? `${value.length} items ${digestOf(value)}` : value;
}

export function essentialsOf({ call }, answer) {
  if (answer.issues) return shorten(answer, "");
  if (call === "toCsv") return { rows: atLeast(answer.result.split("\r\n").map(digestOf)) };
  if (call === "toMarkdown") return { figures: atLeast([...new Set(answer.result.match(/-?\d+\.\d+/g))]) };
  return shorten(answer, "");
}

/** What `actual` lacks of `promised`, both being essentials. It may have more keys. */
export function shortfalls(promised, actual, pointer = "") {
  if (promised?.atLeast && actual?.atLeast)
    return promised.atLeast
      .filter((item) => !actual.atLeast.includes(item))
      .map((item) => `${pointer} lacks ${JSON.stringify(item)}`);
  if (!pointer && Boolean(promised.issues) !== Boolean(actual.issues))
    return [actual.issues ? `is refused: ${JSON.stringify(actual.issues.atLeast)}` : "is no longer refused"];
  if (isContainer(promised) && isContainer(actual) && promised.length === actual.length)
    return Object.keys(promised).flatMap((key) => shortfalls(promised[key], actual[key], pointerTo(pointer, key)));
  return promised === actual ? [] : [`${pointer} is ${JSON.stringify(actual)}, not ${JSON.stringify(promised)}`];
}
