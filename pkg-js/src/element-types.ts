import type {
  Comparison,
  Issue,
  MixAnalysis,
  Order,
  Quote,
  RateCard,
  Scenario,
  Server,
  SimulateRequest,
} from "./types.js";

/** A slider on one figure of the resolved scenario. What is left out is made from the figure. */
export interface Slider {
  path: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
}

/** What every widget takes. Each is also an attribute, as JSON where it is not text. */
export interface WidgetProps {
  /** Computes, and shows nothing. */
  headless?: boolean;
  /** For money and numbers; the reader's unless given. */
  locale?: string;
  /** Replaces the widget's words, by key. */
  labels?: Record<string, string>;
}

/** What every widget gives. */
export interface Widget<Result> extends HTMLElement, WidgetProps {
  /** The last good result. */
  readonly result: Result | undefined;
  /** What is wrong with the entries now. */
  readonly issues: Issue[];
  /** The page's address, with the reader's entries in its fragment. */
  readonly link: string;
}

export interface ScenarioProps {
  /** In place of the JSON inside the element. */
  scenario?: Scenario;
  /** Paths separated by spaces, or a list. */
  sliders?: string | Slider[];
}

export interface CompareProps extends ScenarioProps {
  /** Shows which inputs move the decision most. */
  tornado?: boolean;
  /** Shows each option's likely range; by default, with each slider off by up to a fifth. */
  uncertainty?: boolean | SimulateRequest;
  /** Lets the reader edit the whole scenario. */
  editable?: boolean;
}

/** What a provider offers on its quote page. */
export interface QuoteSetup {
  rateCard: RateCard;
  /** Catalog ids, or servers with an `id` to show. */
  servers?: (string | Server)[];
  /** In months; those of the card's discounts unless given. */
  terms?: number[];
  /** What the form starts with. */
  order?: Partial<Pick<Order, "nodes" | "months" | "utilization" | "selections">>;
  /** Catalog offers by accelerator, or false for no comparison. */
  cloud?: Record<string, string> | false;
  /** For the cloud comparison, when the card is not in dollars. */
  exchangeRates?: Scenario["exchangeRates"];
}

export interface QuoteProps {
  /** In place of the JSON inside the element. */
  setup?: QuoteSetup | RateCard;
}

export interface ValueProps {
  /** The id of a widget. */
  for?: string;
  /** A JSON Pointer into its result. */
  path?: string;
  format?: "money" | "compact" | "exact" | "percent" | "number" | "duration" | "text";
  /** Shown for null; "never" unless given. */
  empty?: string;
  locale?: string;
}

declare global {
  interface HTMLElementTagNameMap {
    "gpucost-compare": Widget<Comparison> & CompareProps;
    "gpucost-training": Widget<Comparison> & Pick<ScenarioProps, "scenario">;
    "gpucost-quote": Widget<Quote> & QuoteProps;
    "gpucost-mix": Widget<MixAnalysis> & ScenarioProps;
    "gpucost-value": HTMLElement & { readonly result: unknown };
  }

  interface HTMLElementEventMap {
    "gpucost-result": CustomEvent<Comparison | Quote | MixAnalysis>;
  }
}
