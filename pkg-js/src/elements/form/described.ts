// A scenario's figure, as the core describes it, in the terms of a field.
import { Format } from "../../format.js";
import { keysOf } from "../../labels.js";
import type { InputFigure, Range, StatedMoney } from "../../types.js";
import type { Viewer } from "../widget.js";
import type { Span } from "./figure-field.js";
import { moneyEntry } from "./typed.js";

export const spanOf = ({ min, max, step }: InputFigure): Span => ({
  min: Number(min),
  max: Number(max),
  step: Number(step),
});

/** "for a node of 8 GPUs, an hour · stated as $55.04" */
export function unitNote(host: Viewer, { path, unit, per, gpus, stated }: InputFigure): string {
  const format = host.entryFormat;
  const key = unit === "gb" && keysOf(path).at(-1) === "egress" ? "unit.gbMonth" : `unit.${unit}`;
  const count = format.number(gpus ?? 0);
  const node = gpus ? (Number(gpus) === 1 ? "oneGpu" : "nodeOf") : "aNode";
  const price = `per.${per}`;
  const own =
    unit === "money"
      ? per && (host.hasWord(price) ? host.say(price, { node: host.say(node, { count }) }) : `/ ${per}`)
      : host.hasWord(key) && host.say(key);
  const foreign = stated && stated.currency !== format.currency;
  const amount = foreign ? new Format(stated.currency, host.locale).entry(stated.amount, "money") : "";
  return [own, foreign && host.say("statedAs", { amount })].filter(Boolean).join(" · ");
}

/** In a link of format 1, a bare amount is in the currency that the figure was stated in. */
export function withCurrency(entry: string, stated?: StatedMoney): string {
  return stated && /^-?[\d.]+$/.test(entry) ? moneyEntry(stated.currency, entry) : entry;
}

/** For a simulation. */
export function rangesOf(inputs: InputFigure[]): Record<string, Range> {
  const range = ({ path, spread, stated }: InputFigure): [string, Range][] => {
    const [low, high] = spread?.map((end) => withCurrency(end, stated)) ?? [];
    return low && high ? [[path, { low, high }]] : [];
  };
  return Object.fromEntries(inputs.flatMap(range));
}
