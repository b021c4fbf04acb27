// What every widget shows under a verdict's headline.
import { html, nothing } from "lit";
import { oldPricesIn } from "../../price-age.js";
import type { Assumption, PriceDates } from "../../types.js";
import { linked } from "../linked.js";
import type { View, Viewer } from "../widget.js";
import type { Grounds } from "./grounds.js";

const items = (texts: string[]): View[] => [...new Set(texts)].map((text) => html`<li>${text}</li>`);

/** Sentences beside a coloured rule. */
export function remarks(part: "doubts" | "left-out" | "notices", texts: string[] = []): View {
  return texts.length ? html`<ul class="remarks ${part}" part=${part}>${items(texts)}</ul>` : nothing;
}

function thresholdList(host: Viewer, thresholds: string[]): View {
  return thresholds.length
    ? html`<div class="thresholds" part="thresholds"><p>${host.say("holdsUnless")}</p><ul>${items(thresholds)}</ul></div>`
    : nothing;
}

function assumptionList(host: Viewer, assumptions: Assumption[]): View {
  const item = ({ name, shown, swing, source }: Assumption): View =>
    html`<li><span class="assumed">${name}: <strong>${shown}</strong></span>
      <span class="quiet">${Number(swing) ? host.say("swing", { amount: host.format.compact(swing ?? 0) }) : ""} ${linked(source)}</span></li>`;
  return assumptions.length
    ? html`<details class="assumptions" part="assumptions">
        <summary>${host.say("assumptions", { count: assumptions.length })}</summary><ul>${assumptions.map(item)}</ul>
      </details>`
    : nothing;
}

export function priceDatesInWords(host: Viewer, dates?: PriceDates | null): string {
  if (!dates) return "";
  const { from, to } = dates;
  const old = oldPricesIn(dates);
  const words = { all: "pricesOld", machines: "somePricesOld", tariffs: "tariffsOld" } as const;
  const sentences = [
    host.say(from === to ? "pricesOf" : "pricesFromTo", { from, to }),
    old && host.say(words[old]),
    dates.hasUndated && host.say("pricesUndated"),
  ];
  return sentences.filter(Boolean).join(" ");
}

export const priceDates = (host: Viewer, dates?: PriceDates | null): View =>
  dates ? html`<p class="note" part="price-dates">${priceDatesInWords(host, dates)}</p>` : nothing;

export function groundsView(host: Viewer, grounds: Grounds): View {
  const { thresholds = [], doubts, leftOut, assumptions = [], pricesAsOf } = grounds;
  return html`${thresholdList(host, thresholds)}${remarks("doubts", doubts)}${remarks("left-out", leftOut)}
    ${assumptionList(host, assumptions)}${priceDates(host, pricesAsOf)}`;
}
