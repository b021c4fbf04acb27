// "This holds unless…" and the other assumptions, each with a field that replaces it.
import { html, nothing } from "lit";
import { at } from "../../../labels.js";
import type { Assumption, Comparison } from "../../../types.js";
import { select } from "../../form/fields.js";
import { put } from "../../form/put.js";
import { linked } from "../../linked.js";
import { asSentence } from "../../messages/plain.js";
import { MOST_THRESHOLDS } from "../../verdict/grounds.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";
import { type FigurePart, partsOf } from "../layout.js";
import { type FormView, keyed } from "./form.js";

interface Lists {
  thresholds: Assumption[];
  others: Assumption[];
}

export class AssumptionsView {
  /** The rows as they stood when the reader entered one of their fields. A figure that is stated is no longer assumed. */
  #held?: Lists;

  constructor(
    private readonly calculator: Calculator,
    private readonly form: FormView,
  ) {}

  #field({ path, name, option, sharedWith = [], alsoState }: Assumption): View {
    const { calculator } = this;
    const { host, workSection, optionSections, resolved } = calculator;
    const home = partsOf([...(workSection ? [workSection] : []), ...optionSections]).find(
      (part) => "path" in part && part.path === path,
    );
    const label = asSentence(host.withNames(name)).slice(0, -1);
    const place = { group: option ?? "" };
    if (home?.kind === "choice") {
      const change = (value: string): void =>
        void calculator.change((scenario, desk) => {
          home.change(value)(scenario, desk);
          for (const other of sharedWith) put(scenario, other, value, resolved);
        });
      return select(host, { key: path, label, change }, String(at(resolved, path) ?? home.value), home.choices);
    }
    const usual = home?.kind === "figure" ? home : { kind: "figure" as const, path };
    const part: FigurePart = { ...usual, label, help: "", hasSlider: false, reset: undefined };
    const also = (entry: string): Record<string, string> => ({
      ...(entry && alsoState),
      ...Object.fromEntries(sharedWith.map((other) => [other, entry])),
    });
    return this.form.figures.view(part, place, { also });
  }

  /** `between` stands after the thresholds, and before the other assumptions. */
  view(result: Comparison, between: View): View {
    const { host } = this.calculator;
    const thresholds = result.assumptions.filter(({ unless }) => unless).slice(0, MOST_THRESHOLDS);
    const lists = this.#held ?? { thresholds, others: result.assumptions.filter((each) => !thresholds.includes(each)) };
    const hold = (): void => {
      this.#held = lists;
    };
    const release = ({ currentTarget, relatedTarget }: FocusEvent): void => {
      if ((currentTarget as Element).contains(relatedTarget as Node)) return;
      // The click that took the focus ends first, on a page that has not moved.
      setTimeout(() => {
        if (host.shadowRoot?.querySelector(".assumed-figures:focus-within")) return;
        this.#held = undefined;
        host.requestUpdate();
      }, 250);
    };
    const row = (assumption: Assumption): View => {
      const now = result.assumptions.find(({ path }) => path === assumption.path);
      const { unless, thenCheapest, swing, source = "" } = now ?? {};
      const turn =
        unless && host.say("thenWins", { unless: host.withNames(unless), name: host.withNames(thenCheapest ?? "") });
      const replaced = host.say("yourFigure", { assumed: host.withNames(assumption.shown) });
      const effect = Number(swing) ? host.say("swing", { amount: host.format.compact(swing ?? 0) }) : "";
      return html`<li>
        ${turn || lists.thresholds.includes(assumption) ? html`<p class="turn">${turn || (now ? host.say("noLongerDecides") : replaced)}</p>` : nothing}
        ${this.#field(assumption)}
        ${lists.others.includes(assumption) ? html`<p class="note">${now ? html`${effect} ${linked(host.withNames(source))}` : replaced}</p>` : nothing}
      </li>`;
    };
    const rows = (list: Assumption[]): View => html`<ul>${keyed(list.map((each) => [each.path, row(each)]))}</ul>`;
    const isFirm = result.options.length > 1 && !result.doubts.length && result.assumptions.length > 0;
    return html`<div class="assumed-figures" @focusin=${hold} @focusout=${release}>
      ${lists.thresholds.length ? html`<div class="block" part="thresholds"><p class="subheading">${host.say("holdsUnless")}</p>${rows(lists.thresholds)}</div>` : nothing}
      ${!lists.thresholds.length && isFirm ? html`<p class="block figure">${host.say("isFirm")}</p>` : nothing}
      ${between}
      ${
        lists.others.length
          ? html`<details class="more" part="assumptions">
              <summary>${host.say(lists.thresholds.length ? "otherAssumptions" : "assumptions", { count: lists.others.length })}</summary>${rows(lists.others)}
            </details>`
          : nothing
      }
    </div>`;
  }
}
