// What every widget shows around its own controls and figures.
import { html, nothing } from "lit";
import { table } from "./charts/figure.js";
import { WHOLE } from "./form/entries.js";
import { inPlainWords, withOptionName } from "./messages/plain.js";
import { LONGEST_LINK } from "./page/link.js";
import { button, copy } from "./page/take-away.js";
import { STILL } from "./styles.js";
import { groundsView, remarks } from "./verdict/view.js";
import type { Host, View, Viewer } from "./widget.js";

/** Draws the fields, with each issue beside its own. Also returns the issues that have no field. */
export function withIssues<Views>(host: Host, drawFields: () => Views): [views: Views, unplaced: string[]] {
  const draw = (): Views => {
    host.inputs.begin();
    return drawFields();
  };
  host.inputs.faults.clear();
  // An issue finds its field among those that are drawn.
  if (host.issues.length) draw();
  const unplaced = placeIssues(host);
  return [draw(), unplaced];
}

export function issueList(issues: string[]): View {
  return issues.length
    ? html`<div class="issues" part="issues" role="alert">${issues.map((text) => html`<p>${text}</p>`)}</div>`
    : nothing;
}

export const noticeList = (host: Host): View =>
  remarks("notices", [...(host.isLinkDamaged ? [host.say("damagedLink")] : []), ...host.notices()]);

/** What screen readers are told. */
export const announcement = (host: Host): View =>
  html`<p class="unseen" role="status">${host.status === "computing" ? host.say("working") : host.announced}</p>`;

export function frame(host: Host): View {
  const { result, issues, inputs: form, isBusy, preview } = host;
  const [[controls, figures], unplaced] = withIssues(host, () => [
    host.controls(),
    result ? host.figures(result) : nothing,
  ]);
  // The element's own content stays in view until there is something to show in its place.
  if (!result && !issues.length && host.querySelector(`:scope > .${STILL}`)) return html`<slot></slot>`;
  const hasEntries = Object.keys(host.edits).length > 0 || host.drafts.size > 0;
  return html`
    <header>
      ${result ? html`<p class="verdict ${host.isCurrent || preview ? "" : "behind"}" part="verdict">${host.verdict(result)}</p>` : nothing}
      <p class="note status">
        ${result ? html`<span>${issues.length ? html`<strong>${host.say("outOfDate")}</strong>` : host.subtitle(result)}</span>` : nothing}
        ${isBusy ? html`<span class="working" part="busy">${host.say("working")}</span>` : nothing}
        ${preview ? html`<strong>${host.say("fadedParts")}</strong>` : nothing}
      </p>
      <div class="grounds" aria-busy=${!!preview}>${result ? groundsView(host, host.grounds(result)) : nothing}</div>
      ${noticeList(host)}
    </header>
    ${!result && issues.some((issue) => !host.explain(issue)) && !form.fields.size ? html`<slot></slot>` : nothing}
    <fieldset class="controls" part="controls" ?disabled=${host.matches(":disabled")}>${controls}</fieldset>
    ${issueList(unplaced)}${host.contact()}
    ${result ? html`<div class="figures" aria-busy=${isBusy || !!preview}>${figures}${printedInputs(host)}</div>` : nothing}
    ${
      result || hasEntries
        ? html`<fieldset class="actions" part="actions" ?disabled=${host.matches(":disabled")}>
            ${hasEntries ? button(host.say("startOver"), () => host.dispatch({ kind: "replace-all", edits: {} })) : nothing}${host.actions()}
            ${button(host.say(host.copied === "copied" ? "copied" : "copyLink"), () => copyLink(host), !host.isCurrent)}
          </fieldset>`
        : nothing
    }
    ${host.copied ? html`<p class="note aside" role="status">${host.copied === "copied" ? "" : host.say(host.copied)} ${host.linkNote()}</p>` : nothing}
    ${announcement(host)}`;
}

/** Puts each issue beside its field, once, and returns the issues that have no field. Issues in JSON are shown with their paths. */
function placeIssues(host: Host): string[] {
  const { inputs: form, cause } = host;
  const isInJson = cause === WHOLE || !Object.keys(host.edits).length;
  const unplaced = new Set<string>();
  for (const issue of host.issues) {
    const key = form.fieldOf(issue, cause);
    const technical = `${issue.path ? `${issue.path}: ` : ""}${host.label(`issue.${issue.code}`, "") ? inPlainWords(host, "issue", issue) : issue.message}`;
    const isRefusal = host.drafts.get(issue.path)?.refusal !== undefined;
    const isBeside = key !== undefined && issue.path.split("/", 3).join() === key.split("/", 3).join();
    const isEmpty = key !== undefined && form.fields.get(key)?.isMissing && !host.edits[key];
    const write = isBeside ? inPlainWords : withOptionName;
    const worded = host.explain(issue) || (isEmpty ? host.say("needed") : write(host, "issue", issue));
    const plain = isRefusal ? issue.message : worded;
    if (key === undefined) unplaced.add(isInJson && !host.explain(issue) ? technical : plain);
    else form.faults.set(key, (form.faults.get(key) ?? new Set<string>()).add(key === WHOLE ? technical : plain));
    // The fields are out of reach while the JSON is being typed.
    if (cause === WHOLE && key !== WHOLE)
      form.faults.set(WHOLE, (form.faults.get(WHOLE) ?? new Set<string>()).add(technical));
  }
  return [...unplaced];
}

/** A table of the entries, which is printed in place of the controls. */
export function printedInputs(host: Viewer): View {
  const rows = [...host.inputs.fields.values()]
    .filter(({ text }) => text)
    .map(({ group, label, text }) => [group ? `${group}: ${label}` : label, text]);
  return rows.length
    ? html`<div class="printed" part="inputs"><p class="heading">${host.say("inputs")}</p>${table([[host.say("input"), host.say("value")], ...rows])}</div>`
    : nothing;
}

/** The address bar holds the link too, for where the clipboard is refused. */
export async function copyLink(host: Host): Promise<void> {
  const { link } = host;
  const isTooLong = link.length > LONGEST_LINK;
  if (!isTooLong) host.showLink();
  const outcome = isTooLong ? "linkTooLong" : (await copy(link)) ? "copied" : "copyFromAddress";
  if (link === host.link) host.copied = outcome;
  host.requestUpdate();
}
