import type { BreakEven, Comparison, Issue, OptionResult } from "gpucost";
import type { Format } from "../format.js";
import { bold, describe, formatFor, list, page, table, wrap } from "./text.js";

type Column = [heading: string, cell: (option: OptionResult) => string | undefined];

export function showComparison(result: Comparison, isDetailed: boolean): string {
  const format = formatFor(result.currency);
  const { workload, months, discountRate } = result.scenario;
  const horizon = workload.kind === "training" ? "" : ` over ${months} month${months === 1 ? "" : "s"}`;
  const discounted =
    Number(discountRate) > 0 ? `, by present value at ${format.percent(Number(discountRate))} a year` : "";
  const sources = result.sources.map(
    ({ path, source, asOf, grade }) => `${path}: ${source} (${[asOf, grade].filter(Boolean).join(", ")})`,
  );
  return page(
    bold(wrap(`Cheapest${horizon}${discounted}: ${result.cheapest}`)),
    summary(result, format),
    ...result.options.map((option) => lines(option, format, isDetailed)),
    list(
      "Break-even",
      result.breakEven.flatMap((pair) => breakEven(pair, format)),
    ),
    list(
      "Warnings",
      result.warnings.map((warning) => named(warning, result)),
    ),
    isDetailed ? list("Sources", sources) : "Add --explain for each line's formula and source.",
    `Fingerprint ${result.fingerprint}`,
  );
}

function summary({ options }: Comparison, format: Format): string {
  const unlessAll = (isPlain: (option: OptionResult) => boolean, column: Column): Column[] =>
    options.every(isPlain) ? [] : [column];
  const columns: Column[] = [
    ["Option", (option) => option.name],
    ["Nodes", (option) => format.number(option.nodes)],
    ...unlessAll((option) => option.speed === "1", ["Speed", (option) => format.number(option.speed)]),
    ...unlessAll((option) => option.goodput === "1", ["Goodput", (option) => format.percent(option.goodput)]),
    ["Done in", ({ finish }) => finish && format.duration(finish)],
    ["Total", (option) => format.money(option.total)],
    ...unlessAll(
      (option) => option.total === option.presentValue,
      ["Present value", (option) => format.money(option.presentValue)],
    ),
    ...unlessAll((option) => Number(option.committed) === 0, ["Committed", (option) => format.money(option.committed)]),
    ["GPU-hour", ({ perGpuHour }) => (perGpuHour ? format.rate(perGpuHour) : undefined)],
    ["1M tokens", ({ perMillionTokens }) => perMillionTokens && format.rate(perMillionTokens)],
  ];
  const shown = columns.filter(([, cell]) => options.some(cell));
  return table([
    shown.map(([heading]) => heading),
    ...options.map((option) => shown.map(([, cell]) => cell(option) ?? "")),
  ]);
}

export function lines(option: OptionResult, format: Format, isDetailed: boolean): string {
  const rows = option.lines.map((line) => [line.name, line.category, format.exact(line.total)]);
  const parts =
    option.parts?.map((part) => `${part.name}: ${part.nodes} nodes, ${format.percent(part.utilization)} busy`) ?? [];
  const range =
    option.totalRange &&
    `8 times in 10 between ${format.money(option.totalRange.low)} and ${format.money(option.totalRange.high)}`;
  const formulas = isDetailed ? option.lines.map((line) => `${line.name}: ${line.formula}`) : [];
  const notes = [...parts, ...(range ? [range] : []), ...formulas].map((note) => wrap(`· ${note}`, "  "));
  return [table([[option.name, "", format.exact(option.total)], ...rows], 2), ...notes].join("\n");
}

function breakEven({ option, against, utilization, months }: BreakEven, format: Format): string[] {
  const facts = [
    utilization && Number(utilization) > 0 && `costs the same at ${format.percent(utilization)} utilization`,
    months && Number(months) > 0 && `pays back in ${format.number(months)} months`,
  ].filter(Boolean);
  return facts.length ? [`${option} against ${against}: ${facts.join(", and ")}`] : [];
}

function named(warning: Issue, { options }: Comparison): string {
  const option = options[Number(/^\/options\/(\d+)/.exec(warning.path)?.[1])];
  return option ? `${option.name}: ${warning.message}` : describe(warning);
}
