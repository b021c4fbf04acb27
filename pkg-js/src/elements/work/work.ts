import type * as Api from "../../api.js";
import { CostError } from "../../error.js";
import type { CatalogData, Scenario } from "../../types.js";
import { type Job, perform } from "./job.js";
import { nextPaint, Thread } from "./thread.js";

/** The functions that can take long. */
type Calls = Pick<
  typeof Api,
  | "compare"
  | "resolve"
  | "sweep"
  | "sensitivity"
  | "simulate"
  | "shortlist"
  | "analyzeMix"
  | "portCase"
  | "servingCurves"
  | "describeInputs"
>;

/** A longer call would freeze the page. */
export const SLOW_MS = 100;
const LONG_TRACE_HOURS = 2000;
const MANY_OPTIONS = 12;

/** Thrown into work that newer entries have made pointless. */
export class Superseded extends Error {}

/** Where one widget's calls run: on the page while they are quick, and else in a worker. */
export class Scheduler {
  catalog?: CatalogData;
  current?: Work;
  readonly thread = new Thread();
  /** By function: how many calls in a row were slow. One is not enough, as the first also compiles the code. */
  readonly slowCalls = new Map<string, number>();

  /** `onWait` is told when the work will not be done before the page is next drawn. */
  start(onWait: () => void): Work {
    this.thread.stop();
    this.current = new Work(this, onWait);
    return this.current;
  }

  close(): void {
    this.thread.close();
    this.current = undefined;
  }
}

/** The calls that one set of entries needs. */
export class Work {
  constructor(
    private readonly scheduler: Scheduler,
    private readonly onWait: () => void,
  ) {}

  get catalog(): CatalogData | undefined {
    return this.scheduler.catalog;
  }

  get isWanted(): boolean {
    return this.scheduler.current === this;
  }

  ask<Name extends keyof Calls>(
    name: Name,
    scenario: Scenario,
    request?: Parameters<Calls[Name]>[1],
    isSlow = isLarge(scenario),
  ): Promise<ReturnType<Calls[Name]>> {
    return this.run({ name, args: request ? [scenario, request] : [scenario] }, isSlow);
  }

  /** Whether that function, or a part of its work, can run on the page without freezing it. */
  isQuick(name: keyof Calls, scenario: Scenario): boolean {
    return !isLarge(scenario) && (this.scheduler.slowCalls.get(name) ?? 0) <= 1;
  }

  async run<Result>(call: Job, isSlow: boolean): Promise<Result> {
    const { catalog, thread, slowCalls } = this.scheduler;
    const [job, slow] = [{ ...call, catalog }, slowCalls.get(call.name) ?? 0];
    this.#check();
    const done = isSlow || slow > 1 ? await this.waitFor(thread.run(job)) : await perform(job);
    this.#check();
    slowCalls.set(call.name, (done?.ms ?? 0) > SLOW_MS ? slow + 1 : 0);
    return done?.result as Result;
  }

  /** For what is fetched. */
  async waitFor<T>(promise: Promise<T>): Promise<T> {
    if (this.isWanted) this.onWait();
    const value = await promise;
    this.#check();
    return value;
  }

  /** Lets the page draw what was typed, before work that takes more than a moment. */
  async afterPaint(): Promise<void> {
    await nextPaint();
    this.#check();
  }

  #check(): void {
    if (!this.isWanted) throw new Superseded();
  }
}

function isLarge(scenario?: Partial<Scenario>): boolean {
  const options = Array.isArray(scenario?.options) ? scenario.options : [];
  const hours = scenario?.workload?.hourlyGpus?.length ?? 0;
  return hours > LONG_TRACE_HOURS || options.length > MANY_OPTIONS || options.some((option) => option?.resize);
}

/** The result of a side calculation, or nothing where the core refuses it. */
export async function attempt<T>(calculate: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await calculate();
  } catch (error) {
    if (error instanceof CostError) return undefined;
    throw error;
  }
}
