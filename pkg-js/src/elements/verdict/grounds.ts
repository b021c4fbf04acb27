// What a verdict rests on, in sentences.
import { at } from "../../labels.js";
import type { Assumption, Comparison, PriceDates, Scenario } from "../../types.js";
import { isBlocking, warningsInWords } from "../charts/figure.js";
import { inPlainWords, reasonOf } from "../messages/plain.js";
import type { Viewer } from "../widget.js";
import { winnerOf } from "./headline.js";

export const MOST_THRESHOLDS = 3;

/** The fields that every result with a winner has. */
type Judged = Pick<Comparison, "assumptions" | "doubts" | "leftOut" | "pricesAsOf"> & { scenario?: Scenario };

/** What follows a headline, in the order in which it is read. */
export interface Grounds {
  /** Each follows "This holds unless". */
  thresholds?: string[];
  doubts: string[];
  leftOut?: string[];
  assumptions?: Assumption[];
  pricesAsOf?: PriceDates | null;
  /** The resolved scenario, which names the sources of its prices. */
  scenario?: Scenario;
}

/** `cautions` are read with the doubts, before them. */
export function groundsOf(host: Viewer, result: Judged, cautions: string[] = []): Grounds {
  const { assumptions, doubts, leftOut, pricesAsOf, scenario } = result;
  const threshold = ({ unless, thenCheapest }: Assumption): string[] =>
    unless && thenCheapest ? [host.say("threshold", { unless, name: thenCheapest })] : [];
  return {
    thresholds: assumptions.flatMap(threshold).slice(0, MOST_THRESHOLDS),
    doubts: [...cautions, ...doubts.map((doubt) => inPlainWords(host, "doubt", doubt))],
    leftOut: leftOut.map((left) => host.say("leftOut", { name: left.id, reason: reasonOf(host, left) })),
    assumptions,
    pricesAsOf,
    scenario,
  };
}

/** With the warnings that bear on the verdict, where no doubt repeats them. */
export function groundsOfComparison(host: Viewer, result: Comparison, cautions: string[] = []): Grounds {
  const warnings = result.warnings.filter(
    (warning) =>
      isBlocking(warning) ||
      (warning.code === "other-model" && !result.doubts.some(({ path }) => path === warning.path)),
  );
  return groundsOf(host, result, [...warningsInWords(host, warnings), ...cautions]);
}

/** What the verdict's total does not show of the cheapest option: a longer contract, or other GPUs than the work's. */
export function footingOf(host: Viewer, result: Comparison): string[] {
  const best = winnerOf(result);
  if (!best) return [];
  const [{ format }, { scenario }, { name }] = [host, result, best];
  const stated = scenario.options[best.index];
  const term = Number(at(stated, "/plan/months") ?? 0);
  const [own, counted] = [at(stated?.server ?? stated?.offer, "/accelerator"), scenario.workload.accelerator];
  const isCutShort = term > Number(scenario.months) && Number(best.committed) > Number(best.total);
  return [
    isCutShort && host.say("longerTerm", { name, months: term, committed: format.money(best.committed) }),
    own &&
      counted &&
      own !== counted &&
      host.withNames(host.say("otherChip", { name, own: String(own), counted, speed: format.percent(best.speed) })),
  ].filter((text) => typeof text === "string");
}
