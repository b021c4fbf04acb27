// What the reader takes away from the calculator.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, toCsv, toMarkdown } from "gpucost";
import { toWorkbook } from "gpucost/workbook";
import { act, calculator, field, section, settled } from "./support/calculator.mjs";
import { readJson } from "./support/helpers.mjs";
import { download, press, resultOf, show, textOf, type, visit } from "./support/pages.mjs";

test("a pinned link holds the whole scenario, and pinning can be undone", async () => {
  const scenario = readJson("examples/70b-fabrics.json");
  const page = await calculator({ scenario });
  const json = () => page.locator("textarea").inputValue();
  await press(page, "Share");
  await act(page, "Pin today's prices");
  assert.match(await json(), /"asOf"/);
  assert.match(await textOf(page, "actions"), /The prices are pinned/);
  const link = await field(page, "Link").inputValue();
  assert.equal((await resultOf(await visit(link))).fingerprint, compare(scenario).fingerprint);
  await page.keyboard.press("Escape");
  await act(page, "Undo");
  assert.doesNotMatch(await json(), /"asOf"/);
});

test("the files hold the result, with a run's GPUs, days and range", async () => {
  const page = await calculator();
  const result = await act(page, "Train a model");
  await press(page, "Share");
  assert.deepEqual(compare(JSON.parse(await download(page, "Download scenario"))), result);
  const [csv, markdown] = [
    String(await download(page, "Download CSV")),
    String(await download(page, "Download Markdown")),
  ];
  assert.deepEqual([csv, markdown], [`\ufeff${toCsv(result)}`, toMarkdown(result)]);
  const [{ gpus, finish }] = result.options;
  const sentence = `It is done in ${Number((finish / 24).toPrecision(3))} days, on ${gpus} GPUs. Its likely range is`;
  for (const text of [csv, markdown]) assert.ok(text.includes(sentence));
});

test("a print holds the answer, the inputs, the doubts and every line, and no control", async () => {
  const page = await calculator();
  await type(field(page, "Utilization, exactly"), "40");
  await type(field(page, "Server price"), "29000");
  await settled(page);
  await page.emulateMedia({ media: "print" });
  assert.match(await textOf(page, "inputs"), /Utilization\s+40%.*Owning.*Server price\s+USD 29,000 per node/s);
  assert.match(await textOf(page, "doubts"), /Owning/);
  assert.match(await page.locator(".calculator").innerText(), /Committed.*What was assumed.*Maintenance\s+\(957,000/s);
  assert.equal(await page.locator("button:visible, input:visible, summary:visible").count(), 0);
});

test("the tags to embed give the same figures, and have them in their fallback", async () => {
  const page = await calculator();
  await section(page, "Owning");
  await type(field(page, "Name"), "</script><b>Ours");
  await type(field(page, "GPUs"), "128");
  const result = await settled(page);
  await press(page, "Share");
  await press(page, "Embed this");
  const tags = await field(page, "Tags for your page").inputValue();
  assert.deepEqual(await resultOf(await show(tags, { policy: "" })), result);
  const fallback = await (await show(tags, { policy: "script-src 'none'" })).locator("body").innerText();
  assert.match(fallback, /Gcore reserved is cheapest.*less than <\/script><b>Ours/);

  await page.getByLabel("Use the current prices").check();
  const following = await field(page, "Tags for your page").inputValue();
  assert.match(following, /"offer":"aws\/p5.48xlarge"/);
  assert.deepEqual((await resultOf(await show(following, { policy: "" }))).options, result.options);
  assert.match(String(await download(page, "Chart as SVG")), /^<svg .*Gcore reserved is cheapest/);
});

test("the workbook's script is loaded only for a download, and a page without it says so", async () => {
  const page = await calculator();
  const { scenario } = await settled(page);
  await press(page, "Share");
  assert.ok(!page.asked.includes("/workbook.js"));
  assert.deepEqual(new Uint8Array(await download(page, "Download workbook")), toWorkbook(scenario));
  await page.locator("#scenario").evaluate((widget) => widget.setAttribute("workbook", "absent.js"));
  await press(page, "Download workbook");
  await page.getByText("There is no workbook: this page could not load").waitFor();
});
