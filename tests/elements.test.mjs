import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { buildSync } from "esbuild";
import { compare } from "gpucost";
import { demo } from "./support/browser.mjs";
import { run } from "./support/helpers.mjs";
import { files, post, resultOf, scenario, show, type, visit } from "./support/pages.mjs";

files["/again/elements.js"] = files["/elements.js"];
const site = await demo();
after(() => site.stop());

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
  await resultOf(page);
  assert.equal(await page.locator("gpucost-value").textContent(), "₹1,23,45,678");
  assert.equal(
    (await page.getByRole("button", { name: "Lien" }).count()) +
      (await page.getByRole("slider", { name: "Charge" }).count()),
    2,
  );
  const german = await show(post('locale="de"'));
  await type(german.getByRole("textbox", { name: /server price/ }), "290.000 $");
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

test("no slider's end, and no choice, shows NaN or an error", async () => {
  const page = await visit(`${site.address}blog.html`);
  await resultOf(page, "#run");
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
            // The fewest GPUs cannot hold the model, which the widget has to say.
            widget.issues.some(({ code }) => code !== "does-not-fit") ||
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

test("the post's text for readers with no scripts has the figures that the widgets give", async () => {
  const page = await visit(`${site.address}blog.html`);
  for (const id of ["#tco", "#mix", "#run", "#serve"]) await resultOf(page, id);
  const written = readFileSync("examples/site/blog.html", "utf8").matchAll(/>([^<>]*)<\/gpucost-(value|input)>/g);
  assert.deepEqual(
    await page.locator("gpucost-value, gpucost-input").evaluateAll((all) => all.map((each) => each.textContent)),
    Array.from(written, ([, text]) => text),
  );
});

for (const [name, id] of [
  ["blog", "#tco"],
  ["index", "#scenario"],
]) {
  test(`${name}: a GPU cloud's contract stands last beside AWS, and wins`, async () => {
    const { options, cheapest } = await resultOf(await visit(`${site.address}${name}.html`), id);
    assert.deepEqual(
      [options.map((option) => option.name), cheapest],
      [["Owning", "AWS on demand", "AWS reserved", "Gcore reserved"], "Gcore reserved"],
    );
    // 256 GPUs x 1.93 x 730 hours x 36 months.
    assert.equal(options[3].total, "12984422.40");
  });
}

for (const name of ["blog", "quote", "rent.de", "index"]) {
  for (const [colorScheme, width] of [
    ["light", 1100],
    ["dark", 360],
    ["light", 360],
  ]) {
    test(`${name}, ${colorScheme} at ${width} px: no axe violation, and no sideways scroll`, async () => {
      const page = await visit(`${site.address}${name}.html`, { colorScheme, viewport: { width, height: 800 } });
      await page
        .getByText({ blog: "How sure", quote: "Order form", "rent.de": "Fällig bei", index: "What moves" }[name])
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
  await page.getByText("128 GPUs: Gcore").waitFor();
  assert.deepEqual([await page.locator("gpucost-value").textContent(), page.logged], ["16", []]);
});
