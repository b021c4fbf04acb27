// The calculator's form as data: each part says what it shows, and what it does to the scenario.

import type { Job, Scenario } from "../../types.js";
import type { Choice } from "../form/fields.js";
import { put } from "../form/put.js";
import type { WorkloadPath } from "../kinds.js";
import type { Host } from "../widget.js";
import type { Word } from "../words.js";
import type { CatalogChoices } from "./catalog-choices.js";
import type { Shelf } from "./shelf.js";

/** What a change works on, besides the scenario. */
export interface Desk {
  shelf: Shelf;
  /** Sentences that tell the reader what else the change did. */
  notes: string[];
}

/** A change to more than one figure, such as adding an option. */
export type Change = (scenario: Scenario, desk: Desk) => void;

/** The JSON Pointer of a field. A key that the workload or the scenario lacks is a type error. */
type FieldPath = WorkloadPath | `/workload/job/${keyof Job}` | `/${keyof Scenario}` | `/options/${string}`;

interface Labelled {
  path: string;
  label: string;
  help: string;
  /** It takes a whole row of the form. */
  isWide?: boolean;
}

/** A field for a figure. Its entry is kept under its path. */
export interface FigurePart extends Labelled {
  kind: "figure";
  hasSlider?: boolean;
  isNeeded?: boolean;
  isLarge?: boolean;
  /** A share that is typed as a multiple, such as 1.3. */
  isMultiple?: boolean;
  /** The placeholder of the empty field, where its default is absent or zero. */
  whenEmpty?: string;
  /** The unit that it is typed in, where that is not the usual one for its kind of figure. */
  shownIn?: "days" | "weeks" | "minutes" | "ms";
  /** The path at which a price is stated, where the field shows it in another unit. */
  statedAt?: string;
  /** The choice of a price's unit. */
  per?: Pick<ChoicePart, "value" | "choices" | "change">;
  /** Takes the reader's price away, so that the catalog's applies again. */
  reset?: Change;
}

export interface ChoicePart extends Labelled {
  kind: "choice";
  value: string;
  choices: Choice[];
  isSearched?: boolean;
  /** What a searched list offers for a query, given the choices that match it. */
  forQuery?: (query: string, found: Choice[]) => Choice[];
  change: (value: string) => Change;
}

export interface ActionPart {
  kind: "action";
  label: string;
  change: Change;
  /** The key of the field that gets the focus afterwards. */
  focus?: string;
}

export type Part =
  | FigurePart
  | ChoicePart
  | ActionPart
  | ({ kind: "text" } & Labelled)
  | { kind: "model-file" }
  | { kind: "note" | "heading"; label: string }
  | { kind: "row"; parts: Part[] };

export interface Section {
  parts: Part[];
  /** The parts that are folded away. */
  more: Part[];
  /** One line that says what an option is, while its section is closed. */
  summary?: string;
}

/** What a form is laid out from. */
export interface Context {
  host: Host;
  available: CatalogChoices;
  /** The scenario before the entries in its fields: as it is stated, and resolved. */
  stated: Scenario;
  resolved: Scenario;
  /** The scenario with those entries, resolved. */
  entered: Scenario;
  shelf: Shelf;
  /** Names that the reader did not choose. */
  authorsNames: string[];
  /** Whether the catalog's rents are shown for a node, and not for a GPU. */
  isByNode: boolean;
}

function labelled(host: Host, path: string, word: Word): Labelled {
  const help = `help.${word}`;
  return { path, label: host.label(path, host.say(word)), help: host.hasWord(help) ? host.say(help) : "" };
}

export function figure({ host }: Context, path: FieldPath, word: Word, more: Partial<FigurePart> = {}): FigurePart {
  return { kind: "figure", ...labelled(host, path, word), ...more };
}

export const text = ({ host }: Context, path: FieldPath, word: Word): Part => ({
  kind: "text",
  ...labelled(host, path, word),
});

/** A value that is none of the choices, which JSON can state, is shown as it is. */
export function choice(
  { host }: Context,
  [path, word]: [path: FieldPath, word: Word],
  value: string,
  choices: Choice[],
  change: (value: string) => Change = (chosen) => (scenario) => put(scenario, path, chosen),
): ChoicePart {
  const own: Choice[] = choices.some(([known]) => known === value) ? [] : [[value, value || host.say("asStated")]];
  return { kind: "choice", ...labelled(host, path, word), value, choices: [...own, ...choices], change };
}

export const searched = (part: ChoicePart, isWide = false): ChoicePart => ({ ...part, isSearched: true, isWide });

/** A choice for each value, with the word that is named after it. */
export const inWords = (host: Host, prefix: string, values: readonly string[]): Choice[] =>
  values.map((value) => [value, host.say(`${prefix}.${value}` as Word)]);

/** Those parts, where they apply. */
export const when = (applies: unknown, ...parts: Part[]): Part[] => (applies ? parts : []);

export const partsOf = (sections: Section[]): Part[] =>
  sections
    .flatMap(({ parts, more }) => [...parts, ...more])
    .flatMap((part) => (part.kind === "row" ? part.parts : [part]));

/** A resolved scenario has an object wherever an id or a word may stand. */
export const whole = <T extends object>(value: string | T | undefined): Partial<T> =>
  typeof value === "object" && value !== null ? value : {};
