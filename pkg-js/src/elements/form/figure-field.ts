// The one field for typed figures, with or without a slider.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Format } from "../../format.js";
import type { Dec } from "../../types.js";
import type { Edits } from "../page/link.js";
import type { View, Viewer } from "../widget.js";
import { about, entered, type Field, leave } from "./fields.js";
import { type Expected, moneyEntry, PLAIN, readEntry, readTyped, type Unit } from "./typed.js";

export interface Span {
  min: number;
  max: number;
  step: number;
  /** The ends and the step are powers of two. */
  isLogarithmic?: boolean;
}

export interface Figure extends Omit<Field, "change"> {
  unit: Unit;
  /** In the widget's currency, where it is money. */
  value: Dec | number | null | undefined;
  /** The range of the field's slider, if it has one. */
  slider?: Span;
  /** The high end of its usual range, and what an arrow key adds. A slider has both. */
  usual?: Partial<Span>;
  /** The placeholder of an optional field: the default that is used while it is empty. */
  whenEmpty?: string;
  suffixes?: Expected["suffixes"];
  /** The unit that the figure is typed and shown in, with its size in the core's unit, such as `["TB", 1024]`. */
  shownIn?: [unit: string, size: number];
  /** The currency of a price whose box has its own choice of currency. The amount is then shown bare. */
  currency?: string;
  /** What stands in the box, on either side of the figure. */
  before?: View;
  after?: View;
  /** The words for the figure's unit in a print, in place of its note. */
  printedUnit?: string;
  /** The entries that go with an entry in this field. */
  also?: (entry: string) => Edits;
}

const IN_DIGITS: Unit[] = ["number", "money", "share"];

/** A figure as it stands, and the ways to change it. A field and a figure in a sentence both use these. */
export interface Control {
  value: number | undefined;
  /** The value, as the reader would type it. */
  written: string;
  /** Where the value stands on the figure's slider. */
  position: number;
  /** The entry that typed text means, or the reason why the text cannot be read. */
  read(typed: string): { entry: string } | { refusal: string };
  enter(entry: string, more?: { text?: string; isSliding?: boolean }): void;
  /** One press of an arrow key: 1 for up, and -1 for down. */
  step(direction: number): void;
  slideTo(position: number): void;
  release(): void;
}

export function controlOf(host: Viewer, figure: Figure): Control {
  const { key, unit, slider, usual = slider, whenEmpty, shownIn, suffixes } = figure;
  const format = figure.currency ? new Format(figure.currency, host.locale) : host.entryFormat;
  const [value, written] = shown(host.edits[key], format, figure, host.inputs.faults.has(key));
  const enter: Control["enter"] = (read, more) => {
    const entry = shownIn && readEntry(read) ? `${read} ${shownIn[0]}` : read;
    host.dispatch({ kind: "enter", key, entry, also: figure.also?.(entry), ...more });
  };
  const set = (number: number, isSliding = false): void => {
    const digits = PLAIN.format(Number(number.toPrecision(12)));
    enter(unit === "money" ? moneyEntry(format.currency, digits) : digits, { isSliding });
  };
  return {
    value,
    written,
    position: (slider?.isLogarithmic ? (value ? Math.log2(value) : undefined) : value) ?? slider?.min ?? 0,
    enter,
    read(typed) {
      const isEmptied = !typed.trim() && whenEmpty !== undefined;
      const entry = isEmptied ? "" : readTyped(typed, format, { unit, max: usual?.max, suffixes });
      return typeof entry === "string" ? { entry } : { refusal: host.say(entry.word, entry.values) };
    },
    step(direction) {
      const [from, by] = [value ?? 0, usual?.step ?? (unit === "share" ? 0.01 : 1)];
      const to = usual?.isLogarithmic ? nextStop(from, direction, by, usual.min) : from + direction * by;
      set(Math.max(to, Math.min(usual?.min ?? 0, 0)));
    },
    slideTo: (position) => set(slider?.isLogarithmic ? stopAt(position) : position, true),
    release: () => host.preview && host.refresh(),
  };
}

export function figureField(host: Viewer, figure: Figure): View {
  const { key, label, group, unit, slider, usual = slider, whenEmpty, before, after } = figure;
  const control = controlOf(host, figure);
  const { value, written, position, release } = control;
  const isBad = host.inputs.faults.has(key);
  const id = host.inputs.add(key, {
    label,
    group,
    figure,
    text:
      written &&
      [figure.currency, written, figure.printedUnit ?? (figure.note && `· ${figure.note}`)].filter(Boolean).join(" "),
    isMissing: whenEmpty === undefined && value === undefined,
  });

  const type = (event: Event): void => {
    const text = entered(event);
    const read = control.read(text);
    if ("entry" in read) control.enter(read.entry, { text });
    else host.dispatch({ kind: "refuse", key, text, ...read });
  };
  const step = (event: KeyboardEvent): void => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || host.drafts.get(key)?.refusal || event.isComposing) return;
    event.preventDefault();
    control.step(direction);
  };
  const slide = (event: Event): void => control.slideTo(Number(entered(event)));

  const input = html`<input type="text" part="input" id=${id} autocomplete="off" spellcheck="false" placeholder=${whenEmpty ?? nothing}
    inputmode=${IN_DIGITS.includes(unit) && (usual?.min ?? 0) >= 0 ? "decimal" : nothing}
    aria-label=${slider ? host.say("exactly", { label }) : nothing} aria-invalid=${isBad} aria-describedby="${id}-about"
    .value=${live(host.drafts.get(key)?.text ?? written)} @input=${type} @keydown=${step} @blur=${() => leave(host, key)}>`;
  const box = before || after ? html`<div class="box">${before}${input}${after}</div>` : input;
  if (!slider) return html`<div class="field"><label for=${id}>${label}</label>${box}${about(host, figure, id)}</div>`;
  return html`<div class="field sliding">
    <label for="${id}-slider">${label}</label>${box}
    <input type="range" part="slider" id="${id}-slider" name=${key} min=${slider.min} max=${slider.max} step=${slider.step} .value=${live(String(position))}
      aria-valuetext=${written || nothing} aria-describedby="${id}-about" @input=${slide} @change=${release}>
    ${about(host, figure, id)}
  </div>`;
}

/** The figure at a power of two on a logarithmic slider: a whole number, or two digits where that would be too coarse. */
function stopAt(power: number): number {
  const figure = 2 ** power;
  return figure < 10 ? Number(figure.toPrecision(2)) : Math.round(figure);
}

/** The nearest stop of a logarithmic slider above or below a figure. Going down ends at the slider's `lowest` power. */
function nextStop(from: number, direction: number, step: number, lowest = 0): number {
  if (from <= 0) return direction > 0 ? stopAt(lowest) : from;
  const nearest = Math.round(Math.log2(from) / step) * step;
  const to = stopAt((stopAt(nearest) - from) * direction > 0 ? nearest : nearest + direction * step);
  return Math.max(to, Math.min(from, stopAt(lowest)));
}

/** The reader's own entry comes first, as the core's figure lags behind one that it refuses or is working on. */
function shown(
  entry: string | undefined,
  format: Format,
  { unit, value, shownIn, currency }: Figure,
  isBad: boolean,
): [number | undefined, string] {
  const write = (number: Dec | number): [number, string] => [
    Number(number),
    format.entry(number, currency ? "amount" : unit),
  ];
  const own = readEntry(shownIn ? entry?.replace(` ${shownIn[0]}`, "") : entry);
  const isInUnit = !shownIn || entry?.endsWith(shownIn[0]);
  if (own && isInUnit && own.currency === (unit === "money" ? format.currency : undefined)) return write(own.value);
  if (entry === "" || (entry !== undefined && (isBad || value == null))) return [undefined, entry];
  return value == null ? [undefined, ""] : write(shownIn ? Number(value) / shownIn[1] : value);
}
