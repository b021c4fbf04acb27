// An option's own charges, such as the storage in a vendor's quote.
import { at } from "../../../labels.js";
import type { Charge, Driver } from "../../../types.js";
import { put } from "../../form/put.js";
import { type Change, figure, inWords, type Part, text, when, whole } from "../layout.js";
import { uniqueName } from "../names.js";
import type { Site } from "./site.js";

const DRIVERS = [
  "tb-month",
  "gb-month",
  "tb",
  "gb",
  "month",
  "year",
  "once",
  "node",
  "node-month",
  "gpu-hour",
] as const satisfies Driver[];

/** A charge by the GB or TB counts the workload's data, so that figure is asked for beside the charge. */
function dataField(site: Site, per: string): Part[] {
  const { host, entered } = site;
  const key = per.endsWith("-month") ? "storage" : "egress";
  const field = figure(site, `/workload/${key}`, key, { whenEmpty: host.say("notCounted") });
  const help = host.say(Number(entered.workload?.[key]) ? "dataForAll" : "dataUnused");
  return when(/^[gt]b/.test(per), { ...field, help });
}

export function chargeRows(site: Site): Part[] {
  const { host, stated, resolved } = site;
  const list = `${site.path}/charges` as const;
  const own = at(stated, list);
  const charges: (string | Charge)[] = Array.isArray(own) ? own : [];

  const row = (charge: string | Charge, position: number): Part => {
    const path = `${list}/${position}` as const;
    const { name = String(charge), per = "", share } = whole(at(resolved, path) as Charge);
    const remove: Change = (scenario, { notes }) => {
      (at(scenario, list) as unknown[]).splice(position, 1);
      notes.push(host.say("removed", { name }));
    };
    const changePer =
      (to: string): Change =>
      (scenario) => {
        const amount = at(scenario, `${path}/amount`);
        if (typeof amount === "string") put(scenario, `${path}/amount`, amount.split(/\/| per /)[0]);
        put(scenario, `${path}/per`, to);
      };
    const drivers = [...new Set([...DRIVERS, per])].filter((each) => host.hasWord(`in.${each}`));
    const unit = { value: per, choices: inWords(host, "in", drivers), change: changePer };
    const isPlain = typeof charge === "object" && charge && !charge.tiers && !charge.use && !charge.id;
    const price =
      share === undefined
        ? figure(site, `${path}/amount`, "chargeAmount", {
            isNeeded: true,
            per: drivers.includes(per) ? unit : undefined,
          })
        : figure(site, `${path}/share`, "chargeShare", { isNeeded: true });
    const fields: Part[] = isPlain
      ? [text(site, `${path}/name`, "chargeName"), price, ...dataField(site, per)]
      : [{ kind: "note", label: name }];
    return { kind: "row", parts: [...fields, { kind: "action", label: host.say("removeCharge"), change: remove }] };
  };
  const add: Part = {
    kind: "action",
    label: host.say("addCharge"),
    focus: `${list}/${charges.length}/amount`,
    change: (scenario) => {
      const before = (at(scenario, list) as Charge[] | undefined) ?? [];
      const taken = before.map(({ name }) => name);
      const [word, per] = before.length ? (["chargeName", "month"] as const) : (["storageCharge", "tb-month"] as const);
      put(scenario, list, [...before, { name: uniqueName(host.say(word), taken), per }]);
    },
  };
  return [...charges.map(row), add];
}
