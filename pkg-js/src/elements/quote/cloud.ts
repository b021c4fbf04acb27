import { html } from "lit";
import type { QuoteSetup } from "../../element-types.js";
import type { Alternative, Comparison, Offer, Order, Quote, Scenario, Server } from "../../types.js";
import { table } from "../charts/figure.js";
import { providerName } from "../providers.js";
import { leadValues } from "../verdict/headline.js";
import type { Host, View } from "../widget.js";
import { attempt, type Work } from "../work/work.js";

const USUAL_CLOUD: Record<string, string> = {
  "h100-sxm": "aws/p5.48xlarge",
  h200: "aws/p5en.48xlarge",
  b200: "aws/p6-b200.48xlarge",
  "a100-80gb": "aws/p4de.24xlarge",
  "a100-40gb": "aws/p4d.24xlarge",
  mi300x: "azure/standard_nd96isr_mi300x_v5",
};

const machineOf = ({ order, option }: Quote): Offer | Server => option?.offer ?? (order.server as Server);

export function cloudOffer({ cloud, exchangeRates }: QuoteSetup, quote: Quote): string | undefined {
  // The usual offers are priced in dollars.
  const lacksRate = !cloud && quote.currency !== "USD" && !exchangeRates?.USD;
  return cloud === false || lacksRate ? undefined : { ...USUAL_CLOUD, ...cloud }[machineOf(quote).accelerator ?? ""];
}

/** The terms that clouds sell, in months. */
const CONTRACTS = [12, 36];

/**
 * The order beside renting the same accelerators: on demand, and on each contract that ends within the order's term. It
 * is nothing where the cloud cannot be priced.
 */
export async function besideCloud(
  host: Host,
  work: Work,
  offer: string,
  order: Order,
  quote: Quote,
): Promise<Comparison | undefined> {
  const { accelerator, gpus } = machineOf(quote);
  const { rateCard, server, months, utilization = 1, selections, bandwidth, egress, storage, exchangeRates } = order;
  const count = quote.order.gpus ?? Number(gpus) * Number(quote.order.nodes);
  const workload = { gpus: count, accelerator, utilization, egress, storage };
  const of = (...options: Alternative[]): Scenario => ({
    currency: quote.currency,
    exchangeRates,
    months,
    workload,
    options,
  });
  // The order has the servers that were asked for, and no spares.
  const hosted = { name: host.say("here"), server, facility: rateCard, selections, bandwidth, spareNodes: 0 };
  const options: Alternative[] = [
    quote.option ? { ...quote.option, name: host.say("thisQuote") } : hosted,
    { name: host.say("onDemand"), offer },
  ];
  for (const term of CONTRACTS.filter((each) => each <= Number(months))) {
    const afterTerm = Number(months) % term ? "on-demand" : "renew";
    const contract: Alternative = {
      name: host.say("reserved", { months: term }),
      offer,
      plan: { kind: "reserved", months: term, afterTerm },
    };
    // An offer may have no price for that term.
    if (await attempt(() => work.ask("resolve", of(contract)))) options.push(contract);
  }
  const comparison = await attempt(() => work.ask("compare", of(...options)));
  if (!comparison) console.error(`gpucost: the order cannot be compared with ${offer}`);
  return comparison?.options[0]?.index === 0 && comparison.options.length > 1 ? comparison : undefined;
}

/** The core's assumptions are in English, so the note names the main ones in the customer's language. */
export function cloudView(host: Host, quote: Quote, comparison: Comparison): View {
  const { format } = host;
  const { options, scenario, cheapest, lead, doubts } = comparison;
  const { provider = "", instance, asOf = "" } = (scenario.options[1]?.offer ?? {}) as Offer;
  const note = host.say("cloudNote", {
    offer: `${providerName(provider)} ${instance}`,
    date: asOf.length === 10 ? format.date(asOf) : asOf,
    months: Number(scenario.months),
    busy: format.percent(Number(scenario.workload.utilization)),
    rate: format.percent(Number(scenario.discountRate)),
  });
  const parts = [
    [host.say("thisQuoteBeforeTax"), format.money(quote.subtotal), ""],
    [host.say("ownServers"), format.money(Number(options[0]?.total) - Number(quote.subtotal)), ""],
  ];
  const rows = options.map(({ name, total, presentValue }) => [name, format.money(total), format.money(presentValue)]);
  return html`<div part="cloud" class=${quote.option ? "" : "with-parts"}>
    <p class="heading" part="title">${host.say("cloud")}</p>
    <p class="lead">${host.say("cloudVerdict", { best: cheapest, ...leadValues(host, lead) })} ${doubts.length ? host.say("cloudInDoubt") : ""}</p>
    ${table([[host.say("months", { count: Number(scenario.months) }), host.say("cash"), host.say("presentValue")], ...(quote.option ? [] : parts), ...rows])}
    <p class="note">${note}</p>
  </div>`;
}
