import { html, LitElement, nothing, type PropertyDeclarations, type ReactiveController } from "lit";
import { live } from "lit/directives/live.js";
import { entered } from "./form/fields.js";
import { type Control, controlOf, type Figure } from "./form/figure-field.js";
import { inputStyles } from "./input-styles.js";
import { inPlainWords } from "./messages/plain.js";
import { keepTyping } from "./page/keys.js";
import { setText } from "./page/text.js";
import type { Host, View } from "./widget.js";

/** A drag of this many pixels crosses the figure's whole range. */
const RANGE_PIXELS = 320;
/** A press that moves less than this many pixels is a click. */
const CLICK_PIXELS = 5;

/** A figure inside a sentence, which the reader drags or types. Its own text stays until its widget has a result. */
export class InputElement extends LitElement {
  static override styles = inputStyles;
  static override properties: PropertyDeclarations = { for: {}, path: {}, label: {} };

  declare for?: string;
  declare path?: string;
  declare label?: string;

  #root?: Node;
  #source?: Host;
  /** Text that is being typed. It is entered on Enter or on leaving, so that the sentence holds still meanwhile. */
  #draft?: { text: string; refusal?: string };
  #drag?: { x: number; position: number; hasMoved: boolean };
  readonly #follower: ReactiveController = { hostUpdated: () => this.requestUpdate() };

  constructor() {
    super();
    this.addEventListener("pointerdown", this.#press);
    this.addEventListener("pointermove", this.#move);
    this.addEventListener("lostpointercapture", () => this.#drag?.hasMoved && this.#control?.release());
    // A press would otherwise put the caret in the field, before it is known to be a click and no drag.
    this.addEventListener("mousedown", (event) => this.matches(":focus-within") || event.preventDefault());
    this.addEventListener("click", this.#click);
    this.addEventListener("keydown", keepTyping);
  }

  get #figure(): Figure | undefined {
    return this.#source?.figureAt(this.path ?? "");
  }

  get #control(): Control | undefined {
    const [source, figure] = [this.#source, this.#figure];
    return source && figure && controlOf(source, figure);
  }

  readonly #findSource = (): void => {
    const widget = (this.#root as Document | undefined)?.getElementById?.(this.for ?? "") as Host | null;
    if (!widget?.result || widget === this.#source) return;
    this.#source?.removeController(this.#follower);
    this.#source = widget;
    widget.addController(this.#follower);
    this.#askForFigure();
    this.requestUpdate();
  };

  /** A widget looks for these elements when it loads, so one that comes later has it load again. */
  async #askForFigure(): Promise<void> {
    if (this.#figure || !this.#source) return;
    this.#source.reload();
    await this.#source.updateComplete;
    if (!this.#figure) console.warn(`gpucost-input: #${this.for} has no figure at "${this.path}"`);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#root = this.getRootNode();
    this.#root.addEventListener("gpucost-result", this.#findSource);
    this.#findSource();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#root?.removeEventListener("gpucost-result", this.#findSource);
    this.#source?.removeController(this.#follower);
    this.#source = undefined;
  }

  override attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    super.attributeChangedCallback(name, before, now);
    if (name === "path") this.#askForFigure();
    else this.#findSource();
  }

  readonly #press = ({ button, clientX, pointerId }: PointerEvent): void => {
    const control = this.#control;
    this.#drag =
      control && !button && !this.#draft ? { x: clientX, position: control.position, hasMoved: false } : undefined;
    if (this.#drag) this.setPointerCapture(pointerId);
  };

  readonly #move = ({ clientX, pointerId }: PointerEvent): void => {
    const [drag, control, slider] = [this.#drag, this.#control, this.#figure?.slider];
    if (!drag || !control || !slider || !this.hasPointerCapture(pointerId)) return;
    drag.hasMoved ||= Math.abs(clientX - drag.x) >= CLICK_PIXELS;
    if (!drag.hasMoved) return;
    const { min, max, step } = slider;
    const wanted = drag.position + ((clientX - drag.x) / RANGE_PIXELS) * (max - min);
    // A typed figure may lie outside the range, and a drag starts from there.
    const [lowest, highest] = [Math.min(min, drag.position), Math.max(max, drag.position)];
    const position = Math.max(lowest, Math.min(highest, Math.round(wanted / step) * step));
    if (Math.abs(position - control.position) >= step / 2) control.slideTo(position);
  };

  readonly #click = (): void => {
    const field = this.renderRoot.querySelector("input");
    if (this.#drag?.hasMoved || this.matches(":focus-within")) return;
    field?.focus();
    field?.select();
  };

  #setDraft(draft?: { text: string; refusal?: string }): void {
    this.#draft = draft;
    this.requestUpdate();
  }

  readonly #commit = (): void => {
    const [text, control] = [this.#draft?.text, this.#control];
    if (text === undefined || !control) return;
    const read = control.read(text);
    this.#setDraft("refusal" in read ? { text, ...read } : undefined);
    if ("entry" in read) control.enter(read.entry);
  };

  /** Text that cannot be read does not stay in a sentence whose other figures are for the last entry. */
  readonly #leave = (): void => {
    this.#commit();
    this.#setDraft();
  };

  readonly #key = (event: KeyboardEvent): void => {
    const direction = { ArrowUp: 1, ArrowDown: -1, Enter: 0, Escape: 0 }[event.key];
    if (direction === undefined || event.isComposing) return;
    event.preventDefault();
    if (event.key === "Escape") this.#setDraft();
    else this.#commit();
    if (direction && !this.#draft) this.#control?.step(direction);
  };

  /** The element's own text is the figure too. It gives the field its width, and is copied with its sentence. */
  protected override updated(): void {
    const text = this.#draft?.text ?? this.#control?.written;
    if (text !== undefined) setText(this, text);
  }

  protected override render(): View {
    const [source, figure, control] = [this.#source, this.#figure, this.#control];
    if (!source || !figure || !control) return html`<slot></slot>`;
    const issue = source.issues.find(({ path }) => path === figure.key || source.cause === figure.key);
    const fault = this.#draft ? this.#draft.refusal : issue && inPlainWords(source, "issue", issue);
    return html`<span class="figure"><slot aria-hidden="true"></slot><input type="text" role="spinbutton" part="input" autocomplete="off" spellcheck="false" enterkeyhint="done"
      aria-label=${this.label ?? figure.label} aria-valuenow=${control.value ?? nothing} aria-valuetext=${control.written} aria-invalid=${!!fault} aria-describedby="fault"
      .value=${live(this.#draft?.text ?? control.written)} @input=${(event: Event) => this.#setDraft({ text: entered(event) })} @keydown=${this.#key} @blur=${this.#leave}
      ></span><span id="fault" part="fault" role="alert">${fault ?? nothing}</span>`;
  }
}
