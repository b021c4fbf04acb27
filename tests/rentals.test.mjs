// A quote for rented GPUs, as its seller verifies it and as its buyer compares it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compare, quote, verify } from "gpucost";
import { gpucost } from "./support/command-line.mjs";
import { readJson, scratch } from "./support/helpers.mjs";

const rateCard = readJson("examples/rate-cards/gpus.json");
const order = { ...readJson("examples/gpu-order.json"), selections: { "Managed Slurm": 1 } };
const made = quote({ rateCard, ...order });
const workload = { gpus: 256, utilization: "60%", storage: "200 TB" };

test("it verifies, but not with fewer GPUs' price, another price in its option, or a changed card", () => {
  const isValid = (sent, card = rateCard) => verify(sent, card, { today: "2027-01-15" }).valid;
  const cheaper = { ...rateCard, offers: rateCard.offers.map((offer) => ({ ...offer, perGpuHour: 1 })) };
  assert.deepEqual(
    [
      isValid(made),
      isValid({ ...made, order: { ...made.order, gpus: 512 } }),
      isValid({ ...made, option: { ...made.option, plan: { ...made.option.plan, perGpuHour: "EUR 1" } } }),
      isValid(made, cheaper),
    ],
    [true, false, false, false],
  );
});

test("as an option it costs what it quotes before tax, whatever the utilization", () => {
  // 23.5 months of 256 GPUs x 730 hours x 2.80 and 32 nodes x 150, less 22%, and 24 months of 200 TB x 40.
  assert.equal(made.subtotal, "9871413.12");
  const { options, warnings } = compare({ currency: "EUR", months: 24, workload, options: [made.option] });
  assert.ok(Math.abs(options[0].total - made.subtotal) < 0.25, options[0].total);
  assert.ok(Math.abs(options[0].upfront - made.oneTime) < 0.25);
  assert.deepEqual(warnings, []);
});

const costOf = ({ option }, change) => compare({ currency: "EUR", months: 24, workload, options: [option], ...change });
const near = (got, want) => assert.ok(Math.abs(got - want) < 0.5, `${got} is not ${want}`);

test("a flat price for storage follows the buyer's workload, and tiers hold for the quoted amount alone", () => {
  const more = { workload: { ...workload, storage: "300 TB" } };
  near(costOf(made, more).options[0].total, 9_871_413.12 + 100 * 40 * 24);
  const charges = [{ name: "Storage", per: "tb-month", amount: 40, included: 50 }];
  const allowed = quote({ rateCard: { ...rateCard, charges }, ...order, selections: {} });
  near(costOf(allowed).options[0].total, allowed.subtotal);
  assert.deepEqual(costOf(allowed).warnings, []);
  assert.match(costOf(allowed, more).warnings[0].message, /storage is not priced/);
});

test("a renewal has no second ramp", () => {
  const fullMonth = (256 * 730 * 2.8 + 32 * 150) * 0.78 + 200 * 40;
  near(costOf(made, { months: 48, marketTrend: 0 }).options[0].total, 9_871_413.12 + 24 * fullMonth);
});

test("a card that only rents GPUs hosts no server for nothing, and an offer's limits must leave room", () => {
  assert.throws(() => quote({ rateCard, server: "hgx-h100", nodes: 100, months: 12 }), /rents out GPUs/);
  const offers = [{ ...rateCard.offers[0], minGpus: 64, maxGpus: 16 }];
  assert.throws(() => quote({ rateCard: { ...rateCard, offers }, ...order }), /maxGpus.*not be below/);
});

test("the command line sets it beside a scenario's options, and refuses a file that is no such quote", () => {
  const file = join(scratch(), "quote.json");
  writeFileSync(file, JSON.stringify(made));
  const scenario = JSON.stringify({ currency: "EUR", months: 24, workload, options: [{ offer: "aws/p5.48xlarge" }] });
  assert.match(gpucost(["compare", "-", "--quotes", file], "{}").stderr, /give the scenario "currency": "EUR"/);
  const compared = gpucost(["compare", "-", "--quotes", file, "--json"], scenario);
  assert.equal(JSON.parse(compared.stdout || assert.fail(compared.stderr)).cheapest, "Example Cloud, h100");
  assert.match(
    gpucost(["compare", "-", "--quotes", "examples/order.json"], scenario).stderr,
    /is no quote for rented GPUs/,
  );
});
