import type { Preview, WidgetProps } from "../../element-types.js";
import { CostError } from "../../error.js";
import type { Issue } from "../../types.js";
import { catalogOf } from "../page/settings.js";
import { attempt, Scheduler, Superseded, type Work } from "./work.js";

/** How long input has to rest before the verdict is announced, and slower work starts. */
const SETTLE_MS = 250;
/** How long a slider that is still held has to rest before the full result replaces its preview. */
const REST_MS = 200;

/** Work that ends before the page is next drawn does not pass through "computing" or "charting". */
export type Status =
  /** There is no result for these entries: they have issues, or nothing has been computed yet. */
  | "stale"
  /** The result is on its way. The last result and its issues stay meanwhile. */
  | "computing"
  /** A slider is moving. The preview is current, and the result is from before the move. */
  | "sliding"
  /** The result is current, and slower charts are on their way. */
  | "charting"
  | "current";

export interface Outcome<Result> {
  readonly status: Status;
  /** The last good result. */
  readonly result?: Result;
  readonly issues: Issue[];
  /** Present only while the status is "sliding". */
  readonly preview?: Preview;
}

/** What a widget computes, in order, and how it is told. */
export interface Steps<Result> {
  start(): void;
  catalog(): WidgetProps["catalog"];
  load(work: Work): Promise<void>;
  /** The costs while the slider with that key moves, or nothing where only the full result will do. */
  preview(work: Work, slider: string): Promise<Preview | undefined>;
  compute(work: Work): Promise<Result>;
  /** After a refusal: the result from before the typing, so that "150" does not leave the result for 15. */
  computeEarlier(work: Work): Promise<Result | undefined>;
  /** Runs once input has rested, if there are no issues. */
  settle(work: Work): Promise<void>;
  /** Issues that are reported in place of any that computing finds. */
  refusals(): Issue[];
  /** There is a new result or preview, or there are new issues. */
  onOutcome(): void;
  /** Only the status has changed. */
  onStatus(): void;
}

/** What can change. Each also makes those after it out of date. */
type Input = "catalog" | "settings" | "entries";

/** Keeps one widget's result up to date. A new run supersedes the one before it. */
export class Computation<Result> {
  readonly scheduler = new Scheduler();
  outcome: Outcome<Result> = { status: "stale", issues: [] };
  /** Resolves when the latest run has its outcome, or is superseded. */
  done: Promise<void> = Promise.resolve();

  /** The first input that has to be read again. */
  #outdated: Input = "catalog";

  constructor(private readonly steps: Steps<Result>) {}

  /** `slider` is the key of the slider that made the change, if a slider did. */
  run(changed: Input = "entries", slider?: string): void {
    if (changed === "catalog" || this.#outdated === "entries") this.#outdated = changed;
    this.steps.start();
    this.done = this.#run(slider);
  }

  async #run(slider?: string): Promise<void> {
    const { steps, scheduler } = this;
    const hadCosts = this.#outdated === "entries" && !["stale", "computing"].includes(this.outcome.status);
    let whileWaiting: Status = "computing";
    const work = scheduler.start(() => this.#setStatus(whileWaiting));
    let [result, issues] = [this.outcome.result, steps.refusals()];
    try {
      if (this.#outdated === "catalog") {
        const setting = steps.catalog();
        const catalog = await (typeof setting === "string" ? work.waitFor(catalogOf(setting)) : catalogOf(setting));
        if (!work.isWanted) return;
        [scheduler.catalog, this.#outdated] = [catalog, "settings"];
      }
      if (this.#outdated === "settings") await steps.load(work);
      if (!work.isWanted) return;
      this.#outdated = "entries";
      if (slider && hadCosts) await this.#previewUntilRest(work, slider);
      if (!work.isWanted) return;
      // This runs despite refusals, so that the figures go back to what they were before the refused text was typed.
      result = await steps.compute(work);
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      const found = error instanceof CostError ? error.issues : [{ path: "", code: "invalid-setup", message }];
      if (!issues.length) issues = found;
      if (result && work.isWanted && this.#outdated === "entries")
        result = (await steps.computeEarlier(work).catch(() => undefined)) ?? result;
    }
    if (!work.isWanted) return;
    this.outcome = { status: issues.length ? "stale" : "current", result, issues };
    whileWaiting = "charting";
    steps.onOutcome();
    if (!issues.length) setTimeout(() => this.#settle(work), SETTLE_MS);
  }

  /** Returns at once where there is no preview, as for a refused value, which the full result then reports. */
  async #previewUntilRest(work: Work, slider: string): Promise<void> {
    const preview = await attempt(() => this.steps.preview(work, slider));
    if (!preview || !work.isWanted) return;
    this.outcome = { ...this.outcome, status: "sliding", preview };
    this.steps.onOutcome();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }

  async #settle(work: Work): Promise<void> {
    try {
      if (work.isWanted) await this.steps.settle(work);
    } catch (error) {
      if (!(error instanceof Superseded)) throw error;
    }
    if (work.isWanted) this.#setStatus("current");
  }

  #setStatus(status: Status): void {
    this.outcome = { ...this.outcome, status, preview: undefined };
    this.steps.onStatus();
  }
}
