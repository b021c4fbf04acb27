import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "gpucost";
import {
  address,
  box,
  files,
  post,
  press,
  resultOf,
  scenario,
  script,
  show,
  textOf,
  type,
  visit,
} from "./support/pages.mjs";
import { saved } from "./support/stored.mjs";

const linkOf = (page, selector) => page.locator(selector).evaluate((widget) => widget.link);
const utilizationOf = async (page) => (await resultOf(page, "#tco")).scenario.workload.utilization;
const FAR_BELOW = `${"<p>Text</p>".repeat(100)}<gpucost-training id="run"></gpucost-training>`;

for (const [locale, typed] of [
  ["en-US", "20.5%"],
  ["de-DE", "20,5 %"],
  ["fr-FR", "20,5 %"],
]) {
  test(`${locale}: entries outlive a reload, a footnote and Back, and a link gives them in any locale`, async () => {
    files["/next"] = "<!doctype html><title>Next</title>";
    const page = await show(`${post()}<a href="#note">Footnote</a> <a href="next">Next</a><p id="note">Note</p>`, {
      locale,
    });
    await type(box(page, /Utilization/), typed);
    await page.reload();
    assert.equal(await utilizationOf(page), "0.205");
    await page.getByRole("link", { name: "Footnote" }).click();
    assert.equal(await utilizationOf(page), "0.205");
    await page.getByRole("link", { name: "Next" }).click();
    await page.waitForURL("**/next");
    await page.goBack();
    assert.equal(await utilizationOf(page), "0.205");
    assert.deepEqual(await resultOf(await visit(await linkOf(page, "#tco"))), compare(scenario(0.205)));
  });
}

test("a reload keeps what was entered after a link, and Back from a link leaves its figures", async () => {
  const page = await show(post());
  await type(box(page, /Utilization/), "20");
  const link = await linkOf(page, "#tco");
  await type(box(page, /Utilization/), "55");
  await page.evaluate((link) => location.assign(link), link);
  await page.waitForFunction(() => document.querySelector("#tco").result.scenario.workload.utilization === "0.2");
  await type(box(page, /Utilization/), "30");
  await page.reload();
  assert.equal(await utilizationOf(page), "0.3");
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => document.querySelector("#tco").result.scenario.workload.utilization === "0.55");
});

test("a link holds every widget's entries, and opens at its own widget", async () => {
  const page = await show(post() + FAR_BELOW);
  await type(box(page, /Utilization/), "20");
  await type(box(page, "GPUs, exactly"), "384");
  const opened = await visit(await linkOf(page, "#run"));
  assert.deepEqual(
    [await utilizationOf(opened), (await resultOf(opened, "#run")).scenario.workload.gpus],
    ["0.2", 384],
  );
  await opened.waitForFunction(() => Math.abs(document.querySelector("#run").getBoundingClientRect().top) < 50);
});

test("a link that is cut short says so, wherever it is cut", async () => {
  const page = await show(post());
  await type(box(page, /Utilization/), "20");
  const link = await linkOf(page, "#tco");
  for (const end of [-9, link.lastIndexOf("=") + 2, link.lastIndexOf("&")]) {
    const opened = await visit(link.slice(0, end));
    assert.match(await textOf(opened, "notices"), /damaged or cut short/);
    assert.equal(await utilizationOf(opened), "0.8");
  }
});

test("no link is copied with a bad entry, and word of a copy goes with the next edit", async () => {
  const page = await show(post());
  const copied = page.getByText(/Link copied|from the address bar/);
  await type(box(page, /Utilization/), "20");
  await press(page, "Copy link");
  await copied.waitFor();
  assert.equal(await utilizationOf(await visit(page.url())), "0.2");
  await type(box(page, /Utilization/), "lots");
  await resultOf(page);
  assert.deepEqual(
    [await copied.count(), await page.getByRole("button", { name: "Copy link" }).isDisabled()],
    [0, true],
  );
  await press(page, "Start over");
  assert.deepEqual([await utilizationOf(page), await box(page, /Utilization/).inputValue()], ["0.8", "80%"]);
});

test("a link of format 1 still opens", async () => {
  const { fragment, total } = saved("link");
  await show(post("", saved("scenarios")[0].scenario));
  assert.equal((await resultOf(await visit(address + fragment))).options[0].total, total);
});

test("so do those of the other widgets, whose entries had other keys", async () => {
  const packed = (edits) => Buffer.from(JSON.stringify({ v: 1, edits })).toString("base64url");
  await show(post() + FAR_BELOW);
  const page = await visit(
    `${address}#run=${packed({ gpus: "9", tokens: "40", fabric0: "", fabric2: "1", spot: "" })}`,
  );
  const { scenario, options } = await resultOf(page, "#run");
  assert.deepEqual(
    [scenario.workload.gpus, scenario.workload.tokens, options.map(({ name }) => name)],
    [512, String(2 ** 40), ["AWS EFA", "Oracle RoCE"]],
  );
});

// Only a link whose prices are pinned, by the reader or by the page, keeps its totals. A preset may gain options at its end.
for (const { name, tags, fragment, fields, options, totals } of saved("links")) {
  test(`a link of 0.1.0 opens with its entries: ${name}`, async () => {
    await show(script() + tags);
    const page = await visit(address + fragment);
    const result = await resultOf(page);
    const shown = await page.locator("#widget").evaluate((widget, keys) => {
      const controlOf = (key) => widget.shadowRoot.getElementById(widget.inputs.fields.get(key)?.id);
      // The calculator has a price's currency in a list before the amount.
      const signOf = (control) => (control?.previousElementSibling?.value === "USD" ? "$" : "");
      const values = keys
        .map(controlOf)
        .map((control) => (control?.type === "checkbox" ? control.checked : signOf(control) + control?.value));
      return { values, faults: [...widget.issues, ...widget.notices()] };
    }, Object.keys(fields));
    assert.deepEqual(shown, { values: Object.values(fields), faults: [] });
    if (options)
      assert.deepEqual(
        result.options.slice(0, options.length).map(({ name }) => name),
        options,
      );
    if (totals)
      assert.deepEqual(
        (result.options ?? [result.mix ?? result]).map(({ total }) => total),
        totals,
      );
  });
}

test("a page's own fragment is no link, and a link's entries outlive a footnote and a reload", async () => {
  await show(`${post()}<a href="#note">Footnote</a>`);
  const routed = await visit(`${address}#/search?q=`);
  await type(box(routed, /Utilization/), "20");
  assert.deepEqual([await routed.locator("[part=notices]").count(), routed.url()], [0, `${address}#/search?q=`]);
  const opened = await visit(await linkOf(routed, "#tco"));
  await resultOf(opened);
  await opened.getByRole("link", { name: "Footnote" }).click();
  await opened.reload();
  assert.equal(await utilizationOf(opened), "0.2");
});
