// Gets the calculator, which the comparison's own script leaves out.

import type * as Script from "../../entries/elements-calculator.js";
import { refuse } from "../../error.js";
import { compiledModule, everyFunction, scriptAddress, scriptBeside } from "../work/module.js";

export type CalculatorClass = typeof Script.Calculator;

let loading: Promise<CalculatorClass> | undefined;

/** Fetches the calculator's script beside the whole core. That script has its own glue, which starts on the same module. */
export function loadCalculator(): Promise<CalculatorClass> {
  const load = async (): Promise<CalculatorClass> => {
    const script: Promise<typeof Script> = import(
      /* webpackIgnore: true */ /* @vite-ignore */ scriptBeside("elements-calculator.js")
    );
    const [{ Calculator, startWith }] = await Promise.all([script, everyFunction()]);
    startWith(compiledModule() as WebAssembly.Module, scriptAddress());
    return Calculator;
  };
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    console.error(error);
    return refuse(
      "",
      "not-started",
      "the calculator needs elements-calculator.js and core.wasm beside the widget's script",
    );
  });
  return loading;
}
