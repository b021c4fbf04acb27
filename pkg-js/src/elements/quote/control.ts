import { Widget } from "../widget.js";

/** A widget that is a control of a form. It gives its result as JSON, and holds the form back while an entry is wrong. */
export abstract class FormControl<Result extends { currency: string }> extends Widget<Result> {
  static formAssociated = true;

  /** A test's simulated DOM has none of these, or lacks those for forms. */
  readonly #internals: Partial<ElementInternals> = this.attachInternals?.() ?? {};

  /** What the form submits beside the result, each under the control's name, a point and its own key. */
  protected abstract get submitted(): Record<string, string>;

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
    const [issue] = this.issues;
    const field = this.inputs.fields.get(key ?? "");
    const fault = field && messages ? `${field.label}: ${[...messages].join(" ")}` : issue && this.explain(issue);
    const anchor = this.shadowRoot?.getElementById(field?.id ?? "") ?? this.shadowRoot?.querySelector("header");
    const data = new FormData();
    data.set(this.name, this.value);
    for (const [name, text] of Object.entries(this.submitted)) data.set(`${this.name}.${name}`, text);
    this.#internals.setFormValue?.(this.value && this.name ? data : null, JSON.stringify(this.edits));
    this.#internals.setValidity?.({ customError: !this.isCurrent }, fault ?? this.say("working"), anchor ?? undefined);
  }
}
