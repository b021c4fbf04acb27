// The quote as a form to sign, in any language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { de, en } from "gpucost/messages";
import { readJson } from "./support/helpers.mjs";
import { box, download, json, resultOf, script, show, textOf, type } from "./support/pages.mjs";

const cards = Object.fromEntries(
  ["usd", "inr", "gpus"].map((name) => [name, readJson(`examples/rate-cards/${name}.json`)]),
);
const attribute = (value) => JSON.stringify(value).replaceAll("'", "&#39;");

async function pageWith(setup, attributes = "", options = {}) {
  const page = await show(`${script()}<gpucost-quote ${attributes}>${json(setup)}</gpucost-quote>`, options);
  await resultOf(page);
  return page;
}

const BURST = [
  { name: "Port", per: "month", amount: 500 },
  { name: "Burst", per: "mbps-month", amount: 2, included: 1000 },
];

test("the print has a number, both parties, the dates, what is due and lines to sign on", async () => {
  const page = await pageWith({ rateCard: cards.usd, seller: { address: "1 Example Street" } });
  const numberOf = async () => /Order form (\d{8}-\d{6})/.exec(await textOf(page, "order"))[1];
  const blank = await numberOf();
  await type(box(page, "Customer"), "<b>Buyer</b> Ltd");
  await page.getByLabel("Start date").fill("2031-03-01");
  await resultOf(page);
  assert.notEqual(await numberOf(), blank);
  await page.emulateMedia({ media: "print" });
  const form = await textOf(page, "order");
  for (const text of [
    /Provider\s+Example Colo\s+Address\s+1 Example Street\s+Customer\s+<b>Buyer<\/b> Ltd/,
    /Issued\s+\w+ \d+, \d{4}.*Start date\s+Mar 1, 2031/s,
    /Metered energy estimate/,
    // 2 racks at 2,500 and 8 circuits at 900.
    /Due on signing\s+\$12,200\.00/,
    /From month 2, the monthly charges are at least \$3,000\.00/,
    /For the provider\s+Name and title\s+Date and signature\s+For the customer/,
  ])
    assert.match(form, text);
  assert.equal(await page.locator("[part=verdict]:visible, button:visible").count(), 0);
});

for (const [name, rateCard] of Object.entries(cards)) {
  test(`${name}: the payments are every invoice of the quote, on one page of A4 or Letter in either language`, async () => {
    const page = await pageWith({ rateCard, order: { prepay: "20%" } });
    const { oneTime, monthly, total } = await resultOf(page);
    const rows = (await page.locator("[part=schedule] tbody tr").allInnerTexts()).map((row) => row.split("\t"));
    const times = (label) => label.match(/\d+/g)?.reduce((from, to) => to - from + 1) ?? 1;
    const amountsIn = (column) =>
      rows.flatMap((row) =>
        Array(/ to /.test(row[0]) ? times(row[0]) : 1).fill(Number(row.at(column).replace(/[^\d.]/g, ""))),
      );
    assert.deepEqual(amountsIn(1), [oneTime, ...monthly].map(Number));
    assert.equal(
      amountsIn(-1)
        .reduce((sum, amount) => sum + amount)
        .toFixed(2),
      total,
    );
    if (process.env.TEST_BROWSER === "firefox") return;
    for (const shown of [page, await pageWith({ rateCard, order: { prepay: "20%" } }, 'lang="de" locale="de"')])
      for (const format of ["A4", "Letter"]) {
        const pdf = await shown.pdf({ format, margin: { top: "15mm", right: "15mm", bottom: "15mm", left: "15mm" } });
        assert.match(pdf.toString("latin1"), /\/Count 1\b/, format);
      }
  });
}

test("no table is wider than the widget", async () => {
  const page = await pageWith({ rateCard: cards.inr }, 'locale="en-IN"');
  for (const width of [360, 560, 620, 740]) {
    await page.setViewportSize({ width, height: 800 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), String(width));
  }
  await page.setViewportSize({ width: 360, height: 800 });
  const sign = await page
    .locator(".each div")
    .first()
    .evaluate((price) => getComputedStyle(price, "::before").content);
  assert.equal(sign, '"× "');
});

test("a burst price is shown when nothing bursts, and the file bills what the form bills", async () => {
  const page = await pageWith({ rateCard: { name: "Colo", charges: BURST } });
  assert.match(
    await textOf(page, "order"),
    /Prices of further use.*Burst\s+the first 1,000 Mbps included\s+1 Mbps\s+\$2\.00/s,
  );
  await type(box(page, /Bandwidth/), "2500");
  await resultOf(page);
  assert.match(await textOf(page, "order"), /1,500 Mbps\s+\$2\.00\s+\$3,000\.00/);
  assert.match(String(await download(page, "Download CSV")), /,Burst,1500,Mbps,2,3000\.00,USD,/);
});

test("German has every message, with the same placeholders", () => {
  const placeholders = (table) =>
    Object.entries(table).map(([key, text]) => [key, [...new Set(text.match(/(?<=\{)\w+/g))].sort()]);
  assert.deepEqual(Object.fromEntries(placeholders(de)), Object.fromEntries(placeholders(en)));
});

test("a language with more plural forms gets the right one", async () => {
  const labels = { months: "{count} {count|one:miesiąc|few:miesiące|other:miesięcy}" };
  const page = await pageWith(
    { rateCard: { charges: BURST }, terms: [1, 12, 24] },
    `lang="pl" labels='${attribute(labels)}'`,
  );
  assert.deepEqual(await page.getByRole("combobox", { name: "Term" }).locator("option").allTextContents(), [
    "1 miesiąc",
    "12 miesięcy",
    "24 miesiące",
  ]);
});

test("in a made-up language no English is left: on screen, on paper, in the file or in an error", async () => {
  const madeUp = (text) => text.replace(/\{\w+|[a-z]/gi, (part) => (part.startsWith("{") ? part : "ж"));
  const labels = Object.fromEntries(Object.entries(en).map(([key, text]) => [key, madeUp(text)]));
  const charges = [
    ...cards.usd.charges,
    ...BURST,
    ...cards.gpus.charges,
    { per: "tb", amount: 5 },
    { per: "year", amount: 9, fromMonth: 4 },
  ];
  const rateCard = {
    ...cards.usd,
    name: "Ж",
    minimum: 500_000,
    ramp: cards.gpus.ramp,
    freeMonths: 0,
    offers: cards.gpus.offers,
    charges: charges.map((charge, index) => ({ ...charge, name: `Ж ${index}` })),
    taxes: [{ name: "Ж", rate: "19%" }],
  };
  const page = await pageWith({ rateCard, order: { prepay: "20%" } }, `locale="de" labels='${attribute(labels)}'`);
  const seen = [];
  const look = async () => {
    await resultOf(page);
    const control = page.locator("gpucost-quote");
    seen.push(
      await control.evaluate(({ shadowRoot, validationMessage }) => {
        const named = [...shadowRoot.querySelectorAll("[aria-label], [placeholder]")].map(
          (each) => `${each.ariaLabel ?? ""} ${each.placeholder ?? ""}`,
        );
        return [shadowRoot.textContent, validationMessage, ...named].join(" ");
      }),
    );
  };
  for (const index of [0, 3]) {
    await page.locator("select").first().selectOption({ index });
    for (const field of await page.locator("input[type=text]:not(.words)").all()) {
      for (const text of ["-1", "1,5", "99999999", "?", "16"]) {
        await field.fill(text);
        await look();
      }
      await field.fill(
        /^(16|)$/.test(await field.inputValue()) && (await page.locator("[part=fault]").count()) ? "1" : "16",
      );
    }
    await look();
    assert.equal(await page.locator("[part=cloud]").count(), 1);
    seen.push(String(await download(page, "CSV")));
  }
  const names = /\b(USD|Mio|CSV|JSON|AWS|NVIDIA|HGX|SXM|[HB]\d00|p5\.48xlarge|[\da-f]{64})\b/g;
  assert.deepEqual(
    [
      ...new Set(
        seen
          .join(" ")
          .replace(names, "")
          .match(/[a-z]{2,}/gi),
      ),
    ],
    [],
  );
});

test("a later one-time charge, the highest invoice and each step of a ramp name the months that the payments do", async () => {
  const charges = [
    { name: "Port", per: "month", amount: 1000 },
    { name: "Audit", per: "once", amount: 5000, fromMonth: 13 },
  ];
  const ramp = [
    { toMonth: 1, share: "25%" },
    { toMonth: 3, share: "50%" },
  ];
  const page = await pageWith({ rateCard: { charges, ramp }, terms: [24] });
  const form = await textOf(page, "order");
  assert.match(form, /Audit\s+once, with the invoice for month 12.*Month 12\s+\$6,000\.00/s);
  assert.match(form, /Month 1: 25% of .*Months 2 to 3: 50% of /s);
  assert.match(await page.locator("header").innerText(), /highest invoice is \$6,000 before tax, in month 12/);
});

test("a German page has German figures in an English browser, in the file too", async () => {
  const page = await pageWith({ rateCard: cards.gpus }, 'lang="de"');
  assert.match(await textOf(page, "order"), /31\.12\.2035.*46\.720 GPU-Stunden/s);
  assert.match(String(await download(page, "CSV")), /;GPU-Miete;46720;GPU-Stunden;"?2,80?"?;"?130816,00"?;EUR;/);
});

test("a link holds no name or address, and a start date that has passed is refused", async () => {
  const page = await pageWith({ rateCard: cards.usd });
  await type(box(page, "Customer"), "Secret Ltd");
  await type(box(page, "Billing address"), "Secret Street");
  await page.getByLabel("Start date").fill("2020-01-01");
  assert.equal(await textOf(page, "fault"), "Choose today or a later day.");
  const link = await page.locator("gpucost-quote").evaluate((widget) => widget.link);
  assert.deepEqual(JSON.parse(atob(/eyJ2[\w-]+/.exec(link)[0])).edits, { startDate: "2020-01-01" });
});
