// npm run fit -- [training|fine-tuning|serving]: fits the newest models, and writes their coefficients into the core and their tables into the docs.
import { writeFileSync } from "node:fs";
import { replaceSection } from "./docs.js";
import { output } from "./shell.js";

// Fine-tuning is fitted on top of the training model, and so comes after it.
const MODELS = {
  training: { program: "fit", file: "model-2.in", page: "training-model" },
  "fine-tuning": { program: "fit-fine-tuning", file: "adapters.in", page: "training-model" },
  serving: { program: "fit-serving", file: "serving/model-2.in", page: "serving-model" },
};
const named = Object.entries(MODELS).filter(([name]) => process.argv.includes(name));

for (const [, { program, file, page }] of named.length ? named : Object.entries(MODELS)) {
  const { coefficients = "", ...tables }: Record<string, string> = JSON.parse(
    output("cargo", "run", "--quiet", "--release", "--package", "gpucost-tools", "--bin", program),
  );
  const rounded = coefficients
    .replace(/\d+\.\d+(e-\d+)?/g, (number) => Number(number).toPrecision(3).replace(/^\d+$/, "$&.0"))
    .replace(/\[[^\]]*\]/g, (list) => `[${list.match(/[\d.e+-]+/g)?.join(", ")}]`);
  writeFileSync(`core/src/speed/${file}`, `${rounded}\n`);
  for (const [key, table] of Object.entries(tables)) {
    const section = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    replaceSection(`docs/explanation/${page}.md`, section, table);
  }
  console.log([rounded, ...Object.values(tables)].join("\n\n"));
}
