// The figures of the guides, each against arithmetic of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { compare } from "gpucost";
import { readBill } from "gpucost/import";
import { madeUpBill } from "../examples/bill/made-up.mjs";

/** The code blocks under a heading of a guide. */
function blocks(page, heading) {
  const [section] = readFileSync(`docs/guides/${page}.md`, "utf8").split(`\n## ${heading}\n`)[1].split("\n## ");
  return [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
}

const printed = (input) => execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
const priced = (heading) => compare(JSON.parse(blocks("extra-costs", heading)[0]));
const near = (got, want, within = 0.5) => assert.ok(Math.abs(got - want) <= within, `${got} is not ${want}`);

test("the guide's quotes add up", () => {
  const totals = blocks("compare-quotes", "2. Settle the doubts")[1].match(/\d+\.\d\d/g);
  const [month, terabytes] = [256 * 730, 2048];
  near(totals[0], 36 * (month * 2.15 + terabytes * 40));
  near(totals[1], month * (3 * 3.4 + 33 * 2.2) + 36 * terabytes * 55);
  near(totals[3], 36 * (month * 3.6 * 0.7 + ((2 * 2 ** 50) / 1e9) * 0.02));
});

test("a cost for each failed GPU", () => {
  const [{ lines, goodput }] = priced("A cost for each failed GPU").options;
  near(goodput, Math.exp((-256 * 0.0033) / 168 / 3), 1e-9);
  near(lines.find(({ name }) => name === "Repairs").total, ((256 * 0.0033 * 8760) / 168 / goodput) * 2500);
});

test("the time that tiers of checkpoints take", () => {
  const input = JSON.parse(blocks("extra-costs", "Checkpoint storage and pauses")[0]);
  const [{ duration }] = compare(input).options;
  const [plain] = compare({ ...input, options: [{ ...input.options[0], charges: [] }] }).options;
  near(duration / plain.duration, 1 + 20 / 1800 + 10 / 1440, 1e-9);
});

/** One interruption a day, with a restart of half an hour. */
const ON_SPOT = Math.exp(0.5 / 24);

test("spot in the off-peak hours", () => {
  near(priced("Spot in the off-peak hours").options[0].total, 8 * 730 * (0.64 * 15 * ON_SPOT + 0.36 * 40));
});

test("one run partly on spot", () => {
  const [total, finish] = printed(blocks("extra-costs", "One run partly on spot")[0]).split(" ");
  near(total, 8 * (700 * ON_SPOT * 15 + 300 * 40));
  near(finish, 700 * ON_SPOT + 300, 1e-6);
});

test("two stages at once", () => {
  const code = blocks("extra-costs", "Two stages at once, on different hardware")[0];
  assert.equal(printed(code), `${8 * 120 * 40 + 4 * 100 * 5}.00 120\n`);
});

test("CPUs against GPUs", () => {
  const [cpus, gpus] = priced("CPUs against GPUs").options;
  assert.deepEqual([cpus.total, gpus.total, gpus.duration], [`${360 * 5}.00`, `${(360 / 12) * 40}.00`, "15"]);
});

test("the guide's bill adds up", () => {
  const file = readFileSync("examples/bill/november.csv.gz");
  assert.equal(gunzipSync(file).toString(), [...madeUpBill()].join(""));
  const bill = readBill(file);
  // November 2026 has 21 weekdays and 9 other days.
  const [onDemandHours, rest] = [21 * 12 * (4 + 1), 720 * (4 + 21.75 + 2.125 + 2 + 2.25) + 11_000];
  const beforeTax = 720 * 160 + onDemandHours * 55.04 + rest;
  near(bill.effective, beforeTax - 2500 + 23_000, 0.005);
  near(bill.idleCommitment, 9 * 24 * 2 * 40, 0);
  near(bill.gpuHours, 8 * (21 * 12 * (8 + 5) + 9 * 24 * 2), 0);
  const [asBilled, mix] = compare(bill.scenario).options;
  near(asBilled.total, beforeTax, 0.01);
  near(mix.total, 720 * 2 * 40 + 21 * 12 * (6 + 3) * 55.04 + rest, 0.01);
});

test("a bill is read from pieces of any size, and a file's own error comes through", () => {
  const file = readFileSync("examples/bill/november.csv.gz");
  function* inSevens() {
    for (let start = 0; start < file.length; start += 7) yield* [file.subarray(start, start + 7), new Uint8Array()];
  }
  function* failing() {
    yield file.subarray(0, 100);
    throw new RangeError("the disk");
  }
  assert.deepEqual(readBill([inSevens()]), readBill(file));
  assert.throws(() => readBill(failing()), RangeError);
});
