// The calculator's page: the question, the inputs, and the answer, which stays in view.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Comparison, Issue } from "../../../types.js";
import { lesserWarnings } from "../../compare/lines.js";
import { formStyles } from "../../form/styles.js";
import { announcement, issueList, noticeList, withIssues } from "../../frame.js";
import { optionNameOf } from "../../messages/plain.js";
import { MOST_THRESHOLDS } from "../../verdict/grounds.js";
import { priceDates, remarks } from "../../verdict/view.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";
import { QUESTIONS, type Question } from "../questions.js";
import { costBars, deadlineRisk, pricesToBeat, verdictView, waitingView, warningText } from "./answer.js";
import { AssumptionsView } from "./assumptions.js";
import { FormView, once } from "./form.js";
import { icon } from "./icons.js";
import { report, reportHeading } from "./report.js";
import { ShareDialog } from "./share.js";
import { calculatorStyles } from "./styles.js";

/** In pixels, as in the style sheet: the least width with two columns, and what the answer's column and its gap take. */
const [WIDE, BESIDE] = [840, 420];

export class Page {
  readonly #form: FormView;
  readonly #assumptions: AssumptionsView;
  readonly #share: ShareDialog;
  /** Whether the answer's bar is opened, on a narrow screen. */
  #showsAnswer = false;

  constructor(private readonly calculator: Calculator) {
    const { host } = calculator;
    this.#form = new FormView(calculator);
    this.#assumptions = new AssumptionsView(calculator, this.#form);
    this.#share = new ShareDialog(calculator);
    const sheets = [formStyles, calculatorStyles].flatMap(({ styleSheet }) => styleSheet ?? []);
    if (sheets.length && host.shadowRoot)
      host.shadowRoot.adoptedStyleSheets = [...host.shadowRoot.adoptedStyleSheets, ...sheets];
  }

  chartWidth(whole: number): number {
    return whole >= WIDE ? whole - BESIDE : whole;
  }

  #fieldAt(key = ""): HTMLElement | undefined {
    const { host } = this.calculator;
    const field = host.shadowRoot?.getElementById(host.inputs.fields.get(key)?.id ?? "") ?? undefined;
    for (let fold = field?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    return field;
  }

  /** Opens whatever hides a field, and puts the cursor in it. */
  focus(key: string): void {
    const field = this.#fieldAt(key);
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  }

  /** After Undo or Redo: shows the field that changed, and keeps the focus where the keys for the next step arrive. */
  reveal(key?: string): void {
    const root = this.calculator.host.shadowRoot;
    if (!root?.activeElement?.closest(".tools")) this.#fieldAt(key)?.focus();
    if (!root?.activeElement) root?.querySelector<HTMLElement>(".calculator")?.focus({ preventScroll: true });
  }

  readonly #press = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    if (key === "escape" && !event.defaultPrevented && this.#showsAnswer) this.#toggleAnswer();
    const isSearch =
      (event.target as Element).getAttribute("aria-expanded") === "true" && event.target instanceof HTMLInputElement;
    const isText = event.target instanceof HTMLTextAreaElement || isSearch;
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isText || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    void this.calculator.step(key === "y" || event.shiftKey ? "redo" : "undo");
  };

  #toggleAnswer(): void {
    this.#showsAnswer = !this.#showsAnswer;
    this.calculator.host.requestUpdate();
  }

  #top(): View {
    const { calculator } = this;
    const { host, history, question, isExample } = calculator;
    const tab = (each: Question): View =>
      html`<button type="button" part="button" aria-pressed=${each === question} @click=${() => each === question || calculator.ask(each)}>${host.say(`question.${each}`)}</button>`;
    const step = (direction: "undo" | "redo", steps: unknown[]): View =>
      html`<button type="button" class="bare" part="button" aria-disabled=${!steps.length} @click=${() => calculator.step(direction)}>${icon(direction)}${host.say(direction)}</button>`;
    return html`<div class="top">
      <div class="questions" part="questions" role="group" aria-label=${host.say("questions")}>${QUESTIONS.map(tab)}</div>
      <p class="quiet">${host.say(isExample ? (question === "quotes" ? "isMadeUp" : "isExample") : "isPrivate")}</p>
      <div class="tools">
        ${step("undo", history.past)}${step("redo", history.future)}
        <button type="button" class="bare" part="button" aria-disabled=${isExample} @click=${once(() => isExample || calculator.startOver())}>${host.say("startOver")}</button>
      </div>
      ${noticeList(host)}
    </div>`;
  }

  #grounds(result: Comparison): View {
    const { calculator } = this;
    const { host } = calculator;
    const { doubts, leftOut } = host.grounds({ ...result, doubts: withoutThresholds(result) });
    const isInDoubts = ({ code, path }: Issue): boolean =>
      result.doubts.some((doubt) => doubt.code === code && doubt.path === path);
    const warnings = lesserWarnings(result).flatMap((warning) => {
      const name = optionNameOf(host, warning);
      return isInDoubts(warning) ? [] : `${name ? `${host.withNames(name)}: ` : ""}${warningText(calculator, warning)}`;
    });
    return html`<p class="note figure">${host.subtitle(result)}</p>
      ${costBars(calculator, result)}
      <div class="figure">
        ${remarks("doubts", [...doubts, ...deadlineRisk(calculator, result)])}${remarks("left-out", leftOut)}
        ${warnings.length ? html`<div class="block" part="warnings"><p class="subheading">${host.say("checkEntries")}</p>${warnings.map((text) => html`<p class="caution">${text}</p>`)}</div>` : nothing}
      </div>
      ${this.#assumptions.view(result, pricesToBeat(calculator, result))}${priceDates(host, result.pricesAsOf)}`;
  }

  #toast(): View {
    const { calculator } = this;
    const { host, notice } = calculator;
    const dismiss = (): void => {
      notice.show([]);
      host.requestUpdate();
    };
    const toast = html`<div class="toast" part="notices"><p>${notice.sentences.join(" ")}</p>
      <button type="button" class="link" part="button" @click=${once(() => calculator.step("undo"))}>${host.say("undo")}</button>
      <button type="button" class="bare" part="button" aria-label=${host.say("close")} @click=${dismiss}>${icon("close")}</button></div>`;
    return html`<div class="toasts" role="status">${notice.sentences.length ? toast : nothing}</div>`;
  }

  /** `charts` has whatever the charts are drawn from, besides the result. */
  view(charts: unknown[]): View {
    const { calculator } = this;
    const { host } = calculator;
    const { result, issues, width, labels, locale, isBusy } = host;
    const [[form, shortlist, json, grounds], unplaced] = withIssues(host, () => [
      this.#form.view(),
      calculator.shortlist.view(this.#form.pickers),
      this.#form.jsonView(),
      result ? this.#grounds(result) : nothing,
    ]);
    const isAnswered = result && !issues.length;
    const drawn = (draw: (result: Comparison) => View, ...more: unknown[]): unknown =>
      guard([result, labels, locale, ...more], () => (result ? draw(result) : nothing));
    return html`<div class="calculator ${isAnswered ? "" : "waiting"}" tabindex="-1" @keydown=${this.#press} @focusout=${() => calculator.history.endStep()}>
      ${this.#top()}${reportHeading(calculator)}
      <section class="answer ${this.#showsAnswer ? "open" : ""}" part="answer" aria-label=${host.say("answer")} aria-busy=${isBusy}>
        <div class="headline">
          ${isAnswered ? verdictView(calculator, result) : waitingView(calculator, (key) => this.focus(key))}
          <button type="button" class="outlined opener" part="button" aria-expanded=${this.#showsAnswer} @click=${() => this.#toggleAnswer()}>${host.say(this.#showsAnswer ? "hideAnswer" : "showAnswer")}</button>
          ${isBusy ? html`<span class="working" part="busy">${host.say("working")}</span>` : nothing}
        </div>
        <div class="sheet">
          <div class="reasons" tabindex="0" role="group" aria-label=${host.say("reasons")}>${grounds}</div>
          <div class="sharing">${this.#share.button()}</div>
        </div>
      </section>
      <div class="inputs">
        ${issueList(unplaced)}${!result && issues.length && !calculator.workSection ? html`<slot></slot>` : nothing}
        ${form}${shortlist}
        ${result ? html`<p class="title step" part="title">${host.say("details")}</p><p class="note">${host.say("detailsNote")}</p>` : nothing}
        <div class="figures figure" aria-busy=${isBusy}>${drawn((each) => host.figures(each), width, ...charts)}</div>
        ${json}${this.#toast()}
      </div>
      ${isAnswered ? drawn((each) => report(calculator, each)) : nothing}${this.#share.view()}${announcement(host)}
    </div>`;
  }
}

/** The doubts, less those that a threshold in the answer repeats. */
function withoutThresholds({ doubts, assumptions }: Comparison): Comparison["doubts"] {
  const shown = assumptions.filter(({ unless }) => unless).slice(0, MOST_THRESHOLDS);
  return doubts.filter(({ code, path }) => code !== "assumption" || !shown.some((each) => each.path === path));
}
