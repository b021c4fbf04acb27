import type { Breakdown, BreakEven, Comparison, Dec, Sweep } from "../../types.js";
import { figure } from "../charts/figure.js";
import { heightAt, type Point, plot } from "../charts/plot.js";
import { isDiscounted } from "../verdict/headline.js";
import type { View, Viewer } from "../widget.js";

interface Lines {
  title: string;
  xTitle: string;
  xs: number[];
  xTicks?: number[];
  xText: (x: number) => string;
  /** Null where the option cannot do the work. */
  lines: { name: string; amounts: (Dec | null)[] }[];
  crossing?: { at: number; against: string; text: string };
  note: string;
}

/** Those between the two options of the verdict, with the cheapest's own first. */
function breakEvensOf({ breakEven, lead }: Comparison): BreakEven[] {
  const between = (option?: string, against?: string): BreakEven[] =>
    breakEven.filter((pair) => pair.option === option && pair.against === against);
  return [...between(lead?.option, lead?.against), ...between(lead?.against, lead?.option)];
}

function linesChart(host: Viewer, width: number, { lines, xs, crossing, ...axes }: Lines): View {
  const { format } = host;
  const series = lines.map(({ name, amounts }) => ({
    name,
    points: xs.flatMap((x, point): Point[] => (amounts[point] ? [[x, Number(amounts[point])]] : [])),
  }));
  const crossed = series.find(({ name }) => name === crossing?.against)?.points ?? [];
  const mark = crossing && {
    point: [crossing.at, heightAt(crossed, crossing.at)] satisfies Point,
    text: crossing.text,
  };
  const cell = (amount?: Dec | null): string => (amount ? format.money(amount) : host.say("cannotDoIt"));
  const rows = xs.map((x, point) => [axes.xText(x), ...lines.map(({ amounts }) => cell(amounts[point]))]);
  return figure(
    host,
    axes.title,
    plot({ ...axes, width, series, mark, yText: (y) => format.compact(y) }),
    [[axes.xTitle, ...lines.map(({ name }) => name)], ...rows],
    axes.note,
  );
}

export function cumulativeChart(host: Viewer, result: Comparison, sums: Breakdown[], width: number): View {
  const [horizon, byPresentValue] = [Number(result.scenario.months), isDiscounted(result.scenario)];
  const pair = breakEvensOf(result).find(({ option }) => option === result.cheapest);
  const at = Number((byPresentValue ? pair?.discountedMonths : pair?.months) ?? 0);
  const months = host.format.number(at, 2);
  const xs = Array.from({ length: horizon + 1 }, (_, month) => month);
  const every = [1, 3, 6, 12, 24, 60, 120].find((step) => horizon / step <= 6) ?? 120;
  return linesChart(host, width, {
    title: host.say(byPresentValue ? "cumulativeDiscounted" : "cumulative"),
    xTitle: host.say("month"),
    xs,
    xTicks: xs.filter((month) => month % every === 0),
    xText: (month) => host.format.number(month),
    lines: sums.map(({ cumulative, discounted }, position) => ({
      name: result.options[position]?.name ?? "",
      amounts: discounted ?? cumulative,
    })),
    crossing: pair && at ? { at, against: pair.against, text: host.say("paysBack", { months }) } : undefined,
    note: pair && at ? host.say("crossing", { option: pair.option, against: pair.against, months }) : "",
  });
}

export const UTILIZATION_SWEEP = { path: "/workload/utilization", from: 0, to: 1, steps: 21, verdict: false };

export function utilizationChart(host: Viewer, result: Comparison, curve: Sweep, width: number): View {
  const pair = breakEvensOf(result).find(({ utilization }) => Number(utilization) > 0 && Number(utilization) < 1);
  const share = host.format.percent(pair?.utilization ?? 0);
  const amountsOf = (name?: string): (Dec | null)[] =>
    curve.options.find((series) => series.name === name)?.presentValues ?? [];
  const always = { option: result.cheapest, against: result.lead?.against ?? "" };
  const [ofCheapest, ofNext] = [amountsOf(always.option), amountsOf(always.against)];
  const isNeverDearer =
    ofNext.length > 0 &&
    ofNext.every((amount, point) => !amount || (ofCheapest[point] && Number(amount) >= Number(ofCheapest[point])));
  return linesChart(host, width, {
    title: host.say(isDiscounted(result.scenario) ? "byUtilizationDiscounted" : "byUtilization"),
    xTitle: host.say("utilization"),
    xs: curve.values.map(Number),
    xTicks: [0, 0.25, 0.5, 0.75, 1],
    xText: (value) => host.format.percent(value),
    lines: result.options.map(({ name }) => ({ name, amounts: amountsOf(name) })),
    crossing: pair && { at: Number(pair.utilization), against: pair.against, text: host.say("breakEven", { share }) },
    note: pair
      ? host.say("level", { option: pair.option, against: pair.against, share })
      : isNeverDearer
        ? host.say("neverLevel", always)
        : "",
  });
}
