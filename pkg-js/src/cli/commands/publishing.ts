// The commands that make something to put on a page.
import { resolve, type Scenario } from "gpucost";
import type { ChartOptions, IframeOptions, LiveOptions } from "gpucost/embed";
import { CHARTS } from "../../embed/options.js";
import { type Call, type Command, type Printout, scenarioOf } from "../command.js";
import { asStated, readJson, UsageError } from "../files.js";
import type { Definition } from "../flags.js";

const LOCALE: Definition = ["--locale <LOCALE>", "how money and numbers are written, as en-IN. Default: en-US"];

const printed = (text: string): Printout => ({ result: text, text: () => text });

/** A page holds the scenario as plain JSON. The core reads the file first, and names the line of any fault. */
async function plainScenario(call: Call): Promise<Scenario> {
  const { demand, prices } = call.flags;
  if (demand && prices === "current") throw new UsageError("--demand needs pinned prices");
  const scenario = await scenarioOf(call);
  const resolved = resolve(scenario, call.options);
  return demand ? resolved : (asStated(scenario) as Scenario);
}

export const publishing: Record<string, Command> = {
  embed: {
    operands: "<FILE>",
    flags: [
      ["--script <URL>", "the address of loader.js on your site. Default: loader.js, beside the page"],
      ["--static", "print HTML that never goes live, for a newsletter or a feed"],
      ["--iframe <URL>", "print an iframe of frame.html at this address, for a site that forbids scripts"],
      ["--sliders <LIST>", "the paths that get a slider, as /workload/utilization,/workload/gpus, or none"],
      ["--prices <PRICES>", "pinned, so that the figures never change, or current. Default: pinned"],
      ["--id <ID>", "the element's id, which figures in the page's text name"],
      ["--unstyled", "leave out the style element, for a strict content security policy; the loader adds the styles"],
      ["--theme <THEME>", "an iframe's colours: light or dark. Default: light"],
      LOCALE,
      "demand",
    ],
    summary: "Print HTML that holds a scenario's verdict, chart and sources, and goes live on a page",
    example: "examples/256-h100s.json --script /gpucost/loader.js",
    async run(call) {
      const { script, iframe, sliders, prices, id, unstyled, theme, locale } = call.flags;
      const misplaced = (iframe ? ["script", "static", "id", "unstyled"] : ["theme"]).find((flag) => call.flags[flag]);
      if (misplaced) throw new UsageError(`--${misplaced} ${iframe ? "does not go with" : "needs"} --iframe`);
      if (script && call.flags.static) throw new UsageError("--script does not go with --static");
      const isJson = sliders?.trimStart().startsWith("[");
      const paths = sliders === "none" ? "" : isJson ? sliders : sliders?.replaceAll(",", " ");
      const common = { ...call.options, sliders: paths, prices, locale } as LiveOptions;
      const [scenario, { renderEmbed, renderIframe }] = [await plainScenario(call), await import("gpucost/embed")];
      return printed(
        iframe
          ? renderIframe(scenario, { ...common, page: iframe, theme } as IframeOptions)
          : renderEmbed(scenario, { ...common, script: call.flags.static ? "" : script, id, style: !unstyled }),
      );
    },
  },
  chart: {
    operands: "<FILE>",
    flags: [["--chart <NAME>", `one of ${CHARTS.join(", ")}. Default: cost`], "ranges", LOCALE, "demand"],
    summary: "Print a chart as SVG, with its headline, sources and date",
    example: "examples/256-h100s.json --chart cumulative",
    async run(call) {
      const [scenario, { renderChart }] = [await scenarioOf(call), await import("gpucost/embed")];
      const { chart, locale } = call.flags;
      const ranges = call.flags.ranges && asStated(await readJson<object>(call.flags.ranges));
      return printed(renderChart(scenario, { ...call.options, chart, ranges, locale } as ChartOptions));
    },
  },
};
