import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type {
  CompareProps,
  InputProps,
  MixProps,
  ModelFileProps,
  Preview,
  QuoteProps,
  ScenarioProps,
  ValueProps,
  WidgetProps,
} from "../element-types.js";
import type { Comparison, MixAnalysis, Quote } from "../types.js";

export * from "./elements.js";

type Props<Tag extends keyof HTMLElementTagNameMap, Own> = DetailedHTMLProps<
  HTMLAttributes<HTMLElementTagNameMap[Tag]>,
  HTMLElementTagNameMap[Tag]
> &
  Own;
type Widget<Result> = WidgetProps & { "ongpucost-result"?: (event: CustomEvent<Result>) => void };
type OnPreview = { "ongpucost-preview"?: (event: CustomEvent<Preview | null>) => void };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "gpucost-compare": Props<"gpucost-compare", Widget<Comparison> & CompareProps & OnPreview>;
      "gpucost-training": Props<"gpucost-training", Widget<Comparison> & Pick<ScenarioProps, "scenario">>;
      "gpucost-serving": Props<
        "gpucost-serving",
        Widget<Comparison> & Pick<ScenarioProps, "scenario"> & ModelFileProps
      >;
      "gpucost-quote": Props<"gpucost-quote", Widget<Quote> & QuoteProps & { name?: string; disabled?: boolean }>;
      "gpucost-mix": Props<"gpucost-mix", Widget<MixAnalysis> & ScenarioProps & MixProps>;
      "gpucost-input": Props<"gpucost-input", InputProps>;
      "gpucost-value": Props<"gpucost-value", ValueProps>;
    }
  }
}
