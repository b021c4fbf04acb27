// The `--model` flag: a catalog id, a model's config.json, or the folder that holds that file.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Job, Scenario } from "gpucost";
import { type Call, report } from "./command.js";
import { asStated, readBytes, UsageError } from "./files.js";
import type { Definition } from "./flags.js";
import { formatFor, printable } from "./text.js";

export const MODEL_FLAG: Definition = [
  "--model <MODEL>",
  "a catalog model, as llama-3.3-70b, or a Hugging Face config.json or its folder",
];

/** The keys of a job that say how its model is trained, and that stay when the model is replaced. */
const TRAINING_SETTINGS = [
  "sequenceLength",
  "batchTokens",
  "precision",
  "strategy",
  "tensorParallel",
  "pipelineParallel",
  "recompute",
  "method",
  "rank",
] as const satisfies (keyof Job)[];

/** The file of that name in the folder, if there is one. */
const fileIn = (folder: string, name: string): string[] => [join(folder, name)].filter(existsSync);

/** The catalog id that the flag gives, or the job in the config that it names. */
export async function modelOf(flag: string, { options }: Call): Promise<string | Job> {
  const [path = flag] = fileIn(flag, "config.json");
  if (path !== "-" && !/\.json$|[/\\]/i.test(path)) return flag;
  if (/^[\w.-]+\/[\w.-]+$/.test(path) && !/\.json$/i.test(path) && !existsSync(path))
    throw new UsageError(`${path} is no catalog id or file; download that model's config.json, and give its path`);
  const quantization = basename(path) === "config.json" ? fileIn(dirname(path), "hf_quant_config.json") : [];
  const { readModel } = await import("gpucost/import");
  const files = await Promise.all([path, ...quantization].map(readBytes));
  const { job, kvBytesPerToken, sameShapeAs, warnings } = readModel(files, options);
  const format = formatFor("USD");
  const [all, active] = [job.parameters, job.activeParameters].map((count) => format.entry(Number(count), "large"));
  const cache = `${format.number(Number(kvBytesPerToken) / 1024)} KB of 16-bit KV cache for each token kept`;
  const notes = [
    `${all} parameters, ${active} active, with ${cache}`,
    `the weights are in ${job.servedIn}; state a "precision" to serve a copy in another format`,
    ...sameShapeAs.map((id) => `if this is ${id} itself, --model ${id} lets shortlist rank its APIs too`),
  ];
  for (const note of notes) console.error(printable(`${path}: ${note}`));
  report(warnings, `${path}: `);
  return job;
}

/** The scenario, with the model that `--model` gives in place of its own. */
export async function withModel(scenario: Scenario, call: Call): Promise<Scenario> {
  if (!call.flags.model) return scenario;
  const model = await modelOf(call.flags.model, call);
  const { workload, options } = asStated(scenario);
  const { job, kind, tokens, duration, measured } = workload ?? {};
  const hasSpeed =
    (measured && !call.flags.benchmark) || JSON.stringify(options ?? []).includes('"tokensPerSecondPerNode"');
  if (hasSpeed && (job ?? workload?.model))
    throw new UsageError(
      `the "measured" run or "tokensPerSecondPerNode" in ${call.file} is for its own model; take that speed or that model out of the file`,
    );
  const settings = Object.fromEntries(TRAINING_SETTINGS.map((key) => [key, (job as Job | undefined)?.[key]]));
  const own = typeof model === "string" ? { use: model } : model;
  const changes =
    kind === "training" || tokens || duration
      ? { "/workload/job": { ...own, ...settings } }
      : { "/workload/model": own === model ? null : model, "/workload/job": own === model ? model : null };
  return { ...scenario, ...changes };
}
