// The fields for servers that are bought.

import { at } from "../../../labels.js";
import type { Charge } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { gpuName, serverName } from "../../names.js";
import { type Change, choice, figure, type Part, type Section, searched, whole } from "../layout.js";
import { ownerOf, priceField } from "./price.js";
import { bridgeField, type Site, sharingFields, speedFields } from "./site.js";
import { replaceSource } from "./source.js";

/** A field for each charge of the server or the data center that is one amount or one share. */
function runningCosts({ host, path, option, entered }: Site): Part[] {
  const field = (holder: "server" | "facility", charge: Partial<Charge>, position: number): Part[] => {
    const key = (["amount", "share"] as const).find((each) => charge[each] !== undefined);
    const isListed = at(entered, `${path}/${holder}/charges/${position}/source`) !== undefined;
    const help = host.say(
      charge.of === "hardware" ? "help.shareOfHardware" : isListed ? "help.catalogCharge" : "ownPrice",
    );
    const label = `${charge.name}${key === "share" && charge.per === "year" ? `, ${host.say("in.year")}` : ""}`;
    return key
      ? [{ kind: "figure", path: `${path}/${holder}/charges/${position}/${key}`, label, help, isNeeded: true }]
      : [];
  };
  const fields = (["server", "facility"] as const).flatMap((holder) =>
    (whole<{ charges?: (string | Charge)[] }>(option[holder]).charges ?? []).flatMap((charge, position) =>
      field(holder, whole(charge), position),
    ),
  );
  return fields.length ? [{ kind: "heading", label: host.say("runningCosts") }, ...fields] : [];
}

export function ownedSection(site: Site): Section {
  const { host, available, path, option, index } = site;
  const [server, place] = [whole(option.server), whole(option.facility)];
  const placeId = place.id ?? place.name ?? "";
  /** The reader's own server or rate card, once another has taken its place. */
  const shelved = (list: string, known: Choice[]): Choice[] =>
    Object.keys(site.shelf.of(index)).flatMap((key): Choice[] => {
      const id = key.slice(list.length + 1);
      return key.startsWith(`${list} `) && !known.some(([each]) => each === id)
        ? [[id, id || host.say("asStated")]]
        : [];
    });
  const changeServer =
    (id: string): Change =>
    (scenario, desk) =>
      replaceSource(site, scenario, desk, index, [`server ${server.id ?? ""}`, `server ${id}`], (stated) => {
        stated.server = id;
      });
  const changePlace =
    (id: string): Change =>
    (scenario, { shelf }) => {
      const stated = scenario.options[index] ?? {};
      if (!shelf.swap(index, stated, ["facility"], [`place ${placeId}`, `place ${id}`])) stated.facility = id;
    };
  const isListed = available.servers.some(({ id }) => id === server.id);
  const reset: Change = (scenario) => {
    const stated = scenario.options[index] ?? {};
    const { use, price: _, pricePerGpu: __, ...others } = whole(stated.server);
    stated.server = use ? { use, ...others } : server.id;
  };
  const servers = available.servers.map(
    ({ id, gpus = 0, accelerator }): Choice => [
      id,
      serverName(id),
      host.say("gpusOf", { count: gpus, gpu: gpuName(accelerator) }),
    ],
  );
  const places = available.facilities.map(({ id, name }): Choice => [id, name ?? id]);
  const price = server.pricePerGpu === undefined ? "price" : "pricePerGpu";
  const resale = option.residualValue === undefined ? "residualShare" : "residualValue";
  const spares = option.spareNodes === undefined ? "spareShare" : "spareNodes";
  const costs = runningCosts(site);
  const isPower = (part: Part): boolean => "path" in part && at(site.resolved, `${ownerOf(part.path)}/per`) === "kwh";
  return {
    summary: [serverName(server.id), place.name].filter(Boolean).join(" · "),
    parts: [
      searched(
        choice(
          site,
          [`${path}/server/use`, "server"],
          server.id ?? "",
          [...shelved("server", servers), ...servers],
          changeServer,
        ),
      ),
      searched(
        choice(site, [`${path}/facility/use`, "place"], placeId, [...shelved("place", places), ...places], changePlace),
      ),
      priceField(site, `${path}/server/${price}`, "serverPrice", isListed ? reset : undefined),
      ...costs.filter(isPower),
      ...sharingFields(site),
    ],
    more: [
      figure(site, `${path}/valueLoss`, "valueLoss", { whenEmpty: host.say("byResale") }),
      figure(site, `${path}/lifeMonths`, "life"),
      figure(site, `${path}/${resale}`, "resale", { whenEmpty: host.say("notSaid") }),
      figure(site, `${path}/${Object.hasOwn(host.edits, `${path}/spareNodes`) ? "spareNodes" : spares}`, "spares"),
      figure(site, `${path}/leadTime`, "leadTime", { shownIn: "weeks" }),
      bridgeField(site),
      ...speedFields(site),
      ...costs.filter((part) => !isPower(part)),
    ],
  };
}
