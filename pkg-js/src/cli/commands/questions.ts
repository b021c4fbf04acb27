// The commands that ask something of a scenario.
import * as gpucost from "gpucost";
import { type Call, type Command, type Context, demandOf, reportDemand, scenarioOf } from "../command.js";
import { csv, type Rows } from "../csv.js";
import { showAdvice, showMix, showRouting } from "../decisions.js";
import { readJson, UsageError } from "../files.js";
import { financeRequest, showFinance } from "../finance.js";
import { FINANCE_FLAGS, type Flag } from "../flags.js";
import { figures } from "../lists.js";
import { marginTables, marginVerdict, showMargin } from "../margin.js";
import { Progress } from "../progress.js";
import * as tables from "../tables.js";
import { inCurrency, showVerdict, type Verdict } from "../verdict.js";
import * as whatIf from "../what-if.js";

interface Question<Request, Result> extends Omit<Command, "run"> {
  ask(scenario: gpucost.Scenario, request: Request, options: gpucost.CatalogOption): Result;
  request(flags: Call["flags"]): unknown;
  show(result: Result, context: Context<Request>): string;
  tables?(result: Result): Rows[];
}

function question<Request, Result extends Omit<Verdict, "currency">>({
  ask,
  request,
  show,
  tables,
  ...help
}: Question<Request, Result>): Command {
  return {
    ...help,
    operands: "<FILE>",
    flags: ["demand", ...help.flags, "assumptions", ...(tables ? ["csv" as const] : [])],
    async run(call) {
      const scenario = await scenarioOf(call);
      const asked = (await request(call.flags)) as Request;
      const result = Progress.during(call.name, () => ask(scenario, asked, call.options));
      const resolved = (): gpucost.Scenario => gpucost.resolve(scenario, call.options);
      return {
        result,
        text: () => show(result, { request: asked, detail: call.detail, resolved }),
        csv: tables && (() => csv(result, tables(result), showVerdict(inCurrency(result, resolved()), call.detail))),
      };
    },
  };
}

const RANGE: Flag[] = [
  ["--from <VALUE>", "its first value"],
  ["--to <VALUE>", "its last value"],
];
const WITH_DEMAND = "examples/decision/scenario.json --demand examples/decision/sacct.txt";

export const questions: Record<string, Command> = {
  finance: question({
    flags: [...FINANCE_FLAGS],
    summary: "Peak cash, after-tax cost, NPV and IRR",
    example: "examples/256-h100s.json --tax-rate 21%",
    ask: gpucost.finance,
    request: financeRequest,
    show: showFinance,
    tables: tables.finance,
  }),
  margin: {
    operands: "<FILE>",
    required: [
      [
        "--per-gpu-hour <PRICE>",
        "the price that customers pay for a GPU-hour in the first year. Any price gives the floor price",
      ],
    ],
    flags: [
      ["--option <NAME>", "the option that is your fleet. Default: the first"],
      ["--price-trend <CHANGE>", "the yearly change in your price, as -15%. Default: the scenario's marketTrend"],
      ["--prepay <SHARE>", "the share of all the revenue that is paid at the start, as 20%"],
      "assumptions",
      "csv",
    ],
    summary: "For a provider: margin, floor price, break-even occupancy, IRR and debt cover",
    example: "examples/gpu-cloud.json --per-gpu-hour 3.40",
    async run({ name, file, flags: { perGpuHour, option, priceTrend, prepay }, detail, options }) {
      const scenario = await readJson<gpucost.Scenario>(file);
      const request = { perGpuHour, option, priceTrend, prepay } as gpucost.MarginRequest;
      const result = Progress.during(name, () => gpucost.margin(scenario, request, options));
      return {
        result,
        text: () => showMargin(result, detail),
        csv: () => csv(result, marginTables(result), marginVerdict(result, detail)),
      };
    },
  },
  mix: question({
    flags: ["option"],
    summary: "The cheapest mix, and what it saves",
    example: WITH_DEMAND,
    ask: gpucost.analyzeMix,
    request: ({ option }) => ({ option }),
    show: showMix,
    tables: tables.mix,
  }),
  route: {
    operands: "<FILE>",
    required: [["--demand <FILE>", "a list of jobs"]],
    flags: ["option", "spotUnder", "urgentUnder", "urgentPriority", "csv"],
    summary: "Replay jobs through a hybrid policy",
    example: `${WITH_DEMAND} --urgent-under "4 h"`,
    async run(call) {
      const { demand = "", option, spotUnder, urgentUnder, urgentPriority } = call.flags;
      const { jobs } = reportDemand(demand, await demandOf(demand, call, true));
      if (!jobs) throw new UsageError(`${demand} is a time series, and routing needs a list of jobs`);
      const scenario = await readJson<gpucost.Scenario>(call.file);
      const request = { jobs, option, spotUnder, urgentUnder, urgentPriority };
      const result = Progress.during(call.name, () => gpucost.route(scenario, request, call.options));
      return { result, text: () => showRouting(result), csv: () => csv(result, tables.routing(result)) };
    },
  },
  sweep: question({
    required: ["path", ...RANGE],
    flags: ["steps", "by", "byValues"],
    summary: "Every option at each value of one input, or two",
    example: "examples/256-h100s.json --path /workload/utilization --from 20% --to 100% --steps 5",
    ask: gpucost.sweep,
    request({ path, from, to, steps = 11, by, byValues: values }) {
      if (values && !by) throw new UsageError("--by-values needs --by, the input that they are values of");
      return { path, from, to, steps, by: by && { path: by, values: values && figures("by-values", values) } };
    },
    show: whatIf.showSweep,
    tables: tables.sweep,
  }),
  solve: question({
    required: ["path", "option", "against", ...RANGE],
    flags: [],
    summary: "The value at which the cheaper of two options changes",
    example: "examples/three-quotes.json --path /discountRate --option A --against C --from 0% --to 50%",
    ask: gpucost.solve,
    request: ({ path, option, against, from, to }) => ({ path, option, against, from, to }),
    show: whatIf.showSolution,
  }),
  sensitivity: question({
    flags: ["ranges", "swing", "option", "against"],
    summary: "The inputs that move the decision most",
    example: "examples/256-h100s.json --swing 20%",
    ask: gpucost.sensitivity,
    request: async ({ ranges, swing, option, against }) => ({
      ranges: ranges && (await readJson(ranges)),
      swing,
      option,
      against,
    }),
    show: whatIf.showSensitivity,
    tables: tables.sensitivity,
  }),
  simulate: question({
    required: ["ranges"],
    flags: ["draws", "seed"],
    summary: "Percentiles, and each option's chance of being cheapest",
    example: `${WITH_DEMAND} --ranges examples/decision/ranges.json --draws 200`,
    ask: gpucost.simulate,
    request: async ({ ranges = "", draws, seed }) => ({ ranges: await readJson(ranges), draws, seed }),
    show: whatIf.showSimulation,
    tables: tables.simulation,
  }),
  flexibility: question({
    flags: ["month", "share", "priceTrend", "priceRise"],
    summary: "Each option's cost if the work shrinks, or rental prices fall or rise",
    example: "examples/256-h100s.json --month 13 --share 50%",
    ask: gpucost.flexibility,
    request: ({ month, share, priceTrend, priceRise }) => ({ month, share, priceTrend, priceRise }),
    show: whatIf.showFlexibility,
    tables: tables.flexibility,
  }),
  advise: question({
    flags: ["factors"],
    summary: "Cloud, own or hybrid, with reasons",
    example: `${WITH_DEMAND} --factors examples/decision/factors.json`,
    ask: gpucost.advise,
    request: ({ factors }) => (factors ? readJson(factors) : {}),
    show: showAdvice,
  }),
};
