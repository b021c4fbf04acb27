import type { Entries } from "../form/entries.js";

const MOST_STEPS = 200;

/** The entries as they were, and the key of the field that changed them. */
export interface Step extends Entries {
  key?: string;
}

/** Undo and redo. All that is typed into one field before the reader leaves it is one step. */
export class History {
  readonly past: Step[] = [];
  readonly future: Step[] = [];
  #typingIn?: string;

  /** Call it before the entries change. `key` is that of the field, if one changes them. Returns whether a step begins. */
  record(entries: Entries, key?: string): boolean {
    const isNew = key === undefined || key !== this.#typingIn;
    if (isNew) this.past.push({ ...entries, key });
    if (this.past.length > MOST_STEPS) this.past.shift();
    [this.#typingIn, this.future.length] = [key, 0];
    return isNew;
  }

  endStep(): void {
    this.#typingIn = undefined;
  }

  /** The step before or after `now`, if there is one. */
  move(direction: "undo" | "redo", now: Entries): Step | undefined {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = from.pop();
    if (step) to.push({ ...now, key: step.key });
    this.endStep();
    return step;
  }
}
