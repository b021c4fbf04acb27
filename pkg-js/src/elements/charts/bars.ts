import { html, nothing, svg } from "lit";
import type { View } from "../widget.js";
import { colour } from "./figure.js";
import { extent, scale } from "./plot.js";

/** A bar's name and figure stand above it as text, so that they wrap on a narrow screen. */
interface Labelled {
  name: string;
  text: string;
  aside?: string;
}

const THICKNESS = 16;

function bar({ name, text, aside }: Labelled, width: number, shapes: unknown): View {
  return html`<div class="bar">
    <div class="row"><span class="name">${name}</span><span class="sum">${aside ? html`<span class="quiet">${aside}</span> ` : nothing}<strong class="amount">${text}</strong></span></div>
    <svg aria-hidden="true" width=${width} height=${THICKNESS} viewBox="0 0 ${width} ${THICKNESS}">${shapes}</svg>
  </div>`;
}

function block(kind: string, series: number, from: number, to: number): unknown {
  return svg`<rect class="${kind} ${colour(series)}" x=${Math.min(from, to)} width=${Math.max(Math.abs(to - from) - 1, 1)} height=${THICKNESS} rx="2"/>`;
}

/** Each bar has a part for each series. */
export function stackedBars(width: number, bars: (Labelled & { parts: number[] })[]): View {
  const length = (parts: number[]): number => parts.reduce((sum, part) => sum + Math.max(part, 0), 0);
  const x = scale(extent([0, ...bars.map(({ parts }) => length(parts))]), [0, width]);
  const blocks = (parts: number[]): unknown[] =>
    parts.map((part, index) =>
      part > 0 ? block("fill", index, x(length(parts.slice(0, index))), x(length(parts.slice(0, index + 1)))) : nothing,
    );
  return html`${bars.map((each) => bar(each, width, blocks(each.parts)))}`;
}

/** A band from low to high, with a mark at the likely value. */
export function rangeBars(width: number, bars: (Labelled & { low: number; middle: number; high: number })[]): View {
  const x = scale(extent([0, ...bars.flatMap(({ low, high }) => [low, high])]), [0, width - 2]);
  const shapes = ({ low, middle, high }: (typeof bars)[number], index: number): unknown =>
    svg`<line class="grid" x2=${width} y1=${THICKNESS / 2} y2=${THICKNESS / 2}/>${block("band", index, x(low), x(high))}${block("fill", index, x(middle) - 2, x(middle) + 3)}`;
  return html`${bars.map((each, index) => bar(each, width, shapes(each, index)))}`;
}

/** Two bars from a common centre, and a line at zero where that is in view. */
export function tornadoBars(width: number, centre: number, bars: (Labelled & { ends: number[] })[]): View {
  const [least, most] = extent([centre, ...bars.flatMap(({ ends }) => ends)]);
  const x = scale([least, most], [0, width]);
  const zero =
    least < 0 && most > 0
      ? svg`<line class="axis" stroke-width="2" x1=${x(0)} x2=${x(0)} y1="-3" y2=${THICKNESS + 3}/>`
      : nothing;
  return html`${bars.map((each) => bar(each, width, [...each.ends.map((end, index) => block("fill", index, x(centre), x(end))), zero]))}`;
}
