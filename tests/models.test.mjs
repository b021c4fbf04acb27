// A model's config.json, from JavaScript, on the command line and in the widgets.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compare, serving } from "gpucost";
import { readModel } from "gpucost/import";
import { scratch } from "./support/helpers.mjs";
import { json, resultOf, script, show, textOf } from "./support/pages.mjs";

const PATH = "examples/config.json";
const text = readFileSync(PATH, "utf8");
const { job } = readModel(text);
const traffic = { requestsPerSecond: 20, promptTokens: 1000, tokensPerRequest: 300 };
const cli = (args, input) =>
  spawnSync("node", ["pkg-js/dist/cli.js", ...args, "--json"], { input: JSON.stringify(input), encoding: "utf8" });
const choose = (page, buffer) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "config.json", mimeType: "text/plain", buffer: Buffer.from(buffer) });

test("a config is read as an object, as text or as bytes", () => {
  // 20 of the 80 layers keep keys and values, for 4 heads of 256.
  assert.equal(readModel(text).kvBytesPerToken, String(20 * 2 * 4 * 256 * 2));
  for (const config of [JSON.parse(text), readFileSync(PATH)]) assert.deepEqual(readModel(config), readModel(text));
  for (const config of [undefined, 7, [], "meta-llama/Llama-3.1-8B"])
    assert.throws(() => readModel(config), { name: "CostError" });
});

test("--model takes a config, its folder or a catalog id", () => {
  const options = [{ offer: "nebius/h200" }];
  for (const [flag, model] of [
    [PATH, { job }],
    ["examples", { job }],
    ["qwen3-8b", { model: "qwen3-8b" }],
  ])
    for (const before of [{}, { model: "llama-3.3-70b" }, { job: { parameters: "7B" } }]) {
      const { stdout, stderr } = cli(["compare", "-", "--model", flag], {
        workload: { ...traffic, ...before },
        options,
      });
      assert.deepEqual(
        JSON.parse(stdout || "{}").options,
        compare({ workload: { ...traffic, ...model }, options }).options,
        stderr,
      );
    }
  const replica = { accelerator: "h200", gpus: 1, promptTokens: 1000, tokensPerRequest: 300 };
  const served = cli(["serving", "-", "--model", PATH, "--memory-share", "80%"], replica);
  assert.deepEqual(JSON.parse(served.stdout), serving({ ...replica, model: job, memoryShare: 0.8 }));
});

test("--model does not give one model another's speed", () => {
  const measured = { accelerator: "h200", gpus: 1, tokensPerSecond: 6000 };
  const scenario = { workload: { ...traffic, model: "qwen3-8b", measured }, options: [{ offer: "nebius/h200" }] };
  assert.match(cli(["compare", "-", "--model", PATH], scenario).stderr, /is for its own model/);
});

test("--model keeps how a job is trained", () => {
  const settings = { method: "lora", rank: 64, sequenceLength: 2048 };
  const scenario = (job) => ({ workload: { job, tokens: "1B", gpus: 8 }, options: [{ offer: "nebius/h200" }] });
  const { stdout } = cli(["compare", "-", "--model", PATH], scenario({ use: "llama-3.1-70b", ...settings }));
  assert.deepEqual(JSON.parse(stdout).options, compare(scenario({ ...job, ...settings })).options);
});

test("the serving widget prices a dropped config, keeps it in its link, and says why a file is refused", async () => {
  const page = await show(`${script()}<gpucost-serving id="serve"></gpucost-serving>`);
  const before = await resultOf(page);
  await choose(page, '{"model_type":"<b>x</b>","compress_ratios":[4]}');
  assert.match(await page.getByRole("alert").innerText(), /config\.json was not read: compress_ratios/);
  assert.deepEqual(await resultOf(page), before);
  await choose(page, text);
  assert.match(await textOf(page, "read"), /80 KB of 16-bit KV cache/);
  const result = await resultOf(page);
  assert.deepEqual(
    [result.scenario.workload.job.stateBytes, result.scenario.workload.precision],
    [job.stateBytes, "fp8"],
  );
  assert.deepEqual(
    result.options.filter(({ kind }) => kind === "api"),
    [],
  );
  await page.goto(await page.locator("#serve").evaluate(({ link }) => link));
  await page.reload();
  assert.deepEqual(await resultOf(page), result);
  await page.getByLabel("Model", { exact: true }).selectOption("llama-3.3-70b");
  assert.deepEqual(await resultOf(page), before);
});

for (const tag of ["gpucost-serving", "gpucost-compare editable"]) {
  test(`<${tag}> reads a config in UTF-16, with its quantization and the page's catalog, as --model does`, async () => {
    const { quantization_config: _, ...config } = JSON.parse(text);
    const folder = scratch();
    const files = {
      "config.json": Buffer.from(`\ufeff${JSON.stringify(config)}`, "utf16le"),
      "hf_quant_config.json": JSON.stringify({ producer: { name: "modelopt" }, quantization: { quant_algo: "NVFP4" } }),
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const catalog = JSON.stringify({ models: [{ ...job, id: "our-model" }] });
    writeFileSync(join(folder, "catalog.json"), catalog);
    const stated = { workload: { ...traffic, model: "qwen3-8b" }, options: [{ offer: "nebius/b200" }] };
    const { stdout, stderr } = cli(
      ["compare", "-", "--model", folder, "--catalog", join(folder, "catalog.json")],
      stated,
    );

    const page = await show(`${script()}<${tag} catalog='${catalog}'>${json(stated)}</${tag.split(" ")[0]}>`);
    await resultOf(page);
    await page.locator("input[type=file]").setInputFiles(Object.keys(files).map((name) => join(folder, name)));
    for (const said of [await textOf(page, "read"), stderr]) assert.match(said, /fp4.*our-model/s);
    assert.deepEqual((await resultOf(page)).options, JSON.parse(stdout).options);
  });
}

test("the calculator fine-tunes a dropped config every week", async () => {
  const options = [{ offer: "nebius/h200" }];
  const stated = { workload: { job: "llama-3.1-8b", tokens: "200M", gpus: 8 }, options };
  const page = await show(`${script()}<gpucost-compare editable>${json(stated)}</gpucost-compare>`);
  await page.getByLabel("Training method").selectOption("lora");
  await resultOf(page);
  await choose(page, text);
  await textOf(page, "read");
  await page.getByText("Data, financing").click();
  await page.getByLabel("A run starts every").fill("1 week");
  const workload = { ...stated.workload, job: { ...job, method: "lora" }, every: "1 week" };
  assert.equal((await resultOf(page)).options[0].total, compare({ workload, options }).options[0].total);
});
