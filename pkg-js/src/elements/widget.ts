import { LitElement, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from "lit";
import type { Preview, WidgetProps } from "../element-types.js";
import { CostError } from "../error.js";
import { Format } from "../format.js";
import type { Issue } from "../types.js";
import type { Captions } from "./charts/picture.js";
import { type Action, beforeTyping, type Entries, entriesOf, reduce, refusalsIn, WHOLE } from "./form/entries.js";
import type { Figure } from "./form/figure-field.js";
import { Form } from "./form/form.js";
import { frame } from "./frame.js";
import { Anchor } from "./page/anchor.js";
import { keepTyping } from "./page/keys.js";
import type { Edits } from "./page/link.js";
import { jsonAttribute, parseJson, snapshotOf } from "./page/settings.js";
import { pageStore } from "./page/store.js";
import { STILL, styles } from "./styles.js";
import type { Grounds } from "./verdict/grounds.js";
import { fill, type Values, type Word, type Words } from "./words.js";
import { Computation, type Status } from "./work/computation.js";
import type { Work } from "./work/work.js";

export type View = TemplateResult | typeof nothing;

/** The settings, entries, work and words that every widget has. `frame` draws it. */
export abstract class Widget<Result extends { currency: string }> extends LitElement {
  static override styles = [styles];
  static override properties: PropertyDeclarations = {
    headless: { type: Boolean, reflect: true },
    locale: {},
    labels: jsonAttribute("labels"),
    catalog: jsonAttribute("catalog", String),
  };

  declare headless: boolean;
  declare locale?: string;
  declare labels?: Record<string, string>;
  declare catalog: WidgetProps["catalog"];

  readonly inputs = new Form();
  /** The key of the field whose change brought the issues about. */
  cause = "";
  /** The outcome of "Copy link", until the entries change. */
  copied?: Word;
  /** The verdict that screen readers were last told. */
  announced = "";

  #entries = entriesOf({});
  /** What is priced in place of the entries, for a moment, when the core refuses the one that is being typed. */
  #earlierEdits?: Edits;
  #width = 640;
  /** What its entries are stored under, in the page's store and in links. */
  #storeKey = "";
  #settingsSnapshot = "";
  /** The preview that listeners were last told of. */
  #firedPreview?: Preview;
  readonly #computation = new Computation<Result>({
    catalog: () => this.catalog,
    start: () => {
      this.#earlierEdits = undefined;
    },
    load: async (work) => {
      await this.load(work);
      this.#entries = { ...this.#entries, edits: this.migrate(this.edits) };
    },
    preview: (work, slider) => this.computePreview(work, slider),
    compute: (work) => this.compute(work),
    computeEarlier: async (work) => {
      if (!this.showsStaleResult || this.cause === WHOLE || !this.drafts.has(this.cause)) return undefined;
      this.#earlierEdits = beforeTyping(this.#entries, this.cause);
      try {
        return await this.compute(work);
      } finally {
        if (work.isWanted) this.#earlierEdits = undefined;
      }
    },
    settle: async (work) => {
      if (this.cause && this.result) this.announced = this.verdict(this.result);
      if (!this.headless) await this.settled(work);
    },
    refusals: () => refusalsIn(this.#entries),
    onOutcome: () => this.#showOutcome(),
    onStatus: () => this.#showStatus(),
  });
  protected readonly scheduler = this.#computation.scheduler;
  readonly #anchor = new Anchor(this);
  readonly #children = new MutationObserver(() => this.reload());
  /** A test's simulated DOM, such as jsdom, has no layout to observe. */
  readonly #size =
    globalThis.ResizeObserver &&
    new ResizeObserver(([entry]) => {
      const width = Math.floor(entry?.contentRect.width ?? 0);
      if (!width || width === this.#width) return;
      this.#width = width;
      // Drawing changes the height, which inside this callback would be reported as a loop.
      requestAnimationFrame(() => this.requestUpdate());
    });
  readonly #restore = (): void => {
    this.#entries = entriesOf(pageStore().get(this.#storeKey));
    this.#forgetLastChange();
    this.restored();
    if (this.hasUpdated) this.#computation.run("settings");
  };

  /** The tables of words that its views use. */
  protected abstract readonly words: Words;

  /** Reads the author's settings. It runs before the first result, and when they change. */
  protected abstract load(work: Work): Promise<void>;
  protected abstract compute(work: Work): Promise<Result>;
  abstract verdict(result: Result): string;
  abstract subtitle(result: Result): string;
  /** The thresholds, doubts and assumptions that are shown with the verdict. */
  abstract grounds(result: Result): Grounds;
  abstract controls(): View;
  abstract figures(result: Result): View;

  /** The costs while the slider with that key moves. Without a preview, every move computes the full result. */
  protected async computePreview(_work: Work, _slider: string): Promise<Preview | undefined> {
    return undefined;
  }

  /** Work that can wait until input rests. */
  protected async settled(_work: Work): Promise<void> {}

  /** Runs when a link or the browser's history brings other entries. */
  protected restored(): void {}

  /** Whether the last good result stays on the screen after a bad entry. */
  protected get showsStaleResult(): boolean {
    return true;
  }

  /** A sentence of the core's, with any catalog ids in it written as names. */
  withNames(text: string): string {
    return text;
  }

  /** Converts the entries of a stored link of format 1 to the current keys. It runs after each `load`. */
  protected migrate(edits: Edits): Edits {
    return edits;
  }

  /** What the reader or the author should know about the entries and settings. */
  notices(): string[] {
    return this.labels instanceof CostError ? [this.labels.message] : [];
  }

  /** The widget's own words for an issue, where it has any. */
  explain(_issue: Issue): string {
    return "";
  }

  /** What stands under the fields and their issues. */
  contact(): View {
    return nothing;
  }

  actions(): View {
    return nothing;
  }

  /** A notice, where a link has entries for other fields than these. */
  unused(keys: string[]): string[] {
    return Object.keys(this.edits).every((key) => keys.includes(key)) ? [] : [this.say("entriesDropped")];
  }

  /** A note for after "Copy link", about what the link leaves out. */
  linkNote(): string {
    return "";
  }

  /** What a saved chart says of the result. Nothing while the result is out of date. */
  get captions(): Captions | undefined {
    const { result } = this;
    if (!result || !this.isCurrent) return undefined;
    return { headline: this.verdict(result), subtitle: this.subtitle(result), ...this.grounds(result) };
  }

  /** The figure that a `<gpucost-input>` with that path edits. */
  figureAt(path: string): Figure | undefined {
    return this.inputs.fields.get(path)?.figure;
  }

  /** The options' names by position in the scenario, which is what an issue's path points into. */
  get optionNames(): string[] {
    return [];
  }

  get edits(): Edits {
    return this.#earlierEdits ?? this.#entries.edits;
  }

  /** The room for a chart, in pixels: charts are drawn at their real size, so that their text is not scaled. */
  get width(): number {
    return this.#width;
  }

  get drafts(): Entries["drafts"] {
    return this.#entries.drafts;
  }

  get status(): Status {
    return this.#computation.outcome.status;
  }

  get result(): Result | undefined {
    return this.#computation.outcome.result;
  }

  get preview(): Preview | undefined {
    return this.#computation.outcome.preview;
  }

  get issues(): Issue[] {
    return this.#computation.outcome.issues;
  }

  /** Whether the result is for the entries as they stand. */
  get isCurrent(): boolean {
    return this.status === "current" || this.status === "charting";
  }

  get isBusy(): boolean {
    return this.status === "computing" || this.status === "charting";
  }

  get link(): string {
    return pageStore().link(this.#storeKey);
  }

  get isLinkDamaged(): boolean {
    return pageStore().isDamaged(this.#storeKey) && !Object.keys(this.edits).length;
  }

  protected get entryCurrency(): string | undefined {
    return undefined;
  }

  protected get readersLocale(): string | undefined {
    return this.locale;
  }

  get format(): Format {
    return new Format(this.result?.currency ?? this.entryCurrency ?? "USD", this.readersLocale);
  }

  /** The format of fields. It has the entries' currency, which an out-of-date result may not have. */
  get entryFormat(): Format {
    return this.entryCurrency ? new Format(this.entryCurrency, this.locale) : this.format;
  }

  say(word: Word, values: Values = {}): string {
    return fill(this.label(word, this.words[word] ?? word), values, this.format, this.language);
  }

  /** The language of the page around the widget, such as "de". */
  get language(): string | undefined {
    return /^[a-z]{2,3}(?=-|$)/i.exec(this.closest("[lang]")?.getAttribute("lang") ?? "")?.[0].toLowerCase();
  }

  hasWord(key: string): key is Word {
    return Object.hasOwn(this.words, key);
  }

  /** The author's label for `key`, or else `otherwise`. */
  label(key: string, otherwise: string): string {
    return this.labels && Object.hasOwn(this.labels, key) ? String(this.labels[key]) : otherwise;
  }

  focusField(key: string): void {
    const field = this.shadowRoot?.getElementById(this.inputs.fields.get(key)?.id ?? "");
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }

  showLink(): void {
    pageStore().showLink(this.#storeKey);
  }

  /** Changes the reader's entries, stores them, and computes again. */
  dispatch(action: Action): void {
    const before = this.#entries;
    this.#entries = reduce(before, action);
    if (action.kind === "drop-drafts") {
      if (action.keys.some((key) => before.drafts.get(key)?.refusal)) this.refresh();
      else this.requestUpdate();
      return;
    }
    const isWhole = action.kind === "replace-all" || action.key === WHOLE;
    if (action.kind === "replace-all") this.#forgetLastChange();
    else if (isWhole || !this.issues.length || !this.inputs.fields.has(this.cause)) this.cause = action.key;
    this.copied = undefined;
    pageStore().set(this.#storeKey, this.#entries.edits);
    const slider = action.kind === "enter" && action.isSliding ? action.key : undefined;
    this.#computation.run(isWhole ? "settings" : "entries", slider);
  }

  /** Computes again, with the same entries and settings. */
  refresh(): void {
    this.#computation.run();
  }

  /** Reads the author's settings again, and computes. */
  reload(): void {
    this.#computation.run("settings");
  }

  /** Takes over from an embed's HTML, with the same sections open. */
  #replaceStill(): void {
    const still = this.querySelector(`:scope > .${STILL}`);
    if (!still) return;
    const sections = this.renderRoot.querySelectorAll<HTMLDetailsElement>("details:not(.more *)");
    for (const [index, { open }] of still.querySelectorAll<HTMLDetailsElement>("details:not(.more *)").entries())
      sections[index]?.toggleAttribute("open", open);
    still.remove();
    this.#children.takeRecords();
  }

  #forgetLastChange(): void {
    this.#anchor.release();
    [this.cause, this.copied] = ["", undefined];
  }

  #showOutcome(): void {
    const { isCurrent, result } = this;
    const restorePosition = this.#anchor.hold(this.renderRoot.querySelector("header"));
    this.toggleAttribute("stale", this.status === "stale");
    this.#showStatus();
    this.performUpdate();
    if (result) this.#replaceStill();
    if (isCurrent) this.#fire("gpucost-result", result);
    else if (this.issues.length) this.#fire("gpucost-issues", this.issues);
    restorePosition();
    if (pageStore().opensAt(this.#storeKey)) requestAnimationFrame(() => this.scrollIntoView());
  }

  #showStatus(): void {
    this.toggleAttribute("busy", this.isBusy);
    this.toggleAttribute("sliding", this.status === "sliding");
    this.requestUpdate();
    if (this.preview === this.#firedPreview) return;
    this.#firedPreview = this.preview;
    this.#fire("gpucost-preview", this.preview ?? null);
  }

  #fire(name: `gpucost-${"result" | "issues" | "preview"}`, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /** The JSON inside the element. */
  protected embedded<T>(): T | undefined {
    const text = this.querySelector(':scope > script[type="application/json"]')?.textContent?.trim();
    return text ? parseJson(text) : undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.addEventListener("keydown", keepTyping);
    this.#children.observe(this, { childList: true, subtree: true, characterData: true });
    this.#size?.observe(this);
    this.#storeKey = this.id || `${this.localName}-${[...document.querySelectorAll(this.localName)].indexOf(this)}`;
    pageStore().follow();
    pageStore().addEventListener("change", this.#restore);
    this.#restore();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#children.disconnect();
    this.#size?.disconnect();
    pageStore().removeEventListener("change", this.#restore);
    this.scheduler.close();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    let computing: Promise<void>;
    do {
      await super.getUpdateComplete();
      computing = this.#computation.done;
      await computing;
    } while (computing !== this.#computation.done);
    return super.getUpdateComplete();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) this.#width = this.clientWidth || this.#width;
    if (this.hasUpdated && !changed.size) return;
    const names = [...(this.constructor as typeof LitElement).elementProperties.keys()];
    const settings = snapshotOf(names.map((name) => Reflect.get(this, name)));
    if (settings === this.#settingsSnapshot) return;
    this.#settingsSnapshot = settings;
    this.#computation.run(changed.has("catalog") ? "catalog" : "settings");
  }

  protected override updated(): void {
    const gone = [...this.drafts.keys()].filter((key) => !this.inputs.fields.has(key));
    if (gone.length) this.dispatch({ kind: "drop-drafts", keys: gone });
  }

  protected override render(): View {
    return this.headless ? nothing : frame(this);
  }
}

/** Any widget. */
export type Host = Widget<{ currency: string }>;

/** What the views of a result need of their widget. An embed's HTML is drawn with one that has no element behind it. */
export type Viewer = Pick<
  Host,
  | ("say" | "label" | "hasWord" | "withNames" | "optionNames")
  | ("locale" | "format" | "entryFormat" | "width" | "captions")
  | ("inputs" | "edits" | "drafts" | "dispatch" | "refresh" | "preview" | "shadowRoot")
>;
