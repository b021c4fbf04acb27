import { html, nothing } from "lit";
import { at } from "../../labels.js";
import { neverDrawsLevel } from "../../serving-pairs.js";
import type { Comparison, Dec, OptionResult, ServingCurves } from "../../types.js";
import { rangeBars } from "../charts/bars.js";
import { figure, table } from "../charts/figure.js";
import { type Point, plot } from "../charts/plot.js";
import { isDiscounted } from "../verdict/headline.js";
import type { View, Viewer } from "../widget.js";
import type { Word } from "../words.js";

const ofKind = ({ options, scenario }: Comparison, kind: "api" | "hosted"): OptionResult[] =>
  options.filter(({ index }) => Boolean(scenario.options[index]?.api) === (kind === "api"));

export const cheapestOf = (result: Comparison, kind: "api" | "hosted"): OptionResult | undefined =>
  ofKind(result, kind).sort((a, b) => Number(a.presentValue) - Number(b.presentValue))[0];

const tokenPrices = ({ format }: Viewer, option: OptionResult): string[] =>
  [option.perMillionPromptTokens, option.perMillionGeneratedTokens].map((price) => (price ? format.rate(price) : ""));

function titledTable(host: Viewer, title: Word, heading: Word[], rows: string[][], note: Word): View {
  if (!rows.length) return nothing;
  return html`<div>
    <p class="heading" part="title">${host.say(title)}</p>
    ${table([heading.map((word) => host.say(word)), ...rows])}
    <p class="note">${host.say(note)}</p>
  </div>`;
}

export function costChart(host: Viewer, { options, scenario }: Comparison): View {
  const { format } = host;
  const figuresOf = ({ total, totalRange }: OptionResult): Dec[] => [
    totalRange?.low ?? total,
    total,
    totalRange?.high ?? total,
  ];
  const bars = options.map((option) => {
    const [low = 0, middle = 0, high = 0] = figuresOf(option).map(Number);
    const id = String(at(scenario, `/options/${option.index}/api/id`) ?? option.name);
    const gpus = Number(option.gpus) ? host.say("gpuCount", { count: format.number(option.gpus) }) : "";
    const each = option.perMillionTokens && host.say("forAMillion", { amount: format.rate(option.perMillionTokens) });
    const aside = [id === option.name ? gpus : id.slice(id.indexOf("/") + 1), each].filter(Boolean).join(" · ");
    return { name: option.name, text: format.compact(option.total), aside, low, middle, high };
  });
  const heading = (["option", "low", "cost", "high", "millionPrompt", "millionGenerated"] as const).map((word) =>
    host.say(word),
  );
  const rows = options.map((option) => [
    option.name,
    ...figuresOf(option).map((amount) => format.money(amount)),
    ...tokenPrices(host, option),
  ]);
  const note = [
    host.say("forAMillionNote"),
    isDiscounted(scenario) && host.say("inCash"),
    options.some(({ totalRange }) => totalRange) && host.say("servingBands"),
  ];
  return figure(
    host,
    host.say("cost"),
    rangeBars(host.width, bars),
    [heading, ...rows],
    note.filter(Boolean).join(" "),
  );
}

export function latencyChart(host: Viewer, { comparison, curves, secondsPerToken }: ServingCurves): View {
  const { format } = host;
  // In the comparison's order, so that an option has the colour of its bar.
  const names = [...new Set([...comparison.options, ...curves].map(({ name }) => name))];
  const pricesOf = (name: string): (Dec | null)[] =>
    curves.find((curve) => curve.name === name)?.perMillionTokens ?? [];
  const series = names.map((name) => ({
    name,
    points: pricesOf(name).flatMap((price, index): Point[] =>
      Number(price) > 0 ? [[Number(secondsPerToken[index]), Number(price)]] : [],
    ),
  }));
  if (!series.some(({ points }) => points.length)) return nothing;
  const target = Number(comparison.scenario.workload.secondsPerToken);
  const own = Number(comparison.options.find(({ name }) => name === comparison.cheapest)?.perMillionTokens);
  const [title, xTitle] = [host.say("byLatency"), host.say("betweenTokens")];
  const chart = plot({
    title,
    width: host.width,
    series,
    isLogarithmic: true,
    xTitle: host.say("latency"),
    xText: (seconds) => format.number(seconds * 1000),
    yText: (price) => format.rate(price),
    mark:
      own > 0 ? { point: [target, own], text: host.say("yourTarget", { time: format.seconds(target) }) } : undefined,
  });
  const cell = (price?: Dec | null): string => (price ? format.rate(price) : host.say("notMet"));
  const rows = secondsPerToken.map((seconds, index) => [
    format.seconds(seconds),
    ...names.map((name) => cell(pricesOf(name)[index])),
  ]);
  return figure(host, title, chart, [[xTitle, ...names], ...rows], host.say("byLatencyNote"));
}

export function breakEvenTable(host: Viewer, result: Comparison): View {
  const row = (api: OptionResult): string[] => {
    const pairs = result.breakEven.filter(({ against }) => against === api.name);
    const soonest = (key: "requestsPerSecond" | "lastingRequestsPerSecond"): string => {
      const [first] = pairs.filter((pair) => pair[key]).sort((a, b) => Number(a[key]) - Number(b[key]));
      return first ? host.say("trafficOn", { traffic: host.format.number(first[key] ?? 0), name: first.option }) : "";
    };
    const never = pairs.some((pair) => neverDrawsLevel(result, pair)) ? host.say("never") : "";
    return [
      api.name,
      ...tokenPrices(host, api),
      soonest("requestsPerSecond") || never,
      soonest("lastingRequestsPerSecond") || never,
    ];
  };
  // A batch has no traffic, and a mix is sized anew for each.
  const isKnown = !result.scenario.workload.requests && ofKind(result, "hosted").some(({ parts }) => !parts);
  const rows = isKnown ? ofKind(result, "api").map(row) : [];
  return titledTable(
    host,
    "hostingPays",
    ["api", "millionPrompt", "millionGenerated", "firstPays", "alwaysPays"],
    rows,
    "hostingPaysNote",
  );
}

export function replicaTable(host: Viewer, { options }: Comparison): View {
  const { format } = host;
  const rows = options.flatMap(({ name, replica }) =>
    replica
      ? [
          [
            name,
            format.number(replica.gpus),
            format.number(replica.tokensPerSecond),
            format.seconds(replica.secondsPerToken),
            format.seconds(replica.secondsToFirstToken),
          ],
        ]
      : [],
  );
  return titledTable(
    host,
    "replicas",
    ["option", "gpus", "tokensASecond", "betweenTokens", "firstToken"],
    rows,
    "replicasNote",
  );
}
