// The fields for the workload.

import type { AtHorizon, InputFigure, Scaling, TraceLevel, TrainingMethod, WorkloadKind } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { put } from "../../form/put.js";
import { listed } from "../../kinds.js";
import { PRECISIONS } from "../../serving/preset.js";
import {
  type Change,
  type ChoicePart,
  type Context,
  choice,
  figure,
  inWords,
  type Part,
  type Section,
  searched,
  when,
  whole,
} from "../layout.js";
import { EXAMPLE_WORK } from "../questions.js";
import { acceleratorOf, gpuChoice } from "./accelerator.js";
import { currencyFields } from "./currency.js";
import { modelFields, swapApis } from "./model.js";

type Fields = [usual: Part[], more: Part[]];

const KINDS = listed<Exclude<WorkloadKind, "trace">>({ steady: true, training: true, inference: true });
const METHODS = listed<TrainingMethod>({ full: true, lora: true, qlora: true });
const HORIZONS = listed<AtHorizon>({ "work-continues": true, "work-ends": true });
const SCALINGS = listed<Scaling>({ daily: true, mean: true, peak: true });
const LEVELS = listed<TraceLevel>({ latest: true, mean: true });

function kindChoice(context: Context, kind: WorkloadKind): ChoicePart {
  const { host, resolved } = context;
  const change =
    (to: string): Change =>
    (scenario, desk) => {
      const { accelerator = acceleratorOf(context), egress, storage } = scenario.workload;
      if (!desk.shelf.swap(undefined, scenario, ["workload"], [`kind ${kind}`, `kind ${to}`]))
        scenario.workload = { ...EXAMPLE_WORK[to as keyof typeof EXAMPLE_WORK] };
      Object.assign(scenario.workload, { accelerator, egress, storage });
      if (swapApis(scenario, desk, [`${kind} ${resolved.workload.model}`, `${to} ${scenario.workload.model}`], []))
        desk.notes.push(...(kind === "inference" ? [host.say("apisSetAside")] : []));
    };
  const kinds = inWords(
    host,
    "work",
    kind === "trace" || context.shelf.of()["kind trace"] ? [...KINDS, "trace"] : KINDS,
  );
  return choice(context, ["/workload/kind", "workKind"], kind, kinds, change);
}

function trainingFields(context: Context, period: Part): Fields {
  const { host, resolved, entered } = context;
  const { job, tokens, duration } = resolved.workload;
  const { method = "full" } = whole(job);
  const changeMethod =
    (to: string): Change =>
    (scenario, { shelf }) => {
      put(scenario, "/workload/job/method", to);
      const stated = whole(scenario.workload.job);
      if (!shelf.swap(undefined, stated, ["rank"], [`method ${method}`, `method ${to}`]) && to === "full")
        stated.rank = undefined;
    };
  const isTimed = duration && !tokens;
  const size = isTimed
    ? [figure(context, "/workload/duration", "runLength", { isNeeded: true })]
    : [
        ...modelFields(context, "/workload/job"),
        figure(context, "/workload/tokens", "tokens", { isNeeded: true, isLarge: true }),
        choice(context, ["/workload/job/method", "method"], method, inWords(host, "method", METHODS), changeMethod),
      ];
  const gpus = figure(context, "/workload/gpus", "gpus", { isNeeded: true });
  return [
    [
      ...size,
      gpuChoice(context),
      figure(context, "/workload/deadline", "deadline", { whenEmpty: host.say("noDeadline") }),
      // A deadline sizes each option, unless the run's length is that on a given number of GPUs.
      ...when(isTimed || entered.workload?.deadline === undefined, gpus),
    ],
    [
      figure(context, "/workload/runs", "runs"),
      figure(context, "/workload/every", "runEvery", { whenEmpty: host.say("backToBack") }),
      period,
    ],
  ];
}

/** A pattern of hours is left to the JSON. */
function servingFields(context: Context, period: Part): Fields {
  const { host, resolved, entered } = context;
  const { precision = "", requests, hourlyRequestsPerSecond } = resolved.workload;
  const isSteady = !requests && !hourlyRequestsPerSecond;
  const precisions = PRECISIONS.map((id): Choice => [id, id.toUpperCase()]);
  const { scaling } = entered.workload ?? {};
  return [
    [
      ...modelFields(context, "/workload/model"),
      ...when(requests, figure(context, "/workload/requests", "batchRequests", { isNeeded: true })),
      ...when(isSteady, figure(context, "/workload/requestsPerSecond", "requests", { isNeeded: true })),
      figure(context, "/workload/promptTokens", "promptTokens"),
      figure(context, "/workload/tokensPerRequest", "generatedTokens", { isNeeded: true }),
      figure(context, "/workload/secondsPerToken", "timePerToken", { whenEmpty: host.say("noTarget"), shownIn: "ms" }),
      period,
    ],
    [
      choice(context, ["/workload/precision", "precision"], precision, precisions),
      ...when(isSteady, figure(context, "/workload/peakRequestsPerSecond", "peakRequests")),
      ...when(
        scaling,
        choice(context, ["/workload/scaling", "scaling"], scaling ?? "", inWords(host, "scaling", SCALINGS)),
      ),
      ...when(!requests, figure(context, "/workload/targetLoad", "targetLoad")),
      figure(context, "/workload/cachedShare", "cachedShare"),
    ],
  ];
}

function ongoingFields(context: Context, period: Part): Fields {
  const { host, resolved } = context;
  const { kind, level } = resolved.workload ?? {};
  const growth = figure(context, "/workload/growth", "growth");
  const steady = [
    figure(context, "/workload/gpus", "gpus", { isNeeded: true }),
    figure(context, "/workload/utilization", "utilization", { hasSlider: true, isNeeded: true }),
  ];
  return [
    [gpuChoice(context), ...(kind === "trace" ? [growth] : steady), period],
    [
      ...when(kind !== "trace", growth),
      ...when(
        level,
        choice(context, ["/workload/level", "demandLevel"], level ?? "", inWords(host, "demandLevel", LEVELS)),
      ),
      figure(context, "/workload/jobGpus", "jobGpus", { whenEmpty: host.say("allOfThem") }),
    ],
  ];
}

/** `money` has every amount that the scenario states. */
export function workSection(context: Context, money: InputFigure[], asksForKind: boolean): Section {
  const { host, resolved } = context;
  const { kind = "steady" } = resolved.workload ?? {};
  const fields = { steady: ongoingFields, trace: ongoingFields, training: trainingFields, inference: servingFields };
  const [usual, more] = (fields[kind] ?? ongoingFields)(context, figure(context, "/months", "period"));
  const [currency, ...rates] = currencyFields(context, money);
  const asksForModel = kind === "inference" || resolved.workload?.tokens;
  const horizon = resolved.atHorizon ?? "work-ends";
  return {
    parts: [...when(asksForKind, kindChoice(context, kind)), ...usual, searched(currency), ...rates],
    more: [
      ...when(asksForModel && !usual.some(({ kind }) => kind === "model-file"), { kind: "model-file" }),
      ...more,
      figure(context, "/workload/egress", "egress", { whenEmpty: host.say("notCounted") }),
      figure(context, "/workload/storage", "storage", { whenEmpty: host.say("notCounted") }),
      figure(context, "/discountRate", "discountRate"),
      figure(context, "/marketTrend", "marketTrend"),
      choice(context, ["/atHorizon", "atHorizon"], horizon, inWords(host, "horizon", HORIZONS)),
    ],
  };
}
