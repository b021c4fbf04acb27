import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { analyzeMix, readDemand } from "gpucost";
import { readBill } from "gpucost/import";
import { run, scratch } from "./support/helpers.mjs";
import { address, box, json, press, resultOf, script, show, textOf, type, visit } from "./support/pages.mjs";
import { twoDaysOf, xlsx } from "./support/xlsx.mjs";

const parts = [
  { name: "Owned", server: "hgx-h100" },
  { name: "Rented", offer: "aws/p5.48xlarge" },
];
const mix = (attributes = "", options = {}, stated = parts) =>
  show(
    `${script()}<gpucost-mix id="mix" ${attributes}>${json({ workload: {}, options: [{ parts: stated }] })}</gpucost-mix>`,
    options,
  );
const gpucost = (...words) => run("node", ["pkg-js/dist/cli.js", ...words]);
const ownedOf = async (page) => (await resultOf(page)).mix.parts[0].nodes;
const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);

async function open(page, path) {
  await page.locator("input[type=file]").setInputFiles(path);
  await resultOf(page);
}

const folder = scratch();

function written(name, text) {
  const path = join(folder, name);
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
  const { hourlyGpus, level } = readBill(readFileSync("examples/bill/november.csv.gz")).scenario.workload;
  assert.deepEqual(await resultOf(page), analyzeMix({ workload: { hourlyGpus, level }, options: [{ parts }] }));
});

test("a workbook is read with the script for bills, and the reader chooses its sheet", async () => {
  const page = await mix('bill-reader="import.js"');
  await open(page, written("one.xlsx", xlsx({ May: twoDaysOf(8) })));
  assert.equal(await ownedOf(page), 1);
  await page
    .locator("input[type=file]")
    .setInputFiles(written("two.xlsx", xlsx({ May: twoDaysOf(8), secret: twoDaysOf(16) })));
  await choose(page, "Sheet", "secret");
  assert.equal(await ownedOf(page), 2);
  assert.doesNotMatch(await tracesOf(page), /secret/);
});

/** Two days of an AWS bill, with so many of each machine in every hour. */
function billOf(machines) {
  const columns = "usage_start_date usage_end_date line_item_type product_code usage_type usage_amount unblended_cost";
  const timeOf = (hour) => new Date(Date.UTC(2026, 10, 1, hour)).toISOString();
  const rows = Array.from({ length: 48 }, (_, hour) =>
    machines.map(
      ([name, count, rate]) =>
        `${timeOf(hour)},${timeOf(hour + 1)},Usage,AmazonEC2,BoxUsage:${name},${count},${count * rate}`,
    ),
  );
  return gzipSync([columns.split(" ").map((name) => `line_item_${name}`), ...rows.flat()].join("\n"));
}

for (const [accelerator, main] of [
  ["h100-sxm", ["p5.48xlarge", 2, 55]],
  ["a100-40gb", ["p4d.24xlarge", 8, 22]],
]) {
  test(`a bill of several GPU types is priced as its scenario counts it, in ${accelerator}`, async () => {
    const bill = billOf([main, ["g5.xlarge", 40, 1]]);
    const page = await mix('bill-reader="import.js"');
    await open(page, written("bill.csv.gz", bill));
    const { workload } = JSON.parse(gpucost("bill", written("bill.csv.gz", bill), "--scenario"));
    assert.equal(workload.accelerator, accelerator);
    const asked = written("mix.json", JSON.stringify({ workload, options: [{ parts }] }));
    assert.deepEqual(await resultOf(page), JSON.parse(gpucost("mix", asked, "--json")));
    const doubts = await textOf(page, "doubts");
    assert.match(doubts, /a10g as/);
    assert.doesNotMatch(doubts, /priced here as one/);
  });
}

test("an author's stated speed keeps its meaning, whatever a bill counts in", async () => {
  const page = await mix('bill-reader="import.js"', {}, [{ ...parts[0], speed: 1 }, parts[1]]);
  await open(page, written("bill.csv.gz", billOf([["p4d.24xlarge", 8, 22]])));
  assert.equal(await ownedOf(page), 8);
  assert.match(await textOf(page, "doubts"), /a100-40gb, and each is priced here as one h100-sxm/);
});

/** All that outlives the page, with the entries in each address unpacked. */
async function tracesOf(page) {
  const { links, kept } = await page.locator("#mix").evaluate((widget) => ({
    links: [widget.link, location.href],
    kept: JSON.stringify([{ ...sessionStorage }, { ...localStorage }, history.state, document.cookie]),
  }));
  const packed = links.flatMap((link) => [...new URLSearchParams(new URL(link).hash.slice(1)).values()]);
  return [...links, kept, ...packed.map((each) => Buffer.from(each, "base64url"))].join("\n");
}

const ROWS_OF_A_BILL = [
  "Date,AccountOwnerId,SubscriptionId,Quantity",
  ...[13, 14, 15].flatMap((day) => [
    `09/${day}/2026,secret.ada@example.invalid,secret-0001,8`,
    `09/${day}/2026,secret.bo@example.invalid,secret-0002,16`,
  ]),
].join("\n");
const JOBS = [
  "JobID|User|Start|End|AllocTRES",
  "1|secret|2026-09-01T00:00:00|2026-09-03T00:00:00|gres/gpu=8,gres/gpu:secret_a=8",
  "2|secret|2026-09-01T00:00:00|2026-09-03T00:00:00|gres/gpu=16,gres/gpu:secret_b=16",
].join("\n");

for (const [kind, text] of [
  ["cells", ROWS_OF_A_BILL],
  ["columns", hourly("time,secret GPUs,more secret GPUs", () => "8,16")],
  ["GPU types", JOBS],
]) {
  test(`no choice among a file's ${kind} reaches a link or storage`, async () => {
    const page = await mix();
    await press(page, "Copy link");
    await open(page, written("secret.csv", text));
    const offered = page.locator("option[value*=secret]");
    assert.ok((await offered.count()) > 1);
    for (const option of await offered.all()) {
      await option.locator("..").selectOption(await option.getAttribute("value"));
      await resultOf(page);
      await page.locator("#mix").evaluate((widget) => widget.showLink());
      assert.doesNotMatch(await tracesOf(page), /secret/);
    }
    const opened = await visit(page.url());
    await open(opened, written("secret.csv", text));
    assert.match(await textOf(opened, "notices"), /Choose it again/);
    const option = opened.locator("option[value*=secret]").last();
    await option.locator("..").selectOption(await option.getAttribute("value"));
    assert.deepEqual(await resultOf(opened), await resultOf(page));
    assert.equal(await opened.locator("[part=notices]").count(), 0);
  });
}

const LEAKED = { shape: "file", "/column": "secret.ada@example.invalid secret-0001", "/workload/growth": "0.1" };

test("a link of 0.1.0 that quotes a file opens with its entries, and the quotation is not written back", async () => {
  await mix();
  const page = await visit(
    `${address}#mix=${Buffer.from(JSON.stringify({ v: 1, edits: LEAKED })).toString("base64url")}`,
  );
  await resultOf(page);
  assert.doesNotMatch(await tracesOf(page), /secret/);
  await open(page, written("bill.csv", ROWS_OF_A_BILL));
  assert.equal(await page.getByRole("combobox", { name: "Column" }).inputValue(), LEAKED["/column"]);
  const traces = await tracesOf(page);
  assert.doesNotMatch(traces, /secret/);
  assert.match(traces, /growth":"0.1"/);
});

test("nor does it stay in a tab's storage", async () => {
  const page = await mix();
  await resultOf(page);
  await page.evaluate(
    (edits) =>
      sessionStorage.setItem(`gpucostVisit${history.state.gpucostVisit}`, JSON.stringify(["/", [["mix", edits]]])),
    LEAKED,
  );
  await page.reload();
  assert.match(await textOf(page, "notices"), /made with a file/);
  assert.doesNotMatch(await tracesOf(page), /secret/);
});

test("small fixed parts work, and spot and on demand share one band", async () => {
  const spot = { name: "Spot", offer: "aws/p5.48xlarge", plan: "spot", nodes: 2 };
  const page = await mix("", {}, [{ ...parts[0], nodes: 2 }, spot, parts[1]]);
  assert.equal(await ownedOf(page), 2);
  assert.match(await textOf(page, "legend"), /Spot: .* \+ Rented: /);
});

test("with growth of 50%, the headline saves as much on owning all as the curve does", async () => {
  const page = await show(`${script()}<gpucost-mix></gpucost-mix>`);
  await type(box(page, /Growth of demand/), "50");
  await resultOf(page);
  const cells = await page.locator("figure", { hasText: "Total cost by" }).locator("td").allTextContents();
  const costs = cells.map((cell) => Number(cell.replace(/\D/g, "")));
  const compact = { style: "currency", currency: "USD", notation: "compact", maximumSignificantDigits: 3 };
  const [least, saving] = [Math.min(...costs), costs.at(-1) - Math.min(...costs)].map((amount) =>
    amount.toLocaleString("en-US", compact),
  );
  const headline = await textOf(page, "verdict");
  assert.ok(headline.includes(`costs ${least}: ${saving} less than owning all`), `${headline} ${least} ${saving}`);
  assert.match(await textOf(page, "assumptions"), /What was assumed/);
});

test("a mix that loses says so in its headline", async () => {
  const page = await mix("", {}, [{ ...parts[0], nodes: 200 }, parts[1]]);
  assert.match(await textOf(page, "verdict"), /more than with/);
});

test("the warnings about a file go when the next one is refused", async () => {
  const page = await mix();
  await open(page, "examples/decision/sacct.txt");
  assert.equal(await page.getByText(/never started/).count(), 1);
  await open(page, written("notes.txt", "Nothing to see"));
  await textOf(page, "fault");
  assert.equal(await page.getByText(/never started/).count(), 0);
});

test("a fleet that grows is drawn as it is in the first year, under that year's demand", async () => {
  // 16 GPUs are 2 nodes in the first year, 4 in the second and 8 in the third. The other 8 GPUs work 1 hour in 24.
  const workload = { hourlyGpus: [...Array(23).fill(16), 24] };
  const page = await show(`${script()}<gpucost-mix>${json({ workload, options: [{ parts }] })}</gpucost-mix>`);
  await type(box(page, /Growth of demand/), "100");
  await page.getByLabel("Buy more as demand grows").press("Space");
  const { ceilings, firstYearCeilings } = await resultOf(page);
  assert.deepEqual(
    [ceilings, firstYearCeilings],
    [
      ["64", "96"],
      ["16", "24"],
    ],
  );
  const chart = page.locator("figure", { hasText: "GPUs in use in the first year" });
  assert.match(await textOf(chart, "legend"), /Owned: 2 nodes/);
  const [all, owned] = await chart
    .locator("svg[role=img] path")
    .evaluateAll((paths) => paths.map((path) => path.getBBox().height));
  assert.ok(Math.abs(owned / all - 16 / 24) < 0.01);
});
