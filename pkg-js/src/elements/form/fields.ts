// Every field but those for figures.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { View, Viewer } from "../widget.js";

/** One entry of the reader's, kept in the widget's edits under `key`. */
export interface Field {
  key: string;
  label: string;
  /** Its unit, or what else has to be known to fill it in. */
  note?: string;
  /** The heading that it stands under. */
  group?: string;
  /** In place of storing the entry under its key. */
  change?: (entry: string) => void;
}

/** A list that can be searched shows `detail` under the text. */
export type Choice = [value: string, text: string, detail?: string];

export const entered = (event: Event): string => (event.target as HTMLInputElement).value;

const enter = (host: Viewer, { key, change }: Field, entry: string): void =>
  change ? change(entry) : host.dispatch({ kind: "enter", key, entry });

/** When a field loses the focus, it shows how its text was read, unless the text has to be corrected. */
export function leave(host: Viewer, key: string): void {
  const [draft, { fields, faults }] = [host.drafts.get(key), host.inputs];
  // A field also loses the focus when its window does, and the reader then comes back to the middle of a word.
  const isStillActive = host.shadowRoot?.activeElement?.id === fields.get(key)?.id;
  if (draft && !draft.refusal && !isStillActive && !faults.has(key))
    host.dispatch({ kind: "drop-drafts", keys: [key] });
}

/** What stands under a field. Its control is described by `${id}-about`. */
export function about(host: Viewer, { key, note }: Field, id: string): View {
  const faults = [...(host.inputs.faults.get(key) ?? [])];
  return html`<div class="about" id="${id}-about">
    ${note ? html`<p class="unit" part="unit">${note}</p>` : nothing}
    ${faults.length ? html`<p class="fault" part="fault" role="alert">${faults.join(" ")}</p>` : nothing}
  </div>`;
}

export function select(host: Viewer, field: Field, value: string, choices: Choice[]): View {
  const { key, label, group } = field;
  const id = host.inputs.add(key, { label, group, text: choices.find(([choice]) => choice === value)?.[1] ?? "" });
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <select part="input" id=${id} autocomplete="off" aria-invalid=${host.inputs.faults.has(key)} aria-describedby="${id}-about"
      @change=${(event: Event) => enter(host, field, entered(event))}>
      ${choices.map(([choice, text]) => html`<option value=${choice} .selected=${live(choice === value)}>${text}</option>`)}
    </select>
    ${about(host, field, id)}
  </div>`;
}

export function check(host: Viewer, field: Field, isOn: boolean): View {
  const { key, label, group } = field;
  const id = host.inputs.add(key, { label, group, text: host.say(isOn ? "yes" : "no") });
  const toggle = (event: Event): void => enter(host, field, (event.target as HTMLInputElement).checked ? "1" : "");
  return html`<div class="tick-box">
    <label class="check"><input type="checkbox" id=${id} .checked=${live(isOn)} aria-invalid=${host.inputs.faults.has(key)} aria-describedby="${id}-about"
      @change=${toggle}>${label}</label>
    ${about(host, field, id)}
  </div>`;
}

export function text(host: Viewer, field: Field, value: string, placeholder = ""): View {
  const { key, label, group } = field;
  const id = host.inputs.add(key, { label, group, text: "" });
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <input type="text" class="words" part="input" id=${id} placeholder=${placeholder} autocomplete="off" .value=${live(host.drafts.get(key)?.text ?? value)}
      aria-invalid=${host.inputs.faults.has(key)} aria-describedby="${id}-about"
      @input=${(event: Event) => host.dispatch({ kind: "enter", key, text: entered(event), entry: entered(event).trim() })} @blur=${() => leave(host, key)}>
    ${about(host, field, id)}
  </div>`;
}

/** The browser's own control. It is left alone while it has the focus, as it gives no text until a date is whole. */
export function date(host: Viewer, field: Field, value: string): View {
  const { key, label, group } = field;
  const id = host.inputs.add(key, { label, group, text: value && host.format.date(value) });
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <input type="date" part="input" id=${id} .value=${live(host.drafts.get(key)?.text ?? value)} aria-invalid=${host.inputs.faults.has(key)} aria-describedby="${id}-about"
      @input=${(event: Event) => host.dispatch({ kind: "enter", key, text: entered(event), entry: entered(event) })} @blur=${() => leave(host, key)}>
    ${about(host, field, id)}
  </div>`;
}

/** The entry if it is one of the choices, which a link may not be, and else the first choice. */
export function chosen(entry: string | undefined, choices: string[]): string {
  return choices.find((choice) => choice === entry) ?? choices[0] ?? "";
}
