import { apis, type CatalogEntry, catalog, referenceRates } from "../../api.js";
import type { CatalogData, Offer, Plan, ReferenceRates, Server } from "../../types.js";
import { PLANS } from "../kinds.js";
import type { Host } from "../widget.js";

type Listed<Section> = Extract<CatalogEntry, { section: Section }>;

/** What the catalog has to choose from. */
export class CatalogChoices {
  readonly offers: Listed<"offers">[];
  readonly servers: Listed<"servers">[];
  readonly facilities: Listed<"facilities">[];
  readonly accelerators: string[];
  readonly models: Listed<"models">[];
  readonly apis: ReturnType<typeof apis>;
  /** The latest table of exchange rates. */
  readonly rates?: ReferenceRates;

  constructor(readonly entries?: CatalogData) {
    const list = <Section extends CatalogEntry["section"]>(section: Section): Listed<Section>[] =>
      catalog.list({ section }, { catalog: entries }) as Listed<Section>[];
    this.offers = list("offers").filter((offer) => offer.gpus && plansOf(offer).length);
    this.servers = list("servers");
    this.facilities = list("facilities");
    this.accelerators = list("accelerators").map(({ id }) => id);
    this.models = list("models");
    this.apis = apis("", { catalog: entries });
    this.rates = referenceRates("", { catalog: entries })
      .sort((a, b) => (a.asOf ?? "").localeCompare(b.asOf ?? ""))
      .at(-1);
  }

  get providers(): string[] {
    return [...new Set(this.offers.map(({ provider = "" }) => provider))].sort();
  }

  get currencies(): string[] {
    return [...new Set(["USD", this.rates?.base ?? "USD", ...Object.keys(this.rates?.rates ?? {})])].sort();
  }

  offer(id?: string): Listed<"offers"> | undefined {
    return this.offers.find((offer) => offer.id === id);
  }

  /** The server with that accelerator whose GPUs cost the least. */
  serverWith(accelerator?: string): Listed<"servers"> | undefined {
    const perGpu = ({ price, pricePerGpu, gpus }: Server): number =>
      Number(pricePerGpu ?? Number(price) / Number(gpus));
    return this.servers.filter((server) => server.accelerator === accelerator).sort((a, b) => perGpu(a) - perGpu(b))[0];
  }

  /** The catalog's APIs for that model, cheapest first. */
  apisFor(model?: string): ReturnType<typeof apis> {
    return this.apis.filter((api) => model && api.model === model).sort((a, b) => Number(a.output) - Number(b.output));
  }

  /** The largest machine with that accelerator, in a US region where there is one. It has the `plan`, if any does. */
  nearest(provider: string | undefined, accelerator?: string, plan: Partial<Plan> = {}): Listed<"offers"> | undefined {
    const fit = (offer: Offer): number =>
      Number(offer.accelerator === accelerator) * 1000 +
      Number(plansOf(offer).map(planKey).includes(planKey(plan))) * 100 +
      Math.min(Number(offer.gpus), 8) * 10 +
      Number(/^(us-east|us-central|eastus)/.test(offer.region ?? ""));
    const offers = this.offers.filter((offer) => provider === undefined || offer.provider === provider);
    return offers.sort((a, b) => fit(b) - fit(a))[0];
  }
}

/** The plans that an offer has a price for. */
export function plansOf({ hourly, perGpuHour, monthly, spot, capacityBlock, commitments = [] }: Offer): Plan[] {
  const terms = commitments
    .filter((rate) => rate.hourly && !Number(rate.upfront ?? 0))
    .map(({ months }) => Number(months));
  const kinds = { "on-demand": hourly ?? perGpuHour ?? monthly, spot, "capacity-block": capacityBlock };
  return [
    ...Object.entries(kinds).flatMap(([kind, price]) => (price === undefined ? [] : [{ kind } as Plan])),
    ...[...new Set(terms)].sort((a, b) => a - b).map((months): Plan => ({ kind: "reserved", months })),
  ];
}

export const planKey = ({ kind = "on-demand", months }: Partial<Plan>): string =>
  kind === "reserved" ? `${kind} ${months}` : kind;

export function planName(host: Host, { kind = "on-demand", months = 0 }: Partial<Plan>): string {
  const { word } = PLANS[kind];
  return host.say(word === "plan.reserved" ? "plan.reservedFor" : word, { months });
}
