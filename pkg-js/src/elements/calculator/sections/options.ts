// The list of options: the section of each, and the ways to add and remove one.

import type { Alternative, Plan } from "../../../types.js";
import type { Word } from "../../words.js";
import { plansOf } from "../catalog-choices.js";
import { type ActionPart, type Change, type Context, type Section, text, whole } from "../layout.js";
import { uniqueName, usualName } from "../names.js";
import { acceleratorOf } from "./accelerator.js";
import { apiSection } from "./api.js";
import { chargeRows } from "./charges.js";
import { ownedSection } from "./owned.js";
import { quotedSection, rentedSection } from "./rented.js";

export function optionSection(context: Context, option: Alternative, index: number): Section {
  const site = { ...context, index, path: `/options/${index}` as const, option };
  const [name, charges] = [text(site, `${site.path}/name`, "optionName"), chargeRows(site)];
  const listed = context.available.offer(whole(option.offer).id);
  if (option.parts) return { parts: [name, { kind: "note", label: context.host.say("mixInJson") }], more: charges };
  if (option.offer && !listed) {
    const quote = quotedSection(site);
    return { ...quote, parts: [name, ...quote.parts, ...charges] };
  }
  const { summary, parts, more } = listed
    ? rentedSection(site, listed)
    : (option.api ? apiSection : ownedSection)(site);
  const hasCharges = charges.length > 1;
  return {
    summary,
    parts: [...parts, ...(hasCharges ? charges : [])],
    more: [name, ...more, ...(hasCharges ? [] : charges)],
  };
}

export function removal({ host }: Context, index: number): Change {
  return (scenario, { shelf, notes }) => {
    const names = host.optionNames;
    notes.push(host.say("removed", { name: names[index] ?? "" }));
    for (const [position, other] of scenario.options.entries()) {
      if (other.bridge !== names[index]) continue;
      other.bridge = undefined;
      notes.push(host.say("lostBridge", { name: names[position] ?? "" }));
    }
    shelf.takeOut(scenario, (_, position) => position === index);
  };
}

function resaleOf({ residualShare, lifeMonths, valueLoss, assumed = {} }: Alternative = {}): Alternative {
  const marks = Object.entries(assumed).filter(([key]) => key === "lifeMonths" || key === "valueLoss");
  return { residualShare, lifeMonths, valueLoss, assumed: marks.length ? Object.fromEntries(marks) : undefined };
}

/** The ways to add an option. */
export function additions(context: Context): ActionPart[] {
  const { host, available, resolved, stated } = context;
  const accelerator = acceleratorOf(context);
  const vendors = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => host.say("quoteName", { letter }));
  const isFree = (name: string): boolean => !host.optionNames.includes(name);
  const add = (word: Word, focus: string, option: Alternative): ActionPart => ({
    kind: "action",
    label: host.say(word),
    focus: `/options/${stated.options.length}/${focus}`,
    change: ({ options }) => {
      // New servers lose their value as those that are there already do.
      const footing = option.server ? resaleOf(options.find((each) => each.server)) : {};
      const name = uniqueName(usualName(host, available, option) ?? vendors.find(isFree) ?? "?", host.optionNames);
      options.push({ name, ...option, ...footing });
    },
  });
  const present = resolved.options ?? [];
  const server = available.serverWith(accelerator) ?? available.servers[0];
  const nearest = available.providers.flatMap((provider) => available.nearest(provider, accelerator) ?? []);
  const fitting = nearest.filter((offer) => offer.accelerator === accelerator);
  const isNew = ({ provider }: (typeof nearest)[number]): boolean =>
    !present.some(({ offer }) => whole(offer).provider === provider);
  const offer = fitting.find(isNew) ?? fitting[0] ?? nearest[0] ?? { id: "" };
  const api = [...available.apisFor(resolved.workload?.model), ...available.apis].find(
    ({ id }) => !present.some((option) => whole(option.api).id === id),
  );
  const unpriced = { kind: "reserved", months: resolved.months, perGpuHour: null } as unknown as Plan;
  return [
    add("addQuote", "plan/perGpuHour", { offer: { gpus: 8, accelerator }, plan: unpriced }),
    add("addRented", "offer/use", { offer: offer.id, plan: plansOf(offer)[0] }),
    add("addOwned", "server/use", { server: server?.id, facility: "us-colo" }),
    ...(api && resolved.workload?.kind === "inference" ? [add("addApi", "api/use", { api: api.id })] : []),
  ];
}
