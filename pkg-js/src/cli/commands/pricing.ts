// The commands that price some work, or an order.
import * as gpucost from "gpucost";
import { type Call, type Command, type Printout, scenarioOf } from "../command.js";
import { showComparison } from "../comparison.js";
import { csv } from "../csv.js";
import { asStated, readJson, UsageError } from "../files.js";
import { showQuote } from "../finance.js";
import { FINANCE_FLAGS } from "../flags.js";
import { items } from "../lists.js";
import { BENCHMARK_FLAGS, benchmarkAt, REQUEST_LOG_FLAGS, trafficOf } from "../measurements.js";
import { MODEL_FLAG, withModel } from "../model.js";
import { Progress } from "../progress.js";
import { showShortlist } from "../shortlist.js";
import * as tables from "../tables.js";
import { describe, list } from "../text.js";
import { pipelineVerdict, showPipeline, showSizes } from "../training.js";
import { oldPrices, showVerdict } from "../verdict.js";
import { writeWorkbook } from "../workbook.js";

/** The core's exports have the dates of the prices, and the core has no clock, so their age goes to standard error. */
function exported(result: gpucost.Comparison | gpucost.Shortlist | gpucost.Quote, text: () => string): Printout {
  const noted = (exportedText: string): string => {
    const notice = "pricesAsOf" in result ? oldPrices(result.pricesAsOf) : "";
    if (notice) console.error(notice);
    return exportedText;
  };
  return { result, text, csv: () => noted(gpucost.toCsv(result)), markdown: () => noted(gpucost.toMarkdown(result)) };
}

/** The word "any", a JSON file with a list of servers, or catalog ids. */
async function serversOf(flag: string): Promise<gpucost.VerifyOptions["servers"]> {
  if (flag === "any") return flag;
  return /\.json$/i.test(flag) ? readJson(flag) : items(flag);
}

/** The scenario file, with the model, the request log and the benchmark that the flags name. */
async function withOwnFiles(call: Call): Promise<gpucost.Scenario> {
  const scenario = await withModel(await scenarioOf(call), call);
  return { ...scenario, ...(await trafficOf(call)), ...(await benchmarkAt("/workload/measured", call)) };
}

/** The scenario, with one more option for each file of `--quotes`. */
async function withQuotes(scenario: gpucost.Scenario, files?: string): Promise<gpucost.Scenario> {
  if (!files) return scenario;
  const stated = asStated(scenario);
  const quoted = items(files).map(async (file) => {
    const { option, currency } = asStated(await readJson<gpucost.Quote>(file));
    if (!option) throw new UsageError(`${file} is no quote for rented GPUs; make one with gpucost quote FILE --json`);
    if (currency !== (stated.currency ?? "USD") && !stated.exchangeRates)
      throw new UsageError(
        `${file} is in ${currency}; give the scenario "currency": "${currency}", or "exchangeRates"`,
      );
    return option;
  });
  return Object.assign(scenario, { "/options": [stated.options ?? [], await Promise.all(quoted)].flat() });
}

export const pricing: Record<string, Command> = {
  compare: {
    operands: "<FILE>",
    flags: [
      "demand",
      MODEL_FLAG,
      ["--quotes <LIST>", "files of quotes for rented GPUs, each of which becomes an option"],
      "assumptions",
      ["--explain", "show each line's formula and source, and every assumption"],
      "csv",
      "markdown",
      ["--xlsx <FILE>", "also write a workbook with live formulas; the flags for tax add to it"],
      ["--force", "let --xlsx replace a file that exists"],
      ...FINANCE_FLAGS,
      ...BENCHMARK_FLAGS,
      ...REQUEST_LOG_FLAGS,
    ],
    summary: "Price every option of a scenario, and give the winner, its lead and the price to beat",
    example: "examples/256-h100s.json --explain",
    async run(call) {
      const scenario = await withQuotes(await withOwnFiles(call), call.flags.quotes);
      const result = Progress.during(call.name, () => gpucost.compare(scenario, call.options));
      await writeWorkbook(scenario, call);
      return exported(result, () => showComparison(result, call.detail));
    },
  },
  shortlist: {
    operands: "<FILE>",
    flags: [
      "demand",
      MODEL_FLAG,
      "offers",
      "plans",
      "top",
      "assumptions",
      "explain",
      "csv",
      "markdown",
      ...BENCHMARK_FLAGS,
      ...REQUEST_LOG_FLAGS,
    ],
    summary: "Rank the catalog's offers and plans, with the scenario's own options",
    example: "examples/256-h100s.json --offers h100 --plans on-demand,reserved",
    async run(call) {
      const [scenario, { offers, plans, top }] = [await withOwnFiles(call), call.flags];
      const request = { offers, plans: plans && items(plans), top } as gpucost.ShortlistRequest;
      const result = Progress.during(call.name, () => gpucost.shortlist(scenario, request, call.options));
      return exported(result, () => showShortlist(result, call.detail));
    },
  },
  "right-size": {
    operands: "<FILE>",
    flags: ["demand", MODEL_FLAG, "offers", "assumptions", "explain", "csv"],
    summary: "Cost against time for a training run, ranked",
    example: "examples/70b-fabrics.json",
    async run(call) {
      const [scenario, { offers }] = [await withOwnFiles(call), call.flags];
      const result = Progress.during(call.name, () => gpucost.rightSize(scenario, { offers }, call.options));
      return {
        result,
        text: () => showSizes(result, call.detail),
        csv: () => csv(result, tables.sizes(result), showVerdict(result, call.detail, { isOfCatalog: true })),
      };
    },
  },
  pipeline: {
    operands: "<FILE>",
    flags: ["assumptions", "csv"],
    summary: "Total stages that run on different hardware",
    example: "examples/pipeline.json",
    async run({ file, detail, options }) {
      const result = gpucost.pipeline(await readJson(file), options);
      return {
        result,
        text: () => showPipeline(result, detail),
        csv: () => csv(result, tables.pipeline(result), pipelineVerdict(result, detail)),
      };
    },
  },
  quote: {
    operands: "<FILE>",
    flags: [
      ["--card <FILE>", "the rate card, in place of the order's own"],
      "csv",
      ["--order-form", "print CSV with quantities, unit prices, both invoices and each year"],
      "markdown",
    ],
    summary: "What a provider bills for an order of colocation or rented GPUs",
    example: "examples/order.json --card examples/rate-cards/usd.json",
    async run({ file, flags: { card, orderForm: isForm }, options }) {
      const order = { ...(await readJson<object>(file)), "/rateCard": card && (await readJson(card)) };
      const result = gpucost.quote(order as object as gpucost.Order, options);
      const form = (): string => gpucost.toCsv(result, { table: "order" });
      return isForm ? { result, text: form, csv: form } : exported(result, () => showQuote(result));
    },
  },
  verify: {
    operands: "<FILE>",
    required: ["card"],
    flags: ["servers", "terms", "today"],
    summary: "Check a quote against your own rate card, servers and terms",
    example: "quote.json --card examples/rate-cards/usd.json --servers hgx-h100,hgx-b200 --terms 12,36",
    async run({ file, flags, options }) {
      const { card = "", servers, terms, today = new Date().toISOString().slice(0, 10) } = flags;
      const request = { today, servers: servers && (await serversOf(servers)), terms: terms && items(terms) };
      const result = gpucost.verify(
        await readJson(file),
        await readJson(card),
        request as gpucost.VerifyOptions,
        options,
      );
      return {
        result,
        hasFailed: !result.valid,
        text: () => list("The quote is not valid", result.differences.map(describe)) || "The quote is valid.",
      };
    },
  },
};
