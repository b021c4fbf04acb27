// The winner and its lead, as the core found them.
import type { Preview } from "../../element-types.js";
import type { Comparison, Dec, Lead, OptionResult, Scenario } from "../../types.js";
import { isBlocking } from "../charts/figure.js";
import type { Viewer } from "../widget.js";

export const isDiscounted = ({ discountRate }: Scenario): boolean => Number(discountRate ?? 0) !== 0;

/** By position in the scenario, which is what an issue's path goes by. */
export const namesIn = (scenario?: Scenario): string[] => scenario?.options?.map(({ name = "" }) => name) ?? [];

export const winnerOf = ({ options, cheapest }: Comparison): OptionResult | undefined =>
  options.find(({ name }) => name === cheapest);

/** Whether a warning rules out the cheapest option, or all of them. A scenario of format 1 leaves no option out. */
export function isWinnerUnavailable(result: Comparison): boolean {
  const path = `/options/${winnerOf(result)?.index}/`;
  return result.warnings.some(
    (warning) => isBlocking(warning) && (`${warning.path}/`.startsWith(path) || !warning.path.startsWith("/options/")),
  );
}

/** An amount in a headline. */
export const short = ({ format }: Viewer, amount: Dec = "0"): string =>
  Math.abs(Number(amount)) >= 1e6 ? format.compact(amount) : format.money(amount);

/** For the placeholders of a sentence about the lead. */
export function leadValues(host: Viewer, lead: Lead | null): { next: string; saving: string; share: string } {
  return { next: lead?.against ?? "", saving: short(host, lead?.amount), share: host.format.percent(lead?.share ?? 0) };
}

export function headlineOf(host: Viewer, result: Comparison): string {
  const { cheapest, lead, doubts } = result;
  const ahead = Number(lead?.amount) ? (doubts.length ? "verdictInDoubt" : "verdict") : "verdictTie";
  const word = isWinnerUnavailable(result) ? "verdictImpossible" : lead?.against === undefined ? "verdictAlone" : ahead;
  const total = short(host, winnerOf(result)?.presentValue);
  const headline = host.say(word, { best: cheapest, total, ...leadValues(host, lead) });
  return withUtilization(host, headline, lead?.utilization);
}

/** The headline while a slider moves. `earlier` is the last full result, which tells whether the utilization is assumed. */
export function previewHeadline(host: Viewer, { cheapest, options, scenario }: Preview, earlier: Comparison): string {
  const total = short(host, options.find(({ name }) => name === cheapest)?.presentValue);
  const headline = host.say(options.length > 1 ? "verdictWhileSliding" : "verdictAlone", { best: cheapest, total });
  const isStillAssumed = scenario.workload.assumed?.utilization !== undefined;
  return withUtilization(host, headline, isStillAssumed ? earlier.lead?.utilization : undefined);
}

function withUtilization(host: Viewer, headline: string, assumed?: Dec): string {
  return assumed ? `${headline} ${host.say("assumedUtilization", { share: host.format.percent(assumed) })}` : headline;
}

export function horizonOf(host: Viewer, scenario: Scenario): string {
  const { workload, months = 0, discountRate } = scenario;
  const [plain, discounted] =
    workload.kind === "training" || workload.requests
      ? (["forTheRun", "forTheRunDiscounted"] as const)
      : (["over", "overDiscounted"] as const);
  return host.say(isDiscounted(scenario) ? discounted : plain, {
    months,
    rate: host.format.percent(Number(discountRate)),
  });
}
