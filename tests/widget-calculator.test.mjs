// What can be said in the calculator, and what its answer shows.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { catalog, compare, shortlist } from "gpucost";
import {
  act,
  calculator,
  choose,
  dollars,
  field,
  list,
  optionOf,
  pick,
  section,
  settled,
  toastOf,
  totalOf,
} from "./support/calculator.mjs";
import { about, keyIn, press, textOf, type } from "./support/pages.mjs";

const QUESTIONS = ["Own or rent", "Compare quotes", "Train a model", "Serve a model"];

test("each question opens an example that says so, has no warning, and names no id", async () => {
  const page = await calculator();
  const ids = ["accelerators", "servers", "models", "offers"].flatMap((name) => catalog.list({ section: name }));
  for (const question of QUESTIONS) {
    const { warnings, leftOut } = await act(page, question);
    assert.deepEqual([warnings, leftOut], [[], []], question);
    assert.match(await textOf(page, "verdict"), /Example/);
    const values = await page.locator(".calculator").evaluate((root) => {
      for (const fold of root.querySelectorAll(".option details, .step > details")) fold.open = true;
      return [...root.querySelectorAll("input")].map(({ value }) => value);
    });
    const shown = [await page.locator(".calculator").innerText(), ...values].join(" ");
    const words = new Set(shown.split(/[\s,]+/));
    assert.deepEqual(
      ids.filter(({ id }) => words.has(id)),
      [],
    );
    const unexplained = await page
      .locator("[part=controls] .field")
      .evaluateAll((fields) =>
        fields.filter((each) => !each.querySelector(".about p")).map((each) => each.textContent),
      );
    assert.deepEqual(unexplained, []);
  }
  await type(field(page, "Requests a second"), "30");
  await settled(page);
  assert.doesNotMatch(await textOf(page, "verdict"), /Example/);
});

test("every entry of the catalog has a name, and no two offers share one", async () => {
  const names = JSON.parse(readFileSync("pkg-js/src/elements/names.json", "utf8"));
  for (const name of ["accelerators", "servers", "models"])
    assert.deepEqual(
      catalog.list({ section: name }).filter(({ id }) => !names[name][id]),
      [],
    );
  const page = await calculator();
  await list(await section(page, "AWS on demand"), "Cloud offer").click();
  const offers = await page.getByRole("listbox").getByRole("option").allInnerTexts();
  assert.ok(offers.some((text) => text.startsWith("AWS p5.48xlarge, N. Virginia\n8 × NVIDIA H100 SXM")));
  assert.deepEqual(
    [new Set(offers).size, offers.filter((text) => /_|us-east|asia-|europe-/.test(text))],
    [offers.length, []],
  );
});

for (const [locale, price] of [
  ["en-US", "2.15"],
  ["de-DE", "2,15"],
  ["fr-FR", "2,15"],
]) {
  test(`${locale}: a vendor's quote is entered as it was written, with storage by the TB`, async () => {
    const page = await calculator({ locale });
    await act(page, "Add a vendor's quote");
    assert.match(await textOf(page, "verdict"), /No answer yet\s+Check “Quoted price”/);
    await page.keyboard.type(price);
    // 256 GPUs x 2.15 x 730 hours x 36 months.
    assert.equal(await totalOf(page, "Vendor A"), "14464512.00");
    const quote = await section(page, "Vendor A");
    await act(quote, "Add a charge");
    await page.keyboard.type("45");
    await settled(page);
    assert.match(await about(field(quote, "Data stored")), /adds nothing until/);
    assert.match(await textOf(page, "warnings"), /Vendor A: Data stored is not entered/);
    await type(field(quote, "Data stored"), "500");
    // And 500 TB x 45 x 36 months.
    assert.equal(await totalOf(page, "Vendor A"), "15274512.00");
  });
}

test("a price that is typed with its unit sets the unit, and a bare one keeps it", async () => {
  const page = await calculator();
  await act(page, "Compare quotes");
  const quote = await section(page, "Vendor B");
  await type(field(quote, "Quoted price"), "13900");
  await act(quote, "Add a charge");
  await type(field(quote, "Data stored"), "200");
  await choose(quote, "Unit of Its price", "per month");
  await type(field(quote, "Its price"), "$30/TB-month");
  // 16 nodes x 13,900 x 24 months, and 200 TB x 30 x 24.
  assert.equal(await totalOf(page, "Vendor B"), "5481600.00");
  assert.equal(await list(quote, "Unit of Its price").inputValue(), "tb-month");
  await type(field(quote, "Its price"), "10");
  assert.equal(await totalOf(page, "Vendor B"), "5385600.00");
  await type(field(quote, "Quoted price"), "2 per GPU-hour");
  // 128 GPUs x 2 x 730 hours x 24 months, and the storage.
  assert.equal(await totalOf(page, "Vendor B"), "4533120.00");
  assert.deepEqual(
    [await list(quote, "Unit of Quoted price").inputValue(), await field(quote, "Quoted price").inputValue()],
    ["perGpuHour", "2"],
  );
});

test("a price's currency is chosen beside it, and converted", async () => {
  const page = await calculator();
  await act(page, "Add a vendor's quote");
  const quote = await section(page, "Vendor A");
  await choose(quote, "Currency of Quoted price", "EUR");
  await type(field(quote, "Quoted price"), "2");
  await settled(page);
  await type(field(page, "USD for one EUR"), "1.25");
  // 256 GPUs x 2.50 dollars x 730 hours x 36 months.
  assert.equal(await totalOf(page, "Vendor A"), "16819200.00");
});

test("a list price is shown to the cent, by the GPU or by the node, in the currency that it is listed in", async () => {
  const page = await calculator();
  const reserved = await section(page, "AWS reserved");
  const before = await totalOf(page, "AWS reserved");
  // The list price is 23.77728 for 8 GPUs.
  assert.equal(await field(reserved, "Price").inputValue(), "2.97");
  await act(page, "Node-hour");
  assert.equal(await field(reserved, "Price").inputValue(), "23.78");
  await type(field(reserved, "Price"), "20");
  await act(page, "GPU-hour");
  assert.equal(await field(reserved, "Price").inputValue(), "2.50");
  await act(reserved, "Use the list price");
  assert.equal(await totalOf(page, "AWS reserved"), before);
  await pick(page, "Currency", "euro");
  assert.deepEqual(
    [await field(reserved, "Price").inputValue(), await list(reserved, "Currency of Price").inputValue()],
    ["2.97", "USD"],
  );
});

for (const place of ["US", "Frankfurt", "Pune"]) {
  test(`${place}: the data center's own figures, typed in again, change nothing`, async () => {
    const page = await calculator();
    const owning = await section(page, "Owning");
    await pick(owning, "Data center", place);
    const before = await totalOf(page, "Owning");
    for (const name of ["Maintenance, per year", "Staff"]) {
      await type(field(owning, name), await field(owning, name).inputValue());
      assert.equal(await totalOf(page, "Owning"), before, name);
    }
  });
}

test("a run is stated by its size and deadline, and shows its GPUs, days and range", async () => {
  const page = await calculator();
  await act(page, "Train a model");
  await pick(page, "Model", "30b");
  assert.equal(await field(page, "Parameters").inputValue(), "30B");
  await type(field(page, "Training tokens"), "1T");
  await type(field(page, "Deadline"), "45");
  await act(page, "Add your own servers");
  await choose(await section(page, "Owning HGX H100"), "Use of the nodes", "Shared with other work");
  await type(field(page, "Busy with all your work"), "60");
  const { scenario, options } = await settled(page);
  const { job, tokens, deadline } = scenario.workload;
  assert.deepEqual([job.parameters, tokens, deadline, scenario.options[3].utilization].map(Number), [
    3e10,
    1e12,
    45 * 24,
    0.6,
  ]);
  const bars = await page.locator(".costs").innerText();
  for (const { gpus, finish } of options) {
    assert.ok(finish <= 45 * 24);
    assert.ok(bars.includes(`${gpus} GPUs for ${Number((finish / 24).toFixed(1))} days · likely `), bars);
  }
  assert.match(bars, /commits \$/);
  assert.match(await textOf(page, "doubts"), /could take up to|slower run would take/);
  await type(field(page, "Deadline"), "");
  await settled(page);
  assert.equal(await field(page, "GPUs").inputValue(), "256");
});

test("an assumption is changed where the answer names it, and the winner changes there", async () => {
  const scenario = {
    months: 12,
    workload: { gpus: 512 },
    options: [
      { name: "Own", server: "hgx-h100", facility: "us-colo" },
      { name: "Rent", offer: "crusoe/h100-sxm" },
    ],
  };
  const thresholds = compare(scenario).assumptions.filter(({ breaksAt }) => breaksAt);
  assert.ok(thresholds.length >= 2);
  for (const [position, { value, breaksAt, thenCheapest, kind }] of thresholds.slice(0, 3).entries()) {
    const page = await calculator({ scenario });
    const box = page.locator("[part=thresholds] input").nth(position);
    const beyond = Number(breaksAt) + 0.2 * (breaksAt - value);
    await keyIn(box, kind === "lead-time" ? (beyond / 168).toFixed(1) : `${(100 * beyond).toFixed(1)}%`);
    assert.equal((await settled(page)).cheapest, thenCheapest, kind);
    assert.ok(await box.evaluate((input) => input.matches(":focus")));
  }
});

test("an assumption that several options share is changed for all of them", async () => {
  const page = await calculator();
  await act(page, "Train a model");
  await page.locator("[part=assumptions] summary").click();
  await type(field(page, "The overhead of a whole run"), "35");
  assert.deepEqual(
    (await settled(page)).scenario.options.map(({ overhead }) => overhead),
    ["0.35", "0.35", "0.35"],
  );
});

test("no answer is shown for a utilization that is empty or out of range", async () => {
  const page = await calculator();
  for (const text of ["", "150"]) {
    await keyIn(field(page, "Utilization, exactly"), text);
    await settled(page);
    assert.doesNotMatch(await page.locator("[part=answer]").innerText(), /\$/);
    assert.match(await textOf(page, "verdict"), /Check “Utilization”/);
  }
});

test("an option's offer, plan and server change, and a name that the reader did not type follows", async () => {
  const page = await calculator();
  await pick(await section(page, "AWS on demand"), "Cloud offer", "coreweave h100");
  await choose(await section(page, "AWS reserved"), "Plan", "Reserved 12 months");
  await pick(await section(page, "Owning"), "Server", "h200");
  await field(await section(page, "Gcore reserved"), "Name").fill("Our deal");
  await settled(page);
  const { options } = await pick(await section(page, "Our deal"), "Cloud offer", "nebius h100");
  assert.deepEqual(
    options.map(({ name }) => name),
    [
      "Owning HGX H200",
      "CoreWeave H100 SXM, on demand",
      "AWS p5.48xlarge, N. Virginia, reserved 12 months",
      "Our deal",
    ],
  );
  assert.match(await toastOf(page), /no “Reserved 36 months”, so its plan is “On demand”/);
});

test("arrowing through the GPUs chooses none, and an option that could not follow one GPU follows the next", async () => {
  const page = await calculator();
  const gpusOf = ({ scenario }) => scenario.options.map(({ server, offer }) => (server ?? offer).accelerator);
  for (let count = 0; count < 5; count++) await list(page, "GPU model").press("ArrowDown");
  await list(page, "GPU model").press("Escape");
  assert.deepEqual(gpusOf(await settled(page)), Array(4).fill("h100-sxm"));
  await field(await section(page, "Gcore reserved"), "Name").fill("Our deal");
  await pick(page, "GPU model", "gb200");
  assert.match(await toastOf(page), /AWS reserved is not offered with NVIDIA GB200.*Our deal stays on NVIDIA H100 SXM/);
  assert.match(await page.locator(".costs").innerText(), /on NVIDIA H100 SXM, not NVIDIA GB200/);
  assert.deepEqual(gpusOf(await pick(page, "GPU model", "h200")), Array(4).fill("h200"));
});

test("another GPU says what it did to a mix, a typed server and a typed price", async () => {
  const options = [
    { name: "Mix", parts: [{ offer: "aws/p5.48xlarge", plan: "reserved-1y" }, { offer: "aws/p5.48xlarge" }] },
    { name: "Typed", server: { gpus: 8, price: 200000, accelerator: "h100-sxm" } },
    { name: "Deal", offer: { use: "aws/p5.48xlarge", hourly: 30 } },
  ];
  const page = await calculator({ scenario: { workload: { gpus: 16 }, options } });
  const { scenario } = await pick(page, "GPU model", "nvidia b200");
  assert.equal(scenario.options[1].server.price, "200000");
  assert.match(
    await toastOf(page),
    /Mix is a mix, and stays.*Typed is now for NVIDIA B200, at the same price.*Deal now has the list price/,
  );
});

test("an option with no name is called by the catalog's, and power is typed in cents", async () => {
  const options = [{ server: "hgx-h100", facility: "us-colo" }, { offer: "aws/p5.48xlarge" }];
  const page = await calculator({ scenario: { workload: { gpus: 64 }, options } });
  assert.match(await page.locator(".costs").innerText(), /^HGX H100 at US colocation.*AWS p5\.48xlarge/s);
  await type(field(page, "Electricity"), "19 cents");
  assert.equal((await settled(page)).scenario.options[0].facility.charges[1].amount, "0.19");
});

test("a change to an option that another one runs on says what it did to that one", async () => {
  const scenario = {
    workload: { gpus: 64 },
    options: [
      { name: "Own", server: "hgx-h100", facility: "us-colo", leadTime: "3 months", bridge: "Rent" },
      { name: "Rent", offer: "aws/p5.48xlarge" },
    ],
  };
  const page = await calculator({ scenario });
  const before = await optionOf(page, "Own");
  await type(field(await section(page, "Rent"), "Price"), "5");
  const cheaper = await optionOf(page, "Own");
  assert.ok(
    (await toastOf(page)).includes(
      `Own changed too, from ${dollars(before.presentValue)} to ${dollars(cheaper.presentValue)}`,
    ),
  );
  await act(page, "Remove Rent");
  assert.match(await toastOf(page), /Removed Rent\. Own ran on it until its start.*Own changed too, from/);
});

test("a new life keeps the loss of value, and a resale value replaces it", async () => {
  const page = await calculator();
  const owning = await section(page, "Owning");
  const resale = async () => Number((await optionOf(page, "Owning")).lines.find(({ id }) => id === "resale").total);
  await type(field(owning, "Life"), "48");
  // 33 servers, with the spare, keep 70% of their value in each of three years.
  assert.equal(await resale(), -Math.round(33 * 289000 * 0.7 ** 3));
  await type(field(owning, "Resale value at end of life"), "20%");
  // In a straight line, three quarters of the other 80% are gone by then.
  assert.equal(await resale(), -33 * 289000 * 0.4);
  await type(field(owning, "Loss of value, a year"), "25%");
  await settled(page);
  assert.match(await textOf(page, "fault"), /either a resale value or a yearly loss of value/);
});

test("a period shorter than the terms treats both sides alike, and names what is signed for", async () => {
  const page = await calculator();
  const owning = await section(page, "Owning");
  for (const [name, text] of [
    ["Server price", "600000"],
    ["Resale value at end of life", "25%"],
    ["Life", "36"],
    ["Spare nodes", "0"],
  ])
    await type(field(owning, name), text);
  await type(field(page, "Period"), "12");
  // 32 servers lose 75% of 600,000 in 36 months, and a third of that in 12.
  const lines = (await optionOf(page, "Owning")).lines.filter(({ id }) => ["hardware", "resale"].includes(id));
  assert.equal(Number(lines[0].total) + Number(lines[1].total), 4800000);
  // 256 GPUs x 1.93 x 730 hours x 36 months.
  assert.match(await textOf(page, "doubts"), /Gcore reserved commits you to \$12,984,422 over 36 months/);
  assert.equal((await act(page, "Add your own servers")).scenario.options[4].residualShare, "0.25");
});

test("another model brings its own APIs, and an API takes the reader's price", async () => {
  const page = await calculator();
  await act(page, "Serve a model");
  const { scenario } = await pick(page, "Model", "gpt-oss 120");
  assert.deepEqual(
    scenario.options.flatMap(({ api }) => api?.model ?? []),
    ["gpt-oss-120b", "gpt-oss-120b"],
  );
  const { name } = scenario.options[2];
  await type(field(await section(page, name), "Price of prompts"), "0");
  await type(field(await section(page, name), "Price of generated tokens"), "1");
  // 20 requests a second x 400 tokens x 3,600 x 730 hours x 12 months, at a dollar a million.
  assert.equal(await totalOf(page, name), "252288.00");
  for (const typed of ["40", "0.04 s"]) {
    await type(field(page, "Time per output token"), typed);
    assert.equal((await settled(page)).scenario.workload.secondsPerToken, "0.04");
  }
});

test("the shortlist has filters, names what it left out, and adds an offer at the price that it shows", async () => {
  const page = await calculator();
  await press(page, "Find the cheapest offers");
  const panel = page.locator("[part=shortlist]");
  await panel.getByText(/^Left out/).click();
  assert.match(await panel.innerText(), /Cirrascale H100 SXM\s+It takes 256 GPUs/);
  assert.doesNotMatch(await panel.innerText(), /h100-sxm|"[a-z]\w+"/);
  await pick(panel, "Provider", "lambda");
  const row = panel.locator("tr", { hasText: "Lambda" }).first();
  const [name, shown] = [
    (await row.locator("th").innerText()).split("\n")[0],
    await row.locator("td").first().innerText(),
  ];
  await row.getByRole("button").press("Enter");
  assert.equal(dollars((await optionOf(page, name)).presentValue), shown);
  await panel.locator(":scope[aria-busy=false]").waitFor();
  assert.equal(await panel.locator("button:focus").innerText(), "Added");
  const { options } = await pick(await section(page, name), "Cloud offer", "nebius h100");
  assert.equal(options.at(-1).name, "Nebius H100 SXM, on demand");
});

test("the shortlist shows spot below what can be used as it is, and adds it at that price", async () => {
  const workload = { gpus: 8, accelerator: "h100-sxm", utilization: "30%" };
  const page = await calculator({ scenario: { workload, options: [{ offer: "aws/p5.48xlarge" }] } });
  await press(page, "Find the cheapest offers");
  const { cheaperIf } = shortlist((await settled(page)).scenario, { offers: { accelerator: "h100-sxm" }, top: 8 });
  const price = dollars(cheaperIf.find(({ condition }) => condition === "spot").option.presentValue);
  assert.ok((await textOf(page, "cheaper-if")).includes(price));
  assert.doesNotMatch((await textOf(page, "shortlist")).split("Cheaper if")[0], /, spot/);
  await page.locator("[part=cheaper-if] tr", { hasText: "interrupted" }).getByRole("button").click();
  assert.equal(dollars((await settled(page)).options[1].presentValue), price);
});

for (const [colorScheme, width] of [
  ["light", 1200],
  ["dark", 360],
]) {
  test(`${colorScheme} at ${width} px: the answer stays in view, and axe finds nothing in any question`, async () => {
    const page = await calculator({ viewport: { width, height: 800 }, colorScheme });
    await page.evaluate(
      (colorScheme) => Object.assign(document.body.style, { colorScheme, color: "CanvasText", background: "Canvas" }),
      colorScheme,
    );
    await page.evaluate(axe.source);
    const check = async (what) => {
      const { violations } = await page.evaluate(() => window.axe.run("#scenario", { preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => [what, id, nodes[0].html]),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), what);
    };
    for (const question of QUESTIONS) {
      await act(page, question);
      await list(page, "Currency").click();
      await check(question);
      await page.getByRole("button", { name: "Add a cloud offer" }).evaluate((button) => button.scrollIntoView());
      const { y, height } = await page.locator("[part=verdict]").boundingBox();
      assert.ok(y >= 0 && y + height < 300);
    }
    if (width < 800) await press(page, "Details");
    await press(page, "Share");
    await check("Share");
  });
}
