import { type CatalogOption, type Demand, type DemandOptions, type Issue, resolve, type Scenario } from "gpucost";
import { countedIn } from "../counted-in.js";
import { whatWasRead } from "./decisions.js";
import { readBytes, readJson } from "./files.js";
import type { Flag } from "./flags.js";
import { Progress } from "./progress.js";
import { describe, printable } from "./text.js";
import type { Detail } from "./verdict.js";

/** What a command is called with. */
export interface Call {
  name: string;
  words: string[];
  /** The first of `words`, the arguments that are not flags. */
  file: string;
  /** The flags that were given, by their names in camel case. */
  flags: Partial<Record<string, string>>;
  /** How a usage file is to be read. */
  demand: DemandOptions;
  detail: Detail;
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
  /** The arguments that are not flags. */
  operands?: "<FILE>" | "<FILE...>" | "[FILE]" | "[WORDS...]";
  /** The flags that must be given. */
  required?: Flag[];
  /** The optional flags, apart from `--json`, `--catalog` and those that come with `--demand`. */
  flags: Flag[];
  summary: string;
  /** The arguments of the example in the command's help. */
  example: string;
  run(call: Call): Promise<Printout>;
}

/** What a result is printed with, beside itself. */
export interface Context<Request = unknown> {
  request: Request;
  detail: Detail;
  /** The scenario with its defaults written out. */
  resolved(): Scenario;
}

export async function demandOf(path: string, call: Call, keepJobs?: true): Promise<Demand> {
  const [bytes, { readDemand }] = await Promise.all([readBytes(path), import("gpucost/import")]);
  return Progress.during(`Reading ${path}`, () => readDemand(bytes, { ...call.demand, keepJobs }, call.options));
}

/** Prints issues to standard error, so that they are seen beside JSON and CSV too. */
export function report(issues: Issue[], prefix = ""): void {
  for (const issue of issues) console.error(printable(prefix + describe(issue)));
}

export function reportDemand(path: string, demand: Demand): Demand {
  console.error(printable(`${path}: ${whatWasRead(demand)}`));
  report(demand.warnings, `${path}: `);
  return demand;
}

export async function scenarioOf(call: Call): Promise<Scenario> {
  const [scenario, path] = [await readJson<Scenario>(call.file), call.flags.demand];
  if (!path) return scenario;
  const demand = reportDemand(path, await demandOf(path, call));
  const { hourlyGpus, largestJob, level } = demand;
  const workload = Object.entries({
    kind: "trace",
    gpus: null,
    utilization: null,
    hourlyGpus,
    largestJob,
    ...(level && { level }),
  });
  const traced = { ...scenario, ...Object.fromEntries(workload.map(([key, value]) => [`/workload/${key}`, value])) };
  if (!demand.accelerator) return traced;
  const accelerator = countedIn(resolve(traced, call.options), demand);
  if (accelerator !== demand.accelerator)
    console.error(
      printable(
        `${path}: each ${demand.accelerator} is priced as one GPU of the scenario, whose speeds are not all modelled`,
      ),
    );
  return accelerator ? Object.assign(traced, { "/workload/accelerator": accelerator }) : traced;
}
