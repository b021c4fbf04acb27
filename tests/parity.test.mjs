import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compare, sweep } from "gpucost";
import * as glue from "../pkg-js/build/core.js";
import { cases, run } from "./support/helpers.mjs";
import { ANALYSES } from "./support/inputs/analyses.mjs";
import { choicesFor } from "./support/inputs/figures.mjs";
import { variedScenario } from "./support/inputs/scenarios.mjs";
import { anyReplica } from "./support/inputs/serving.mjs";
import { anyScenario, seeded } from "./support/random.mjs";

glue.initSync({ module: readFileSync("pkg-js/dist/core.wasm") });

const session = new glue.Session();

function answerOf(name, texts) {
  const args = texts.map((text) => ({ [Symbol.for("gpucost.json")]: text }));
  try {
    return session.call(name, args, new Uint8Array());
  } catch (refusal) {
    return refusal;
  }
}

/** Returns how many of the calls gave a result, and not issues. */
function assertSameBytes(calls) {
  const lines = calls.map(([name, ...args]) => [name, ...args.map((arg) => JSON.stringify(arg))]);
  const input = lines.map((line) => line.join("\t")).join("\n");
  const native = run("cargo", ["run", "--quiet", "--locked", "--package", "gpucost-tools", "--bin", "call"], {
    input,
  }).split("\n");
  for (const [index, [name, ...args]] of lines.entries()) assert.equal(answerOf(name, args), native[index]);
  return native.filter((answer) => answer.startsWith('{"result"')).length;
}

const scenarios = (count, seed) => {
  const random = seeded(seed);
  return Array.from({ length: count }, () => anyScenario(random));
};

test("1,000 generated scenarios give the same bytes natively and in WebAssembly", () => {
  assert.ok(assertSameBytes(scenarios(1100, 1).map((scenario) => ["compare", scenario])) >= 1000);
});

test("so do generated replicas, and scenarios that serve a model", () => {
  const calls = Array.from({ length: 300 }, (_, index) => choicesFor(`parity ${index}`)).flatMap((random) => [
    ["serving", anyReplica(random)],
    ["compare", variedScenario(random, { kind: "inference" })],
  ]);
  assert.ok(assertSameBytes(calls) >= 350);
});

test("so do the margins of generated fleets", () => {
  const calls = Array.from({ length: 300 }, (_, index) => ANALYSES.margin(choicesFor(`margin ${index}`)).args);
  assert.ok(assertSameBytes(calls.map((args) => ["margin", ...args])) >= 75);
});

test("so does every case", () => {
  assert.ok(assertSameBytes(cases.map(({ call, args }) => [call, ...args])) > 250);
});

test("a seed gives the same draws", () => {
  const ranges = {
    "/discountRate": { low: 0, high: 0.2 },
    "/options/1/offer/hourly": { low: "USD 20", high: "USD 70" },
  };
  assert.ok(
    assertSameBytes(scenarios(30, 2).map((scenario, seed) => ["simulate", scenario, { ranges, draws: 20, seed }])) > 25,
  );
});

test("each point of a sweep equals compare on that input", () => {
  const inputs = {
    "/months": [13, 48],
    "/discountRate": ["3%", 0.25],
    "/workload/egress": ["1 TB", 90000],
    "/options/0/server/price": ["USD 1000", "USD 400000"],
    "/options/0/facility/charges/1/amount": [0.05, 0.3],
    "/options/1/discount": [0, "40%"],
  };
  for (const generated of scenarios(25, 3)) {
    const { scenario } = compare({ ...generated, months: 36, workload: { ...generated.workload, egress: 1 } });
    for (const [path, values] of Object.entries(inputs)) {
      const { options } = sweep(scenario, { path, values });
      for (const [point, value] of values.entries()) {
        const [changed, keys] = [structuredClone(scenario), path.split("/").slice(1)];
        keys.slice(0, -1).reduce((node, key) => node[key], changed)[keys.at(-1)] = value;
        const expected = compare(changed).options.map(({ total, presentValue }) => [total, presentValue]);
        assert.deepEqual(
          options.map(({ totals, presentValues }) => [totals[point], presentValues[point]]),
          expected,
          path,
        );
      }
    }
  }
});
