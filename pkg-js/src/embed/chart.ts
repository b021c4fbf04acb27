// Any chart of the widgets, as an SVG file.
import { nothing } from "lit";
import { analyzeMix, breakdown, compare, sensitivity, servingCurves, simulate, sweep } from "../api.js";
import type { FigureView } from "../elements/charts/figure.js";
import { type Captions, pictureOf } from "../elements/charts/picture.js";
import { breakdownChart, verdictChart } from "../elements/compare/bars.js";
import { tornadoChart, USUAL_DRAWS, uncertaintyChart } from "../elements/compare/risk-views.js";
import { cumulativeChart, UTILIZATION_SWEEP, utilizationChart } from "../elements/compare/views.js";
import { markup } from "../elements/markup.js";
import { holdsNodes, mixHeadline, mixOf } from "../elements/mix/headline.js";
import { curveChart, demandChart } from "../elements/mix/views.js";
import { costChart, latencyChart } from "../elements/serving/views.js";
import { efaSlowdowns, slowdownChart } from "../elements/training/slowdown.js";
import { rangeChart } from "../elements/training/views.js";
import { groundsOf } from "../elements/verdict/grounds.js";
import { isDiscounted, namesIn } from "../elements/verdict/headline.js";
import type { View, Viewer } from "../elements/widget.js";
import { allWords } from "../elements/words.js";
import { refuse } from "../error.js";
import type { Comparison, Dec, Scenario } from "../types.js";
import { type CHARTS, type ChartOptions, checkOptions } from "./options.js";
import { USUAL_LOCALE } from "./published.js";
import { captionsOf, stillViewer } from "./viewer.js";

interface Drawing {
  /** The scenarios that have this chart, in words. */
  needs?: string;
  /** Nothing where the scenario has no such chart. A chart of a mix puts the mix's own verdict in `captions`. */
  draw(host: Viewer, result: Comparison, options: ChartOptions, captions: Captions): View | false | undefined;
}

const isOf = ({ scenario }: Comparison, kind: string): boolean => scenario.workload.kind === kind;

function mixChart(chart: "demand" | "mix"): Drawing {
  return {
    needs: "hourly demand, and an option that is a mix",
    draw(host, { scenario }, _options, captions) {
      const [holds, { hourlyGpus }] = [mixOf(scenario)?.parts?.map(holdsNodes), scenario.workload];
      if (!holds || !hourlyGpus) return undefined;
      const mix = analyzeMix(scenario);
      Object.assign(captions, groundsOf(host, { ...mix, scenario }), { headline: mixHeadline(host, mix, scenario) });
      return chart === "demand"
        ? demandChart(host, mix, hourlyGpus as Dec[], holds, scenario)
        : curveChart(host, mix, holds);
    },
  };
}

/** Each is drawn from the result's resolved scenario, which needs no catalog. */
const DRAWINGS: Record<(typeof CHARTS)[number], Drawing> = {
  cost: { draw: verdictChart },
  breakdown: {
    draw: (host, result) =>
      breakdownChart(
        host,
        result,
        breakdown(result),
        host.say("breakdown"),
        isDiscounted(result.scenario) ? host.say("inCash") : "",
      ),
  },
  cumulative: {
    needs: "work that goes on, and not a training run",
    draw: (host, result) => !isOf(result, "training") && cumulativeChart(host, result, breakdown(result), host.width),
  },
  utilization: {
    needs: "steady work",
    draw: (host, result) =>
      isOf(result, "steady") && utilizationChart(host, result, sweep(result.scenario, UTILIZATION_SWEEP), host.width),
  },
  tornado: {
    draw: (host, { scenario }) => tornadoChart(host, scenario, sensitivity(scenario, { verdict: false }), host.width),
  },
  uncertainty: {
    needs: "the ranges within which the inputs may vary",
    draw(host, { scenario }, { ranges }) {
      if (!ranges) return undefined;
      const { options } = simulate(scenario, { ranges, draws: USUAL_DRAWS, verdict: false });
      return uncertaintyChart(host, scenario, { draws: USUAL_DRAWS, options, varied: Object.keys(ranges) }, host.width);
    },
  },
  range: {
    needs: "a training run or a served model",
    draw: (host, result) =>
      isOf(result, "training")
        ? rangeChart(host, result, "cost", host.width)
        : isOf(result, "inference") && costChart(host, result),
  },
  time: {
    needs: "a training run",
    draw: (host, result) => isOf(result, "training") && rangeChart(host, result, "time", host.width),
  },
  efa: {
    needs: "a training run, with options on EFA and on InfiniBand that have the same GPU",
    draw(host, result) {
      const slowdowns = efaSlowdowns(result, {});
      return slowdowns && slowdownChart(host, slowdowns);
    },
  },
  latency: {
    needs: "a served model",
    draw: (host, result) => isOf(result, "inference") && latencyChart(host, servingCurves(result.scenario)),
  },
  demand: mixChart("demand"),
  mix: mixChart("mix"),
};

/** One chart of a scenario as an SVG file, with its headline, its sources and its date. */
export function renderChart(scenario: Scenario, options: ChartOptions = {}): string {
  checkOptions(options, ["chart", "ranges", "locale", "catalog"]);
  const { chart = "cost", locale = USUAL_LOCALE, catalog } = options;
  const result = compare(scenario, { catalog });
  const host = stillViewer(allWords(), result.currency, locale, namesIn(result.scenario));
  const captions = captionsOf(host, result);
  const { draw, needs } = DRAWINGS[chart];
  const view = draw(host, result, options, captions);
  if (!view || view === nothing) return refuse("/chart", "not-applicable", `the chart "${chart}" needs ${needs}`);
  return markup(pictureOf(host, (view as FigureView).picture, captions));
}
