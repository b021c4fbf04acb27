// The fields for capacity that is rented: an offer of the catalog, or a vendor's quote.

import { at } from "../../../labels.js";
import type { FabricKind, Offer, Plan, PlanKind, Scenario } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { put } from "../../form/put.js";
import { listed, PLANS } from "../../kinds.js";
import { fabricName, gpuName } from "../../names.js";
import { planKey, planName, plansOf } from "../catalog-choices.js";
import {
  type Change,
  type Context,
  choice,
  figure,
  type Part,
  type Section,
  searched,
  when,
  whole,
} from "../layout.js";
import { offerName } from "../names.js";
import { gpuChoices } from "./accelerator.js";
import { priceField } from "./price.js";
import { bridgeField, type Site, sharingFields, speedFields } from "./site.js";
import { replaceSource, takeTariffs } from "./source.js";

/** The keys that a rent can be stated under, and their units. */
const UNITS = { perGpuHour: "gpu-hour", hourly: "node-hour", monthly: "node-month" } as const;
const RENT_KEYS = Object.keys(UNITS) as (keyof typeof UNITS)[];
const FABRICS = listed<FabricKind>({
  infiniband: true,
  efa: true,
  roce: true,
  ethernet: true,
  tcpx: false,
  ici: false,
});
const CONTRACTS = (Object.keys(PLANS) as PlanKind[]).filter((kind) => PLANS[kind].isQuotable);

/** Whether the plan or the offer holds the price that is paid, and under which key. */
function priceOf({ path, option }: Site, ...scenarios: Scenario[]): [holder: string, key: keyof typeof UNITS] {
  const { kind = "on-demand", discount } = whole(option.plan);
  const keyIn = (holder: string): keyof typeof UNITS | undefined =>
    scenarios.flatMap((scenario) =>
      RENT_KEYS.filter((key) => at(scenario, `${path}/${holder}/${key}`) !== undefined),
    )[0];
  const holder = (PLANS[kind]?.usesOfferPrice || discount) && !keyIn("plan") ? "offer" : "plan";
  return [holder, keyIn(holder) ?? "hourly"];
}

function planFields(site: Site): { usual: Part[]; prepay: Part[]; more: Part[] } {
  const { path, option } = site;
  const { kind, discount } = whole(option.plan);
  const isReserved = kind === "reserved";
  const isSpend = kind === "spend-commitment";
  return {
    usual: [
      ...when(isSpend, figure(site, `${path}/plan/commitment`, "commitment", { isNeeded: true })),
      ...when(isSpend || discount, figure(site, `${path}/plan/discount`, "planDiscount", { isNeeded: true })),
      ...when(isReserved, ...sharingFields(site)),
    ],
    prepay: when(isReserved, figure(site, `${path}/plan/prepay`, "prepay")),
    more: [
      ...when(
        kind === "spot",
        figure(site, `${path}/plan/interruptions/perWeek`, "interruptions"),
        figure(site, `${path}/plan/interruptions/restart`, "restart", { shownIn: "minutes" }),
      ),
      ...when(
        isReserved,
        figure(site, `${path}/plan/upfront`, "upfront"),
        figure(site, `${path}/plan/startMonth`, "startMonth"),
      ),
      ...when(isReserved || option.bridge, bridgeField(site)),
      ...speedFields(site),
    ],
  };
}

const hardwareOf = ({ host }: Context, { gpus = 0, accelerator }: Partial<Offer>): string =>
  host.say("gpusOf", { count: gpus, gpu: gpuName(accelerator) || host.say("countedIn") });

export function rentedSection(site: Site, offer: Offer & { id: string }): Section {
  const { host, available, path, option, index, stated, resolved, entered } = site;
  const plan = whole(option.plan);
  const take =
    (list: "offer" | "plan", next = offer, wanted = planKey(plan)): Change =>
    (scenario, desk) => {
      const [from, to] =
        list === "offer" ? [offer.id, next.id] : [planKey(plan), wanted].map((key) => `${offer.id} ${key}`);
      replaceSource(site, scenario, desk, index, [`${from}`, `${to}`], (own) => {
        const same = plansOf(next).find((each) => planKey(each) === wanted);
        const [first = plan] = plansOf(next);
        Object.assign(own, { offer: next.id, plan: same ?? plansOf(next)[0] });
        if (!same) desk.notes.push(host.say("planChanged", { from: planName(host, plan), to: planName(host, first) }));
      });
      withoutIdleBridge(scenario, index);
    };
  const reset: Change = (scenario) => {
    const own = scenario.options[index] ?? {};
    const kept = Object.entries(whole(own.plan)).filter(([key]) => !Object.hasOwn(UNITS, key));
    const listedPlan = plansOf(offer).find((each) => planKey(each) === planKey(plan));
    takeTariffs(own, offer.provider);
    Object.assign(own, { offer: offer.id, plan: listedPlan && { ...Object.fromEntries(kept), ...listedPlan } });
  };
  const offers = available.offers.map((each): Choice => [each.id, offerName(host, each), hardwareOf(site, each)]);
  const plans = plansOf(offer).map((each): Choice => [planKey(each), planName(host, each)]);
  const [holder] = priceOf(site, stated, resolved);
  const isListed = plans.some(([key]) => key === planKey(plan));
  // JSON can state a plan that the offer has no price for.
  const shelved = Object.entries(site.shelf.of(index)).flatMap(([key, kept]) =>
    key.startsWith(`${offer.id} `) ? [{ key: key.slice(offer.id.length + 1), plan: kept.plan as Plan }] : [],
  );
  for (const other of [{ key: planKey(plan), plan }, ...shelved])
    if (!plans.some(([key]) => key === other.key)) plans.push([other.key, planName(host, whole(other.plan))]);
  const price = priceField(
    site,
    `${path}/${holder}/${site.isByNode ? "hourly" : "perGpuHour"}`,
    "price",
    isListed ? reset : undefined,
  );
  const { usual, prepay, more } = planFields(site);
  return {
    summary: `${gpuName(offer.accelerator)} · ${planName(host, plan)}`,
    parts: [
      searched(
        choice(
          site,
          [`${path}/offer/use`, "machine"],
          offer.id,
          offers.sort(([, a], [, b]) => a.localeCompare(b)),
          (id) => take("offer", available.offer(id)),
        ),
        true,
      ),
      choice(site, [`${path}/plan/kind`, "plan"], planKey(plan), plans, (key) => take("plan", offer, key)),
      { ...price, statedAt: `${path}/${priceOf(site, entered).join("/")}` },
      ...usual,
    ],
    more: [figure(site, `${path}/discount`, "ownDiscount"), ...prepay, ...more],
  };
}

/** A bridge needs a wait to bridge, and a later start went with the plan. */
function withoutIdleBridge({ options }: Scenario, index: number): void {
  const option = options[index] ?? {};
  if (!option.leadTime && !option.migration && !whole(option.plan).startMonth) option.bridge = undefined;
}

export function quotedSection(site: Site): Section {
  const { host, path, option, index, stated, resolved } = site;
  const [offer, plan] = [whole(option.offer), whole(option.plan)];
  const [holder, key] = priceOf(site, stated, resolved);
  const price = `${path}/${holder}/${key}` as const;
  /** A unit that was typed with the amount gives way to the one that is chosen. */
  const movePrice = (scenario: Scenario, to: string, between?: () => void): void => {
    const amount = at(scenario, price);
    put(scenario, price, "");
    between?.();
    put(scenario, to, typeof amount === "string" ? amount.split(/\/| per /)[0] : (amount ?? null));
  };
  const changeContract =
    (kind: string): Change =>
    (scenario, desk) => {
      const months = kind === "on-demand" ? undefined : (plan.months ?? resolved.months);
      const to = `${path}/${kind === "reserved" ? "plan" : "offer"}/${key}`;
      const own = scenario.options[index] ?? {};
      const [machine, hardware] = [whole(own.offer), ["accelerator", "gpus", "fabric"] as const];
      const keepsHardware = Object.fromEntries(hardware.map((name) => [name, machine[name]]));
      if (desk.shelf.swap(index, own, ["offer", "plan", "bridge"], [`contract ${plan.kind}`, `contract ${kind}`]))
        Object.assign(whole(own.offer), keepsHardware);
      else {
        movePrice(scenario, to, () => put(scenario, `${path}/plan`, { kind, months }));
        withoutIdleBridge(scenario, index);
      }
      if (!host.optionNames.includes(own.bridge ?? "")) own.bridge = undefined;
    };
  const per = {
    value: key,
    choices: RENT_KEYS.map((each): Choice => [each, host.say(`in.${UNITS[each]}`)]),
    change:
      (to: string): Change =>
      (scenario) =>
        movePrice(scenario, `${path}/${holder}/${to}`),
  };
  const contracts = CONTRACTS.map((kind): Choice => [kind, host.say(PLANS[kind].word)]);
  const notSaid: Choice = ["", host.say("notSaid")];
  const fabrics = FABRICS.map((kind): Choice => [kind, fabricName(kind)]);
  const fabric = typeof offer.fabric === "string" ? offer.fabric : (offer.fabric?.kind ?? "");
  const { usual, prepay, more } = planFields(site);
  return {
    summary: [gpuName(offer.accelerator), planName(host, plan)].filter(Boolean).join(" · "),
    parts: [
      figure(site, price, "quotedPrice", { isNeeded: true, per }),
      choice(site, [`${path}/plan/kind`, "contract"], plan.kind ?? "on-demand", contracts, changeContract),
      ...when(
        plan.kind && PLANS[plan.kind]?.needsTerm,
        figure(site, `${path}/plan/months`, "term", { isNeeded: true }),
      ),
      ...prepay,
      ...usual,
    ],
    more: [
      searched(
        choice(site, [`${path}/offer/accelerator`, "accelerator"], offer.accelerator ?? "", [
          notSaid,
          ...gpuChoices(site),
        ]),
      ),
      figure(site, `${path}/offer/gpus`, "gpusANode", { isNeeded: true }),
      choice(site, [`${path}/offer/fabric`, "fabric"], fabric, [notSaid, ...fabrics]),
      ...more,
    ],
  };
}
