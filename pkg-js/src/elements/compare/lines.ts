import { html, nothing } from "lit";
import type { Comparison, Issue, Line, Source } from "../../types.js";
import { isBlocking, warningList } from "../charts/figure.js";
import { linked } from "../linked.js";
import { isDiscounted } from "../verdict/headline.js";
import type { View, Viewer } from "../widget.js";

export function cite(host: Viewer, { source, asOf, grade, note }: Source): unknown[] {
  const text = [host.say("source", { source, date: asOf }).replace(/, $/, ""), grade && `(${grade}).`, note];
  return linked(text.filter(Boolean).join(" "));
}

/** Those that are not read with the verdict's doubts. */
export const lesserWarnings = ({ warnings }: Comparison): Issue[] =>
  warnings.filter((warning) => !isBlocking(warning) && warning.code !== "other-model");

/** Each option opens to its lines, and each line to its formula and source. */
export function lineItems(host: Viewer, result: Comparison, warnings: Issue[] = lesserWarnings(result)): View {
  const { format } = host;
  const summary = (name: string, amount: string): View =>
    html`<summary><span class="row"><span>${name}</span><span class="amount">${amount}</span></span></summary>`;
  const item = ({ name, total, formula, path, category }: Line): View => {
    // What a server will fetch is the scenario's guess, and not its seller's word.
    const source = category === "resale" ? undefined : result.sources.find((each) => each.path === path);
    return html`<details class="fold" part="line">${summary(name, format.exact(total))}<p>${formula}</p>
      <p class="quiet">${source ? cite(host, source) : host.say("stated")}</p></details>`;
  };
  return html`<div>
    <p class="heading" part="title">${host.say("lines")}</p>
    ${isDiscounted(result.scenario) ? html`<p class="note under">${host.say("inCash")}</p>` : nothing}
    ${result.options.map(({ name, total, lines }) => html`<details class="fold">${summary(name, format.exact(total))}${lines.map(item)}</details>`)}
    ${warningList(host, warnings)}
  </div>`;
}
