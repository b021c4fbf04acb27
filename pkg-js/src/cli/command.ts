import { type CatalogOption, type Demand, type DemandOptions, readDemand, type Scenario } from "gpucost";
import { readBytes, readJson, readObject } from "./files.js";
import { describe } from "./text.js";

/** What a command is called with. */
export interface Call {
  words: string[];
  /** The first word. */
  file: string;
  flags: Partial<Record<string, string>>;
  options: CatalogOption;
}

/** The function's result, and the ways to print it beside JSON. */
export interface Printout {
  result: unknown;
  text: () => string;
  csv?: () => string;
  markdown?: () => string;
  hasFailed?: boolean;
}

export interface Command {
  /** Its words and flags, with optional ones in brackets. This is also what they are checked against. */
  usage: string;
  summary: string;
  run(call: Call): Promise<Printout>;
}

export const DEMAND_USAGE = "[--date-order ORDER] [--column NAME] [--gaps HOW]";
export const SCENARIO_USAGE = "FILE [--demand FILE]";

export async function demandOf(path: string, { flags }: Call, keepJobs?: true): Promise<Demand> {
  const options = { dateOrder: flags["date-order"], column: flags.column, gaps: flags.gaps, keepJobs } as DemandOptions;
  return readDemand(await readBytes(path), options);
}

/** The file's warnings go to standard error, so that they are seen beside JSON too. */
export function reportDemand(path: string, demand: Demand): Demand {
  for (const warning of demand.warnings) console.error(`${path}: ${describe(warning)}`);
  return demand;
}

export async function scenarioOf(call: Call): Promise<Scenario> {
  const path = call.flags.demand;
  if (!path) return readJson(call.file);
  const scenario = await readObject<Scenario | null>(call.file);
  const { hourlyGpus } = reportDemand(path, await demandOf(path, call));
  return {
    ...scenario,
    workload: { ...scenario?.workload, kind: "trace", gpus: undefined, utilization: undefined, hourlyGpus },
  } as Scenario;
}
