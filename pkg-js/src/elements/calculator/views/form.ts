// The inputs: the workload, and each option in a section that opens.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import { at } from "../../../labels.js";
import { colour } from "../../charts/chart.js";
import { lesserWarnings } from "../../compare/lines.js";
import { WHOLE } from "../../form/entries.js";
import { about, entered, select, text } from "../../form/fields.js";
import { reasonOf } from "../../messages/plain.js";
import { short } from "../../verdict/headline.js";
import { remarks } from "../../verdict/view.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";
import { type ActionPart, type Context, type Part, partsOf, type Section } from "../layout.js";
import { removal } from "../sections/options.js";
import { rentOf, warningText } from "./answer.js";
import { FigureFields, type Place } from "./figure.js";
import { icon } from "./icons.js";
import { Pickers } from "./picker.js";

/** Opens a fold that holds a fault, and leaves closing it to the reader. */
const opened = (isNeeded: boolean): unknown =>
  ref((fold) => {
    if (isNeeded) fold?.setAttribute("open", "");
  });

/** Ignores the second click of a double click, which lands on whatever has taken the button's place. */
export const once =
  (action: () => unknown) =>
  ({ detail }: MouseEvent): void => {
    if (detail < 2) action();
  };

/** Keeps that second click from taking the focus too. */
const keepFocus = (event: MouseEvent): void => {
  if (event.detail > 1) event.preventDefault();
};

/** Views that keep their elements, and so the focus, when others come and go around them. */
export const keyed = (views: [key: unknown, view: View][]): unknown =>
  repeat(
    views,
    ([key]) => key,
    ([, view]) => view,
  );

export class FormView {
  readonly figures: FigureFields;
  readonly pickers: Pickers;
  /** By an option's position: whether the reader has opened or closed its section. */
  #isOpen: (boolean | undefined)[] = [];
  #question = "";

  constructor(private readonly calculator: Calculator) {
    this.figures = new FigureFields(calculator);
    this.pickers = new Pickers(calculator.host);
  }

  #action({ label, change, focus }: ActionPart, { option }: Place, kind: string): View {
    const act = once(() => this.calculator.change(change, { option, focus }));
    return html`<button type="button" class=${kind} part="button" @click=${act}>${focus ? icon("add") : nothing}${label}</button>`;
  }

  #part(part: Part, place: Place): View {
    const { calculator } = this;
    const { host } = calculator;
    switch (part.kind) {
      case "figure":
        return this.figures.view(part, place);
      case "text": {
        const field = { key: part.path, label: part.label, note: part.help, group: place.group };
        return text(host, field, String(at(calculator.resolved, part.path) ?? ""));
      }
      case "choice": {
        const change = (value: string): void => void calculator.change(part.change(value), place);
        const field = { key: part.path, label: part.label, note: part.help, group: place.group, change };
        return part.isSearched
          ? this.pickers.view(field, part.value, part.choices, part.forQuery)
          : select(host, field, part.value, part.choices);
      }
      case "action":
        return this.#action(part, place, "link");
      case "model-file":
        return calculator.modelFile.view(calculator.resolved?.workload.job);
      case "note":
        return html`<p class="quiet">${part.label}</p>`;
      case "heading":
        return html`<p class="subheading">${part.label}</p>`;
      case "row":
        return html`<div class="charge">${this.#fields(part.parts, place)}</div>`;
    }
  }

  #fields(parts: Part[], place: Place): View {
    const cell = (part: Part, index: number): [unknown, View] => [
      "path" in part ? part.path : index,
      html`<div class=${"path" in part && !part.isWide ? "cell" : "cell whole"}>${this.#part(part, place)}</div>`,
    ];
    return html`<div class="fields">${keyed(parts.map(cell))}</div>`;
  }

  #hasFault(section: Section): boolean {
    return partsOf([section]).some((part) => "path" in part && this.calculator.host.inputs.faults.has(part.path));
  }

  /** What is folded away still counts, so the fold names what the reader has stated in it. */
  #body({ parts, more }: Section, place: Place, foldName: string): View {
    const { host, context } = this.calculator;
    const usual = this.#fields(parts, place);
    const folded = this.#fields(more, place);
    const stated = more.flatMap((part) => {
      const isStated = "path" in part && (host.edits[part.path] || at(context?.stated, part.path) !== undefined);
      const isNamed = isStated && part.kind === "figure" && !context?.stated.version;
      const field = isNamed ? host.inputs.fields.get(part.path) : undefined;
      return field?.text ? ` · ${field.label}: ${field.text}` : [];
    });
    return html`${usual}<details class="more" ${opened(this.#hasFault({ parts: [], more }))}>
      <summary>${foldName}<span class="quiet">${stated}</span></summary>${folded}
    </details>`;
  }

  #option(section: Section, index: number): View {
    const { calculator } = this;
    const { host, context, question } = calculator;
    const name = host.optionNames[index] ?? "";
    const result = host.issues.length ? undefined : host.result;
    const position = result?.options.findIndex((option) => option.index === index) ?? -1;
    const [priced, leftOut] = [result?.options[position], result?.leftOut.find((option) => option.index === index)];
    const warnings = (result ? lesserWarnings(result) : [])
      .filter(({ path }) => `${path}/`.startsWith(`/options/${index}/`))
      .map((warning) => warningText(calculator, warning));
    const rent = result?.priceToBeat.find((each) => each.name === name)?.quotedPerGpuHour;
    const rate =
      result &&
      rent &&
      `${rentOf(calculator, result, name, rent)} ${host.say(context?.isByNode ? "in.node-hour" : "in.gpu-hour")}`;
    const body = this.#body(section, { group: name, option: index }, host.say("more"));
    if (this.#hasFault(section)) this.#isOpen[index] = true;
    const isOpen = this.#isOpen[index] ?? (question === "quotes" || (question === "own" && index === 0));
    const toggle = ({ target }: Event): void => {
      this.#isOpen[index] = (target as HTMLDetailsElement).open;
    };
    const remove = async (): Promise<void> => {
      const count = host.optionNames.length;
      await calculator.change(removal(context as Context, index), { option: index });
      if (host.optionNames.length < count) this.#isOpen.splice(index, 1);
      host.requestUpdate();
      host.shadowRoot?.querySelector<HTMLElement>(".toast button")?.focus({ preventScroll: true });
    };
    return html`<section class="option" part="section" role="group" aria-label=${name}>
      <details .open=${live(isOpen)} @toggle=${toggle}>
        <summary>
          <svg class="swatch ${position < 0 ? "" : colour(position)}" aria-hidden="true" viewBox="0 0 2 2"><circle class=${position < 0 ? "grid" : "fill"} cx="1" cy="1" r="1"/></svg>
          <span class="named"><strong>${host.withNames(name)}</strong><small>${[section.summary, rate].filter(Boolean).join(" · ")}</small></span>
          <span class="amount">${priced ? short(host, priced.presentValue) : leftOut ? host.say("isLeftOut") : ""}</span>
        </summary>
        <div class="inside">${body}</div>
      </details>
      ${host.optionNames.length > 1 ? html`<button type="button" class="bare remove" part="button" aria-label=${host.say("removeOption", { name })} title=${host.say("remove")} @mousedown=${keepFocus} @click=${once(remove)}>${icon("close")}</button>` : nothing}
      ${leftOut || warnings.length ? html`<p class="caution">${leftOut ? reasonOf(host, leftOut) : warnings.join(" ")}</p>` : nothing}
    </section>`;
  }

  #pricesBy(): View {
    const { calculator } = this;
    const { host, context } = calculator;
    const unit = (value: "gpu" | "node"): View =>
      html`<button type="button" part="button" aria-pressed=${context?.isByNode === (value === "node")} @click=${() => calculator.showPricesBy(value)}>${host.say(`pricesBy.${value}`)}</button>`;
    return html`<div class="switch" role="group" aria-label=${host.say("pricesBy")}><span class="quiet">${host.say("pricesBy")}</span><span>${unit("gpu")}${unit("node")}</span></div>`;
  }

  view(): View {
    const { calculator } = this;
    const { host, workSection, optionSections, additions, isReadable, question } = calculator;
    if (question !== this.#question) [this.#question, this.#isOpen] = [question, []];
    if (!workSection) return nothing;
    const [work, hidden] = [host.say("theWork"), host.optionNames.length - optionSections.length];
    return html`<fieldset part="controls" ?disabled=${!isReadable}>
      <section class="step" part="section" role="group" aria-label=${work}>
        <p class="title" part="title">${work}</p>
        <div class="fields">${host.controls()}</div>
        ${this.#body(workSection, { group: work }, host.say("moreWork"))}
      </section>
      <section class="step">
        <div class="row"><p class="title" part="title">${host.say("options")}</p>${this.#pricesBy()}</div>
        <div class="options">${optionSections.map((section, index) => this.#option(section, index))}</div>
        ${hidden > 0 ? remarks("notices", [host.say("moreInJson", { count: hidden })]) : nothing}
        <div class="adding">${additions.map((part) => this.#action(part, { group: "" }, "outlined"))}</div>
      </section>
    </fieldset>`;
  }

  jsonView(): View {
    const { host, json } = this.calculator;
    const field = { key: WHOLE, label: host.say("scenario") };
    const id = host.inputs.add(WHOLE, { label: field.label, text: "" });
    const isBad = host.inputs.faults.has(WHOLE);
    const type = (event: Event): void => this.calculator.typeJson(entered(event));
    return html`<details class="json more" ${opened(isBad)}>
      <summary>${host.say("showJson")}</summary>
      <textarea id=${id} part="input" rows="16" spellcheck="false" aria-label=${field.label} aria-invalid=${isBad} aria-describedby="${id}-about"
        .value=${live(host.drafts.get(WHOLE)?.text ?? json)} @input=${type}></textarea>
      ${about(host, field, id)}
    </details>`;
  }
}
