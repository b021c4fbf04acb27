import type { LeftOut, Shortlist } from "gpucost";
import { namedWarnings, ranking } from "./comparison.js";
import { list, page } from "./text.js";

const MOST_NAMED = 3;

export function showShortlist(result: Shortlist, isDetailed: boolean): string {
  const isOfCheapest = (path: string): boolean => !path.startsWith("/options/") || /^\/options\/0(\/|$)/.test(path);
  return page(
    ranking(result),
    showLeftOut(result.leftOut, isDetailed),
    namedWarnings(
      result.warnings.filter(({ path }) => isDetailed || isOfCheapest(path)),
      result.options,
    ),
    isDetailed ? "" : 'Narrow it with --plans on-demand,reserved or --offers "h100".',
    isDetailed ? "" : "Add --explain for all that is left out, and every option's warnings.",
  );
}

/** Those with the same reason share a line. */
export function showLeftOut(leftOut: LeftOut[], isDetailed: boolean): string {
  const byReason = new Map<string, string[]>();
  for (const { id, reason } of leftOut) byReason.set(reason, [...(byReason.get(reason) ?? []), id]);
  const lines = [...byReason].map(([reason, ids]) => {
    const named = isDetailed ? ids : ids.slice(0, MOST_NAMED);
    return `${named.join(", ")}${ids.length > named.length ? ` and ${ids.length - named.length} more` : ""}: ${reason}`;
  });
  return list(`Left out (${leftOut.length})`, lines);
}
