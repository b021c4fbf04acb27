import { html, nothing, type PropertyDeclarations } from "lit";
import { breakdown, compare, sensitivity } from "../api.js";
import type { CompareProps } from "../element-types.js";
import { at } from "../labels.js";
import type { Breakdown, Comparison, Scenario, Sensitivity, Sweep } from "../types.js";
import {
  breakdownChart,
  cumulativeChart,
  horizonOf,
  lineItems,
  utilizationChart,
  utilizationCurve,
  verdictOf,
} from "./comparison-views.js";
import { editor } from "./fields.js";
import { pair } from "./figure.js";
import { type Bands, simulateInPieces, tornadoChart, uncertaintyChart } from "./risk-views.js";
import { parseSliders, Sliders } from "./sliders.js";
import { attempt, parseJson, type View, Widget } from "./widget.js";

const PRESET: Scenario = {
  atHorizon: "work-continues",
  workload: { gpus: 256, utilization: "70%" },
  options: [
    { name: "Owning", server: "hgx-h100", facility: "us-colo", residualShare: "25%" },
    { name: "AWS on demand", offer: "aws/p5.48xlarge" },
    { name: "AWS reserved", offer: "aws/p5.48xlarge", plan: "reserved-3y" },
  ],
};
/** Shown where the author names none and the scenario has them. */
const USUAL_SLIDERS = ["/workload/utilization", "/workload/gpus", "/options/0/server/price", "/options/1/offer/hourly"];
/** The entry that holds the whole scenario. */
const WHOLE = "/";

/** An attribute that is a switch, or JSON. */
const switchOrJson = (text: string | null): unknown =>
  text?.trimStart().startsWith("{") ? attempt(() => parseJson(text)) : text !== null;

export class CompareElement extends Widget<Comparison> {
  static override properties: PropertyDeclarations = {
    scenario: { type: Object },
    sliders: {},
    tornado: { type: Boolean },
    uncertainty: { converter: switchOrJson },
    editable: { type: Boolean },
  };

  declare scenario: CompareProps["scenario"];
  declare sliders: CompareProps["sliders"];
  declare tornado: CompareProps["tornado"];
  declare uncertainty: CompareProps["uncertainty"];
  declare editable: CompareProps["editable"];

  #text = "";
  #sliders?: Sliders;
  #sums: Breakdown[] = [];
  #curve?: Sweep;
  #sensitivity?: Sensitivity;
  #bands?: Bands;

  override edit(key: string, value: string): void {
    if (key !== WHOLE) {
      super.edit(key, value);
      return;
    }
    // The sliders' entries were for the scenario before this one.
    this.edits = { [WHOLE]: value };
    this.lastEdit = key;
    this.reload();
  }

  protected load(): void {
    const typed = this.editable ? this.edits[WHOLE] : undefined;
    this.#text = typed ?? JSON.stringify(this.scenario ?? this.embedded() ?? PRESET, null, 2);
    const source = parseJson<Scenario>(this.#text);
    const named = this.sliders == null ? undefined : parseSliders(this.sliders);
    // A provider's tariffs are looked up only for what the workload states.
    const unstated = ["egress", "storage"].filter((key) => named?.some(({ path }) => path === `/workload/${key}`));
    const { scenario } = compare({
      ...source,
      workload: { ...Object.fromEntries(unstated.map((key) => [key, 0])), ...source?.workload },
    });
    this.#sliders = new Sliders(
      scenario,
      named ?? USUAL_SLIDERS.filter((path) => at(scenario, path) !== undefined).map((path) => ({ path })),
    );
  }

  protected compute(): Comparison {
    const result = compare(this.#sliders?.apply(this.edits) ?? PRESET);
    if (!this.headless) [this.#sums, this.#curve] = [breakdown(result), utilizationCurve(result)];
    return result;
  }

  protected override settled(): void {
    const { result, uncertainty } = this;
    if (!result) return;
    this.#sensitivity = this.tornado ? attempt(() => sensitivity(result.scenario)) : undefined;
    if (!uncertainty) return;
    const request = {
      ranges: this.#sliders?.ranges(result.scenario) ?? {},
      ...(uncertainty === true ? {} : uncertainty),
    };
    simulateInPieces(result.scenario, request, () => this.result === result && this.isConnected).then(
      (bands) => {
        this.#bands = bands ?? this.#bands;
        this.requestUpdate();
      },
      (error: Error) => {
        this.#bands = undefined;
        console.error(`gpucost-compare cannot show its uncertainty: ${error.message}`);
      },
    );
  }

  protected verdict(result: Comparison): string {
    return verdictOf(this, result, this.#sums);
  }

  protected subtitle({ scenario }: Comparison): string {
    return horizonOf(this, scenario);
  }

  protected controls(): View {
    return html`${this.editable ? editor(this, { key: WHOLE, label: this.say("scenario") }, this.#text) : nothing}${this.#sliders?.view(this, this.result?.scenario)}`;
  }

  protected override actions(): View {
    const pin = (): void => this.edit(WHOLE, JSON.stringify(this.result?.scenario, null, 2));
    return this.editable && this.result
      ? html`<button type="button" @click=${pin}>${this.say("pin")}</button>`
      : nothing;
  }

  protected figures(result: Comparison): View {
    const [curve, bars, bands] = [this.#curve, this.tornado && this.#sensitivity, this.uncertainty && this.#bands];
    const isOngoing = result.scenario.workload.kind !== "training";
    return html`
      ${isOngoing ? pair(this, (width) => cumulativeChart(this, result, this.#sums, width), curve && ((width) => utilizationChart(this, result, curve, width))) : nothing}
      ${breakdownChart(this, result, this.#sums, this.say("breakdown"))}
      ${bars || bands ? pair(this, bars && ((width) => tornadoChart(this, result.scenario, bars, width)), bands && ((width) => uncertaintyChart(this, bands, width))) : nothing}
      ${lineItems(this, result)}`;
  }
}
