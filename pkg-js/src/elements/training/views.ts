import type { Bounds, Comparison, Dec, OptionResult } from "../../types.js";
import { rangeBars } from "../charts/bars.js";
import { figure } from "../charts/figure.js";
import { isDiscounted } from "../verdict/headline.js";
import type { View, Viewer } from "../widget.js";

export function rangeChart(
  host: Viewer,
  { options, scenario }: Comparison,
  kind: "cost" | "time",
  width: number,
): View {
  const { format } = host;
  const figuresOf = (option: OptionResult): [Dec, Dec, Dec] => {
    const time: [Dec?, Bounds?] = scenario.workload.every
      ? [option.duration, option.durationRange]
      : [option.finish, option.finishRange];
    const [middle = "0", bounds] = kind === "cost" ? [option.total, option.totalRange] : time;
    return [bounds?.low ?? middle, middle, bounds?.high ?? middle];
  };
  const longest = Math.max(...options.map((option) => Number(figuresOf(option)[1])));
  const write = (figure: Dec): string => (kind === "cost" ? format.compact(figure) : format.duration(figure, longest));
  const bars = options.map((option) => {
    const [low, middle, high] = figuresOf(option);
    return { name: option.name, text: write(middle), low: Number(low), middle: Number(middle), high: Number(high) };
  });
  const heading = (["option", "low", kind, "high"] as const).map((word) => host.say(word));
  const rows = options.map((option) => [option.name, ...figuresOf(option).map(write)]);
  const note = kind === "cost" && isDiscounted(scenario) ? host.say("inCash") : "";
  return figure(host, host.say(kind), rangeBars(width, bars), [heading, ...rows], note);
}
