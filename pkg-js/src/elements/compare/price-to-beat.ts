import { html, nothing } from "lit";
import { tellingPrices } from "../../prices-to-beat.js";
import type { Comparison, PriceToBeat } from "../../types.js";
import type { View, Viewer } from "../widget.js";

/** For each rented option with one rate, the rate at which it costs as much as the best of the others. */
export function priceToBeatList(host: Viewer, result: Comparison): View {
  const [{ format }, priceToBeat] = [host, tellingPrices(result)];
  const item = ({ name, against, perGpuHour, quotedPerGpuHour }: PriceToBeat): View => {
    const word = perGpuHour === null ? "winsAtNoPrice" : name === result.cheapest ? "winsUpTo" : "winsBelow";
    const [price, quoted] = [format.rate(perGpuHour ?? 0), format.rate(quotedPerGpuHour)];
    return html`<li>${host.say(word, { name, against, price })} <span class="quiet">${host.say("priceNow", { quoted })}</span></li>`;
  };
  return priceToBeat.length
    ? html`<div class="to-beat" part="price-to-beat"><p class="heading" part="title">${host.say("priceToBeat")}</p><ul>${priceToBeat.map(item)}</ul></div>`
    : nothing;
}
