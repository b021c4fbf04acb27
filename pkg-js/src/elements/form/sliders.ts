import type { Slider } from "../../element-types.js";
import { labelOf } from "../../labels.js";
import type { Inputs, InputsRequest, Range, Scenario } from "../../types.js";
import type { Edits } from "../page/link.js";
import { parseJson } from "../page/settings.js";
import type { View, Viewer } from "../widget.js";
import type { Work } from "../work/work.js";
import { rangesOf, spanOf, unitNote, withCurrency } from "./described.js";
import { type Figure, figureField } from "./figure-field.js";
import { put } from "./put.js";

export function parseSliders(sliders: string | Slider[]): Slider[] {
  if (typeof sliders !== "string") return sliders;
  return sliders.trimStart().startsWith("[")
    ? parseJson(sliders, " in the attribute sliders")
    : sliders
        .split(/\s+/)
        .filter(Boolean)
        .map((path) => ({ path }));
}

/** The figures that the page's `<gpucost-input>` elements edit in that widget. */
export function inSentences(widget: HTMLElement): Slider[] {
  const inputs = [...(widget.getRootNode() as Document).querySelectorAll("gpucost-input[path]")];
  return inputs
    .filter((input) => input.getAttribute("for") === widget.id)
    .map((input) => {
      const [min, max, step] = ["min", "max", "step"].map((name) => input.getAttribute(name) ?? undefined);
      return { path: input.getAttribute("path"), min, max, step } as Slider;
    });
}

/** The request that describes those figures. Where two have one path, the first that states an end or a step gives it. */
export function inputsFor(sliders: Slider[]): InputsRequest {
  const inputs = new Map<string, Slider>();
  for (const slider of sliders) {
    const { min = slider.min, max = slider.max, step = slider.step } = inputs.get(slider.path) ?? {};
    inputs.set(slider.path, { path: slider.path, min, max, step });
  }
  return { inputs: [...inputs.values()] };
}

/** Sliders on a scenario. Their ends are set once, so that they do not move under the reader's hand. */
export class Sliders {
  readonly #sliders: Slider[];
  readonly #atFirst: Inputs;
  #now: Inputs;

  /** The figures that are `elsewhere` can be changed too, but get no slider in the widget. */
  static async on(work: Work, scenario: Scenario, sliders: Slider[], elsewhere: Slider[]): Promise<Sliders> {
    return new Sliders(sliders, await work.ask("describeInputs", scenario, inputsFor([...sliders, ...elsewhere])));
  }

  constructor(sliders: Slider[], described: Inputs) {
    [this.#sliders, this.#atFirst, this.#now] = [sliders, described, described];
  }

  /** The scenario, resolved and without the entries. */
  get base(): Scenario {
    return this.#atFirst.scenario;
  }

  /** The scenario, resolved and with the entries that `follow` last read. */
  get resolved(): Scenario {
    return this.#now.scenario;
  }

  get currency(): string {
    return this.#atFirst.currency;
  }

  get paths(): string[] {
    return this.#atFirst.inputs.map(({ path }) => path);
  }

  misspelt(host: Viewer): string[] {
    return this.#atFirst.unknown.map(({ path, message }) => host.say("unknownSlider", { path, reason: message }));
  }

  /** Writes the entries for these sliders into a scenario. */
  apply(edits: Edits, scenario: Scenario = structuredClone(this.base)): Scenario {
    for (const input of this.#atFirst.inputs) {
      const entry = edits[input.path];
      if (entry !== undefined) put(scenario, input.path, withCurrency(entry, input.stated), this.base);
    }
    return scenario;
  }

  /** Reads the values anew, as one figure can follow from another. */
  async follow(work: Work, scenario: Scenario): Promise<void> {
    const inputs = this.paths.map((path) => ({ path }));
    if (inputs.length) this.#now = await work.ask("describeInputs", scenario, { inputs });
  }

  /** For a simulation. */
  get ranges(): Record<string, Range> {
    return rangesOf(this.#now.inputs);
  }

  figureAt(host: Viewer, path: string): Figure | undefined {
    const [first, latest] = [this.#atFirst, this.#now].map(({ inputs }) => inputs.find((input) => input.path === path));
    if (!first) return undefined;
    const now = latest ?? first;
    return {
      key: path,
      label: this.#sliders.find((slider) => slider.path === path)?.label ?? host.label(path, labelOf(this.base, path)),
      note: unitNote(host, now),
      unit: now.unit,
      value: now.value,
      slider: spanOf(first),
    };
  }

  view(host: Viewer): View[] {
    const paths = this.paths.filter((path) => this.#sliders.some((slider) => slider.path === path));
    return paths.map((path) => figureField(host, this.figureAt(host, path) as Figure));
  }
}
