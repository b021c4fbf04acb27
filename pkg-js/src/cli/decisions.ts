import type { Advice, Demand, MixAnalysis, MixPoint, Routing, Trend } from "gpucost";
import type { Context } from "./command.js";
import { lines, schedule, size, use } from "./comparison.js";
import { bold, formatFor, list, page, table, warnings, wrap } from "./text.js";
import { headline, showVerdict } from "./verdict.js";

function inWords({ first, mean, latest, days }: Trend): string {
  const format = formatFor("USD");
  const verb = Number(latest) > Number(mean) ? "grows" : "falls";
  return `Demand ${verb}: ${format.number(first)} GPUs in the first ${days} days, and ${format.number(latest)} in the last.`;
}

export function whatWasRead({ from, to, columns, gpuTypes, accelerator, largestJob }: Demand): string {
  const facts = [
    columns?.length && `read ${columns.join(", ")}`,
    from && `from ${from} to ${to}`,
    gpuTypes?.length && `GPU types ${gpuTypes.join(", ")}`,
    accelerator && `counted in ${accelerator}`,
    largestJob && `GPUs in the largest job: ${largestJob}`,
  ];
  return facts.filter(Boolean).join("; ");
}

export function showDemand(demand: Demand): string {
  const { format: kind, hourlyGpus, gpuHours, peak, mean, trend, warnings: issues } = demand;
  const format = formatFor("USD");
  const sorted = hourlyGpus.toSorted((a, b) => Number(b) - Number(a));
  const atLeast = [0.05, 0.25, 0.5, 0.75, 0.95].map((share) => [
    `Needed in ${format.percent(share)} of the hours`,
    format.number(sorted[Math.ceil(share * sorted.length) - 1] ?? "0", 4),
  ]);
  return page(
    bold(`Read as ${kind}: ${format.number(hourlyGpus.length)} hours, ${format.number(gpuHours, 6)} GPU-hours`),
    wrap(whatWasRead(demand).replace(/^./, (first) => first.toUpperCase())),
    table([["", "GPUs"], ["Peak", format.number(peak, 4)], ...atLeast, ["Mean", format.number(mean, 4)]]),
    trend ? wrap(inWords(trend)) : "",
    warnings(issues),
  );
}

export function showMix(result: MixAnalysis, { detail, resolved }: Context): string {
  const { currency, mix, curve, ownAll, rentAll, ownThreeQuarters, trend } = result;
  const { options, workload } = resolved();
  const format = formatFor(currency);
  const cells = (point: MixPoint | null): (string | number)[] =>
    point
      ? [point.nodes, format.money(point.presentValue), format.money(point.saving)]
      : ["", "cannot meet the demand", ""];
  const isOwned = options[mix.index]?.parts?.some((part) => "server" in part);
  const heading = ["Nodes", "Present value", "The mix saves"];
  const savings = [
    ownAll && `${format.money(ownAll.saving)} over ${isOwned ? "owning" : "committing to"} all`,
    rentAll && `${format.money(rentAll.saving)} over ${isOwned ? "renting all" : "committing to none"}`,
  ].filter(Boolean);
  const first = headline(result, { title: mix.name, winner: `${format.money(mix.presentValue)} in present value` });
  const level = workload.level === "latest" ? "the latest level" : "the whole period";
  const body = [
    trend ? wrap(`${inWords(trend)} The mix is sized on ${level}.`) : "",
    table([
      ["Part", "Size", "Busy"],
      ...(mix.parts ?? []).map((part) =>
        !part.nodes && Number(part.requestShare) > 0
          ? [part.name, use(part, format), ""]
          : [part.name, size(part, format), format.percent(part.utilization)],
      ),
    ]),
    list(
      "Nodes held",
      (mix.parts ?? []).filter(schedule).map((part) => `${part.name}: ${schedule(part)}`),
    ),
    table([
      ["Instead", ...heading],
      [isOwned ? "Own all" : "Commit to all", ...cells(ownAll)],
      [`${isOwned ? "Own" : "Commit to"} 75% of the peak`, ...cells(ownThreeQuarters)],
      [isOwned ? "Rent all" : "Commit to none", ...cells(rentAll)],
    ]),
    curve.length ? table([heading, ...curve.map(cells)], 0) : "",
    Number(workload.growth) > 0
      ? wrap("Nodes are the most that the first committed part holds. Each is added in the year whose peak needs it.")
      : "",
  ];
  const second = savings.length ? `\n${wrap(`The mix saves ${savings.join(", and ")}.`)}` : "";
  return page(showVerdict(result, detail, { headline: first + second, body }), warnings(result.warnings));
}

export function showRouting({ currency, cost, lanes, waits, warnings: issues }: Routing): string {
  const format = formatFor(currency);
  const [mean, median, p95, most] = [waits.mean, waits.p50, waits.p95, waits.most].map((hours) =>
    format.duration(hours),
  );
  return page(
    table([
      ["Part", "Jobs", "GPU-hours"],
      ...lanes.map((lane) => [lane.name, format.number(lane.jobs), format.number(lane.gpuHours)]),
    ]),
    wrap(`Waits in the queue: mean ${mean}, median ${median}, 95th percentile ${p95}, longest ${most}`),
    lines(cost, format, false),
    warnings(issues),
  );
}

export function showAdvice(result: Advice, { detail }: Context): string {
  const { advice, option, isClose, reasons } = result;
  const winner = `${advice}, with ${option}${isClose ? ", in a close call" : ""}`;
  const weighed = reasons.map(({ favours, message }) => (favours ? `For ${favours}: ${message}` : message));
  return showVerdict(result, detail, {
    headline: headline(result, { title: "Advice", winner }),
    body: [list("Reasons", weighed)],
  });
}
