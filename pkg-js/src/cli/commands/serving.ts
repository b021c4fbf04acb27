// The command that predicts one replica of a served model.
import * as gpucost from "gpucost";
import type { Call, Command } from "../command.js";
import { csv, rowsOf } from "../csv.js";
import { readJson, UsageError } from "../files.js";
import { showServing } from "../serving.js";

/** Each is the key of the request with that name in camel case. */
const FLAGS = {
  model: "a catalog model, as llama-3.3-70b",
  accelerator: "a catalog accelerator, as h100-sxm",
  gpus: "how many hold one copy of the model",
  "prompt-tokens": "read for each request",
  "tokens-per-request": "generated for each request",
  precision: "of the weights: bf16, fp8, int8, fp4, mxfp4 or int4",
  concurrency: "the requests in flight; as many as fit unless given",
  "seconds-per-token": "in place of that: the most mean time between a request's tokens, as 0.05",
};

const LOADS = ["concurrency", "seconds-per-token"];

async function requestOf({ words: [file, ...more], flags }: Call): Promise<gpucost.ServingRequest> {
  if (more.length) throw new UsageError("name at most one file");
  const keyOf = (flag: string): string => flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const stated = Object.keys(FLAGS).filter((flag) => flag in flags);
  if (!file && !stated.length) throw new UsageError("name a file, or give the flags; see gpucost serving --help");
  // Either load on the command line takes the place of the file's.
  const replaced = file && LOADS.some((flag) => flag in flags) ? [...new Set([...stated, ...LOADS])] : stated;
  const entries = replaced.map((flag) => [`${file ? "/" : ""}${keyOf(flag)}`, flags[flag] ?? null]);
  return { ...(file && (await readJson<object>(file))), ...Object.fromEntries(entries) };
}

export const serving: Command = {
  usage:
    "[FILE] [--model ID] [--accelerator ID] [--gpus N] [--prompt-tokens N] [--tokens-per-request N] [--precision FORMAT] [--concurrency N] [--seconds-per-token SECONDS] [--csv]",
  summary: "Tokens a second and latency of one replica of a model. The flags override the file",
  example:
    "--model llama-3.3-70b --accelerator h100-sxm --gpus 4 --prompt-tokens 1000 --tokens-per-request 1000 --concurrency 64",
  flags: FLAGS,
  async run(call) {
    const result = gpucost.serving(await requestOf(call), call.options);
    const rows = rowsOf(
      [result],
      "tokensPerSecond",
      "low",
      "high",
      "concurrency",
      "secondsPerToken",
      "secondsToFirstToken",
    );
    return { result, text: () => showServing(result), csv: () => csv(result, [rows]) };
  },
};
