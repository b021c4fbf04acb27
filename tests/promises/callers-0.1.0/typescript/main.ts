// Written against gpucost 0.1.0, and never edited: every later release must compile and run it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type {
  Alternative,
  CatalogData,
  CatalogEntry,
  CatalogOption,
  Charge,
  Comparison,
  FileContent,
  Issue,
  Order,
  Quote,
  RateCard,
  Scenario,
  Venue,
  Workload,
} from "gpucost";
import * as gpucost from "gpucost";
import { CostError, catalog, compare } from "gpucost";
import type { CompareProps, QuoteSetup, Widget } from "gpucost/elements";
import { type PriceImport, readPrices } from "gpucost/import";
import * as slim from "gpucost/slim";

export type { Exported } from "./types.js";

/** Money and rates are text, which the type of `actual` holds too. */
function near(actual: string | null | undefined, expected: number, within = 0): void {
  assert.equal(typeof actual, "string");
  assert.ok(Math.abs(Number(actual) - expected) <= within, `${actual} is not ${expected}`);
}

/** 120,000 at the start, and 500 a month. */
const owned: Alternative = {
  name: "Own",
  server: { price: "$120,000", gpus: 8 },
  charges: [{ name: "Hosting", per: "node-month", amount: 500 }],
};
/** 14,600 a month at full use. */
const rented: Alternative = { name: "Rent", offer: { hourly: 20, gpus: 8 }, plan: "on-demand" };
const year: Scenario = { months: 12, workload: { gpus: 8 }, options: [owned, rented] };

function comparisons(): void {
  const comparison: Comparison = compare(year);
  const totals: string[] = comparison.options.map(({ total }) => total);
  assert.deepEqual([totals, comparison.cheapest], [["126000.00", "175200.00"], "Own"]);
  const nodes: number = comparison.options[0].nodes;
  assert.equal(nodes, 1);
  assert.equal(compare(JSON.parse(JSON.stringify(comparison.scenario))).fingerprint, comparison.fingerprint);
  near(gpucost.breakdown(comparison)[1].excess, 49_200);
  assert.ok(gpucost.toCsv(comparison, { table: "months" }).includes("14600.00"));
  assert.ok(gpucost.toMarkdown(comparison).includes("175200.00"));

  const workload: Workload = { ...comparison.scenario.workload, egress: undefined };
  workload.utilization = "50%";
  near(compare({ ...year, workload }).options[1].total, 87_600);

  near(gpucost.finance(year).options[0].amortized[0], 10_500);
  near(
    gpucost.finance(year, { taxRate: "25%", depreciation: "straight-line" }, {}).options[1].afterTax?.total,
    131_400,
  );
  const advice = gpucost.advise(year, { capital: "$1k" });
  const venue: Venue = advice.advice;
  assert.deepEqual([venue, advice.ruledOut], ["cloud", ["Own"]]);
  assert.ok(advice.reasons.some(({ code }) => code === "capital"));
}

function whatIfs(): void {
  const path = "/options/1/offer/hourly";
  assert.deepEqual(gpucost.sweep(year, { path, values: [10, "$20"] }).options[1].totals, ["87600.00", "175200.00"]);
  near(gpucost.solve(year, { path, option: "Own", against: "Rent", from: 20, to: 1 }).value, 126_000 / 8760, 0.001);
  near(gpucost.sensitivity(year).saving, 49_200);
  near(gpucost.sensitivity(year, { ranges: { [path]: { low: 10, high: 30 } } }).bars[0].swing, 175_200);
  near(gpucost.simulate(year, { ranges: { [path]: { low: 19, high: 21 } }, draws: 50 }).options[0].winShare, 1);
  // Six months of rent, once the work stops.
  near(gpucost.flexibility(year, { month: 7 }).workShrinks.options[1].total, 87_600);
}

function mixesAndRuns(): void {
  // The second node is busy a quarter of the time: 43,800 to rent, against 126,000 to own.
  const mix: Scenario = { months: 12, workload: { hourlyGpus: [8, 8, 8, 16] }, options: [{ parts: [owned, rented] }] };
  near(gpucost.analyzeMix(mix).mix.total, 169_800);

  const text = "start,end,gpus\n2026-01-05 00:00,2026-01-05 02:00,8\n2026-01-05 00:00,2026-01-05 02:00,8\n";
  const bytes = new TextEncoder().encode(text);
  const files: FileContent[] = [text, bytes, bytes.slice().buffer, Buffer.from(text)];
  for (const file of files) near(gpucost.readDemand(file).gpuHours, 32);
  // Two jobs want the one node at once, so the second waits for the first.
  const { jobs = [] } = gpucost.readDemand(text, { keepJobs: true });
  near(gpucost.route({ options: [{ parts: [{ ...owned, nodes: 1 }, rented] }] }, { jobs }).waits.most, 2);
  const { hourlyGpus, mean } = gpucost.demandShape({ kind: "base-with-bursts", peak: 16, base: 8, on: 1, off: 3 });
  near(mean, 10);
  near(compare({ ...mix, workload: { hourlyGpus } }).options[0].total, 169_800);

  // 2 nodes × 100 hours × 20
  const scenario: Scenario = { workload: { gpus: 16, duration: "100 h" }, options: [rented] };
  near(gpucost.rightSize(scenario, { nodes: [2] }).cheapest?.total, 4000);
  near(gpucost.pipeline({ stages: [{ scenario }, { name: "Tune", scenario }] }).total, 8000);
}

function quotes(): void {
  const rateCard: RateCard = {
    rackPower: "25 kW",
    termDiscounts: [{ months: 12, discount: "10%" }],
    taxes: [{ name: "VAT", rate: 0.2 }],
    charges: [{ name: "Rack", per: "rack-month", amount: 1000 }],
  };
  const order: Order = { rateCard, server: { gpus: 8, peakPower: 10 }, nodes: 3, months: 12 };
  // 2 racks × 900 × 12, and 20% on top
  const quote: Quote = gpucost.quote(order);
  assert.deepEqual([quote.racks, quote.subtotal, quote.total], [2, "21600.00", "25920.00"]);
  assert.ok(gpucost.toCsv(quote).includes("25920.00"));
  const submitted: unknown = JSON.parse(JSON.stringify(quote));
  assert.ok(gpucost.verify(submitted, rateCard).valid);
  const [difference] = gpucost.verify({ ...quote, total: "1.00" }, rateCard, { today: "2027-01-15" }, {}).differences;
  assert.deepEqual([difference.path, difference.code], ["/total", "altered"]);
}

function formulas(): void {
  const tiers = [{ upTo: 1000, amount: 0.1 }, { amount: "0.05" }];
  const egress: Charge = { name: "Egress", per: "gb", tiers, quantity: "2 TB" };
  near(gpucost.tariff(egress).total, 152.4);
  near(gpucost.amortize({ cost: 120_000, months: "4 years", residualValue: 24_000 }).monthly[0], 2000);
  near(gpucost.reservedRate({ onDemandHourly: 10, months: 12, hourly: 4, upfront: 8760 }).effectiveHourly, 5);
  // 14 buys two units at 7, and the other two cost 10 each.
  near(
    gpucost.savingsPlan({ usage: [{ quantity: 4, onDemand: 10, computePlan: 7 }], computeCommitment: 14 }).total,
    34,
  );
  near(gpucost.loan({ principal: 10_000, rate: "12%", months: 12 }).payment, 100 / (1 - 1.01 ** -12), 0.005);
  near(gpucost.cashFlows({ flows: [-100, 121], rate: 0.1 }).irr, 0.21, 1e-9);
  near(gpucost.circuitPower({ volts: 208, amps: 30 }).usable, 4.992);
  near(gpucost.transfer({ size: "1 TB", gbps: 10, perGb: 0.02 }).total, 20.48);
  near(gpucost.goodput({ perWeek: 1, restart: "1 h" }).goodput, Math.exp(-1 / 168), 1e-9);
  // (40 − 30) × 1,000 a month, for 10 × 5,000
  const effort = { nodeHoursPerMonth: 1000, months: 12, engineerWeeks: 10, weeklyCost: 5000 };
  near(gpucost.porting({ from: { hourly: 40 }, to: { hourly: 30, speed: 1 }, ...effort }).paybackMonths, 5);
  // A measurement of the very same cluster is the prediction, whatever the model.
  const measured = { gpus: 8, tokensPerSecond: 50_000 };
  const predicted = gpucost.throughput({ job: { parameters: "7B" }, accelerator: "h100-sxm", gpus: 8, measured });
  near(predicted.tokensPerSecond, 50_000, 0.5);
}

function catalogs(): void {
  const options: CatalogOption = { catalog: { offers: [{ id: "acme/big/north", perGpuHour: 2, gpus: 8 }] } };
  const scenario: Scenario = { ...year, options: [{ offer: "acme/big/north" }] };
  near(compare(scenario, options).options[0].total, 2 * 8 * 8760);

  const readBack = (given: CatalogOption): CatalogData | undefined => given.catalog;
  assert.equal(readBack(options)?.offers?.length, 1);
  const entry: CatalogEntry = catalog.get("acme/big/north", options);
  assert.ok(entry.section === "offers");
  options.catalog = { ...options.catalog, replace: true, offers: [{ ...entry, perGpuHour: 1 }] };
  near(compare(scenario, options).options[0].total, 8 * 8760);
  near(compare({ ...year, options: [{ offer: entry }] }).options[0].total, 2 * 8 * 8760);
  assert.equal(catalog.list({ section: "offers" }, options).length, 1);
  assert.ok(catalog.list("hgx h100").some(({ id }) => id === "hgx-h100"));

  const prices: PriceImport = readPrices("provider,instance,region,gpus,hourly\nacme,big,north,8,19.25\n");
  near(compare(scenario, { catalog: prices }).options[0].total, 168_630);
}

function errors(): void {
  const isOutOfRange = (error: unknown): boolean => {
    assert.ok(error instanceof CostError);
    const [issue]: Issue[] = error.issues;
    const code: string = issue.code;
    assert.deepEqual([error.name, issue.path, code], ["CostError", "/workload/utilization", "out-of-range"]);
    return error.message.includes(issue.message);
  };
  assert.throws(() => compare({ ...year, workload: { gpus: 8, utilization: 60 } }), isOutOfRange);
  assert.throws(() => readPrices(""), CostError);
  // @ts-expect-error A misspelt key is an error for the compiler too.
  assert.throws(() => compare({ ...year, monthz: 12 }), CostError);
  const own: Error = new CostError([{ path: "/budget", code: "my-own-code", message: "is too small" }]);
  assert.equal(own.message, "/budget: is too small");
}

/** Compiled only, as it needs a page. */
export function onPage(setup: QuoteSetup): string | undefined {
  document.createElement("gpucost-quote").setup = setup;
  const widget: Widget<Comparison> & CompareProps = document.createElement("gpucost-compare");
  widget.scenario = year;
  widget.sliders = [{ path: "/workload/utilization", min: 0.1 }];
  widget.labels = { copyLink: "Link kopieren" };
  widget.addEventListener("gpucost-result", ({ detail }) => console.log(detail.currency));
  return widget.result?.cheapest;
}

for (const check of [comparisons, whatIfs, mixesAndRuns, quotes, formulas, catalogs, errors]) check();

await slim.init(readFileSync(createRequire(import.meta.url).resolve("gpucost/core.wasm")));
assert.equal(slim.compare(year).fingerprint, compare(year).fingerprint);
