import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { catalog, quote } from "gpucost";
import { demo } from "./support/browser.mjs";
import { readJson, scratch } from "./support/helpers.mjs";
import { about, box, download, json, press, resultOf, script, show, textOf, type, visit } from "./support/pages.mjs";

const rateCard = readJson("examples/rate-cards/usd.json");
const LEADS = scratch();
const site = await demo({ LEADS });
after(() => site.stop());

const tags = (setup) => `<gpucost-quote name="quote">${json({ cloud: false, ...setup })}</gpucost-quote>`;
const pageWith = (setup) => show(script() + tags(setup));
const cardWith = (more) => ({ name: "Colo", charges: [{ name: "Space", per: "node-month", amount: 100 }], ...more });
const terms = (page) => page.getByRole("combobox", { name: "Term" }).locator("option").allTextContents();

async function order(locale) {
  const page = await visit(`${site.address}quote.html`, { locale });
  await page.getByRole("combobox", { name: "Server" }).selectOption("hgx-b200");
  await page.getByRole("combobox", { name: "Term" }).selectOption("60");
  await type(box(page, "Servers"), "12");
  await type(box(page, /full power/), "35");
  await type(box(page, /Internet/), "3");
  await type(box(page, /Remote hands/), "10");
  return page;
}

test("the quote reads as an order form, on screen and in CSV", async () => {
  const page = await order("en-US");
  const made = await resultOf(page);
  assert.deepEqual(made, quote({ ...made.order, rateCard }));
  assert.equal(await textOf(page, "verdict"), "$43,511 a month, and $25,800 at the start.");
  const form = await textOf(page, "order");
  for (const text of [
    /HGX B200 \(8 GPUs\)\s+Number of servers\s+12/,
    /Cross-connect\s+2\s+\$275\.00\s+\$550\.00/,
    /12% discount for 60 months/,
    /1 free month/,
    /rises 3% a year/,
    /Months 49 to 60, each\s+\$46,73[23]/,
    /Dec 31, 2035/,
  ])
    assert.match(form, text);
  assert.ok(form.includes(made.fingerprint));
  assert.match(String(await download(page, "Download CSV")), /,Cross-connect,2,,275,550\.00,USD,/);
  assert.deepEqual(JSON.parse(await download(page, "Download JSON")), made);
  assert.deepEqual(
    page.asked.filter((path) => path.endsWith(".wasm")),
    ["/quote.wasm"],
  );
  await press(page, "Compare with the cloud");
  await page.getByText("Beside the cloud").waitFor();
  assert.deepEqual(page.logged, []);
});

/** The options of the cloud comparison for 8 B200 servers, with the cash that each costs. */
async function besideCloud(months) {
  const setup = { rateCard, cloud: {}, servers: ["hgx-b200"], terms: [months], order: { nodes: 8, utilization: 1 } };
  const cloud = (await pageWith(setup)).locator("[part=cloud]");
  await cloud.waitFor();
  const rows = (await cloud.locator("tbody tr").allInnerTexts()).map((row) => row.split("\t"));
  const [parts, options] = [rows.slice(0, 2), rows.slice(2)].map((list) =>
    list.map(([name, cash]) => [name, Number(cash.replace(/\D/g, ""))]),
  );
  return { cloud, parts, totals: new Map(options) };
}

test("the cloud is compared over the order's own term, and one row is the quoted amount", async () => {
  const { cloud, parts, totals } = await besideCloud(12);
  assert.deepEqual([...totals.keys()], ["Hosting here", "Cloud on demand", "Cloud, 12-month contract"]);
  // 8 nodes x 89.72208 x 730 hours x 12 months.
  assert.equal(totals.get("Cloud, 12-month contract"), 6287723);
  assert.match(await cloud.innerText(), /Hosting here is cheapest .* less than Cloud, 12-month contract/);
  const { subtotal } = quote({ rateCard, server: "hgx-b200", nodes: 8, months: 12 });
  assert.deepEqual(parts[0], ["This quote, before tax", Math.round(subtotal)]);
  // A year takes 30% of the servers' value. Their network, upkeep and staff cost less than that again.
  const loss = 8 * catalog.get("hgx-b200").price * 0.3;
  assert.ok(parts[1][1] > loss && parts[1][1] < 2 * loss);
});

test("a contract that does not fill the term is followed by on demand, and none outlasts it", async () => {
  const { totals } = await besideCloud(18);
  // 8 nodes x 730 hours, for 12 months at 89.72208 and 6 at 113.9328.
  assert.deepEqual([...totals].slice(2), [["Cloud, 12-month contract", 10279929]]);
});

for (const locale of ["en-US", "de-DE", "fr-FR"]) {
  test(`${locale}: only the button sends the quote, the server keeps it, and Back finds the order`, async () => {
    const page = await order(locale);
    await type(box(page, "Customer"), locale);
    const made = await resultOf(page);
    await page.getByLabel("Your email").fill("buyer@example.invalid");
    await box(page, "Servers").press("Enter");
    await press(page, "Request this quote");
    await page.getByText(/We have your request/).waitFor();
    const leads = readdirSync(LEADS).map((name) => readJson(join(LEADS, name)));
    const { email, quote: kept } = leads.find(({ customer }) => customer === locale);
    assert.deepEqual(
      [email, kept, page.asked.filter((path) => path === "/lead").length],
      ["buyer@example.invalid", made, 1],
    );
    await page.goBack();
    await textOf(page, "verdict");
    assert.deepEqual(await resultOf(page), made);
  });
}

test("an add-on keeps to whole units and to its most, and a large order goes to sales", async () => {
  const page = await pageWith({ rateCard });
  const links = box(page, "Cross-connect");
  for (const [typed, fault] of [
    ["1.5", /whole/],
    ["0.001", /whole/],
    ["1,000,000", /48/],
  ]) {
    await type(links, typed);
    await resultOf(page);
    assert.match(await about(links), fault);
  }
  await type(links, "2");
  await type(box(page, "Servers"), "500");
  await resultOf(page);
  assert.match(await about(box(page, "Servers")), /contact sales/);
});

test("data can be entered, and an add-on says what it is counted in", async () => {
  const charges = [
    { name: "Transit", per: "gb", amount: 0.01, optional: true },
    { name: "Monitoring", per: "node-month", amount: 10, optional: true },
    { name: "Support", per: "month", amount: 500, fromMonth: 4 },
  ];
  const page = await pageWith({
    rateCard: { name: "Colo", charges, taxes: [{ name: "VAT", rate: "20%" }] },
    terms: [12],
  });
  await page.getByLabel("Transit").check();
  await resultOf(page);
  assert.match(await textOf(page, "doubts"), /Data sent out is charged for, and no amount/);
  await page.getByLabel("Monitoring").check();
  assert.equal(await about(page.getByLabel("Monitoring")), "for each server");
  await type(box(page, "Data sent out"), "10 TB");
  await type(box(page, "Servers"), "8");
  // 10,240 GB x 0.01 and 8 x 10 for 12 months, and 500 for 9, with 20%.
  assert.equal((await resultOf(page)).total, "8026.56");
  assert.match(await textOf(page, "order"), /Support\s+Months 4 to 12\s+1\s+\$500\.00\s+\$500\.00/);
  await page.getByText(/With tax, month 1 is \$\d+\.\d\d/).waitFor();
});

test("a valid card gives choices that work", async () => {
  assert.deepEqual(await terms(await pageWith({ rateCard: cardWith({ minMonths: "1 year" }) }).then(ready)), [
    "12 months",
    "24 months",
    "36 months",
  ]);
  assert.deepEqual(await terms(await pageWith({ rateCard: cardWith({ minMonths: 36 }) }).then(ready)), ["36 months"]);
  assert.equal((await resultOf(await pageWith({ rateCard: cardWith({ maxNodes: 4 }) }))).order.nodes, 4);
  const twins = await pageWith({ rateCard, servers: [{ use: "hgx-h100" }, { use: "hgx-h100", peakPower: "7 kW" }] });
  await twins.getByRole("combobox", { name: "Server" }).selectOption({ index: 1 });
  assert.equal((await resultOf(twins)).order.server.peakPower, "7");
  const euros = cardWith({ currency: "EUR", charges: [{ name: "Space", per: "month", amount: "USD 100" }] });
  assert.equal(
    (await resultOf(await pageWith({ rateCard: euros, terms: [12], exchangeRates: { USD: 0.9 } }))).total,
    "1080.00",
  );
});

const ready = (page) => resultOf(page).then(() => page);

test("an expired card gives no quote, and one that has not come yet is waited for", async () => {
  const expired = await pageWith({ rateCard: cardWith({ validUntil: "2020-01-31" }) });
  assert.deepEqual(
    [await textOf(expired, "issues"), await resultOf(expired)],
    ["These prices were valid until Jan 31, 2020. Ask for a new quote.", undefined],
  );
  assert.ok(await expired.locator("gpucost-quote[unavailable]").isVisible());
  assert.equal(
    await textOf(await show(`${script()}<gpucost-quote></gpucost-quote>`), "issues"),
    "The prices have not loaded yet.",
  );
});

test("it is a whole form control", async () => {
  const page = await show(`${script()}<form><fieldset>${tags({ rateCard })}</fieldset></form>`);
  const state = () =>
    ready(page).then(() =>
      page
        .locator("gpucost-quote")
        .evaluate((control) => [
          control.checkValidity(),
          control.validity.valid,
          new FormData(control.form).has("quote"),
        ]),
    );
  assert.deepEqual(await state(), [true, true, true]);
  await type(box(page, "Servers"), "many");
  assert.deepEqual(await state(), [false, false, false]);
  assert.match(
    await page.locator("gpucost-quote").evaluate((control) => control.validationMessage),
    /^Number of servers: /,
  );
  await page.locator("form").evaluate((form) => form.reset());
  assert.deepEqual(await state(), [true, true, true]);
  await page.locator("form > fieldset").evaluate((fieldset) => fieldset.setAttribute("disabled", ""));
  assert.deepEqual([(await state())[2], await box(page, "Servers").isDisabled()], [false, true]);
});

test("a charge that starts later is in the headline, and says that its discount is still to come off", async () => {
  const charges = [{ name: "Support", per: "month", amount: 1000, fromMonth: 4 }];
  const page = await pageWith({ rateCard: cardWith({ charges, termDiscounts: [{ months: 12, discount: "10%" }] }) });
  assert.equal(await textOf(page, "verdict"), "$0 a month at first, $900.00 in month 4, and $0 at the start.");
  assert.match(await textOf(page, "order"), /Support\s+Months 4 to \d+ · before the 10% discount/);
});

test("a misspelt key of the setup is the developer's to read, and the customer is shown the way to sales", async () => {
  const setup = { rateCard, term: [12], seller: { contact: "sales@example.com" } };
  const page = await show(`${script()}<gpucost-quote>${json(setup)}<p>This needs JavaScript.</p></gpucost-quote>`);
  assert.equal(await textOf(page, "issues"), "No quote can be made here at the moment.");
  assert.match(page.logged.join(), /"term" is no key of a setup/);
  assert.equal(await page.getByRole("link").getAttribute("href"), "mailto:sales@example.com");
  assert.ok(!(await page.getByText("needs JavaScript").isVisible()));
});

test("the cloud says that it is loading, and that it failed", async () => {
  const page = await visit(`${site.address}quote.html`);
  const asked = new Promise((resolve) => page.route("**/core.wasm", resolve));
  await press(page, "Compare with the cloud");
  await page.getByText("Loading the cloud's prices").waitFor();
  await (await asked).abort();
  await page.getByText("did not load").waitFor();
});

test("rented GPUs are quoted in whole nodes, prepaid, and set beside the cloud", async () => {
  const page = await visit(`${site.address}rent.html`);
  await type(box(page, "GPUs"), "20");
  await resultOf(page);
  assert.match(await about(box(page, "GPUs")), /a multiple of 8, from 16 up/);
  await type(box(page, "GPUs"), "64");
  await type(box(page, "Data stored"), "100 TB");
  // 64 GPUs x 730 hours x 2.80 less 22% is 102,036.48 a month, and half of that in month 1. A fifth is prepaid.
  const { oneTime, subtotal, monthly } = await resultOf(page);
  assert.deepEqual([oneTime, monthly[1], subtotal], ["479571.55", "85629.18", "2493857.28"]);
  await press(page, "Compare with the cloud");
  assert.match(await textOf(page, "cloud"), /This quote is cheapest.*This quote\s+€2,493,857/s);
});
