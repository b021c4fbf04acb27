// A figure's field, with its unit in the box, and for a price its currency too.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { at } from "../../../labels.js";
import type { InputFigure } from "../../../types.js";
import { spanOf } from "../../form/described.js";
import { type Choice, entered } from "../../form/fields.js";
import { type Figure, figureField } from "../../form/figure-field.js";
import { moneyEntry, PLAIN, readEntry, timeSuffixes } from "../../form/typed.js";
import type { View } from "../../widget.js";
import type { Word } from "../../words.js";
import type { Calculator } from "../calculator.js";
import type { FigurePart } from "../layout.js";
import { ownerOf } from "../sections/price.js";

/** The size of each unit that a figure is shown in, in the core's hours, seconds or GB. */
const SIZES = { days: 24, weeks: 168, minutes: 1 / 60, ms: 0.001, TB: 1024 };

const CENTS = new Map(["c", "ct", "¢", "cent", "cents"].map((word) => [word, -2]));

/** Where a field stands: under which heading, and in the option at which position. */
export interface Place {
  group: string;
  option?: number;
}

const boxedSelect = (label: string, value: string, choices: Choice[], change: (value: string) => void): View =>
  html`<select part="input" aria-label=${label} autocomplete="off" @change=${(event: Event) => change(entered(event))}>
    ${choices.map(([choice, text]) => html`<option value=${choice} .selected=${live(choice === value)}>${text}</option>`)}
  </select>`;

/** Draws the fields of figures. */
export class FigureFields {
  /** The currencies that were chosen for prices that are still empty, by path. */
  readonly #currencies = new Map<string, string>();

  constructor(private readonly calculator: Calculator) {}

  view(part: FigurePart, place: Place, more: Partial<Figure> = {}): View {
    const { host, figures, figuresAtFirst } = this.calculator;
    const { path, label, help, hasSlider, isNeeded, isLarge, per } = part;
    const [now, first] = [figures.get(path), figuresAtFirst.get(path) ?? figures.get(path)];
    if (!now || !first) return nothing;
    const unit = isLarge ? "large" : part.isMultiple ? "number" : now.unit;
    const shownIn = part.shownIn ?? (now.unit === "hours" ? "days" : now.unit === "gb" ? "TB" : undefined);
    const size = shownIn ? SIZES[shownIn] : 1;
    const used =
      now.value === null ? "" : host.entryFormat.entry(Number(now.value) / size, unit === "money" ? "amount" : unit);
    const word = `in.${shownIn ?? (unit === "money" ? now.per : part.isMultiple ? "times" : unit)}`;
    const unitText = host.hasWord(word) ? host.say(word as Word) : "";
    const changeUnit = (to: string): void => void (per && this.calculator.change(per.change(to), place));
    const after = per
      ? boxedSelect(host.say("unitOf", { label }), per.value, per.choices, changeUnit)
      : unitText && html`<span class="quiet" part="unit">${unitText}</span>`;
    const { reset } = part;
    const field = figureField(host, {
      key: path,
      label,
      group: place.group,
      note: help,
      unit,
      value: now.isStated || hasSlider ? now.value : undefined,
      slider: hasSlider ? spanOf(first) : undefined,
      usual: !shownIn && (first.isStated || now.unit === "share") ? spanOf(first) : undefined,
      whenEmpty: isNeeded ? undefined : Number(now.value) ? used : (part.whenEmpty ?? used),
      shownIn: shownIn && [shownIn, size],
      suffixes: shownIn === "ms" ? timeSuffixes(3) : unit === "money" ? CENTS : undefined,
      after: after || undefined,
      printedUnit: unitText,
      ...(unit === "money" && this.#price(part, now)),
      ...more,
    });
    return html`${field}${reset ? html`<button type="button" class="link" part="button" @click=${() => this.calculator.change(reset, { ...place, focus: path })}>${host.say("useListPrice")}</button>` : nothing}`;
  }

  /** A price is shown in the currency that it was stated in, and a list price to the cent. */
  #price({ path, label, help, statedAt = path }: FigurePart, now: InputFigure): Partial<Figure> {
    const { host, figures, context } = this.calculator;
    const { stated, value } = figures.get(statedAt) ?? now;
    const own = readEntry(host.edits[path]?.split(/\/| per /)[0]);
    const currency = own?.currency ?? stated?.currency ?? this.#currencies.get(path) ?? host.entryFormat.currency;
    const inThisUnit = statedAt === path || !Number(value) ? 1 : Number(now.value) / Number(value);
    const amount = own?.value ?? (stated && Number((Number(stated.amount) * inThisUnit).toPrecision(10)));
    const isListed = at(context?.entered, `${ownerOf(path)}/source`) !== undefined;
    const rounded = isListed && amount ? Number(amount < 1 ? amount.toPrecision(4) : amount.toFixed(2)) : amount;
    const change = (code: string): void => {
      this.#currencies.set(path, code);
      this.calculator.history.endStep();
      if (amount === undefined) host.requestUpdate();
      else host.dispatch({ kind: "enter", key: path, entry: moneyEntry(code, PLAIN.format(amount)) });
    };
    const codes = [...new Set([...(context?.available.currencies ?? []), currency])].map(
      (code): Choice => [code, code],
    );
    const isForeign = currency !== host.entryFormat.currency && now.value !== null;
    const converted = isForeign ? host.say("converted", { amount: host.entryFormat.rate(now.value ?? 0) }) : "";
    return {
      currency,
      value: rounded,
      note: help && `${converted} ${help}`.trim(),
      before: boxedSelect(host.say("currencyOf", { label }), currency, codes, change),
    };
  }
}
