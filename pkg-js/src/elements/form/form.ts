import type { Issue } from "../../types.js";
import { WHOLE } from "./entries.js";
import type { Figure } from "./figure-field.js";

/** A field that is on the screen. */
export interface Shown {
  id: string;
  label: string;
  /** Its value in words, for print. */
  text: string;
  /** The heading that it stands under. */
  group?: string;
  /** It needs a value, and has none. */
  isMissing?: boolean;
  /** Present for a field that takes a figure. */
  figure?: Figure;
}

const isWithin = (path: string, outer: string): boolean => path === outer || path.startsWith(`${outer}/`);

/** The fields of one widget, by the key of their entry, which is the path that the core's issues have. */
export class Form {
  readonly fields = new Map<string, Shown>();
  /** The messages beside each field. */
  readonly faults = new Map<string, Set<string>>();
  #count = 0;

  /** `prefix` starts the ids of the controls, for a form that has no shadow root to keep them apart from the page's. */
  constructor(private readonly prefix = "field") {}

  /** Call it before the fields are drawn. */
  begin(): void {
    this.fields.clear();
    this.#count = 0;
  }

  /** Registers a field that is being drawn, and returns the id for its control. */
  add(key: string, field: Omit<Shown, "id">): string {
    const id = `${this.prefix}-${++this.#count}`;
    if (!this.fields.has(key)) this.fields.set(key, { id, ...field });
    return id;
  }

  /** The field that an issue names, or else one that is empty there, or else the one that brought it about. */
  fieldOf({ path }: Issue, cause: string): string | undefined {
    const keys = [...this.fields.keys()].filter((key) => key !== WHOLE);
    const named = keys.filter((key) => isWithin(path, key)).sort((a, b) => b.length - a.length)[0];
    const missing = keys.find((key) => this.fields.get(key)?.isMissing && path && isWithin(key, ownerOf(path)));
    return (named === path ? named : (missing ?? named)) ?? (this.fields.has(cause) ? cause : undefined);
  }
}

/** A price that is missing is reported of its offer or of its plan, so the whole option is searched. */
const ownerOf = (path: string): string => /^\/options\/\d+(?=\/(offer|plan))/.exec(path)?.[0] ?? path;
