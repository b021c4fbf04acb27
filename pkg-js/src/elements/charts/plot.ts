import { nice, range, ticks } from "d3-array";
import { nothing, svg } from "lit";
import { type Chart, PLOT_HEIGHT as HEIGHT, INK, path, rule, text } from "./chart.js";

export type Point = [x: number, y: number];

export interface Plot {
  title: string;
  width: number;
  series: { name: string; points: Point[] }[];
  /** Filled down to zero, with each drawn behind the one before it. */
  isFilled?: boolean;
  /** Starts the vertical axis near the lowest point, and not at zero. */
  isZoomed?: boolean;
  /** For heights above zero that lie far apart. */
  isLogarithmic?: boolean;
  xTitle: string;
  xTicks?: number[];
  xText: (x: number) => string;
  yText: (y: number) => string;
  /** A point worth naming. */
  mark?: { point: Point; text: string };
}

const TOP = 24;
const BOTTOM = 36;
const RIGHT = 18;
const TICK_CHARACTER = 7;
const FLAG_CHARACTER = 8;

/** Maps one interval onto another. */
export function scale([from, to]: Point, [start, end]: Point): (value: number) => number {
  return (value) => Math.round((start + ((value - from) / (to - from || 1)) * (end - start)) * 10) / 10;
}

export function extent(values: number[]): Point {
  return values.reduce<Point>(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [values[0] ?? 0, values[0] ?? 0],
  );
}

/** The height of a line at x. */
export function heightAt(points: Point[], x: number): number {
  const after = Math.max(
    1,
    points.findIndex(([pointX]) => pointX >= x),
  );
  const [[x0, y0], [x1, y1]] = [points[after - 1] ?? [0, 0], points[after] ?? [1, 0]];
  return y0 + ((x - x0) / (x1 - x0 || 1)) * (y1 - y0);
}

/** The ticks of the vertical axis, and where a height stands. */
function verticalAxis(heights: number[], { isZoomed, isLogarithmic }: Plot): [number[], (height: number) => number] {
  const pixels: Point = [HEIGHT - BOTTOM, TOP];
  if (!isLogarithmic) {
    const [least, most] = isZoomed ? nice(...extent(heights), 4) : extent([0, ...heights]);
    return [ticks(least, most || 1, 4), scale([least, most || 1], pixels)];
  }
  const [least, most] = extent(heights.map(Math.log10));
  const digits = most - least > 3 ? [1] : most - least > 1.5 ? [1, 3] : [1, 2, 5];
  const round = range(Math.floor(least) - 1, most + 2).flatMap((power) => digits.map((digit) => digit * 10 ** power));
  const from = round.findLast((tick) => Math.log10(tick) <= least) ?? 1;
  const to = round.find((tick) => Math.log10(tick) > most) ?? 1;
  const place = scale([Math.log10(from), Math.log10(to)], pixels);
  return [round.filter((tick) => tick >= from && tick <= to), (height) => place(Math.log10(height))];
}

/** Every tick, or else every second or third, so that no two labels touch. */
function thinned(all: number[], place: (tick: number) => number, write: (tick: number) => string): number[] {
  const half = (tick: number): number => ((write(tick).length + 1) * TICK_CHARACTER) / 2;
  const hasRoom = (kept: number[]): boolean =>
    kept.every((tick, index) => {
      const next = kept[index + 1];
      return next === undefined || place(tick) + half(tick) <= place(next) - half(next);
    });
  return all.map((_, skipped) => all.filter((_, index) => index % (skipped + 1) === 0)).find(hasRoom) ?? [];
}

function shapesOf(plotted: Plot, width: number): unknown {
  const { series, isFilled, xTitle, xTicks, xText, yText, mark } = plotted;
  const all = series.flatMap(({ points }) => points);
  const xRange = extent(all.map(([x]) => x));
  const heights = all.map(([, y]) => y);
  const [yTicks, y] = verticalAxis(heights, plotted);
  const left = 14 + TICK_CHARACTER * Math.max(...yTicks.map((tick) => yText(tick).length));
  const x = scale(xRange, [left, width - RIGHT]);
  const shape = (points: Point[]): string => {
    const floor = isFilled ? points.map(([at]): Point => [at, 0]).reverse() : [];
    const corners = [...points, ...floor].map(([at, value]) => `${x(at).toFixed(2)},${y(value).toFixed(2)}`);
    return corners.length ? `M${corners.join("L")}${isFilled ? "Z" : ""}` : "";
  };
  const label = (words: string, atX: number, atY: number, anchor: "middle" | "end" = "middle"): unknown =>
    text(words, atX, atY, { size: 11, isGrey: true, anchor, kind: "tick" });
  const flag = ({ point: [atX, atY], text: words }: NonNullable<Plot["mark"]>): unknown => {
    const half = (words.length * FLAG_CHARACTER) / 2;
    const centre = Math.max(half, Math.min(x(atX), width - half));
    return [
      rule("guide", x(atX), TOP - 6, x(atX), HEIGHT - BOTTOM),
      svg`<circle class="dot" fill=${INK} cx=${x(atX)} cy=${y(atY)} r="4.5"/>`,
      text(words, centre, TOP - 11, { size: 12, isBold: true, anchor: "middle", kind: "flag" }),
    ];
  };
  const shownTicks = thinned(xTicks ?? ticks(...xRange, Math.min(width / 70, 7)), x, xText);
  return [
    yTicks.map((tick) => [
      rule(tick ? "grid" : "axis", left, y(tick), width - RIGHT, y(tick)),
      label(yText(tick), left - 7, y(tick) + 4, "end"),
    ]),
    shownTicks.map((tick) => label(xText(tick), x(tick), HEIGHT - BOTTOM + 16)),
    label(xTitle, (left + width - RIGHT) / 2, HEIGHT - 3),
    series.map(({ points }, index) => path(index, isFilled ? "fill" : "line", shape(points))).reverse(),
    mark ? flag(mark) : nothing,
  ];
}

export function plot(plotted: Plot): Chart {
  const { title, width, series, isFilled, mark } = plotted;
  const names = series.map(({ name }) => name);
  return {
    width,
    legend: names.length > 1 ? { names, mark: isFilled ? "fill" : "line" } : undefined,
    plot: { description: mark ? `${title}. ${mark.text}` : title, shapes: (room) => shapesOf(plotted, room) },
  };
}
