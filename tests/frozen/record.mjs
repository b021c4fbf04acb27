// Chooses a small sample of generated calls that covers much, and writes it with a build's answers.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codesIn } from "../support/answers/codes.mjs";
import { FUNCTIONS, generateCalls, weightOf } from "../support/inputs/calls.mjs";
import { Coverage } from "../support/inputs/coverage.mjs";
import { essentialsOf } from "./essentials.mjs";
import { toLines, withFrozenCatalog, withThroughputModel } from "./sample.mjs";

const CANDIDATES = 400;
const BATCH = 200;
/** What each function gets beyond the calls that cover something, times its weight. */
const EXTRA_BYTES = 3400;
const LARGEST_EXTRA_CALL = 2400;

/** What the generators name, and what those entries name in turn. */
const USED_IDS = new RegExp(
  `^(${[
    "aws/(p5\\.48xlarge|p4d\\.24xlarge|internet-egress|s3-standard|object-storage|eks-control-plane)/us-east-1",
    "aws/support-enterprise|gcp/a3-highgpu-8g/us-central1|azure/standard_nd96isr_h100_v5/eastus|nebius/h100-sxm/global",
    "hgx-h100|hgx-b200|mi300x-8|us-colo|us-own-site|own/.*|colocation/(us|cross-connect.*)|electricity/us",
    "h100-sxm|b200|a100-40gb|mi300x|llama-3\\.1-(8|70)b|mixtral-8x7b|llama-3\\.3-70b/h100-sxm",
  ].join("|")})$`,
);

function usedEntries(build) {
  const [{ result }] = build.answerAll([{ call: "catalog.list", args: [{}] }]);
  const kept = (entries) => entries.filter(({ id }) => USED_IDS.test(id));
  const sections = Object.entries(result).map(([section, entries]) => [section, kept(entries)]);
  const shortened = (key, value) => (key === "note" ? undefined : key === "source" ? "A frozen price" : value);
  return JSON.parse(JSON.stringify(Object.fromEntries(sections), shortened));
}

/** A later release may make a newer speed model the default. */
function withSpeedModel(call) {
  const pin = (_, value) => (Array.isArray(value?.options) && !value.cheapest ? { ...value, speedModel: 1 } : value);
  return withThroughputModel({ ...call, args: JSON.parse(JSON.stringify(call.args), pin) });
}

/** A fingerprint and an export each have their own way to write these. */
function oddCharactersIn({ call, args }) {
  if (!["compare", "quote", "toCsv", "toMarkdown"].includes(call)) return [];
  return (JSON.stringify(args).match(/\\u....|\\.|[^ -~]|\||"[=+@]/gu) ?? []).map((text) => `${call} with ${text}`);
}

function candidatesOf(name, build, catalog, coverage) {
  const answerAll = (calls) => build.answerAll(calls.map((call) => withFrozenCatalog(withSpeedModel(call), catalog)));
  return Array.from({ length: (CANDIDATES * weightOf(name)) / BATCH }).flatMap((_, batch) => {
    const indexes = Array.from({ length: BATCH }, (_, offset) => batch * BATCH + offset);
    const calls = generateCalls(name, "frozen", indexes, answerAll).map(withSpeedModel);
    return answerAll(calls).map((answer, index) => {
      const call = calls[index];
      const record = { ...call, answer: essentialsOf(call, answer) };
      const outcome = answer.issues ? [`${name} refused`] : [`${name} answered`, ...oddCharactersIn(call)];
      const covers = new Set([...coverage.of(call, answer), ...codesIn(answer), ...outcome]);
      return { record, covers, bytes: toLines([record]).length };
    });
  });
}

/** Greedy: each step takes the call that covers the most new things for its size. */
function cover(candidates) {
  const uncovered = new Set(candidates.flatMap(({ covers }) => [...covers]));
  const chosen = new Set();
  while (uncovered.size) {
    const worth = candidates.map(
      ({ covers, bytes }) => [...covers].filter((item) => uncovered.has(item)).length / bytes,
    );
    const best = candidates[worth.indexOf(Math.max(...worth))];
    chosen.add(best);
    for (const item of best.covers) uncovered.delete(item);
  }
  return chosen;
}

function extras(candidates, budget) {
  let left = budget;
  return candidates.filter(({ bytes }) => {
    if (bytes > Math.min(left, LARGEST_EXTRA_CALL)) return false;
    left -= bytes;
    return true;
  });
}

/** The folder must be new. Returns how many calls were written. */
export function recordSample(build, folder) {
  const coverage = new Coverage(JSON.parse(readFileSync("pkg-js/schema.json", "utf8")));
  const catalog = usedEntries(build);
  const byFunction = FUNCTIONS.map((name) => [name, candidatesOf(name, build, catalog, coverage)]);
  const covering = cover(byFunction.flatMap(([, candidates]) => candidates));
  const lacking = coverage.all().filter((item) => ![...covering].some(({ covers }) => covers.has(item)));
  if (lacking.length) throw new Error(`No answered call has these; extend the generators: ${lacking.join(" ")}`);

  const records = byFunction.flatMap(([name, candidates]) => {
    const others = candidates.filter((candidate) => !covering.has(candidate));
    const answered = others.filter(({ record }) => !record.answer.issues);
    const refused = others.filter(({ record }) => record.answer.issues);
    const budget = EXTRA_BYTES * weightOf(name);
    const chosen = [
      ...candidates.filter((candidate) => covering.has(candidate)),
      ...extras(answered, budget),
      ...extras(refused, budget / 6),
    ];
    return chosen.map(({ record }, index) => ({ id: `${name}-${index + 1}`, ...record }));
  });
  mkdirSync(folder);
  writeFileSync(join(folder, "catalog.json"), toLines([catalog]));
  writeFileSync(join(folder, "calls.jsonl"), toLines(records));
  return records.length;
}
