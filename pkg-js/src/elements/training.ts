import { html, nothing, type PropertyDeclarations } from "lit";
import { catalog, compare } from "../api.js";
import type { Alternative, Comparison, Job, Scenario } from "../types.js";
import { lineItems } from "./comparison-views.js";
import { check, chosen, range, select } from "./fields.js";
import { pair } from "./figure.js";
import type { Point } from "./plot.js";
import { efaPenalties, type Port, penaltyChart, portToTrainium, portView, rangeChart } from "./training-views.js";
import { type View, Widget } from "./widget.js";
import type { Word } from "./words.js";

/** For each accelerator, a catalog offer on each fabric that it is sold with. */
const OFFERS: Record<string, Record<string, string>> = {
  "h100-sxm": {
    "CoreWeave InfiniBand": "coreweave/hgx-h100",
    "AWS EFA": "aws/p5.48xlarge",
    "Oracle RoCE": "oci/bm.gpu.h100.8",
    "Google TCPX": "gcp/a3-megagpu-8g",
  },
  h200: { "Nebius InfiniBand": "nebius/h200", "AWS EFA": "aws/p5en.48xlarge", "Google RoCE": "gcp/a3-ultragpu-8g" },
  b200: { "Nebius InfiniBand": "nebius/b200", "AWS EFA": "aws/p6-b200.48xlarge" },
  "a100-80gb": { "Azure InfiniBand": "azure/standard_nd96amsr_a100_v4", "AWS EFA": "aws/p4de.24xlarge" },
};
const PRESET: Scenario = {
  months: 600,
  atHorizon: "work-ends",
  workload: { gpus: 256, tokens: 2 ** 38, job: { use: "llama-3.1-70b", batchTokens: 2 ** 22 } },
  options: [],
};
const AUTHORS_MODEL = "";

export class TrainingElement extends Widget<Comparison> {
  static override properties: PropertyDeclarations = { scenario: { type: Object } };

  declare scenario?: Scenario;

  /** The author's scenario, resolved; its options stand in for the catalog's. */
  #own?: Scenario;
  #models: string[] = [];
  #penalties = { of: "", points: [] as Point[][] };
  #port?: Port;

  protected load(): void {
    const stated = this.scenario ?? this.embedded<Scenario>();
    this.#own = stated && compare(stated).scenario;
    const known = catalog.list({ section: "models" }).map(({ id }) => id);
    this.#models = [...new Set([this.#own ? AUTHORS_MODEL : "llama-3.1-70b", ...known])];
  }

  get #accelerator(): string {
    const { workload, accelerators } = this.#own ?? {};
    return workload?.accelerator ?? accelerators?.[0]?.id ?? chosen(this.edits.accelerator, Object.keys(OFFERS));
  }

  get #options(): Alternative[] {
    return (
      this.#own?.options ?? Object.entries(OFFERS[this.#accelerator] ?? {}).map(([name, offer]) => ({ name, offer }))
    );
  }

  #isOn(key: string, atFirst: boolean): boolean {
    return Object.hasOwn(this.edits, key) ? Boolean(this.edits[key]) : atFirst;
  }

  #isPicked(index: number): boolean {
    return this.#isOn(`fabric${index}`, index < 2 || Boolean(this.#own));
  }

  #number(key: string, atFirst: number): number {
    return Number.isFinite(Number(this.edits[key])) ? Number(this.edits[key]) : atFirst;
  }

  protected compute(): Comparison {
    const base = this.#own ?? PRESET;
    const model = chosen(this.edits.model, this.#models);
    const stated = base.workload.job as Job | undefined;
    const power = <T>(key: string, otherwise: T): T | number =>
      key in this.edits ? Math.round(2 ** this.#number(key, 0)) : otherwise;
    const job = {
      ...(model === AUTHORS_MODEL ? stated : { use: model }),
      batchTokens: power("batch", stated?.batchTokens),
    };
    const workload = {
      ...base.workload,
      accelerator: this.#accelerator,
      job,
      gpus: power("gpus", base.workload.gpus),
      tokens: power("tokens", base.workload.tokens),
    };
    const picked = this.#options.filter((_, index) => this.#isPicked(index));
    const result = compare({
      ...base,
      workload,
      options: picked.flatMap((option) => [option, ...this.#onSpot(option)]),
    });

    const of = `${model} ${workload.accelerator}`;
    if (!this.headless && (this.#penalties.of !== of || model === AUTHORS_MODEL))
      this.#penalties = { of, points: efaPenalties(job, workload.accelerator) };
    if (!this.headless) this.#port = portToTrainium(workload, this.#number("weeks", 24), this.#number("share", 0.5));
    return result;
  }

  #onSpot({ name = "", offer }: Alternative): Alternative[] {
    const entry = typeof offer === "string" && this.#isOn("spot", true) && catalog.get(offer);
    const interruptions = { perWeek: this.#number("interruptions", 14), restart: "30 min", checkpointTime: "1 min" };
    return entry && entry.section === "offers" && entry.spot
      ? [{ name: this.say("onSpot", { name }), offer, plan: { kind: "spot", interruptions } }]
      : [];
  }

  protected verdict({ options, cheapest, doubts }: Comparison): string {
    const best = options.find(({ name }) => name === cheapest);
    return this.say(doubts.length ? "trainingInDoubt" : "trainingVerdict", {
      best: cheapest,
      total: this.format.compact(best?.total ?? 0),
      duration: this.format.duration(best?.finish ?? 0),
    });
  }

  protected subtitle(): string {
    return this.say("trainingNote");
  }

  #slider(
    key: string,
    word: Word,
    atFirst: number,
    [min, max, step]: [number, number, number],
    text: (value: number) => string,
  ): View {
    const value = this.#number(key, atFirst);
    return range(this, { key, label: this.say(word), value, min, max, step, text: text(value) });
  }

  protected controls(): View {
    const { format } = this;
    const { gpus, tokens, job } = (this.#own ?? PRESET).workload;
    const power = (key: "gpus" | "tokens" | "batch", start: unknown, ends: [number, number, number]): View =>
      this.#slider(key, key, Math.log2(Number(start)), ends, (value) =>
        key === "gpus" ? format.number(2 ** value) : format.large(2 ** value),
      );
    const choices = (ids: string[]): [string, string][] =>
      ids.map((id) => [id, id || format.large(Number((job as Job).parameters))]);
    const fabrics = this.#options.map(({ name = "" }, index) =>
      check(this, { key: `fabric${index}`, label: name }, this.#isPicked(index)),
    );
    return html`
      ${select(this, { key: "model", label: this.say("model") }, chosen(this.edits.model, this.#models), choices(this.#models))}
      ${this.#own ? nothing : select(this, { key: "accelerator", label: this.say("accelerator") }, this.#accelerator, choices(Object.keys(OFFERS)))}
      ${power("gpus", gpus, [3, 13, 1])}${tokens ? power("tokens", tokens, [30, 43, 0.25]) : nothing}${power("batch", (job as Job | undefined)?.batchTokens ?? 2 ** 22, [18, 25, 1])}
      ${this.#own ? nothing : this.#slider("interruptions", "interruptions", 14, [0, 100, 1], (value) => format.number(value))}
      <fieldset class="whole"><legend>${this.say("fabrics")}</legend>
        ${fabrics}${this.#own ? nothing : check(this, { key: "spot", label: this.say("spot") }, this.#isOn("spot", true))}
      </fieldset>`;
  }

  protected figures(result: Comparison): View {
    const [{ format }, port] = [this, this.#port];
    const sliders: View[] = [
      this.#slider("weeks", "engineerWeeks", 24, [0, 200, 2], (value) => format.number(value)),
      this.#slider("share", "trainingShare", 0.5, [0.05, 1, 0.05], (value) => format.percent(value)),
    ];
    return html`
      ${pair(
        this,
        (width) => rangeChart(this, result, "cost", width),
        (width) => rangeChart(this, result, "time", width),
      )}
      ${pair(this, (width) => penaltyChart(this, this.#penalties.points, width), port && (() => portView(this, port, sliders)))}
      ${lineItems(this, result)}`;
  }
}
