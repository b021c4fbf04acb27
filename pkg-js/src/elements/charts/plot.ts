import { nice, range, ticks } from "d3-array";
import { html, nothing, svg } from "lit";
import type { View } from "../widget.js";
import { colour, legend } from "./figure.js";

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

const HEIGHT = 236;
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

export function plot(plotted: Plot): View {
  const { title, width, series, isFilled, xTitle, xTicks, xText, yText, mark } = plotted;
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
  const paths = series.map(
    ({ points }, index) => svg`<path class="${isFilled ? "fill" : "line"} ${colour(index)}" d=${shape(points)}/>`,
  );

  const flag = ({ point: [atX, atY], text }: NonNullable<Plot["mark"]>): unknown => {
    const half = (text.length * FLAG_CHARACTER) / 2;
    return svg`<line class="guide" x1=${x(atX)} x2=${x(atX)} y1=${TOP - 6} y2=${HEIGHT - BOTTOM}/>
      <circle class="dot" cx=${x(atX)} cy=${y(atY)} r="4.5"/>
      <text class="flag" x=${Math.max(half, Math.min(x(atX), width - half))} y=${TOP - 11} text-anchor="middle">${text}</text>`;
  };
  return html`${
    series.length > 1
      ? legend(
          series.map(({ name }) => name),
          isFilled ? "fill" : "line",
        )
      : nothing
  }
    <svg role="img" aria-label=${mark ? `${title}. ${mark.text}` : title} width=${width} height=${HEIGHT} viewBox="0 0 ${width} ${HEIGHT}">
      ${yTicks.map(
        (tick) => svg`<line class=${tick ? "grid" : "axis"} x1=${left} x2=${width - RIGHT} y1=${y(tick)} y2=${y(tick)}/>
        <text class="tick" x=${left - 7} y=${y(tick) + 4} text-anchor="end">${yText(tick)}</text>`,
      )}
      ${thinned(xTicks ?? ticks(...xRange, Math.min(width / 70, 7)), x, xText).map((tick) => svg`<text class="tick" x=${x(tick)} y=${HEIGHT - BOTTOM + 16} text-anchor="middle">${xText(tick)}</text>`)}
      <text class="tick" x=${(left + width - RIGHT) / 2} y=${HEIGHT - 3} text-anchor="middle">${xTitle}</text>
      ${paths.reverse()}${mark ? flag(mark) : nothing}
    </svg>`;
}
