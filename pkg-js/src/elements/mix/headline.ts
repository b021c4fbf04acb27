// What a mix saves against owning all of its nodes, and against renting all of them.
import { at } from "../../labels.js";
import type { Alternative, MixAnalysis, PlanKind, Scenario } from "../../types.js";
import { PLANS } from "../kinds.js";
import type { Viewer } from "../widget.js";

export const mixOf = (scenario?: Scenario): Alternative | undefined => scenario?.options.find(({ parts }) => parts);

/** Owned or committed, and so paid for whether it works or not. */
export const holdsNodes = ({ server, plan }: Alternative): boolean =>
  Boolean(server || PLANS[at(plan, "/kind") as PlanKind]?.holdsNodes);

export function mixHeadline(host: Viewer, { mix, ownAll, rentAll }: MixAnalysis, scenario?: Scenario): string {
  const [total = "", owning = "", renting = ""] = [mix.presentValue, ownAll?.saving, rentAll?.saving].map((amount) =>
    amount ? host.format.compact(amount) : "—",
  );
  const first = mixOf(scenario)?.parts?.find(holdsNodes);
  const values = { total, ownAll: owning, rentAll: renting, name: first?.name ?? "" };
  const [ownSaving, rentSaving] = [Number(ownAll?.saving ?? 0), Number(rentAll?.saving ?? 0)];
  if (Math.min(ownSaving, rentSaving) < 0) {
    const more = host.format.compact(-Math.min(ownSaving, rentSaving));
    return host.say(rentSaving <= ownSaving ? "mixOverRenting" : "mixOverHolding", { ...values, more });
  }
  if (!ownAll || !rentAll) return host.say("mixCosts", values);
  if (!ownSaving !== !rentSaving) return host.say(ownSaving ? "mixNoneHeld" : "mixAllHeld", values);
  return host.say(first?.server ? "mixVerdict" : "mixVerdictReserved", values);
}
