// The four questions that the calculator starts from, each with its example.
import type { Alternative, Scenario, Workload } from "../../types.js";
import { PRESET } from "../compare/usual.js";
import type { Host } from "../widget.js";
import type { CatalogChoices } from "./catalog-choices.js";
import { usualName } from "./names.js";

export const QUESTIONS = ["own", "quotes", "train", "serve"] as const;
export type Question = (typeof QUESTIONS)[number];

/** The question that the reader chose, or else the one that the work suggests. */
export function questionOf({ workload }: Scenario, chosen?: string): Question {
  const ofWork = workload?.kind === "training" ? "train" : workload?.kind === "inference" ? "serve" : "own";
  return QUESTIONS.find((question) => question === chosen) ?? ofWork;
}

/** Quotes can be compared on any kind of work. Each other question has its own, unless JSON says otherwise. */
export const asksForKind = (resolved: Scenario, chosen?: string): boolean =>
  questionOf(resolved, chosen) !== questionOf(resolved);

export const EXAMPLE_WORK = {
  steady: { gpus: 128, utilization: "90%" },
  training: { gpus: 256, job: "llama-3.1-70b", tokens: "300B", deadline: "30 days" },
  inference: { model: "llama-3.3-70b", requestsPerSecond: 20, promptTokens: 1500, tokensPerRequest: 400 },
} satisfies Record<string, Workload>;

export function exampleOf(host: Host, available: CatalogChoices, question: Question): Scenario {
  const accelerator = "h100-sxm";
  const named = (option: Alternative): Alternative => ({ name: usualName(host, available, option), ...option });
  const rented = (provider: string, gpu = accelerator): Alternative =>
    named({ offer: available.nearest(provider, gpu)?.id });
  const quote = (letter: string, plan: object): Alternative => ({
    name: host.say("quoteName", { letter }),
    offer: { gpus: 8, accelerator, fabric: "infiniband" },
    plan: { kind: "reserved", months: 24, ...plan },
  });
  switch (question) {
    case "own":
      return PRESET;
    case "quotes":
      return {
        months: 24,
        workload: { accelerator, ...EXAMPLE_WORK.steady },
        options: [quote("A", { perGpuHour: 2.15, prepay: "25%" }), quote("B", { monthly: 13200 })],
      };
    case "train":
      return {
        workload: { accelerator, ...EXAMPLE_WORK.training },
        options: ["nebius", "coreweave", "aws"].map((provider) => rented(provider)),
      };
    case "serve":
      return {
        months: 12,
        workload: EXAMPLE_WORK.inference,
        options: [
          rented("crusoe", "h200"),
          rented("nebius", "b200"),
          ...available
            .apisFor(EXAMPLE_WORK.inference.model)
            .slice(0, 2)
            .map(({ id }) => named({ api: id })),
        ],
      };
  }
}
