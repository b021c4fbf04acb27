import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { buildSync } from "esbuild";
import { analyzeMix, compare, quote, readDemand, simulate, toCsv } from "gpucost";
import { demo, launch, serve } from "./support/browser.mjs";
import { readJson, run } from "./support/helpers.mjs";

const files = {
  "/elements.js": readFileSync("pkg-js/dist/elements.js"),
  "/again/elements.js": readFileSync("pkg-js/dist/elements.js"),
  "/favicon.ico": "",
};
const [browser, site, blank] = await Promise.all([launch(), demo(), serve((path) => files[path])]);
after(() => Promise.all([browser.close(), site.stop(), blank.stop()]));

const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
const SCRIPT = '<script type="module" src="elements.js"></script>';
const json = (value) => `<script type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;

/** Opens a page, and collects its requests and what it logs. */
async function visit(address, options) {
  const page = await browser.newPage({ locale: "en-US", ...options });
  Object.assign(page, { logged: [], asked: [] });
  page
    .on("console", (message) => page.logged.push(message.text()))
    .on("pageerror", (error) => page.logged.push(String(error)));
  page.on("request", (request) => page.asked.push(new URL(request.url()).pathname));
  await page.goto(address);
  return page;
}

function show(body, { policy = STRICT, ...options } = {}) {
  files["/"] = [`<!doctype html><html lang="en"><title>Test</title>${body}`, { "content-security-policy": policy }];
  return visit(blank.address, options);
}

const resultOf = (page, selector) => page.locator(selector).evaluate((element) => element.result);
const type = async (input, text) => {
  await input.fill(text);
  await input.blur();
};

const scenario = (utilization, price = 289000) => ({
  workload: { gpus: 64, utilization },
  options: [
    { name: "Own", server: { use: "hgx-h100", price }, facility: "us-colo" },
    { name: "Rent", offer: "aws/p5.48xlarge" },
  ],
});
const post = (attributes = "", content = scenario(0.8)) => `${SCRIPT}
  <p><gpucost-value for="tco" path="/options/1/total" format="money">fallback</gpucost-value></p>
  <gpucost-compare id="tco" sliders="/workload/utilization /options/0/server/price" ${attributes}>${json(content)}<p>No script</p></gpucost-compare>`;

test("a slider gives the figures that compare gives in Node, with no request and no inline permission", async () => {
  const page = await show(post());
  const fired = page.evaluate(
    () => new Promise((resolve) => document.addEventListener("gpucost-result", (event) => resolve(event.detail))),
  );
  await page.getByRole("slider", { name: "Utilization" }).fill("0.35");
  assert.deepEqual(await fired, compare(scenario(0.35)));
  await page.getByRole("slider", { name: "Utilization" }).press("ArrowRight");
  await type(page.getByRole("textbox", { name: /price/ }), "$0.3M");
  assert.deepEqual(await resultOf(page, "#tco"), compare(scenario(0.36, 300000)));
  // 8 nodes x 55.04 x 730 hours x 36% is 115,716.10 a month.
  assert.equal(await page.locator("gpucost-value").textContent(), "$4,165,780");
  await page.getByRole("status").getByText("is cheapest").waitFor({ state: "attached" });
  assert.equal(await page.getByText("No script").isVisible(), false);
  assert.deepEqual([page.logged, page.asked.filter((path) => path !== "/favicon.ico")], [[], ["/", "/elements.js"]]);
});

test("a bad entry marks its field, and keeps the last result as out of date", async () => {
  const page = await show(post());
  const [price, before] = [page.getByRole("textbox", { name: /price/ }), await resultOf(page, "#tco")];
  await type(price, "cheap");
  assert.deepEqual(
    [await price.getAttribute("aria-invalid"), await price.inputValue(), await resultOf(page, "#tco")],
    ["true", "cheap", before],
  );
  assert.match(await page.getByRole("alert").innerText(), /out of date.*must be an amount/s);
  await type(price, "1000");
  assert.deepEqual(
    [await price.getAttribute("aria-invalid"), await page.getByRole("alert").innerText()],
    ["false", ""],
  );
});

test("a share link restores the state, and a damaged one is ignored", async () => {
  const page = await show(post());
  await page.getByRole("slider", { name: "Utilization" }).fill("0.2");
  await page.getByRole("button", { name: "Copy link" }).click();
  assert.deepEqual(await resultOf(await visit(page.url()), "#tco"), compare(scenario(0.2)));
  assert.deepEqual(await resultOf(await visit(page.url().slice(0, -9)), "#tco"), compare(scenario(0.8)));
});

test("a share link of format 1 still opens", async () => {
  const { fragment, total } = readJson("tests/promises/format-1/link.json");
  await show(post("", readJson("tests/promises/format-1/scenarios.json")[0].scenario));
  assert.equal((await resultOf(await visit(blank.address + fragment), "#tco")).options[0].total, total);
});

test("money is in the reader's locale, and labels can be replaced", async () => {
  const rupees = {
    currency: "INR",
    months: 1,
    workload: { gpus: 8 },
    options: [{ server: { price: 1, gpus: 8 } }, { offer: { monthly: 12345678, gpus: 8 } }],
  };
  const page = await show(post(`labels='{"copyLink": "Lien", "/workload/utilization": "Charge"}'`, rupees), {
    locale: "en-IN",
  });
  assert.equal(await page.locator("gpucost-value").textContent(), "₹1,23,45,678");
  assert.equal(
    (await page.getByRole("button", { name: "Lien" }).count()) +
      (await page.getByRole("slider", { name: "Charge" }).count()),
    2,
  );
  const german = await show(post('locale="de"'));
  await type(german.getByRole("textbox", { name: /price/ }), "290.000 $");
  assert.equal((await resultOf(german, "#tco")).scenario.options[0].server.price, "290000");
});

test("names stay text", async () => {
  const name = '<img src=x onerror="alert(1)">';
  const page = await show(
    post("", {
      ...scenario(1),
      options: scenario(1).options.map((option, index) => ({ ...option, name: name + index })),
    }),
  );
  assert.ok((await page.locator("[part=verdict]").textContent()).includes(name));
  assert.equal(await page.locator("img").count(), 0);
});

test("headless computes and shows nothing, and the script can be loaded twice", async () => {
  const page = await show(`${post("headless")}<script type="module" src="again/elements.js"></script>`);
  assert.deepEqual(
    [await resultOf(page, "#tco"), await page.locator("#tco").boundingBox(), page.logged],
    [compare(scenario(0.8)), null, []],
  );
});

test("where WebAssembly is blocked, the fallback stays and the console says why", async () => {
  const page = await show(post(), { policy: "script-src 'self'" });
  assert.deepEqual(
    [await page.getByText("No script").isVisible(), await page.locator("gpucost-value").textContent()],
    [true, "fallback"],
  );
  assert.ok(page.logged.some((line) => line.includes("'wasm-unsafe-eval'")));
});

test("the uncertainty band has the percentiles that simulate gives", async () => {
  const request = { ranges: { "/workload/utilization": { low: 0.2, high: 0.9 } }, draws: 3000, seed: 5 };
  const page = await show(post(`uncertainty='${JSON.stringify(request)}'`));
  const cells = page.locator("figure", { hasText: "How sure" }).locator("tbody tr").last().locator("td");
  await cells.first().waitFor({ state: "attached" });
  const { p10, p50, p90 } = simulate(scenario(0.8), request).options[1];
  assert.deepEqual(
    await cells.allTextContents(),
    [p10, p50, p90].map((amount) => `$${Math.round(amount).toLocaleString("en-US")}`),
  );
});

test("a quote made in the page verifies on the server, and an altered one does not", async () => {
  const page = await visit(`${site.address}quote.html`);
  await page.getByLabel("Servers", { exact: true }).fill("500");
  assert.match(await page.getByRole("alert").innerText(), /contact sales/);
  await page.getByLabel("Your email").fill("buyer@example.invalid");
  assert.equal(await page.locator("form").evaluate((form) => form.checkValidity()), false);
  await page.getByLabel("Servers", { exact: true }).fill("12");
  await page.getByLabel("Term").selectOption("24");
  const made = await resultOf(page, "#quote");
  assert.deepEqual(
    made,
    quote({ ...made.order, nodes: 12, months: 24, rateCard: readJson("examples/rate-cards/usd.json") }),
  );
  for (const [kind, expected] of [
    ["CSV", `\ufeff${toCsv(made)}`],
    ["JSON", JSON.stringify(made, null, 2)],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: kind }).click(),
    ]);
    assert.equal(readFileSync(await download.path(), "utf8"), expected);
  }
  await page.getByRole("button", { name: "Send me" }).click();
  await page.getByText(`${made.total} USD is verified`).waitFor();
  const altered = await fetch(`${site.address}lead`, {
    method: "POST",
    body: new URLSearchParams({ quote: JSON.stringify({ ...made, total: "1.00" }) }),
  });
  assert.deepEqual([altered.status, (await altered.text()).includes("/total")], [422, true]);
});

test("a usage file is read in the page, and stays out of the link", async () => {
  const parts = [{ server: "hgx-h100" }, { offer: "aws/p5.48xlarge" }];
  const page = await show(`${SCRIPT}<gpucost-mix>${json({ workload: {}, options: [{ parts }] })}</gpucost-mix>`);
  await page.locator("input[type=file]").setInputFiles("examples/decision/sacct.txt");
  await page.getByText("never started").waitFor({ state: "attached" });
  const { hourlyGpus } = readDemand(readFileSync("examples/decision/sacct.txt"));
  assert.deepEqual(await resultOf(page, "gpucost-mix"), analyzeMix({ workload: { hourlyGpus }, options: [{ parts }] }));
  assert.ok((await page.locator("gpucost-mix").evaluate((element) => element.link)).length < 150);
  await page.locator("input[type=file]").setInputFiles({
    name: "a.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("time,gpus\n01/02/2026,8\n02/02/2026,8"),
  });
  await page.getByLabel("Its dates start with").selectOption("dmy");
  assert.equal((await resultOf(page, "gpucost-mix")).mix.parts[0].nodes, 1);
  assert.deepEqual(
    page.asked.filter((path) => path !== "/favicon.ico"),
    ["/", "/elements.js"],
  );
});

test("no slider's end, and no choice, shows NaN or an error", async () => {
  const page = await visit(site.address);
  const faults = await page.evaluate(async () => {
    const found = [];
    for (const widget of document.querySelectorAll("gpucost-compare, gpucost-mix, gpucost-training")) {
      for (const input of widget.shadowRoot.querySelectorAll("input[type=range], select")) {
        for (const value of [
          ...(input.options ? Array.from(input.options, (option) => option.value) : [input.min, input.max]),
          input.value,
        ]) {
          input.value = value;
          input.dispatchEvent(new Event(input.options ? "change" : "input"));
          await widget.updateComplete;
          if (
            widget.issues.length ||
            /NaN|Infinity|undefined/.test(widget.shadowRoot.innerHTML + document.body.textContent)
          )
            found.push([input.id, value, widget.issues]);
        }
      }
    }
    return found;
  });
  assert.deepEqual([faults, page.logged], [[], []]);
});

test("the playground's link holds the whole scenario", async () => {
  const page = await visit(`${site.address}playground.html`);
  await page.getByLabel("Scenario, as JSON").fill(readFileSync("examples/70b-fabrics.json", "utf8"));
  await page.getByRole("button", { name: "Pin" }).click();
  const link = await page.locator("#scenario").evaluate((element) => element.link);
  assert.equal(
    (await resultOf(await visit(link), "#scenario")).fingerprint,
    compare(readJson("examples/70b-fabrics.json")).fingerprint,
  );
});

for (const name of ["blog", "quote", "playground"]) {
  for (const [colorScheme, width] of [
    ["light", 1100],
    ["dark", 360],
    ["light", 360],
  ]) {
    test(`${name}, ${colorScheme} at ${width} px: no axe violation, and no sideways scroll`, async () => {
      const page = await visit(`${site.address}${name}.html`, { colorScheme, viewport: { width, height: 800 } });
      await page
        .getByText({ blog: "How sure", quote: "Beside the cloud", playground: "What moves" }[name])
        .first()
        .waitFor();
      await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => [id, nodes[0].html]),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.close();
    });
  }
}

test("the docs' samples run", async () => {
  for (const [, sample] of ["README.md", "docs/elements.md"].flatMap((page) => [
    ...readFileSync(page, "utf8").matchAll(/^```html\n(.*?)^```/gms),
  ])) {
    const page = await show(SCRIPT + sample, { policy: "" });
    await page.locator("[part=verdict]").first().waitFor();
    assert.deepEqual([page.logged, await page.locator("[stale]").count()], [[], 0], sample);
  }
});

test("they work inside React, with types", async () => {
  run("npx", [
    "tsc",
    "--noEmit",
    "--strict",
    "--jsx",
    "react-jsx",
    "--module",
    "preserve",
    "--target",
    "es2022",
    "examples/react/app.tsx",
  ]);
  files["/app.js"] = buildSync({
    entryPoints: ["examples/react/app.tsx"],
    bundle: true,
    write: false,
    jsx: "automatic",
    minify: true,
  }).outputFiles[0].text;
  const page = await show('<div id="app"></div><script type="module" src="app.js"></script>');
  await page.getByRole("button", { name: "Double" }).click();
  await page.getByText("128 GPUs: Own").waitFor();
  assert.deepEqual([await page.locator("gpucost-value").textContent(), page.logged], ["16", []]);
});
