import type { Pipeline, RightSize, SizePoint } from "gpucost";
import { bold, formatFor, page, table, warnings, wrap } from "./text.js";

export function showSizes({ currency, points, cheapest }: RightSize): string {
  const format = formatFor(currency);
  const note = (point: SizePoint): string => (!point.fits ? "does not fit" : point.meetsDeadline ? "" : "too late");
  return page(
    bold(
      wrap(
        cheapest ? `Cheapest: ${cheapest.option} on ${cheapest.nodes} nodes` : "No size fits and meets the deadline.",
      ),
    ),
    table([
      ["Option", "Nodes", "Done in", "Total", ""],
      ...points.map((point) => [
        point.option,
        point.nodes,
        format.duration(point.finish),
        format.money(point.total),
        note(point),
      ]),
    ]),
  );
}

export function showPipeline(result: Pipeline): string {
  const format = formatFor(result.currency);
  const time = (hours?: `${number}` | null): string => (hours ? format.duration(hours) : "");
  const rows = result.stages.map(({ name, option }) => [
    name,
    option.name,
    option.nodes,
    time(option.finish),
    format.exact(option.total),
  ]);
  return page(
    table(
      [
        ["Stage", "Option", "Nodes", "Takes", "Total"],
        ...rows,
        ["All", "", "", time(result.finish), format.exact(result.total)],
      ],
      2,
    ),
    warnings(result.warnings),
  );
}
