import { html, nothing } from "lit";
import { catalog, compare, porting, throughput } from "../api.js";
import { Format } from "../format.js";
import type { Bounds, Comparison, Dec, Job, OptionResult, PortingPayback, Workload } from "../types.js";
import { rangeBars } from "./bars.js";
import { figure } from "./figure.js";
import { type Point, plot } from "./plot.js";
import { attempt, type Host, type View } from "./widget.js";

export function rangeChart(host: Host, { options }: Comparison, kind: "cost" | "time", width: number): View {
  const { format } = host;
  const write = (figure: Dec): string => (kind === "cost" ? format.compact(figure) : format.duration(figure));
  const figuresOf = (option: OptionResult): [Dec, Dec, Dec] => {
    const [middle = "0", bounds]: [Dec?, Bounds?] =
      kind === "cost" ? [option.total, option.totalRange] : [option.duration, option.durationRange];
    return [bounds?.low ?? middle, middle, bounds?.high ?? middle];
  };
  const bars = options.map((option) => {
    const [low, middle, high] = figuresOf(option);
    return { name: option.name, text: write(middle), low: Number(low), middle: Number(middle), high: Number(high) };
  });
  const heading = (["option", "low", kind, "high"] as const).map((word) => host.say(word));
  return figure(host, host.say(kind), rangeBars(width, bars), [
    heading,
    ...options.map((option) => [option.name, ...figuresOf(option).map(write)]),
  ]);
}

const BATCHES = [2 ** 20, 2 ** 22, 2 ** 24];
/** Powers of two. */
const CLUSTERS = [3, 4, 5, 6, 7, 8, 9, 10, 11];

/** For each batch size, the share of speed that is lost at each size of cluster. */
export function efaPenalties(job: Job, accelerator: string): Point[][] {
  const lossAt = (batchTokens: number, power: number): Point[] => {
    const on = (fabric: "efa" | "infiniband"): ReturnType<typeof throughput> =>
      throughput({ job: { ...job, batchTokens }, accelerator, gpus: 2 ** power, fabric });
    const efa = on("efa");
    const isPossible =
      batchTokens >= 2 ** power * Number(efa.job.sequenceLength) &&
      !efa.warnings.some(({ code }) => code === "does-not-fit");
    return isPossible ? [[power, 1 - Number(efa.tokensPerSecond) / Number(on("infiniband").tokensPerSecond)]] : [];
  };
  return attempt(() => BATCHES.map((batch) => CLUSTERS.flatMap((power) => lossAt(batch, power)))) ?? [];
}

export function penaltyChart(host: Host, penalties: Point[][], width: number): View {
  const { format } = host;
  const series = penalties.map((points, index) => ({
    name: host.say("batchOf", { tokens: format.large(BATCHES[index] ?? 0) }),
    points,
  }));
  const powers = CLUSTERS.filter((power) => penalties.flat().some(([x]) => x === power));
  if (powers.length < 2) return nothing;
  const [title, xTitle, xText] = [
    host.say("penalty"),
    host.say("gpus"),
    (power: number): string => format.number(2 ** power),
  ];
  const cell = (points: Point[], power: number): string =>
    points.filter(([x]) => x === power).map(([, loss]) => format.percent(loss))[0] ?? "—";
  const rows = powers.map((power) => [xText(power), ...penalties.map((points) => cell(points, power))]);
  const chart = plot({ title, width, series, xTitle, xTicks: powers, xText, yText: (loss) => format.percent(loss) });
  return figure(host, title, chart, [[xTitle, ...series.map(({ name }) => name)], ...rows], host.say("penaltyNote"));
}

export type Port = PortingPayback & { speed: number };

const TRAINIUM = "aws/trn2.48xlarge";
const WEEKLY_COST = 5000;

/** From AWS's own machine with the workload's accelerator. Nothing where AWS sells none in a capacity block. */
export function portToTrainium(workload: Workload, engineerWeeks: number, share: number): Port | undefined {
  const offers = catalog.list({
    section: "offers",
    provider: "aws",
    region: "us-east-1",
    accelerator: workload.accelerator,
  });
  const [from, to] = [
    offers.find((offer) => offer.section === "offers" && offer.gpus === 8 && offer.capacityBlock),
    catalog.get(TRAINIUM),
  ];
  if (from?.section !== "offers" || to.section !== "offers") return undefined;
  return attempt(() => {
    const [now, then] = compare({
      months: 600,
      workload,
      options: [from.id, TRAINIUM].map((offer) => ({ offer, plan: "capacity-block" })),
    }).options;
    const side = (offer: typeof to, option?: OptionResult): Parameters<typeof porting>[0]["to"] => ({
      hourly: offer.capacityBlock ?? "",
      gpus: offer.gpus,
      speed: option?.speed,
    });
    const nodeHoursPerMonth = Math.round((now?.nodes ?? 0) * 730 * share);
    const payback = porting({
      from: side(from, now),
      to: side(to, then),
      nodeHoursPerMonth,
      months: 24,
      engineerWeeks,
      weeklyCost: WEEKLY_COST,
    });
    return { ...payback, speed: Number(then?.speed) };
  });
}

export function portView(
  host: Host,
  { monthlySaving, paybackMonths, breakEvenSpeed, speed }: Port,
  sliders: View[],
): View {
  const format = new Format("USD", host.locale);
  const answer = paybackMonths
    ? host.say("portPays", { saving: format.money(monthlySaving), months: format.number(paybackMonths, 2) })
    : host.say("portNever");
  return html`<div part="port">
    <p class="heading" part="title">${host.say("trainium")}</p>
    <p>${answer}</p>
    <p class="note">${host.say("portNote", { speed: format.percent(speed), needed: breakEvenSpeed ? format.percent(breakEvenSpeed) : "∞" })}</p>
    <div class="controls">${sliders}</div>
  </div>`;
}
