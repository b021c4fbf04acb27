import type {
  CatalogData,
  Comparison,
  Issue,
  MixAnalysis,
  Order,
  PreparedCosts,
  Quote,
  RateCard,
  Scenario,
  Server,
  SimulateRequest,
} from "./types.js";

/** A slider for one figure of the resolved scenario. Its label and range default to those of the figure. */
export interface Slider {
  /** The JSON Pointer of the figure in the resolved scenario, such as `"/workload/utilization"`. */
  path: string;
  /** The text beside the slider. */
  label?: string;
  /** The slider's lowest value, in the figure's base unit: `0.1` for 10%. */
  min?: number;
  /** The slider's highest value, in the figure's base unit. */
  max?: number;
  /** The distance between two positions of the slider, in the figure's base unit. */
  step?: number;
}

/** The settings of every widget. Each is a property and an attribute; an attribute holds an object as JSON. */
export interface WidgetProps {
  /** Whether the widget only computes its result, and draws nothing. */
  headless?: boolean;
  /** The locale in which money and numbers are written and typed, such as `"de"`. Default: the browser's. */
  locale?: string;
  /** Replacements for the widget's text, by key, such as `{ "copyLink": "Link kopieren" }`. */
  labels?: Record<string, string>;
  /** Your own prices and hardware, merged over the built-in catalog, or the URL of a JSON file that has them. */
  catalog?: CatalogData | string;
}

/** A widget element, with its result. */
export interface Widget<Result> extends HTMLElement, WidgetProps {
  /** The widget's latest valid result. It is kept while an entry is wrong, and is `undefined` before the first one. */
  readonly result: Result | undefined;
  /** The errors in the current entries or settings. It is empty when they are valid. */
  readonly issues: Issue[];
  /** A link to share: the page's URL, with the reader's entries in its fragment. */
  readonly link: string;
}

/** The settings of a widget that prices a scenario. */
export interface ScenarioProps {
  /** The scenario to price. It overrides the JSON inside the element. */
  scenario?: Scenario;
  /** The figures that get a slider: JSON Pointers separated by spaces, or a list with labels and ranges. */
  sliders?: string | Slider[];
}

/** The settings of `<gpucost-mix>`, beside those for its scenario. */
export interface MixProps {
  /** The URL of `import.js`, which lets the widget read cloud bills and .xlsx usage tables too. Attribute: `bill-reader`. */
  billReader?: string;
}

/** The setting of a widget that reads a model's `config.json`. */
export interface ModelFileProps {
  /** The URL of `import.js`, which reads the file. Default: beside the widget's script. Attribute: `model-reader`. */
  modelReader?: string;
}

/** The settings of `<gpucost-compare>`. */
export interface CompareProps extends ScenarioProps, ModelFileProps {
  /** Whether to show a tornado chart of the inputs that move the decision most. */
  tornado?: boolean;
  /** Shows each option's simulated range of cost. With `true`, each slider's figure varies by up to 20%. */
  uncertainty?: boolean | SimulateRequest;
  /** Whether to show only the verdict, its chart and its sources, with the other charts in a closed section. */
  compact?: boolean;
  /** The day on which the scenario's prices were fixed, as 2027-01-31. A `compact` widget states it under its chart. */
  pinned?: string;
  /** Whether the widget is a calculator, in which the reader edits the workload and the options. */
  editable?: boolean;
  /** The URL of `workbook.js`, which the calculator loads to export a workbook. Default: beside the widget's script. */
  workbook?: string;
}

/** What a provider offers on its quote page. */
export interface QuoteSetup {
  /** The provider's rate card, on which every order is priced. */
  rateCard: RateCard;
  /** The servers that a customer can order: catalog ids, or your own servers, each with an `id` to show. */
  servers?: (string | Server)[];
  /** The contract terms on offer, in months. Default: the terms that the rate card has a discount for. */
  terms?: number[];
  /** The order form's initial values. */
  order?: Partial<Pick<Order, "nodes" | "gpus" | "months" | "utilization" | "prepay" | "selections">>;
  /** The provider, as the order form names it. `name` is the rate card's unless given, and `contact` is how to reach sales: an email address, a URL or a phone number. */
  seller?: { name?: string; address?: string; contact?: string };
  /** The cloud offer to compare with, as a catalog id for each accelerator id, or `false` for no comparison. */
  cloud?: Record<string, string> | false;
  /** Exchange rates for prices that are not in the rate card's currency, such as cloud prices in dollars. */
  exchangeRates?: Scenario["exchangeRates"];
}

/** The settings of `<gpucost-quote>`. */
export interface QuoteProps {
  /** The quote page's setup, or only a rate card. It overrides the JSON inside the element. */
  setup?: QuoteSetup | RateCard;
}

/** The members that make `<gpucost-quote>` a control of an HTML form. */
export interface FormControl {
  /** The name under which the form submits the quote. */
  name: string;
  /** Whether the fields are disabled, and the form leaves the quote out. */
  disabled: boolean;
  /** The form that the element belongs to. */
  readonly form: HTMLFormElement | null;
  /** The quote as JSON. It is an empty string while an entry is wrong or the quote is being computed. */
  readonly value: string;
  /** The validity state. `customError` is set while there is no current quote. */
  readonly validity: ValidityState;
  /** The reason why there is no current quote, or an empty string. */
  readonly validationMessage: string;
  /** Whether the form validates the element before it submits. */
  readonly willValidate: boolean;
  /** Returns whether the element is valid, and fires `invalid` if it is not. */
  checkValidity(): boolean;
  /** Returns whether the element is valid, and shows the reader the reason if it is not. */
  reportValidity(): boolean;
}

/** The attributes of `<gpucost-value>`, which shows one value of a widget's result. */
export interface ValueProps {
  /** The `id` of the widget whose result holds the value. */
  for?: string;
  /** A JSON Pointer into the widget's result. In `/options/N`, N is the option's position in the scenario. */
  path?: string;
  /** How the value is written. Default: `"number"`. */
  format?: "money" | "compact" | "exact" | "percent" | "number" | "duration" | "text";
  /** The text that is shown where the value is `null`. Default: `"never"`. */
  empty?: string;
  /** The locale in which the value is written. Default: the widget's. */
  locale?: string;
}

/** The attributes of `<gpucost-input>`, a figure in a sentence that the reader drags or types. */
export interface InputProps {
  /** The `id` of the widget whose scenario holds the figure. */
  for?: string;
  /** The JSON Pointer of the figure in the resolved scenario, such as `"/workload/utilization"`. */
  path?: string;
  /** The name that a screen reader gives the figure. Default: the label that its slider would have. */
  label?: string;
  /** The lowest value that a drag reaches, in the figure's base unit. A slider that states one for the same path has precedence. */
  min?: number;
  /** The highest value that a drag reaches, in the figure's base unit. */
  max?: number;
  /** What one press of an arrow key adds, in the figure's base unit. */
  step?: number;
}

/** The costs that a comparison shows while a slider moves. No assumption or doubt has been checked for these costs. */
export interface Preview extends PreparedCosts {
  /** The resolved scenario, with the slider's current value. */
  scenario: Scenario;
}

declare global {
  interface HTMLElementTagNameMap {
    "gpucost-compare": Widget<Comparison> & CompareProps;
    "gpucost-training": Widget<Comparison> & Pick<ScenarioProps, "scenario">;
    "gpucost-serving": Widget<Comparison> & Pick<ScenarioProps, "scenario"> & ModelFileProps;
    "gpucost-quote": Widget<Quote> & QuoteProps & FormControl;
    "gpucost-mix": Widget<MixAnalysis> & ScenarioProps & MixProps;
    "gpucost-input": HTMLElement & Pick<InputProps, "for" | "path" | "label">;
    "gpucost-value": HTMLElement & { readonly result: unknown };
  }

  interface HTMLElementEventMap {
    "gpucost-result": CustomEvent<Comparison | Quote | MixAnalysis>;
    /** Fires when an entry or a setting is wrong, so that the widget has no current result. */
    "gpucost-issues": CustomEvent<Issue[]>;
    /** Fires each time a comparison's slider moves, and with null once the full result or an issue takes over. */
    "gpucost-preview": CustomEvent<Preview | null>;
  }
}
