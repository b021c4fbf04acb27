import { html, nothing } from "lit";
import type { CompareProps } from "../../../element-types.js";
import { CostError } from "../../../error.js";
import type { Comparison } from "../../../types.js";
import { button, save } from "../../page/take-away.js";
import type { View, Widget } from "../../widget.js";
import { scriptBeside } from "../../work/module.js";
import { Thread } from "../../work/thread.js";

const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** The calculator's workbook. Its script is loaded only when the reader asks for one. */
export class WorkbookDownload {
  #isBusy = false;
  #failure?: { of: Comparison; text: string };

  constructor(readonly host: Widget<Comparison> & Pick<CompareProps, "workbook">) {}

  async #download(result: Comparison): Promise<void> {
    const { host } = this;
    const thread = new Thread();
    [this.#isBusy, this.#failure] = [true, undefined];
    host.requestUpdate();
    try {
      const script = scriptBeside("workbook.js", host.workbook);
      const done = await thread.run({ name: "toWorkbook", args: [result.scenario], script });
      save("comparison.xlsx", new Blob([done?.result as BlobPart], { type: TYPE }));
    } catch (error) {
      const limit = error instanceof CostError ? error.issues.find(({ code }) => code === "limit") : undefined;
      if (!limit) console.error(error);
      this.#failure = { of: result, text: host.say("noWorkbook", { reason: limit?.message ?? host.say("noScript") }) };
    } finally {
      thread.close();
      this.#isBusy = false;
      host.requestUpdate();
    }
  }

  button(result: Comparison): View {
    const { host } = this;
    const text = this.#isBusy ? host.say("makingWorkbook") : host.say("download", { kind: host.say("workbook") });
    return button(text, () => this.#download(result), this.#isBusy || !host.isCurrent);
  }

  failure(): View {
    const failure = this.#failure;
    return failure && failure.of === this.host.result
      ? html`<p class="issues" role="alert">${failure.text}</p>`
      : nothing;
  }
}
