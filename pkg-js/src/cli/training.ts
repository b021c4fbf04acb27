import type { Pipeline, RightSize, SizePoint } from "gpucost";
import { RANGE_NOTE, size } from "./comparison.js";
import { showLeftOut } from "./shortlist.js";
import { bold, doubtList, formatFor, list, page, table, verdict, warnings } from "./text.js";

const MOST_RANKED = 10;

export function showSizes(result: RightSize, isDetailed: boolean): string {
  const { currency, points, cheapest, ranking, leftOut, doubts } = result;
  const format = formatFor(currency);
  const note = (point: SizePoint): string =>
    !point.fits ? "does not fit" : !point.meetsDeadline ? "too late" : point.needsPort ? "needs a port" : "";
  const row = (point: SizePoint): string[] => [
    point.option,
    format.number(point.gpus),
    format.duration(point.finish),
    point.finishRange ? `${format.duration(point.finishRange.low)} to ${format.duration(point.finishRange.high)}` : "",
    format.money(point.total),
    note(point),
  ];
  const hasRanges = points.some((point) => point.finishRange);
  const rows = (heading: string, listed: SizePoint[]): string =>
    listed.length
      ? table([[heading, "GPUs", "Done in", hasRanges ? "Range" : "", "Total", ""], ...listed.map(row)])
      : "";
  const shown = isDetailed ? ranking : ranking.slice(0, MOST_RANKED);
  const isOfCheapest = (point: SizePoint): boolean => point.option === (cheapest ?? points[0])?.option;
  return page(
    cheapest
      ? verdict("", `${cheapest.option}, on ${size(cheapest, format)}`, doubts)
      : bold("No size fits and meets the deadline."),
    rows("Each at its best size", shown),
    rows("Cost against time", isDetailed ? points : points.filter(isOfCheapest)),
    hasRanges ? RANGE_NOTE : "",
    showLeftOut(leftOut, isDetailed),
    list(
      "Warnings",
      result.warnings.map(({ message }) => message),
    ),
    isDetailed ? "" : "Add --explain for every option at every size.",
  );
}

export function showPipeline(result: Pipeline): string {
  const format = formatFor(result.currency);
  const time = (hours?: `${number}` | null): string => (hours ? format.duration(hours) : "");
  const rows = result.stages.map(({ name, option }) => [
    name,
    option.name,
    size(option, format),
    time(option.finish),
    format.exact(option.total),
  ]);
  return page(
    table(
      [
        ["Stage", "Option", "Size", "Takes", "Total"],
        ...rows,
        ["All", "", "", time(result.finish), format.exact(result.total)],
      ],
      2,
    ),
    doubtList(result.doubts),
    warnings(result.warnings),
  );
}
