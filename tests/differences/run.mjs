// Puts the same generated calls to two builds, and lists where their answers differ.
import { readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cached, openBuild } from "../support/answers/builds.mjs";
import { differencesBetween } from "../support/answers/differences.mjs";
import { FUNCTIONS, generateCalls, weightOf } from "../support/inputs/calls.mjs";
import { Coverage } from "../support/inputs/coverage.mjs";

const USAGE = `npm run differences -- OLD NEW [--count N] [--seed S] [--only FUNCTION] [--show K]

OLD, NEW  a built checkout, or the program \`call\` of gpucost-tools
--count   calls of each function (200); compare gets 15 times as many
--only    some of these, with commas between: ${FUNCTIONS.join(", ")}
--show    how many of the smallest inputs to write for each difference (2)`;
const BATCH = 200;
const MOST_ROWS = 25;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    only: { type: "string" },
    show: { type: "string", default: "2" },
  },
});
const names = values.only?.split(",") ?? FUNCTIONS;
const [count, show] = [Number(values.count), Number(values.show)];
if (positionals.length !== 2 || !(count >= 1 && show >= 0) || names.some((name) => !FUNCTIONS.includes(name))) {
  console.error(USAGE);
  process.exit(2);
}
const [oldBuild, newBuild] = [cached(openBuild(positionals[0])), openBuild(positionals[1])];
const coverage = new Coverage(JSON.parse(readFileSync("pkg-js/schema.json", "utf8")));
const unused = new Set(coverage.all());

/** Indexes become `*`, and so does what an issue's path has before its last key. */
const patternOf = (pointer) =>
  pointer.replace(/\/\d+(?=\/| |$)/g, "/*").replace(/ at \/.+(\/[^/*]+(\/\*)?)$/s, " at …$1");

function addExample(groups, example) {
  const size = JSON.stringify(example.input).length;
  for (const key of new Set(example.differences.map(({ level, pointer }) => `${level} ${patternOf(pointer)}`))) {
    const { answers = 0, smallest = [] } = groups.get(key) ?? {};
    const kept = [...smallest, { size, example }].sort((a, b) => a.size - b.size).slice(0, show);
    groups.set(key, { answers: answers + 1, smallest: kept });
  }
}

function compareFunction(name) {
  const tally = { calls: 0, refused: 0, promised: 0, wording: 0 };
  const groups = new Map();
  const total = count * weightOf(name);
  for (let start = 0; start < total; start += BATCH) {
    const indexes = Array.from({ length: Math.min(BATCH, total - start) }, (_, offset) => start + offset);
    const calls = generateCalls(name, values.seed, indexes, oldBuild.answerAll);
    const [oldAnswers, newAnswers] = [oldBuild.answerAll(calls), newBuild.answerAll(calls)];
    for (const [index, input] of calls.entries()) {
      const [before, after] = [oldAnswers[index], newAnswers[index]];
      for (const key of coverage.of(input, before)) unused.delete(key);
      tally.calls++;
      if (before.issues) tally.refused++;
      const differences = differencesBetween(input, before, after);
      if (!differences.length) continue;
      tally[differences.some(({ level }) => level === "promised") ? "promised" : "wording"]++;
      addExample(groups, { input, differences, before, after });
    }
  }
  return { tally, groups };
}

const totals = { calls: 0, promised: 0, wording: 0 };
const report = [];
for (const name of names) {
  const { tally, groups } = compareFunction(name);
  for (const key of Object.keys(totals)) totals[key] += tally[key];
  const verdict = groups.size
    ? `${tally.promised} differ in what is promised, ${tally.wording} in wording only`
    : "same";
  console.log(`${name}: ${tally.calls} calls, ${tally.refused} refused: ${verdict}`);
  for (const level of ["promised", "wording"]) {
    const rows = [...groups].filter(([key]) => key.startsWith(level)).sort(([, a], [, b]) => b.answers - a.answers);
    for (const [key, { answers }] of rows.slice(0, MOST_ROWS))
      console.log(`${String(answers).padStart(8)}  ${JSON.stringify(key).slice(1, -1)}`);
    if (rows.length > MOST_ROWS) console.log(`          and ${rows.length - MOST_ROWS} more in the file`);
    const patterns = new Map();
    for (const [key, { smallest }] of rows)
      for (const { example } of smallest) patterns.set(example, [...(patterns.get(example) ?? []), key]);
    for (const [example, smallestFor] of patterns) report.push(JSON.stringify({ level, smallestFor, ...example }));
  }
}

console.log(
  `\n${totals.calls} calls: ${totals.promised} differ in what is promised, ${totals.wording} in wording only`,
);
if (!values.only && unused.size) console.log(`In the schema, and in no answered call: ${[...unused].join(" ")}`);
if (report.length) {
  const path = join(tmpdir(), `gpucost-differences-${process.pid}.jsonl`);
  writeFileSync(path, `${report.join("\n")}\n`);
  console.log(`The smallest inputs, with both answers, are in ${path}`);
}
process.exitCode = totals.promised ? 1 : 0;
