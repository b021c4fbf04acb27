// Fits the newest speed model, and writes its coefficients into the core and its tables into the docs.
import { writeFileSync } from "node:fs";
import { replaceSection } from "./docs.js";
import { output } from "./shell.js";

const fitted: Record<"coefficients" | "accuracy" | "betweenChips" | "wholeRuns", string> = JSON.parse(
  output("cargo", "run", "--quiet", "--release", "--package", "gpucost-tools", "--bin", "fit"),
);
const coefficients = fitted.coefficients
  .replace(/\d+\.\d+(e-\d+)?/g, (number) => Number(number).toPrecision(3).replace(/^\d+$/, "$&.0"))
  .replace(/\[[^\]]*\]/g, (list) => `[${list.match(/[\d.e+-]+/g)?.join(", ")}]`);

writeFileSync("core/src/speed/model-2.in", `${coefficients}\n`);
replaceSection("docs/training.md", "accuracy", fitted.accuracy);
replaceSection("docs/training.md", "between-chips", fitted.betweenChips);
replaceSection("docs/training.md", "whole-runs", fitted.wholeRuns);
console.log([coefficients, fitted.accuracy, fitted.betweenChips, fitted.wholeRuns].join("\n\n"));
