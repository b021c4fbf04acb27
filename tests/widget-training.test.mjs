import assert from "node:assert/strict";
import { test } from "node:test";
import { portCase } from "gpucost";
import { box, json, resultOf, script, show, textOf, type } from "./support/pages.mjs";

const training = (content, options) =>
  show(`${script()}<gpucost-training>${content ? json(content) : ""}</gpucost-training>`, options);
const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);
const namesOf = async (page) => (await resultOf(page)).options.map(({ name }) => name);

for (const [locale, tokens, speed] of [
  ["en-US", "15T", "37.5"],
  ["de-DE", "15 Bio.", "37,5"],
  ["fr-FR", "15T", "37,5"],
]) {
  test(`${locale}: any size of run can be entered, and so can the reader's own port`, async () => {
    const page = await training(undefined, { locale });
    await type(box(page, "GPUs, exactly"), "384");
    await type(box(page, /Training tokens/), tokens);
    await choose(page, "In place of", "AWS EFA");
    await type(box(page, /Trainium2 speed/), speed);
    await type(box(page, "Cost of an engineer-week"), "8000");
    await type(box(page, "Time until the work moves"), "20");
    const { scenario } = await resultOf(page);
    assert.deepEqual([scenario.workload.gpus, scenario.workload.tokens], [384, "15000000000000"]);
    const { expected } = portCase(scenario, { option: "AWS EFA", speed: "37.5%", weeklyCost: 8000, delay: "20 weeks" });
    const cells = await page.locator("[part=port] tr", { hasText: "Yours" }).locator("td").allInnerTexts();
    assert.equal(cells[1].replace(/\D/g, ""), String(Math.round(expected.payback.monthlySaving)));
  });
}

test("the port shows its range and its break-even speed, and says never", async () => {
  const page = await training();
  assert.match(
    await textOf(page, "port"),
    /breaks even within 24 months at \d+% of your GPUs' speed.*Model, slow.*Modelled.*Model, fast/s,
  );
  await type(box(page, /Trainium2 speed/), "10");
  await resultOf(page);
  assert.match(await textOf(page, "port"), /Never: .*Yours\s+10%\s+-\$[\d,]+\s+never/s);
});

test("the chart of EFA's loss is on the bandwidth of the offers that are priced", async () => {
  const page = await training();
  await choose(page, "Accelerator", "a100-80gb");
  const { options } = await resultOf(page);
  const speedOf = (name) => Number(options.find((option) => option.name === name).speed);
  const [, shown] = /Your run: ([\d.]+)%/.exec(await page.locator("figure", { hasText: "What EFA loses" }).innerText());
  assert.ok(Math.abs(shown - 100 * (1 - speedOf("AWS EFA") / speedOf("Azure InfiniBand"))) < 0.6);
});

test("a job that fits nowhere has no winner, and the field says why", async () => {
  const page = await training();
  await type(box(page, "GPUs, exactly"), "8");
  await resultOf(page);
  await page.getByText("These figures are out of date.").waitFor();
  assert.match(await textOf(page, "fault"), /The job does not fit in memory, as each GPU needs at least \d+ GB/);
});

test("spot has the default interruptions, and keeps the default restart with the reader's own", async () => {
  const page = await training();
  const field = box(page, /Spot interruptions/);
  const used = async () => {
    const { perWeek, restart } = (await resultOf(page)).scenario.options[1].plan.interruptions;
    return [perWeek, restart];
  };
  // One every 2 hours, with a restart of 15 minutes.
  assert.deepEqual([await used(), await field.inputValue()], [["84", "0.25"], "84"]);
  await type(field, "14");
  assert.deepEqual(await used(), ["14", "0.25"]);
});

test("a tick stays with its fabric when the GPU changes", async () => {
  const page = await training();
  await page.getByLabel("Add spot").uncheck();
  await page.getByLabel("Google TCPX").check();
  await page.getByLabel("Oracle RoCE").check();
  await page.getByLabel("AWS EFA").first().uncheck();
  await choose(page, "Accelerator", "h200");
  assert.deepEqual(await namesOf(page), ["Nebius InfiniBand", "Google RoCE"]);
});

test("with two runs, the headline and the bar give the same time, and say what it is", async () => {
  const page = await training({
    workload: { gpus: 8, duration: "5 days", runs: 2 },
    options: [{ offer: "aws/p5.48xlarge" }],
  });
  assert.match(await textOf(page, "verdict"), /done in 10 days/);
  assert.match(await page.locator("figure", { hasText: "Time until it is done" }).innerText(), /10 days/);
  await page.getByText("For all 2 runs").waitFor();
});

test("a stated speed is a chip's, so interruptions of the rented nodes still count", () => {
  const run = (plan) => ({
    workload: { gpus: 64, accelerator: "h100-sxm", tokens: "10B", job: "llama-3.1-8b" },
    options: [{ offer: "aws/p5.48xlarge", plan: { kind: "spot", hourly: 20, ...plan } }],
  });
  const [calm, broken] = [0, 50].map((perWeek) =>
    portCase(run({ interruptions: { perWeek, restart: "30 min" } }), { speed: "80%" }),
  );
  assert.equal(calm.slow.speed, broken.slow.speed);
  assert.ok(Number(broken.expected.payback.monthlySaving) > Number(calm.expected.payback.monthlySaving));
});

test("the chart of EFA's loss keeps the reader's run at every size, and its ticks apart at 360 px", async () => {
  const page = await training(undefined, { viewport: { width: 360, height: 800 } });
  const chart = page.locator("figure", { hasText: "What EFA loses" });
  for (const gpus of [512, 1024, 2048, 4096, 8192]) {
    await page.getByRole("slider", { name: "GPUs", exact: true }).press("ArrowRight");
    const { options, scenario } = await resultOf(page);
    assert.equal(scenario.workload.gpus, gpus);
    const speedOf = (name) => Number(options.find((option) => option.name === name).speed);
    const [, shown] = /Your run: ([\d.]+)%/.exec(await chart.innerText());
    assert.ok(Math.abs(shown - 100 * (1 - speedOf("AWS EFA") / speedOf("CoreWeave InfiniBand"))) < 0.6);
    const labels = await chart
      .locator("text.tick[text-anchor=middle]")
      .evaluateAll((texts) => texts.slice(0, -1).map((text) => text.getBoundingClientRect().toJSON()));
    assert.ok(labels.length > 2 && labels.slice(1).every(({ left }, index) => left > labels[index].right + 2));
  }
});

test("the bars of a chart share one unit of time", async () => {
  const page = await training({
    workload: { gpus: 8, duration: "4 days" },
    options: [
      { name: "Slow", offer: { hourly: 10, gpus: 8 } },
      { name: "Fast", offer: { hourly: 30, gpus: 8 }, speed: 2 },
    ],
  });
  await resultOf(page);
  const bars = page.locator("figure", { hasText: "Time until it is done" }).locator(".amount");
  assert.deepEqual(await bars.allInnerTexts(), ["4 days", "2 days"]);
});
