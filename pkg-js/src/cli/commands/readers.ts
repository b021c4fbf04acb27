// The commands that read usage, bills and prices.
import * as gpucost from "gpucost";
import type { BillOptions } from "gpucost/import";
import { showBill } from "../bill.js";
import { catalogTables, showCatalog, showPrices } from "../catalog.js";
import { type Command, demandOf, report } from "../command.js";
import { csv } from "../csv.js";
import { showDemand } from "../decisions.js";
import { readPieces, UsageError } from "../files.js";
import { READING_FLAGS } from "../flags.js";
import { items } from "../lists.js";
import * as tables from "../tables.js";
import { printableJson } from "../text.js";

const SECTIONS = Object.keys({
  offers: true,
  servers: true,
  facilities: true,
  tariffs: true,
  accelerators: true,
  models: true,
  inference: true,
  rates: true,
  apis: true,
} satisfies Record<gpucost.Section, true>) as gpucost.Section[];

export const readers: Record<string, Command> = {
  demand: {
    operands: "<FILE>",
    flags: ["from", "to", ...READING_FLAGS, ["--csv", "print the GPUs of each hour"]],
    summary: "Read a time series, a list of jobs, sacct output or the demand in a cloud bill",
    example: "examples/decision/sacct.txt",
    async run(call) {
      const result = await demandOf(call.file, call);
      return { result, text: () => showDemand(result), csv: () => csv(result, tables.demand(result)) };
    },
  },
  shape: {
    required: ["kind", "peak"],
    flags: ["base", "on", "off", "csv"],
    summary: "Make up demand: office-hours, weeks-on-and-off or base-with-bursts. It prints a usage file",
    example: "--kind office-hours --peak 256 --base 64",
    async run({ flags: { kind, peak, base, on, off } }) {
      const result = gpucost.demandShape({ kind, peak, base, on, off } as gpucost.DemandShape);
      return { result, text: () => tables.demand(result).flat().join("\n") };
    },
  },
  bill: {
    operands: "<FILE...>",
    flags: ["scenario", "months", "dateOrder", "csv"],
    summary: "Where a cloud bill went, and the same work as a scenario. Several files are the parts of one export",
    example: "examples/bill/november.csv.gz",
    async run({ words, flags, options }) {
      const { readBill } = await import("gpucost/import");
      const request = { months: flags.months, dateOrder: flags.dateOrder } as BillOptions;
      const result = readBill(words.map(readPieces), request, options);
      if (!flags.scenario) return { result, text: () => showBill(result), csv: () => csv(result, tables.bill(result)) };
      report(result.warnings);
      if (!result.scenario) throw new UsageError("a scenario needs GPU-hours and their cost, and this bill lacks them");
      return { result: result.scenario, text: () => printableJson(result.scenario) };
    },
  },
  prices: {
    operands: "<FILE>",
    flags: [
      "provider",
      "today",
      ["--as-of <DATE>", "the day of the download, for a file that has no dates"],
      ["--accept <LIST>", "ids or providers whose prices replace even a better-graded catalog price"],
      "sheet",
      "csv",
    ],
    summary: "Read a price feed or sheet, and show what changed. --json prints a catalog",
    example: "quotes.csv --json > prices.json",
    async run({ file, flags: { provider, today, sheet, asOf, accept, json }, options }) {
      const { readPrices } = await import("gpucost/import");
      const request = { provider, today, sheet, asOf, accept: accept === undefined ? undefined : items(accept) };
      const result = readPrices(readPieces(file), request, options);
      if (json) report(result.warnings);
      return { result, text: () => showPrices(result), csv: () => csv(result, tables.prices(result)) };
    },
  },
  catalog: {
    operands: "[WORDS...]",
    flags: ["csv"],
    summary: "List or search the catalog. A first word such as models, accelerators or apis names a section",
    example: "aws h100",
    async run({ words, options }) {
      const section = SECTIONS.find((name) => name === words[0]?.toLowerCase());
      const search = words.slice(section ? 1 : 0).join(" ");
      const entries = gpucost.catalog.list({ section, search }, options);
      const apis = !section || section === "apis" ? gpucost.apis(search, options) : [];
      const rates = !section || section === "rates" ? gpucost.referenceRates(search, options) : [];
      return {
        result: [...entries, ...apis],
        text: () => showCatalog(entries, apis, rates),
        csv: () => csv(entries, catalogTables(entries, apis)),
      };
    },
  },
};
