import type { Breakdown, Comparison, Sweep } from "../../types.js";
import { figure } from "../charts/figure.js";
import { heightAt, type Point, plot } from "../charts/plot.js";
import type { Host, View } from "../widget.js";
import { attempt, type Work } from "../work/work.js";
import { breakEvensOf, isDiscounted, namesOf, runnerUp } from "./verdict.js";

interface Lines {
  title: string;
  xTitle: string;
  xs: number[];
  xTicks?: number[];
  xText: (x: number) => string;
  amounts: `${number}`[][];
  crossing?: { at: number; against: string; text: string };
  note: string;
}

function linesChart(host: Host, result: Comparison, width: number, { amounts, xs, crossing, ...axes }: Lines): View {
  const { format } = host;
  const series = namesOf(result).map((name, index) => ({
    name,
    points: xs.map((x, point): Point => [x, Number(amounts[index]?.[point])]),
  }));
  const crossed = series.find(({ name }) => name === crossing?.against)?.points ?? [];
  const mark = crossing && {
    point: [crossing.at, heightAt(crossed, crossing.at)] satisfies Point,
    text: crossing.text,
  };
  const rows = xs.map((x, point) => [axes.xText(x), ...amounts.map((each) => format.money(each[point] ?? 0))]);
  return figure(
    host,
    axes.title,
    plot({ ...axes, width, series, mark, yText: (y) => format.compact(y) }),
    [[axes.xTitle, ...namesOf(result)], ...rows],
    axes.note,
  );
}

export function cumulativeChart(host: Host, result: Comparison, sums: Breakdown[], width: number): View {
  const [horizon, byPresentValue] = [Number(result.scenario.months), isDiscounted(result.scenario)];
  const pair = breakEvensOf(result, sums).find(({ option }) => option === result.cheapest);
  const at = Number((byPresentValue ? pair?.discountedMonths : pair?.months) ?? 0);
  const months = host.format.number(at, 2);
  const xs = Array.from({ length: horizon + 1 }, (_, month) => month);
  const every = [1, 3, 6, 12, 24, 60, 120].find((step) => horizon / step <= 6) ?? 120;
  return linesChart(host, result, width, {
    title: host.say(byPresentValue ? "cumulativeDiscounted" : "cumulative"),
    xTitle: host.say("month"),
    xs,
    xTicks: xs.filter((month) => month % every === 0),
    xText: (month) => host.format.number(month),
    amounts: sums.map(({ cumulative, discounted }) => discounted ?? cumulative),
    crossing: pair && at ? { at, against: pair.against, text: host.say("paysBack", { months }) } : undefined,
    note: pair && at ? host.say("crossing", { option: pair.option, against: pair.against, months }) : "",
  });
}

export async function utilizationCurve(work: Work, { scenario }: Comparison): Promise<Sweep | undefined> {
  return scenario.workload.kind === "steady"
    ? attempt(() => work.ask("sweep", scenario, { path: "/workload/utilization", from: 0, to: 1, steps: 21 }))
    : undefined;
}

export function utilizationChart(host: Host, result: Comparison, sums: Breakdown[], curve: Sweep, width: number): View {
  const pair = breakEvensOf(result, sums).find(({ utilization }) => Number(utilization) > 0 && Number(utilization) < 1);
  const share = host.format.percent(pair?.utilization ?? 0);
  const next = runnerUp(result, sums);
  const amounts = curve.options.map(({ presentValues }) => presentValues);
  const ofCheapest = amounts[namesOf(result).indexOf(result.cheapest)] ?? [];
  const isNeverDearer = amounts[next]?.every((amount, point) => Number(amount) >= Number(ofCheapest[point]));
  const always = { option: result.cheapest, against: result.options[next]?.name ?? "" };
  return linesChart(host, result, width, {
    title: host.say(isDiscounted(result.scenario) ? "byUtilizationDiscounted" : "byUtilization"),
    xTitle: host.say("utilization"),
    xs: curve.values.map(Number),
    xTicks: [0, 0.25, 0.5, 0.75, 1],
    xText: (value) => host.format.percent(value),
    amounts,
    crossing: pair && { at: Number(pair.utilization), against: pair.against, text: host.say("breakEven", { share }) },
    note: pair
      ? host.say("level", { option: pair.option, against: pair.against, share })
      : isNeverDearer
        ? host.say("neverLevel", always)
        : "",
  });
}
