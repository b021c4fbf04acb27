// The calls that a comparison makes for its charts alone.
import type { Comparison, Scenario, SimulateRequest, Sweep } from "../../types.js";
import { attempt, SLOW_MS, type Work } from "../work/work.js";
import { type Bands, USUAL_DRAWS } from "./risk-views.js";
import { UTILIZATION_SWEEP } from "./views.js";

const TRIAL_DRAWS = 20;

export async function utilizationCurve(work: Work, { scenario }: Comparison): Promise<Sweep | undefined> {
  return scenario.workload.kind === "steady"
    ? attempt(() => work.ask("sweep", scenario, UTILIZATION_SWEEP))
    : undefined;
}

/** A few draws tell whether all of them are quick enough for the page. */
export async function simulateBands(work: Work, scenario: Scenario, request: SimulateRequest): Promise<Bands> {
  const draws = Number(request.draws ?? USUAL_DRAWS);
  const start = performance.now();
  await work.ask("simulate", scenario, { ...request, draws: TRIAL_DRAWS, verdict: false });
  const isSlow = ((performance.now() - start) * draws) / TRIAL_DRAWS > SLOW_MS;
  const { options } = await work.ask("simulate", scenario, { ...request, verdict: false }, isSlow);
  return { draws, options, varied: Object.keys(request.ranges ?? {}) };
}
