import { at } from "../../labels.js";
import type { Breakdown, BreakEven, Comparison, Scenario } from "../../types.js";
import { isBlocking, warningsInWords } from "../charts/figure.js";
import { inPlainWords } from "../form/plain.js";
import type { Host } from "../widget.js";

export const namesOf = ({ options }: Comparison): string[] => options.map(({ name }) => name);
export const isDiscounted = ({ discountRate }: Scenario): boolean => Number(discountRate ?? 0) !== 0;

/** The index of the option that the verdict holds the cheapest against; -1 where it is alone. */
export function runnerUp({ options, cheapest }: Comparison, sums: Breakdown[]): number {
  const others = options.flatMap(({ name }, index) => (name === cheapest ? [] : [index]));
  return others.sort((a, b) => Number(sums[a]?.excess) - Number(sums[b]?.excess))[0] ?? -1;
}

/** Those between the two options of the verdict, with the cheapest's own first. */
export function breakEvensOf(result: Comparison, sums: Breakdown[]): BreakEven[] {
  const [best, next] = [result.cheapest, result.options[runnerUp(result, sums)]?.name];
  const between = (option?: string, against?: string): BreakEven[] =>
    result.breakEven.filter((pair) => pair.option === option && pair.against === against);
  return [...between(best, next), ...between(next, best)];
}

/** Whether a warning rules out the cheapest option, or all of them. */
export function cannotBeHad(result: Comparison): boolean {
  const path = `/options/${namesOf(result).indexOf(result.cheapest)}/`;
  return result.warnings.some(
    (warning) => isBlocking(warning) && (`${warning.path}/`.startsWith(path) || !warning.path.startsWith("/options/")),
  );
}

export function doubtsOf(host: Host, { doubts, warnings }: Pick<Comparison, "doubts" | "warnings">): string[] {
  return [
    ...warningsInWords(host, warnings.filter(isBlocking)),
    ...doubts.map((doubt) => inPlainWords(host, "doubt", doubt)),
  ];
}

/** What the verdict's total does not show of the cheapest option: a longer contract, or other GPUs than the work's. */
export function footingOf(host: Host, { options, cheapest, scenario }: Comparison): string[] {
  const index = options.findIndex(({ name }) => name === cheapest);
  const [best, stated] = [options[index], scenario.options[index]];
  if (!best) return [];
  const { format } = host;
  const term = Number(at(stated, "/plan/months") ?? 0);
  const [own, counted] = [at(stated?.server ?? stated?.offer, "/accelerator"), scenario.workload.accelerator];
  const isCutShort = term > Number(scenario.months) && Number(best.committed) > Number(best.total);
  return [
    isCutShort && host.say("longerTerm", { name: cheapest, months: term, committed: format.money(best.committed) }),
    own &&
      counted &&
      own !== counted &&
      host.say("otherChip", { name: cheapest, own: String(own), counted, speed: format.percent(best.speed) }),
  ].filter((text) => typeof text === "string");
}

export function verdictOf(host: Host, result: Comparison, sums: Breakdown[]): string {
  const { format } = host;
  const { options, cheapest, doubts } = result;
  const index = runnerUp(result, sums);
  const { excess = "0", excessShare = "0" } = sums[index] ?? {};
  const lead = doubts.length ? "verdictInDoubt" : "verdict";
  const word = cannotBeHad(result)
    ? "verdictImpossible"
    : index < 0
      ? "verdictAlone"
      : Number(excess)
        ? lead
        : "verdictTie";
  const short = (amount: `${number}` = "0"): string =>
    Math.abs(Number(amount)) >= 1e6 ? format.compact(amount) : format.money(amount);
  return host.say(word, {
    best: cheapest,
    total: short(options.find(({ name }) => name === cheapest)?.presentValue),
    next: options[index]?.name ?? "",
    saving: short(excess),
    share: format.percent(excessShare),
  });
}

export function horizonOf(host: Host, scenario: Scenario): string {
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
