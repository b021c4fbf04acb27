// What the widget shows where its author says nothing.

import { describeInputs } from "../../api.js";
import type { Slider } from "../../element-types.js";
import type { CatalogOption } from "../../engine.js";
import { at } from "../../labels.js";
import type { Scenario, Workload } from "../../types.js";
import type { WorkloadPath } from "../kinds.js";
import type { Edits } from "../page/link.js";

/** A link names options by position, so a new option goes last. */
export const PRESET: Scenario = {
  workload: { gpus: 256, utilization: "70%" },
  options: [
    { name: "Owning", server: "hgx-h100", facility: "us-colo" },
    { name: "AWS on demand", offer: "aws/p5.48xlarge" },
    { name: "AWS reserved", offer: "aws/p5.48xlarge", plan: "reserved-3y" },
    { name: "Gcore reserved", offer: "gcore/h100-sxm", plan: "reserved-3y" },
  ],
};

const WORKLOAD_SLIDERS: WorkloadPath[] = ["/workload/utilization", "/workload/gpus"];
/** A plan's price comes first, as it takes the place of the offer's. */
const PRICES = [
  ...["server/price", "server/pricePerGpu"],
  ...["plan", "offer"].flatMap((holder) => ["hourly", "perGpuHour", "monthly"].map((key) => `${holder}/${key}`)),
];
/** The paths that a link of format 1 can have an entry for. */
export const LINKED = [...WORKLOAD_SLIDERS, "/options/0/server/price", "/options/1/offer/hourly"];

/** The default sliders: on the workload, and on the price that each of the first two options pays. */
export function usualSliders(resolved: Scenario, edits: Edits): Slider[] {
  const isStated = (path: string): boolean => at(resolved, path) !== undefined;
  const prices = [0, 1].flatMap((index) => PRICES.map((key) => `/options/${index}/${key}`).find(isStated) ?? []);
  const paths = [...WORKLOAD_SLIDERS, ...prices, ...LINKED.filter((path) => Object.hasOwn(edits, path))];
  return [...new Set(paths)].filter(isStated).map((path) => ({ path }));
}

/**
 * A provider's tariffs are looked up only for the data that the workload states, and only for an offer that is taken
 * from the catalog. So this states that data, and points a pinned offer or server back at its entry.
 */
export function withTariffs(scenario: Scenario, paths: string[], options: CatalogOption): Scenario {
  const isAbsent = (path: string): boolean => paths.includes(path) && at(scenario, path) === undefined;
  const unstated = (["egress", "storage"] satisfies (keyof Workload)[]).filter((key) => isAbsent(`/workload/${key}`));
  if (!unstated.length || !Array.isArray(scenario?.options)) return scenario;
  const copy = structuredClone(scenario);
  copy.workload = { ...copy.workload, ...Object.fromEntries(unstated.map((key) => [key, 0])) };
  const sources = copy.options.flatMap((option) => [option, ...(option?.parts ?? [])]);
  for (const source of sources) {
    const key = source?.offer ? "offer" : "server";
    const machine = source?.[key];
    if (typeof machine !== "object" || !machine?.id || machine.use) continue;
    const { scenario: entry } = describeInputs(
      { workload: {}, options: [{ [key]: machine.id }] },
      { inputs: [] },
      options,
    );
    if (at(entry, `/options/0/${key}/gpus`) !== undefined) machine.use = machine.id;
  }
  return copy;
}
