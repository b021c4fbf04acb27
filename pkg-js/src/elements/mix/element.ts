import { html, nothing, type PropertyDeclarations } from "lit";
import { demandShape } from "../../api.js";
import { countedIn } from "../../counted-in.js";
import type { MixProps, ScenarioProps } from "../../element-types.js";
import { CostError } from "../../error.js";
import { at } from "../../labels.js";
import type { Demand, Issue, MixAnalysis, Offer, Scenario, Server, ShapeKind } from "../../types.js";
import { isBlocking, warningList, warningsInWords } from "../charts/figure.js";
import { takeDrops } from "../form/drop-zone.js";
import { type Choice, check, chosen, select } from "../form/fields.js";
import { type Figure, figureField } from "../form/figure-field.js";
import { put } from "../form/put.js";
import { inSentences, parseSliders, Sliders } from "../form/sliders.js";
import { formStyles } from "../form/styles.js";
import { listed, type WorkloadPath } from "../kinds.js";
import { type Edits, quotesAFile, WITHHELD } from "../page/link.js";
import { jsonAttribute, needed } from "../page/settings.js";
import { type Grounds, groundsOf } from "../verdict/grounds.js";
import { horizonOf } from "../verdict/headline.js";
import { type View, Widget } from "../widget.js";
import { allWords } from "../words.js";
import type { Work } from "../work/work.js";
import { READING_KEYS, UsageFile } from "./file.js";
import { fileFields, fileZone, whatWasRead } from "./file-view.js";
import { holdsNodes, mixHeadline, mixOf } from "./headline.js";
import { curveChart, demandChart, scheduleView } from "./views.js";

const PRESET: Scenario = {
  workload: { accelerator: "h100-sxm" },
  options: [
    {
      name: "Mix",
      parts: [
        { name: "Owned", server: "hgx-h100", facility: "us-colo" },
        { name: "Reserved", offer: "aws/p5.48xlarge", plan: "reserved-3y" },
        { name: "On demand", offer: "aws/p5.48xlarge" },
      ],
    },
  ],
};
const PRESET_SLIDERS = [
  { path: "/options/0/parts/0/server/price", label: "Server price" },
  { path: "/options/0/parts/1/plan/hourly", label: "Reserved" },
  { path: "/options/0/parts/2/offer/hourly", label: "On demand" },
];
const SHAPES = listed<ShapeKind>({ "office-hours": true, "base-with-bursts": true, "weeks-on-and-off": true });
const FILE = "file";
const GROWTH = "/workload/growth" satisfies WorkloadPath;
const FILE_KEYS = [...READING_KEYS.map((key) => `/${key}`), WITHHELD];

type Shown = Pick<Demand, "hourlyGpus" | "warnings"> & Partial<Demand>;

export class MixElement extends Widget<MixAnalysis> {
  static override styles = [...Widget.styles, formStyles];
  static override properties: PropertyDeclarations = {
    scenario: jsonAttribute("scenario"),
    sliders: {},
    billReader: { attribute: "bill-reader" },
  };

  declare scenario: ScenarioProps["scenario"];
  declare sliders: ScenarioProps["sliders"];
  declare billReader: MixProps["billReader"];

  protected readonly words = allWords();
  #sliders?: Sliders;
  #file?: UsageFile;
  /** The author's own trace, which is shown until the reader picks another. */
  #authorsDemand?: Shown;
  #shown?: { demand: Shown; scenario: Scenario; source: string };

  constructor() {
    super();
    takeDrops(this, (files) => this.#open(files));
  }

  /** Keeps the choices that a link holds for its missing file, and drops those that were made for an earlier file. */
  #open(files: File[]): void {
    if (!files.length) return;
    const kept = Object.entries(this.edits).filter(([key]) => this.#lacksFile || !FILE_KEYS.includes(key));
    this.#file = new UsageFile(files);
    this.dispatch({ kind: "replace-all", edits: { ...Object.fromEntries(kept), shape: FILE } });
    this.cause = FILE;
  }

  protected override migrate({ order, ...edits }: Edits): Edits {
    return order ? { ...edits, "/dateOrder": order } : edits;
  }

  protected async load(work: Work): Promise<void> {
    const stated = needed(this.scenario) ?? this.embedded<Scenario>();
    const source = stated ?? PRESET;
    const { hourlyGpus } = source.workload ?? {};
    this.#authorsDemand = Array.isArray(hourlyGpus)
      ? { hourlyGpus: hourlyGpus as Shown["hourlyGpus"], warnings: [] }
      : undefined;
    // Prices do not depend on the trace.
    const resolved = await work.ask("resolve", { ...source, workload: { ...source.workload, hourlyGpus: [1] } });
    this.#sliders = await Sliders.on(
      work,
      resolved,
      parseSliders(this.sliders ?? (stated ? [] : PRESET_SLIDERS)),
      inSentences(this),
    );
  }

  get #sources(): string[] {
    return [...(this.#authorsDemand ? [""] : []), ...SHAPES, ...(this.#file ? [FILE] : [])];
  }

  get #source(): string {
    return chosen(this.edits.shape, this.#sources);
  }

  get #lacksFile(): boolean {
    return this.edits.shape === FILE && !this.#file;
  }

  /** Whether the result is from before the reader's file, or from before a choice that the file refuses. */
  get #isOfEarlierDemand(): boolean {
    return this.#source === FILE && this.#file?.reading?.demand !== this.#shown?.demand;
  }

  async #demand(work: Work): Promise<Shown> {
    const source = this.#source;
    if (source !== FILE || !this.#file)
      return (!source && this.#authorsDemand) || demandShape({ kind: source as ShapeKind, peak: 256, base: 96 });
    const { demand, issues } = await this.#file.read(work, this.edits, this.billReader);
    if (!demand) throw new CostError(issues.map((issue) => ({ ...issue, path: issue.path || FILE })));
    return demand;
  }

  protected async compute(work: Work): Promise<MixAnalysis> {
    const [sliders, { edits }] = [this.#sliders as Sliders, this];
    const scenario = sliders.apply(edits);
    await sliders.follow(work, scenario);
    const demand = await this.#demand(work);
    const { hourlyGpus, largestJob = scenario.workload.largestJob, level = scenario.workload.level } = demand;
    const growth = edits[GROWTH] ?? scenario.workload.growth;
    const accelerator = countedIn(scenario, demand);
    // The size of a job that was assumed for the author's demand says nothing of the reader's.
    if (scenario.workload.assumed?.jobGpus) put(scenario, "/workload/jobGpus", "");
    scenario.workload = { ...scenario.workload, accelerator, hourlyGpus, largestJob, level, growth };
    const mix = mixOf(scenario);
    if (mix && edits.resize !== undefined) mix.resize = Boolean(edits.resize);
    const result = await work.ask("analyzeMix", scenario);
    this.#shown = { demand, scenario, source: this.#source };
    return result;
  }

  override figureAt(path: string): Figure | undefined {
    return this.#sliders?.figureAt(this, path) ?? super.figureAt(path);
  }

  protected override get entryCurrency(): string | undefined {
    return this.#sliders?.currency;
  }

  verdict(result: MixAnalysis): string {
    return mixHeadline(this, result, this.#shown?.scenario);
  }

  subtitle(): string {
    const scenario = this.#shown?.scenario;
    if (!scenario) return "";
    const machines = mixOf(scenario)?.parts?.map(({ name = "", server, offer }) => {
      const { id, gpus, accelerator } = (server ?? offer) as Server | Offer;
      return `${id ?? name} (${gpus} × ${accelerator ?? "GPU"})`;
    });
    return `${horizonOf(this, scenario)}. ${this.say("pricedAs", { machines: [...new Set(machines)].join(", ") })}`;
  }

  grounds(result: MixAnalysis): Grounds {
    if (this.#isOfEarlierDemand) return groundsOf(this, result, []);
    const { demand, scenario } = this.#shown ?? {};
    const priced = scenario?.workload.accelerator ?? scenario?.accelerators?.[0]?.id;
    // A GB200 is no B200, and an L40S no L4.
    const namesFamily = new RegExp(`(?<![a-z])${priced?.split("-")[0]?.replace(/\W/g, "")}(?!\\d)`, "i");
    // A bill's other types have been converted, and its warning says how.
    const types = demand?.accelerator ? [demand.accelerator] : (demand?.gpuTypes ?? []);
    const others = types.filter((type) => !namesFamily.test(type));
    return groundsOf(this, { ...result, scenario }, [
      ...warningsInWords(this, [...(demand?.warnings ?? []), ...result.warnings.filter(isDoubt)]),
      ...(priced && others.length ? [this.say("otherGpus", { types: others.join(", "), priced })] : []),
    ]);
  }

  override notices(): string[] {
    const [sliders, { edits }] = [this.#sliders, this];
    const lacksChoice = edits.shape === FILE && edits[WITHHELD] && !quotesAFile(edits);
    return [
      ...super.notices(),
      ...(this.#lacksFile ? [this.say("lacksFile")] : []),
      ...(lacksChoice ? [this.say("lacksChoice")] : []),
      ...(sliders
        ? [...sliders.misspelt(this), ...this.unused([...sliders.paths, ...FILE_KEYS, GROWTH, "shape", "resize"])]
        : []),
    ];
  }

  /** The core's remedy for a bill or a workbook is one for programmers. */
  override explain({ path, values }: Issue): string {
    return path === FILE && values?.remedy?.includes("gpucost/import") ? this.say("noBillReader") : "";
  }

  override linkNote(): string {
    return this.#source === FILE ? this.say("linkLacksFile") : "";
  }

  controls(): View {
    const [sliders, file, source] = [this.#sliders, this.#file, this.#source];
    if (!sliders) return nothing;
    const name = (each: string): string =>
      each === FILE
        ? `${this.say("yourFile")}: ${file?.name}`
        : this.say(each ? `shape.${each as ShapeKind}` : "authorsTrace");
    const sources = this.#sources.map((each): Choice => [each, name(each)]);
    const growth = {
      key: GROWTH,
      label: this.say("growth"),
      unit: "share",
      value: Number(at(sliders.base, GROWTH) ?? 0),
    } as const;
    const resizes = Boolean(this.edits.resize ?? mixOf(sliders.base)?.resize);
    return html`
      ${fileZone(this, Boolean(this.billReader), (files) => this.#open(files))}
      ${source === FILE && file?.reading ? html`${whatWasRead(this, file.name, file.reading)}${fileFields(this, file)}` : nothing}
      <div class="fields whole">
        ${select(this, { key: "shape", label: this.say("sample") }, source, sources)}
        ${sliders.paths.includes(GROWTH) ? nothing : figureField(this, { ...growth, usual: { min: -0.5, max: 1, step: 0.05 } })}
        ${check(this, { key: "resize", label: this.say("resize") }, resizes)}
      </div>
      ${sliders.view(this)}`;
  }

  figures(result: MixAnalysis): View {
    if (!this.#shown) return nothing;
    const { demand, scenario } = this.#shown;
    const holds = mixOf(scenario)?.parts?.map(holdsNodes) ?? [];
    const warnings = result.warnings.filter((warning) => !isDoubt(warning));
    return html`${demandChart(this, result, demand.hourlyGpus, holds, scenario)}${scheduleView(this, result, scenario)}
      ${result.curve.length > 1 ? curveChart(this, result, holds) : nothing}
      ${this.#isOfEarlierDemand ? nothing : warningList(this, warnings)}`;
  }
}

const isDoubt = (warning: Issue): boolean => isBlocking(warning) || warning.path.startsWith("/workload/hourlyGpus");
