// The reader's entries in one widget, as immutable state and a pure reducer.
import type { Issue } from "../../types.js";
import type { Edits } from "../page/link.js";

/** The key of the entry that holds a whole scenario as JSON. */
export const WHOLE = "/";

/** Text that the reader is typing, or has to correct. Its field shows this in place of the entry. */
export interface Draft {
  readonly text: string;
  /** The entry from before the typing, which is used while the text cannot be read. */
  readonly before?: string;
  /** Why the text cannot be read. */
  readonly refusal?: string;
}

export interface Entries {
  /** What is priced, stored and put in links. */
  readonly edits: Edits;
  readonly drafts: ReadonlyMap<string, Draft>;
}

export type Action =
  /**
   * A field has a new entry. With `text`, it was typed as that. With `isSliding`, it came from a slider. `also` has the
   * entries that go with it.
   */
  | { kind: "enter"; key: string; entry: string; text?: string; isSliding?: boolean; also?: Edits }
  /** A field's text cannot be read. What was read of its first letters is taken back. */
  | { kind: "refuse"; key: string; text: string; refusal: string }
  /** These fields show their entries again, in place of the typed text. */
  | { kind: "drop-drafts"; keys: string[] }
  | { kind: "replace-all"; edits: Edits; drafts?: Entries["drafts"] };

export const entriesOf = (edits: Edits): Entries => ({ edits, drafts: new Map() });

/** The entries that are not written into a scenario, such as a choice of how to show prices. */
export const withoutPaths = (edits: Edits): Edits =>
  Object.fromEntries(Object.entries(edits).filter(([key]) => !key.startsWith("/")));

/** The entries as they were before the reader began to type in that field. */
export function beforeTyping({ edits, drafts }: Entries, key: string): Edits {
  const { [key]: _, ...others } = edits;
  const before = drafts.get(key)?.before;
  return before === undefined ? others : { ...others, [key]: before };
}

export function reduce(state: Entries, action: Action): Entries {
  if (action.kind === "replace-all") return { edits: action.edits, drafts: action.drafts ?? new Map() };
  if (action.kind === "drop-drafts")
    return { ...state, drafts: new Map([...state.drafts].filter(([key]) => !action.keys.includes(key))) };

  const { key, text } = action;
  const before = state.drafts.has(key) ? state.drafts.get(key)?.before : state.edits[key];
  const [entry, refusal] = action.kind === "enter" ? [action.entry] : [before, action.refusal];
  // Typed JSON already includes the other entries, and an entry in a field makes typed JSON out of date.
  const kept = key === WHOLE ? entriesOf(withoutPaths(state.edits)) : state;
  const also = action.kind === "enter" ? action.also : undefined;
  const [edits, drafts] = [{ ...kept.edits, ...also, [key]: entry ?? "" }, new Map(kept.drafts)];
  drafts.delete(WHOLE);
  if (entry === undefined) delete edits[key];
  if (text === undefined) drafts.delete(key);
  else drafts.set(key, { text, before, refusal });
  return { edits, drafts };
}

/** An issue for each field whose text cannot be read. */
export function refusalsIn({ drafts }: Entries): Issue[] {
  return [...drafts].flatMap(([path, { refusal }]) =>
    refusal ? [{ path, code: "invalid-value", message: refusal }] : [],
  );
}
