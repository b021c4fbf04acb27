// The command `margin`, and that nothing which a customer is sent holds the function.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as main from "gpucost";
import * as comparing from "gpucost/compare";
import * as quoting from "gpucost/quote";
import * as glue from "../pkg-js/build/core.js";
import { gpucost } from "./support/command-line.mjs";

const FLEET = { name: "Fleet", server: { price: 240_000, gpus: 8 }, lifeMonths: 48 };
const SCENARIO = { months: 48, discountRate: 0, workload: { gpus: 8, utilization: "80%" }, options: [FLEET] };
const run = (changes, ...flags) => gpucost(["margin", "-", ...flags], JSON.stringify({ ...SCENARIO, ...changes }));
const printed = (...given) => run(...given).stdout.replace(/\s+/g, " ");

test("only the main entry exports margin", () => {
  assert.equal(typeof main.margin, "function");
  for (const entry of [quoting, comparing, createRequire(import.meta.url)("gpucost/quote")])
    assert.ok(!("margin" in entry));
});

test("the quote's module and scripts hold no margin", () => {
  const holds = (file) => /floorPerGpuHour|call\("margin"/.test(readFileSync(`pkg-js/dist/${file}`, "latin1"));
  assert.deepEqual(["core.wasm", "index.js"].map(holds), [true, true]);
  const sent = ["quote.wasm", "quote.js", "cjs/quote.js", "quote-edge.js", "quote-workerd.js", "elements-quote.js"];
  assert.deepEqual(sent.filter(holds), []);
  glue.initSync({ module: readFileSync("pkg-js/dist/quote.wasm") });
  assert.throws(
    () => new glue.Session().call("margin", [SCENARIO, { perGpuHour: 2 }], new Uint8Array()),
    (refusal) => JSON.parse(refusal).issues[0].message.includes("margin"),
  );
});

test("the command gives the figures, and the timing of its IRR", () => {
  // 8 GPUs sell 80% of 35,040 hours at 2, which is 448,512.
  const text = printed({}, "--per-gpu-hour", "2");
  assert.match(text, /^Fleet gains \$208,512 in present value over 48 months, with 80% of its hours sold/);
  assert.match(text, /Floor price of a GPU-hour \$1\.07 .* Payback 25\.7 months IRR on the project/);
  assert.match(text, /cash at the start and at each month's end/);
});

test("a profit that does not earn the discount rate is headed as a loss", () => {
  // 1.20 earns 269,107 in all, and at 10% about 223,000.
  assert.match(
    printed({ discountRate: "10%" }, "--per-gpu-hour", "1.2"),
    /^Fleet loses .* too small .* Profit \$29,107/,
  );
});

test("an assumed occupancy, a falling price and a debt that is not covered are said", () => {
  const changes = { workload: { gpus: 8 }, options: [{ ...FLEET, financing: { rate: 0, months: 48 } }] };
  // The years earn 140,160, 70,080, 35,040 and 17,520, against 60,000 of payments.
  assert.match(
    printed(changes, "--per-gpu-hour", "2", "--price-trend", "-50%"),
    /an assumed 100% of its hours sold, .* falls 50% a year.* IRR on equity .* not covered in years 3, 4 by the/,
  );
});

test("CSV has the figures with the IRR's basis and timing, and bad input names its field", () => {
  const [heading, row] = run({}, "--per-gpu-hour", "2", "--prepay", "10%", "--csv").stdout.split("\r\n");
  const cells = Object.fromEntries(heading.split(",").map((key, column) => [key, row.split(",")[column]]));
  assert.deepEqual([cells.revenue, cells.irrBasis, cells.irrTiming], ["448512.00", "project", "month-end"]);
  const refused = run({}, "--per-gpu-hour", "2", "--prepay", "20");
  assert.notEqual(refused.status, 0);
  assert.match(refused.stderr, /prepay/);
});

test("the headline says what a fleet's cost leaves out", () => {
  const bare = JSON.stringify({ workload: { gpus: 256 }, options: [{ server: "hgx-h100" }] });
  const [headline] = gpucost(["margin", "-", "--per-gpu-hour", "2.49"], bare).stdout.split("\n\n");
  assert.match(headline.replaceAll("\n", " "), /before any cost of power or colocation/);
});
