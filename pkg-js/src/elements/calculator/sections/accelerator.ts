// The choice of the GPU that the work is counted in, which the options follow.

import type { Alternative } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { put } from "../../form/put.js";
import { planKey, plansOf } from "../catalog-choices.js";
import { type Change, type ChoicePart, type Context, choice, searched, whole } from "../layout.js";
import { gpuName } from "../names.js";
import { rentFrom, replaceSource } from "./source.js";

export const acceleratorOf = ({ resolved }: Context): string | undefined =>
  resolved.workload?.accelerator ?? resolved.accelerators?.[0]?.id;

export const gpuChoices = ({ available }: Context): Choice[] => available.accelerators.map((id) => [id, gpuName(id)]);

export function gpuChoice(context: Context): ChoicePart {
  const change = (id: string): Change => changeAccelerator(context, id);
  const gpu = acceleratorOf(context) ?? "";
  return searched(choice(context, ["/workload/accelerator", "countedIn"], gpu, gpuChoices(context), change));
}

/** What the catalog has that is like an option, but with that accelerator. */
function likeOf({ available }: Context, resolved: Alternative, accelerator: string): Alternative | undefined {
  if (resolved.server) {
    const server = available.serverWith(accelerator);
    return server && { server: server.id };
  }
  const plan = whole(resolved.plan);
  const offer = available.nearest(whole(resolved.offer).provider, accelerator, plan);
  const same = offer && plansOf(offer).find((each) => planKey(each) === planKey(plan));
  return same && offer.accelerator === accelerator ? { offer: offer.id, plan: same } : undefined;
}

/** An option follows if it is on the work's GPU, or was until the catalog had nothing for it. */
function changeAccelerator(context: Context, to: string): Change {
  const { host, available, resolved } = context;
  const before = acceleratorOf(context);
  return (scenario, desk) => {
    put(scenario, "/workload/accelerator", to);
    for (const [index, option] of (resolved.options ?? []).entries()) {
      const machine = option.server ?? option.offer;
      const own = (typeof machine === "object" && machine.accelerator) || before;
      const kept = desk.shelf.of(index);
      if (!machine || own === to || (own !== before && !kept["left behind"])) continue;
      const names = { name: host.optionNames[index] ?? "", own: gpuName(own), counted: gpuName(to) };
      const isQuote = option.offer && !available.offer(whole(option.offer).id);
      const like = isQuote ? undefined : likeOf(context, option, to);
      delete kept["left behind"];
      if (!isQuote && !like && !kept[`gpu ${to}`]) {
        kept["left behind"] = {};
        desk.notes.push(host.say("stayedOn", names));
        continue;
      }
      replaceSource(context, scenario, desk, index, [`gpu ${own}`, `gpu ${to}`], (stated) => {
        if (like?.server) stated.server = like.server;
        else if (like) rentFrom(stated, like, whole(option.offer).provider);
        else {
          put(scenario, `/options/${index}/offer/accelerator`, to);
          desk.notes.push(host.say("keptPrice", names));
        }
      });
    }
  };
}
