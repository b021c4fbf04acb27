import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "gpucost";
import { tsImport } from "tsx/esm/api";
import { readJson } from "./support/helpers.mjs";
import { about, box, json, keyIn, post, resultOf, scenario, script, show, textOf, type } from "./support/pages.mjs";

const rateCard = readJson("examples/rate-cards/usd.json");
const quotePage = (locale) =>
  show(`${script()}<gpucost-quote>${json({ rateCard, cloud: false })}</gpucost-quote>`, { locale });
const hourlyOf = async (page) => (await resultOf(page)).scenario.options[1].offer.hourly;
const isMarked = async (field) => (await field.getAttribute("aria-invalid")) === "true";

const LOCALES = {
  "en-US": { mark: ".", price: "45.50", foreign: "45,50", large: "250,000" },
  "de-DE": { mark: ",", price: "45,50", foreign: "45.50", large: "250.000" },
  "fr-FR": { mark: ",", price: "45,50", foreign: "45.50", large: "250 000" },
};

for (const [locale, { mark, price, foreign, large }] of Object.entries(LOCALES)) {
  test(`${locale}: a field keeps each key as it is pressed`, async () => {
    const page = await quotePage(locale);
    const hours = box(page, /Remote hands/);
    const selected = async () => (await resultOf(page)).order.selections["Remote hands, hours a month"];
    await keyIn(hours, `${mark}5`);
    assert.deepEqual([await hours.inputValue(), await selected()], [`${mark}5`, "0.5"]);
    await keyIn(hours, `2${mark}5`);
    await hours.press("Backspace");
    await hours.press("7");
    assert.deepEqual([await hours.inputValue(), await selected()], [`2${mark}7`, "2.7"]);
    await type(hours, "-4");
    await resultOf(page);
    assert.deepEqual([await hours.inputValue(), await isMarked(hours)], ["-4", true]);
    assert.equal(await page.locator("gpucost-quote").evaluate((quote) => quote.value), "");
  });

  test(`${locale}: a price is read in the reader's notation, and another notation is refused`, async () => {
    const page = await show(post(), { locale });
    const hourly = box(page, /hourly/i);
    await type(hourly, price);
    assert.equal(await hourlyOf(page), "45.5");
    await type(hourly, foreign);
    assert.deepEqual(
      [await hourlyOf(page), await hourly.inputValue(), await isMarked(hourly)],
      ["45.5", foreign, true],
    );
    assert.match(await about(hourly), /is not how numbers are written here/);
  });

  test(`${locale}: a field takes back the text that it wrote`, async () => {
    const page = await show(post(), { locale });
    const server = box(page, /server price/i);
    await type(server, large);
    const written = await server.inputValue();
    await type(server, "1");
    await type(server, written);
    assert.deepEqual(await resultOf(page), compare(scenario(0.8, 250000)));
  });

  test(`${locale}: a share that could be a fraction or a percentage is asked about`, async () => {
    const page = await show(post(), { locale });
    const share = box(page, /Utilization/);
    await type(share, `0${mark}6`);
    assert.deepEqual(await resultOf(page), compare(scenario(0.8)));
    assert.match(await about(share), /Is that 0[.,]6\s?% or 60\s?%\?/);
    await type(share, "60");
    assert.deepEqual(await resultOf(page), compare(scenario(0.6)));
    await share.press("ArrowUp");
    assert.deepEqual(await resultOf(page), compare(scenario(0.61)));
  });
}

test("in a rupee scenario, a crore is read, and so is the next bare number, in rupees", async () => {
  const rupees = { ...scenario(0.8), currency: "INR", exchangeRates: { USD: 84 } };
  rupees.options[0].server = "hgx-h100";
  const page = await show(post("", rupees), { locale: "en-IN" });
  const server = box(page, /server price/i);
  // 64 GPUs are 8 servers.
  const paid = async () =>
    (await resultOf(page)).options[0].lines.find(({ category }) => category === "hardware").total;
  await type(server, "₹2.1 Cr");
  assert.equal(await paid(), "168000000.00");
  await type(server, "2,00,00,000");
  assert.equal(await paid(), "160000000.00");
  await server.press("ArrowUp");
  assert.ok(Math.abs((await paid()) / 160000000 - 1) < 0.05);
});

test("a price says what it is for, and takes a price for one GPU that says so", async () => {
  const page = await show(post());
  const hourly = box(page, /hourly/i);
  assert.equal(await about(hourly), "an hour, for a node of 8 GPUs");
  await type(hourly, "$2.15/GPU-hr");
  // 64 GPUs x 2.15 x 730 hours x 80% x 36 months.
  assert.equal((await resultOf(page)).options[1].total, "2892902.40");
});

test("a fault stands once, beside its own field, and the last figures stay as out of date", async () => {
  const page = await show(post());
  const [server, share, before] = [box(page, /server price/i), box(page, /Utilization/), await resultOf(page)];
  await type(server, "cheap");
  assert.deepEqual([await resultOf(page), await server.inputValue(), await isMarked(share)], [before, "cheap", false]);
  assert.equal(await textOf(page, "fault"), "Enter a figure, such as $1,250.50.");
  await page.getByText("These figures are out of date.").waitFor();
  await type(server, "1000");
  await type(share, "140%");
  await resultOf(page);
  assert.deepEqual(
    [await isMarked(server), await isMarked(share), await page.getByRole("alert").count()],
    [false, true, 1],
  );
  assert.doesNotMatch(await about(share), /"|\/workload/);
  await type(share, "40%");
  assert.deepEqual([await resultOf(page), await page.getByRole("alert").count()], [compare(scenario(0.4, 1000)), 0]);
});

test("a field reads the core's words for large numbers, but no billion outside English", async () => {
  const page = await show(post());
  for (const text of ["US$0.3 million", "3 lac", "300 thousand"]) {
    await type(box(page, /server price/i), text);
    assert.equal(await isMarked(box(page, /server price/i)), false, text);
    assert.deepEqual(await resultOf(page), compare(scenario(0.8, 300000)), text);
  }
  const french = await show(post(), { locale: "fr-FR" });
  await type(box(french, /server price/i), "0,0003 billion");
  assert.equal(await isMarked(box(french, /server price/i)), true);
});

test("a currency's own sign is neither a word for a large number nor another currency", async () => {
  const { readTyped } = await tsImport("../pkg-js/src/elements/form/typed.ts", import.meta.url);
  const { Format } = await tsImport("../pkg-js/src/format.ts", import.meta.url);
  for (const [currency, locale, text, entry] of [
    ["MMK", "en", "250k", "MMK 250000"],
    ["PGK", "en-PG", "K250", "PGK 250"],
    ["PGK", "en-PG", "K250k", "PGK 250000"],
    ["MDL", "ro-MD", "250 L", "MDL 250"],
    ["PKR", "en-PK", "Rs. 500", "PKR 500"],
    ["USD", "en", "Rs. 500", "INR 500"],
  ])
    assert.equal(readTyped(text, new Format(currency, locale), { unit: "money" }), entry, text);
});

test("an entry that is out of range leaves the result from before it was typed, and not that of its first digits", async () => {
  const page = await show(post());
  const before = await resultOf(page);
  await type(box(page, /Utilization/), "150");
  assert.equal((await resultOf(page)).fingerprint, before.fingerprint);
  assert.match(await about(box(page, /Utilization/)), /100%/);
});
