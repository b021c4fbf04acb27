// The dates of catalog prices, and their age by a clock that is set.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compare } from "gpucost";
import { readPrices } from "gpucost/import";
import { gpucost } from "./support/command-line.mjs";
import { scratch } from "./support/helpers.mjs";

const SCENARIO = JSON.stringify({
  workload: { gpus: 8, accelerator: "h200" },
  options: [{ offer: "acme/a" }, { offer: "acme/b" }],
});

function printed([command, ...flags], dates, today) {
  const catalog = join(scratch(), "catalog.json");
  const offers = ["a", "b"].map((name, index) => ({
    id: `acme/${name}`,
    accelerator: "h200",
    gpus: 8,
    hourly: 9 + index,
    asOf: dates[index],
    source: "A made-up page",
  }));
  writeFileSync(catalog, JSON.stringify({ offers }));
  const result = gpucost([command, "-", "--catalog", catalog, ...flags], SCENARIO, today);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout + result.stderr;
}

test("prices are old from the day after six months, and a month or a year counts from its end", () => {
  for (const [dates, today, notice] of [
    [["2027-01-15", "2027-01-15"], "2027-07-15", undefined],
    [["2027-01-15", "2027-01-15"], "2027-07-16", "These"],
    [["2027-01-15", "2027-06"], "2027-12-31", "Some of these"],
    [["2027-03-01", "2027-03-01"], "2027-08-31", undefined],
    [["2027-Q1", "2027-11-28"], "2027-12-31", "Some of these"],
    [["2027-H1", "2027-H1"], "2027-12-31", undefined],
    [["2027-H1", "2027-H1"], "2028-01-01", "These"],
    [["2026", "2026"], "2027-06-30", undefined],
    [["2026", "2026"], "2027-07-01", "These"],
  ]) {
    const [, said] = printed(["compare"], dates, today).match(/^(.*) catalog prices are over six months old/m) ?? [];
    assert.equal(said, notice, `${dates} on ${today}`);
  }
});

test("a quarter is ordered by its end, and a price with no readable date is named", () => {
  assert.match(printed(["compare"], ["2027-11-28", "2027-Q1"], "2027-12-01"), /as of 2027-Q1 to 2027-11-28\./);
  for (const date of [undefined, "03/04/2027"])
    for (const flags of [[], ["--markdown"]])
      assert.match(
        printed(["compare", ...flags], [date, "2027-11"], "2027-12-01"),
        /as of 2027-11\. Some have no date/,
      );
});

test("a price that was typed over is not an undated catalog price", () => {
  const options = [{ offer: { use: "aws/p5.48xlarge", hourly: 40 } }, { offer: "nebius/h100-sxm" }];
  assert.equal(compare({ workload: { gpus: 8 }, options }).pricesAsOf.hasUndated, undefined);
});

test("a price sheet's date is read in any clear spelling", () => {
  const dateOf = (cell) => readPrices(`instance,gpus,hourly,asOf\nbig,8,20,${cell}\n`).offers[0].asOf;
  assert.deepEqual(["15/12/2026", "Jan 2024", "2026"].map(dateOf), ["2026-12-15", "2024-01", "2026"]);
});

test("each command and export with a verdict has the dates and their age", () => {
  const range = ["--path", "/discountRate", "--from", "0%", "--to", "9%"];
  for (const args of [
    ["compare", "--markdown"],
    ["compare", "--csv"],
    ["shortlist", "--offers", "acme"],
    ["finance"],
    ["finance", "--csv"],
    ["sweep", ...range],
    ["sensitivity"],
    ["flexibility"],
    ["advise"],
  ]) {
    const text = printed(args, ["2027-01", "2027-02-03"], "2028-01-01");
    assert.match(text, /Catalog prices are as of 2027-01 to 2027-02-03\./, args.join(" "));
    assert.match(text, /over six months old/, args.join(" "));
  }
});
