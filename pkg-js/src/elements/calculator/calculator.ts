// The calculator's state: the scenario with the reader's entries in it, the form for that, and the changes to it.
import { refuse } from "../../error.js";
import type { Comparison, InputFigure, Range, Scenario } from "../../types.js";
import type { CompareElement } from "../compare/element.js";
import { PRESET, withTariffs } from "../compare/usual.js";
import { rangesOf, withCurrency } from "../form/described.js";
import { type Action, type Entries, WHOLE, withoutPaths } from "../form/entries.js";
import { ModelFile } from "../form/model-file.js";
import { put, unitOf } from "../form/put.js";
import type { Sliders } from "../form/sliders.js";
import { type Edits, UNSEEN } from "../page/link.js";
import { parseJson } from "../page/settings.js";
import type { View } from "../widget.js";
import { CALCULATOR_WORDS } from "../words/calculator.js";
import type { Work } from "../work/work.js";
import { CatalogChoices } from "./catalog-choices.js";
import { draftsToCorrect } from "./drafts.js";
import { History } from "./history.js";
import { type ActionPart, type Change, type Context, partsOf, type Section } from "./layout.js";
import { withNames } from "./names.js";
import { Notice } from "./notice.js";
import { asksForKind, exampleOf, type Question, questionOf } from "./questions.js";
import { acceleratorOf } from "./sections/accelerator.js";
import { stateCurrencies } from "./sections/currency.js";
import { changeModel } from "./sections/model.js";
import { additions, optionSection } from "./sections/options.js";
import { workSection } from "./sections/work.js";
import { Shelf } from "./shelf.js";
import { Page } from "./views/page.js";
import { ShortlistPanel } from "./views/shortlist.js";

/** The form has a section for no more options than these. JSON takes the rest. */
const MOST_SECTIONS = 24;
/** The keys of the entries that are not paths into the scenario. */
const [QUESTION, PRICES_BY, SHELF, OTHER_QUESTIONS] = ["question", "pricesBy", `${UNSEEN}shelf`, `${UNSEEN}questions`];
/** Entries that are not figures of the scenario as it is stated. */
const OTHER_PATHS = /^\/(options\/\d+(\/charges\/\d+)?\/name|options\/\d+\/bridge|exchangeRates\/[A-Z]{3})$/;

export class Calculator {
  static readonly words = CALCULATOR_WORDS;

  readonly shortlist = new ShortlistPanel(this);
  readonly notice = new Notice(this);
  readonly modelFile: ModelFile;
  history = new History();
  context?: Context;
  workSection?: Section;
  optionSections: Section[] = [];
  additions: ActionPart[] = [];
  /** The fields' figures by path: with the entries, and without them. The latter set the sliders' ranges. */
  figures = new Map<string, InputFigure>();
  figuresAtFirst = new Map<string, InputFigure>();
  /** The JSON view, and whether it is a scenario that the form can show. */
  json = "";
  isReadable = false;

  readonly #page: Page;
  #available = new CatalogChoices();
  #authors?: Scenario;
  /** The scenario with every entry in it. */
  #scenario?: Scenario;
  /** The keys of a link's entries that this page's scenario has no place for. */
  #dropped: string[] = [];
  /** Every amount that the scenario states. */
  #money: InputFigure[] = [];
  #isTyping = false;

  constructor(readonly host: CompareElement) {
    this.#page = new Page(this);
    this.modelFile = new ModelFile(host, (job) => this.change(changeModel(this.context as Context, job)));
  }

  /** Gives the scenario before the entries of its fields. */
  async load(work: Work, authors: () => Scenario | undefined): Promise<Scenario> {
    try {
      this.#authors = authors();
      return await this.#read(work);
    } catch (error) {
      if (work.isWanted) this.isReadable = false;
      throw error;
    }
  }

  async #read(work: Work): Promise<Scenario> {
    const [{ host }, { catalog }] = [this, work];
    this.json = host.edits[WHOLE] ?? JSON.stringify(this.#authors ?? PRESET);
    const stated = parseJson<Scenario>(this.json);
    const options = stated?.options;
    const isRecord = (value: unknown): boolean => Object.getPrototypeOf(value ?? 0) === Object.prototype;
    if (!isRecord(stated?.workload) || !Array.isArray(options) || !options.every(isRecord)) {
      await work.ask("resolve", stated);
      refuse("", "wrong-type", "a scenario has a workload and a list of options");
    }
    if (this.#available.entries !== catalog) this.#available = new CatalogChoices(catalog);
    const paths = this.#paths.filter((path) => !OTHER_PATHS.test(path));
    const described = await work.ask("describeInputs", stated, { inputs: paths.map((path) => ({ path })) });
    const isOfFormat1 = stated.version === 1 || paths.some((path) => path.endsWith("/hourly"));
    const context: Context = {
      host,
      available: this.#available,
      stated,
      resolved: described.scenario,
      entered: described.scenario,
      shelf: new Shelf(host.edits[SHELF]),
      authorsNames: (this.#authors ?? PRESET).options?.map(({ name = "" }) => name) ?? [],
      // A link of format 1 has its prices by the node.
      isByNode: (host.edits[PRICES_BY] ?? (isOfFormat1 && "node")) === "node",
    };
    await this.#describe(work, context, structuredClone(stated), paths);
    const isField = (path: string): boolean => this.#fieldPaths.includes(path);
    const isPlaced = (path: string): boolean =>
      OTHER_PATHS.test(path)
        ? !(Number(path.split("/")[2]) >= options.length)
        : isField(path) ||
          (this.figures.get(path)?.value ?? null) !== null ||
          (path.startsWith("/options/") && this.figures.has(path));
    this.#dropped = this.#paths.filter((path) => !isPlaced(path));
    [this.figuresAtFirst, this.isReadable] = [this.figures, true];
    return stated;
  }

  /** Gives the scenario with every entry in it. */
  async compute(work: Work, sliders: Sliders): Promise<Scenario> {
    if (this.#isTyping) await work.afterPaint();
    this.#isTyping = false;
    const [context, { edits }] = [this.context as Context, this.host];
    const paths = this.#paths.filter((path) => !this.#dropped.includes(path));
    const filled = paths.filter((path) => edits[path]);
    const scenario = structuredClone(withTariffs(context.stated, filled, { catalog: work.catalog }));
    sliders.apply(edits, scenario);
    for (const path of paths)
      put(scenario, path, withCurrency(edits[path] ?? "", this.figuresAtFirst.get(path)?.stated), context.resolved);
    await this.#describe(work, context, scenario);
    return scenario;
  }

  /** Reads the figures of the result's assumptions, which have fields in the answer. */
  async follow(work: Work, result: Comparison): Promise<void> {
    const inputs = result.assumptions.flatMap(({ path }) => (this.figures.has(path) ? [] : { path }));
    const described = inputs.length ? await work.ask("describeInputs", result.scenario, { inputs }) : undefined;
    this.figures = new Map([
      ...this.figures,
      ...(described?.inputs.map((input) => [input.path, input] as const) ?? []),
    ]);
    this.notice.compareWith(result);
  }

  /** Lays the form out, and gives `scenario` the catalog's exchange rates if it needs any. */
  async #describe(work: Work, before: Context, scenario: Scenario, morePaths: string[] = []): Promise<void> {
    const { scenario: entered, inputs, currency } = await work.ask("describeInputs", scenario);
    const money = inputs.filter(({ stated }) => stated);
    if (money.some(({ stated }) => stated?.currency !== currency))
      scenario.referenceRates ??= this.#available.rates?.id;
    this.#money = money;
    const context = { ...before, entered };
    const options = context.resolved.options?.slice(0, MOST_SECTIONS) ?? [];
    const ofWork = workSection(context, money, asksForKind(context.resolved, this.host.edits[QUESTION]));
    const ofOptions = options.map((option, index) => optionSection(context, option, index));
    const paths = new Set([...morePaths, ...figurePathsOf([ofWork, ...ofOptions])]);
    const described = await work.ask("describeInputs", scenario, { inputs: [...paths].map((path) => ({ path })) });
    [this.context, this.workSection, this.optionSections] = [context, ofWork, ofOptions];
    [this.additions, this.#scenario, this.json] = [additions(context), scenario, JSON.stringify(scenario, null, 2)];
    this.figures = new Map(described.inputs.map((input) => [input.path, input]));
  }

  get #paths(): string[] {
    return Object.keys(this.host.edits).filter((key) => key.startsWith("/") && key !== WHOLE);
  }

  get #fieldPaths(): string[] {
    return figurePathsOf([...(this.workSection ? [this.workSection] : []), ...this.optionSections]);
  }

  /** The keys of the entries that are used. */
  get keys(): string[] {
    return Object.keys(this.host.edits).filter((key) => !this.#dropped.includes(key));
  }

  /** The scenario with the entries in it, resolved as far as it can be. */
  get resolved(): Scenario | undefined {
    return this.context?.entered;
  }

  get hasForm(): boolean {
    return Boolean(this.json) || WHOLE in this.host.edits;
  }

  /** The ranges that a simulation draws from: those of the utilization and the prices of machines. */
  get ranges(): Record<string, Range> {
    const shown = this.#fieldPaths.flatMap((path) => this.figures.get(path) ?? []);
    const isPrice = ({ unit, path }: InputFigure): boolean =>
      unit === "money" && !/(server|facility)\/charges/.test(path);
    return rangesOf(shown.filter((input) => isPrice(input) || input.path === "/workload/utilization"));
  }

  get question(): Question {
    return questionOf(this.context?.resolved ?? PRESET, this.host.edits[QUESTION]);
  }

  /** Whether the scenario is one of the calculator's own, and the reader has not changed it. */
  get isExample(): boolean {
    const opening = this.#opening(this.question)[WHOLE];
    return !this.#paths.length && this.host.edits[WHOLE] === opening && Boolean(opening ?? !this.#authors);
  }

  /** The entries that a question starts with. The page's own scenario stands for the question that it answers. */
  #opening(question: Question): Edits {
    const { tokens, duration, model, requestsPerSecond, hourlyRequestsPerSecond, requests, kind } =
      this.#authors?.workload ?? {};
    const isServed = kind === "inference" || model || requestsPerSecond || hourlyRequestsPerSecond || requests;
    if (question === (isServed ? "serve" : kind === "training" || tokens || duration ? "train" : "own")) return {};
    const example = { [WHOLE]: JSON.stringify(exampleOf(this.host, this.#available, question)) };
    return question === "quotes" ? { ...example, [QUESTION]: question } : example;
  }

  /** Turns to another question, and keeps the entries of this one for when the reader comes back. */
  ask(question: Question): void {
    const { [OTHER_QUESTIONS]: json = "{}", ...own } = this.host.edits;
    const { [question]: earlier, ...others }: Record<string, Edits> = { ...JSON.parse(json), [this.question]: own };
    this.replace({ ...(earlier ?? this.#opening(question)), [OTHER_QUESTIONS]: JSON.stringify(others) });
  }

  startOver(): void {
    const others = this.host.edits[OTHER_QUESTIONS];
    this.replace({ ...this.#opening(this.question), ...(others && { [OTHER_QUESTIONS]: others }) });
    this.notice.show([this.host.say("startedOver")]);
  }

  showPricesBy(unit: string): void {
    this.change(() => {}, { edits: { [PRICES_BY]: unit } });
  }

  /** Typed JSON stays under its question. Its options may stand elsewhere than those that the shelf knows. */
  typeJson(text: string): void {
    const also = { [QUESTION]: this.question, [SHELF]: JSON.stringify(new Shelf()) };
    this.host.dispatch({ kind: "enter", key: WHOLE, text, entry: text, also });
  }

  /** Writes every catalog price and default into the scenario. */
  pin({ scenario }: Comparison): void {
    this.replace({ ...withoutPaths(this.host.edits), [WHOLE]: JSON.stringify(scenario) });
  }

  /** `option` is the position of the option that the change is made to. `focus` is the key of a field. */
  async change(change: Change, how: { option?: number; focus?: string; edits?: Edits } = {}): Promise<void> {
    const { host } = this;
    const count = this.#scenario?.options.length;
    await host.updateComplete;
    // A second press of a button that adds or removes an option was meant for the form as it was.
    if (!this.#scenario || !this.context || !this.isReadable || this.#scenario.options.length !== count) return;
    const [before, scenario] = [structuredClone(this.#scenario), structuredClone(this.#scenario)];
    stateCurrencies(before, this.#money);
    // The accelerator is written down, as the changed options may no longer imply it.
    if (this.context.resolved.workload?.kind !== "inference")
      scenario.workload.accelerator ??= acceleratorOf(this.context);
    const desk = { shelf: new Shelf(host.edits[SHELF]), notes: [] };
    stateCurrencies(scenario, this.#money);
    change(scenario, desk);
    const pricesBy = this.context.isByNode ? { [PRICES_BY]: "node" } : {};
    const edits = { ...withoutPaths(host.edits), ...pricesBy, ...how.edits, [SHELF]: JSON.stringify(desk.shelf) };
    const removed = scenario.options.length === count - 1 ? how.option : undefined;
    this.replace({ ...edits, [WHOLE]: JSON.stringify(scenario) }, draftsToCorrect(host, before, scenario, removed));
    this.notice.show(desk.notes, how.option);
    await host.updateComplete;
    if (how.focus) this.#page.focus(how.focus);
  }

  /** A step that can be undone. */
  replace(edits: Edits, drafts?: Entries["drafts"]): void {
    this.history.record({ edits: this.host.edits, drafts: this.host.drafts });
    this.notice.show([]);
    this.host.dispatch({ kind: "replace-all", edits, drafts });
  }

  async step(direction: "undo" | "redo"): Promise<void> {
    const { host } = this;
    const step = this.history.move(direction, { edits: host.edits, drafts: host.drafts });
    if (!step) return;
    this.notice.show([]);
    host.dispatch({ kind: "replace-all", edits: step.edits, drafts: step.drafts });
    await host.updateComplete;
    this.#page.reveal(step.key);
  }

  /** Runs before each change of the entries. */
  willDispatch(action: Action): void {
    const { edits, drafts } = this.host;
    if (action.kind === "drop-drafts" && action.keys.some((key) => key !== WHOLE && unitOf(edits[key] ?? "")))
      void this.#takeTypedUnits(action.keys);
    if (action.kind !== "enter" && action.kind !== "refuse") return;
    this.#isTyping = true;
    const option = /^\/options\/(\d+)/.exec(action.key)?.[1];
    const isForOne = option !== undefined && !(action.kind === "enter" && action.also);
    if (this.history.record({ edits, drafts }, action.key)) this.notice.show([], isForOne ? Number(option) : undefined);
  }

  /** Once a price that was typed with its unit is left, the form shows it in that unit. This is no step of its own. */
  async #takeTypedUnits(keys: string[]): Promise<void> {
    const { host } = this;
    await host.updateComplete;
    if (!keys.some((key) => this.figures.get(key)?.unit === "money") || !this.isReadable) return;
    const edits = { ...withoutPaths(host.edits), [WHOLE]: JSON.stringify(this.#scenario) };
    host.dispatch({ kind: "replace-all", edits, drafts: host.drafts });
  }

  /** Other entries have come, by a link or the browser's history. */
  forget(): void {
    this.history = new History();
    this.notice.show([]);
  }

  withNames(text: string): string {
    return withNames(this.host, this.#available, this.#scenario?.options.map(({ name = "" }) => name) ?? [], text);
  }

  /** Whether the entries hold every price, and so no longer follow the catalog. */
  isPinned(result: Comparison): boolean {
    return JSON.stringify(this.context?.stated) === JSON.stringify(result.scenario);
  }

  chartWidth(whole: number): number {
    return this.#page.chartWidth(whole);
  }

  /** `charts` has whatever the charts are drawn from, besides the result. */
  view(charts: unknown[]): View {
    return this.#page.view(charts);
  }
}

function figurePathsOf(sections: Section[]): string[] {
  return partsOf(sections).flatMap((part) => (part.kind === "figure" ? [part.path, part.statedAt ?? []].flat() : []));
}
