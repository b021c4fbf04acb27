// `gpucost/embed` and its commands, with no browser.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { CostError, renderChart, renderEmbed, renderIframe } from "gpucost/embed";
import { gpucost } from "./support/command-line.mjs";

/** 8 GPUs for 730 hours, at 10 and at 16 a node-hour: 7,300 and 11,680. */
const scenario = {
  months: 1,
  discountRate: 0,
  workload: { gpus: 8, utilization: 1 },
  options: [
    { name: "Low", offer: { hourly: 10, gpus: 8, source: "https://www.example.com/prices", asOf: "2026-11-01" } },
    { name: "High", offer: { hourly: 16, gpus: 8 } },
  ],
};
const HEADLINE = /Low is cheapest at \$7,300, which is \$4,380 \(38%\) less than High\./;
const fromCatalog = { workload: { gpus: 64 }, options: [{ offer: "aws/p5.48xlarge" }] };
const held = (html) => JSON.parse(/<script type="application\/json">(.*?)<\/script>/.exec(html)[1]);
const run = (args, input = scenario) => gpucost([args[0], "-", ...args.slice(1)], JSON.stringify(input), "2027-02-03");

test("an embed holds the verdict, bars in proportion, the sources and the date, and no blank line", () => {
  const { stdout: html } = run(["embed", "--script", "/js/loader.js", "--id", "tco"]);
  assert.match(html, HEADLINE);
  assert.deepEqual(
    Array.from(html.matchAll(/<rect class="fill [^>]*width="([\d.]+)"/g), ([, width]) => Number(width) + 1),
    [(640 * 10) / 16, 640],
  );
  assert.match(html, /href="https:\/\/www.example.com\/prices"[^>]*>example.com<.*pinned on 2027-02-03/);
  assert.match(html, /<gpucost-compare id="tco" .*<script type="module" src="\/js\/loader.js">/s);
  assert.doesNotMatch(html, /\n\s*\n|\n /);
});

test("the command prints what the function returns, which CommonJS has too, and neither defines a global", () => {
  const html = renderEmbed(scenario, { script: "l.js", sliders: "/workload/gpus" });
  const args = ["embed", "-", "--script", "l.js", "--sliders", "/workload/gpus"];
  assert.equal(gpucost(args, JSON.stringify(scenario)).stdout, `${html}\n`);
  const required = createRequire(import.meta.url)("gpucost/embed");
  assert.equal(required.renderEmbed(scenario, { script: "l.js", sliders: ["/workload/gpus"] }), html);
  assert.deepEqual([globalThis.customElements, globalThis.HTMLElement], [undefined, undefined]);
});

test("pinned prices are written out, current ones stay ids, and a private catalog is never published whole", () => {
  assert.equal(held(renderEmbed(fromCatalog)).options[0].offer.hourly, "55.04");
  assert.deepEqual(held(renderEmbed(fromCatalog, { prices: "current" })), fromCatalog);
  const catalog = { offers: ["used", "secret"].map((name) => ({ id: `acme/${name}`, gpus: 8, hourly: 20 })) };
  const own = { ...fromCatalog, options: [{ offer: "acme/used" }] };
  assert.doesNotMatch(renderEmbed(own, { catalog }), /secret/);
  assert.throws(() => renderEmbed(own, { catalog, prices: "current" }), /whole catalog/);
});

test("HTML that never goes live has no script, no scenario and no controls, and lists its inputs", () => {
  const { stdout } = run(["embed", "--static", "--unstyled"]);
  assert.match(stdout, /Utilization<\/th><td[^>]*>100%/);
  assert.doesNotMatch(stdout, /<script|<style|<input|<button|"options"/);
});

test("bad input names its field", () => {
  for (const [call, path] of [
    [() => renderEmbed(scenario, { slider: "" }), "/slider"],
    [() => renderEmbed(scenario, { sliders: "/workload/gpu" }), "/sliders"],
    [() => renderEmbed(scenario, { sliders: [null] }), "/sliders"],
    [() => renderEmbed(scenario, { sliders: "[null]" }), "/sliders"],
    [() => renderEmbed(scenario, { sliders: [{ path: "/months", min: 9, max: 2 }] }), "/sliders"],
    [() => renderEmbed(scenario, { sliders: [{ path: "/months", mx: 2 }] }), "/sliders"],
    [() => renderChart(scenario, { chart: "uncertainty" }), "/chart"],
    [() => renderEmbed(scenario, { id: "two words" }), "/id"],
    [() => renderEmbed(scenario, { prices: "live" }), "/prices"],
    [() => renderEmbed({ ...scenario, months: -1 }), "/months"],
    [() => renderEmbed(null), ""],
    [() => renderIframe(scenario), "/page"],
    [() => renderIframe(scenario, { page: "javascript:alert(1)" }), "/page"],
    [() => renderChart(scenario, { chart: "latency" }), "/chart"],
    [() => renderChart(scenario, { locale: "en_US" }), "/locale"],
  ])
    assert.throws(call, (error) => error instanceof CostError && error.issues[0].path === path, String(call));
  assert.match(gpucost(["embed", "-"], "{,}").stderr, /line 1/);
  assert.match(run(["embed", "--iframe", "frame.html", "--static"]).stderr, /--static does not go with --iframe/);
});

test("each chart is printed with its headline, its sources and its date", () => {
  const words = (svg) => Array.from(svg.matchAll(/<text[^>]*>([^<]*)/g), ([, text]) => text).join(" ");
  assert.match(
    words(run(["chart"]).stdout),
    new RegExp(`${HEADLINE.source} Workload: 8 GPUs, busy 100% of the time.*High \\$11,680.*example.com.*2027-02-03`),
  );
  const mix = ["examples/decision/scenario.json", "--demand", "examples/decision/sacct.txt"];
  for (const [chart, file, title] of [
    ["breakdown", ["examples/256-h100s.json"], /Where the money goes/],
    ["cumulative", ["examples/256-h100s.json"], /Month/],
    ["utilization", ["examples/256-h100s.json"], /Utilization/],
    ["tornado", ["examples/256-h100s.json"], /What moves/],
    ["uncertainty", [...mix, "--ranges", "examples/decision/ranges.json"], /How sure.*only these vary: .*hourly price/],
    ["range", ["examples/70b-fabrics.json"], /Workload: llama-3.1-70b, 256 GPUs, \w+ tokens/],
    ["time", ["examples/70b-fabrics.json"], /days/],
    ["efa", ["examples/70b-fabrics.json"], /EFA/],
    ["range", ["examples/serving.json"], /Workload: llama-3.3-70b, up to 120 requests a second/],
    ["latency", ["examples/serving.json"], /token/],
    ["demand", mix, /Day/],
    ["mix", mix, /Nodes/],
  ]) {
    const { stdout, stderr } = gpucost(["chart", ...file, "--chart", chart]);
    assert.match(words(stdout), title, `${chart}: ${stderr}`);
    assert.match(words(stdout), /Sources: .*Calculated with gpucost on \d{4}-/);
    assert.doesNotMatch(stdout, /undefined|NaN/, chart);
  }
});

test("an embed names its workload with no slider, takes a usage file, and has an id of its own", () => {
  assert.match(renderEmbed(scenario, { sliders: [] }), /Workload: 8 GPUs, busy 100% of the time/);
  const { stdout } = gpucost(["embed", "examples/decision/scenario.json", "--demand", "examples/decision/sacct.txt"]);
  assert.match(stdout, /Workload: up to \d+ GPUs/);
  const idOf = (options) => /id="([^"]*)"/.exec(renderEmbed(scenario, options))[1];
  assert.equal(new Set([{}, { sliders: [] }, { locale: "de" }].map(idOf)).size, 3);
});

test("a chart of converted prices states the exchange rate", () => {
  assert.match(renderChart({ ...fromCatalog, currency: "EUR" }), /exchange rate/i);
});
