// The catalog's cheapest ways to do the same work, ranked with the reader's own options.
import { html, nothing } from "lit";
import { CostError } from "../../../error.js";
import type { Alternative, Comparison, OptionResult, PlanKind, Scenario, Shortlist } from "../../../types.js";
import { type Choice, select } from "../../form/fields.js";
import { inPlainWords, reasonOf } from "../../messages/plain.js";
import { providerName } from "../../providers.js";
import { remarks } from "../../verdict/view.js";
import type { View } from "../../widget.js";
import type { Work } from "../../work/work.js";
import type { Calculator } from "../calculator.js";
import { planKey } from "../catalog-choices.js";
import { type Change, type Context, whole } from "../layout.js";
import { uniqueName, usualName } from "../names.js";
import { gpuChoices } from "../sections/accelerator.js";
import { factsOf } from "./answer.js";
import { once } from "./form.js";
import { icon } from "./icons.js";
import type { Pickers } from "./picker.js";

const TOP = 8;
const PLAN_FILTERS = [
  "on-demand",
  "reserved-1y",
  "reserved-3y",
  "capacity-block",
  "spot",
] as const satisfies PlanKind[];

/** An empty filter lets every offer through. The GPU's is the workload's until the reader sets it. */
type Filters = { accelerator?: string; provider: string; plan: string };

export class ShortlistPanel {
  #isOpen = false;
  #filters: Filters = { provider: "", plan: "" };
  #found?: { of: Comparison; list?: Shortlist; refusal?: string };

  constructor(private readonly calculator: Calculator) {}

  #acceleratorFor({ scenario }: Comparison): string {
    const { kind, accelerator = scenario.accelerators?.[0]?.id ?? "" } = scenario.workload;
    return this.#filters.accelerator ?? (kind === "inference" ? "" : accelerator);
  }

  async update(work: Work, of: Comparison): Promise<void> {
    const { host } = this.calculator;
    if (!this.#isOpen) return;
    const { provider, plan } = this.#filters;
    const offers = { accelerator: this.#acceleratorFor(of) || undefined, provider: provider || undefined };
    try {
      const request = { offers, plans: plan ? [plan as PlanKind] : undefined, top: TOP };
      this.#found = { of, list: await work.ask("shortlist", of.scenario, request, true) };
    } catch (error) {
      if (!(error instanceof CostError)) throw error;
      const isOfFilters = error.issues.every(({ path }) => /^\/(offers|plans)/.test(path));
      const reasons = error.issues.map((issue) => inPlainWords(host, "issue", issue));
      this.#found = { of, refusal: isOfFilters ? host.say("noOffers") : reasons.join(" ") };
    }
    host.requestUpdate();
  }

  #filterFields(result: Comparison, pickers: Pickers): View {
    const { host, context } = this.calculator;
    const field = (key: keyof Filters, label: string): Parameters<Pickers["view"]>[0] => ({
      key: `shortlist ${key}`,
      label,
      change: (value) => {
        this.#filters = { ...this.#filters, [key]: value };
        host.refresh();
      },
    });
    const any: Choice = ["", host.say("any")];
    const providers = context?.available.providers.map((id): Choice => [id, providerName(id)]) ?? [];
    const plans = PLAN_FILTERS.map((kind): Choice => {
      const months = { "reserved-1y": 12, "reserved-3y": 36 }[kind as string];
      return [kind, months ? host.say("plan.reservedFor", { months }) : host.say(`plan.${kind as "spot"}`)];
    });
    return html`<div class="fields filters">
      ${pickers.view(field("accelerator", host.say("countedIn")), this.#acceleratorFor(result), [any, ...gpuChoices(context as Context)])}
      ${pickers.view(field("provider", host.say("provider")), this.#filters.provider, [any, ...providers])}
      ${select(host, field("plan", host.say("plan")), this.#filters.plan, [any, ...plans])}
    </div>`;
  }

  #row(of: Comparison, ranked: Scenario, option: OptionResult, condition = ""): View {
    const { calculator } = this;
    const { host, context } = calculator;
    const found = ranked.options.find(({ name }) => name === option.name) ?? {};
    const isOwn = of.scenario.options.some(({ name }) => name === option.name);
    const name = isOwn ? option.name : (usualName(host, (context as Context).available, found) ?? option.name);
    const isThere = isOwn || (host.result?.scenario.options.some((own) => sourceOf(own) === sourceOf(found)) ?? false);
    const add = once(() => isThere || calculator.change(addition(context as Context, ranked, option.name)));
    const facts = factsOf(calculator, { ...of, scenario: ranked }, { ...option, index: ranked.options.indexOf(found) });
    return html`<tr><th scope="row">${name}<small>${[condition, ...facts].filter(Boolean).join(" · ")}</small></th>
      <td>${host.format.money(option.presentValue)}</td>
      <td><button type="button" class="outlined" part="button" aria-disabled=${isThere} aria-label=${isThere ? nothing : host.say("addOption", { name })} @click=${add}>${host.say(isThere ? "added" : "add")}</button></td></tr>`;
  }

  /** The offers that share a reason are named together. */
  #leftOut({ leftOut }: Shortlist): View {
    const { host } = this.calculator;
    const offers = leftOut.filter(({ index }) => index === undefined);
    const namesByReason = new Map<string, string[]>();
    for (const left of offers) {
      const reason = reasonOf(host, left);
      const name = host
        .withNames(left.id)
        .replace(/ (capacity-block|spot|reserved)/, (plan) => `,${plan.replace("-", " ")}`);
      namesByReason.set(reason, [...(namesByReason.get(reason) ?? []), name]);
    }
    const items = [...namesByReason].map(
      ([reason, names]) => html`<li>${names.join("; ")}<small>${reason}</small></li>`,
    );
    return offers.length
      ? html`<details class="more"><summary>${host.say("shortlistLeftOut", { count: offers.length })}</summary><ul class="left-out">${items}</ul></details>`
      : nothing;
  }

  #table(of: Comparison, list: Shortlist): View {
    const { host } = this.calculator;
    const conditional = list.cheaperIf.map(({ condition, option, scenario }) =>
      this.#row(of, scenario, option, host.say(`cheaperIf.${condition}`)),
    );
    return html`<table part="table">
        <thead><tr><th scope="col">${host.say("option")}</th><th scope="col">${host.say(Number(of.scenario.discountRate) ? "presentValue" : "total")}</th><th scope="col"><span class="unseen">${host.say("add")}</span></th></tr></thead>
        <tbody>${list.options.map((option) => this.#row(of, list.scenario, option))}</tbody>
        ${conditional.length ? html`<tbody part="cheaper-if"><tr><th class="group" scope="rowgroup" colspan="3">${host.say("cheaperIf")}</th></tr>${conditional}</tbody>` : nothing}
      </table>
      ${remarks(
        "doubts",
        list.doubts.map((doubt) => inPlainWords(host, "doubt", doubt)),
      )}${this.#leftOut(list)}`;
  }

  view(pickers: Pickers): View {
    const { host } = this.calculator;
    const { result } = host;
    if (!result) return nothing;
    const toggle = (): void => {
      [this.#isOpen, this.#found] = [!this.#isOpen, undefined];
      host.refresh();
    };
    const { of, list, refusal } = this.#found ?? {};
    const found =
      of && list ? this.#table(of, list) : html`<p class="note" role="status">${refusal ?? host.say("working")}</p>`;
    return html`<div class="finder">
      <button type="button" class="link" part="button" aria-expanded=${this.#isOpen} @click=${toggle}>${icon("search")}${host.say(this.#isOpen ? "hideShortlist" : "askShortlist")}</button>
      ${
        this.#isOpen
          ? html`<div part="shortlist" class="shortlist" role="group" aria-label=${host.say("shortlist")} aria-busy=${of !== result}>
              <p class="subheading" part="title">${host.say("shortlist")}</p>${this.#filterFields(result, pickers)}<div class="figure">${found}</div>
            </div>`
          : nothing
      }
    </div>`;
  }
}

/** Equal for two options that rent the same machine in the same way. */
const sourceOf = ({ offer, plan, api, sharing }: Alternative): string =>
  [whole(offer).id ?? whole(api).id, planKey(whole(plan)), sharing === "shared"].join();

/** Adds an option by its id, so that the form can change it, and with the option that bridges its start. */
function addition({ host, available }: Context, ranked: Scenario, rankedName: string): Change {
  return ({ options }) => {
    const add = (wanted?: string): string | undefined => {
      const found = ranked.options.find((option) => option.name === wanted);
      if (!found || (wanted !== rankedName && options.some(({ name }) => name === wanted))) return wanted;
      const { kind = "on-demand", months, scope, prepay, startMonth } = whole(found.plan);
      const plan: Alternative["plan"] = { kind, months, scope, prepay, startMonth };
      const source = found.api ? { api: whole(found.api).id } : { offer: whole(found.offer).id, plan };
      const taken = options.map(({ name }) => name);
      const option: Alternative = {
        name: uniqueName(usualName(host, available, found) ?? rankedName, taken),
        ...source,
        sharing: found.sharing === "shared" ? found.sharing : undefined,
        utilization: found.utilization,
      };
      options.push(option);
      option.bridge = add(found.bridge);
      return option.name;
    };
    add(rankedName);
  };
}
