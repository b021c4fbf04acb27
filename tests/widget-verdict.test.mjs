// What stands under a headline, and the words in which a reader gets the core's issues.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "gpucost";
import { box, json, press, resultOf, script, show, textOf, type } from "./support/pages.mjs";

const comparing = (scenario, attributes = "", before = "") =>
  show(`${script()}${before}<gpucost-compare id="c" ${attributes}>${json(scenario)}</gpucost-compare>`);
const linesOf = async (page, part) => (await textOf(page, part)).split("\n").filter(Boolean);

/** Owning is just ahead, so several assumptions can change the winner. */
const CLOSE = {
  workload: { gpus: 64 },
  options: [
    { name: "Own", server: "hgx-h100", facility: "us-colo" },
    { name: "Rent", offer: { gpus: 8, accelerator: "h100-sxm", perGpuHour: 2.7 } },
  ],
};

test("a verdict reads: the lead, three thresholds, the doubts, the assumptions and the prices' dates", async () => {
  const page = await comparing(CLOSE);
  const { assumptions, doubts, pricesAsOf } = compare(CLOSE);
  assert.match(await textOf(page, "verdict"), /^Own leads .* less than Rent.* GPUs are busy 100% of the time\.$/);
  const breaking = assumptions.filter(({ unless }) => unless);
  assert.ok(breaking.length > 3);
  assert.deepEqual(await linesOf(page, "thresholds"), [
    "This holds unless…",
    ...breaking.slice(0, 3).map(({ unless }) => `${unless} (then Rent is cheapest)`),
  ]);
  assert.equal((await linesOf(page, "doubts")).length, doubts.length);
  assert.deepEqual(await page.locator("header [part]").evaluateAll((parts) => parts.map(({ part }) => part.value)), [
    "verdict",
    "thresholds",
    "doubts",
    "assumptions",
    "price-dates",
  ]);
  assert.deepEqual(await linesOf(page, "assumptions"), [`What was assumed (${assumptions.length})`]);
  await page.getByText("What was assumed").click();
  assert.match(await textOf(page, "assumptions"), /discount rate: 10% \(7% to 15%\)\s.*Damodaran/);
  const dates = await textOf(page, "price-dates");
  assert.ok(dates.startsWith(`Catalog prices are from ${pricesAsOf.from} to ${pricesAsOf.to}.`), dates);
});

test("prices that are over six months old by the reader's clock say so", async () => {
  const monthsAgo = (months) => new Date(Date.now() - months * 30.5 * 86_400_000).toISOString().slice(0, 10);
  for (const [ages, ending] of [
    [[5, 1], /\d\.$/],
    [[7, 1], /\d\. Some are over six months old\.$/],
    [[8, 7], /\d\. They are over six months old\.$/],
  ]) {
    const options = ages.map((age) => ({ offer: { id: `acme/${age}`, gpus: 8, hourly: 20, asOf: monthsAgo(age) } }));
    assert.match(await textOf(await comparing({ workload: { gpus: 8 }, options }), "price-dates"), ending);
  }
});

test("a utilization that the reader enters is no longer assumed, even at 100%", async () => {
  const page = await comparing(CLOSE);
  await type(box(page, /Utilization/), "100");
  await resultOf(page);
  assert.doesNotMatch(await textOf(page, "verdict"), /busy/);
});

test("a doubt's amounts are in the reader's notation, and a label is filled with its values", async () => {
  const { values } = compare(CLOSE).doubts[0];
  const [rival, winner] = [values.rivalCost, values.winnerCost].map(
    (cost) => `${Number(cost).toLocaleString("de")}\u00a0$`,
  );
  assert.equal(
    (await linesOf(await comparing(CLOSE, 'locale="de"'), "doubts"))[0],
    `If ${values.condition}, Rent is cheaper than Own: ${rival} against ${winner}.`,
  );
  const labels = JSON.stringify({ "doubt.assumption": "{rival} kostet dann {rivalCost}." });
  const labelled = await comparing(CLOSE, `locale="de" labels='${labels}'`);
  assert.equal((await linesOf(labelled, "doubts"))[0], `Rent kostet dann ${rival}.`);
});

test("the price to beat is the rate at which a quote draws level", async () => {
  const page = await comparing({
    months: 1,
    workload: { gpus: 8, utilization: "50%" },
    options: [
      { name: "A", offer: { gpus: 8 }, plan: { kind: "reserved", months: 1, perGpuHour: 2 } },
      { name: "B", offer: { gpus: 8, perGpuHour: 5 } },
    ],
  });
  // A bills every hour, and B half of them.
  assert.deepEqual(await linesOf(page, "price-to-beat"), [
    "The price to beat",
    "A stays ahead of B up to $2.50 a GPU-hour. Its rate is $2.00.",
    "B wins below $4.00 a GPU-hour. Its rate is $5.00.",
  ]);
});

const TOO_SMALL = {
  months: 1,
  workload: { model: "deepseek-v3", requestsPerSecond: 1, promptTokens: 1000, tokensPerRequest: 1000 },
  options: [
    { name: "Small", offer: "crusoe/h100-sxm" },
    { name: "Tokens", api: { input: 1, output: 2 } },
    { name: "Large", offer: "crusoe/h200" },
  ],
};

test("a path means the scenario's position, and the value of an option that is left out gives the reason", async () => {
  const values = [0, 1].map(
    (index) => `<gpucost-value for="c" path="/options/${index}/total" format="money"></gpucost-value>`,
  );
  const page = await comparing(TOO_SMALL, "", values.join(""));
  const reason = "The model does not fit in a replica of up to 8 of its GPUs. A lower precision may fit.";
  assert.equal(await textOf(page, "left-out"), `Small is left out. ${reason}`);
  // 2,628,000 requests at three tenths of a cent.
  assert.deepEqual(await page.locator("gpucost-value").allTextContents(), [`(Left out. ${reason})`, "$7,884"]);
  assert.match(
    await page.locator("table", { hasText: "First pays at" }).locator("tbody").innerText(),
    /^Tokens\s[^\n]*\n?$/,
  );
  assert.deepEqual(page.logged, []);
});

test("the calculator's sections keep their own totals when an option is left out", async () => {
  const page = await comparing({ ...TOO_SMALL, discountRate: 0 }, "editable");
  const section = (name) => page.getByRole("group", { name, exact: true });
  await resultOf(page);
  assert.match(await section("Small").innerText(), /The model does not fit/);
  assert.deepEqual(await section("Small").locator(".amount").allInnerTexts(), ["Left out"]);
  assert.deepEqual(await section("Tokens").locator(".amount").allInnerTexts(), ["$7,884"]);
});

test("the charts keep each option's own figures when an earlier one is left out", async () => {
  const interruptions = { perWeek: 1000, restart: "2 h" };
  const options = [
    { name: "Broken", offer: { gpus: 8 }, plan: { kind: "spot", hourly: 1, interruptions } },
    { name: "Steady", offer: { gpus: 8, hourly: 9 } },
  ];
  const scenario = { months: 1, discountRate: 0, workload: { gpus: 16, utilization: "40%" }, options };
  const page = await comparing(scenario, "tornado uncertainty");
  await page.getByText("How sure").first().waitFor();
  assert.match(await textOf(page, "left-out"), /^Broken is left out/);
  const half = page.locator("figure", { hasText: "by utilization" }).locator("tr", { hasText: "50%" });
  // Two nodes at 9 for half of 730 hours.
  assert.deepEqual(await half.locator("td").allTextContents(), ["$6,570"]);
  assert.doesNotMatch(await page.locator("#c").evaluate((widget) => widget.shadowRoot.innerHTML), /NaN|undefined/);
});

for (const question of ["Own or rent", "Compare quotes", "Train a model", "Serve a model"]) {
  test(`${question}: no entry in the calculator brings a message that names a key or a path`, async () => {
    const page = await show(`${script()}<gpucost-compare id="c" editable></gpucost-compare>`);
    await press(page, question);
    const messages = await page.locator("#c").evaluate(async (widget) => {
      await widget.updateComplete;
      const [found, { edits }] = [new Set(), widget];
      const shown = "[part=fault], [part=issues] p, .remarks li, .caution, .turn";
      for (const { id } of widget.shadowRoot.querySelectorAll("[part=controls] input[type=text]:not(.words)")) {
        for (const text of ["0", "2", "-1", "900,000"]) {
          const input = widget.shadowRoot.getElementById(id);
          input.value = text;
          input.dispatchEvent(new Event("input"));
          await widget.updateComplete;
          for (const { textContent } of widget.shadowRoot.querySelectorAll(shown)) found.add(textContent.trim());
        }
        widget.dispatch({ kind: "replace-all", edits });
        await widget.updateComplete;
      }
      return [...found];
    });
    assert.ok(messages.length > 15);
    const namesAKey = /"[a-z][A-Za-z]*"|\b(?!arXiv|kWh)[a-z]+[A-Z][a-z]+|\/(options|workload)\b|[{}]|--[a-z]/;
    assert.deepEqual(
      messages.filter((message) => namesAKey.test(message)),
      [],
    );
  });
}
