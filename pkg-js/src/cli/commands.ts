import * as gpucost from "gpucost";
import type { BillOptions } from "gpucost/import";
import { showBill } from "./bill.js";
import { showCatalog, showPrices } from "./catalog.js";
import {
  type Call,
  type Command,
  DEMAND_USAGE,
  demandOf,
  type Printout,
  reportDemand,
  SCENARIO_USAGE,
  scenarioOf,
} from "./command.js";
import { showComparison } from "./comparison.js";
import * as decisions from "./decisions.js";
import { readJson, readObject, readPieces, UsageError } from "./files.js";
import { showFinance, showQuote } from "./finance.js";
import { showShortlist } from "./shortlist.js";
import { describe, list, printable } from "./text.js";
import * as training from "./training.js";
import * as whatIf from "./what-if.js";

function exported(result: gpucost.Comparison | gpucost.Shortlist | gpucost.Quote, text: () => string): Printout {
  return { result, text, csv: () => gpucost.toCsv(result), markdown: () => gpucost.toMarkdown(result) };
}

/** A command that asks something of a scenario. */
function question<Request, Result>(
  usage: string,
  summary: string,
  ask: (scenario: gpucost.Scenario, request: Request, options: gpucost.CatalogOption) => Result,
  request: (flags: Call["flags"]) => unknown,
  show: (result: Result, request: Request, resolved: () => gpucost.Scenario) => string,
): Command {
  return {
    usage: `${SCENARIO_USAGE} ${usage}`,
    summary,
    async run(call) {
      const scenario = await scenarioOf(call);
      const asked = (await request(call.flags)) as Request;
      const result = ask(scenario, asked, call.options);
      return { result, text: () => show(result, asked, () => gpucost.resolve(scenario, call.options)) };
    },
  };
}

const optionalFile = (path?: string): Promise<unknown> | undefined => (path ? readObject(path) : undefined);

export const commands: Record<string, Command> = {
  compare: {
    usage: `${SCENARIO_USAGE} [--explain] [--csv] [--markdown]`,
    summary: "Price every option of a scenario",
    async run(call) {
      const result = gpucost.compare(await scenarioOf(call), call.options);
      return exported(result, () => showComparison(result, "explain" in call.flags));
    },
  },
  shortlist: {
    usage: `${SCENARIO_USAGE} [--offers WORDS] [--plans LIST] [--top N] [--explain] [--csv] [--markdown]`,
    summary: "Rank the catalog's offers and plans, with the scenario's own options",
    async run(call) {
      const { offers, plans, top } = call.flags;
      const request = { offers, plans: plans?.split(","), top } as gpucost.ShortlistRequest;
      const result = gpucost.shortlist(await scenarioOf(call), request, call.options);
      return exported(result, () => showShortlist(result, "explain" in call.flags));
    },
  },
  "right-size": {
    usage: `${SCENARIO_USAGE} [--offers WORDS] [--explain]`,
    summary: "Cost against time for a training run, ranked",
    async run(call) {
      const result = gpucost.rightSize(await scenarioOf(call), { offers: call.flags.offers }, call.options);
      return { result, text: () => training.showSizes(result, "explain" in call.flags) };
    },
  },
  pipeline: {
    usage: "FILE",
    summary: "Total stages that run on different hardware",
    async run({ file, options }) {
      const result = gpucost.pipeline(await readJson(file), options);
      return { result, text: () => training.showPipeline(result) };
    },
  },
  quote: {
    usage: "FILE [--card FILE] [--csv] [--markdown]",
    summary: "What a facility bills for an order",
    async run({ file, flags, options }) {
      const order = flags.card
        ? { ...(await readObject<object>(file)), rateCard: await readObject(flags.card) }
        : await readJson(file);
      const result = gpucost.quote(order as gpucost.Order, options);
      return exported(result, () => showQuote(result));
    },
  },
  verify: {
    usage: "FILE --card FILE [--today DATE]",
    summary: "Check a quote against your own rate card",
    async run({ file, flags: { card = "", today = new Date().toISOString().slice(0, 10) }, options }) {
      const result = gpucost.verify(await readJson(file), await readJson(card), { today }, options);
      return {
        result,
        hasFailed: !result.valid,
        text: () => list("The quote is not valid", result.differences.map(describe)) || "The quote is valid.",
      };
    },
  },
  finance: question(
    "[--tax-rate RATE] [--depreciation METHOD] [--baseline NAME]",
    "Peak cash, after-tax cost, NPV and IRR",
    gpucost.finance,
    ({ "tax-rate": taxRate, depreciation, baseline }) => ({
      taxRate,
      baseline,
      depreciation: /^\d/.test(depreciation ?? "") ? { decliningBalance: depreciation } : depreciation,
    }),
    showFinance,
  ),
  demand: {
    usage: `FILE ${DEMAND_USAGE}`,
    summary: "Read a time series, a list of jobs or sacct output",
    async run(call) {
      const result = await demandOf(call.file, call);
      return { result, text: () => decisions.showDemand(result) };
    },
  },
  shape: {
    usage: "--kind KIND --peak GPUS [--base GPUS] [--on HOURS] [--off HOURS]",
    summary: "Make up demand: office-hours, weeks-on-and-off or base-with-bursts. It prints a usage file",
    async run({ flags: { kind, peak, base, on, off } }) {
      const result = gpucost.demandShape({ kind, peak, base, on, off } as gpucost.DemandShape);
      return {
        result,
        text: () => ["hour,gpus", ...result.hourlyGpus.map((gpus, hour) => `${hour},${gpus}`)].join("\n"),
      };
    },
  },
  mix: question(
    "[--option NAME]",
    "The cheapest mix, and what it saves",
    gpucost.analyzeMix,
    ({ option }) => ({ option }),
    decisions.showMix,
  ),
  route: {
    usage: "FILE --demand FILE [--option NAME] [--spot-under HOURS] [--urgent-under HOURS] [--urgent-priority N]",
    summary: "Replay jobs through a hybrid policy",
    async run(call) {
      const {
        demand = "",
        option,
        "spot-under": spotUnder,
        "urgent-under": urgentUnder,
        "urgent-priority": urgentPriority,
      } = call.flags;
      const { jobs } = reportDemand(demand, await demandOf(demand, call, true));
      if (!jobs) throw new UsageError(`${demand} is a time series, and routing needs a list of jobs`);
      const result = gpucost.route(
        await readJson(call.file),
        { jobs, option, spotUnder, urgentUnder, urgentPriority },
        call.options,
      );
      return { result, text: () => decisions.showRouting(result) };
    },
  },
  sweep: question(
    "--path PATH --from VALUE --to VALUE [--steps N] [--by PATH] [--by-values LIST]",
    "Every option at each value of one input, or two",
    gpucost.sweep,
    ({ path, from, to, steps = 11, by, "by-values": values }) => ({
      path,
      from,
      to,
      steps,
      by: by && { path: by, values: values?.split(",") },
    }),
    whatIf.showSweep,
  ),
  solve: question(
    "--path PATH --option NAME --against NAME --from VALUE --to VALUE",
    "The value at which the cheaper of two options changes",
    gpucost.solve,
    ({ path, option, against, from, to }) => ({ path, option, against, from, to }),
    whatIf.showSolution,
  ),
  sensitivity: question(
    "[--ranges RANGES] [--swing SHARE] [--option NAME] [--against NAME]",
    "The inputs that move the decision most",
    gpucost.sensitivity,
    async ({ ranges, swing, option, against }) => ({ ranges: await optionalFile(ranges), swing, option, against }),
    whatIf.showSensitivity,
  ),
  simulate: question(
    "--ranges RANGES [--draws N] [--seed N]",
    "Percentiles, and each option's chance of being cheapest",
    gpucost.simulate,
    async ({ ranges, draws, seed }) => ({ ranges: await optionalFile(ranges), draws, seed }),
    whatIf.showSimulation,
  ),
  flexibility: question(
    "[--month N] [--share SHARE] [--price-trend CHANGE] [--price-rise CHANGE]",
    "Each option's cost if the work shrinks, or rental prices fall or rise",
    gpucost.flexibility,
    ({ month, share, "price-trend": priceTrend, "price-rise": priceRise }) => ({ month, share, priceTrend, priceRise }),
    whatIf.showFlexibility,
  ),
  advise: question(
    "[--factors FILE]",
    "Cloud, own or hybrid, with reasons",
    gpucost.advise,
    ({ factors }) => (factors ? readJson(factors) : {}),
    decisions.showAdvice,
  ),
  bill: {
    usage: "FILE… [--scenario] [--months N] [--date-order ORDER]",
    summary: "Where a cloud bill went, and the same work as a scenario",
    async run({ words, flags, options }) {
      const { readBill } = await import("gpucost/import");
      const request = { months: flags.months, dateOrder: flags["date-order"] } as BillOptions;
      const result = readBill(words.map(readPieces), request, options);
      if (!flags.scenario) return { result, text: () => showBill(result) };
      for (const warning of result.warnings) console.error(printable(describe(warning)));
      if (!result.scenario) throw new UsageError("the bill shows no GPU-hours, so it gives no scenario");
      return { result: result.scenario, text: () => JSON.stringify(result.scenario) };
    },
  },
  prices: {
    usage: "FILE [--provider NAME] [--today DATE]",
    summary: "Read a price feed or sheet, and show what changed. --json prints a catalog",
    async run({ file, flags: { provider, today }, options }) {
      const { readPrices } = await import("gpucost/import");
      const result = readPrices(readPieces(file), { provider, today }, options);
      return { result, text: () => showPrices(result) };
    },
  },
  catalog: {
    usage: "[WORDS…]",
    summary: "List or search the catalog",
    async run({ words, options }) {
      const result = gpucost.catalog.list(words.join(" "), options);
      return { result, text: () => showCatalog(result, gpucost.referenceRates(words.join(" "), options)) };
    },
  },
};
