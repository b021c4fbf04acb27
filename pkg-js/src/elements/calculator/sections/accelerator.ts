// The choice of the GPU that the work is counted in, which the options follow.

import { at } from "../../../labels.js";
import type { Alternative, Offer, Server } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { put } from "../../form/put.js";
import { gpuName } from "../../names.js";
import { planKey, plansOf } from "../catalog-choices.js";
import { type Change, type ChoicePart, type Context, choice, searched, whole } from "../layout.js";
import { idOf, usualName } from "../names.js";
import { hasGivenName, replaceSource } from "./source.js";

export const acceleratorOf = ({ resolved }: Context): string | undefined =>
  resolved.workload?.accelerator ?? resolved.accelerators?.[0]?.id;

export const gpuChoices = ({ available }: Context): Choice[] => available.accelerators.map((id) => [id, gpuName(id)]);

export function gpuChoice(context: Context): ChoicePart {
  const change = (id: string): Change => changeAccelerator(context, id);
  const gpu = acceleratorOf(context) ?? "";
  return searched(choice(context, ["/workload/accelerator", "countedIn"], gpu, gpuChoices(context), change));
}

/**
 * What the catalog has that is like an option, but with that accelerator. An option that the reader has not named may
 * change its provider or its plan for that.
 */
function likeOf(context: Context, index: number, accelerator: string): Alternative | undefined {
  const { available, resolved } = context;
  const option = resolved.options?.[index] ?? {};
  if (option.server) {
    const server = available.serverWith(accelerator);
    return server && { server: server.id };
  }
  const [plan, mayDiffer] = [whole(option.plan), hasGivenName(context, index)];
  const providers = [whole(option.offer).provider, ...(mayDiffer ? [undefined] : [])];
  const offers = providers.flatMap((provider) => available.nearest(provider, accelerator, plan) ?? []);
  const ways = offers
    .filter((offer) => offer.accelerator === accelerator)
    .flatMap((offer) => plansOf(offer).map((each) => ({ offer: offer.id, plan: each })));
  return ways.find((way) => planKey(way.plan) === planKey(plan)) ?? (mayDiffer ? ways[0] : undefined);
}

/** An option follows if it is on the work's GPU, or was until the catalog had nothing for it. */
function changeAccelerator(context: Context, to: string): Change {
  const { host, available, resolved, entered } = context;
  const before = acceleratorOf(context);
  return (scenario, desk) => {
    put(scenario, "/workload/accelerator", to);
    for (const [index, option] of (resolved.options ?? []).entries()) {
      const [first = option] = option.parts ?? [];
      const key = first.server ? "server" : "offer";
      const machine = whole<Server | Offer>(first[key]);
      const own = machine.accelerator ?? before;
      const kept = desk.shelf.of(index);
      if (!first[key] || own === to || (own !== before && !kept["left behind"])) continue;
      const names = { name: host.optionNames[index] ?? "", own: gpuName(own), counted: gpuName(to) };
      const isListed = [...available.offers, ...available.servers].some(({ id }) => id === machine.id);
      const like = isListed ? likeOf(context, index, to) : undefined;
      delete kept["left behind"];
      if (option.parts || (isListed && !like && !kept[`gpu ${to}`])) {
        kept["left behind"] = {};
        desk.notes.push(host.say(option.parts ? "mixStayedOn" : "stayedOn", names));
        continue;
      }
      const { plan, [key]: priced } = entered.options?.[index] ?? {};
      const hasOwnPrice = !at((whole(plan).hourly ?? whole(plan).perGpuHour) ? plan : priced, "/source");
      const isOther = (next: Alternative): boolean =>
        Boolean(next.offer) &&
        (available.offer(idOf(next.offer))?.provider !== whole(option.offer).provider ||
          planKey(whole(next.plan)) !== planKey(whole(option.plan)));
      replaceSource(context, scenario, desk, index, [`gpu ${own}`, `gpu ${to}`], (stated) => {
        if (like) Object.assign(stated, like);
        else put(scenario, `/options/${index}/${key}/accelerator`, to);
        const word = !like ? "keptPrice" : isOther(like) ? "movedTo" : hasOwnPrice && "priceSetAside";
        if (word) desk.notes.push(host.say(word, { ...names, other: usualName(host, available, stated) ?? "" }));
      });
    }
  };
}
