// Where a result's prices come from, and when it was made, in the few words that fit under a chart.
import { html } from "lit";
import type { Scenario, Source } from "../../types.js";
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
  return html`<p class="note" part="sources">${host.say("sources")}${names}. ${madeOn(host, pinned)}</p>`;
}
