// "Embed this": the HTML that shows the calculator's result on another page.
import { html } from "lit";
import { renderEmbed } from "../../../embed/html.js";
import type { Comparison, Scenario } from "../../../types.js";
import { entered } from "../../form/fields.js";
import { button, copy } from "../../page/take-away.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";

export class EmbedPanel {
  #prices: "pinned" | "current" = "pinned";
  #made?: { result: Comparison; prices: string; tags: string };
  #copiedTags = "";

  constructor(private readonly calculator: Calculator) {}

  /** The options get the names that the calculator shows, as an embed has no table of names. */
  #named(scenario: Scenario, { scenario: resolved }: Comparison): Scenario {
    const { host } = this.calculator;
    const options = scenario.options.map((option, index) => ({
      ...option,
      name: host.withNames(resolved.options[index]?.name ?? ""),
      ...(option.bridge && { bridge: host.withNames(option.bridge) }),
    }));
    return new Set(options.map(({ name }) => name)).size === options.length ? { ...scenario, options } : scenario;
  }

  /** Current prices need a scenario that still names the built-in catalog's entries. */
  #canFollowPrices(result: Comparison): boolean {
    return !this.calculator.host.catalog && !this.calculator.isPinned(result);
  }

  #tags(result: Comparison): string {
    const { host, json } = this.calculator;
    const prices = this.#canFollowPrices(result) ? this.#prices : "pinned";
    if (this.#made?.result === result && this.#made.prices === prices) return this.#made.tags;
    const scenario = this.#named(prices === "current" ? JSON.parse(json) : result.scenario, result);
    const locale = host.format.locale;
    this.#made = { result, prices, tags: renderEmbed(scenario, { prices, locale }) };
    return this.#made.tags;
  }

  view(result: Comparison): View {
    const { host } = this.calculator;
    const tags = this.#tags(result);
    const copyTags = async (): Promise<void> => {
      host.shadowRoot?.querySelector<HTMLTextAreaElement>("#embed")?.select();
      if (await copy(tags)) this.#copiedTags = tags;
      host.requestUpdate();
    };
    const choose = (event: Event): void => {
      this.#prices = entered(event) === "current" ? "current" : "pinned";
      host.requestUpdate();
    };
    const choice = (prices: "pinned" | "current", isOpen: boolean): View =>
      html`<label class="check"><input type="radio" name="prices" value=${prices} .checked=${this.#made?.prices === prices} ?disabled=${!isOpen} @change=${choose}>${host.say(`embed.${prices}`)}</label>`;
    return html`<div class="block" part="embed">
      <label class="subheading" for="embed">${host.say("embedTags")}</label>
      <div role="radiogroup" aria-label=${host.say("embedPrices")}>${choice("pinned", true)}${choice("current", this.#canFollowPrices(result))}</div>
      <textarea id="embed" part="input" rows="6" readonly .value=${tags}></textarea>
      <p class="note">${host.say("embedNote")}</p>
      ${button(host.say(this.#copiedTags === tags ? "tagsCopied" : "copyTags"), copyTags)}
    </div>`;
  }
}
