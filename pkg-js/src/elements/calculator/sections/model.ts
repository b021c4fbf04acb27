// The fields that choose the model to train or to serve.

import type { Alternative, Job, Scenario } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { modelName } from "../../names.js";
import { type Change, type Context, choice, type Desk, figure, type Part, searched, when, whole } from "../layout.js";
import { apiName, uniqueName } from "../names.js";

/** The values of the list that are no catalog model. */
const [BY_SIZE, OWN] = ["size", "own"];
const MOST_APIS = 2;

function listValueOf({ resolved }: Context): string {
  const { model, job } = resolved.workload ?? {};
  return model ?? whole(job).id ?? (whole(job).layers ? OWN : BY_SIZE);
}

/** Sets the APIs aside under `from`, and brings back those of `to`, or else `fresh`. Returns whether any came or went. */
export function swapApis(scenario: Scenario, { shelf }: Desk, [from, to]: string[], fresh: Alternative[]): boolean {
  if (scenario.options.every(({ api }) => api)) return false;
  const kept = { apis: shelf.takeOut(scenario, ({ api }) => api) };
  const count = kept.apis.length;
  const apis = shelf.swap(undefined, kept, ["apis"], [`apis ${from}`, `apis ${to}`]) ? kept.apis : fresh;
  for (const api of apis) {
    const taken = scenario.options.map(({ name }) => name);
    scenario.options.push({ ...api, name: api.name && uniqueName(api.name, taken) });
  }
  return count + apis.length > 0;
}

/** Changes to a value of the list, or to a model that was read from the reader's file. */
export function changeModel(context: Context, model: string | Job): Change {
  const { host, available, resolved } = context;
  const { kind, job } = resolved.workload;
  const [to = OWN, size] = typeof model === "string" ? model.split(new RegExp(`(?<=^${BY_SIZE}) `)) : [];
  const from = listValueOf(context);
  const id = to === BY_SIZE || to === OWN ? undefined : to;
  const own = typeof model === "object" ? model : { parameters: size ?? whole(job).parameters ?? "70B" };
  return (scenario, desk) => {
    const { workload, options } = scenario;
    const move: [string, string] = [`${kind} ${from}`, `${kind} ${to}`];
    const isRestored =
      desk.shelf.swap(undefined, workload, ["model", "job", "measured"], move) && own !== model && !size;
    if (kind !== "inference") {
      const { method, rank } = whole(job);
      const earlier = typeof workload.job === "string" ? { use: workload.job } : workload.job;
      workload.job = { ...(isRestored ? earlier : id ? { use: id } : own), method, rank };
      return;
    }
    if (!isRestored) Object.assign(workload, { model: id, job: id ? undefined : own, measured: undefined });
    // A rate or an API of the model before would be priced as this one's.
    const noRate = { tokensPerSecondPerNode: undefined, rateSource: undefined };
    for (const [index, option] of options.entries()) {
      if (!desk.shelf.swap(index, option, ["tokensPerSecondPerNode", "rateSource"], move))
        Object.assign(option, noRate);
      for (const part of option.parts ?? []) Object.assign(part, noRate);
    }
    const apis = available.apisFor(id).map((api) => ({ name: apiName(api), api: api.id }));
    if (swapApis(scenario, desk, move, apis.slice(0, MOST_APIS)))
      desk.notes.push(host.say(options.some(({ api }) => api) ? "apisChanged" : "apisGone", { model: modelName(to) }));
  };
}

export function modelFields(context: Context, path: "/workload/model" | "/workload/job"): Part[] {
  const { host, available } = context;
  const value = listValueOf(context);
  const listed = available.models.map(({ id, parameters, activeParameters = parameters }): Choice => {
    const [all, active] = [parameters, activeParameters].map((count) => host.entryFormat.large(Number(count)));
    return [id, modelName(id), all === active ? all : host.say("ofExperts", { all: all ?? "", active: active ?? "" })];
  });
  const hasOwn = value === OWN || context.shelf.of()[`${context.resolved.workload?.kind} ${OWN}`];
  const choices: Choice[] = [
    [BY_SIZE, host.say("bySize")],
    ...(hasOwn ? [[OWN, host.say("ownModel")] satisfies Choice] : []),
    ...listed.sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true })),
  ];
  /** A size is a dense model of that size, and a name that the catalog lacks is a model to describe. */
  const forQuery = (query: string, found: Choice[]): Choice[] => {
    const size = /^\s*\d+(\.\d+)?\s?[mbt]\s*$/i.test(query) && query.replace(/\s/g, "").toUpperCase();
    if (size) return [[`${BY_SIZE} ${size}`, host.say("denseModel", { size })], ...found];
    return found.length ? found : choices.slice(0, 1);
  };
  return [
    { ...searched(choice(context, [path, "model"], value, choices, (next) => changeModel(context, next))), forQuery },
    ...when(
      value === BY_SIZE,
      figure(context, "/workload/job/parameters", "parameters", { isNeeded: true, isLarge: true }),
    ),
    ...when(value === BY_SIZE || value === OWN, { kind: "model-file" }),
  ];
}
