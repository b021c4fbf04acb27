import { readPrices } from "gpucost/import";
import { awsProduct, awsTerms } from "./aws-feed.mjs";
import { figure, markdownTable } from "./measure.js";

const MB = 1e6;

/** The bytes of the largest module that a task starts, and of the one that it leaves. */
export function peakMemory(task: () => unknown): { peak: number; after: number } {
  const memories: WebAssembly.Memory[] = [];
  const { Instance } = WebAssembly;
  WebAssembly.Instance = class extends Instance {
    constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
      super(module, imports);
      memories.push(this.exports.memory as WebAssembly.Memory);
    }
  };
  try {
    task();
  } finally {
    WebAssembly.Instance = Instance;
  }
  const sizes = memories.map(({ buffer }) => buffer.byteLength);
  return { peak: Math.max(...sizes), after: sizes.at(-1) ?? 0 };
}

/** One product in 20 is plain Linux; real files have more variants of each instance than that. */
function offerFile(megabytes: number): Buffer {
  const { OnDemand, Reserved } = awsTerms("30.0000000000");
  const skus = Array.from(
    { length: (megabytes * MB) / JSON.stringify([awsProduct(""), OnDemand, Reserved]).length },
    (_, index) => index,
  );
  const each = (make: (sku: number) => object): object =>
    Object.fromEntries(skus.map((sku) => [`SKU${sku}`, make(sku)]));
  const products = each((sku) => awsProduct(`p${sku}.xlarge`, sku % 20 ? { operatingSystem: "Windows" } : {}));
  return Buffer.from(
    JSON.stringify({ products, terms: { OnDemand: each(() => OnDemand), Reserved: each(() => Reserved) } }),
  );
}

export function feedMemory(): string {
  const [file, start] = [offerFile(200), performance.now()];
  const { peak, after } = peakMemory(() => readPrices(file));
  const row = [
    "An AWS offer file",
    figure(file.length / MB),
    figure(peak / file.length),
    "1.5",
    figure(after / MB),
    figure((performance.now() - start) / 1000),
  ];
  return markdownTable(["", "MB", "Peak ÷ file", "Target", "MB afterwards", "Seconds"], [row]);
}
