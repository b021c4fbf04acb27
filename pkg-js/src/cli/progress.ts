import { printable } from "./text.js";

/** Work shorter than this shows nothing, and the line is redrawn no more often. */
const PAUSE_MS = 250;
const USUAL_COLUMNS = 80;
const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal's standard error, which is gone when the work is done. */
export class Progress {
  readonly #task: string;
  #drawnAt = performance.now();
  #isShown = false;

  constructor(task: string) {
    this.#task = printable(task);
  }

  /** For work that cannot report as it goes. */
  static during<T>(task: string, work: () => T): T {
    const progress = new Progress(task);
    progress.#draw("working…");
    try {
      return work();
    } finally {
      progress.clear();
    }
  }

  show(state: string): void {
    if (performance.now() - this.#drawnAt >= PAUSE_MS) this.#draw(state);
  }

  #draw(state: string): void {
    if (!process.stderr.isTTY) return;
    process.stderr.write(CLEAR_LINE + `${this.#task}: ${state}`.slice(1 - (process.stderr.columns || USUAL_COLUMNS)));
    this.#drawnAt = performance.now();
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) process.stderr.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
