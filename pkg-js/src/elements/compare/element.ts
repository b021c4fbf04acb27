import { html, noChange, nothing, type PropertyDeclarations } from "lit";
import { breakdown, type PreparedScenario, prepare } from "../../api.js";
import type { CompareProps, Preview } from "../../element-types.js";
import { CostError } from "../../error.js";
import type { Breakdown, Comparison, Scenario, Sensitivity, Sweep } from "../../types.js";
import type { Calculator } from "../calculator/calculator.js";
import { pair } from "../charts/figure.js";
import { type Action, WHOLE } from "../form/entries.js";
import type { Figure } from "../form/figure-field.js";
import { inSentences, parseSliders, Sliders } from "../form/sliders.js";
import { jsonAttribute, needed } from "../page/settings.js";
import { breakEvenTable, costChart, replicaTable } from "../serving/views.js";
import { footingOf, type Grounds, groundsOfComparison } from "../verdict/grounds.js";
import {
  headlineOf,
  horizonOf,
  isDiscounted,
  isWinnerUnavailable,
  namesIn,
  previewHeadline,
} from "../verdict/headline.js";
import { type View, Widget } from "../widget.js";
import { COMMON_WORDS } from "../words/common.js";
import { COMPARE_WORDS } from "../words/compare.js";
import { everyFunction, hasEveryFunction } from "../work/module.js";
import { attempt, type Work } from "../work/work.js";
import { breakdownChart, totalsChart, verdictChart } from "./bars.js";
import { simulateBands, utilizationCurve } from "./chart-data.js";
import { compactFigures } from "./compact.js";
import { lineItems } from "./lines.js";
import { type CalculatorClass, loadCalculator } from "./load-calculator.js";
import { priceToBeatList } from "./price-to-beat.js";
import { type Bands, tornadoChart, uncertaintyChart } from "./risk-views.js";
import { PRESET, usualSliders, withTariffs } from "./usual.js";
import { cumulativeChart, utilizationChart } from "./views.js";

export class CompareElement extends Widget<Comparison> {
  static override properties: PropertyDeclarations = {
    scenario: jsonAttribute("scenario"),
    sliders: {},
    tornado: { type: Boolean },
    uncertainty: jsonAttribute("uncertainty", () => true),
    editable: { type: Boolean },
    compact: { type: Boolean },
    pinned: {},
    workbook: {},
    modelReader: { attribute: "model-reader" },
  };

  /** Set by the script that has every widget. The comparison's own script fetches the class when it is needed. */
  static Calculator?: CalculatorClass;

  declare scenario: CompareProps["scenario"];
  declare sliders: CompareProps["sliders"];
  declare tornado: CompareProps["tornado"];
  declare uncertainty: CompareProps["uncertainty"];
  declare editable: CompareProps["editable"];
  declare compact: CompareProps["compact"];
  declare pinned: CompareProps["pinned"];
  declare workbook: CompareProps["workbook"];
  declare modelReader: CompareProps["modelReader"];

  protected readonly words = { ...COMMON_WORDS, ...COMPARE_WORDS };
  #breakdowns: Breakdown[] = [];
  /** Present from the first time that the widget is `editable`. */
  #loadedCalculator?: Calculator;
  #sliders?: Sliders;
  #curve?: Sweep;
  /** The scenario with every entry in it, prepared for the slider that is moving. */
  #drag?: { slider: string; prepared: PreparedScenario };
  /** The risk charts are computed after the verdict, and are dimmed while they belong to an earlier result. */
  #risks?: { of: Comparison; bars?: Sensitivity; bands?: Bands; refusal?: string };

  get #calculator(): Calculator | undefined {
    return this.editable ? this.#loadedCalculator : undefined;
  }

  protected async load(work: Work): Promise<void> {
    const authors = (): Scenario | undefined => needed(this.scenario) ?? this.embedded();
    const named = this.sliders == null ? undefined : parseSliders(this.sliders);
    const elsewhere = inSentences(this);
    if (this.editable) {
      const Calculator = CompareElement.Calculator ?? (await work.waitFor(loadCalculator()));
      Object.assign(this.words, Calculator.words);
      this.#loadedCalculator ??= new Calculator(this);
      const source = await this.#loadedCalculator.load(work, authors);
      this.#sliders = await Sliders.on(work, source, named ?? [], elsewhere);
      return;
    }
    const paths = [...(named ?? []), ...elsewhere].map(({ path }) => path);
    const source = withTariffs(authors() ?? PRESET, paths, { catalog: work.catalog });
    const resolved = await work.ask("resolve", source);
    this.#sliders = await Sliders.on(work, resolved, named ?? usualSliders(resolved, this.edits), elsewhere);
  }

  /** The calculator has no preview, as its fields show defaults that any entry can change. */
  protected override async computePreview(work: Work, slider: string): Promise<Preview | undefined> {
    const sliders = this.#sliders as Sliders;
    if (this.editable || !this.result || isWinnerUnavailable(this.result) || !work.isQuick("compare", sliders.base))
      return;
    const scenario = sliders.apply(this.edits);
    if (this.#drag?.slider !== slider)
      this.#drag = { slider, prepared: prepare(scenario, { catalog: this.scheduler.catalog }) };
    const costs = this.#drag.prepared.at({ [slider]: this.edits[slider] ?? "" });
    await sliders.follow(work, scenario);
    return { ...costs, scenario: sliders.resolved };
  }

  protected async compute(work: Work): Promise<Comparison> {
    this.#drag = undefined;
    const sliders = this.#sliders as Sliders;
    const scenario = this.#calculator ? await this.#calculator.compute(work, sliders) : sliders.apply(this.edits);
    await sliders.follow(work, scenario);
    const result = await work.ask("compare", scenario);
    await this.#calculator?.follow(work, result);
    const curve = this.headless ? undefined : await utilizationCurve(work, result);
    [this.#breakdowns, this.#curve] = [breakdown(result), curve];
    return result;
  }

  protected override async settled(work: Work): Promise<void> {
    const { result, uncertainty } = this;
    if (!result) return;
    await this.#calculator?.shortlist.update(work, result);
    if ((this.tornado || uncertainty) && !hasEveryFunction()) {
      await work.waitFor(everyFunction().catch(console.error));
      if (!hasEveryFunction()) return;
    }
    const bars = this.tornado
      ? await attempt(() => work.ask("sensitivity", result.scenario, { verdict: false }))
      : undefined;
    try {
      const ranges = { ...this.#calculator?.ranges, ...this.#sliders?.ranges };
      const request = uncertainty && { ranges, ...(uncertainty === true ? {} : needed(uncertainty)) };
      this.#risks = {
        of: result,
        bars,
        bands: request ? await simulateBands(work, result.scenario, request) : undefined,
      };
    } catch (error) {
      if (!(error instanceof CostError)) throw error;
      this.#risks = { of: result, bars, refusal: this.say("noUncertainty", { reason: error.message }) };
    }
  }

  override dispatch(action: Action): void {
    this.#calculator?.willDispatch(action);
    super.dispatch(action);
  }

  protected override restored(): void {
    this.#calculator?.forget();
  }

  protected override get showsStaleResult(): boolean {
    return !this.editable;
  }

  override withNames(text: string): string {
    return this.#calculator?.withNames(text) ?? text;
  }

  override get width(): number {
    return this.#calculator?.chartWidth(super.width) ?? super.width;
  }

  protected override render(): View {
    const calculator = this.#calculator;
    return calculator?.hasForm && !this.headless ? calculator.view([this.#curve, this.#risks]) : super.render();
  }

  protected override get entryCurrency(): string | undefined {
    return this.#sliders?.currency;
  }

  override get optionNames(): string[] {
    return namesIn(this.#calculator?.resolved ?? this.#sliders?.base);
  }

  verdict(result: Comparison): string {
    return this.preview ? previewHeadline(this, this.preview, result) : headlineOf(this, result);
  }

  subtitle(result: Comparison): string {
    return horizonOf(this, (this.preview ?? result).scenario);
  }

  grounds(result: Comparison): Grounds {
    return groundsOfComparison(this, result, footingOf(this, result));
  }

  override notices(): string[] {
    const sliders = this.#sliders;
    if (!sliders) return super.notices();
    const isAuthorsScenario = !this.editable || !Object.hasOwn(this.edits, WHOLE);
    return [
      ...super.notices(),
      ...(isAuthorsScenario ? sliders.misspelt(this) : []),
      ...this.unused(this.#calculator?.keys ?? sliders.paths),
    ];
  }

  override figureAt(path: string): Figure | undefined {
    return this.#sliders?.figureAt(this, path);
  }

  controls(): View {
    return html`${this.#sliders?.view(this)}`;
  }

  figures(result: Comparison): View {
    if (!this.compact || this.editable) return this.#everyFigure(result);
    return compactFigures(this, this.preview ?? result, this.pinned, this.#everyFigure(result));
  }

  /** While a slider moves, only the bars are drawn again. The other figures stay as they are, and are faded. */
  #everyFigure(result: Comparison): View {
    const { preview } = this;
    const byPresentValue = isDiscounted((preview ?? result).scenario);
    const note = byPresentValue ? this.say("inCash") : "";
    return html`
      ${preview ? noChange : this.#overview(result)}
      ${byPresentValue && !this.editable && !this.compact ? html`<div class="live">${verdictChart(this, preview ?? result)}</div>` : nothing}
      <div class="live">${preview ? totalsChart(this, preview, note) : breakdownChart(this, result, this.#breakdowns, this.say("breakdown"), note)}</div>
      ${preview ? noChange : html`${this.#riskCharts(result)}${lineItems(this, result, this.editable ? [] : undefined)}`}`;
  }

  #overview(result: Comparison): View {
    const [curve, sums, { kind }] = [this.#curve, this.#breakdowns, result.scenario.workload];
    const isOngoing = kind !== "training";
    return html`
      ${this.editable ? nothing : priceToBeatList(this, result)}
      ${kind === "inference" ? [costChart, breakEvenTable, replicaTable].map((view) => view(this, result)) : nothing}
      ${isOngoing ? pair(this, (width) => cumulativeChart(this, result, sums, width), curve && ((width) => utilizationChart(this, result, curve, width))) : nothing}`;
  }

  #riskCharts(result: Comparison): View {
    const { of, bars, bands, refusal } = this.#risks ?? {};
    if (!of || !(bars || bands || refusal)) return nothing;
    const charts = pair(
      this,
      bars && ((width) => tornadoChart(this, of.scenario, bars, width)),
      bands && ((width) => uncertaintyChart(this, of.scenario, bands, width)),
    );
    return html`<div class=${of === result ? "" : "earlier"}>${charts}${refusal ? html`<p class="issues">${refusal}</p>` : nothing}</div>`;
  }
}
