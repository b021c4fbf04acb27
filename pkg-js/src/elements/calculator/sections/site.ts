// The fields that several kinds of option share.

import { at } from "../../../labels.js";
import type { Alternative, Sharing } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { put } from "../../form/put.js";
import { listed, type OptionPath, PLANS } from "../../kinds.js";
import { type Change, type Context, choice, figure, inWords, type Part, when, whole } from "../layout.js";

/** One option of the scenario, with the context of the form. */
export interface Site extends Context {
  index: number;
  path: OptionPath;
  /** The option, resolved, before the entries in its fields. */
  option: Alternative;
}

const SHARINGS = listed<Sharing>({ dedicated: true, shared: true });

export function bridgeField(site: Site): Part {
  const { host, path, entered, index } = site;
  const canBridge = ({ offer, plan }: Alternative, other: number): boolean =>
    other !== index && Boolean(offer) && !PLANS[whole(plan).kind ?? "on-demand"]?.holdsNodes;
  const others = (entered.options ?? []).filter(canBridge).map(({ name = "" }): Choice => [name, name]);
  const value = String(at(entered, `${path}/bridge`) ?? "");
  return choice(site, [`${path}/bridge`, "bridge"], value, [["", host.say("notSaid")], ...others]);
}

/** For nodes that are owned or reserved, and work that is done once. */
export function sharingFields(site: Site): Part[] {
  const { host, resolved, path, option, index } = site;
  const sharing = option.sharing ?? (option.utilization === undefined ? "dedicated" : "shared");
  const change =
    (to: string): Change =>
    (scenario, { shelf }) => {
      const stated = scenario.options[index] ?? {};
      if (!shelf.swap(index, stated, ["utilization"], [sharing, to]))
        stated.utilization = to === "shared" ? "80%" : undefined;
      put(scenario, `${path}/sharing`, to);
    };
  return when(
    resolved.workload?.kind === "training" || resolved.workload?.requests,
    choice(site, [`${path}/sharing`, "sharing"], sharing, inWords(host, "sharing", SHARINGS), change),
    ...when(sharing === "shared", figure(site, `${path}/utilization`, "sharedUse")),
  );
}

/** The figures that say how fast an option's own nodes do the work. */
export function speedFields(site: Site): Part[] {
  const { host, path, option, resolved } = site;
  const isServed = resolved.workload?.kind === "inference";
  return [
    figure(site, `${path}/speed`, isServed ? "servingRate" : "relativeSpeed", {
      whenEmpty: host.say("modelledSpeed"),
      isMultiple: isServed,
    }),
    ...when(option.overhead, figure(site, `${path}/overhead`, "overhead")),
    ...when(option.failures?.perGpuWeek, figure(site, `${path}/failures/perGpuWeek`, "failures")),
    ...when(option.porting, figure(site, `${path}/porting/engineerWeeks`, "portWeeks")),
  ];
}
