import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compare, quote } from "gpucost";
import { readJson } from "./support/helpers.mjs";

const gpucost = (args, input) => spawnSync("node", ["pkg-js/dist/cli.js", ...args], { input, encoding: "utf8" });
const FILE = "examples/256-h100s.json";

test("the table shows each total, and --json is the function's result", () => {
  const [result, { stdout }] = [compare(readJson(FILE)), gpucost(["compare", FILE])];
  for (const { total } of result.options) assert.ok(stdout.replaceAll(",", "").includes(total));
  const text = `\ufeff${readFileSync(FILE, "utf8")}`;
  for (const input of [text, Buffer.from(text, "utf16le")])
    assert.deepEqual(JSON.parse(gpucost(["compare", "-", "--json"], input).stdout), result);
});

test("a winner in doubt is never shown as plain cheapest", () => {
  const file = "examples/three-quotes.json";
  for (const args of [["compare"], ["compare", "--csv"], ["compare", "--markdown"], ["advise"], ["shortlist"]])
    assert.match(gpucost([...args, file]).stdout, /but in doubt/, args.join(" "));
  assert.match(gpucost(["compare", FILE]).stdout, /^Cheapest over 36 months, by present value at 8% a year: /);
});

test("faults go to standard error, with status 1", () => {
  const faults = [
    [
      ["compare", "-"],
      '{"months": 0, "workload": {"gpu": 8}, "options": []}',
      /\/months: .*\n\/workload\/gpu: .*"gpus"/,
    ],
    [["compare", "-"], '{\n"months": 1,\n}', /line 3/],
    [["compare", "absent.json"], "", /no such file/],
    [["compare"], "", /name one file/],
    [["compare", FILE, "--jsno"], "", /--jsno/],
    [["sweep", FILE], "", /--path is required/],
    [["compaer"], "", /not a command/],
    [["demand", "-"], "", /empty/],
  ];
  for (const [args, input, message] of faults) {
    const { status, stdout, stderr } = gpucost(args, input);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  }
});

test("verify fails on an altered quote", () => {
  const card = "examples/rate-cards/usd.json";
  const made = quote({ ...readJson("examples/order.json"), rateCard: readJson(card) });
  const status = (sent) =>
    gpucost(["verify", "-", "--card", card, "--today", "2027-01-01"], JSON.stringify(sent)).status;
  assert.deepEqual([status(made), status({ ...made, oneTime: "0.00" })], [0, 1]);
});

test("the catalog that prices prints is one that compare takes", () => {
  const sheet = "id,gpus,hourly\naws/p5.48xlarge/us-east-1,8,10\n";
  assert.match(gpucost(["prices", "-"], sheet).stdout, /55\.04 +10 +-82%/);
  const { options } = JSON.parse(
    gpucost(["compare", FILE, "--catalog", "-", "--json"], gpucost(["prices", "-", "--json"], sheet).stdout).stdout,
  );
  assert.equal(options[1].lines[0].rate, "10");
});
