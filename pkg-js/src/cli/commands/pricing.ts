// The commands that price some work, or an order.
import * as gpucost from "gpucost";
import { type Command, type Printout, SCENARIO_USAGE, scenarioOf } from "../command.js";
import { showComparison } from "../comparison.js";
import { csv } from "../csv.js";
import { readJson } from "../files.js";
import { FINANCE_USAGE, showQuote } from "../finance.js";
import { Progress } from "../progress.js";
import { showShortlist } from "../shortlist.js";
import * as tables from "../tables.js";
import { describe, list } from "../text.js";
import { showPipeline, showSizes } from "../training.js";
import { writeWorkbook } from "../workbook.js";

function exported(result: gpucost.Comparison | gpucost.Shortlist | gpucost.Quote, text: () => string): Printout {
  return { result, text, csv: () => gpucost.toCsv(result), markdown: () => gpucost.toMarkdown(result) };
}

export const pricing: Record<string, Command> = {
  compare: {
    usage: `${SCENARIO_USAGE} [--explain] [--csv] [--markdown] [--xlsx FILE] ${FINANCE_USAGE}`,
    summary: "Price every option of a scenario",
    example: "examples/256-h100s.json --explain",
    flags: {
      explain: "show each line's formula and source",
      xlsx: "also write a workbook with live formulas; the flags for tax add to it",
    },
    async run(call) {
      const scenario = await scenarioOf(call);
      const result = Progress.during(call.name, () => gpucost.compare(scenario, call.options));
      await writeWorkbook(scenario, call);
      return exported(result, () => showComparison(result, "explain" in call.flags));
    },
  },
  shortlist: {
    usage: `${SCENARIO_USAGE} [--offers WORDS] [--plans LIST] [--top N] [--explain] [--csv] [--markdown]`,
    summary: "Rank the catalog's offers and plans, with the scenario's own options",
    example: "examples/256-h100s.json --offers h100 --plans on-demand,reserved",
    async run(call) {
      const [scenario, { offers, plans, top }] = [await scenarioOf(call), call.flags];
      const request = { offers, plans: plans?.trim().split(/\s*[,;]\s*/), top } as gpucost.ShortlistRequest;
      const result = Progress.during(call.name, () => gpucost.shortlist(scenario, request, call.options));
      return exported(result, () => showShortlist(result, "explain" in call.flags));
    },
  },
  "right-size": {
    usage: `${SCENARIO_USAGE} [--offers WORDS] [--explain] [--csv]`,
    summary: "Cost against time for a training run, ranked",
    example: "examples/70b-fabrics.json",
    async run(call) {
      const [scenario, { offers }] = [await scenarioOf(call), call.flags];
      const result = Progress.during(call.name, () => gpucost.rightSize(scenario, { offers }, call.options));
      return {
        result,
        text: () => showSizes(result, "explain" in call.flags),
        csv: () => csv(result, tables.sizes(result)),
      };
    },
  },
  pipeline: {
    usage: "FILE [--csv]",
    summary: "Total stages that run on different hardware",
    example: "examples/pipeline.json",
    async run({ file, options }) {
      const result = gpucost.pipeline(await readJson(file), options);
      return { result, text: () => showPipeline(result), csv: () => csv(result, tables.pipeline(result)) };
    },
  },
  quote: {
    usage: "FILE [--card FILE] [--csv] [--order-form] [--markdown]",
    summary: "What a facility bills for an order",
    example: "examples/order.json --card examples/rate-cards/usd.json",
    flags: {
      card: "the rate card, in place of the order's own",
      "order-form": "print CSV with quantities, unit prices, both invoices and each year",
    },
    async run({ file, flags: { card, "order-form": isForm }, options }) {
      const order = { ...(await readJson<object>(file)), "/rateCard": card && (await readJson(card)) };
      const result = gpucost.quote(order as object as gpucost.Order, options);
      const form = (): string => gpucost.toCsv(result, { table: "order" });
      return isForm ? { result, text: form, csv: form } : exported(result, () => showQuote(result));
    },
  },
  verify: {
    usage: "FILE --card FILE [--today DATE]",
    summary: "Check a quote against your own rate card",
    example: "quote.json --card examples/rate-cards/usd.json",
    async run({ file, flags: { card = "", today = new Date().toISOString().slice(0, 10) }, options }) {
      const result = gpucost.verify(await readJson(file), await readJson(card), { today }, options);
      return {
        result,
        hasFailed: !result.valid,
        text: () => list("The quote is not valid", result.differences.map(describe)) || "The quote is valid.",
      };
    },
  },
};
