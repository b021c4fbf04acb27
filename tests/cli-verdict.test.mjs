// The verdict, as each command prints it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gpucost } from "./support/command-line.mjs";
import { readJson, scratch } from "./support/helpers.mjs";

/** Runs a command on a scenario. Lines that were wrapped are joined again. */
function printed([command, ...flags], scenario) {
  const { status, stdout, stderr } = gpucost([command, "-", ...flags], JSON.stringify(scenario));
  assert.equal(status, 0, stderr);
  return stdout.replace(/\n {2}(?=\S)(?!\d+ +\$)/g, " ");
}

function saved(name, content) {
  const file = join(scratch(), name);
  writeFileSync(file, content);
  return file;
}

/** The items of the list under a heading. */
const itemsUnder = (heading, text) =>
  text
    .split("\n\n")
    .find((block) => block.startsWith(heading))
    ?.match(/^- .*/gm) ?? [];

function assertInOrder(text, ...parts) {
  parts.reduce((from, part) => {
    const at = text.indexOf(part, from);
    assert.ok(at >= 0, `"${part}" is missing or out of order in:\n${text}`);
    return at;
  }, 0);
}

const dollars = (text) => Number(text.replace(/[$,]/g, ""));
const contract = (name, months, perGpuHour, more) => ({
  name,
  offer: { gpus: 8 },
  plan: { kind: "reserved", months, perGpuHour, ...more },
});
const UNEQUAL_TERMS = {
  workload: { gpus: 128 },
  options: [contract("A", 12, 2.6), contract("B", 24, 2.2), contract("C", 36, 2.15, { prepay: "50%" })],
};

const TRAFFIC = { model: "llama-3.3-70b", promptTokens: 1000, tokensPerRequest: 1000, requestsPerSecond: 50 };

/** The first option cannot meet the latency target, so positions in a result differ from those in the scenario. */
const WITH_ONE_LEFT_OUT = {
  months: 12,
  workload: { ...TRAFFIC, secondsPerToken: "15 ms" },
  options: [
    { name: "Slow", offer: { gpus: 8, hourly: 1, accelerator: "l4" } },
    { name: "Fast", offer: { gpus: 8, hourly: 60, accelerator: "b200" } },
    { name: "API", api: { input: 0.1, output: 0.1 } },
  ],
};

test("compare gives the winner and its lead, then thresholds, doubts, the price to beat and assumptions", () => {
  const text = printed(["compare"], UNEQUAL_TERMS);
  assertInOrder(
    text,
    "Cheapest over 36 months, but in doubt: B, with the GPUs busy 100% of the time\n",
    "This holds unless\n- the work ends at the horizon (then C wins)",
    "Doubts\n",
    "- B wins below $2.32 a GPU-hour, and is at $2.20",
    "Largest assumptions\n",
  );
  // Each month is paid at its end. Half of C is paid at the start.
  const factors = Array.from({ length: 36 }, (_, month) => 1.1 ** (-(month + 1) / 12)).reduce((a, b) => a + b);
  const hours = 128 * 730;
  const lead = (hours * 2.15 * (36 + factors)) / 2 - hours * 2.2 * factors;
  assert.ok(Math.abs(dollars(/^B costs (\S+) \(5%\) less than C, in present value/m.exec(text)[1]) - lead) <= 1);
});

test("a stated utilization stays out of the headline, and typed prices have no date", () => {
  const text = printed(["compare"], { ...UNEQUAL_TERMS, workload: { gpus: 128, utilization: "100%" } });
  assert.match(text, /^Cheapest.*: B\n/);
  assert.doesNotMatch(text, /Catalog prices/);
});

test("finance, advise and every what-if print the verdict of compare, and beside CSV on standard error", () => {
  const rate = ["--path", "/options/1/plan/perGpuHour", "--from", "1", "--to", "3"];
  const ranges = saved("ranges.json", JSON.stringify({ "/discountRate": { low: "5%", high: "15%" } }));
  const tabled = [
    ["finance"],
    ["sweep", ...rate],
    ["sensitivity"],
    ["simulate", "--ranges", ranges, "--draws", "5"],
    ["flexibility"],
  ];
  const verdict = /busy 100% of the time\nB costs .*?\nDoubts\n.*?\n\n/s;
  const [expected] = verdict.exec(printed(["compare"], UNEQUAL_TERMS));
  const solve = ["solve", ...rate, "--option", "B", "--against", "C"];
  for (const args of [...tabled, solve, ["advise"]])
    assertInOrder(printed(args, UNEQUAL_TERMS), "but in doubt", expected, "Largest assumptions");
  assert.match(printed(solve, UNEQUAL_TERMS), /^B is cheaper until 2\.31\d*\./);
  for (const [command, ...flags] of tabled) {
    const { stdout, stderr } = gpucost([command, "-", ...flags, "--csv"], JSON.stringify(UNEQUAL_TERMS));
    assertInOrder(stderr, "but in doubt: B", "This holds unless", "Doubts");
    assert.doesNotMatch(stdout, /in doubt/);
  }
});

test("three thresholds and three assumptions are shown, and --assumptions lists all with their sources", () => {
  const peaked = {
    months: 12,
    workload: { ...TRAFFIC, peakRequestsPerSecond: 150 },
    options: [{ offer: "hyperstack/b200" }, { api: "nebius/llama-3.3-70b-instruct" }],
  };
  const { assumptions } = JSON.parse(printed(["compare", "--json"], peaked));
  assert.ok(assumptions.filter(({ unless }) => unless).length > 3);
  const brief = printed(["compare"], peaked);
  assert.deepEqual(
    ["This holds unless", "Largest assumptions"].map((heading) => itemsUnder(heading, brief).length),
    [3, 3],
  );
  assert.match(brief, /^Catalog prices are as of 20\d\d/m);
  const whole = printed(["compare", "--assumptions"], peaked).replace(/\s+/g, " ");
  assertInOrder(whole, ...assumptions.flatMap(({ name, shown, source, path }) => [name, shown, source, path]));
});

test("an option that cannot do the work is named with its reason, and a warning names the right one of the others", () => {
  for (const args of [["compare"], ["finance"], ["flexibility"], ["advise"]])
    assert.match(itemsUnder("Left out (1)", printed(args, WITH_ONE_LEFT_OUT))[0], /^- Slow: .*secondsPerToken/);
  const stored = { ...WITH_ONE_LEFT_OUT, workload: { ...WITH_ONE_LEFT_OUT.workload, storage: "1 PB" } };
  assert.match(itemsUnder("Warnings", printed(["compare"], stored)).join("\n"), /^- Fast: .*storage/m);
});

test("a sweep shows where an option cannot do the work, and CSV leaves that cell empty", () => {
  const scenario = { ...WITH_ONE_LEFT_OUT, months: 1, discountRate: 0, options: WITH_ONE_LEFT_OUT.options.slice(1) };
  const sweep = ["sweep", "--path", "/workload/secondsPerToken", "--from", "0.001", "--to", "0.05", "--steps", "2"];
  // 730 hours of 50 requests a second, each with 2,000 tokens at $0.10 a million.
  assert.match(printed(sweep, scenario), /^0\.001 +n\/a +\$26,280 \*\n0\.05 +\$[\d,]+ +\$26,280 \*$/m);
  assert.equal(printed([...sweep, "--csv"], scenario).split("\r\n")[1], "0.001,,26280.00,API,USD");
});

const RUN = { job: { parameters: "30B" }, tokens: "6T", deadline: "60 days", gpus: 512, accelerator: "h100-sxm" };

test("a shortlist ranks what can be used as it is, with spot and shared contracts below", () => {
  const text = printed(["shortlist"], { workload: RUN });
  const [ranked] = /^Option .*?\n\n/ms.exec(text);
  assert.doesNotMatch(ranked, /spot|shared|tpu|trn|mi3/);
  assertInOrder(text, ranked, "Cheaper if\n- you can use spot", "- other work pays", "Left out");
  assert.ok(itemsUnder("Left out", text).length <= 6);
  const { leftOut } = JSON.parse(printed(["shortlist", "--json"], { workload: RUN }));
  const whole = printed(["shortlist", "--explain"], { workload: RUN });
  assert.deepEqual(
    leftOut.filter(({ id }) => !whole.includes(id)),
    [],
  );
});

test("right-size and each stage of a pipeline give their lead", () => {
  const options = [20, 10].map((hourly) => ({ name: `At ${hourly}`, offer: { hourly, gpus: 8 } }));
  const scenario = { discountRate: 0, workload: { gpus: 8, duration: "100 h" }, options };
  const lead = "At 10 costs $1,000 (50%) less than At 20, in present value.";
  assertInOrder(printed(["right-size"], scenario), "Cheapest: At 10, on ", lead);
  const stages = ["First", "Second"].map((name) => ({ name, scenario }));
  assertInOrder(printed(["pipeline"], { stages }), "The pipeline costs $2,000", `First: ${lead}`, `Second: ${lead}`);
});

const OWN = { server: "hgx-h100", facility: "us-colo" };
const RENT = { offer: "nebius/h100-sxm" };
const OWN_RENT_OR_MIX = [
  { name: "Own", ...OWN },
  { name: "Rent", ...RENT },
  { name: "Mix", parts: [OWN, RENT] },
];

test("with growth, the mix's headline saves what the end of its curve does", () => {
  const text = printed(["mix"], {
    workload: { hourlyGpus: [32, 32, 32, 64], growth: "50%" },
    options: OWN_RENT_OR_MIX,
  });
  const [, saving] = /The mix saves (\S+) over owning all/.exec(text);
  const rows = (pattern) => [...text.matchAll(pattern)].map(([, nodes, saved]) => [Number(nodes), saved]);
  // The third year's peak is 64 × 1.5² GPUs.
  const ownAll = [(64 * 1.5 ** 2) / 8, saving];
  assert.deepEqual(rows(/^Own all +(\d+) +\S+ +(\S+)$/gm), [ownAll]);
  assert.deepEqual(rows(/^ +(\d+) +\$\S+ +(\$\S+)$/gm).at(-1), ownAll);
});

test("compare, mix and advise all size a growing cluster on its latest level", () => {
  // Six months of daily jobs of 8 GPUs: one at a time in the first two months, and five in the last two.
  const day = (index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString();
  const jobs = Array.from({ length: 180 }, (_, index) =>
    `${day(index)},${day(index + 1)},8\n`.repeat(1 + 2 * Math.floor(index / 60)),
  );
  const demand = ["--demand", saved("jobs.csv", `start,end,gpus\n${jobs.join("")}`)];
  const scenario = { options: OWN_RENT_OR_MIX.slice(1) };
  const [compared, mixed, advised] = ["compare", "mix", "advise"].map((name) => printed([name, ...demand], scenario));
  for (const text of [compared, mixed]) assert.match(text, /40 GPUs in 5 nodes/);
  assert.match(mixed.replaceAll("\n", " "), /sized on the latest level/);
  assert.match(advised, /Mix holds up to 5 nodes/);
  const [, presentValue] = /^Mix +40 +\S+ +\$(\S+)/m.exec(compared);
  for (const text of [mixed, advised]) assert.ok(text.includes(presentValue), text);
});

test("a name cannot move the cursor or forge a line of the verdict", () => {
  const forged = (option) => ({ ...option, name: `${option.name}\x1b[2J\nCheapest: forged` });
  for (const scenario of [UNEQUAL_TERMS, WITH_ONE_LEFT_OUT]) {
    const input = JSON.stringify({ ...scenario, options: scenario.options.map(forged) });
    for (const [command, ...flags] of [
      ["compare", "--assumptions"],
      ["finance", "--csv"],
    ]) {
      const { status, stdout, stderr } = gpucost([command, "-", ...flags], input);
      assert.equal(status, 0);
      assert.ok(!(stdout + stderr).includes("\x1b"));
      assert.doesNotMatch(command === "finance" ? stderr : stdout, /^Cheapest: forged/m);
    }
  }
});

test("the first example has a GPU cloud's contract as its winner, with no doubt or warning", () => {
  const text = printed(["compare"], readJson("examples/256-h100s.json"));
  assert.match(text, /^Cheapest over 36 months: Gcore, 3 years\n/);
  assert.doesNotMatch(text, /^(Warnings|Doubts|Left out)/m);
});

test("a winner that is billed for no hours is not said to lose at any price", () => {
  const options = [
    { server: "hgx-h100", facility: "us-colo" },
    { name: "Rent", offer: "aws/p5.48xlarge" },
  ];
  const { stdout } = gpucost(["compare", "-"], JSON.stringify({ workload: { gpus: 8, utilization: 0 }, options }));
  assert.match(stdout, /^Cheapest over 36 months: Rent/);
  assert.doesNotMatch(stdout, /at any price/);
});
