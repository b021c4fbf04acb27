// What was read of a file, and the fields that settle how.

import { html, nothing } from "lit";
import type { DemandInspection, DemandUnit } from "../../types.js";
import { dropZone } from "../form/drop-zone.js";
import { type Choice, date, select } from "../form/fields.js";
import { figureField } from "../form/figure-field.js";
import { listed } from "../kinds.js";
import type { FROM_A_FILE } from "../page/link.js";
import type { Host, View } from "../widget.js";
import type { Word } from "../words.js";
import type { UsageFile } from "./file.js";

const UNITS = listed<DemandUnit>({ gpus: true, "gpu-hours": true, percent: true });

export function fileZone(host: Host, takesBills: boolean, open: (files: File[]) => void): View {
  const [label, note] = [host.say(takesBills ? "fileOrBill" : "file"), host.say(takesBills ? "billNote" : "fileNote")];
  return dropZone(host, { key: "file", label, note }, takesBills, open);
}

export function whatWasRead(host: Host, name: string, { demand }: DemandInspection): View {
  if (!demand) return nothing;
  const { format } = host;
  const { columns, from, to, peak, mean, gpuHours, gpuTypes, hourlyGpus } = demand;
  const facts: [Word, string | undefined][] = [
    ["readFile", `${name} (${host.say(`format.${demand.format}`)})`],
    ["readColumns", columns?.join(", ")],
    ["readPeriod", from && to ? host.say("fromTo", { from: format.date(from), to: format.date(to) }) : undefined],
    ["readHours", format.number(hourlyGpus.length)],
    ["readPeak", peak && format.number(peak, 4)],
    ["readMean", mean && format.number(mean, 4)],
    ["readGpuHours", gpuHours && format.number(gpuHours, 4)],
    ["readTypes", gpuTypes?.join(", ")],
  ];
  for (const [word, text] of facts) host.inputs.add(word, { label: host.say(word), text: text ?? "" });
  return html`<dl class="facts whole" part="read">
    ${facts.map(([word, value]) => (value ? html`<div><dt>${host.say(word)}</dt><dd>${value}</dd></div>` : nothing))}
  </dl>`;
}

export function fileFields(host: Host, { reading, columns, gpuTypes, sheets }: UsageFile): View {
  if (!reading) return nothing;
  const { edits } = host;
  const { demand, issues } = reading;
  const isAsked = (key: string): boolean => Boolean(edits[key]) || issues.some(({ path }) => path === key);
  const isSeries = demand ? demand.format === "series" : columns.length > 0;
  const pick = (key: string, word: Word, usual: Word, choices: Choice[]): View =>
    select(host, { key, label: host.say(word) }, edits[key] ?? "", [["", host.say(usual)], ...choices]);
  // The key's type keeps these choices out of links and storage.
  const pickName = (key: (typeof FROM_A_FILE)[number], word: Word, usual: Word, names: string[]): View => {
    const choices = [...new Set([...names, edits[key] ?? ""])].filter(Boolean).map((name): Choice => [name, name]);
    return pick(key, word, usual, choices);
  };
  const units = UNITS.map((unit): Choice => [unit, host.say(`numbers.${unit}`)]);
  const day = (key: "/from" | "/to", word: Word): View => date(host, { key, label: host.say(word) }, edits[key] ?? "");
  const hasDates = (demand?.from && demand.format !== "bill") || isAsked("/from") || isAsked("/to");
  return html`
    ${sheets.length > 1 || isAsked("/sheet") ? pickName("/sheet", "sheet", "notSaid", sheets) : nothing}
    ${
      isAsked("/dateOrder")
        ? pick("/dateOrder", "dateOrder", "notSaid", [
            ["dmy", host.say("dayFirst")],
            ["mdy", host.say("monthFirst")],
          ])
        : nothing
    }
    ${(isSeries && columns.length > 1) || isAsked("/column") ? pickName("/column", "column", "asRead", columns) : nothing}
    ${isSeries || isAsked("/unit") ? pick("/unit", "numbersAre", "asRead", units) : nothing}
    ${edits["/unit"] === "percent" || isAsked("/fleet") ? figureField(host, { key: "/fleet", label: host.say("fleet"), note: host.say("fleetNote"), unit: "number", value: undefined, whenEmpty: "" }) : nothing}
    ${gpuTypes.length > 1 || isAsked("/gpuType") ? pickName("/gpuType", "gpuType", "allTypes", gpuTypes) : nothing}
    ${isSeries || isAsked("/gaps") ? pick("/gaps", "gaps", "gapsSkipped", [["zero", host.say("gapsIdle")]]) : nothing}
    ${hasDates ? html`${day("/from", "windowFrom")}${day("/to", "windowTo")}` : nothing}`;
}
