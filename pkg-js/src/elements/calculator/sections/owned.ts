// The fields for servers that are bought.

import type { Charge } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { type Change, choice, figure, type Part, type Section, searched, whole } from "../layout.js";
import { gpuName, serverName } from "../names.js";
import { priceField } from "./price.js";
import { bridgeField, type Site, sharingFields, speedFields } from "./site.js";
import { replaceSource } from "./source.js";

/** A field for each charge of the server or the data center that is one amount or one share. */
function runningCosts({ host, path, option }: Site): Part[] {
  const field = (holder: "server" | "facility", charge: Partial<Charge>, position: number): Part[] => {
    const key = (["amount", "share"] as const).find((each) => charge[each] !== undefined);
    const help = host.say(charge.of === "hardware" ? "help.shareOfHardware" : "help.catalogCharge");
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
  const changeServer =
    (id: string): Change =>
    (scenario, desk) =>
      replaceSource(site, scenario, desk, index, [`server ${server.id}`, `server ${id}`], (stated) => {
        stated.server = id;
      });
  const changePlace =
    (id: string): Change =>
    (scenario, { shelf }) => {
      const stated = scenario.options[index] ?? {};
      if (!shelf.swap(index, stated, ["facility"], [`place ${place.id}`, `place ${id}`])) stated.facility = id;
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
  return {
    summary: [serverName(server.id), place.name].filter(Boolean).join(" · "),
    parts: [
      searched(choice(site, [`${path}/server/use`, "server"], server.id ?? "", servers, changeServer)),
      searched(choice(site, [`${path}/facility/use`, "place"], place.id ?? place.name ?? "", places, changePlace)),
      priceField(site, `${path}/server/${price}`, "serverPrice", isListed ? reset : undefined),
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
      ...runningCosts(site),
    ],
  };
}
