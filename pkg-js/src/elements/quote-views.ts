import { html } from "lit";
import { breakdown, compare } from "../api.js";
import type { QuoteSetup } from "../element-types.js";
import { CostError } from "../error.js";
import type { Alternative, Breakdown, Comparison, Dec, Order, Quote } from "../types.js";
import { breakdownChart, verdictOf } from "./comparison-views.js";
import { table } from "./figure.js";
import { attempt, type Host, type View } from "./widget.js";

export function bill(host: Host, { lines, taxes, monthly, firstFullMonth, subtotal, total, order }: Quote): View {
  const { format } = host;
  const usual = (amounts?: Dec[]): string => format.exact(amounts?.[firstFullMonth - 1] ?? "0");
  const rows = lines
    .toSorted((a, b) => Number(b.oneTime) - Number(a.oneTime))
    .map((line) => [line.name, line.oneTime ? host.say("once") : usual(line.monthly), format.exact(line.total)]);
  const taxRows = taxes.map((tax) => [
    `${tax.name} ${format.number(Number(tax.rate) * 100, 5)}%`,
    "",
    format.exact(tax.total),
  ]);
  const sums = taxes.length ? [[host.say("subtotal"), usual(monthly), format.exact(subtotal)], ...taxRows] : [];
  const heading = [host.say("item"), host.say("monthly"), host.say("months", { count: order.months })];
  return html`<div class="bill">${table([heading, ...rows, ...sums], [[host.say("total"), taxes.length ? "" : usual(monthly), format.exact(total)]])}</div>`;
}

const USUAL_CLOUD: Record<string, string> = {
  "h100-sxm": "aws/p5.48xlarge",
  h200: "aws/p5en.48xlarge",
  b200: "aws/p6-b200.48xlarge",
  "a100-80gb": "aws/p4de.24xlarge",
  "a100-40gb": "aws/p4d.24xlarge",
  mi300x: "azure/standard_nd96isr_mi300x_v5",
};

export type Cloud = { offer: string; comparison: Comparison; sums: Breakdown[] } | { reason: string };

/** The order beside renting the same accelerators. A reservation that fits the term is included, so the cloud is shown at its best. */
export function besideCloud(
  host: Host,
  { rateCard, cloud, exchangeRates }: QuoteSetup,
  order: Order,
  quote: Quote,
): Cloud | undefined {
  const { accelerator = "", gpus } = quote.order.server as Exclude<Order["server"], string>;
  const offer = cloud === false ? undefined : { ...USUAL_CLOUD, ...cloud }[accelerator];
  if (!offer) return undefined;
  const { server, months, utilization, selections, bandwidth, nodes } = order;
  const workload = { gpus: Number(gpus) * Number(nodes), accelerator, utilization };
  const of = (...options: Alternative[]): Comparison =>
    compare({ currency: quote.currency, exchangeRates, months, atHorizon: "work-continues", workload, options });
  const options = [
    { name: host.say("here"), server, facility: rateCard, selections, bandwidth },
    { name: host.say("onDemand"), offer },
  ];
  const reserved = (plan: "reserved-1y" | "reserved-3y"): Comparison | undefined =>
    attempt(() => of(...options, { name: host.say("reserved"), offer, plan }));
  try {
    const choices = [reserved("reserved-1y"), reserved("reserved-3y")].filter((choice) => !!choice);
    const comparison =
      choices.sort((a, b) => Number(a.options[2]?.total) - Number(b.options[2]?.total))[0] ?? of(...options);
    return { offer, comparison, sums: breakdown(comparison) };
  } catch (error) {
    if (error instanceof CostError) return { reason: error.issues[0]?.message ?? "" };
    throw error;
  }
}

export function cloudView(host: Host, cloud: Cloud): View {
  if ("reason" in cloud) return html`<p class="note">${host.say("noCloud", cloud)}</p>`;
  const { offer, comparison, sums } = cloud;
  const dates = comparison.sources
    .filter(({ path }) => /^\/options\/(1\/offer|2\/plan)$/.test(path))
    .map(({ asOf }) => asOf);
  const note = `${verdictOf(host, comparison, sums)} ${host.say("cloudNote", { offer, date: [...new Set(dates)].sort().join(", ") })}`;
  return breakdownChart(host, comparison, sums, host.say("cloud"), note);
}
