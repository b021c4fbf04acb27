import { html, nothing, type TemplateResult } from "lit";
import type { Issue } from "../../types.js";
import { withOptionName } from "../messages/plain.js";
import type { View, Viewer } from "../widget.js";
import { BAR_HEIGHT, type Chart, PLOT_HEIGHT, SWATCH_WIDTHS, swatch } from "./chart.js";
import type { Picture } from "./picture.js";
import { saveButtons } from "./save.js";

/** Two charts stand side by side from this width on. */
const WIDE = 700;

function chartView(host: Viewer, { width, legend, bars = [], plot }: Chart): View {
  const keys = legend?.names.map(
    (name, series) =>
      html`<li><svg aria-hidden="true" width=${SWATCH_WIDTHS[legend.mark]} height="10">${swatch(series, legend.mark)}</svg> ${host.withNames(name)}</li>`,
  );
  const rows = bars.map(
    ({ name, text, aside, shapes }) => html`<div class="bar">
      <div class="row"><span class="name">${host.withNames(name)}</span> <span class="sum">${aside ? html`<span class="quiet">${aside}</span> ` : nothing}<strong class="amount">${text}</strong></span></div>
      <svg aria-hidden="true" width="100%" height=${BAR_HEIGHT} viewBox="0 0 ${width} ${BAR_HEIGHT}" preserveAspectRatio="none">${shapes(width)}</svg>
    </div>`,
  );
  return html`${keys ? html`<ul class="legend" part="legend">${keys}</ul>` : nothing}${rows}
    ${plot ? html`<svg role="img" aria-label=${plot.description} width=${width} height=${PLOT_HEIGHT} viewBox="0 0 ${width} ${PLOT_HEIGHT}">${plot.shapes(width)}</svg>` : nothing}`;
}

/** The first row is the heading, and each row's first cell names it. */
export function table([heading = [], ...rows]: string[][], footer: string[][] = []): View {
  const row = ([name, ...cells]: string[]): View =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell, index) => html`<td class=${cell ? nothing : "blank"} data-heading=${heading[index + 1] ?? ""}>${cell}</td>`)}</tr>`;
  return html`<table part="table" class=${heading.length > 3 ? "wide-table" : nothing}>
    <thead><tr>${heading.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
    ${footer.length ? html`<tfoot>${footer.map(row)}</tfoot>` : nothing}
  </table>`;
}

/** A chart as a page shows it, with what a picture of it is made from. */
export type FigureView = TemplateResult & { picture: Picture };

/** A chart with its title, and the same figures as a table. */
export function figure(host: Viewer, title: string, chart: Chart, rows: string[][], note = ""): FigureView {
  const picture = { title, chart, note };
  const view = html`<figure part="chart">
    <figcaption part="title">${title}</figcaption>
    ${chartView(host, chart)}${note ? html`<p class="note">${note}</p>` : nothing}${saveButtons(host, picture)}
    <details class="data">
      <summary>${host.say("table")}</summary>
      <div class="scroll" tabindex="0" role="group" aria-label=${title}>${table(rows)}</div>
    </details>
  </figure>`;
  return Object.assign(view, { picture });
}

/** Charts side by side where there is room. Each is drawn at the width that it gets. */
export function pair(host: Viewer, ...charts: (false | undefined | ((width: number) => View))[]): View {
  const shown = charts.filter((chart) => !!chart);
  const isWide = host.width >= WIDE && shown.length > 1;
  return html`<div class=${isWide ? "pair wide" : "pair"}>${shown.map((chart) => chart(isWide ? host.width / 2 - 20 : host.width))}</div>`;
}

/** With these, a result cannot be had as it is priced. */
const BLOCKING = [
  "does-not-fit",
  "never-finishes",
  "cannot-do-the-work",
  "jobs-too-large",
  "wide-job",
  "contact-sales",
  "term-too-short",
];

export const isBlocking = ({ code }: Issue): boolean => BLOCKING.includes(code);

export const warningsInWords = (host: Viewer, warnings: Issue[]): string[] => [
  ...new Set(warnings.map((warning) => withOptionName(host, "warning", warning))),
];

/** For those that do not stand beside the verdict. */
export function warningList(host: Viewer, warnings: Issue[]): View {
  const texts = warningsInWords(host, warnings);
  return texts.length
    ? html`<details class="fold" part="warnings"><summary>${host.say("warnings", { count: texts.length })}</summary><ul>${texts.map((text) => html`<li>${text}</li>`)}</ul></details>`
    : nothing;
}
