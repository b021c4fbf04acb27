// The serving model, against the equations of docs/explanation/serving-model.md and what has to hold of any answer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { apis, catalog, compare, serving, servingCurves, shortlist, sweep } from "gpucost";
import { readJson, run } from "./support/helpers.mjs";

const near = (got, want, share = 1e-5) => assert.ok(Math.abs(got / want - 1) <= share, `${got} is not ${want}`);
const shape = { model: "llama-3.1-70b", promptTokens: 1000, tokensPerRequest: 1000 };
const replica = { ...shape, accelerator: "h100-sxm", gpus: 4 };

test("a dense model follows the documented equations", () => {
  const text = readFileSync("core/src/speed/serving/model-2.in", "utf8");
  const fitted = Object.fromEntries(
    [...text.matchAll(/(\w+): (.*),/g)].map(([, key, value]) => [key, JSON.parse(value)]),
  );
  const { overlap, software, attention, layer } = fitted;
  // Llama 3.1 70B in FP8, and the H100's datasheet.
  const [weights, layers, width, kvBytes] = [Number(catalog.get(shape.model).parameters), 80, 8192, 2 * 80 * 8 * 128];
  const [bandwidth, flops] = [4 * 3350e9 * fitted.bandwidth[0], 4 * 1e12 * fitted.arithmetic[0]];
  const pass = (tokens) =>
    ((weights / bandwidth) ** overlap + ((2 * weights * tokens) / (1979 * flops)) ** overlap) ** (1 / overlap) +
    (8 * layers * tokens * width * 0.75) / (fitted.link * 450e9) +
    layers * (layer[0] + 2 * layer[2]);
  const pair = (4 * layers * width) / (989.5 * flops);
  const prefill = software * (pass(1000) + (1000 ** 2 / 2) * pair * attention[0]);
  const step = software * (pass(64) + 64 * (1500 * (kvBytes / bandwidth + pair * attention[1]) + fitted.sequence));

  const got = serving({ ...replica, concurrency: 64 });
  near(got.tokensPerSecond, 64_000 / (1000 * step + 64 * prefill));
  near(got.secondsPerToken, step + (63 * prefill) / 1000);
  near(got.secondsToFirstToken, prefill * (1 + fitted.waiting * Math.log(64)) + step);
});

test("every published run gets an answer, inside its range", () => {
  const runs = readJson("tools/data/serving-runs.json");
  assert.equal(runs.length, 498);
  for (const { request } of runs) {
    const { low, tokensPerSecond, high, concurrency } = serving(request);
    assert.ok(0 < low && Number(low) < tokensPerSecond && Number(tokensPerSecond) < high && concurrency >= 1);
  }
});

test("a target is met by the largest batch that meets it, and widens the range", () => {
  const [atTarget, saturated] = [serving({ ...replica, secondsPerToken: 0.02 }), serving(replica)];
  assert.ok(atTarget.secondsPerToken <= 0.02);
  assert.ok(serving({ ...replica, concurrency: atTarget.concurrency + 1 }).secondsPerToken > 0.02);
  assert.ok(atTarget.high / atTarget.low > saturated.high / saturated.low);
});

test("a measured run scales other loads, and narrows the range", () => {
  const measured = { concurrency: 16, tokensPerSecond: serving({ ...replica, concurrency: 16 }).tokensPerSecond / 2 };
  const [plain, scaled] = [serving(replica), serving({ ...replica, measured })];
  near(scaled.tokensPerSecond, plain.tokensPerSecond / 2);
  assert.ok(scaled.high / scaled.low < plain.high / plain.low);
});

test("compare takes the replica that needs the fewest nodes", () => {
  const workload = { ...shape, requestsPerSecond: 900, secondsPerToken: 0.03, targetLoad: "100%" };
  const [option] = compare({ months: 1, workload, options: [{ offer: "aws/p5.48xlarge" }] }).options;
  const ofNode = (gpus) => (8 / gpus) * serving({ ...replica, gpus, secondsPerToken: 0.03 }).tokensPerSecond;
  assert.equal(option.nodes, Math.ceil(900_000 / Math.max(...[1, 2, 4, 8].map(ofNode))));
  near(option.total, option.nodes * 730 * 55.04);
  const millions = (900 * 3600 * 730 * 1000) / 1e6;
  near((Number(option.perMillionPromptTokens) + Number(option.perMillionGeneratedTokens)) * millions, option.total);
});

test("a winner that changes within the range is a doubt", () => {
  const workload = { ...shape, promptTokens: 900, requestsPerSecond: 900 };
  const hosted = { name: "hosted", offer: "aws/p5.48xlarge" };
  const [{ perMillionTokens }] = compare({ workload, options: [hosted] }).options;
  const doubtsAt = (factor) =>
    compare({ workload, options: [hosted, { api: { input: 0, output: perMillionTokens * factor } }] }).doubts;
  assert.deepEqual(
    [0.3, 0.9, 1.1, 3].map((factor) => doubtsAt(factor).some(({ code }) => code === "speed")),
    [false, true, true, false],
  );
});

test("each point of a curve is what compare gives at that target", () => {
  const scenario = (secondsPerToken) => ({
    workload: { ...shape, requestsPerSecond: 30, secondsPerToken },
    options: [{ offer: "crusoe/h200" }],
  });
  const targets = [0.015, 0.03, 0.08];
  const [curve] = servingCurves(scenario(0.05), { secondsPerToken: targets }).curves;
  for (const [index, target] of targets.entries())
    near(curve.perMillionTokens[index], compare(scenario(target)).options[0].perMillionTokens);
});

test("a what-if moves the work, and not the run that was measured", () => {
  const workload = { model: "llama-3.3-70b", promptTokens: 1000, tokensPerRequest: 1000, requestsPerSecond: 200 };
  const scenario = (more) => ({ months: 1, workload: { ...workload, ...more }, options: [{ offer: "crusoe/h200" }] });
  const swept = (more, key, value) =>
    sweep(scenario(more), { path: `/workload/${key}`, values: [value] }).options[0].totals[0];
  const total = (more) => compare(scenario(more)).options[0].total;
  const measured = { accelerator: "h200", gpus: 1, tokensPerSecond: 1500 };
  const asRun = { ...measured, promptTokens: 1000, cachedShare: 0, saturated: true };
  for (const [key, value] of Object.entries({ promptTokens: 8000, secondsPerToken: 0.03, cachedShare: 0.9 })) {
    assert.equal(swept({}, key, value), total({ [key]: value }), key);
    assert.equal(swept({ measured }, key, value), total({ measured: asRun, [key]: value }), key);
  }
});

test("a replica's own rate, given back as measured, changes nothing", () => {
  const workload = { model: "deepseek-v3", promptTokens: 1500, tokensPerRequest: 400, requestsPerSecond: 300 };
  const replicaOf = (measured) =>
    compare({ workload: { ...workload, saturated: true, measured }, options: [{ offer: "nebius/b200" }] }).options[0]
      .replica;
  const { gpus, tokensPerSecond, dataParallelAttention } = replicaOf();
  assert.ok(dataParallelAttention);
  near(replicaOf({ accelerator: "b200", gpus, tokensPerSecond }).tokensPerSecond, tokensPerSecond);
});

test("hosting never gets cheaper with traffic, and its range holds its total", () => {
  const shapes = [
    (rate) => ({ hourlyRequestsPerSecond: [...Array(22).fill(0), rate, rate] }),
    (rate) => ({ requestsPerSecond: rate / 10, growth: "200%" }),
  ];
  for (const traffic of shapes) {
    let before = 0;
    for (let rate = 1; rate <= 60; rate++) {
      const workload = { ...shape, promptTokens: 1500, tokensPerRequest: 400, ...traffic(rate) };
      const [{ total, totalRange }] = compare({ workload, options: [{ offer: "crusoe/h100-sxm" }] }).options;
      assert.ok(
        Number(total) >= before && Number(totalRange.low) <= total && Number(total) <= totalRange.high,
        `at ${rate}`,
      );
      before = Number(total);
    }
  }
});

test("less work, a cap that is never reached, or sizes left open make no option dearer", () => {
  const pattern = readJson("examples/serving.json").workload.hourlyRequestsPerSecond;
  const total = (work, option) =>
    Number(
      compare({ months: 12, workload: { promptTokens: 1500, tokensPerRequest: 400, ...work }, options: [option] })
        .options[0].total,
    );
  const rented = { offer: "nebius/h100-sxm" };
  const held = { ...rented, plan: { kind: "reserved", hourly: 2, months: 12 } };
  const qwen = { model: "qwen3-32b", secondsPerToken: 0.03 };
  const level = { ...qwen, requestsPerSecond: 8.5 };
  assert.equal(total({ ...level, shrink: { month: 4, share: "40%" } }, held), total(level, held));

  const light = { hourlyRequestsPerSecond: pattern, patternScale: 0.06 };
  const bursting = (part, input, output) => ({ parts: [part, { api: { input, output } }] });
  assert.equal(
    total({ ...qwen, ...light }, bursting({ ...rented, nodes: 64 }, 5, 5)),
    total({ ...qwen, ...light }, bursting(rented, 5, 5)),
  );
  const onNodes = (nodes) => total({ model: "gpt-oss-120b", ...light }, bursting({ ...held, nodes }, 0.13, 0.4));
  assert.equal(onNodes(), Math.min(...[0, 1, 2, 3, 4].map(onNodes)));
});

test("the shortlist ranks the same model's APIs with the offers", () => {
  const workload = { model: "gpt-oss-120b", requestsPerSecond: 5, promptTokens: 800, tokensPerRequest: 200 };
  const { options } = shortlist({ workload }, { offers: "crusoe", top: 60 }).scenario;
  const named = (kind) => options.filter((option) => option.kind === kind).map(({ name }) => name);
  assert.deepEqual(
    named("api").sort(),
    apis("gpt-oss-120b")
      .map(({ id }) => id)
      .sort(),
  );
  assert.ok(named("rent").length > 0);
});

test("the command takes a file, flags or both", () => {
  const command = (input, ...args) =>
    JSON.parse(run("node", ["pkg-js/dist/cli.js", "serving", ...args, "--json"], { input }));
  const flags = "--model llama-3.1-70b --accelerator h100-sxm --gpus 4 --prompt-tokens 1000 --tokens-per-request 1k";
  assert.deepEqual(command("", ...flags.split(" ")), serving(replica));
  assert.deepEqual(command("", ...flags.split(" "), "--concurrency", "8"), serving({ ...replica, concurrency: 8 }));
  assert.deepEqual(
    command(JSON.stringify({ ...replica, concurrency: 8 }), "-", "--seconds-per-token", "0.02"),
    serving({ ...replica, secondsPerToken: 0.02 }),
  );
});

test("a model's id finds its APIs, whatever their sellers call it", () => {
  assert.deepEqual(
    apis("Llama-3.3-70B").map(({ id }) => id.split("/")[0]),
    ["bedrock", "deepinfra", "nebius"],
  );
  assert.deepEqual(apis("llama-2-7b"), []);
});
