import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "gpucost";
import { about, box, json, resultOf, script, show, textOf, type, visit } from "./support/pages.mjs";

const serving = (content, options) =>
  show(`${script()}<gpucost-serving id="s">${content ? json(content) : ""}</gpucost-serving>`, options);
const choose = (page, name, value) => page.getByRole("combobox", { name, exact: true }).selectOption(value);
const latency = (page) => box(page, /Milliseconds between tokens/);

for (const [locale, traffic, milliseconds] of [
  ["en-US", "1,250.5", "32.5"],
  ["de-DE", "1.250,5", "32,5"],
  ["fr-FR", "1 250,5", "32,5"],
]) {
  test(`${locale}: a model, traffic and a latency give compare's figures, and a link keeps them`, async () => {
    const page = await serving(undefined, { locale });
    await choose(page, "Model", "gpt-oss-120b");
    await type(box(page, /Requests a second/), traffic);
    await type(latency(page), milliseconds);
    const { scenario, options, fingerprint } = await resultOf(page);
    const { model, requestsPerSecond, secondsPerToken } = scenario.workload;
    assert.deepEqual([model, requestsPerSecond, secondsPerToken], ["gpt-oss-120b", "1250.5", "0.0325"]);
    assert.ok(options.some(({ name }) => name === "Baseten API"));
    assert.equal(scenario.workload.precision, "mxfp4");
    assert.equal(fingerprint, compare(scenario).fingerprint);
    const link = await page.locator("#s").evaluate((widget) => widget.link);
    assert.equal((await resultOf(await visit(link))).fingerprint, fingerprint);
    assert.deepEqual(page.logged, []);
  });
}

test("the verdict names the best GPU beside two APIs, and the table gives the traffic at which they meet", async () => {
  const page = await serving({
    months: 1,
    discountRate: 0,
    workload: { requestsPerSecond: 0.1, promptTokens: 1000, tokensPerRequest: 1000 },
    options: [
      { name: "Ours", offer: { hourly: 10, gpus: 8 }, tokensPerSecondPerNode: 2000 },
      { name: "Theirs", api: { input: 1, output: 2 } },
      { name: "Cut-rate", api: { input: 0.5, output: 0.5 } },
    ],
  });
  // 262,800 requests at a tenth of a cent, and 730 hours at 10. Theirs asks 10.80 an hour for each request a second.
  assert.equal(
    await textOf(page, "verdict"),
    "Cut-rate is cheapest at $262.80, which is $525.60 (67%) less than Theirs.",
  );
  await page.getByText("The cheapest GPU is Ours, at $7,300.").waitFor();
  assert.match(
    await page.locator("table", { hasText: "First pays at" }).innerText(),
    /Theirs\s+\$1\.00\s+\$2\.00\s+0\.926, on Ours\s+0\.926, on Ours\s+Cut-rate.*never/,
  );
  assert.equal(await page.getByRole("combobox").count(), 0);
});

test("a GPU that cannot meet the target or hold the model is named beside the verdict", async () => {
  const page = await serving();
  await type(latency(page), "2");
  assert.ok((await resultOf(page)).options.every(({ name }) => name.endsWith("API")));
  assert.match(await textOf(page, "verdict"), /^No GPU here can do it/);
  assert.match(
    await textOf(page, "left-out"),
    /H100 at Crusoe is left out\. It cannot meet the latency target: .* [\d.]+ ms a token/,
  );
  await type(latency(page), "0.05 s");
  assert.equal((await resultOf(page)).scenario.workload.secondsPerToken, "0.05");
  await choose(page, "Model", "deepseek-v3");
  const names = (await resultOf(page)).options.map(({ name }) => name);
  assert.ok(!names.includes("H100 at Crusoe") && names.includes("H200 at Crusoe"));
});

test("the latency target is an assumption until the reader enters one", async () => {
  const page = await serving();
  const isAssumed = async () => (await resultOf(page)).assumptions.some(({ kind }) => kind === "latency-target");
  assert.deepEqual([await isAssumed(), await latency(page).inputValue()], [true, "50"]);
  await type(latency(page), "50");
  assert.equal(await isAssumed(), false);
});

for (const model of ["mixtral-8x7b", "qwen3-32b"]) {
  test(`${model}: the headline and its first doubt are about the same two options`, async () => {
    const page = await serving();
    await choose(page, "Model", model);
    const { options } = compare((await resultOf(page)).scenario);
    const [best, next] = options.toSorted((a, b) => a.presentValue - b.presentValue).map(({ name }) => name);
    assert.match(
      await textOf(page, "verdict"),
      new RegExp(`^${best} leads .* less than ${next}, but that is in doubt`),
    );
    assert.match((await textOf(page, "doubts")).split("\n")[0], new RegExp(`${next} is cheaper than ${best}: \\$`));
  });
}

test("deepseek-r1 is held against its own APIs, and another model's only where the author names it", async () => {
  const page = await serving();
  await choose(page, "Model", "deepseek-r1");
  const { scenario, options } = await resultOf(page);
  assert.deepEqual(scenario.options.flatMap(({ api }) => api?.id ?? []).sort(), [
    "bedrock/us.deepseek.r1-v1:0",
    "nebius/deepseek-r1-0528",
  ]);
  // 20 requests a second for 730 hours, each with 1,000 tokens at 0.80 a million and 300 at 2.40.
  assert.equal(options.find(({ name }) => name === "Nebius API").total, "79891.20");
  const named = await serving({
    months: 1,
    workload: { model: "deepseek-r1", requestsPerSecond: 20, promptTokens: 1000, tokensPerRequest: 300 },
    options: [{ offer: "nebius/b200" }, { name: "V3.1", api: "deepinfra/deepseek-v3.1" }],
  });
  assert.match(await textOf(named, "doubts"), /^V3\.1 serves another model/);
});

test("a latency out of range is refused beside its field, in milliseconds", async () => {
  const page = await serving();
  for (const text of ["0", "9000"]) {
    await type(latency(page), text);
    await resultOf(page);
    assert.match(await about(latency(page)), /milliseconds above zero, up to 5,000/);
  }
});

// The stops are a quarter of a doubling apart: 2^-1.5 is 0.35, 2^-0.25 is 0.84, 2^0.25 is 1.2, and so on.
for (const [from, below, above, aboveOnSlider = above] of [
  // The slider stands at the stop that is nearest to 0.4, which is 0.42.
  ["0.4", "0.35", "0.42", "0.5"],
  ["1", "0.84", "1.2"],
  ["2", "1.7", "2.4"],
  ["16", "13", "19"],
]) {
  test(`arrow keys move the traffic from ${from} to the next stop, in its box and on its slider`, async () => {
    const page = await serving();
    const [field, slider] = [box(page, /Requests a second/), page.getByRole("slider", { name: /Requests a second/ })];
    for (const [control, key, expected] of [
      [field, "ArrowDown", below],
      [field, "ArrowUp", above],
      [slider, "ArrowLeft", below],
      [slider, "ArrowRight", aboveOnSlider],
    ]) {
      await type(field, from);
      await control.press(key);
      const { requestsPerSecond } = (await resultOf(page)).scenario.workload;
      assert.deepEqual([requestsPerSecond, await field.inputValue()], [expected, expected], key);
    }
  });
}

test("four presses double the traffic, four more undo that, and no press ends at zero", async () => {
  const page = await serving();
  const field = box(page, /Requests a second/);
  const after = async (key, times) => {
    for (let count = 0; count < times; count++) await field.press(key);
    return field.inputValue();
  };
  await type(field, "1");
  assert.deepEqual([await after("ArrowUp", 4), await after("ArrowDown", 4)], ["2", "1"]);
  assert.equal(await after("ArrowDown", 18), "0.063");
  await type(field, "0");
  assert.deepEqual([await after("ArrowDown", 1), await after("ArrowUp", 1)], ["0", "0.063"]);
});

for (const [kind, traffic, name, typed, total] of [
  // Three times a mean of 2 requests a second, for 730 hours, at a tenth of a cent each.
  [
    "an hourly pattern",
    { hourlyRequestsPerSecond: [...Array(12).fill(1), ...Array(12).fill(3)] },
    /^Traffic/,
    "3",
    "15768.00",
  ],
  ["a batch", { requests: 1e6 }, /Requests in the batch/, "2500000", "2500.00"],
]) {
  test(`the reader sets the traffic of ${kind}`, async () => {
    const page = await serving({
      months: 1,
      workload: { ...traffic, promptTokens: 500, tokensPerRequest: 500 },
      options: [{ api: { input: 1, output: 1 } }, { offer: { hourly: 10, gpus: 8 }, tokensPerSecondPerNode: 2000 }],
    });
    await type(box(page, name), typed);
    assert.equal((await resultOf(page)).options[0].total, total);
  });
}

test("with no traffic, no GPU is called the cheapest", async () => {
  const page = await show(
    `${script()}<gpucost-value for="s" path="/cheapest" format="text"></gpucost-value><gpucost-serving id="s"></gpucost-serving>`,
  );
  await type(box(page, /Requests a second/), "0");
  await resultOf(page);
  assert.match(await page.locator("header").innerText(), /^With no traffic there is nothing to pay/);
  assert.doesNotMatch(await page.locator("header").innerText(), /cheapest|H100|B200/);
  assert.equal(await page.locator("gpucost-value").innerText(), "a tie");
});

test("a target that no option meets is refused in milliseconds", async () => {
  const page = await serving();
  await choose(page, "Model", "llama-3.1-405b");
  await type(latency(page), "10");
  await resultOf(page);
  const said = await page.locator("[part=fault], [part=issues], [part=left-out]").allInnerTexts();
  assert.match(said.join(), /takes about [\d.]+ ms a token/);
  assert.doesNotMatch(said.join(), /secondsPerToken|\d s\b/);
});
