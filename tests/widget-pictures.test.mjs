// Saving a chart from a widget.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { renderChart } from "gpucost/embed";
import { box, json, resultOf, scenario, script, show, type } from "./support/pages.mjs";

/** Firefox's driver reports no download, so there the file is taken as the page hands it over. */
async function handedOver(button) {
  const bytes = await button.evaluate(async (element) => {
    const file = await new Promise((resolve) => {
      URL.createObjectURL = resolve;
      HTMLAnchorElement.prototype.click = () => {};
      element.click();
    });
    return [...new Uint8Array(await file.arrayBuffer())];
  });
  return Buffer.from(bytes);
}

async function saved(page, chart, kind) {
  const button = chart.getByRole("button", { name: `Save ${kind}` });
  if (process.env.TEST_BROWSER === "firefox") return handedOver(button);
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path());
}

/** The share of pixels in which a PNG file differs from the browser's own drawing of an SVG file. */
async function difference(svg, png) {
  const sources = [
    `data:image/svg+xml;base64,${svg.toString("base64")}`,
    `data:image/png;base64,${png.toString("base64")}`,
  ];
  return (await show("", { policy: "" })).evaluate(async (sources) => {
    const images = sources.map((src) => Object.assign(new Image(), { src }));
    await Promise.all(images.map((image) => image.decode()));
    const [width, height] = [images[0].width, images[0].height];
    const [drawn, painted] = images.map((image) => {
      const pen = new OffscreenCanvas(width * 2, height * 2).getContext("2d");
      pen.drawImage(image, 0, 0, width * 2, height * 2);
      return pen.getImageData(0, 0, width * 2, height * 2).data;
    });
    return drawn.filter((level, index) => Math.abs(level - painted[index]) > 100).length / drawn.length;
  }, sources);
}

test("a widget saves the SVG that the command line prints, for the reader's entries, and none while an entry is wrong", async () => {
  const page = await show(`${script()}<gpucost-compare>${json(scenario(0.8))}</gpucost-compare>`, {
    viewport: { width: 360, height: 800 },
  });
  await type(box(page, /Utilization/), "30%");
  await resultOf(page);
  for (const [title, chart] of [
    ["Present value", "cost"],
    ["Where the money goes", "breakdown"],
  ]) {
    const figure = page.getByRole("figure", { name: title, exact: true });
    assert.equal(String(await saved(page, figure, "SVG")), renderChart(scenario(0.3), { chart }));
  }
  await type(box(page, /Utilization/), "300%");
  await resultOf(page);
  assert.equal(await page.getByRole("button", { name: "Save" }).count(), 0);
});

for (const tag of ["compare", "mix", "training", "serving"]) {
  test(`${tag}: every chart saves, under the strict policy, as an SVG and as a PNG that looks the same`, async () => {
    const page = await show(`${script()}<gpucost-${tag}></gpucost-${tag}>`);
    await resultOf(page);
    const [verdict, charts] = [
      await page.locator("[part=verdict]").innerText(),
      await page.locator("[part=chart]").all(),
    ];
    assert.ok(charts.length > 1);
    for (const chart of charts) {
      const [svg, png] = [await saved(page, chart, "SVG"), await saved(page, chart, "PNG")];
      assert.ok(String(svg).includes(verdict.slice(0, 20)));
      assert.match(String(svg), /Sources: the author&#39;s scenario, \w.*Catalog prices are from/);
      const share = await difference(svg, png);
      assert.ok(share < 0.002, `${share} of the pixels differ`);
    }
    assert.deepEqual(
      page.logged.filter((line) => !line.includes("favicon")),
      [],
    );
  });
}
