import type { BreakEven, Comparison, Dec, Issue, OptionResult, PartResult, PriceToBeat, Scenario } from "gpucost";
import type { Format } from "../format.js";
import { tellingPrices } from "../prices-to-beat.js";
import { replicaNote, SERVING_RANGE_NOTE, tokenPrices, trafficInWords } from "./serving.js";
import { describe, formatFor, list, page, table, wrap } from "./text.js";
import { type Detail, headline, showVerdict } from "./verdict.js";

export const RANGE_NOTE = "On runs from new sources, the range held 7 times in 10.";

type Column = [heading: string, cell: (option: OptionResult) => string | undefined];

export function showComparison(result: Comparison, detail: Detail): string {
  const format = formatFor(result.currency);
  const sources = result.sources.map(
    ({ path, source, asOf, grade }) => `${path}: ${source} (${[asOf, grade].filter(Boolean).join(", ")})`,
  );
  return page(
    showVerdict(result, detail, {
      headline: headline(result, { title: cheapestOver(result.scenario) }),
      body: [
        ranking(result),
        list(
          "Price to beat",
          tellingPrices(result).map((price) => priceToBeat(price, format)),
        ),
      ],
    }),
    namedWarnings(result.warnings, result.scenario),
    ...result.options.map((option) => lines(option, format, detail.isExplained)),
    result.scenario.servingModel && result.options.some(({ totalRange }) => totalRange) ? SERVING_RANGE_NOTE : "",
    list(
      "Break-even",
      result.breakEven.flatMap((pair) => breakEven(pair, format, trafficInWords(result, pair, format))),
    ),
    detail.isExplained ? list("Sources", sources) : "Add --explain for each line's formula and source.",
    `Fingerprint ${result.fingerprint}`,
  );
}

function priceToBeat({ name, against, perGpuHour, quotedPerGpuHour }: PriceToBeat, format: Format): string {
  if (perGpuHour === null) return `${name} does not beat ${against} at any price`;
  return `${name} wins below ${format.rate(perGpuHour)} a GPU-hour, and is at ${format.rate(quotedPerGpuHour)}`;
}

/** The title of a headline. Work that is done once has no horizon to speak of. */
export function cheapestOver({ workload, months }: Scenario): string {
  const isDoneOnce = (workload.kind === "training" && !workload.every) || workload.requests;
  return isDoneOnce ? "Cheapest" : `Cheapest over ${months} month${Number(months) === 1 ? "" : "s"}`;
}

/** A row for each option, with notes on the columns. */
export function ranking({
  currency,
  options,
  scenario,
}: Pick<Comparison, "currency" | "options" | "scenario">): string {
  const format = formatFor(currency);
  const { workload, discountRate } = scenario;
  const isServing = workload.kind === "inference";
  const isDiscounted = options.some(({ total, presentValue }) => total !== presentValue);
  const counted = workload.accelerator ?? scenario.accelerators?.[0]?.id ?? "GPU";
  const whose = isServing ? "the option's own GPUs are busy" : `one ${counted} of the workload is busy`;
  const hasRates = options.some((option) => option.perGpuHour);
  const runs = `${format.number(Number(workload.runs))} run${Number(workload.runs) === 1 ? "" : "s"}`;
  const notes = [
    workload.every && `Totals are for ${runs}, one every ${format.duration(Number(workload.every))}.`,
    isDiscounted && `Present values are at ${format.entry(Number(discountRate), "share")} a year.`,
    hasRates && `A busy GPU-hour is the total ÷ the hours in which ${whose}. It is not a rate that is paid.`,
    isServing && "1M generated, all in, is the total ÷ the generated tokens alone, so it pays for their prompts too.",
  ];
  return page(summary(options, format, workload), wrap(notes.filter(Boolean).join(" ")), tokenPrices(options, format));
}

function summary(options: OptionResult[], format: Format, workload: Scenario["workload"]): string {
  const isServing = workload.kind === "inference";
  const unlessAll = (isPlain: (option: OptionResult) => boolean, column: Column): Column[] =>
    options.every(isPlain) ? [] : [column];
  const hasGpus = options.some((option) => Number(option.gpus) > 0);
  const columns: Column[] = [
    ["Option", (option) => option.name],
    [
      hasGpus ? "GPUs" : "Machines",
      ({ gpus, nodes }) => (isServing && !nodes ? undefined : format.number(hasGpus ? gpus : nodes)),
    ],
    ...unlessAll((option) => option.speed === "1", ["Speed", (option) => format.number(option.speed)]),
    ...unlessAll((option) => option.goodput === "1", ["Goodput", (option) => format.percent(option.goodput)]),
    workload.every
      ? ["One run", ({ duration }) => duration && format.duration(duration)]
      : ["Done in", ({ finish }) => finish && format.duration(finish)],
    ["Cost of a run", ({ perRun }) => (workload.every && perRun ? format.money(perRun) : undefined)],
    ["Total", (option) => format.money(option.total)],
    ...unlessAll(
      (option) => option.total === option.presentValue,
      ["Present value", (option) => format.money(option.presentValue)],
    ),
    ...unlessAll((option) => Number(option.committed) === 0, ["Committed", (option) => format.money(option.committed)]),
    ["Busy GPU-hour", ({ perGpuHour }) => (perGpuHour ? format.rate(perGpuHour) : undefined)],
    [
      isServing ? "1M generated, all in" : "1M tokens",
      ({ perMillionTokens }) => perMillionTokens && format.rate(perMillionTokens),
    ],
    ["", ({ needsPort }) => (needsPort ? "needs a port" : undefined)],
  ];
  const shown = columns.filter(([, cell]) => options.some(cell));
  return table([
    shown.map(([heading]) => heading),
    ...options.map((option) => shown.map(([, cell]) => cell(option) ?? "")),
  ]);
}

/** Where GPUs are sold singly, there are no nodes to speak of. */
export function size({ nodes, gpus }: { nodes: number; gpus: Dec }, format: Format): string {
  const inNodes = `${format.number(nodes)} node${nodes === 1 ? "" : "s"}`;
  if (Number(gpus) === 0) return inNodes;
  return `${format.number(gpus)} GPU${Number(gpus) === 1 ? "" : "s"}${Number(gpus) > nodes ? ` in ${inNodes}` : ""}`;
}

/** An API has no nodes, and only takes requests. */
export function use(part: PartResult, format: Format): string {
  const share = Number(part.requestShare) > 0 ? `${format.percent(part.requestShare ?? 0)} of the requests` : "";
  const nodes = (part.nodes || !share) && `${size(part, format)}, ${format.percent(part.utilization)} busy`;
  return [nodes, share].filter(Boolean).join(", ");
}

/** Empty unless its nodes change. */
export function schedule({ schedule: steps = [] }: PartResult): string {
  return steps.length > 1 ? steps.map(({ month, nodes }) => `${nodes} from month ${month}`).join(", ") : "";
}

export function lines(option: OptionResult, format: Format, isDetailed: boolean): string {
  const rows = option.lines.map((line) => [line.name, line.category, format.exact(line.total)]);
  const parts = (option.parts ?? []).map(
    (part) => `${part.name}: ${use(part, format)}${schedule(part) && `. Nodes: ${schedule(part)}`}`,
  );
  const replicas = [option, ...(option.parts ?? [])].flatMap(({ name, replica }) =>
    replica ? [`${name === option.name ? "" : `${name}: `}${replicaNote(replica, format)}`] : [],
  );
  const range =
    option.totalRange &&
    `Between ${format.money(option.totalRange.low)} and ${format.money(option.totalRange.high)}.${replicas.length ? "" : ` ${RANGE_NOTE}`}`;
  const formulas = isDetailed ? option.lines.map((line) => `${line.name}: ${line.formula}`) : [];
  const notes = [...parts, ...replicas, ...(range ? [range] : []), ...formulas].map((note) => wrap(`· ${note}`, "  "));
  return [table([[option.name, "", format.exact(option.total)], ...rows], 2), ...notes].join("\n");
}

function breakEven({ option, against, utilization, months }: BreakEven, format: Format, traffic: string): string[] {
  const facts = [
    traffic,
    utilization && Number(utilization) > 0 && `costs the same at ${format.percent(utilization)} utilization`,
    months && Number(months) > 0 && `pays back in ${format.number(months)} months in cash`,
  ].filter(Boolean);
  return facts.length ? [`${option} against ${against}: ${facts.join(", and ")}`] : [];
}

/** A path holds a position in the scenario, which may differ from that in the result. */
export function namedWarnings(warnings: Issue[], { options }: Scenario): string {
  const named = (warning: Issue): string => {
    const option = options[Number(/^\/options\/(\d+)/.exec(warning.path)?.[1])];
    return option ? `${option.name}: ${warning.message}` : describe(warning);
  };
  return list("Warnings", warnings.map(named));
}
