import type { Demand, MixAnalysis } from "../types.js";
import { figure } from "./figure.js";
import { type Point, plot } from "./plot.js";
import type { Host, View } from "./widget.js";

/** At most so many steps are drawn. Each shows the highest hour in it, so that no burst is hidden. */
const MOST_STEPS = 720;

export function demandChart(host: Host, { mix: { parts = [] }, ceilings }: MixAnalysis, { hourlyGpus }: Demand): View {
  const { format } = host;
  const hours = Math.ceil(hourlyGpus.length / MOST_STEPS);
  const steps = Array.from({ length: Math.ceil(hourlyGpus.length / hours) }, (_, step): Point[] => {
    const gpus = Math.max(...hourlyGpus.slice(step * hours, (step + 1) * hours).map(Number));
    return [step, step + 1].map((edge) => [(edge * hours) / 24, gpus]);
  }).flat();
  const series = parts.map(({ name, nodes, utilization }, index) => ({
    name: host.say("partOf", { name, nodes, share: format.percent(utilization) }),
    points: steps.map(([day, gpus]): Point => [day, Math.min(gpus, Number(ceilings[index]))]),
  }));
  const [title, write] = [host.say("demand"), (value: number): string => format.number(value)];
  const rows = parts.map(({ name, nodes, utilization }) => [name, write(nodes), format.percent(utilization)]);
  const chart = plot({
    title,
    width: host.width,
    series,
    isFilled: true,
    xTitle: host.say("day"),
    xText: write,
    yText: write,
  });
  return figure(host, title, chart, [[host.say("part"), host.say("nodes"), host.say("busy")], ...rows]);
}

export function curveChart(host: Host, { mix, curve, ownThreeQuarters }: MixAnalysis): View {
  const { format } = host;
  const [title, xTitle] = [host.say("curve", { name: mix.parts?.[0]?.name ?? "" }), host.say("nodes")];
  const best = curve.find(({ saving }) => Number(saving) === 0);
  const chart = plot({
    title,
    width: host.width,
    series: [{ name: mix.name, points: curve.map(({ nodes, presentValue }) => [nodes, Number(presentValue)]) }],
    isZoomed: true,
    xTitle,
    xText: (nodes) => (Number.isInteger(nodes) ? format.number(nodes) : ""),
    yText: (amount) => format.compact(amount),
    mark: best && { point: [best.nodes, Number(best.presentValue)], text: host.say("best", { nodes: best.nodes }) },
  });
  const rows = curve.map(({ nodes, presentValue }) => [format.number(nodes), format.money(presentValue)]);
  return figure(
    host,
    title,
    chart,
    [[xTitle, host.say("cost")], ...rows],
    ownThreeQuarters ? host.say("ruleOfThumb", { saving: format.compact(ownThreeQuarters.saving) }) : "",
  );
}
