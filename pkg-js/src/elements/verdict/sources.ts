// What a result prices, where its prices come from and when it was made, in the few words that fit under a chart.
import { html } from "lit";
import { at } from "../../labels.js";
import type { Scenario, Source } from "../../types.js";
import { extent } from "../charts/plot.js";
import type { View, Viewer } from "../widget.js";

/** A web address is named by its site, a file by its repository, and anything else by its words before a bracket. */
const SHORT_NAME = /^https?:\/\/(?:www\.)?([^/\s]+)[^\s,;]*|^[\w.-]+\/[\w.-]+(?= )|^[^(]+/;

/** The scenario comes first, as it states at least the workload. What was assumed is listed with the assumptions. */
export function sourcesOf(host: Viewer, scenario?: Scenario): { name: string; address?: string }[] {
  const addresses = new Map<string, string | undefined>([[host.say("ownFigures"), undefined]]);
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || !value) return;
    const { source, grade, assumed: _, ...inner } = value as Partial<Source> & { assumed?: unknown };
    const [cited, site] = (grade !== "assumption" && SHORT_NAME.exec(source ?? "")) || [];
    if (cited && !addresses.has(site ?? cited.trim())) addresses.set(site ?? cited.trim(), site && cited);
    Object.values(inner).forEach(visit);
  };
  visit(scenario?.options);
  return [...addresses].map(([name, address]) => ({ name, address }));
}

const FACTS = [
  "gpus",
  "hourlyGpus",
  "utilization",
  "tokens",
  "requests",
  "requestsPerSecond",
  "hourlyRequestsPerSecond",
] as const;

/** The model and the size of the workload. Of an hourly series it gives the peak. */
export function workloadOf(host: Viewer, scenario?: Scenario): string {
  const [{ format }, workload] = [host, scenario?.workload ?? {}];
  const facts = FACTS.filter((key) => workload[key] !== undefined).map((key) => {
    const [, most] = extent([workload[key]].flat().map(Number));
    return host.say(`fact.${key}`, {
      count: key === "utilization" ? format.percent(most) : most < 1e6 ? most : format.large(most),
    });
  });
  const all = [at(workload, "/job/id"), ...facts].filter(Boolean);
  return all.length ? host.say("workloadIs", { facts: all.join(", ") }) : "";
}

/** The reader's own date, as 2027-01-31. */
export const today = (): string => new Date().toLocaleDateString("sv");

/** `pinned` is the day on which an author fixed the prices. */
export const madeOn = (host: Viewer, pinned?: string): string =>
  host.say(pinned ? "pinnedOn" : "madeOn", { date: pinned || today() });

export function sourceNote(host: Viewer, scenario: Scenario, pinned?: string): View {
  const names = sourcesOf(host, scenario).map(({ name, address }, index) => [
    index ? ", " : " ",
    address ? html`<a href=${address} target="_blank" rel="noopener noreferrer">${name}</a>` : name,
  ]);
  return html`<p class="note" part="sources">${workloadOf(host, scenario)} ${host.say("sources")}${names}. ${madeOn(host, pinned)}</p>`;
}
