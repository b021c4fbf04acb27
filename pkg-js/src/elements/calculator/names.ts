// The names of options, and of the catalog's offers and APIs.

import type { Alternative, Api, Offer, Plan } from "../../types.js";
import { gpuName, modelName, regionName, serverName } from "../names.js";
import { providerName } from "../providers.js";
import type { Host } from "../widget.js";
import { type CatalogChoices, planName } from "./catalog-choices.js";
import { whole } from "./layout.js";

/** Providers whose customers know a machine by its instance type, and how each writes that. */
const INSTANCE_NAMES: Record<string, (instance: string) => string> = {
  aws: String,
  gcp: String,
  oci: (instance) => instance.toUpperCase().replace("-V", "-v"),
  azure: (instance) =>
    instance
      .replace("standard_", "")
      .replaceAll("_", " ")
      .replace(/^n[a-z]| [^v]\w+/g, (word) => word.toUpperCase()),
};

/** "AWS p5.48xlarge, N. Virginia", or "Nebius H100 SXM". */
export function offerName(host: Host, offer: Partial<Offer>): string {
  const { provider = "", instance = "", region = "global", accelerator, minGpus, gpus, grade } = offer;
  // An offer with no grade is out of the user's own price sheet, which has its own names.
  const write = Object.hasOwn(INSTANCE_NAMES, provider) ? INSTANCE_NAMES[provider] : grade ? undefined : String;
  const machine = write?.(instance) ?? (gpuName(accelerator).replace(/^(NVIDIA|AMD) /, "") || instance);
  const isCluster = !write && Number(minGpus) > Number(gpus);
  return [
    `${providerName(provider)} ${machine}`,
    region !== "global" && regionName(region),
    isCluster && host.say("fromGpus", { count: String(minGpus) }),
  ]
    .filter(Boolean)
    .join(", ");
}

export const rentedName = (host: Host, offer: Partial<Offer>, plan: Partial<Plan> = {}): string =>
  `${offerName(host, offer)}, ${planName(host, plan).toLowerCase()}`;

export const apiName = ({ id = "", provider = "", model }: Partial<Api>): string =>
  `${providerName(provider)} API, ${modelName(model ?? id.slice(id.indexOf("/") + 1))}`;

/** The name that the calculator gives an option out of the catalog, whether that is stated by ids or resolved. */
export function usualName(host: Host, available: CatalogChoices, option: Alternative): string | undefined {
  const [server, offer, api] = [option.server, option.offer, option.api].map(idOf);
  const [listedOffer, listedApi] = [available.offer(offer), available.apis.find(({ id }) => id === api)];
  if (server) return host.say("ownName", { server: serverName(server) });
  return listedOffer ? rentedName(host, listedOffer, whole(option.plan)) : listedApi && apiName(listedApi);
}

export const idOf = (entry?: string | { use?: string; id?: string }): string | undefined =>
  typeof entry === "string" ? entry : (entry?.use ?? entry?.id);

export function uniqueName(name: string, taken: (string | undefined)[]): string {
  let unique = name;
  for (let count = 2; taken.includes(unique); count++) unique = `${name} ${count}`;
  return unique;
}

/** Writes the catalog's ids in a sentence as names. The names that options were given stay as they are. */
export function withNames(host: Host, available: CatalogChoices, ownNames: string[], text: string): string {
  const nameOf = (id: string): string => {
    if (!id.includes("/"))
      return available.facilities.find((each) => each.id === id)?.name ?? serverName(modelName(gpuName(id)));
    const offer = available.offer(id) ?? available.offers.find((each) => each.id.startsWith(`${id}/`));
    const isShort = offer?.id !== id;
    return (
      usualName(host, available, { api: id }) ??
      (offer ? offerName(host, isShort ? { ...offer, region: undefined } : offer) : id)
    );
  };
  const kept = ownNames.filter(Boolean).sort((a, b) => b.length - a.length);
  const escaped = kept.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp([...escaped, "[\\w][\\w./:-]*\\w"].join("|"), "g");
  return text.replace(pattern, (word) => (kept.includes(word) ? word : nameOf(word)));
}
