import { html, LitElement, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from "lit";
import { CostError, refuse } from "../error.js";
import { Format } from "../format.js";
import type { Issue } from "../types.js";
import { type Edits, fromLink, toLink } from "./share.js";
import { styles } from "./styles.js";
import { type Values, WORDS, type Word } from "./words.js";

export type View = TemplateResult | typeof nothing;

/** How long input has to rest before the verdict is announced, and slower work starts. */
const SETTLE_MS = 250;

/** The state, errors, words and share link that every widget has. */
export abstract class Widget<Result extends { currency: string; doubts?: Issue[] }> extends LitElement {
  static override styles = styles;
  static override properties: PropertyDeclarations = {
    headless: { type: Boolean, reflect: true },
    locale: {},
    labels: { type: Object },
  };

  declare headless: boolean;
  declare locale?: string;
  declare labels?: Record<string, string>;

  result: Result | undefined;
  issues: Issue[] = [];
  edits: Edits = {};
  /** In pixels: charts are drawn at their real size, so that their text is. */
  width = 640;
  /** The field that was changed last, which is the one at fault. */
  lastEdit = "";

  #announced = "";
  #isCopied = false;
  #isLoaded = false;
  #settling = 0;
  readonly #children = new MutationObserver(() => this.reload());
  readonly #size = new ResizeObserver(([entry]) => {
    const width = Math.floor(entry?.contentRect.width ?? 0);
    if (!width || width === this.width) return;
    this.width = width;
    // Drawing changes the height, which inside this callback would be reported as a loop.
    requestAnimationFrame(() => this.requestUpdate());
  });
  readonly #restore = (): void => {
    const edits = fromLink(location.href, this.#key);
    if (edits) this.edits = edits;
    if (edits && this.hasUpdated) this.reload();
  };

  /** Reads the author's settings. It runs before the first result, and when they change. */
  protected abstract load(): void;
  protected abstract compute(): Result;
  protected abstract verdict(result: Result): string;
  protected abstract controls(): View;
  protected abstract figures(result: Result): View;
  /** Work that can wait until input rests. */
  protected settled(): void {}

  get link(): string {
    return toLink(location.href, this.#key, this.edits);
  }

  get #key(): string {
    return this.id || `${this.localName}-${[...document.querySelectorAll(this.localName)].indexOf(this)}`;
  }

  get format(): Format {
    return new Format(this.result?.currency ?? "USD", this.locale);
  }

  say(word: Word, values: Values = {}): string {
    return this.label(word, WORDS[word]).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
  }

  /** For words that come from the core or the scenario. */
  label(key: string, otherwise: string): string {
    return this.labels && Object.hasOwn(this.labels, key) ? String(this.labels[key]) : otherwise;
  }

  edit(key: string, value: string): void {
    this.edits = { ...this.edits, [key]: value };
    this.lastEdit = key;
    this.#isCopied = false;
    this.refresh();
  }

  reload(): void {
    this.#isLoaded = false;
    this.refresh();
  }

  /** A bad entry keeps the last good result. */
  refresh(): void {
    try {
      if (!this.#isLoaded) this.load();
      this.#isLoaded = true;
      this.result = this.compute();
      this.issues = [];
    } catch (error) {
      this.issues =
        error instanceof CostError ? error.issues : [{ path: "", code: "invalid-setup", message: String(error) }];
    }
    this.toggleAttribute("stale", this.issues.length > 0);
    this.requestUpdate();
    clearTimeout(this.#settling);
    if (this.issues.length) return;
    this.dispatchEvent(new CustomEvent("gpucost-result", { detail: this.result, bubbles: true, composed: true }));
    this.#settling = window.setTimeout(() => {
      if (this.lastEdit && this.result) this.#announced = this.verdict(this.result);
      if (!this.headless) this.settled();
      this.requestUpdate();
    }, SETTLE_MS);
  }

  /** The JSON inside the element. */
  protected embedded<T>(): T | undefined {
    const text = this.querySelector(':scope > script[type="application/json"]')?.textContent?.trim();
    return text ? parseJson(text) : undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#children.observe(this, { childList: true, subtree: true, characterData: true });
    this.#size.observe(this);
    window.addEventListener("hashchange", this.#restore);
    if (!this.hasUpdated) this.#restore();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#children.disconnect();
    this.#size.disconnect();
    window.removeEventListener("hashchange", this.#restore);
    clearTimeout(this.#settling);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) this.width = this.clientWidth || this.width;
    if (!this.hasUpdated || changed.size > 0) this.reload();
  }

  protected override render(): View {
    if (this.headless) return nothing;
    const { result, issues } = this;
    return html`
      ${result ? html`<p class="verdict" part="verdict">${this.verdict(result)}</p><p class="note">${this.subtitle(result)}</p>${this.#doubts(result)}` : html`<slot></slot>`}
      <div class="controls" part="controls">${this.controls()}</div>
      <div role="alert" id="issues">
        ${issues.length ? html`<div class="issues" part="issues">${result ? html`<strong>${this.say("outOfDate")}</strong>` : nothing}${this.#issueList()}</div>` : nothing}
      </div>
      ${result ? html`<div class="figures">${this.figures(result)}</div>` : nothing}
      <div class="actions" part="actions">
        ${this.actions()}<button type="button" @click=${this.#copy}>${this.say(this.#isCopied ? "copied" : "copyLink")}</button>
      </div>
      <p class="unseen" role="status">${this.#announced}</p>`;
  }

  protected abstract subtitle(result: Result): string;

  protected actions(): View {
    return nothing;
  }

  #doubts({ doubts = [] }: Result): View {
    return doubts.length
      ? html`<ul class="doubts" part="doubts">${doubts.map(({ code, message }) => html`<li>${this.label(`doubt.${code}`, message)}</li>`)}</ul>`
      : nothing;
  }

  #issueList(): TemplateResult[] {
    const isTheReaders = this.lastEdit && this.lastEdit !== "/";
    return this.issues.map(
      ({ path, code, message }) =>
        html`<p>${path && !isTheReaders ? `${path}: ` : ""}${this.label(`issue.${code}`, message)}</p>`,
    );
  }

  /** The address bar holds the link too, for where the clipboard is refused. */
  async #copy(): Promise<void> {
    history.replaceState(history.state, "", this.link);
    this.#isCopied = await navigator.clipboard?.writeText(this.link).then(
      () => true,
      () => false,
    );
    this.requestUpdate();
  }
}

export function parseJson<T>(text: string): T {
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse("", "invalid-json", `cannot read the JSON: ${error instanceof Error ? error.message : error}`);
  }
}

/** The result of a side calculation, or nothing where the core refuses it. */
export function attempt<T>(calculate: () => T): T | undefined {
  try {
    return calculate();
  } catch (error) {
    if (error instanceof CostError) return undefined;
    throw error;
  }
}

/** What views need of their widget. */
export type Host = Widget<{ currency: string; doubts?: Issue[] }>;
