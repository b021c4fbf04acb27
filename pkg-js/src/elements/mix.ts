import { html, nothing, type PropertyDeclarations } from "lit";
import { analyzeMix, compare, demandShape, readDemand } from "../api.js";
import type { ScenarioProps } from "../element-types.js";
import type { DateOrder, Demand, Issue, MixAnalysis, Scenario, ShapeKind } from "../types.js";
import { horizonOf } from "./comparison-views.js";
import { chosen, select } from "./fields.js";
import { warningList } from "./figure.js";
import { curveChart, demandChart } from "./mix-views.js";
import { parseSliders, Sliders } from "./sliders.js";
import { type View, Widget } from "./widget.js";

const PRESET: Scenario = {
  atHorizon: "work-continues",
  workload: { accelerator: "h100-sxm" },
  options: [
    {
      name: "Mix",
      parts: [
        { name: "Owned", server: "hgx-h100", facility: "us-colo", residualShare: "25%" },
        { name: "Reserved", offer: "aws/p5.48xlarge", plan: "reserved-3y" },
        { name: "On demand", offer: "aws/p5.48xlarge" },
      ],
    },
  ],
};
const PRESET_SLIDERS = [
  { path: "/options/0/parts/0/server/price", label: "Server price" },
  { path: "/options/0/parts/1/plan/hourly", label: "Reserved, an hour" },
  { path: "/options/0/parts/2/offer/hourly", label: "On demand, an hour" },
];
const SHAPES: ShapeKind[] = ["office-hours", "base-with-bursts", "weeks-on-and-off"];
const FILE = "file";

export class MixElement extends Widget<MixAnalysis> {
  static override properties: PropertyDeclarations = { scenario: { type: Object }, sliders: {} };

  declare scenario: ScenarioProps["scenario"];
  declare sliders: ScenarioProps["sliders"];

  #sliders?: Sliders;
  #current?: Scenario;
  #warnings: Issue[] = [];
  /** It stays out of the entries, and so out of a share link. */
  #file?: { bytes: ArrayBuffer; demand?: Demand; order?: string };
  /** The author's own trace, which is shown until the reader picks another. */
  #stated?: Demand;
  #shown?: Demand;

  constructor() {
    super();
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files[0]);
    });
  }

  async #open(file?: File): Promise<void> {
    if (!file) return;
    this.#file = { bytes: await file.arrayBuffer() };
    this.edits = { ...this.edits, order: "" };
    this.edit("shape", FILE);
  }

  protected load(): void {
    const stated = this.scenario ?? this.embedded<Scenario>();
    const source = stated ?? PRESET;
    const hours = source.workload?.hourlyGpus;
    this.#stated = hours && readDemand(["hour,gpus", ...hours.map((gpus, hour) => `${hour},${gpus}`)].join("\n"));
    // Any trace resolves the prices, and a short one is quick.
    const { scenario, warnings } = compare({
      ...source,
      workload: { ...source.workload, hourlyGpus: [64, 64, 64, 64, 72] },
    });
    this.#warnings = warnings.filter(({ code }) => code !== "mostly-idle");
    this.#sliders = new Sliders(scenario, parseSliders(this.sliders ?? (stated ? [] : PRESET_SLIDERS)));
  }

  get #sources(): string[] {
    return [...(this.#stated ? [""] : []), ...SHAPES, ...(this.#file ? [FILE] : [])];
  }

  #demand(): Demand {
    const [source, file, order] = [chosen(this.edits.shape, this.#sources), this.#file, this.edits.order];
    if (source !== FILE || !file)
      return (!source && this.#stated) || demandShape({ kind: source as ShapeKind, peak: 256, base: 96 });
    if (!file.demand || file.order !== order)
      file.demand = readDemand(file.bytes, { dateOrder: (order || undefined) as DateOrder });
    file.order = order;
    return file.demand;
  }

  protected compute(): MixAnalysis {
    const [demand, scenario] = [this.#demand(), this.#sliders?.apply(this.edits) ?? PRESET];
    const result = analyzeMix({ ...scenario, workload: { ...scenario.workload, hourlyGpus: demand.hourlyGpus } });
    // Comparing on the short trace writes the reader's entries out as plain figures.
    [this.#shown, this.#current] = [demand, compare(scenario).scenario];
    return result;
  }

  protected verdict({ mix, ownAll, rentAll }: MixAnalysis): string {
    const [total = "", owning = "", renting = ""] = [mix.presentValue, ownAll?.saving, rentAll?.saving].map((amount) =>
      amount ? this.format.compact(amount) : "—",
    );
    return this.say("mixVerdict", { total, ownAll: owning, rentAll: renting });
  }

  protected subtitle(): string {
    return this.#current ? horizonOf(this, this.#current) : "";
  }

  protected controls(): View {
    const name = (source: string): string =>
      source === FILE ? this.say("yourFile") : source ? this.say(`shape.${source as ShapeKind}`) : this.say("demand");
    const needsOrder = this.edits.order || this.issues.some(({ path }) => path === "/dateOrder");
    const orders: [string, string][] = [
      ["", "—"],
      ["dmy", this.say("dayFirst")],
      ["mdy", this.say("monthFirst")],
    ];
    return html`
      <div class="drop whole" part="drop">
        <label for="file">${this.say("file")}</label>
        <input type="file" id="file" aria-describedby="about" @change=${(event: Event) => this.#open((event.target as HTMLInputElement).files?.[0])}>
        <span class="quiet" id="about">${this.say("fileNote")}</span>
      </div>
      <div class="whole">${select(
        this,
        { key: "shape", label: this.say("sample") },
        chosen(this.edits.shape, this.#sources),
        this.#sources.map((source) => [source, name(source)]),
      )}</div>
      ${needsOrder ? select(this, { key: "order", label: this.say("dateOrder") }, this.edits.order ?? "", orders) : nothing}
      ${this.#sliders?.view(this, this.#current)}`;
  }

  protected figures(result: MixAnalysis): View {
    if (!this.#shown) return nothing;
    return html`${demandChart(this, result, this.#shown)}${result.curve.length > 1 ? curveChart(this, result) : nothing}
      ${warningList(this, [...this.#shown.warnings, ...this.#warnings])}`;
  }
}
