import { at } from "./labels.js";
import type { Demand, Scenario } from "./types.js";

/**
 * The accelerator in which a resolved scenario counts a file's demand: a bill's own, if every speed is modelled from
 * accelerators. A stated speed, or a part with no accelerator, assumes the scenario's.
 */
export function countedIn({ workload, options }: Scenario, demand: Pick<Demand, "accelerator">): string | undefined {
  const isModelled = options
    .flatMap((option) => option.parts ?? option)
    .every(({ server, offer, speed }) => speed === undefined && at(server ?? offer, "/accelerator") !== undefined);
  return (isModelled && demand.accelerator) || workload.accelerator;
}
