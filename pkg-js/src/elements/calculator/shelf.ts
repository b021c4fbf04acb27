import type { Alternative, Scenario } from "../../types.js";

/** By a list's name and value: what the scenario held when the reader last left that value. */
type Kept = Record<string, Record<string, unknown>>;

/** Keeps what a choice in a list replaces, so that choosing the earlier value again brings it back. */
export class Shelf {
  readonly #work: Kept;
  /** By the option's position in the scenario. */
  readonly #options: (Kept | null)[];

  constructor(json = "[{},[]]") {
    [this.#work, this.#options] = JSON.parse(json);
  }

  toJSON(): unknown {
    return [this.#work, this.#options];
  }

  /** What is kept for the option at that position, or else for the whole scenario. */
  of(index?: number): Kept {
    if (index === undefined) return this.#work;
    this.#options[index] ??= {};
    return this.#options[index];
  }

  /**
   * Keeps `owner`'s `keys` under `from`, and gives it those that were kept under `to`. Returns false, and leaves `owner`
   * as it is, where none were.
   */
  swap<Owner extends object>(
    index: number | undefined,
    owner: Owner,
    keys: (keyof Owner & string)[],
    [from, to]: [from: string, to: string],
  ): boolean {
    const kept = this.of(index);
    kept[from] = structuredClone(Object.fromEntries(keys.map((key) => [key, owner[key]])));
    const earlier = kept[to];
    if (earlier) for (const key of keys) Reflect.set(owner, key, earlier[key]);
    return Boolean(earlier);
  }

  /** Takes options out of the scenario, with what is kept for them, and returns them. */
  takeOut({ options }: Scenario, isTaken: (option: Alternative, index: number) => unknown): Alternative[] {
    const positions = options.flatMap((option, index) => (isTaken(option, index) ? [index] : [])).reverse();
    for (const index of positions) this.#options.splice(index, 1);
    return positions.flatMap((index) => options.splice(index, 1)).reverse();
  }
}
