import { html, nothing } from "lit";
import type { Dec, MixAnalysis, PartResult, Scenario } from "../../types.js";
import { figure, table } from "../charts/figure.js";
import { type Point, plot } from "../charts/plot.js";
import type { View, Viewer } from "../widget.js";

/** At most so many steps are drawn. Each shows the highest hour in it, so that no burst is hidden. */
const MOST_STEPS = 720;

/**
 * The first year's demand, on the nodes of that year. `holds` says of each part whether it is owned or committed. The
 * others share the rest in no order, and so one band.
 */
export function demandChart(
  host: Viewer,
  { mix: { parts = [] }, firstYearCeilings }: MixAnalysis,
  hourlyGpus: Dec[],
  holds: boolean[],
  { workload, months }: Scenario,
): View {
  const { format } = host;
  const hours = Math.ceil(hourlyGpus.length / MOST_STEPS);
  const steps = Array.from({ length: Math.ceil(hourlyGpus.length / hours) }, (_, step): Point[] => {
    const gpus = Math.max(...hourlyGpus.slice(step * hours, (step + 1) * hours).map(Number));
    return [step, step + 1].map((edge) => [(edge * hours) / 24, gpus]);
  }).flat();
  const isFirstYear = Number(workload.growth ?? 0) !== 0 && Number(months) > 12;
  // A part's own nodes and utilization are those of the whole period.
  const describe = ({ name, nodes, utilization, schedule }: PartResult): string => {
    if (!isFirstYear) return host.say("partOf", { name, nodes, share: format.percent(utilization) });
    const held = schedule?.filter(({ month }) => month <= 12).map((step) => step.nodes);
    return held ? host.say("partInFirstYear", { name, nodes: Math.max(0, ...held) }) : name;
  };
  const band = (name: string, ceiling: number): { name: string; points: Point[] } => ({
    name,
    points: steps.map(([day, gpus]): Point => [day, Math.min(gpus, ceiling)]),
  });
  const rented = parts.filter((_, index) => !holds[index]);
  const series = [
    ...parts.flatMap((part, index) => (holds[index] ? [band(describe(part), Number(firstYearCeilings[index]))] : [])),
    ...(rented.length ? [band(rented.map(describe).join(" + "), Number.POSITIVE_INFINITY)] : []),
  ];
  const [title, write] = [
    host.say(isFirstYear ? "demandInFirstYear" : "demand"),
    (value: number): string => format.number(value),
  ];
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
  const heading = [host.say("part"), host.say(isFirstYear ? "mostNodes" : "nodes"), host.say("busy")];
  return figure(host, title, chart, [heading, ...rows]);
}

/** When the owned and committed nodes are taken on, and given up. */
export function scheduleView(host: Viewer, { mix: { parts = [] } }: MixAnalysis, { options }: Scenario): View {
  const { format } = host;
  const stated = options.find((option) => option.parts)?.parts ?? [];
  const steps = parts.flatMap(({ name, schedule = [] }, index) =>
    schedule.map(({ month, nodes }, step) => {
      const added = nodes - (schedule[step - 1]?.nodes ?? 0);
      const word = added < 0 ? "release" : stated[index]?.server ? "buy" : "reserve";
      return {
        month,
        added,
        row: [host.say("fromMonth", { month, name }), host.say(word, { count: Math.abs(added) }), format.number(nodes)],
      };
    }),
  );
  const rows = steps
    .filter(({ added }) => added)
    .sort((a, b) => a.month - b.month)
    .map(({ row }) => row);
  if (!parts.some(({ schedule }) => schedule)) return nothing;
  return html`<div part="schedule" class="bill">
    <p class="heading" part="title">${host.say("schedule")}</p>
    ${rows.length ? table([[host.say("when"), host.say("purchase"), host.say("nodesHeld")], ...rows]) : html`<p>${host.say("buyNothing")}</p>`}
  </div>`;
}

export function curveChart(host: Viewer, { mix, curve, ownThreeQuarters }: MixAnalysis, holds: boolean[]): View {
  const { format } = host;
  const [title, xTitle] = [
    host.say("curve", { name: mix.parts?.[holds.indexOf(true)]?.name ?? "" }),
    host.say("nodes"),
  ];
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
