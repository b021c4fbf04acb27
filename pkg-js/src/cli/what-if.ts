import type { Flexibility, FlexibilityRequest, Scenario, Sensitivity, Simulation, Solution, Sweep } from "gpucost";
import { labelOf } from "../labels.js";
import { bold, formatFor, page, table, warnings, wrap } from "./text.js";

const MOST_BARS = 15;

export function showSweep({ currency, values, byValues, options, cheapest }: Sweep): string {
  const format = formatFor(currency);
  const rows = cheapest.map((best, point) => [
    [byValues?.[Math.floor(point / values.length)], values[point % values.length]].filter(Boolean).join(", "),
    ...options.map(
      ({ presentValues }, index) => format.money(presentValues[point] ?? "0") + (index === best ? " *" : "  "),
    ),
  ]);
  return page(
    table([["Value", ...options.map(({ name }) => `${name}  `)], ...rows]),
    "Present values; * marks the cheapest.",
  );
}

export function showSolution({ value, cheaperAtFirst }: Solution): string {
  return wrap(
    value === null
      ? `Never: ${cheaperAtFirst} is cheaper over the whole range.`
      : `${cheaperAtFirst} is cheaper until ${value}.`,
  );
}

export function showSensitivity(
  { currency, option, against, saving, bars }: Sensitivity,
  _: unknown,
  resolved: () => Scenario,
): string {
  const [format, scenario] = [formatFor(currency), resolved()];
  const rows = bars
    .slice(0, MOST_BARS)
    .map((bar) => [
      labelOf(scenario, bar.path),
      `${format.number(bar.low)} to ${format.number(bar.high)}`,
      format.money(bar.savingAtLow),
      format.money(bar.savingAtHigh),
      bar.flips ? "flips" : "",
    ]);
  return page(
    bold(wrap(`${option} saves ${format.money(saving)} against ${against ?? "doing nothing"}`)),
    table([["Input", "Range", "Saving at low", "At high", ""], ...rows]),
  );
}

export function showSimulation({ currency, options, warnings: issues }: Simulation): string {
  const format = formatFor(currency);
  const rows = options.map(({ name, p10, p50, p90, winShare }) => [
    name,
    ...[p10, p50, p90].map((amount) => format.money(amount)),
    format.percent(winShare),
  ]);
  return page(
    table([["Present value", "10th percentile", "Median", "90th percentile", "Cheapest in"], ...rows]),
    warnings(issues),
  );
}

export function showFlexibility(
  { currency, month, planned, workShrinks, pricesFall, pricesRise }: Flexibility,
  asked: FlexibilityRequest,
): string {
  const format = formatFor(currency);
  const rows = planned.options.map(({ name }, index) => [
    name,
    ...[planned, workShrinks, pricesFall, pricesRise].map(
      (future) => format.money(future.options[index]?.presentValue ?? "0") + (future.cheapest === name ? " *" : "  "),
    ),
  ]);
  return page(
    table([["Option", "As planned  ", "Less work  ", "Rents fall  ", "Rents rise  "], ...rows]),
    wrap(
      `Present values; * marks the cheapest. From month ${month}, ${asked.share ?? "none"} of the work is left. Rents change by ${asked.priceTrend ?? "-25%"} or ${asked.priceRise ?? "25%"} a year, and what servers sell for does not; "marketTrend" moves both.`,
    ),
  );
}
