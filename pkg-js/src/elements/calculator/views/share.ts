// The main action: a link, with every export behind it.
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { toCsv, toMarkdown } from "../../../api.js";
import { savePicture } from "../../charts/save.js";
import { verdictChart } from "../../compare/bars.js";
import { copyLink } from "../../frame.js";
import { button, download } from "../../page/take-away.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";
import { EmbedPanel } from "./embed.js";
import { icon } from "./icons.js";
import { WorkbookDownload } from "./workbook.js";

export class ShareDialog {
  readonly #workbook: WorkbookDownload;
  readonly #embed: EmbedPanel;
  #isOpen = false;
  #showsEmbed = false;

  constructor(private readonly calculator: Calculator) {
    this.#workbook = new WorkbookDownload(calculator.host);
    this.#embed = new EmbedPanel(calculator);
  }

  #show(isOpen: boolean): void {
    [this.#isOpen, this.#showsEmbed] = [isOpen, false];
    this.calculator.host.requestUpdate();
  }

  readonly #present = (dialog?: Element): void =>
    queueMicrotask(() => {
      if (dialog instanceof HTMLDialogElement && !dialog.open) dialog.showModal();
    });

  button(): View {
    const { host } = this.calculator;
    return html`<button type="button" class="primary" part="button" aria-haspopup="dialog" ?disabled=${!host.result || host.issues.length > 0} @click=${() => this.#show(true)}>${icon("share")}${host.say("share")}</button>`;
  }

  view(): View {
    const { calculator } = this;
    const { host } = calculator;
    const { result, copied } = host;
    if (!this.#isOpen || !result) return nothing;
    const close = (): void => host.shadowRoot?.querySelector("dialog")?.close();
    const closeFromBackdrop = ({ target, currentTarget }: Event): void => {
      if (target === currentTarget) close();
    };
    const print = (): void => {
      close();
      window.print();
    };
    const toggleEmbed = (): void => {
      this.#showsEmbed = !this.#showsEmbed;
      host.requestUpdate();
    };
    const isPinned = calculator.isPinned(result);
    return html`<dialog aria-labelledby="share" ${ref(this.#present)} @close=${() => this.#show(false)} @click=${closeFromBackdrop}>
      <div part="actions">
        <p class="title" id="share" part="title">${host.say("shareTitle")}</p>
        <div class="link-row">
          <button type="button" class="primary" part="button" @click=${() => copyLink(host)}>${host.say(copied === "copied" ? "copied" : "copyLink")}</button>
          <input type="text" class="words" part="input" readonly aria-label=${host.say("link")} .value=${host.link}>
        </div>
        <p class="note" role="status">${host.say(copied && copied !== "copied" ? copied : "linkNote")}</p>
        <p class="note">${host.say(isPinned ? "pinned" : "pinNote")}
          <button type="button" class="link" part="button" aria-disabled=${isPinned} @click=${() => isPinned || calculator.pin(result)}>${host.say("pin")}</button></p>
        <p class="subheading block">${host.say("takeAway")}</p>
        <div class="exports">
          ${button(host.say("printReport"), print, !host.isCurrent)}${this.#workbook.button(result)}
          ${download(host, "CSV", "comparison.csv", () => toCsv(result))}
          ${download(host, "Markdown", "comparison.md", () => toMarkdown(result))}
          ${download(host, host.say("scenarioFile"), "scenario.json", () => JSON.stringify(result.scenario, null, 2))}
          ${(["SVG", "PNG"] as const).map((kind) => button(host.say("chartAs", { kind }), () => savePicture(host, verdictChart(host, result).picture, kind), !host.isCurrent))}
          ${button(host.say("embed"), toggleEmbed, !host.isCurrent)}
        </div>
        ${this.#workbook.failure()}${this.#showsEmbed ? this.#embed.view(result) : nothing}
        <button type="button" class="bare remove" part="button" aria-label=${host.say("close")} @click=${close}>${icon("close")}</button>
      </div>
    </dialog>`;
  }
}
