import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Host, View } from "./widget.js";

/** One entry of the reader's, kept in the widget's edits under `key`. */
interface Field {
  key: string;
  label: string;
}

export interface RangeField extends Field {
  value: number;
  min: number;
  max: number;
  step: number;
  /** The value as it is read out. */
  text: string;
  /** With this, the value can be typed as well. It turns what was typed into an entry. */
  read?: (typed: string) => string;
}

const entered = (event: Event): string => (event.target as HTMLInputElement).value;

function isAtFault(host: Host, key: string): boolean {
  const isNamed = (field: string): boolean => host.issues.some(({ path }) => path === field);
  return host.issues.length > 0 && (isNamed(key) || (host.lastEdit === key && !Object.keys(host.edits).some(isNamed)));
}

export function range(host: Host, { key, label, value, min, max, step, text, read }: RangeField): View {
  const isBad = isAtFault(host, key);
  const box = read
    ? html`<input type="text" part="input" aria-label=${host.say("exactly", { label })} aria-invalid=${isBad} aria-describedby="issues"
        .value=${text} @change=${(event: Event) => host.edit(key, read(entered(event)))}>`
    : html`<output aria-hidden="true">${text}</output>`;
  return html`<div class="field">
    <label for=${key}>${label}</label>${box}
    <input type="range" part="slider" id=${key} name=${key} min=${min} max=${max} step=${step} .value=${live(String(value))} aria-valuetext=${text}
      aria-invalid=${read ? nothing : isBad} @input=${(event: Event) => host.edit(key, entered(event))}>
  </div>`;
}

export function count(host: Host, { key, label }: Field, value: string, min = 0): View {
  return html`<div class="field">
    <label for=${key}>${label}</label>
    <input type="number" part="input" id=${key} min=${min} .value=${value} aria-invalid=${isAtFault(host, key)} aria-describedby="issues"
      @input=${(event: Event) => host.edit(key, entered(event))}>
  </div>`;
}

export function select(
  host: Host,
  { key, label }: Field,
  value: string,
  choices: [value: string, text: string][],
): View {
  return html`<div class="field">
    <label for=${key}>${label}</label>
    <select part="input" id=${key} aria-invalid=${isAtFault(host, key)} @change=${(event: Event) => host.edit(key, entered(event))}>
      ${choices.map(([choice, text]) => html`<option value=${choice} .selected=${live(choice === value)}>${text}</option>`)}
    </select>
  </div>`;
}

export function check(host: Host, { key, label }: Field, isOn: boolean): View {
  const toggle = (event: Event): void => host.edit(key, (event.target as HTMLInputElement).checked ? "1" : "");
  return html`<label class="check"><input type="checkbox" .checked=${live(isOn)} @change=${toggle}>${label}</label>`;
}

export function editor(host: Host, { key, label }: Field, text: string): View {
  return html`<div class="field whole">
    <label for="editor">${label}</label>
    <textarea id="editor" part="input" rows="14" spellcheck="false" .value=${live(text)} aria-invalid=${isAtFault(host, key)} aria-describedby="issues"
      @input=${(event: Event) => host.edit(key, entered(event))}></textarea>
  </div>`;
}

/** The entry if it is one of the choices, which a link may not be, and else the first choice. */
export function chosen(entry: string | undefined, choices: string[]): string {
  return choices.find((choice) => choice === entry) ?? choices[0] ?? "";
}
