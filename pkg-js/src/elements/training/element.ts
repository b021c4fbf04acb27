import { html, nothing, type PropertyDeclarations } from "lit";
import { catalog } from "../../api.js";
import { refuse } from "../../error.js";
import type { Alternative, Comparison, Dec, Interruptions, Issue, Job, Plan, Scenario } from "../../types.js";
import { pair } from "../charts/figure.js";
import { lineItems } from "../compare/lines.js";
import { type Choice, check, chosen, select } from "../form/fields.js";
import { figureField } from "../form/figure-field.js";
import { formStyles } from "../form/styles.js";
import { PLAIN, type Unit } from "../form/typed.js";
import type { WorkloadPath } from "../kinds.js";
import type { Edits } from "../page/link.js";
import { jsonAttribute, needed } from "../page/settings.js";
import { type Grounds, groundsOfComparison } from "../verdict/grounds.js";
import { isDiscounted, isWinnerUnavailable, leadValues, namesIn, winnerOf } from "../verdict/headline.js";
import { type View, Widget } from "../widget.js";
import { allWords, type Word } from "../words.js";
import { attempt, type Work } from "../work/work.js";
import { OFFERS, PRESET, TICKED_AT_FIRST, tickOf } from "./offers.js";
import { type Port, portToTrainium, portView } from "./port.js";
import { efaSlowdowns, type Slowdowns, slowdownChart } from "./slowdown.js";
import { rangeChart } from "./views.js";

const AUTHORS_MODEL = "";
const [GPUS, TOKENS] = ["/workload/gpus", "/workload/tokens"] as const satisfies WorkloadPath[];
const BATCH = "/workload/job/batchTokens";
/** A link of format 1 has these as powers of two. */
const POWERS: Record<string, string> = { gpus: GPUS, tokens: TOKENS, batch: BATCH };
const RENAMED: Record<string, string> = { weeks: "/engineerWeeks", share: "/share" };
/** Resolving this gives the interruptions that spot has by default. */
const ON_SPOT: Scenario = {
  workload: { gpus: 8 },
  options: [{ offer: { gpus: 8 }, plan: { kind: "spot", hourly: 1 } }],
};

export class TrainingElement extends Widget<Comparison> {
  static override styles = [...Widget.styles, formStyles];
  static override properties: PropertyDeclarations = { scenario: jsonAttribute("scenario") };

  declare scenario?: Scenario;

  protected readonly words = allWords();
  /** The author's scenario, resolved; its options stand in for the catalog's. */
  #authorsScenario?: Scenario;
  #models: string[] = [];
  #names: string[] = [];
  #usualInterruptions?: Interruptions;
  #slowdowns?: Slowdowns;
  #port?: Port;

  protected override migrate(edits: Edits): Edits {
    const migrated = ([key, entry]: [string, string]): [string, string][] => {
      if (Object.hasOwn(POWERS, key)) return [[String(POWERS[key]), PLAIN.format(Math.round(2 ** Number(entry)))]];
      // A link of format 1 ticks the catalog's offers by their position.
      const position = !this.#authorsScenario && /^fabric(\d)$/.exec(key)?.[1];
      if (position) return this.#ticks.slice(Number(position), Number(position) + 1).map((tick) => [tick, entry]);
      return [[Object.hasOwn(RENAMED, key) ? String(RENAMED[key]) : key, entry]];
    };
    return Object.fromEntries(Object.entries(edits).flatMap(migrated));
  }

  protected async load(work: Work): Promise<void> {
    const stated = needed(this.scenario) ?? this.embedded<Scenario>();
    this.#authorsScenario = stated && (await work.ask("resolve", stated));
    const known = catalog.list({ section: "models" }, this.scheduler).map(({ id }) => id);
    this.#models = [...new Set([this.#authorsScenario ? AUTHORS_MODEL : "llama-3.1-70b", ...known])];
    if (this.#authorsScenario) return;
    const { options } = await work.ask("resolve", ON_SPOT);
    this.#usualInterruptions = (options[0]?.plan as Plan | undefined)?.interruptions;
  }

  get #accelerator(): string {
    const { workload, accelerators } = this.#authorsScenario ?? {};
    return workload?.accelerator ?? accelerators?.[0]?.id ?? chosen(this.edits.accelerator, Object.keys(OFFERS));
  }

  get #options(): Alternative[] {
    return (
      this.#authorsScenario?.options ??
      Object.entries(OFFERS[this.#accelerator] ?? {}).map(([name, offer]) => ({ name, offer }))
    );
  }

  get #ticks(): string[] {
    return this.#options.map(({ name = "" }, index) => (this.#authorsScenario ? `fabric${index}` : tickOf(name)));
  }

  #isOn(key: string): boolean {
    return Boolean(this.edits[key] ?? (this.#authorsScenario || key === "spot" || TICKED_AT_FIRST.includes(key)));
  }

  protected async compute(work: Work): Promise<Comparison> {
    const [base, { edits }] = [this.#authorsScenario ?? PRESET, this];
    const model = chosen(edits.model, this.#models);
    const stated = base.workload.job as Job | undefined;
    const job = {
      ...(model === AUTHORS_MODEL ? stated : { use: model }),
      batchTokens: edits[BATCH] ?? stated?.batchTokens,
    };
    const workload = {
      ...base.workload,
      accelerator: this.#accelerator,
      job: stated || model !== AUTHORS_MODEL ? job : undefined,
      gpus: edits[GPUS] ?? base.workload.gpus,
      tokens: edits[TOKENS] ?? base.workload.tokens,
    };
    const picked = this.#options.filter((_, index) => this.#isOn(this.#ticks[index] ?? ""));
    if (!picked.length) refuse(this.#ticks[0] ?? "", "missing", this.say("pickOne"));
    const options = picked.flatMap((option) => [option, ...this.#onSpot(option)]);
    this.#names = options.map(({ name = "" }) => name);
    const result = await work.ask("compare", { ...base, workload, options });
    if (this.headless) return result;
    const port = isWinnerUnavailable(result) ? undefined : await portToTrainium(work, result, edits);
    [this.#port, this.#slowdowns] = [port, await attempt(() => efaSlowdowns(result, this.scheduler))];
    return result;
  }

  #onSpot({ name = "", offer }: Alternative): Alternative[] {
    const entry = typeof offer === "string" && this.#isOn("spot") && catalog.get(offer, this.scheduler);
    const [usual, perWeek] = [this.#usualInterruptions, this.edits.interruptions];
    const interruptions = usual && perWeek ? { ...usual, perWeek } : undefined;
    return entry && entry.section === "offers" && entry.spot
      ? [{ name: this.say("onSpot", { name }), offer, plan: { kind: "spot", interruptions } }]
      : [];
  }

  override get optionNames(): string[] {
    return this.issues.length || !this.result ? this.#names : namesIn(this.result.scenario);
  }

  verdict(result: Comparison): string {
    const [{ cheapest, lead, doubts }, best] = [result, winnerOf(result)];
    const values = {
      best: cheapest,
      total: this.format.compact(best?.presentValue ?? 0),
      duration: this.format.duration((result.scenario.workload.every ? best?.duration : best?.finish) ?? 0),
    };
    if (isWinnerUnavailable(result)) return this.say("verdictImpossible", values);
    const headline = this.say(doubts.length ? "trainingInDoubt" : "trainingVerdict", values);
    return Number(lead?.amount) ? `${headline} ${this.say("trainingLead", leadValues(this, lead))}` : headline;
  }

  subtitle({ scenario }: Comparison): string {
    const { workload, discountRate } = scenario;
    return [
      Number(workload.runs) > 1 && this.say("allRuns", { count: Number(workload.runs) }),
      isDiscounted(scenario) &&
        `${this.say("forTheRunDiscounted", { rate: this.format.percent(Number(discountRate)) })}.`,
      this.say("bandsNote"),
      !this.#authorsScenario &&
        this.#isOn("spot") &&
        this.say("spotNote", { restart: this.format.duration(Number(this.#usualInterruptions?.restart)) }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  grounds(result: Comparison): Grounds {
    return groundsOfComparison(this, result);
  }

  override explain({ path }: Issue): string {
    return this.#ticks.includes(path) ? this.say("pickOne") : "";
  }

  #doubling(key: string, word: Word, unit: Unit, value: unknown, [min, max, step]: [number, number, number]): View {
    const slider = { min, max, step, isLogarithmic: true };
    return figureField(this, { key, label: this.say(word), unit, value: value as Dec, slider });
  }

  controls(): View {
    if (!this.#models.length) return nothing;
    const { gpus, tokens, job } = (this.#authorsScenario ?? PRESET).workload;
    const { parameters, batchTokens = 2 ** 22 } = (job ?? {}) as Job;
    const choices = (ids: string[]): Choice[] =>
      ids.map((id) => [id, id || (parameters ? this.format.large(Number(parameters)) : this.say("asStated"))]);
    const tick = (key: string, label: string): View => check(this, { key, label }, this.#isOn(key));
    const interruptions = {
      key: "interruptions",
      label: this.say("interruptions"),
      unit: "number",
      value: Number(this.#usualInterruptions?.perWeek),
    } as const;
    return html`
      <div class="fields whole">
        ${select(this, { key: "model", label: this.say("model") }, chosen(this.edits.model, this.#models), choices(this.#models))}
        ${this.#authorsScenario ? nothing : select(this, { key: "accelerator", label: this.say("accelerator") }, this.#accelerator, choices(Object.keys(OFFERS)))}
      </div>
      ${this.#doubling(GPUS, "gpus", "number", gpus, [3, 13, 1])}
      ${tokens ? this.#doubling(TOKENS, "tokens", "large", tokens, [30, 44, 0.25]) : nothing}
      ${job ? this.#doubling(BATCH, "batch", "large", batchTokens, [18, 25, 1]) : nothing}
      ${this.#authorsScenario || !this.#isOn("spot") ? nothing : figureField(this, { ...interruptions, slider: { min: 0, max: 168, step: 1 } })}
      <fieldset class="ticks whole"><legend>${this.say("fabrics")}</legend>
        ${this.#options.map(({ name = "" }, index) => tick(this.#ticks[index] ?? "", name))}${this.#authorsScenario ? nothing : tick("spot", this.say("spot"))}
      </fieldset>`;
  }

  figures(result: Comparison): View {
    const [port, slowdowns] = [this.#port, this.#slowdowns];
    return html`
      ${pair(
        this,
        (width) => rangeChart(this, result, "cost", width),
        (width) => rangeChart(this, result, "time", width),
      )}
      ${slowdowns ? slowdownChart(this, slowdowns) : nothing}${port ? portView(this, port) : nothing}
      ${lineItems(this, result)}`;
  }
}
