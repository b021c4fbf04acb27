// What EFA loses against InfiniBand, on the fabrics of the offers that are priced.
import { throughput } from "../../api.js";
import type { CatalogOption } from "../../engine.js";
import type { Alternative, Comparison, Fabric, Job, Offer } from "../../types.js";
import { figure } from "../charts/figure.js";
import { type Point, plot } from "../charts/plot.js";
import type { View, Viewer } from "../widget.js";

/** Powers of two. */
const CLUSTERS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];

export interface Slowdowns {
  names: [efa: string, infiniband: string];
  /** The share of speed that is lost at each size of cluster. The first is for the reader's own batch. */
  series: { batchTokens: number; points: Point[] }[];
  /** The reader's own cluster. */
  own?: Point;
}

const machineOf = ({ offer, server }: Alternative): Offer => (offer ?? server ?? {}) as Offer;

/** Nothing unless both fabrics are priced, with one accelerator. */
export function efaSlowdowns({ scenario }: Comparison, options: CatalogOption): Slowdowns | undefined {
  const on = (kind: string): Alternative | undefined =>
    scenario.options.find((option) => (machineOf(option).fabric as Fabric | undefined)?.kind === kind);
  const [efa, infiniband, job] = [on("efa"), on("infiniband"), scenario.workload.job as Job | undefined];
  if (!efa || !infiniband || !job || machineOf(efa).accelerator !== machineOf(infiniband).accelerator) return undefined;
  const { accelerator = "", fabric, gpus: gpusPerNode } = machineOf(efa);
  const request = {
    accelerator,
    gpusPerNode,
    fabric,
    against: machineOf(infiniband).fabric,
    speedModel: scenario.speedModel,
  };
  const [batch, gpus] = [
    Number(job.batchTokens ?? 2 ** 22),
    Number(scenario.workload.jobGpus ?? scenario.workload.gpus),
  ];
  const lossAt = (batchTokens: number, size: number): Point[] => {
    const {
      slowdown,
      job: laidOut,
      warnings,
    } = throughput({ ...request, job: { ...job, batchTokens }, gpus: size }, options);
    const hasSequences = batchTokens >= size * Number(laidOut.sequenceLength);
    const leadsToOwnRun = batchTokens === batch && size <= gpus;
    const isDrawn = (hasSequences || leadsToOwnRun) && !warnings.some(({ code }) => code === "does-not-fit");
    return isDrawn ? [[Math.log2(size), Number(slowdown)]] : [];
  };
  const sizes = [...new Set([...CLUSTERS.map((power) => 2 ** power), gpus])].sort((a, b) => a - b);
  const series = [batch, batch / 4, batch * 4].map((batchTokens) => ({
    batchTokens,
    points: sizes.flatMap((size) => lossAt(batchTokens, size)),
  }));
  if (!series.some(({ points }) => points.length > 1)) return undefined;
  return {
    names: [efa.name ?? "", infiniband.name ?? ""],
    series,
    own: series[0]?.points.find(([x]) => x === Math.log2(gpus)),
  };
}

export function slowdownChart(host: Viewer, { names: [efa, infiniband], series: losses, own }: Slowdowns): View {
  const { format, width } = host;
  const series = losses
    .filter(({ points }) => points.length)
    .map(({ batchTokens, points }) => ({ name: host.say("batchOf", { tokens: format.large(batchTokens) }), points }));
  const powers = [...new Set(series.flatMap(({ points }) => points.map(([x]) => x)))].sort((a, b) => a - b);
  const [title, xTitle] = [host.say("penalty"), host.say("gpus")];
  const xText = (power: number): string => format.number(Math.round(2 ** power));
  const cell = (points: Point[], power: number): string =>
    points.filter(([x]) => x === power).map(([, loss]) => format.percent(loss))[0] ?? "—";
  const rows = powers.map((power) => [xText(power), ...series.map(({ points }) => cell(points, power))]);
  const mark = own && { point: own, text: host.say("yourRun", { share: format.percent(own[1]) }) };
  const xTicks = powers.filter(Number.isInteger);
  const chart = plot({ title, width, series, xTitle, xTicks, xText, yText: (loss) => format.percent(loss), mark });
  return figure(
    host,
    title,
    chart,
    [[xTitle, ...series.map(({ name }) => name)], ...rows],
    host.say("penaltyNote", { efa, infiniband }),
  );
}
