// Changes where an option gets its capacity, and keeps what that replaces.

import type { Alternative, Charge, Scenario } from "../../../types.js";
import { put } from "../../form/put.js";
import { type Context, type Desk, whole } from "../layout.js";
import { idOf, uniqueName, usualName } from "../names.js";

/** Whether the reader did not choose the option's name. */
export function hasGivenName({ host, available, resolved, authorsNames }: Context, index: number): boolean {
  const [name = "", option = {}] = [host.optionNames[index], resolved.options?.[index]];
  const usual = usualName(host, available, option);
  const id = idOf(option.server ?? option.offer ?? option.api)
    ?.split("/", 2)
    .join("/");
  const isUsual = [name, name.replace(/ \d+$/, "")].includes(usual ?? "");
  return Boolean(usual) && (isUsual || authorsNames.includes(name) || name.includes(id ?? name));
}

/**
 * Gives an option the server, offer, plan or API that it had when it last stood at `to` in a list, or else calls
 * `otherwise`. A name that the reader did not choose follows, or the verdict would name the wrong seller.
 */
export function replaceSource(
  context: Context,
  scenario: Scenario,
  { shelf }: Desk,
  index: number,
  move: [from: string, to: string],
  otherwise: (option: Alternative) => void,
): void {
  const { host, available, resolved } = context;
  const option = scenario.options[index] ?? {};
  const isGiven = hasGivenName(context, index);
  const earlier = { name: isGiven ? option.name : undefined };
  const hasEarlierName = shelf.swap(index, earlier, ["name"], [`name at ${move[0]}`, `name at ${move[1]}`]);
  const provider = whole(resolved.options?.[index]?.offer).provider;
  const held = { server: option.server, offer: option.offer, plan: option.plan, api: option.api };
  const kept = { ...held, bridge: option.bridge, tariffs: takeTariffs(option, provider) };
  if (shelf.swap(index, kept, ["server", "offer", "plan", "api", "bridge", "tariffs"], move)) {
    const { tariffs, bridge, ...source } = kept;
    Object.assign(option, source);
    if (tariffs.length) option.charges = [...(option.charges ?? []), ...tariffs];
    if (scenario.options.some(({ name }) => name === bridge)) option.bridge ??= bridge;
  } else otherwise(option);
  const usual = usualName(host, available, option);
  const others = scenario.options.toSpliced(index, 1).map(({ name }) => name);
  const name = (hasEarlierName && earlier.name) || usual;
  if (isGiven && name) put(scenario, `/options/${index}/name`, uniqueName(name, others), resolved);
}

/** Takes out the tariffs of `provider` that were pinned with an option's offer. They go wherever that offer goes. */
export function takeTariffs(option: Alternative, provider?: string): (string | Charge)[] {
  const isTariff = (charge: string | Charge): boolean => whole(charge).id?.startsWith(`${provider}/`) ?? false;
  const [tariffs = [], others] = [option.charges?.filter(isTariff), option.charges?.filter((each) => !isTariff(each))];
  option.charges = others?.length ? others : undefined;
  return tariffs;
}
