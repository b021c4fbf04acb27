import { html, nothing } from "lit";
import type { ModelFileProps } from "../../element-types.js";
import { CostError, refuse } from "../../error.js";
import type { Issue, Job, ModelImport } from "../../types.js";
import { catalogOf } from "../page/settings.js";
import type { Host, View } from "../widget.js";
import { scriptBeside } from "../work/module.js";
import { Thread } from "../work/thread.js";
import { dropZone, takeDrops } from "./drop-zone.js";

const KEY = "modelFile";
const MOST_BYTES = 16 * 2 ** 20;

/** The drop zone for a model's `config.json`. The reader's script is loaded only when a file is given. */
export class ModelFile {
  #isBusy = false;
  /** The last file that was read, and why a later one was not. */
  #read?: { name: string; model: ModelImport };
  #refusal = "";

  constructor(
    private readonly host: Host & ModelFileProps,
    private readonly take: (job: Job) => void,
  ) {
    takeDrops(host, this.#open, () => host.inputs.fields.has(KEY));
  }

  readonly #open = async (files: File[]): Promise<void> => {
    if (!files.length || this.#isBusy) return;
    const [{ host }, name, thread] = [this, files.map((file) => file.name).join(", "), new Thread()];
    [this.#isBusy, this.#refusal] = [true, ""];
    host.requestUpdate();
    try {
      if (files.some(({ size }) => size > MOST_BYTES)) refuse("", "limit", host.say("modelFileTooLarge"));
      const script = scriptBeside("import.js", host.modelReader);
      const job = { name: "readModel", args: [], files, script, catalog: await catalogOf(host.catalog) };
      const model = (await thread.run(job))?.result as ModelImport;
      this.#read = { name, model };
      this.take(model.job);
    } catch (error) {
      const issues = error instanceof CostError ? error.issues.filter(({ code }) => code !== "internal") : [];
      if (!issues.length) console.error(error);
      this.#refusal = host.say("modelRefused", {
        name,
        reason: issues.map(withKey).join("; ") || host.say("noModelReader"),
      });
    } finally {
      thread.close();
      this.#isBusy = false;
      host.requestUpdate();
    }
  };

  /** The model that was last read. */
  get job(): Job | undefined {
    return this.#read?.model.job;
  }

  /** `priced` is the job that the widget prices now. What was read of a file is shown only while that is its model. */
  view(priced?: Job | string): View {
    const { host } = this;
    const { name = "", model } = this.#read ?? {};
    const field = {
      key: KEY,
      label: host.say("modelFile"),
      note: host.say(this.#isBusy ? "working" : "modelFileNote"),
    };
    const isPriced = typeof priced === "object" && Number(priced.parameters) === Number(model?.job.parameters);
    const read = model && isPriced ? [this.#summary(name, model), ...model.warnings.map(withKey)] : [];
    return html`${dropZone(host, field, true, this.#open)}
      ${this.#refusal ? html`<p class="fault whole" part="fault" role="alert">${this.#refusal}</p>` : nothing}
      ${read.map((text) => html`<p class="note whole" part="read" role="status">${text}</p>`)}`;
  }

  #summary(name: string, { job, kvBytesPerToken, sameShapeAs }: ModelImport): string {
    const { format } = this.host;
    const [parameters, active] = [job.parameters, job.activeParameters].map((count) =>
      format.entry(Number(count), "large"),
    );
    const values = {
      name,
      parameters,
      active,
      precision: job.servedIn,
      kilobytes: format.number(Number(kvBytesPerToken) / 1024),
    };
    const like = sameShapeAs.length ? this.host.say("sameShape", { models: sameShapeAs.join(", ") }) : "";
    return `${this.host.say("modelRead", values as Record<string, string>)} ${like}`;
  }
}

/** The key is one of the reader's own file, and so is worth naming. */
const withKey = ({ path, message }: Issue): string => (path ? `${path.split("/").at(-1)}: ${message}` : message);
