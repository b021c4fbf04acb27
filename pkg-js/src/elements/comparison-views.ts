import { html, nothing } from "lit";
import { sweep } from "../api.js";
import type { Breakdown, BreakEven, Comparison, Line, Scenario, Sweep } from "../types.js";
import { stackedBars } from "./bars.js";
import { figure, legend, warningList } from "./figure.js";
import { heightAt, type Point, plot } from "./plot.js";
import { attempt, type Host, type View } from "./widget.js";

const namesOf = ({ options }: Comparison): string[] => options.map(({ name }) => name);

export function verdictOf(host: Host, { options, cheapest, doubts }: Comparison, sums: Breakdown[]): string {
  const { format } = host;
  const ranked = options
    .map((option, index) => ({ ...option, ...sums[index] }))
    .sort((a, b) => Number(a.excess) - Number(b.excess));
  const [best, next] = [ranked.find(({ name }) => name === cheapest), ranked.find(({ name }) => name !== cheapest)];
  const lead = doubts.length ? "verdictInDoubt" : "verdict";
  const word = !next ? "verdictAlone" : Number(next.excess) ? lead : "verdictTie";
  const short = (amount: `${number}` = "0"): string =>
    Math.abs(Number(amount)) >= 1e6 ? format.compact(amount) : format.money(amount);
  return host.say(word, {
    best: cheapest,
    total: short(best?.presentValue),
    next: next?.name ?? "",
    saving: short(next?.excess),
    share: format.percent(next?.excessShare ?? 0),
  });
}

export function horizonOf(host: Host, { workload, months = 0, discountRate }: Scenario): string {
  const word = workload.kind === "training" ? "forTheRun" : Number(discountRate) ? "overDiscounted" : "over";
  return host.say(word, { months, rate: host.format.percent(Number(discountRate)) });
}

export function breakdownChart(host: Host, { options }: Comparison, sums: Breakdown[], title: string, note = ""): View {
  const { format } = host;
  const categories = [...new Set(sums.flatMap((sum) => sum.categories.map(({ category }) => category)))];
  const totalOf = (index: number, category: string): `${number}` | undefined =>
    sums[index]?.categories.find((each) => each.category === category)?.total;
  const names = categories.map((category) =>
    host.label(`category.${category}`, category.charAt(0).toUpperCase() + category.slice(1)),
  );
  const bars = options.map(({ name, total, perGpuHour }, index) => ({
    name,
    text: format.money(total),
    aside: perGpuHour && host.width > 420 ? host.say("perGpuHour", { amount: format.rate(perGpuHour) }) : "",
    parts: categories.map((category) => Number(totalOf(index, category) ?? 0)),
  }));
  const rows = categories.map((category, row) => [
    names[row] ?? "",
    ...options.map((_, index) => format.money(totalOf(index, category) ?? 0)),
  ]);
  return figure(
    host,
    title,
    html`${legend(names, "fill")}${stackedBars(host.width, bars)}`,
    [[host.say("item"), ...options.map(({ name }) => name)], ...rows],
    note,
  );
}

/** The break-even that bears on the verdict: one of the cheapest option's, where it has any. */
function leading({ breakEven, cheapest }: Comparison, key: "months" | "utilization"): BreakEven | undefined {
  const found = breakEven.filter((pair) => Number(pair[key]) > 0 && (key === "months" || Number(pair[key]) < 1));
  const ofCheapest = found.filter(({ option, against }) => option === cheapest || against === cheapest);
  return (ofCheapest.length ? ofCheapest : found).sort((a, b) => Number(b[key]) - Number(a[key]))[0];
}

interface Lines {
  title: string;
  xTitle: string;
  xs: number[];
  xTicks?: number[];
  xText: (x: number) => string;
  amounts: `${number}`[][];
  crossing?: { at: number; against: string; text: string; note: string };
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
    crossing?.note,
  );
}

export function cumulativeChart(host: Host, result: Comparison, sums: Breakdown[], width: number): View {
  const [horizon, pair] = [Number(result.scenario.months), leading(result, "months")];
  const months = host.format.number(pair?.months ?? 0, 2);
  const xs = Array.from({ length: horizon + 1 }, (_, month) => month);
  const every = [1, 3, 6, 12, 24, 60, 120].find((step) => horizon / step <= 6) ?? 120;
  return linesChart(host, result, width, {
    title: host.say("cumulative"),
    xTitle: host.say("month"),
    xs,
    xTicks: xs.filter((month) => month % every === 0),
    xText: (month) => host.format.number(month),
    amounts: sums.map(({ cumulative }) => cumulative),
    crossing: pair && {
      at: Number(pair.months),
      against: pair.against,
      text: host.say("paysBack", { months }),
      note: host.say("crossing", { option: pair.option, against: pair.against, months }),
    },
  });
}

export function utilizationCurve({ scenario }: Comparison): Sweep | undefined {
  return scenario.workload.kind === "steady"
    ? attempt(() => sweep(scenario, { path: "/workload/utilization", from: 0, to: 1, steps: 21 }))
    : undefined;
}

export function utilizationChart(host: Host, result: Comparison, curve: Sweep, width: number): View {
  const pair = leading(result, "utilization");
  const share = host.format.percent(pair?.utilization ?? 0);
  return linesChart(host, result, width, {
    title: host.say("byUtilization"),
    xTitle: host.say("utilization"),
    xs: curve.values.map(Number),
    xTicks: [0, 0.25, 0.5, 0.75, 1],
    xText: (value) => host.format.percent(value),
    amounts: curve.options.map(({ presentValues }) => presentValues),
    crossing: pair && {
      at: Number(pair.utilization),
      against: pair.against,
      text: host.say("breakEven", { share }),
      note: host.say("level", { option: pair.option, against: pair.against, share }),
    },
  });
}

/** Each option opens to its lines, and each line to its formula and source. */
export function lineItems(host: Host, result: Comparison): View {
  const { format } = host;
  const summary = (name: string, amount: string): View =>
    html`<summary><span class="row"><span>${name}</span><span class="amount">${amount}</span></span></summary>`;
  const item = ({ name, total, formula, path }: Line): View => {
    const source = result.sources.find((each) => each.path === path);
    const where =
      source &&
      [
        host.say("source", { source: source.source, date: source.asOf }),
        source.grade && `(${source.grade}).`,
        source.note,
      ]
        .filter(Boolean)
        .join(" ");
    return html`<details class="fold" part="line">${summary(name, format.exact(total))}<p>${formula}</p><p class="quiet">${where ?? host.say("stated")}</p></details>`;
  };
  return html`<div>
    <p class="heading" part="title">${host.say("lines")}</p>
    ${result.options.map(({ name, total, lines }) => html`<details class="fold">${summary(name, format.exact(total))}${lines.map(item)}</details>`)}
    ${result.warnings.length ? warningList(host, result.warnings, namesOf(result)) : nothing}
  </div>`;
}
