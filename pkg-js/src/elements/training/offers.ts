import type { Scenario } from "../../types.js";

/** For each accelerator, a catalog offer on each fabric that it is sold with. */
export const OFFERS: Record<string, Record<string, string>> = {
  "h100-sxm": {
    "CoreWeave InfiniBand": "coreweave/hgx-h100",
    "AWS EFA": "aws/p5.48xlarge",
    "Oracle RoCE": "oci/bm.gpu.h100.8",
    "Google TCPX": "gcp/a3-megagpu-8g",
  },
  h200: { "Nebius InfiniBand": "nebius/h200", "AWS EFA": "aws/p5en.48xlarge", "Google RoCE": "gcp/a3-ultragpu-8g" },
  b200: { "Nebius InfiniBand": "nebius/b200", "AWS EFA": "aws/p6-b200.48xlarge" },
  "a100-80gb": { "Azure InfiniBand": "azure/standard_nd96amsr_a100_v4", "AWS EFA": "aws/p4de.24xlarge" },
};

export const PRESET: Scenario = {
  months: 600,
  atHorizon: "work-ends",
  workload: { gpus: 256, tokens: 2 ** 38, job: { use: "llama-3.1-70b", batchTokens: 2 ** 22 } },
  options: [],
};

/** The key of an offer's tick. It goes by the fabric, so that it means the same with another accelerator. */
export const tickOf = (name: string): string => `fabric.${name.split(" ").at(-1)?.toLowerCase()}`;
export const TICKED_AT_FIRST = ["fabric.infiniband", "fabric.efa"];
