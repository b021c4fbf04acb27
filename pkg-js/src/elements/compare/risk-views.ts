import { labelOf } from "../../labels.js";
import type { Scenario, Sensitivity, Spread } from "../../types.js";
import { rangeBars, tornadoBars } from "../charts/bars.js";
import { figure } from "../charts/figure.js";
import type { View, Viewer } from "../widget.js";

const MOST_BARS = 7;
export const USUAL_DRAWS = 1000;

export function tornadoChart(
  host: Viewer,
  scenario: Scenario,
  { option, against, saving, bars }: Sensitivity,
  width: number,
): View {
  const { format } = host;
  const shown = bars
    .slice(0, MOST_BARS)
    .map((bar) => ({ ...bar, name: host.label(bar.path, labelOf(scenario, bar.path)) }));
  const ends = [host.say("lower"), host.say("higher")];
  const span = (amounts: number[]): string => {
    const [low = "", high = ""] = amounts.sort((a, b) => a - b).map((amount) => format.compact(amount));
    return host.say(against === null ? "costsBetween" : "savesBetween", { low, high });
  };
  const chart = tornadoBars(
    width,
    Number(saving),
    shown.map(({ name, savingAtLow, savingAtHigh }) => ({
      name,
      text: span([savingAtLow, savingAtHigh].map(Number)),
      ends: [savingAtLow, savingAtHigh].map(Number),
    })),
    ends,
  );
  const rows = shown.map(({ name, savingAtLow, savingAtHigh }) => [
    name,
    format.money(savingAtLow),
    format.money(savingAtHigh),
  ]);
  return figure(
    host,
    host.say("tornado"),
    chart,
    [[host.say("input"), ...ends], ...rows],
    against === null ? host.say("tornadoAlone", { option }) : host.say("tornadoNote", { option, against }),
  );
}

export interface Bands {
  draws: number;
  options: Spread[];
  /** The paths of the figures that were varied. */
  varied: string[];
}

export function uncertaintyChart(
  host: Viewer,
  scenario: Scenario,
  { draws, options, varied }: Bands,
  width: number,
): View {
  const { format } = host;
  const bars = options.map(({ name, p10, p50, p90, winShare }) => ({
    name,
    text: `${format.compact(p10)} – ${format.compact(p90)}`,
    aside: host.say("cheapestIn", { share: format.percent(winShare) }),
    low: Number(p10),
    middle: Number(p50),
    high: Number(p90),
  }));
  const rows = options.map(({ name, p10, p50, p90 }) => [
    name,
    ...[p10, p50, p90].map((amount) => format.money(amount)),
  ]);
  const heading = (["option", "low", "median", "high"] as const).map((word) => host.say(word));
  return figure(
    host,
    host.say("uncertainty"),
    rangeBars(width, bars),
    [heading, ...rows],
    host.say("uncertaintyNote", {
      draws: format.number(draws),
      varied: varied.map((path) => host.label(path, labelOf(scenario, path))).join("; "),
    }),
  );
}
