import type { Preview, ValueProps } from "../element-types.js";
import { Format } from "../format.js";
import { at, keysOf } from "../labels.js";
import type { Comparison, Dec, LeftOut } from "../types.js";
import { reasonOf } from "./messages/plain.js";
import { setText } from "./page/text.js";
import type { Host } from "./widget.js";

const WRITERS = {
  money: "rate",
  compact: "compact",
  exact: "exact",
  percent: "percent",
  number: "number",
  duration: "duration",
} as const;

/** In a path, an option's number is its position in the scenario. The result lacks the options that are left out. */
function lookUp(result: Partial<Comparison>, path: string): { value?: unknown; leftOut?: LeftOut } {
  const [list, position] = keysOf(path);
  if (list !== "options" || position === undefined || !result.options) return { value: at(result, path) };
  const isIt = ({ index }: { index?: number }): boolean => String(index) === position;
  return {
    value: at({ options: { [position]: result.options.find(isIt) } }, path),
    leftOut: result.leftOut?.find(isIt),
  };
}

/** The value at that path while a slider moves, or nothing where a preview lacks the figure. */
function lookUpInPreview(preview: Preview, optionNames: string[], path: string): unknown {
  const options = optionNames.map((name) => preview.options.find((option) => option.name === name));
  return at({ ...preview, options }, path);
}

const EVENTS = ["gpucost-result", "gpucost-issues", "gpucost-preview"];

/** A live figure inside a sentence. It writes plain text into itself, so its fallback stays until there is a result. */
export class ValueElement extends HTMLElement {
  static observedAttributes = ["for", "path", "format", "empty", "locale"];

  /** The value at its path. */
  result: unknown;
  #root?: Node;
  #fading?: Animation;

  readonly #listen = (event: Event): void => {
    const source = this.#source;
    if (!source) console.warn(`gpucost-value: there is no widget #${this.getAttribute("for")}`);
    // When a preview ends in a result, the result's own event follows.
    if (event.target === source && (event.type === "gpucost-result" || !source?.isCurrent)) this.#show();
  };

  get #source(): Host | null {
    return (this.getRootNode() as Document).getElementById?.(this.getAttribute("for") ?? "") as Host | null;
  }

  connectedCallback(): void {
    this.#root = this.getRootNode();
    for (const name of EVENTS) this.#root.addEventListener(name, this.#listen);
    this.#show();
  }

  disconnectedCallback(): void {
    for (const name of EVENTS) this.#root?.removeEventListener(name, this.#listen);
  }

  attributeChangedCallback(): void {
    if (this.#root) this.#show();
  }

  #show(): void {
    const [source, path] = [this.#source, this.getAttribute("path") ?? ""];
    if (!source?.result) return;
    const live = source.preview && lookUpInPreview(source.preview, source.optionNames, path);
    const { value, leftOut } = live === undefined ? lookUp(source.result, path) : { value: live, leftOut: undefined };
    this.#fade(!source.isCurrent && live === undefined);
    this.result = value;
    if (value === undefined && !leftOut)
      console.warn(`gpucost-value: the result of #${source.id} has nothing at "${path}"`);
    const isTied = path === "/cheapest" && live === undefined && Number(at(source.result, "/lead/amount") ?? 1) === 0;
    const written = isTied
      ? source.say("valueTied")
      : this.#write(new Format(source.result.currency, this.getAttribute("locale") ?? source.locale));
    const text = leftOut ? source.say("valueLeftOut", { reason: reasonOf(source, leftOut) }) : written;
    setText(this, text);
    this.dispatchEvent(new CustomEvent("gpucost-result", { detail: this.result }));
  }

  /** An animation leaves the page's own inline styles alone. A test's simulated DOM has no animations. */
  #fade(isOutOfDate: boolean): void {
    this.toggleAttribute("stale", isOutOfDate);
    this.#fading?.cancel();
    this.#fading = isOutOfDate ? this.animate?.({ opacity: 0.3 }, { fill: "forwards" }) : undefined;
  }

  #write(format: Format): string {
    const [value, kind] = [this.result, (this.getAttribute("format") ?? "number") as NonNullable<ValueProps["format"]>];
    if (kind !== "text" && !WRITERS[kind]) console.warn(`gpucost-value: there is no format "${kind}"`);
    if (value === null) return this.getAttribute("empty") ?? "never";
    if (value === undefined || typeof value === "object") return "—";
    const isFigure = /^-?\d+(\.\d+)?$/.test(String(value));
    return isFigure && kind !== "text" ? format[WRITERS[kind] ?? "number"](String(value) as Dec) : String(value);
  }
}
