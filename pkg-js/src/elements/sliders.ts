import { tickStep } from "d3-array";
import type { Slider } from "../element-types.js";
import { refuse } from "../error.js";
import { Format } from "../format.js";
import { at, keysOf, labelOf } from "../labels.js";
import type { Scenario } from "../types.js";
import { range } from "./fields.js";
import type { Edits } from "./share.js";
import { type Host, parseJson, type View } from "./widget.js";

const SHARES: Record<string, [min: number, max: number]> = {
  utilization: [0, 1],
  discountRate: [0, 0.3],
  rate: [0, 0.3],
  escalator: [0, 0.15],
  growth: [-0.5, 1],
  priceTrend: [-0.6, 0.3],
  speed: [0.1, 3],
  mfu: [0.05, 0.8],
  ...Object.fromEntries(
    ["discount", "residualShare", "share", "downPayment", "overhead", "dataStall"].map((key) => [key, [0, 0.9]]),
  ),
};
const PRICES = ["price", "pricePerGpu", "hourly", "perGpuHour", "monthly", "amount"];
const MONEY = [...PRICES, "upfront", "residualValue", "minimum", "commitment", "weeklyCost", "upkeepPerMonth"];
const COUNTS = ["gpus", "nodes", "months", "lifeMonths", "runs", "machines"];
const UNITS: Record<string, string> = {
  egress: " GB",
  storage: " GB",
  peakPower: " kW",
  idlePower: " kW",
  rackPower: " kW",
  duration: " h",
  leadTime: " h",
};
const ABSENT: Record<string, number> = { speed: 1, lifeMonths: 36 };

export function parseSliders(sliders: string | Slider[]): Slider[] {
  if (typeof sliders !== "string") return sliders;
  return sliders.trimStart().startsWith("[")
    ? parseJson(sliders)
    : sliders
        .split(/\s+/)
        .filter(Boolean)
        .map((path) => ({ path }));
}

/** A figure as the core writes it: "0.8", "200%" or "USD 55.04". */
function figureAt(scenario: Scenario, path: string): { value: number; currency: string } {
  const stated = at(scenario, path) ?? ABSENT[keysOf(path).at(-1) ?? ""] ?? 0;
  const [, currency = "", digits, percent] = /^([A-Z]{3} )?([-\d.]+)(%)?$/.exec(String(stated)) ?? [];
  if (!digits || !path.startsWith("/")) refuse(path, "unknown-path", "a slider needs the path of a figure");
  return { value: Number(digits) / (percent ? 100 : 1), currency };
}

/** Sliders on a resolved scenario. */
export class Sliders {
  readonly #base: Scenario;
  readonly #sliders: Slider[];

  constructor(base: Scenario, sliders: Slider[]) {
    this.#base = base;
    this.#sliders = sliders;
    for (const { path } of sliders) figureAt(base, path);
  }

  /** The scenario with the entries in it. One for any other path, which only a forged link has, is ignored. */
  apply(edits: Edits): Scenario {
    const scenario = structuredClone(this.#base);
    for (const { path } of this.#sliders.filter(({ path }) => Object.hasOwn(edits, path))) {
      const [key = "", entry = "", owner] = [
        keysOf(path).at(-1),
        edits[path],
        at(scenario, path.replace(/\/[^/]*$/, "")),
      ];
      if (!owner || typeof owner !== "object") return refuse(path, "unknown-path", "there is nothing at this path");
      const isPlain = /^-?[\d.]+$/.test(entry);
      // A plain number is in the figure's own currency. Four places keep 1.234 from reading as thousands.
      const currency = isPlain ? figureAt(this.#base, path).currency : "";
      Object.assign(owner, { [key]: currency ? currency + Number(entry).toFixed(4) : entry });
      if (PRICES.includes(key))
        Object.assign(owner, { source: undefined, asOf: undefined, grade: undefined, note: undefined });
    }
    return scenario;
  }

  /** Each slider's value, a fifth lower and higher, for a simulation. */
  ranges(scenario: Scenario): Record<string, { low: string; high: string }> {
    const varied = this.#sliders.filter(
      ({ path }) => !COUNTS.includes(keysOf(path).at(-1) ?? "") && at(scenario, path) !== undefined,
    );
    return Object.fromEntries(
      varied.map(({ path }) => {
        const [{ value, currency }, most] = [
          figureAt(scenario, path),
          SHARES[keysOf(path).at(-1) ?? ""]?.[1] ?? Number.POSITIVE_INFINITY,
        ];
        const end = (change: number): string =>
          currency + Math.min(value + Math.abs(value) * change, Math.max(most, value)).toFixed(6);
        return [path, { low: end(-0.2), high: end(0.2) }];
      }),
    );
  }

  /** `current` is the last good scenario. */
  view(host: Host, current: Scenario = this.#base): View[] {
    return this.#sliders.map(({ path, ...stated }) => {
      const key = keysOf(path).at(-1) ?? "";
      const [start, { value, currency }] = [figureAt(this.#base, path).value, figureAt(current, path)];
      const card = at(current, `${/^.*\/facility/.exec(path)?.[0]}/currency`);
      const format = new Format(currency.trim() || String(card ?? current.currency), host.locale);
      const isShare = Object.hasOwn(SHARES, key);
      const shown = isShare
        ? format.percent(value)
        : MONEY.includes(key)
          ? format.rate(value)
          : format.number(value, 4) + (UNITS[key] ?? "");
      const entry = host.edits[path];
      return range(host, {
        key: path,
        value,
        text:
          host.issues.length &&
          entry !== undefined &&
          (host.lastEdit === path || host.issues.some((issue) => issue.path === path))
            ? entry
            : shown,
        read: (typed) => format.toPlain(typed) + (isShare && !typed.includes("%") ? "%" : ""),
        label: host.label(path, labelOf(this.#base, path)),
        ...usualRange(key, start),
        ...stated,
      });
    });
  }
}

function usualRange(key: string, start: number): { min: number; max: number; step: number } {
  const share = Object.hasOwn(SHARES, key) && SHARES[key];
  if (share) return { min: Math.min(share[0], start), max: Math.max(share[1], start), step: 0.01 };
  if (key === "gpus")
    return start % 8
      ? { min: 1, max: Math.ceil(start) * 4, step: 1 }
      : { min: 8, max: Math.max(start * 4, 64), step: 8 };
  if (COUNTS.includes(key))
    return { min: 1, max: key.endsWith("onths") ? Math.max(72, start) : Math.max(8, start * 4), step: 1 };
  if (key === "pue") return { min: 1, max: Math.max(2, start), step: 0.01 };
  const most = start * 2 || (UNITS[key] === " GB" ? 102_400 : 100_000);
  const step = tickStep(0, most, 400);
  const onStep = (value: number): number => Number((Math.ceil(value / step) * step).toPrecision(10));
  return { min: PRICES.includes(key) || key.endsWith("Power") ? onStep(start / 4) : 0, max: onStep(most), step };
}
