import type { Scenario } from "./types.js";

const WORDS: Record<string, string> = {
  gpus: "GPUs",
  pue: "PUE",
  mfu: "MFU",
  months: "months",
  hourly: "hourly price",
  monthly: "monthly price",
  perGpuHour: "price per GPU-hour",
  pricePerGpu: "price per GPU",
  lifeMonths: "life in months",
  residualShare: "resale value",
  residualValue: "resale value",
  patternScale: "traffic",
  input: "price of prompts",
  output: "price of generated tokens",
  amount: "",
  share: "",
};

/** The value at a JSON Pointer. */
export function at(root: unknown, path: string): unknown {
  const step = (node: unknown, key: string): unknown =>
    node && typeof node === "object" && Object.hasOwn(node, key) ? Reflect.get(node, key) : undefined;
  return keysOf(path).reduce(step, root);
}

export function keysOf(path: string): string[] {
  return path
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** What a person would call the figure at a path of a resolved scenario: "Colocated: server price". */
export function labelOf(scenario: Scenario, path: string): string {
  const keys = keysOf(path);
  const names = keys.flatMap((key, index) =>
    /^\d+$/.test(key) ? (at(scenario, `/${keys.slice(0, index + 1).join("/")}/name`) ?? []) : [],
  );
  const [parent = "", key = ""] = ["", ...keys].slice(-2);
  if (parent === "exchangeRates") return `${scenario.currency ?? "USD"} for one ${key}`;
  const word = (name: string): string =>
    Object.hasOwn(WORDS, name) ? String(WORDS[name]) : name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const owner =
    ["server", "financing", "failures", "porting"].includes(parent) && !/Power$|^gpus$/.test(key) ? `${parent} ` : "";
  const [option, ...inner] = names;
  const what = [...inner, `${owner}${word(key)}`].join(" ").trim() || key;
  return option ? `${option}: ${what}` : what.charAt(0).toUpperCase() + what.slice(1);
}
