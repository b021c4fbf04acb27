import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { analyzeMix, readDemand } from "gpucost";
import { readBill } from "gpucost/import";
import { scratch } from "./support/helpers.mjs";
import { box, json, press, resultOf, script, show, textOf, type, visit } from "./support/pages.mjs";

const parts = [
  { name: "Owned", server: "hgx-h100" },
  { name: "Rented", offer: "aws/p5.48xlarge" },
];
const mix = (attributes = "", options = {}, stated = parts) =>
  show(
    `${script()}<gpucost-mix id="mix" ${attributes}>${json({ workload: {}, options: [{ parts: stated }] })}</gpucost-mix>`,
    options,
  );
const ownedOf = async (page) => (await resultOf(page)).mix.parts[0].nodes;
const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);

async function open(page, path) {
  await page.locator("input[type=file]").setInputFiles(path);
  await resultOf(page);
}

function written(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

const hourly = (header, cells, hours = 48) =>
  [
    header,
    ...Array.from(
      { length: hours },
      (_, hour) => `${new Date(Date.UTC(2026, 8, 1, hour)).toISOString()},${cells(hour)}`,
    ),
  ].join("\n");

test("a usage file is read in the page, and both sides of a link are told that it lacks the file", async () => {
  const page = await mix();
  await open(page, "examples/decision/sacct.txt");
  assert.match(await textOf(page, "doubts"), /never started/);
  const { hourlyGpus, largestJob } = readDemand(readFileSync("examples/decision/sacct.txt"));
  assert.deepEqual(await resultOf(page), analyzeMix({ workload: { hourlyGpus, largestJob }, options: [{ parts }] }));
  await page.getByText("Priced on hgx-h100 (8 × h100-sxm), aws/p5.48xlarge").waitFor();
  await press(page, "Copy link");
  await page.getByText("The link does not hold your file").waitFor();
  assert.match(await textOf(await visit(page.url()), "notices"), /made with a file/);
  assert.deepEqual(
    [...new Set(page.asked)].filter((path) => path !== "/favicon.ico"),
    ["/", "/elements.js"],
  );
});

for (const locale of ["en-US", "de-DE", "fr-FR"]) {
  test(`${locale}: it shows what it read, and the reader settles the column, the unit and the window`, async () => {
    const page = await mix("", { locale });
    await open(
      page,
      written(
        "use.csv",
        hourly("Time,Allocated GPUs,Total GPUs", (hour) => `${hour < 24 ? 16 : 32},64`),
      ),
    );
    assert.match(await textOf(page, "read"), /use\.csv.*Allocated GPUs.*Hours\s+48\s+Peak GPUs\s+32/s);
    await choose(page, "Column", "Total GPUs");
    assert.equal(await ownedOf(page), 8);
    await choose(page, "Column", "Allocated GPUs");
    await page.getByLabel("Until the start of").fill("2026-09-02");
    assert.equal(await ownedOf(page), 2);
    assert.match(await textOf(page, "schedule"), /Owned\s+buy 2/);
    await choose(page, "Its numbers are", "percent");
    await type(box(page, "GPUs at 100%"), "200");
    assert.equal(await ownedOf(page), 4);
  });
}

test("it asks for the order of dates, and lets gaps count as idle", async () => {
  const page = await mix();
  await open(page, written("a.csv", "time,gpus\n01/02/2026,8\n02/02/2026,8"));
  assert.doesNotMatch(await textOf(page, "fault"), /dateOrder/);
  await choose(page, "Its dates start with", "dmy");
  assert.equal(await ownedOf(page), 1);
  const rows = hourly("time,gpus", () => 16, 240).split("\n");
  await open(page, written("gaps.csv", [...rows.slice(0, 13), ...rows.slice(-12)].join("\n")));
  assert.equal(await ownedOf(page), 2);
  assert.match(await textOf(page, "doubts"), /216/);
  await choose(page, "Hours with no reading", "zero");
  assert.equal(await ownedOf(page), 0);
});

test("a corrected file can be chosen again, and a refused one keeps its own name", async () => {
  const page = await mix();
  const path = written(
    "use.csv",
    hourly("time,gpus", () => 16),
  );
  await open(page, path);
  writeFileSync(
    path,
    hourly("time,gpus", () => 24),
  );
  await open(page, path);
  assert.equal(await ownedOf(page), 3);
  await open(page, written("notes.txt", "Nothing to see"));
  await textOf(page, "fault");
  assert.deepEqual(
    [
      await page.getByText("use.csv").count(),
      await page.getByRole("option", { name: "Your file: notes.txt" }).count(),
      page.logged,
    ],
    [0, 1, []],
  );
});

test("a large file is read in a worker", async () => {
  const page = await mix();
  await open(
    page,
    written(
      "year.csv",
      hourly("time,gpus", () => 16, 8760),
    ),
  );
  assert.deepEqual([await ownedOf(page), page.workers().length], [2, 1]);
});

test("a cloud bill loads its reader only then", async () => {
  const page = await mix('bill-reader="import.js"');
  await open(page, "examples/decision/sacct.txt");
  assert.ok(!page.asked.includes("/import.js"));
  await open(page, "examples/bill/november.csv.gz");
  assert.match(await textOf(page, "read"), /a cloud bill/);
  const { hourlyGpus } = readBill(readFileSync("examples/bill/november.csv.gz"));
  assert.deepEqual(await resultOf(page), analyzeMix({ workload: { hourlyGpus }, options: [{ parts }] }));
});

test("small fixed parts work, and spot and on demand share one band", async () => {
  const spot = { name: "Spot", offer: "aws/p5.48xlarge", plan: "spot", nodes: 2 };
  const page = await mix("", {}, [{ ...parts[0], nodes: 2 }, spot, parts[1]]);
  assert.equal(await ownedOf(page), 2);
  assert.match(await textOf(page, "legend"), /Spot: .* \+ Rented: /);
});

test("a mix that loses says so in its headline", async () => {
  const page = await mix("", {}, [{ ...parts[0], nodes: 200 }, parts[1]]);
  assert.match(await textOf(page, "verdict"), /more than with/);
});
