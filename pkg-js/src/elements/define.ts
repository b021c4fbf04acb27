import { transfer } from "../api.js";
import { CompareElement } from "./compare.js";
import { MixElement } from "./mix.js";
import { QuoteElement } from "./quote.js";
import { TrainingElement } from "./training.js";
import { ValueElement } from "./value.js";

const ELEMENTS: Record<string, CustomElementConstructor> = {
  "gpucost-value": ValueElement,
  "gpucost-compare": CompareElement,
  "gpucost-training": TrainingElement,
  "gpucost-quote": QuoteElement,
  "gpucost-mix": MixElement,
};

export function defineElements(): void {
  const absent = Object.entries(ELEMENTS).filter(([name]) => !customElements.get(name));
  try {
    // Starts the module. If that is blocked, the elements stay undefined, and so their fallback content stays.
    if (absent.length) transfer({ size: 0, gbps: 1 });
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    return;
  }
  for (const [name, element] of absent) customElements.define(name, element);
}
