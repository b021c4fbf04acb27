// Nothing that is typed into the calculator is lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { resolve } from "gpucost";
import { act, calculator, choose, field, pick, section, settled, toastOf } from "./support/calculator.mjs";
import { about, keyIn, resultOf, textOf, type, visit } from "./support/pages.mjs";

const fingerprintOf = async (page) => (await settled(page)).fingerprint;
const totalsOf = async (page) => (await settled(page)).options.map(({ name, total }) => [name, total]);

test("undo and redo go one entry at a time by keyboard, through Remove and Start over", async () => {
  const page = await calculator();
  const states = [await fingerprintOf(page)];
  for (const step of [
    () => type(field(page, "GPUs"), "128"),
    () => act(page, "Remove AWS on demand"),
    () => type(field(page, "Period"), "24"),
    () => type(field(page, "Period"), "48"),
    () => type(field(page, "Server price"), "250000"),
    () => act(page, "Start over"),
  ]) {
    await step();
    states.push(await fingerprintOf(page));
  }
  assert.equal(new Set(states).size, 6);
  for (const state of states.slice(0, -1).toReversed()) {
    await page.keyboard.press("Control+z");
    assert.equal(await fingerprintOf(page), state);
  }
  for (const [count, state] of states.slice(1).entries()) {
    await page.keyboard.press(count % 2 ? "Control+y" : "Control+Shift+z");
    assert.equal(await fingerprintOf(page), state);
  }
});

test("a double click removes one option, and Undo is at hand", async () => {
  const page = await calculator();
  await page.getByRole("button", { name: "Remove AWS on demand" }).dblclick({ delay: 60 });
  assert.equal((await settled(page)).options.length, 3);
  assert.match(await toastOf(page), /Removed AWS on demand/);
  await page.keyboard.press("Enter");
  assert.equal((await settled(page)).options.length, 4);
});

const ROUND_TRIPS = {
  "a catalog offer's plan": async (page) => {
    const option = () => section(page, /^AWS(?! on demand)/);
    await type(field(await option(), "Share prepaid"), "30");
    await type(field(await option(), "Price"), "2.5");
    return async (isBack) => choose(await option(), "Plan", isBack ? "Reserved 36 months" : "On demand");
  },
  "a quote's contract": async (page) => {
    await act(page, "Compare quotes");
    await type(field(await section(page, "Vendor A"), "Term"), "18");
    return async (isBack) =>
      choose(await section(page, "Vendor A"), "Contract", isBack ? "Reserved for a term" : "On demand");
  },
  "the kind of work": async (page) => {
    await act(page, "Compare quotes");
    await type(field(page, "GPUs"), "64");
    await type(field(page, "Utilization, exactly"), "55");
    return (isBack) => choose(page, "Kind of work", isBack ? "Steady use" : "A training run");
  },
  "the GPU": async (page) => {
    await type(field(page, "Server price"), "250000");
    await type(field(await section(page, "AWS on demand"), "Price"), "5");
    return (isBack) => pick(page, "GPU model", isBack ? "h100 sxm" : "nvidia b200");
  },
  "the currency": async (page) => {
    await pick(page, "Currency", "euro");
    await type(field(page, "EUR for one USD"), "0.5");
    return (isBack) => pick(page, "Currency", isBack ? "euro" : "gbp");
  },
  "the data center": async (page) => {
    await type(field(await section(page, "Owning"), "Electricity"), "0.07");
    return (isBack) => pick(page, "Data center", isBack ? "us colocation" : "london");
  },
  "the model": async (page) => {
    await act(page, "Serve a model");
    await type(field(await section(page, /^Nebius API/), "Price of prompts"), "0.05");
    return (isBack) => pick(page, "Model", isBack ? "llama 3.3" : "mistral 7b");
  },
  "the question": async (page) => {
    await type(field(page, "GPUs"), "64");
    return (isBack) => act(page, isBack ? "Own or rent" : "Train a model");
  },
};

for (const [name, prepare] of Object.entries(ROUND_TRIPS)) {
  test(`switching ${name} and back, with a reload between, restores what was typed`, async () => {
    const page = await calculator();
    const move = await prepare(page);
    const before = await totalsOf(page);
    await move(false);
    assert.notDeepEqual(await totalsOf(page), before);
    await page.reload();
    await resultOf(page);
    await move(true);
    assert.deepEqual(await totalsOf(page), before);
  });
}

test("what a list put aside comes back in its own currency, with its bridge and its pinned tariffs", async () => {
  const scenario = {
    workload: { gpus: 16, egress: "100 TB", storage: "500 TB" },
    options: [
      {
        name: "Later",
        offer: "aws/p5.48xlarge",
        plan: { kind: "reserved", months: 36, startMonth: 3, hourly: 21 },
        bridge: "Now",
      },
      { name: "Now", offer: "nebius/h100-sxm" },
    ],
  };
  const page = await calculator({ scenario: resolve(scenario) });
  const [before, later] = [await totalsOf(page), () => section(page, /^(Later|AWS)/)];
  await choose(await later(), "Plan", "On demand");
  await pick(page, "Currency", "euro");
  await choose(await later(), "Plan", "Reserved 36 months");
  await pick(page, "Currency", "usd");
  assert.deepEqual(await totalsOf(page), before);
});

test("text that has still to be corrected outlives another change", async () => {
  const page = await calculator();
  await type(field(await section(page, "AWS reserved"), "Price"), "2,30");
  await type(field(page, "Utilization, exactly"), "150");
  await act(page, "Remove AWS on demand");
  assert.equal(await field(await section(page, "AWS reserved"), "Price").inputValue(), "2,30");
  assert.match(await textOf(page, "verdict"), /No answer yet/);
});

test("JSON stays under the question that it was typed in, and takes nothing off the shelf of other options", async () => {
  const page = await calculator();
  await act(page, "Train a model");
  await type(field(page, "Training tokens"), "123B");
  await act(page, "Own or rent");
  await pick(page, "GPU model", "h200");
  await page.getByText("Show as JSON").click();
  const workload = { accelerator: "h200", gpus: 8, duration: "1 day" };
  await field(page, "Scenario, as JSON").fill(JSON.stringify({ workload, options: [{ offer: "nebius/h200" }] }));
  await settled(page);
  assert.equal((await pick(page, "GPU model", "h100 sxm")).scenario.options[0].offer.id, "nebius/h100-sxm/global");
  await act(page, "Train a model");
  assert.equal(await field(page, "Training tokens").inputValue(), "123B");
});

test("a link holds what the reader sees, and nothing that a list or another question has put aside", async () => {
  const page = await calculator();
  await type(field(page, "Server price"), "251234");
  await pick(page, "Server", "h200");
  const linkOf = () => page.locator("#scenario").evaluate((widget) => widget.link);
  const unpacked = (link) => Buffer.from(new URLSearchParams(new URL(link).hash.slice(1)).get("scenario"), "base64url");
  assert.doesNotMatch(String(unpacked(await linkOf())), /251234/);
  await act(page, "Compare quotes");
  await type(field(page, "GPUs"), "64");
  const [fingerprint, link] = [await fingerprintOf(page), await linkOf()];
  assert.doesNotMatch(String(unpacked(link)), /251234|h200/);
  const opened = await visit(link);
  assert.equal(await fingerprintOf(opened), fingerprint);
  assert.equal(await opened.locator("[part=questions] [aria-pressed=true]").innerText(), "Compare quotes");
});

test("the JSON and the form are two views of one state, and a typo loses nothing", async () => {
  const page = await calculator();
  await type(field(page, "Utilization, exactly"), "40");
  await settled(page);
  await page.getByText("Show as JSON").click();
  const text = field(page, "Scenario, as JSON");
  await text.press("Control+End");
  await text.press("Space");
  assert.equal((await settled(page)).scenario.workload.utilization, "0.4");
  await text.press("x");
  await settled(page);
  assert.match(await about(text), /cannot read the JSON/);
  assert.ok(await page.getByRole("button", { name: "Share" }).isDisabled());
  await keyIn(text, '{"workload": {"gpus": 16}, "options": [{"offer": "aws/p5.48xlarge"}]}');
  await settled(page);
  assert.equal(await field(page, "GPUs").inputValue(), "16");
});
