import type { Breakdown, Comparison, PreparedCost, PreparedCosts } from "../../types.js";
import { stackedBars } from "../charts/bars.js";
import type { Chart } from "../charts/chart.js";
import { type FigureView, figure } from "../charts/figure.js";
import { isDiscounted } from "../verdict/headline.js";
import type { Viewer } from "../widget.js";

/** One plain bar for each option. */
function costBars(
  host: Viewer,
  options: PreparedCost[],
  measure: "presentValue" | "total",
  names?: string[],
): [Chart, string[][]] {
  const bars = options.map((option, own) => ({
    name: option.name,
    text: host.format.money(option[measure]),
    parts: options.map((_, index) => (index === own ? Number(option[measure]) : 0)),
  }));
  return [stackedBars(host.width, bars, names), bars.map(({ name, text }) => [name, text])];
}

/** Takes the place of the breakdown while a slider moves, as a preview has no categories. */
export function totalsChart(host: Viewer, { options }: PreparedCosts, note: string): FigureView {
  const [title, names] = [host.say("totals"), options.map(({ name }) => name)];
  const [bars, rows] = costBars(host, options, "total", names);
  return figure(host, title, bars, [[host.say("option"), title], ...rows], note);
}

/** The costs that the verdict goes by. */
export function verdictChart(host: Viewer, costs: PreparedCosts & Pick<Comparison, "scenario">): FigureView {
  const title = host.say(isDiscounted(costs.scenario) ? "presentValue" : "totals");
  const [bars, rows] = costBars(host, costs.options, "presentValue");
  return figure(host, title, bars, [[host.say("option"), title], ...rows]);
}

export function breakdownChart(
  host: Viewer,
  { options }: Comparison,
  sums: Breakdown[],
  title: string,
  note = "",
): FigureView {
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
    aside: perGpuHour ? host.say("perGpuHour", { amount: format.rate(perGpuHour) }) : "",
    parts: categories.map((category) => Number(totalOf(index, category) ?? 0)),
  }));
  const rows = categories.map((category, row) => [
    names[row] ?? "",
    ...options.map((_, index) => format.money(totalOf(index, category) ?? 0)),
  ]);
  return figure(
    host,
    title,
    stackedBars(host.width, bars, names),
    [[host.say("item"), ...options.map(({ name }) => name)], ...rows],
    note,
  );
}
