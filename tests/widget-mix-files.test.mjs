// The mix widget and the command line read the same files, and find the same demand in them.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { gpucost } from "./support/command-line.mjs";
import { scratch } from "./support/helpers.mjs";
import { json, resultOf, script, show, textOf } from "./support/pages.mjs";

const folder = scratch();

function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const parts = [
  { name: "Owned", server: "hgx-h100" },
  { name: "Rented", offer: "aws/p5.48xlarge" },
];
const SCENARIO = { workload: {}, options: [{ parts }] };
const mix = (attributes = 'bill-reader="import.js"', scenario = SCENARIO) =>
  show(`${script()}<gpucost-mix ${attributes}>${json(scenario)}</gpucost-mix>`);

async function open(page, paths) {
  await page.locator("input[type=file]").setInputFiles(paths);
  return resultOf(page);
}

function printed(...words) {
  const { status, stdout, stderr } = gpucost([...words, "--json"]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

const mixOf = (path, scenario = SCENARIO) =>
  printed("mix", written("mix.json", JSON.stringify(scenario)), "--demand", path);
const rows = (name) => readFileSync(`core/tests/bill-rows/${name}`);

/** A day of two machines of 8 A100s. */
const CUR = [
  "lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/LineItemType,lineItem/ProductCode,lineItem/UsageType,lineItem/UsageAmount,lineItem/UnblendedCost",
  "2026-11-01T00:00:00Z,2026-11-02T00:00:00Z,Usage,AmazonEC2,BoxUsage:p4d.24xlarge,48,1056\n",
].join("\n");

for (const [format, content, gpuHours] of [
  ["aws-cur", CUR, 24 * 2 * 8],
  ["azure-cost-details", rows("azure-unused-capacity.csv"), 24 * 8],
  ["gcp-export", rows("gcp-same-commitment.csv"), 8],
  ["oci-cost-report", rows("oci-cost-report.csv"), 2 * 8],
  ["focus", rows("gcp-focus-commitment.csv"), 8],
]) {
  test(`${format}: plain, gzipped and in a ZIP file, the mix is the command line's`, async () => {
    const page = await mix();
    // The names say nothing of the content.
    const paths = [content, gzipSync(content), zipSync({ "part.csv": Buffer.from(content) })].map((file, index) =>
      written(`${format}-${index}.txt`, file),
    );
    const bill = printed("bill", paths[0]);
    assert.equal(bill.format, format);
    for (const path of paths) {
      assert.deepEqual(await open(page, path), mixOf(path));
      assert.match(await textOf(page, "read"), new RegExp(`\\(a cloud bill\\).*GPU-hours\\s+${gpuHours}\\s`, "s"));
    }
    assert.deepEqual(page.logged, []);
  });
}

test("a month's bill gives one mix, whole or in parts", async () => {
  const path = "examples/bill/november.csv.gz";
  const [header, ...lines] = gunzipSync(readFileSync(path)).toString().trimEnd().split("\n");
  const part = (name, some) => written(name, `${[header, ...some].join("\n")}\n`);
  const [page, expected] = [await mix(), mixOf(path)];
  assert.deepEqual(await open(page, part("whole.csv", lines)), expected);
  assert.deepEqual(await open(page, [part("1.csv", lines.slice(0, 100)), part("2.csv", lines.slice(100))]), expected);
  assert.match(await textOf(page, "read"), /1\.csv, 2\.csv/);
});

test("a stated speed keeps the scenario's GPU for both", async () => {
  const scenario = { workload: {}, options: [{ parts: [{ ...parts[0], speed: 1 }, parts[1]] }] };
  const path = written("cur.csv", CUR);
  const result = await open(await mix(undefined, scenario), path);
  assert.deepEqual([result, result.mix.parts[0].nodes], [mixOf(path, scenario), 2]);
});

test("a gzipped usage file is read as the plain one is", async () => {
  const plain = "examples/decision/sacct.txt";
  const [packed, expected] = [written("sacct.gz", gzipSync(readFileSync(plain))), mixOf(plain)];
  assert.deepEqual([await open(await mix(), packed), mixOf(packed)], [expected, expected]);
});

test("both refuse a bill with no GPUs, for the same reason", async () => {
  const [page, path] = [await mix(), written("cpus.csv", CUR.replace("p4d.24xlarge", "m5.large"))];
  await open(page, path);
  for (const said of [await textOf(page, "fault"), gpucost(["demand", path]).stderr])
    assert.match(said, /this bill shows no hours of GPUs/i);
});

test("the command line refuses a window on a bill", () => {
  const { status, stderr } = gpucost(["demand", written("cur.csv", CUR), "--from", "2026-11-01"]);
  assert.notEqual(status, 0);
  assert.match(stderr, /does not apply to a cloud bill/);
});

test("a page with no reader for bills says so, and takes none for a time series", async () => {
  const page = await mix("");
  await open(page, written("azure.csv", rows("azure-unused-capacity.csv")));
  assert.match(await textOf(page, "fault"), /^This page reads no cloud bill/);
  assert.equal(await page.getByRole("combobox", { name: "Column" }).count(), 0);
});
