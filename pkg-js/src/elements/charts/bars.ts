import { nothing } from "lit";
import { BAR_HEIGHT, block, type Chart, type Labelled, rule } from "./chart.js";
import { extent, scale } from "./plot.js";

function between(series: number, from: number, to: number, kind?: "band"): unknown {
  const width = Math.max(Math.abs(to - from) - 1, 1);
  return block(series, Math.min(from, to), Number(width.toFixed(1)), BAR_HEIGHT, kind);
}

/** Each bar has a part for each series. With `names`, a legend names the series. */
export function stackedBars(width: number, bars: (Labelled & { parts: number[] })[], names?: string[]): Chart {
  const length = (parts: number[]): number => parts.reduce((sum, part) => sum + Math.max(part, 0), 0);
  const range = extent([0, ...bars.map(({ parts }) => length(parts))]);
  const shapesOf = (parts: number[]) => (room: number) => {
    const end = (count: number): number => scale(range, [0, room])(length(parts.slice(0, count)));
    return parts.map((part, index) => (part > 0 ? between(index, end(index), end(index + 1)) : nothing));
  };
  const legend = names && { names, mark: "fill" as const };
  return { width, legend, bars: bars.map((bar) => ({ ...bar, shapes: shapesOf(bar.parts) })) };
}

/** A band from low to high, with a mark at the likely value. */
export function rangeBars(width: number, bars: (Labelled & { low: number; middle: number; high: number })[]): Chart {
  const range = extent([0, ...bars.flatMap(({ low, high }) => [low, high])]);
  const shapesOf =
    ({ low, middle, high }: (typeof bars)[number], index: number) =>
    (room: number) => {
      const x = scale(range, [0, room - 2]);
      return [
        rule("grid", 0, BAR_HEIGHT / 2, room, BAR_HEIGHT / 2),
        between(index, x(low), x(high), "band"),
        between(index, x(middle) - 2, x(middle) + 3),
      ];
    };
  return { width, bars: bars.map((bar, index) => ({ ...bar, shapes: shapesOf(bar, index) })) };
}

/** Two bars from a common centre, and a line at zero where that is in view. `names` are those of the two ends. */
export function tornadoBars(
  width: number,
  centre: number,
  bars: (Labelled & { ends: number[] })[],
  names: string[],
): Chart {
  const [least, most] = extent([centre, ...bars.flatMap(({ ends }) => ends)]);
  const shapesOf = (ends: number[]) => (room: number) => {
    const x = scale([least, most], [0, room]);
    const zero = least < 0 && most > 0 ? rule("axis", x(0), -3, x(0), BAR_HEIGHT + 3) : nothing;
    return [...ends.map((end, index) => between(index, x(centre), x(end))), zero];
  };
  return { width, legend: { names, mark: "fill" }, bars: bars.map((bar) => ({ ...bar, shapes: shapesOf(bar.ends) })) };
}
