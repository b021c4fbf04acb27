import { html, nothing, type PropertyDeclarations } from "lit";
import { apis, catalog } from "../../api.js";
import type { Alternative, Comparison, Dec, Issue, Scenario, ServingCurves, Workload } from "../../types.js";
import { lineItems } from "../compare/lines.js";
import { chosen, select } from "../form/fields.js";
import { type Figure, figureField, type Span } from "../form/figure-field.js";
import { ModelFile } from "../form/model-file.js";
import { formStyles } from "../form/styles.js";
import { PLAIN, timeSuffixes } from "../form/typed.js";
import type { WorkloadPath } from "../kinds.js";
import { jsonAttribute, needed, parseJson } from "../page/settings.js";
import { providerName } from "../providers.js";
import { type Grounds, groundsOfComparison } from "../verdict/grounds.js";
import { headlineOf, horizonOf, namesIn, winnerOf } from "../verdict/headline.js";
import { type View, Widget } from "../widget.js";
import { allWords, type Word } from "../words.js";
import type { Work } from "../work/work.js";
import { PRECISIONS, PRESET, USUAL_TARGET } from "./preset.js";
import { breakEvenTable, cheapestOf, costChart, latencyChart, replicaTable } from "./views.js";

const [MODEL, PRECISION] = ["/workload/model", "/workload/precision"] as const satisfies WorkloadPath[];
/** Its entry is the reader's own model, as JSON. That model is priced while the entry of `MODEL` is empty. */
const OWN_MODEL = "/workload/job" satisfies WorkloadPath;
/** Its entry is in milliseconds. */
const LATENCY = "/workload/secondsPerToken" satisfies WorkloadPath;
const PATTERN_SCALE = "/workload/patternScale" satisfies WorkloadPath;
const POINTS = 20;

const doubling = (min: number, max: number): Span => ({ min, max, step: 0.25, isLogarithmic: true });
/** The figures that get a slider, if the scenario states them. */
const FIGURES: [key: keyof Workload, word: Word, slider: Span][] = [
  ["requestsPerSecond", "requests", doubling(-4, 13)],
  ["peakRequestsPerSecond", "peakRequests", doubling(-4, 13)],
  ["requests", "batchRequests", doubling(10, 32)],
  ["promptTokens", "promptTokens", doubling(5, 15)],
  ["tokensPerRequest", "generatedTokens", doubling(4, 13)],
];

const inSeconds = (milliseconds: string | number): string => PLAIN.format(`${milliseconds}e-3` as Dec);

/** Whether there is no traffic, and the cheapest option therefore costs nothing. */
function isIdle(result: Comparison): boolean {
  const best = winnerOf(result);
  return !best?.perRequest && !Number(best?.total);
}

export class ServingElement extends Widget<Comparison> {
  static override styles = [...Widget.styles, formStyles];
  static override properties: PropertyDeclarations = {
    scenario: jsonAttribute("scenario"),
    modelReader: { attribute: "model-reader" },
  };

  declare scenario?: Scenario;
  declare modelReader?: string;

  protected readonly words = allWords();
  #stated = PRESET;
  /** The resolved workload, whose figures are numbers. */
  #workload?: Workload;
  #models: string[] = [];
  #curves?: ServingCurves;
  readonly #modelFile = new ModelFile(this, (job) =>
    this.dispatch({
      kind: "replace-all",
      edits: { ...this.edits, [OWN_MODEL]: JSON.stringify(job), [MODEL]: "", [PRECISION]: "" },
    }),
  );

  protected async load(work: Work): Promise<void> {
    this.#stated = needed(this.scenario) ?? this.embedded<Scenario>() ?? PRESET;
    const { workload, options } = await work.ask("resolve", this.#stated);
    this.#workload = workload;
    // An API, a stated rate or a measured run is for the author's model alone.
    const isFixed =
      this.#stated.workload.job || workload.measured || options.some((each) => each.api ?? each.tokensPerSecondPerNode);
    const known = catalog.list({ section: "models" }, this.scheduler).map(({ id }) => id);
    this.#models = isFixed || !workload.model ? [] : [...new Set([workload.model, ...known.sort()])];
  }

  #scenario(entered: Workload): Scenario {
    return { ...this.#stated, workload: { ...this.#stated.workload, ...entered } };
  }

  /** The APIs of the catalog that serve this very model, by their sellers' names where that tells them apart. */
  #apisOf(model: string): Alternative[] {
    const ids = apis("", this.scheduler).flatMap((api) => (api.model === model ? [api.id] : []));
    const sellerOf = (id: string): string => id.split("/")[0] ?? "";
    const isAlone = (id: string): boolean => ids.every((other) => other === id || sellerOf(other) !== sellerOf(id));
    return ids.map((api) => ({
      api,
      name: isAlone(api) ? this.say("apiOf", { seller: providerName(sellerOf(api)) }) : api,
    }));
  }

  /** The precision that the reader or the author chose. Without one, the core takes the model's own. */
  get #precision(): string | undefined {
    return PRECISIONS.find((precision) => precision === this.edits[PRECISION]) ?? this.#stated.workload.precision;
  }

  /** A catalog model's id, or nothing for the reader's own model. */
  get #model(): string {
    return this.edits[OWN_MODEL] && !this.edits[MODEL] ? "" : chosen(this.edits[MODEL], this.#models);
  }

  get #milliseconds(): number {
    return Number(this.edits[LATENCY] ?? `${this.#workload?.secondsPerToken ?? USUAL_TARGET}e3`);
  }

  protected async compute(work: Work): Promise<Comparison> {
    const { edits } = this;
    const entered = Object.fromEntries([
      ...FIGURES.flatMap(([key]) => (edits[`/workload/${key}`] ? [[key, edits[`/workload/${key}`]]] : [])),
      ...(edits[PATTERN_SCALE] && this.#workload?.hourlyRequestsPerSecond
        ? [["patternScale", edits[PATTERN_SCALE]]]
        : []),
      ...(this.#models.length
        ? [
            ["model", this.#model || undefined],
            ["job", this.#model ? undefined : parseJson(edits[OWN_MODEL] ?? "")],
            ["precision", this.#precision],
          ]
        : []),
      // A default target is left to the core, which then tests the verdict over its range.
      ...(edits[LATENCY] || !this.#workload?.secondsPerToken
        ? [["secondsPerToken", inSeconds(this.#milliseconds)]]
        : []),
    ]);
    const step = 5 * Math.max(1, Math.ceil(this.#milliseconds / (5 * POINTS)));
    const targets = new Set([...Array.from({ length: POINTS }, (_, index) => (index + 1) * step), this.#milliseconds]);
    const secondsPerToken = [...targets]
      .filter((ms) => ms > 0)
      .sort((a, b) => a - b)
      .map(inSeconds);
    const scenario = this.#scenario(entered);
    if (this.#models.length) scenario.options = [...scenario.options, ...this.#apisOf(this.#model)];
    this.#curves = await work.ask("servingCurves", scenario, { secondsPerToken });
    return this.#curves.comparison;
  }

  override get optionNames(): string[] {
    return this.issues.length || !this.result ? [] : namesIn(this.result.scenario);
  }

  verdict(result: Comparison): string {
    const best = winnerOf(result);
    if (!cheapestOf(result, "hosted") && result.leftOut.length)
      return this.say("servingNoGpu", { best: result.cheapest, total: this.format.compact(best?.presentValue ?? 0) });
    return isIdle(result) ? this.say("servingNoTraffic") : headlineOf(this, result);
  }

  /** Where the headline's two options are of one kind, this names the best of the other kind. */
  subtitle(result: Comparison): string {
    const { lead } = result;
    const bestOf = (kind: "hosted" | "api", word: Word): string | undefined => {
      const best = cheapestOf(result, kind);
      if (!best || isIdle(result) || [lead?.option, lead?.against].includes(best.name)) return undefined;
      return this.say(word, { name: best.name, total: this.format.money(best.presentValue) });
    };
    const notes = [
      bestOf("hosted", "cheapestHosting"),
      bestOf("api", "cheapestApi"),
      this.#stated === PRESET && this.say("servingNote"),
      !result.scenario.options.some(({ api }) => api) &&
        this.say(this.#models.length && !this.#model ? "noApisForOwn" : "noApis"),
    ];
    return [`${horizonOf(this, result.scenario)}.`, ...notes].filter(Boolean).join(" ");
  }

  grounds(result: Comparison): Grounds {
    return groundsOfComparison(this, result);
  }

  override explain({ path, code }: Issue): string {
    return path === LATENCY && code === "out-of-range"
      ? this.say("latencyRange", { most: this.format.number(5000) })
      : "";
  }

  controls(): View {
    const workload = this.#workload;
    if (!workload) return nothing;
    const pick = (key: string, word: Word, value: string, ids: string[]): View =>
      select(
        this,
        { key, label: this.say(word) },
        value,
        ids.map((id) => [id, id || this.say("ownModel")]),
      );
    const figure = (key: string, word: Word, value: unknown, slider: Span, more: Partial<Figure> = {}): View =>
      figureField(this, { key, label: this.say(word), unit: "number", value: value as Dec, slider, ...more });
    return html`
      ${
        this.#models.length
          ? html`<div class="fields whole">
              ${pick(MODEL, "model", this.#model, [...(this.edits[OWN_MODEL] ? [""] : []), ...this.#models])}
              ${pick(PRECISION, "precision", this.#precision ?? this.result?.scenario.workload.precision ?? "fp8", PRECISIONS)}
            </div>
            ${this.#modelFile.view(this.#model || this.#modelFile.job)}`
          : nothing
      }
      ${workload.hourlyRequestsPerSecond ? figure(PATTERN_SCALE, "patternScale", workload.patternScale ?? 1, doubling(-4, 7), { note: this.say("patternScaleNote") }) : nothing}
      ${FIGURES.map(([key, word, slider]) => (workload[key] ? figure(`/workload/${key}`, word, workload[key], slider) : nothing))}
      ${figure(LATENCY, "latency", this.#milliseconds, { min: 5, max: 100, step: 1 }, { note: this.say("latencyNote"), suffixes: timeSuffixes(3) })}`;
  }

  figures(result: Comparison): View {
    return html`${costChart(this, result)}${this.#curves ? latencyChart(this, this.#curves) : nothing}
      ${breakEvenTable(this, result)}${replicaTable(this, result)}${lineItems(this, result)}`;
  }
}
