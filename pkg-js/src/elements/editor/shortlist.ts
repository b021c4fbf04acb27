import { html, nothing } from "lit";
import { CostError } from "../../error.js";
import type { Alternative, Comparison, Shortlist } from "../../types.js";
import { inPlainWords } from "../form/plain.js";
import { button } from "../page/take-away.js";
import type { Host, View } from "../widget.js";
import type { Work } from "../work/work.js";
import { type Change, whole } from "./layout.js";

const TOP = 8;

/** The catalog's cheapest ways to do the same work, ranked with the reader's own options. */
export class ShortlistPanel {
  isOpen = false;
  #found?: { of: Comparison; accelerator: string; list?: Shortlist; refusal?: string };

  constructor(
    private readonly host: Host,
    private readonly change: (change: Change) => void,
  ) {}

  toggle(): void {
    [this.isOpen, this.#found] = [!this.isOpen, undefined];
    this.host.refresh();
  }

  async update(work: Work, of: Comparison): Promise<void> {
    if (!this.isOpen) return;
    const { scenario } = of;
    const accelerator = scenario.workload.accelerator ?? scenario.accelerators?.[0]?.id ?? "";
    const request = { offers: accelerator ? { accelerator } : {}, top: TOP };
    try {
      this.#found = { of, accelerator, list: await work.ask("shortlist", scenario, request, true) };
    } catch (error) {
      if (!(error instanceof CostError)) throw error;
      const refusal = error.issues.map((issue) => inPlainWords(this.host, "issue", issue, true)).join(" ");
      this.#found = { of, accelerator, refusal };
    }
    this.host.requestUpdate();
  }

  view(result: Comparison): View {
    const { host } = this;
    if (!this.isOpen) return nothing;
    const { of, accelerator = "", list, refusal } = this.#found ?? {};
    const isOwn = (name: string): boolean => result.options.some((option) => option.name === name);
    const row = ({ name, presentValue }: Shortlist["options"][number]): View =>
      html`<tr><th scope="row">${name}</th><td>${host.format.money(presentValue)}</td>
        <td>${isOwn(name) || !list ? host.say("yours") : button(host.say("add"), () => this.change(addition(list, name)), of !== result)}</td></tr>`;
    const ranking =
      list &&
      html`
      <table part="table">
        <thead><tr><th scope="col">${host.say("option")}</th><th scope="col">${host.say(Number(result.scenario.discountRate) ? "presentValue" : "total")}</th><th scope="col"><span class="unseen">${host.say("add")}</span></th></tr></thead>
        <tbody>${list.options.map(row)}</tbody>
      </table>
      ${list.doubts.length ? html`<ul class="doubts">${list.doubts.map((doubt) => html`<li>${inPlainWords(host, "doubt", doubt, true)}</li>`)}</ul>` : nothing}
      <p class="note">${host.say("shortlistNote", { accelerator, count: list.leftOut.length })}</p>`;
    return html`<div part="shortlist" class="shortlist ${of === result ? "" : "earlier"}">
      <p class="heading" part="title">${host.say("shortlist")}</p>
      ${ranking ?? html`<p class="note">${refusal ?? host.say("working")}</p>`}
    </div>`;
  }
}

/** By its id, so that the editor can change it, and with the option that bridges its start. */
function addition({ scenario: ranked }: Shortlist, name: string): Change {
  return ({ options }) => {
    const add = (wanted?: string): void => {
      const found = ranked.options.find((option) => option.name === wanted);
      if (!found || options.some((option) => option.name === wanted)) return;
      const { kind = "on-demand", months, scope, prepay, startMonth } = whole(found.plan);
      const plan: Alternative["plan"] = { kind, months, scope, prepay, startMonth };
      const source = found.api ? { api: whole(found.api).id } : { offer: whole(found.offer).id, plan };
      options.push({ name: wanted, ...source, bridge: found.bridge });
      add(found.bridge);
    };
    add(name);
  };
}
