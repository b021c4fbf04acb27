// The options of `gpucost/embed`, and their checks.
import type { Slider } from "../element-types.js";
import { parseSliders } from "../elements/form/sliders.js";
import type { CatalogOption } from "../engine.js";
import { refuse } from "../error.js";
import type { Range } from "../types.js";

/** How a published result writes its figures. */
export interface PublishOptions extends CatalogOption {
  /** The locale in which money and numbers are written, such as `"en-IN"`. Default: `"en-US"`. */
  locale?: string;
}

/** What an embed and an iframe have in common. */
export interface LiveOptions extends PublishOptions {
  /**
   * The figures that get a slider: JSON Pointers separated by spaces, or a list with labels and ranges. Default: the
   * workload's size and utilization, and the first two prices. `[]` gives none.
   */
  sliders?: string | (string | Slider)[];
  /**
   * `"pinned"` writes today's prices into the embed, so that its figures never change. With `"current"`, the live widget
   * takes the prices of the gpucost release that serves it. Default: `"pinned"`.
   */
  prices?: "pinned" | "current";
}

/** The options of `renderEmbed`. */
export interface EmbedOptions extends LiveOptions {
  /** The URL of the package's `loader.js`, as the page will ask for it. `""` gives HTML that never goes live. Default: `"loader.js"`. */
  script?: string;
  /** The element's `id`, which links, `<gpucost-value>` and `<gpucost-input>` name. Default: one made from the scenario. */
  id?: string;
  /** Whether the HTML has its own `<style>`. Without it, the loader adds the same styles. Default: true. */
  style?: boolean;
}

/** The options of `renderIframe`. */
export interface IframeOptions extends LiveOptions {
  /** The URL of the package's `frame.html`. */
  page: string;
  /** The frame's colours. Default: `"light"`. */
  theme?: "light" | "dark";
}

/** The charts that `renderChart` draws. */
export const CHARTS = [
  ...(["cost", "breakdown", "cumulative", "utilization", "tornado", "uncertainty"] as const),
  ...(["range", "time", "efa", "latency", "demand", "mix"] as const),
];

/** The options of `renderChart`. */
export interface ChartOptions extends PublishOptions {
  /** The chart to draw. Default: `"cost"`, the costs that the verdict goes by. */
  chart?: (typeof CHARTS)[number];
  /** For the chart `"uncertainty"`: the range of each input that may vary, by its JSON Pointer. */
  ranges?: Record<string, Range>;
}

type Key = keyof (EmbedOptions & IframeOptions & ChartOptions);
type Check = [holds: (value: unknown) => boolean, expected: string];

const oneOf = (words: string[]): Check => [
  (value) => words.includes(value as string),
  `one of ${words.map((word) => `"${word}"`).join(", ")}`,
];
const textLike = (pattern: RegExp, expected: string): Check => [
  (value) => typeof value === "string" && pattern.test(value),
  expected,
];

const SLIDER_KEYS = ["path", "label", "min", "max", "step"];

function isSlider(item: unknown): boolean {
  if (typeof item === "string") return true;
  const { path, min, max } = (item ?? {}) as Slider;
  return (
    typeof path === "string" &&
    !(Number(min) >= Number(max)) &&
    Object.keys(item as Slider).every((key) => SLIDER_KEYS.includes(key))
  );
}

const CHECKS: Record<Key, Check> = {
  catalog: [() => true, ""],
  locale: textLike(/^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/i, 'a locale, such as "en-US"'),
  sliders: [
    (value) =>
      [typeof value === "string" ? parseSliders(value) : value].every(
        (list) => Array.isArray(list) && list.every(isSlider),
      ),
    `a list of paths, or of objects with the keys ${SLIDER_KEYS.join(", ")}, with min below max`,
  ],
  prices: oneOf(["pinned", "current"]),
  script: textLike(/^/, "the URL of loader.js"),
  id: textLike(/^\S+$/, "text without spaces"),
  style: [(value) => typeof value === "boolean", "true or false"],
  page: textLike(/^(https?:\/\/[^#]+|[^:#]+)$/i, "the URL of frame.html, with no fragment"),
  theme: oneOf(["light", "dark"]),
  ranges: [(value) => Object.keys(value ?? {}).length > 0, "an object with at least one range"],
  chart: oneOf(CHARTS),
};

/** Refuses an option that is not among `keys`, or that has a wrong value. */
export function checkOptions(options: object, keys: Key[]): void {
  for (const [key, value] of Object.entries(options ?? refuse("", "invalid-value", "the options must be an object"))) {
    if (!keys.includes(key as Key))
      refuse(`/${key}`, "unknown-key", `is no option; the options are ${keys.join(", ")}`);
    const [holds, expected] = CHECKS[key as Key];
    if (value !== undefined && !holds(value)) refuse(`/${key}`, "invalid-value", `must be ${expected}`);
  }
}
