import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8 } from "fflate";
import { compare } from "gpucost";
import { toWorkbook } from "gpucost/workbook";
import { issuesOf, readJson, run, scratch } from "./support/helpers.mjs";
import { open, recalculated, withInputs } from "./support/workbooks.mjs";

const racks = { rackPower: 20, charges: [{ name: "Racks", per: "rack-month", amount: 1000 }] };
const own = { name: "Own", server: { price: 100000, gpus: 8, peakPower: 10 }, facility: racks };
const rent = { name: "Rent", offer: { hourly: 20, gpus: 8 } };
const scenario = { months: 12, workload: { gpus: 16 }, options: [own, rent] };
const bytes = toWorkbook(scenario);

const NAMES = [
  "=1+1",
  "a/b\\c?*[d]:e",
  "'x'",
  "Inputs",
  "inputs ",
  "SORT(1)",
  '"',
  "é".repeat(40),
  "É".repeat(41),
  "😀".repeat(20),
  "12",
  "a\u0007<b>&_x000A_",
];
const named = {
  months: 2,
  workload: { gpus: 8 },
  options: NAMES.map((name, index) => ({ name, offer: { hourly: index + 1, gpus: 8 } })),
};
const stated = { ...scenario, options: [{ ...own, nodes: 2 }, rent] };
const taxed = { taxRate: "25%", baseline: "Rent" };
const served = {
  months: 12,
  workload: { requestsPerSecond: 10, peakRequestsPerSecond: 20, tokensPerRequest: 100 },
  options: [{ ...own, tokensPerSecondPerNode: 1000 }],
};
const fee = [{ name: "Support", per: "month", amount: 1000 }];
const shared = {
  ...scenario,
  options: [
    {
      parts: [
        { ...rent, share: 0.5 },
        { offer: { hourly: 30, gpus: 8 }, charges: fee },
      ],
    },
  ],
};
const [abovePeak, allOnOne, farOff, more, idle, tooFew, oddNames, withTax] = recalculated([
  withInputs(toWorkbook(served), { "/workload/requestsPerSecond": 40 }),
  withInputs(toWorkbook(shared), { "/options/0/parts/0/share": 1 }),
  withInputs(toWorkbook(scenario, { finance: taxed }), { "/workload/utilization": 0.2 }),
  withInputs(bytes, { "/workload/gpus": 17 }),
  withInputs(bytes, { "/workload/utilization": 0.5 }),
  withInputs(toWorkbook(stated), { "/workload/gpus": 17 }),
  toWorkbook(named),
  withInputs(toWorkbook(scenario, { finance: taxed }), { "/options/0/server/price": 150000 }),
]);

test("it has the sheets, the names, a chart and stored results", () => {
  const book = open(bytes);
  assert.deepEqual(Object.keys(book.sheets), ["Summary", "Inputs", "Own", "Rent", "Notes"]);
  // Two servers in one rack, against two nodes for 8,760 hours.
  assert.deepEqual([book.named("total_0"), book.named("present_value_1")], [2 * 100000 + 12 * 1000, 2 * 8760 * 20]);
  assert.equal(book.sheets.Summary.A4.value, "Own is cheapest");
  assert.equal(book.sheets.Summary.A5.value, "By present value, it costs 138,400 USD (39.5%) less than Rent.");
  assert.equal(book.sheets.Notes.A4.value, "The totals equal gpucost's own.");
  assert.match(strFromU8(book.files["xl/charts/chart1.xml"]), /scatterChart/);
  assert.ok(
    Object.values(book.sheets.Notes).some(({ value }) => String(value).includes(compare(scenario).fingerprint)),
  );
  assert.deepEqual(toWorkbook(scenario), bytes);
});

test("one more GPU takes a whole node and a whole rack", () => {
  assert.deepEqual([more.row("Own", "Nodes").E, more.row("Own", "Racks").E], [3, 2]);
  assert.equal(more.named("total_0"), 3 * 100000 + 12 * 2 * 1000);
  assert.match(more.sheets.Summary.A2.value, /^Steady work on 17 GPUs, busy in 100% of the hours/);
  assert.match(more.sheets.Summary.A6.value, /^Inputs were changed/);
});

test("the verdict follows the inputs, and gives way where gpucost would refuse them", () => {
  assert.equal(idle.sheets.Summary.A4.value, "Rent is cheapest");
  assert.match(tooFew.sheets.Summary.A4.value, /^No verdict/);
  assert.match(abovePeak.sheets.Summary.A4.value, /^No verdict/);
  assert.equal(tooFew.row("Own", "Too few nodes for the work").C, 1);
});

test("a part of a mix that is left no work pays no fixed charge", () => {
  assert.equal(allOnOne.named("total_0"), 2 * 8760 * 20);
});

test("a rate of return is found far from the one that was exported", () => {
  // It saves 5,840 − 1,000 a month.
  const monthly = (1 + farOff.row("Own", "IRR").C) ** (1 / 12) - 1;
  assert.ok(Math.abs((4840 * (1 - (1 + monthly) ** -12)) / monthly - 200000) < 1);
});

test("a run bears none of a prepayment, however that is credited", () => {
  const plan = { kind: "reserved", months: 12, hourly: 10, prepay: "50%", prepayCredit: "last" };
  const run = { months: 12, workload: { gpus: 8, duration: 365 }, options: [{ offer: { gpus: 8 }, plan }] };
  assert.equal(open(toWorkbook(run)).named("total_0"), 3650);
});

test("tax and the rate of return follow a price", () => {
  // 300,000 is written off in the year, and 12,000 is paid for the rack.
  assert.equal(withTax.row("Own", "Depreciation, straight-line: Servers").E, 25000);
  assert.equal(withTax.row("Own", "Present value, after tax").C, 0.75 * 312000);
  // It saves 29,200 − 1,000 a month.
  const monthly = (1 + withTax.row("Own", "IRR").C) ** (1 / 12) - 1;
  assert.ok(Math.abs((28200 * (1 - (1 + monthly) ** -12)) / monthly - 300000) < 1);
});

test("any name makes a sheet, and stays text", () => {
  const sheets = Object.keys(open(toWorkbook(named)).sheets);
  assert.equal(new Set(sheets.map((name) => name.toLowerCase())).size, NAMES.length + 3);
  for (const name of sheets) assert.match(name, /^[^*?:[\]\\/']{1,31}$/);
  for (const index of NAMES.keys()) assert.equal(oddNames.named(`total_${index}`), (index + 1) * 2 * 730);
  assert.deepEqual(oddNames.sheets["=1+1"].A1, { value: "=1+1", formula: undefined, isError: false });
  assert.equal(oddNames.sheets.Summary.A4.value, "=1+1 is cheapest");
});

test("each input is used, and has its unit, source and validation", () => {
  const example = readJson("examples/256-h100s.json");
  const { inputs, sheets, files } = open(toWorkbook(example));
  const formulas = Object.values(sheets)
    .flatMap((cells) => Object.values(cells).map(({ formula }) => formula))
    .join(" ");
  const validations = strFromU8(files["xl/worksheets/sheet2.xml"]);
  for (const { address, path } of inputs.filter(({ kind }) => kind === "input")) {
    assert.match(formulas, new RegExp(`Inputs!\\$C\\$${address.slice(1)}\\b`), path);
    assert.ok(validations.includes(`sqref="${address}"`), path);
  }
  const at = (path) => inputs.find((input) => input.path === path);
  const { source, asOf, grade } = compare(example).sources.find(({ path }) => path === "/options/1/offer");
  const { unit, ...price } = at("/options/1/offer/hourly");
  assert.deepEqual([unit, price.source, price.date, price.grade], ["USD per node-hour", source, asOf, grade]);
  assert.equal(at("/months").kind, "constant");
});

test("a figure that is stated over the catalog's does not take its source", () => {
  const option = { server: { use: "hgx-h100", price: 1 }, facility: { use: "us-colo", pue: 1.1 } };
  const { inputs } = open(toWorkbook({ ...scenario, options: [option] }));
  for (const key of ["server/price", "facility/pue"])
    assert.equal(inputs.find(({ path }) => path === `/options/0/${key}`).source, "As in the scenario");
});

test("what cannot be written is refused, by its field or its limit", () => {
  const refusal = (...args) => issuesOf(() => toWorkbook(...args)).map(({ path, code }) => `${code} ${path}`);
  assert.deepEqual(refusal({ options: [rent] }), ["missing /workload"]);
  assert.deepEqual(refusal(scenario, { finance: { taxRate: 21 } }), ["out-of-range /finance/taxRate"]);
  assert.deepEqual(refusal(scenario, { taxRate: "21%" }), ["unknown-key /taxRate"]);
  const charges = Array.from({ length: 30 }, (_, index) => ({ name: `Fee ${index}`, per: "month", amount: 1 }));
  const options = Array.from({ length: 30 }, (_, index) => ({ ...rent, name: `Rent ${index}`, charges }));
  assert.match(issuesOf(() => toWorkbook({ ...scenario, months: 600, options }))[0].message, /400,000 cells/);
});

test("the command line writes the same file", () => {
  const file = join(scratch(), "out.xlsx");
  run("node", ["pkg-js/dist/cli.js", "compare", "-", "--xlsx", file, "--tax-rate", "25%", "--baseline", "Rent"], {
    input: JSON.stringify(scenario),
  });
  assert.deepEqual(new Uint8Array(readFileSync(file)), toWorkbook(scenario, { finance: taxed }));
});
