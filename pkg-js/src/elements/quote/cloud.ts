import { html } from "lit";
import { breakdown } from "../../api.js";
import type { QuoteSetup } from "../../element-types.js";
import { CostError } from "../../error.js";
import type { Alternative, Breakdown, Comparison, Issue, Order, Quote, Server } from "../../types.js";
import { breakdownChart } from "../compare/bars.js";
import { doubtsOf, verdictOf } from "../compare/verdict.js";
import { inPlainWords } from "../form/plain.js";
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

export type Cloud = { offer: string; comparison: Comparison; sums: Breakdown[] } | { issues: Issue[] };

export function cloudOffer({ cloud, exchangeRates }: QuoteSetup, { order, currency }: Quote): string | undefined {
  // The usual offers are priced in dollars.
  const lacksRate = !cloud && currency !== "USD" && !exchangeRates?.USD;
  return cloud === false || lacksRate
    ? undefined
    : { ...USUAL_CLOUD, ...cloud }[(order.server as Server).accelerator ?? ""];
}

/** The order beside renting the same accelerators. A reservation that fits the term is included, so the cloud is shown at its best. */
export async function besideCloud(host: Host, work: Work, offer: string, order: Order, quote: Quote): Promise<Cloud> {
  const { accelerator, gpus } = quote.order.server as Server;
  const { rateCard, server, months, utilization, selections, bandwidth, egress, storage, exchangeRates } = order;
  const workload = { gpus: Number(gpus) * Number(quote.order.nodes), accelerator, utilization, egress, storage };
  const of = (...options: Alternative[]): Promise<Comparison> =>
    work.ask("compare", {
      currency: quote.currency,
      exchangeRates,
      months,
      atHorizon: "work-continues",
      workload,
      options,
    });
  const options = [
    { name: host.say("here"), server, facility: rateCard, selections, bandwidth },
    { name: host.say("onDemand"), offer },
  ];
  const reserved = (plan: "reserved-1y" | "reserved-3y"): Promise<Comparison | undefined> =>
    attempt(() => of(...options, { name: host.say("reserved"), offer, plan }));
  try {
    const choices = [await reserved("reserved-1y"), await reserved("reserved-3y")].filter((choice) => !!choice);
    const [cheapest] = choices.sort((a, b) => Number(a.options[2]?.total) - Number(b.options[2]?.total));
    const comparison = cheapest ?? (await of(...options));
    return { offer, comparison, sums: breakdown(comparison) };
  } catch (error) {
    if (error instanceof CostError) return { issues: error.issues };
    throw error;
  }
}

export function cloudView(host: Host, cloud: Cloud): View {
  if ("issues" in cloud) {
    const [reason = ""] = cloud.issues.map((issue) => inPlainWords(host, "issue", issue, true));
    return html`<p class="note">${host.say("noCloud", { reason })}</p>`;
  }
  const { offer, comparison, sums } = cloud;
  const dates = comparison.sources
    .filter(({ path }) => /^\/options\/(1\/offer|2\/plan)$/.test(path))
    .map(({ asOf }) => asOf);
  const note = [
    verdictOf(host, comparison, sums),
    ...doubtsOf(host, comparison),
    host.say("cloudNote", { offer, date: [...new Set(dates)].sort().join(", ") }),
  ];
  return breakdownChart(host, comparison, sums, host.say("cloud"), note.join(" "));
}
