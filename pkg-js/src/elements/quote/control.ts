import { Widget } from "../widget.js";

/** A widget that is a control of a form. It gives its result as JSON, and holds the form back while an entry is wrong. */
export abstract class FormControl<Result extends { currency: string }> extends Widget<Result> {
  static formAssociated = true;

  /** A test's simulated DOM has none of these, or lacks those for forms. */
  readonly #internals: Partial<ElementInternals> = this.attachInternals?.() ?? {};

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.#submitOnEnter(event));
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form ?? null;
  }

  get name(): string {
    return this.getAttribute("name") ?? "";
  }

  set name(name: string) {
    this.setAttribute("name", name);
  }

  get disabled(): boolean {
    return this.hasAttribute("disabled");
  }

  set disabled(isDisabled: boolean) {
    this.toggleAttribute("disabled", Boolean(isDisabled));
  }

  get value(): string {
    return this.isCurrent ? JSON.stringify(this.result) : "";
  }

  get validity(): ValidityState {
    return this.#internals.validity as ValidityState;
  }

  get validationMessage(): string {
    return this.#internals.validationMessage ?? "";
  }

  get willValidate(): boolean {
    return this.#internals.willValidate ?? false;
  }

  checkValidity(): boolean {
    return this.#internals.checkValidity?.() ?? this.isCurrent;
  }

  reportValidity(): boolean {
    return this.#internals.reportValidity?.() ?? this.isCurrent;
  }

  formResetCallback(): void {
    this.dispatch({ kind: "replace-all", edits: {} });
  }

  formDisabledCallback(): void {
    this.requestUpdate();
  }

  /** Entries from the page's store take precedence over the browser's saved state, as they may be from a link. */
  formStateRestoreCallback(state: string): void {
    if (!Object.keys(this.edits).length && state !== "{}")
      this.dispatch({ kind: "replace-all", edits: JSON.parse(state) });
  }

  protected override updated(): void {
    super.updated();
    const [[key, messages] = []] = this.inputs.faults;
    const field = this.inputs.fields.get(key ?? "");
    const fault = field && messages ? `${field.label}: ${[...messages].join(" ")}` : this.issues[0]?.message;
    const anchor = this.shadowRoot?.getElementById(field?.id ?? "") ?? this.shadowRoot?.querySelector("header");
    this.#internals.setFormValue?.(this.value || null, JSON.stringify(this.edits));
    this.#internals.setValidity?.({ customError: !this.isCurrent }, fault ?? this.say("working"), anchor ?? undefined);
  }

  /** Submits the form on Enter, which a browser does not do for fields inside a shadow root. */
  #submitOnEnter(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    if (event.key !== "Enter" || event.isComposing || !(target instanceof HTMLInputElement)) return;
    const { form } = this;
    const submitter = [...(form?.elements ?? [])].find((control) => Reflect.get(control, "type") === "submit");
    if (submitter instanceof HTMLElement) submitter.click();
    else form?.requestSubmit();
  }
}
