import { Calculator } from "./calculator/calculator.js";
import { CompareElement } from "./compare/element.js";
import { InputElement } from "./input.js";
import { MixElement } from "./mix/element.js";
import { QuoteElement } from "./quote/element.js";
import { ServingElement } from "./serving/element.js";
import { TrainingElement } from "./training/element.js";
import { ValueElement } from "./value.js";

CompareElement.Calculator = Calculator;

export const ELEMENTS: Record<string, CustomElementConstructor> = {
  "gpucost-value": ValueElement,
  "gpucost-input": InputElement,
  "gpucost-compare": CompareElement,
  "gpucost-training": TrainingElement,
  "gpucost-serving": ServingElement,
  "gpucost-quote": QuoteElement,
  "gpucost-mix": MixElement,
};
