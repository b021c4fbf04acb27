// The verdict, which every command that has one prints in the same order and the same words.
import type { Assumption, Comparison, Lead, LeftOut, PriceDates, Scenario } from "gpucost";
import type { Format } from "../format.js";
import { oldPricesIn } from "../price-age.js";
import { bold, formatFor, indented, list, page, wrap } from "./text.js";

/** The part of a result that says which option wins, and how far to trust that. */
export type Verdict = Pick<Comparison, "currency" | "lead" | "assumptions" | "doubts" | "leftOut" | "pricesAsOf">;

/** How much the reader asked to see. */
export interface Detail {
  /** With `--explain`: everything that is otherwise cut short. */
  isExplained: boolean;
  /** With `--assumptions` or `--explain`: every assumption, with its source. */
  hasAllAssumptions: boolean;
}

const MOST_THRESHOLDS = 3;
const MOST_ASSUMPTIONS = 3;
const MOST_NAMED = 3;
const MOST_REASONS = 5;

export function detailOf(flags: Partial<Record<string, string>>): Detail {
  return { isExplained: "explain" in flags, hasAllAssumptions: "explain" in flags || "assumptions" in flags };
}

/** Not every result names its currency, and a resolved scenario always does. */
export function inCurrency(result: Omit<Verdict, "currency">, { currency = "USD" }: Scenario): Verdict {
  return { ...result, currency };
}

interface Layout {
  /** The first lines; `headline(verdict)` unless given. */
  headline?: string;
  /** The command's own tables, which go between the doubts and what is left out. */
  body?: string[];
  /** The catalog was searched, so a hundred offers may be left out. Only `--explain` then lists them all. */
  isOfCatalog?: boolean;
}

/** The winner and its lead, thresholds, doubts, the body, what is left out, assumptions, and the date of the prices. */
export function showVerdict(verdict: Verdict, detail: Detail, layout: Layout = {}): string {
  return page(
    layout.headline ?? headline(verdict),
    ...cautions(verdict),
    ...(layout.body ?? []),
    showLeftOut(verdict.leftOut, Boolean(layout.isOfCatalog) && !detail.isExplained),
    showAssumptions(verdict, detail),
    priceDates(verdict.pricesAsOf),
  );
}

interface Wording {
  /** What the winner is called; "Cheapest" unless given. */
  title?: string;
  /** The winner's name, with anything that the command adds to it. */
  winner?: string;
}

/** A winner that is in doubt is never shown as plain "Cheapest". Empty where the result has no winner. */
export function headline({ currency, lead, doubts }: Verdict, { title = "Cheapest", winner }: Wording = {}): string {
  if (!lead) return "";
  const format = formatFor(currency);
  const busy = lead.utilization ? `, with the GPUs busy ${format.percent(lead.utilization)} of the time` : "";
  const first = `${title}${doubts.length ? ", but in doubt" : ""}: ${winner ?? lead.option}${busy}`;
  return [bold(wrap(first)), wrap(leadInWords(lead, format))].filter(Boolean).join("\n");
}

/** Empty where the winner has no rival. */
export function leadInWords({ option, against, amount, share }: Lead, format: Format): string {
  if (against === undefined || amount === undefined) return "";
  if (Number(amount) === 0) return `${option} costs the same as ${against}, in present value.`;
  const unsigned = (figure: string): `${number}` => figure.replace("-", "") as `${number}`;
  const gap = `${format.money(unsigned(amount))}${share ? ` (${format.percent(unsigned(share))})` : ""}`;
  return `${option} costs ${gap} ${Number(amount) > 0 ? "less" : "more"} than ${against}, in present value.`;
}

function cautions({ assumptions, doubts }: Verdict): string[] {
  const thresholds = assumptions
    .filter(({ unless }) => unless)
    .slice(0, MOST_THRESHOLDS)
    .map(({ unless, thenCheapest }) => `${unless} (then ${thenCheapest} wins)`);
  return [
    list("This holds unless", thresholds),
    list(
      "Doubts",
      doubts.map(({ message }) => message),
    ),
  ];
}

/** Options with the same reason share a line. A brief list still names each of the scenario's own options. */
function showLeftOut(leftOut: LeftOut[], isBrief: boolean): string {
  const byReason = new Map<string, LeftOut[]>();
  for (const left of leftOut) byReason.set(left.reason, [...(byReason.get(left.reason) ?? []), left]);
  const isOwn = ({ index }: LeftOut): boolean => index !== undefined;
  const shown = [...byReason.values()].filter(
    (group, position) => !isBrief || group.some(isOwn) || position < MOST_REASONS,
  );
  const lines = shown.map((group) => {
    const named = group.filter((left, position) => !isBrief || isOwn(left) || position < MOST_NAMED);
    const more = group.length > named.length ? ` and ${group.length - named.length} more` : "";
    return `${named.map(({ id }) => id).join(", ")}${more}: ${group[0]?.reason}`;
  });
  const others = leftOut.length - shown.flat().length;
  return list(`Left out (${leftOut.length})`, others ? [...lines, `${others} more, for other reasons`] : lines);
}

function showAssumptions({ currency, lead, assumptions }: Verdict, { hasAllAssumptions }: Detail): string {
  const format = formatFor(currency);
  // A pipeline has no lead of its own: a swing there is of a stage's lead, or of its cost where it has one option.
  const moved = !lead ? "the result" : lead.against === undefined ? "the cost" : "the lead";
  const movesMoney = ({ swing }: Assumption): boolean => Number(swing ?? 0) !== 0;
  const brief = (assumed: Assumption): string =>
    `${assumed.name}: ${assumed.shown}${movesMoney(assumed) ? `; moves ${moved} by ${format.compact(assumed.swing ?? 0)}` : ""}`;
  const full = (assumed: Assumption): string => {
    const threshold = assumed.unless ? `${assumed.thenCheapest} wins if ${assumed.unless}.` : "";
    const paths = [assumed.path, ...(assumed.sharedWith ?? [])].join(", ");
    const companions = Object.entries(assumed.alsoState ?? {}).map(([path, value]) => `Also state ${path}: ${value}`);
    const notes = [threshold, `Source: ${assumed.source}`, `Input: ${paths}`, ...companions].filter(Boolean);
    return [wrap(`- ${brief(assumed)}`, "  "), ...notes.map((note) => indented(note, "    "))].join("\n");
  };
  if (!assumptions.length) return "";
  if (hasAllAssumptions) return [bold("Assumptions"), ...assumptions.map(full)].join("\n");
  const largest = assumptions.filter(movesMoney).slice(0, MOST_ASSUMPTIONS);
  const all = assumptions.length === 1 ? "the one assumption" : `all ${assumptions.length} assumptions`;
  return [list("Largest assumptions", largest.map(brief)), `Add --assumptions for ${all}, with ranges and sources.`]
    .filter(Boolean)
    .join("\n");
}

function priceDates(dates: PriceDates | null): string {
  if (!dates) return "";
  const span = `Catalog prices are as of ${dates.from}${dates.to === dates.from ? "" : ` to ${dates.to}`}.`;
  return [dates.hasUndated ? `${span} Some have no date.` : span, oldPrices(dates)].filter(Boolean).join("\n");
}

/** A notice of catalog prices that are over six months old by the clock, or "" where there are none. */
export function oldPrices(dates: PriceDates | null): string {
  const remedy = "Update gpucost, or give current ones with --catalog.";
  const notices = {
    all: `These catalog prices are over six months old. ${remedy}`,
    machines: `Some of these catalog prices are over six months old. ${remedy}`,
    tariffs: "Of these, only some side costs, such as networking, power or data transfer, are over six months old.",
  };
  const old = dates && oldPricesIn(dates);
  return old ? notices[old] : "";
}
