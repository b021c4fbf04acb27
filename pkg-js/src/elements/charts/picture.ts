// A chart as a picture that stands alone, with its headline, its sources and its date.
import { html, svg, type TemplateResult } from "lit";
import { asSentence } from "../messages/plain.js";
import type { Grounds } from "../verdict/grounds.js";
import { madeOn, sourcesOf, workloadOf } from "../verdict/sources.js";
import { priceDatesInWords } from "../verdict/view.js";
import type { Viewer } from "../widget.js";
import { BAR_HEIGHT, type Chart, type Lettering, PLOT_HEIGHT, SWATCH_WIDTHS, swatch, text } from "./chart.js";

export interface Picture {
  title: string;
  chart: Chart;
  note: string;
}

export interface Captions extends Grounds {
  headline: string;
  subtitle: string;
}

export const FONT = "Helvetica, Arial, sans-serif";
const WIDTH = 720;
const MARGIN = 28;
const ROOM = WIDTH - 2 * MARGIN;
const SMALL: Lettering = { size: 11, isGrey: true };
const PLAIN: Lettering = { size: 13 };

/** A generous estimate in pixels, as the font is the viewer's. East Asian characters are twice as wide. */
function widthOf(words: string, { size, isBold }: Lettering): number {
  const emsOf = (character: string): number =>
    /[^\0-\u2e7f]|[MW%]/u.test(character) ? 1 : /[\p{Lu}mw]/u.test(character) ? 0.72 : 0.5;
  return [...words].reduce((sum, character) => sum + emsOf(character), 0) * size * (isBold ? 1.1 : 1.02);
}

/** Breaks at spaces, and within a word of over 24 characters. */
function wrapped(words: string, lettering: Lettering, room: number): string[] {
  const lines = [""];
  for (const piece of words.match(/[^ ]{1,24} */gu) ?? []) {
    if (lines.at(-1) && widthOf(lines.at(-1) + piece.trim(), lettering) > room) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.filter(Boolean).map((line) => line.trim());
}

export function pictureOf(host: Viewer, { title, chart, note }: Picture, captions: Captions): TemplateResult {
  const { headline, subtitle, doubts, leftOut = [], assumptions = [], pricesAsOf, scenario } = captions;
  const shapes: unknown[] = [];
  let y = MARGIN - 8;
  const place = (shape: unknown, x: number, top: number): number =>
    shapes.push(svg`<g transform="translate(${MARGIN + x} ${top})">${shape}</g>`);
  const write = (words: string, lettering: Lettering, gap = 4, room = ROOM): void => {
    for (const [index, line] of wrapped(host.withNames(words), lettering, room).entries()) {
      y += Math.round(lettering.size * 1.3) + (index ? 0 : gap);
      shapes.push(text(line, MARGIN, y, lettering));
    }
  };

  write(headline, { size: 19, isBold: true });
  write([workloadOf(host, scenario), subtitle].join(" "), { size: 12, isGrey: true });
  const rates = assumptions.filter(({ path }) => path.startsWith("/exchangeRates"));
  for (const { name, shown } of rates) write(asSentence(`${name}: ${shown}`), { size: 12, isGrey: true }, 0);
  for (const remark of [...doubts, ...leftOut]) write(remark, { size: 12 });
  write(title, { size: 14, isBold: true }, 18);
  write(note, { size: 12, isGrey: true });
  let x = ROOM;
  for (const [series, name] of chart.legend?.names.map((each) => host.withNames(each)).entries() ?? []) {
    const mark = chart.legend?.mark ?? "fill";
    const indent = SWATCH_WIDTHS[mark] + 5;
    for (const [index, line] of wrapped(name, SMALL, ROOM - indent).entries()) {
      const width = Math.ceil(indent + widthOf(line, SMALL));
      if (index || x + width > ROOM) [x, y] = [0, y + 18];
      place([index ? [] : swatch(series, mark), text(line, indent, 9, { size: 11 })], x, y - 9);
      x += width + 14;
    }
  }
  for (const { name, text: amount, aside, shapes: bar } of chart.bars ?? []) {
    const figures = aside ? `${aside} · ${amount}` : amount;
    write(name || " ", PLAIN, 8, ROOM - widthOf(figures, PLAIN) - 16);
    shapes.push(text(figures, MARGIN + ROOM, y, { ...PLAIN, anchor: "end" }));
    place(bar(ROOM), 0, y + 6);
    y += 6 + BAR_HEIGHT;
  }
  if (chart.plot) {
    place(chart.plot.shapes(ROOM), 0, y + 10);
    y += 10 + PLOT_HEIGHT;
  }
  write(
    `${host.say("sources")} ${sourcesOf(host, scenario)
      .map(({ name }) => name)
      .join(", ")}.`,
    SMALL,
    16,
  );
  write(`${priceDatesInWords(host, pricesAsOf)} ${madeOn(host)}`, SMALL, 0);
  const height = y + MARGIN - 4;
  return html`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${title}. ${headline}" width=${WIDTH} height=${height} viewBox="0 0 ${WIDTH} ${height}" font-family=${FONT}>
    <rect width=${WIDTH} height=${height} fill="#fff"/>${shapes}
  </svg>`;
}
