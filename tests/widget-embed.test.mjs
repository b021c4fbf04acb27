// Embeds in a browser: with no script, on their way to being live, and in a frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { compare } from "gpucost";
import { renderChart, renderEmbed, renderIframe } from "gpucost/embed";
import { readJson } from "./support/helpers.mjs";
import { address, box, files, json, resultOf, scenario, script, show, type } from "./support/pages.mjs";

const big = readJson("examples/256-h100s.json");
const FAR = `<p>${"<br>".repeat(400)}</p>`;
/** Rules that a blog's theme has, and that must not make the HTML differ from the widget. */
const THEME = `<style>body { font: 18px/1.7 Georgia; max-width: 44em } .post :is(p, ul, li, figure, summary) { margin: 1.3em 0; line-height: 2 }
  .post svg { height: auto } .post header { padding: 3em } .post a { font-weight: 900 } input { padding: 1em }</style>`;
const scripts = (page) => page.asked.filter((path) => /\.(js|wasm)$/.test(path));

test("with scripts off, the verdict, the chart, the sources and the inputs are there, on paper too", {
  skip: process.env.TEST_BROWSER === "firefox" && "its driver cannot turn scripts off",
}, async () => {
  const page = await show(renderEmbed(big), { policy: "", javaScriptEnabled: false });
  for (const media of ["screen", "print"]) {
    await page.emulateMedia({ media });
    assert.match(
      await page.locator("body").innerText(),
      /Gcore, 3 years is cheapest.*Colocated\s+\$15,\d{3},\d{3}.*Sources: .*gcore\.com.*pinned on.*Utilization\s+80%/s,
    );
    assert.deepEqual([await page.locator("rect:visible").count(), await page.locator("input:visible").count()], [5, 0]);
  }
});

test("a page costs under 20 KB until the reader comes near, and then fetches the comparison alone", async () => {
  const page = await show(FAR + renderEmbed(big), { policy: "" });
  await page.waitForLoadState("networkidle");
  assert.deepEqual(scripts(page), ["/loader.js"]);
  assert.ok(gzipSync(files["/"][0]).length + gzipSync(files["/loader.js"]).length < 20_000);
  await page.locator("gpucost-compare").scrollIntoViewIfNeeded();
  assert.deepEqual(await resultOf(page), compare(big));
  assert.deepEqual([scripts(page), page.logged], [["/loader.js", "/elements-compare.js", "/compare.wasm"], []]);
});

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
for (const [width, theme, policy, file] of [
  [1100, THEME, "", "256-h100s"],
  [360, THEME, "", "256-h100s"],
  [700, "", STRICT, "serving"],
  [420, "", "", "70b-fabrics"],
]) {
  test(`${file} at ${width} px: on a slow connection the HTML stays, and nothing moves when it goes live`, async () => {
    const embed = renderEmbed(readJson(`examples/${file}.json`), { style: !policy });
    const page = await show("", { policy: "", viewport: { width, height: 900 } });
    const asked = new Promise((resolve) => page.route("**/compare.wasm", resolve));
    files["/"] = [
      `<!doctype html><meta charset="utf-8">${theme}<div class="post">${embed}<p id="after">After</p></div>`,
      { "content-security-policy": policy },
    ];
    await page.goto(address);
    const waiting = await asked;
    await page.getByText("What was assumed").click();
    const boxes = async () => {
      const found = [];
      for (const each of await page
        .locator(".verdict, .assumptions, .field, .live:has([part=sources]) .bar, [part=sources], #after")
        .all())
        found.push(
          await each.evaluate((element) =>
            [element.getBoundingClientRect()].flatMap(({ x, y, width, height }) =>
              [x, y + scrollY, width, height].map(Math.round),
            ),
          ),
        );
      return found;
    };
    const before = await boxes();
    await waiting.continue();
    await resultOf(page);
    assert.equal(await page.locator(".gpucost-still").count(), 0);
    assert.deepEqual([await boxes(), page.logged], [before, []]);
  });
}

test("when the module does not arrive, the HTML stays", async () => {
  const page = await show(FAR + renderEmbed(big), { policy: "" });
  await page.route("**/compare.wasm", (route) => route.abort());
  await Promise.all([page.waitForEvent("console"), page.locator("gpucost-compare").scrollIntoViewIfNeeded()]);
  assert.match(await page.locator("[part=verdict]").innerText(), /is cheapest/);
});

test("two on a page share one download, keep their own entries, and a link opens the far one", async () => {
  const sliders = "/workload/utilization";
  const both = `<main><h1>Post</h1>${renderEmbed(scenario(0.8), { id: "one", sliders })}${FAR}${renderEmbed(scenario(0.3), { id: "two", sliders })}</main>`;
  const page = await show(FAR + both, { policy: "" });
  const violations = async () => {
    await page.evaluate(axe.source);
    return (await page.evaluate(() => window.axe.run("main"))).violations.map(({ id }) => id);
  };
  assert.deepEqual(await violations(), []);
  await page.locator("#two").scrollIntoViewIfNeeded();
  await resultOf(page, "#two");
  await type(box(page.locator("#two"), /Utilization/), "55%");
  const utilizations = async () =>
    [await resultOf(page, "#one"), await resultOf(page, "#two")].map((result) => result.scenario.workload.utilization);
  assert.deepEqual([await utilizations(), await violations()], [["0.8", "0.55"], []]);
  assert.deepEqual(scripts(page), ["/loader.js", "/elements-compare.js", "/compare.wasm"]);
  const link = await page.locator("#two").evaluate((widget) => widget.link);
  await page.goto("about:blank");
  await page.goto(link);
  assert.deepEqual(await utilizations(), ["0.8", "0.55"]);
});

test("the loader fetches each kind of element's own script, also for a figure in the text or an element that comes later", async () => {
  const value = '<gpucost-value for="q" path="/total">later</gpucost-value>';
  const quote = `<gpucost-quote id="q">${json(readJson("examples/rate-cards/usd.json"))}</gpucost-quote>`;
  const page = await show(`${script("loader")}${value}${FAR}${quote}`, { policy: "" });
  await resultOf(page);
  assert.deepEqual(scripts(page), ["/loader.js", "/elements-quote.js", "/quote.wasm"]);
  await page.evaluate(() => document.body.prepend(document.createElement("gpucost-serving")));
  assert.ok((await resultOf(page, "gpucost-serving")).cheapest);
});

test("a sandboxed frame works on a host with no CORS headers, and reports its height", async () => {
  const page = await show(script("loader") + renderIframe(scenario(0.8), { page: "frame.html", theme: "dark" }), {
    policy: "",
  });
  const frame = page.frameLocator("iframe");
  assert.deepEqual(await resultOf(frame), compare(scenario(0.8)));
  await type(box(frame, /Utilization/), "10%");
  assert.equal((await resultOf(frame)).cheapest, "Rent");
  await frame.getByRole("button", { name: "Copy link" }).click();
  await frame.getByRole("button", { name: "Link copied" }).waitFor();
  await frame.getByText("More charts").click();
  const height = await frame.locator("body").evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
  assert.ok(height > 1000);
  await page.waitForFunction((wanted) => document.querySelector("iframe").clientHeight === wanted, height);
  assert.deepEqual(page.logged, []);
});

test("a frame with no scenario, or with one that is cut short, says so and shows no example", async () => {
  const page = await show("");
  await page.goto(`${address}frame.html`);
  await page.getByText("the address has none").waitFor();
  await page.goto(`${address}frame.html#scenario=${encodeURIComponent('{"workload":{"gp')}`);
  await page.getByText("cannot read the JSON").waitFor();
  assert.equal(await page.locator("[part=verdict]").count(), 0);
});

test("users' text stays text in the HTML, the frame's tag and the SVG", async () => {
  const name = `</script></style><img src=x onerror="document.title='run'"> & {{ x }} <!-- ]]>`;
  const hostile = scenario(0.8);
  hostile.options[1] = { name, offer: { hourly: 1, gpus: 8, source: `${name}\n\nhttps://example.com/"onclick="x` } };
  const options = { id: `"><img>`, sliders: [{ path: "/workload/gpus", label: name }] };
  const html = renderEmbed(hostile, options);
  assert.doesNotMatch(html, /\{\{|\n\n/);
  const page = await show(FAR + html + renderIframe(hostile, { page: "frame.html" }), { policy: "" });
  assert.ok((await page.locator("[part=verdict]").innerText()).startsWith(name));
  assert.ok((await page.locator("iframe").getAttribute("title")).startsWith(name));
  await page.locator("gpucost-compare").scrollIntoViewIfNeeded();
  assert.equal((await resultOf(page)).cheapest, name);
  assert.deepEqual([await page.locator("img, [onclick]").count(), await page.title()], [0, "Test"]);
  const [tags, text] = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
    const all = [...picture.querySelectorAll("*")];
    return [
      [...new Set(all.map(({ localName }) => localName))],
      [...picture.querySelectorAll("text")].map((line) => line.textContent).join(""),
    ];
  }, renderChart(hostile));
  assert.deepEqual(tags.sort(), ["g", "rect", "svg", "text"]);
  assert.ok(text.replaceAll(" ", "").startsWith(name.replaceAll(" ", "")));
});

test("a sentence far from its widget loads that widget, although another has defined the sentence's elements", async () => {
  const sentence = '<gpucost-value for="serve" path="/cheapest" format="text">later</gpucost-value>';
  const page = await show(
    `${renderEmbed(big)}${FAR}${sentence}${FAR}<gpucost-serving id="serve" headless></gpucost-serving>`,
    { policy: "" },
  );
  await resultOf(page, "gpucost-compare");
  await page.locator("gpucost-value").scrollIntoViewIfNeeded();
  await page.locator("gpucost-value", { hasText: "API" }).waitFor();
});
