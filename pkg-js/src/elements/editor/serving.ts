// The fields for serving a model, and for an option that is an API.
import { apis } from "../../api.js";
import type { Api } from "../../types.js";
import type { Choice } from "../form/fields.js";
import { put } from "../form/put.js";
import { type Change, type Context, choice, figure, type Part, whole } from "./layout.js";

/** A pattern of hours is left to the JSON. */
export function servingFields(context: Context): Part[] {
  const { host, shelf, resolved } = context;
  const { model = "", requests, hourlyRequestsPerSecond } = resolved.workload ?? {};
  const changeModel =
    (id: string): Change =>
    (scenario) => {
      Object.assign(scenario.workload, { model: id, job: undefined, measured: undefined });
      // A rate or an API of the model before would be priced as this one's.
      for (const option of scenario.options.flatMap((each) => [each, ...(each.parts ?? [])]))
        Object.assign(option, { tokensPerSecondPerNode: undefined, rateSource: undefined });
      const others = scenario.options.filter(({ api }) => !api);
      if (others.length) scenario.options = others;
    };
  const traffic = requests
    ? [figure(context, "/workload/requests", "batchRequests", { isNeeded: true })]
    : [
        figure(context, "/workload/requestsPerSecond", "requests", { isNeeded: true }),
        figure(context, "/workload/peakRequestsPerSecond", "peakRequests"),
      ];
  return [
    choice(
      context,
      ["/workload/model", "model"],
      model,
      shelf.models.map((id): Choice => [id, id]),
      changeModel,
    ),
    ...(hourlyRequestsPerSecond ? [] : traffic),
    figure(context, "/workload/promptTokens", "promptTokens"),
    figure(context, "/workload/tokensPerRequest", "generatedTokens", { isNeeded: true }),
    figure(context, "/workload/secondsPerToken", "secondsPerToken", { whenEmpty: host.say("noTarget") }),
    figure(context, "/workload/cachedShare", "cachedShare"),
  ];
}

export function apiFields(context: Context, path: string, api: string | Api): [usual: Part[], more: Part[]] {
  const { id = "" } = whole(api);
  const take =
    (next: string): Change =>
    (scenario) => {
      put(scenario, `${path}/api`, next);
      put(scenario, `${path}/name`, "");
    };
  return [
    [
      choice(
        context,
        [`${path}/api/use`, "api"],
        id,
        context.shelf.apis.map((each): Choice => [each.id, each.id]),
        take,
      ),
      figure(context, `${path}/api/input`, "promptPrice"),
      figure(context, `${path}/api/output`, "generatedPrice"),
    ],
    [figure(context, `${path}/api/cachedInput`, "cachedPrice"), figure(context, `${path}/discount`, "ownDiscount")],
  ];
}

/** One that is not there yet, and for the work's own model where the catalog has any. */
export function nextApi({ shelf, resolved }: Context): string | undefined {
  const own = apis(resolved.workload.model, { catalog: shelf.entries });
  const isFree = ({ id }: Api): boolean => !resolved.options?.some(({ api }) => whole(api).id === id);
  return [...own, ...shelf.apis].find(isFree)?.id;
}
