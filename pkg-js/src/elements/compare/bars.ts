import { html } from "lit";
import type { Breakdown, Comparison } from "../../types.js";
import { stackedBars } from "../charts/bars.js";
import { figure, legend } from "../charts/figure.js";
import type { Host, View } from "../widget.js";

/** What the verdict goes by, where that is not the cash that is paid. */
export function presentValueChart(host: Host, { options }: Comparison): View {
  const { format } = host;
  const bars = options.map(({ name, presentValue }, own) => ({
    name,
    text: format.money(presentValue),
    parts: options.map((_, index) => (index === own ? Number(presentValue) : 0)),
  }));
  return figure(host, host.say("presentValue"), stackedBars(host.width, bars), [
    [host.say("option"), host.say("presentValue")],
    ...bars.map(({ name, text }) => [name, text]),
  ]);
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
    html`${legend(names, "fill")}${stackedBars(host.width, bars)}`,
    [[host.say("item"), ...options.map(({ name }) => name)], ...rows],
    note,
  );
}
