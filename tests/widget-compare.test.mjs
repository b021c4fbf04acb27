import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, resolve, simulate } from "gpucost";
import { about, box, files, json, post, resultOf, scenario, script, show, textOf, type } from "./support/pages.mjs";

const widget = (attributes, content) =>
  `${script()}<gpucost-compare ${attributes}>${content ? json(content) : ""}</gpucost-compare>`;
const chart = (page, title) => page.locator("figure", { hasText: title });

test("a slider gives the figures that compare gives in Node, with no request and no inline permission", async () => {
  const page = await show(post());
  await resultOf(page);
  await page.evaluate(() =>
    document.addEventListener("gpucost-result", ({ detail }) => Object.assign(window, { detail })),
  );
  await page.getByRole("slider", { name: "Utilization" }).fill("0.35");
  await resultOf(page);
  assert.deepEqual(await page.evaluate(() => window.detail), compare(scenario(0.35)));
  await page.getByRole("slider", { name: "Utilization" }).press("ArrowRight");
  await type(box(page, /server price/i), "$0.3M");
  assert.deepEqual(await resultOf(page), compare(scenario(0.36, 300000)));
  // 8 nodes x 55.04 x 730 hours x 36% is 115,716.10 a month.
  assert.equal(await page.locator("gpucost-value").textContent(), "$4,165,780");
  await page.getByRole("status").getByText("less than").waitFor({ state: "attached" });
  assert.equal(await page.getByText("No script").isVisible(), false);
  // On a busy machine the calls move to a worker, which asks for the same script.
  const asked = new Set(page.asked.filter((path) => path !== "/favicon.ico"));
  assert.deepEqual([page.logged, [...asked]], [[], ["/", "/elements.js"]]);
});

test("each chart's headline is about the verdict's pair", async () => {
  const page = await show(widget(""));
  await type(box(page, /Utilization/), "20");
  await resultOf(page);
  assert.match(await textOf(page, "verdict"), /^AWS on demand is cheapest .* less than Gcore reserved\.$/);
  // 1.93 for every GPU-hour is as much as 6.88 for 28% of them.
  assert.match(
    await chart(page, "by utilization").innerText(),
    /Break-even at 28%.*Gcore reserved and AWS on demand cost the same at 28%/s,
  );
  assert.doesNotMatch(await chart(page, "so far").innerText(), /Pays back|draws level/);
});

test("with a discount rate, every total says which measure it is", async () => {
  // Paying 1,000 now is less cash than 12 x 90, and dearer by present value at 30%.
  const options = [
    { name: "Now", offer: { gpus: 8, hourly: 0 }, charges: [{ name: "Fee", per: "once", amount: 1000 }] },
    { name: "Later", offer: { gpus: 8, monthly: 90 } },
  ];
  const page = await show(widget("", { months: 12, discountRate: "30%", workload: { gpus: 8 }, options }));
  assert.match(await textOf(page, "verdict"), /^Later/);
  await page.getByText("by present value at 30% a year").waitFor();
  assert.match(await chart(page, "Where the money goes").innerText(), /\$1,080.*before discounting/s);
  assert.match(
    await page
      .locator("figure")
      .filter({ has: page.getByText("Present value", { exact: true }) })
      .innerText(),
    /Now\s+\$1,000/,
  );
});

test("a slider shows the figure that is used, and the usual one of a reservation moves its price", async () => {
  const options = [scenario(1).options[0], { offer: "aws/p5.48xlarge", plan: "reserved-3y" }];
  const page = await show(widget("", { workload: { gpus: 64 }, options }));
  await type(box(page, /hourly/i), "20");
  // 8 nodes x 20 x 730 hours x 36 months.
  assert.equal((await resultOf(page)).options[1].total, "4204800.00");
  const unstated = await show(
    widget('sliders="/options/0/lifeMonths /options/0/nodes"', { months: 48, workload: { gpus: 64 }, options }),
  );
  assert.deepEqual(
    [await box(unstated, /life/i).inputValue(), await box(unstated, /nodes/i).inputValue()],
    ["60", "8"],
  );
});

test("a pinned scenario keeps the tariff behind an egress slider", async () => {
  const page = await show(widget('sliders="/workload/egress"', resolve(scenario(0.8))));
  await type(box(page, /egress/i), "50 TB");
  const stated = scenario(0.8);
  stated.workload.egress = "50 TB";
  const totals = ({ options }) => options.map(({ total }) => total);
  assert.deepEqual(totals(await resultOf(page)), totals(compare(stated)));
});

test("a source is a link, and is not cited for an edited price or for resale", async () => {
  const stated = scenario(0.8);
  stated.options[0] = { name: "Own", server: "hgx-h100", facility: "us-colo", residualShare: "25%" };
  const page = await show(post("", resolve(stated)));
  const line = (name) => page.locator("[part=line]", { has: page.locator("summary", { hasText: name }) }).first();
  await resultOf(page);
  assert.match(await line("On-demand").textContent(), /Source:/);
  assert.ok((await page.locator("[part=line] a[href^=https]").count()) > 0);
  assert.match(await line("Resale").textContent(), /As stated in the scenario/);
  assert.match(await line("Electricity").textContent(), /kW.*PUE/);
  await type(box(page, /hourly/i), "30");
  await resultOf(page);
  assert.match(await line("On-demand").textContent(), /As stated in the scenario/);
});

test("an author's mistakes are shown at once", async () => {
  assert.match(await textOf(await show(widget(`scenario='{"workload":'`)), "issues"), /JSON in the attribute scenario/);
  assert.match(
    await textOf(await show(widget('sliders="/workload/utilisation"')), "notices"),
    /slider on \/workload\/utilisation is left out/,
  );
  await (await show(widget(`uncertainty='{"draws":'`)))
    .getByText(/range of outcomes cannot be shown.*attribute uncertainty/)
    .waitFor();
});

test("it has a width in a flex parent, and words for a foreign price, a rate and a lone option", async () => {
  const euros = {
    currency: "EUR",
    exchangeRates: { USD: 0.9 },
    workload: { gpus: 8 },
    options: [{ server: "hgx-h100" }],
  };
  const tags = widget('tornado sliders="/options/0/server/price /exchangeRates/USD"', euros);
  const page = await show(`<div style="display: flex">${tags}</div>`, { policy: "" });
  assert.match(await chart(page, "What moves").innerText(), /costs, with each input/);
  assert.ok((await page.locator("gpucost-compare").boundingBox()).width > 300);
  // 289,000 x 0.9.
  assert.deepEqual(
    [await box(page, /server price/i).inputValue(), await box(page, /USD/).inputValue()],
    ["€260,100", "0.9"],
  );
  assert.match(await about(box(page, /server price/i)), /stated as \$289,000/);
});

test("at 360 px a slider stays under the hand while the verdict rewraps", async () => {
  const page = await show(widget(""), { viewport: { width: 360, height: 700 } });
  const slider = page.getByRole("slider", { name: "Utilization" });
  const { y } = await slider.boundingBox();
  for (const value of ["0.02", "0.31", "0.43", "1"]) {
    await slider.fill(value);
    await resultOf(page);
    assert.ok(Math.abs((await slider.boundingBox()).y - y) < 1.5, value);
  }
  assert.ok(await page.getByText("a busy GPU-hour").first().isVisible());
});

test("it takes a catalog, as JSON or from an address", async () => {
  const catalog = { offers: [{ id: "acme/h100", provider: "acme", gpus: 8, hourly: 10, source: "A test" }] };
  files["/prices.json"] = JSON.stringify(catalog);
  for (const attribute of [JSON.stringify(catalog), "prices.json"]) {
    const tags = widget(`catalog='${attribute}'`, {
      months: 1,
      workload: { gpus: 8 },
      options: [{ offer: "acme/h100" }],
    });
    assert.equal((await resultOf(await show(tags, { policy: "" }))).options[0].total, "7300.00");
  }
});

test("the uncertainty band has the percentiles that simulate gives, and a long one shows that it is busy", async () => {
  const request = { ranges: { "/workload/utilization": { low: 0.2, high: 0.9 } }, draws: 100000, seed: 5 };
  const page = await show(post(`uncertainty='${JSON.stringify(request)}'`));
  await textOf(page, "busy");
  assert.equal(page.workers().length, 1);
  const cells = chart(page, "How sure").locator("tbody tr").last().locator("td");
  await cells.first().waitFor({ state: "attached" });
  const { p10, p50, p90 } = simulate(scenario(0.8), request).options[1];
  assert.deepEqual(
    await cells.allTextContents(),
    [p10, p50, p90].map((amount) => `$${Math.round(amount).toLocaleString("en-US")}`),
  );
});

test("the slim script fetches the whole core for the tornado chart", async () => {
  const page = await show(post().replace("elements.js", "elements-compare.js"), { policy: "" });
  await resultOf(page);
  await page.locator("#tco").evaluate((widget) => widget.setAttribute("tornado", ""));
  await chart(page, "What moves the answer").waitFor();
  assert.deepEqual([page.asked.at(-1), page.logged], ["/core.wasm", []]);
});

test("the slim script fetches only its own module, and the whole core for the editor", async () => {
  const page = await show(post().replace("elements.js", "elements-compare.js"), { policy: "" });
  assert.deepEqual(await resultOf(page), compare(scenario(0.8)));
  const fetched = () => page.asked.filter((path) => /\.(js|wasm)$/.test(path));
  assert.deepEqual(fetched(), ["/elements-compare.js", "/compare.wasm"]);
  await page.locator("#tco").evaluate((widget) => widget.setAttribute("editable", ""));
  await page.getByRole("button", { name: "Add a cloud offer" }).waitFor();
  assert.deepEqual(fetched().slice(2).sort(), ["/core.wasm", "/elements-calculator.js"]);
  await page.getByRole("button", { name: "Add a cloud offer" }).click();
  await page.getByRole("group", { name: /on demand$/ }).waitFor();
  await box(page, /^GPUs/).first().fill("32");
  const { options, scenario: priced } = await resultOf(page);
  assert.deepEqual([options.length, Number(priced.workload.gpus), page.logged], [3, 32, []]);
});

test("a page with a calculator downloads the whole core, and not the comparison's module as well", async () => {
  const page = await show(`${script("elements-compare")}<gpucost-compare editable></gpucost-compare>`, {
    policy: "default-src 'self' 'wasm-unsafe-eval'",
  });
  await textOf(page, "verdict");
  assert.deepEqual([page.asked.filter((path) => path.endsWith(".wasm")), page.logged], [["/core.wasm"], []]);
});
