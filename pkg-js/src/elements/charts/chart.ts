// What a chart is made of. The page and a saved picture each lay these parts out in their own way.
import { nothing, svg } from "lit";
import { PALETTE } from "../styles.js";

/** A bar's name and figure stand above it as text, so that they wrap on a narrow screen. */
export interface Labelled {
  name: string;
  text: string;
  aside?: string;
}

export interface Legend {
  names: string[];
  mark: "line" | "fill";
}

/**
 * Each shape has its look in its attributes, so that it needs no style sheet. On a page, its class adapts that look to the
 * page's colours.
 */
export interface Chart {
  /** The width on the page, in pixels. */
  width: number;
  legend?: Legend;
  bars?: (Labelled & { shapes: (width: number) => unknown })[];
  plot?: { description: string; shapes: (width: number) => unknown };
}

export const BAR_HEIGHT = 16;
export const PLOT_HEIGHT = 236;
export const INK = "#1c2128";
const GREY = "#59636e";
const RULE = "#d9dde2";

/** Lines differ in more than their colour. */
const DASHES = ["none", "7 4", "1 5", "12 4 1 4", "3 5", "16 5", "7 4 1 4 1 4", "1 8"];

/** Colours come round again paler. */
const isPale = (series: number): boolean => series % (2 * PALETTE.length) >= PALETTE.length;

/** The classes of a series. */
export const colour = (series: number): string => `s${series % PALETTE.length}${isPale(series) ? " pale" : ""}`;

export function block(
  series: number,
  x: number,
  width: number,
  height: number,
  kind: "fill" | "band" = "fill",
): unknown {
  const opacity = kind === "band" ? 0.32 : isPale(series) ? 0.5 : nothing;
  return svg`<rect class="${kind} ${colour(series)}" fill=${PALETTE[series % PALETTE.length]} opacity=${opacity} x=${x} width=${width} height=${height} rx="2"/>`;
}

export function path(series: number, mark: Legend["mark"], steps: string): unknown {
  const [hue, opacity] = [PALETTE[series % PALETTE.length], isPale(series) ? 0.5 : nothing];
  return mark === "fill"
    ? svg`<path class="fill ${colour(series)}" fill=${hue} opacity=${opacity} d=${steps} />`
    : svg`<path class="line ${colour(series)}" fill="none" stroke=${hue} opacity=${opacity} stroke-width="2.5" stroke-dasharray=${DASHES[series % DASHES.length]} stroke-linejoin="round" stroke-linecap="round" d=${steps} />`;
}

/** A straight line of the grid, an axis, or a dotted guide to a point. */
export function rule(kind: "grid" | "axis" | "guide", x1: number, y1: number, x2: number, y2: number): unknown {
  return svg`<line class=${kind} stroke=${kind === "grid" ? RULE : GREY} stroke-dasharray=${kind === "guide" ? "2 3" : nothing} x1=${x1} y1=${y1} x2=${x2} y2=${y2} />`;
}

export interface Lettering {
  /** In pixels. */
  size: number;
  isBold?: boolean;
  isGrey?: boolean;
  anchor?: "middle" | "end";
  /** The class. */
  kind?: string;
}

export function text(words: string, x: number, y: number, { size, isBold, isGrey, anchor, kind }: Lettering): unknown {
  return svg`<text class=${kind ?? nothing} x=${x} y=${y} font-size=${size} font-weight=${isBold ? "bold" : nothing} fill=${isGrey ? GREY : INK} text-anchor=${anchor ?? nothing}>${words}</text>`;
}

export const SWATCH_WIDTHS = { line: 26, fill: 10 };

/** A legend's sample of a series, ten pixels high. */
export const swatch = (series: number, mark: Legend["mark"]): unknown =>
  mark === "line" ? path(series, mark, "M1 5H25") : block(series, 0, 10, 10);
