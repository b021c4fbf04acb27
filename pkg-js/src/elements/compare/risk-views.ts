import { html } from "lit";
import { labelOf } from "../../labels.js";
import type { Scenario, Sensitivity, SimulateRequest, Spread } from "../../types.js";
import { rangeBars, tornadoBars } from "../charts/bars.js";
import { figure, legend } from "../charts/figure.js";
import type { Host, View } from "../widget.js";
import { SLOW_MS, type Work } from "../work/work.js";

const MOST_BARS = 7;
const USUAL_DRAWS = 1000;
const TRIAL_DRAWS = 20;

export function tornadoChart(
  host: Host,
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
  );
  const rows = shown.map(({ name, savingAtLow, savingAtHigh }) => [
    name,
    format.money(savingAtLow),
    format.money(savingAtHigh),
  ]);
  return figure(
    host,
    host.say("tornado"),
    html`${legend(ends, "fill")}${chart}`,
    [[host.say("input"), ...ends], ...rows],
    against === null ? host.say("tornadoAlone", { option }) : host.say("tornadoNote", { option, against }),
  );
}

export interface Bands {
  draws: number;
  options: Spread[];
}

export function uncertaintyChart(host: Host, { draws, options }: Bands, width: number): View {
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
    host.say("uncertaintyNote", { draws: format.number(draws) }),
  );
}

/** A few draws tell whether all of them are quick enough for the page. */
export async function simulateBands(work: Work, scenario: Scenario, request: SimulateRequest): Promise<Bands> {
  const draws = Number(request.draws ?? USUAL_DRAWS);
  const start = performance.now();
  await work.ask("simulate", scenario, { ...request, draws: TRIAL_DRAWS, verdict: false });
  const isSlow = ((performance.now() - start) * draws) / TRIAL_DRAWS > SLOW_MS;
  return { draws, options: (await work.ask("simulate", scenario, { ...request, verdict: false }, isSlow)).options };
}
