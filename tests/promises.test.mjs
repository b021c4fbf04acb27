// What users saved in format 1. These figures may change only to correct a wrong result.
import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog, compare, verify } from "gpucost";
import { readJson } from "./support/helpers.mjs";

const saved = (name) => readJson(`tests/promises/format-1/${name}.json`);

test("a resolved scenario gives the same figures and fingerprint", () => {
  for (const { scenario, totals, fingerprint } of saved("scenarios")) {
    const result = compare(scenario);
    assert.deepEqual([result.options.map(({ total }) => total), result.fingerprint], [totals, fingerprint]);
  }
});

test("a quote still verifies against its rate card", () => {
  for (const { quote, rateCard } of saved("quotes"))
    assert.deepEqual(verify(quote, rateCard, { today: "2027-01-01" }).differences, []);
});

test("a catalog still opens, and no id is removed", () => {
  const { imported, ids } = saved("catalog");
  assert.equal(catalog.get("acme/big", { catalog: imported }).hourly, "19.25");
  const known = new Set(catalog.list().map(({ id }) => id));
  assert.deepEqual(
    ids.filter((id) => !known.has(id)),
    [],
  );
});
