import { html } from "lit";
import { simulate } from "../api.js";
import { labelOf } from "../labels.js";
import type { Dec, Scenario, Sensitivity, SimulateRequest, Spread } from "../types.js";
import { rangeBars, tornadoBars } from "./bars.js";
import { figure, legend } from "./figure.js";
import type { Host, View } from "./widget.js";

const MOST_BARS = 7;
/** A piece of a simulation aims to take this long, which leaves most of a frame free. */
const PIECE_MS = 5;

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
  const chart = tornadoBars(
    width,
    Number(saving),
    shown.map(({ name, savingAtLow, savingAtHigh }) => ({
      name,
      text: `${format.compact(savingAtLow)} | ${format.compact(savingAtHigh)}`,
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
    host.say("tornadoNote", { option, against: against ?? "—" }),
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

/** What `simulate` gives, worked out between frames. It stops, with nothing, once it is no longer wanted. */
export async function simulateInPieces(
  scenario: Scenario,
  request: SimulateRequest,
  isWanted: () => boolean,
): Promise<Bands | undefined> {
  const draws = Number(request.draws ?? 1000);
  const tallies = new Map<string, { amounts: Dec[]; wins: number }>();
  for (let done = 0, size = 10; done < draws; ) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return undefined;
    const [count, start] = [Math.min(size, draws - done), performance.now()];
    for (const { name, winShare, presentValues = [] } of simulate(scenario, {
      ...request,
      firstDraw: done,
      draws: count,
    }).options) {
      const tally = tallies.get(name) ?? { amounts: [], wins: 0 };
      tally.amounts.push(...presentValues);
      tallies.set(name, { ...tally, wins: tally.wins + Math.round(Number(winShare) * count) });
    }
    done += count;
    size = Math.ceil(size * Math.min(2, PIECE_MS / (performance.now() - start)));
  }
  const options: Spread[] = [];
  for (const [name, { amounts, wins }] of tallies) {
    await new Promise((resolve) => setTimeout(resolve));
    const order = Float64Array.from(amounts, Number);
    const sorted = order.toSorted();
    const [p10 = "0", p50 = "0", p90 = "0"] = [1, 5, 9].map(
      (tenths) => amounts[order.indexOf(sorted[Math.ceil((sorted.length * tenths) / 10) - 1] ?? 0)],
    );
    options.push({ name, p10, p50, p90, winShare: `${wins / draws}` });
  }
  return isWanted() ? { draws, options } : undefined;
}
