// The fields for a model's API.

import { Format } from "../../../format.js";
import type { Choice } from "../../form/fields.js";
import { type Change, choice, figure, type Section, searched, whole } from "../layout.js";
import { apiName } from "../names.js";
import { priceField } from "./price.js";
import type { Site } from "./site.js";
import { replaceSource } from "./source.js";

export function apiSection(site: Site): Section {
  const { host, available, path, option, index } = site;
  const { id = "" } = whole(option.api);
  const { input, output } = whole(site.entered.options?.[index]?.api);
  const rate = (price: unknown): string => new Format(site.entered.currency ?? "USD", host.locale).rate(Number(price));
  const take =
    (next: string): Change =>
    (scenario, desk) =>
      replaceSource(site, scenario, desk, index, [`api ${id}`, `api ${next}`], (stated) => {
        stated.api = next;
      });
  const reset: Change | undefined = available.apis.some((api) => api.id === id)
    ? ({ options }) => void Object.assign(options[index] ?? {}, { api: id })
    : undefined;
  const apis = available.apis.map((api): Choice => [api.id, apiName(api)]).sort(([, a], [, b]) => a.localeCompare(b));
  return {
    summary: [input, output].every((price) => Number(price) >= 0)
      ? host.say("paidByToken", { input: rate(input), output: rate(output) })
      : "",
    parts: [
      searched(choice(site, [`${path}/api/use`, "api"], id, apis, take), true),
      priceField(site, `${path}/api/input`, "promptPrice", reset),
      priceField(site, `${path}/api/output`, "generatedPrice", reset),
    ],
    more: [figure(site, `${path}/api/cachedInput`, "cachedPrice"), figure(site, `${path}/discount`, "ownDiscount")],
  };
}
