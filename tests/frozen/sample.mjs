// A release's frozen answers: a folder with calls.jsonl, catalog.json, and perhaps corrections.jsonl.
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { takesCatalog } from "../support/inputs/calls.mjs";
import { essentialsOf, shortfalls } from "./essentials.mjs";

export const sampleFolders = () =>
  readdirSync("tests/promises")
    .filter((name) => name.startsWith("answers-"))
    .map((name) => `tests/promises/${name}`);

/** Editors and diffs leave the lines alone when they hold only ASCII. */
export const toLines = (records) =>
  records
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("")
    .replace(/[^\n -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

const readLines = (path) =>
  existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean).map(JSON.parse) : [];

/** The frozen entries stand in for the built-in catalog, whose prices change. A call's own entries replace them. */
export function withFrozenCatalog(call, frozen) {
  if (!takesCatalog(call.call)) return call;
  const catalog = { ...call.catalog, replace: true };
  for (const [section, entries] of Object.entries(frozen)) {
    const own = catalog[section] ?? [];
    if (Array.isArray(own))
      catalog[section] = [...entries.filter(({ id }) => !own.some((entry) => entry?.id === id)), ...own];
  }
  return { ...call, catalog };
}

/** A `throughput` call that names no speed model gets the newest, and the answers are those of model 1. */
export function withThroughputModel(call) {
  const [request, ...rest] = call.args;
  if (call.call !== "throughput" || request?.constructor !== Object) return call;
  return { ...call, args: [{ speedModel: 1, ...request }, ...rest] };
}

/** Each call is ready to make, and has the `answer` that is promised for it: that of its last correction, if any. */
export function readSample(folder) {
  const catalog = JSON.parse(readFileSync(join(folder, "catalog.json"), "utf8"));
  const corrected = new Map(readLines(join(folder, "corrections.jsonl")).map(({ id, answer }) => [id, answer]));
  return readLines(join(folder, "calls.jsonl")).map((call) => ({
    ...withFrozenCatalog(withThroughputModel(call), catalog),
    answer: corrected.get(call.id) ?? call.answer,
  }));
}

/** The calls that `answerAll` does not answer as promised, each with its `id`, its new `answer` and its `faults`. */
export function brokenPromises(folder, answerAll) {
  const calls = readSample(folder);
  return answerAll(calls).flatMap((whole, index) => {
    const call = calls[index];
    const answer = essentialsOf(call, whole);
    const faults = shortfalls(call.answer, answer);
    return faults.length ? [{ id: call.id, answer, faults }] : [];
  });
}

export const describe = (broken) =>
  broken.flatMap(({ id, faults }) => faults.slice(0, 4).map((fault) => `${id}: ${fault.slice(0, 200)}`)).join("\n");

export function recordCorrection(folder, correction, broken) {
  const records = broken.map(({ id, answer }) => ({ id, correction, answer }));
  if (records.length) appendFileSync(join(folder, "corrections.jsonl"), toLines(records));
}
