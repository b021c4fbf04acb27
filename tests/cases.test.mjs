// The cases that core/tests/cases.rs runs natively, through the package.
import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv";
import * as gpucost from "gpucost";
import { cases, issuesOf, readJson, sum, units } from "./support/helpers.mjs";

const functions = { ...gpucost };

const at = (value, pointer) =>
  pointer
    .split("/")
    .slice(1)
    .reduce((node, key) => node?.[key], value);

function check(result, pointer, want) {
  const got = at(result, pointer);
  const message = `${pointer} is ${JSON.stringify(got)}, not ${JSON.stringify(want)}`;
  if (Array.isArray(want)) assert.deepEqual(got, want, message);
  else if (want?.includes && typeof want === "object") assert.ok(JSON.stringify(got).includes(want.includes), message);
  else if (want?.lacks) assert.ok(!JSON.stringify(got).includes(want.lacks), message);
  else if (want?.near)
    assert.ok(
      typeof got === "string" && Math.abs(got / (want.over ? at(result, want.over) : 1) - want.near) <= want.within,
      message,
    );
  else if (typeof want === "string" && /^-?[\d.]+$/.test(want))
    assert.ok(typeof got === "string" && Number(got) === Number(want), message);
  else assert.equal(got, want, message);
}

const ajv = new Ajv({ strict: false }).addSchema(readJson("pkg-js/schema.json"), "gpucost");

function checkComparison(scenario, result) {
  for (const { total, upfront, monthly, lines } of result.options) {
    assert.equal(sum(lines.map((line) => line.total)), units(total));
    assert.equal(sum([upfront, ...monthly]), units(total));
    assert.equal(new Set(lines.map((line) => line.id)).size, lines.length);
    assert.ok(lines.every((line) => line.formula && !line.formula.includes("NaN")));
  }
  assert.equal(gpucost.compare(result.scenario, { catalog: { replace: true } }).fingerprint, result.fingerprint);
  assert.ok(
    ajv.validate("gpucost", scenario) && ajv.validate("gpucost#/definitions/Comparison", result),
    ajv.errorsText(),
  );
}

for (const { id, call, args, expect, error } of cases) {
  test(id, () => {
    if (error) {
      assert.ok(error.code, 'the error needs a "code"');
      const issues = issuesOf(() => functions[call](...args));
      assert.ok(
        issues.some(
          ({ path, code, message }) =>
            code === error.code && path.startsWith(error.path) && message.includes(error.includes ?? ""),
        ),
        JSON.stringify(issues),
      );
      return;
    }
    const result = functions[call](...args);
    for (const [pointer, want] of Object.entries(expect)) check(result, pointer, want);
    if (call === "compare") checkComparison(args[0], result);
  });
}
