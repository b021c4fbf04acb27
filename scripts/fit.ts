// Fits the speed model, and writes its coefficients into the core and its tables into the docs.
import { writeFileSync } from "node:fs";
import { replaceSection } from "./docs.js";
import { output } from "./shell.js";

const fitted: Record<"coefficients" | "accuracy" | "wholeRuns", string> = JSON.parse(
  output("cargo", "run", "--quiet", "--release", "--package", "gpucost-tools", "--bin", "fit"),
);
const coefficients = fitted.coefficients
  .replace(/\d+\.\d+(e-\d+)?/g, (number) => Number(number).toPrecision(3).replace(/^\d+$/, "$&.0"))
  .replace(/\[[^\]]*\]/g, (list) => `[${list.match(/[\d.e+-]+/g)?.join(", ")}]`);

writeFileSync("core/src/speed/model-1.in", `${coefficients}\n`);
replaceSection("docs/training.md", "accuracy", fitted.accuracy);
replaceSection("docs/training.md", "whole-runs", fitted.wholeRuns);
console.log([coefficients, fitted.accuracy, fitted.wholeRuns].join("\n\n"));
