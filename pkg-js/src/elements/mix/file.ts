// The reader's own file: a record of usage, or a cloud bill.
import { refuse } from "../../error.js";
import type { DemandInspection, DemandOptions } from "../../types.js";
import type { Edits } from "../page/link.js";
import type { Work } from "../work/work.js";

/** The options that the reader can settle. Each one's entry is under its path. */
export const READING_KEYS = [
  "column",
  "unit",
  "fleet",
  "gpuType",
  "from",
  "to",
  "gaps",
  "dateOrder",
  "sheet",
] as const satisfies (keyof DemandOptions)[];

const MOST_BYTES = 256 * 2 ** 20;
/** A file of this size is read in about the time of a slow frame. */
const QUICK_BYTES = 200_000;

/** It stays out of the entries, and so out of a link. */
export class UsageFile {
  readonly name: string;
  /** What there is to choose among, which a narrower reading does not show. */
  columns: string[] = [];
  gpuTypes: string[] = [];
  sheets: string[] = [];
  reading?: DemandInspection;
  /** Whether the file is for the script that reads bills, workbooks and packed files. */
  #needsReader: boolean;
  #readWith?: string;

  /** Several are the parts of one bill. */
  constructor(private readonly files: File[]) {
    this.name = files.map(({ name }) => name).join(", ");
    this.#needsReader = files.length > 1;
  }

  async read(work: Work, edits: Edits, billReader?: string): Promise<DemandInspection> {
    const options: DemandOptions = Object.fromEntries(READING_KEYS.map((key) => [key, edits[`/${key}`] || undefined]));
    const key = JSON.stringify([options, billReader]);
    if (!this.reading || key !== this.#readWith) {
      this.reading = await this.#read(work, options, billReader);
      this.#readWith = key;
    }
    return this.reading;
  }

  async #read(work: Work, options: DemandOptions, billReader?: string): Promise<DemandInspection> {
    const { files } = this;
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    if (bytes > MOST_BYTES) refuse("file", "limit", "the limit is 256 MB; the command line reads larger bills");
    // A folder, or a file that has changed since it was chosen, cannot be read.
    await work.waitFor(Promise.all(files.map((file) => file.slice(0, 4).text()))).catch((error: unknown) => {
      if (error instanceof DOMException)
        refuse("file", "unknown-format", "this cannot be read as a file; choose it again");
      throw error;
    });
    if (files.length > 1 && !billReader) refuse("file", "limit", "choose one file");
    const script = billReader && new URL(billReader, document.baseURI).href;
    const inspect = async (request: DemandOptions): Promise<DemandInspection> => {
      const job = { name: "inspectDemand", args: [request], files };
      if (this.#needsReader && script) return work.run({ ...job, script }, true);
      const found = await work.run<DemandInspection>(job, bytes > QUICK_BYTES);
      if (!script || !found.issues.some(({ code }) => code === "unknown-format")) return found;
      this.#needsReader = true;
      return inspect(request);
    };
    const found = await inspect(options);
    if (!this.reading && (options.column || options.gpuType))
      this.#offer(await inspect({ dateOrder: options.dateOrder, sheet: options.sheet }));
    this.#offer(found);
    return found;
  }

  #offer({ columns, demand, sheets = [] }: DemandInspection): void {
    this.sheets = sheets;
    this.columns = [...new Set([...this.columns, ...columns])];
    // A bill is taken whole.
    if (demand?.format !== "bill") this.gpuTypes = [...new Set([...this.gpuTypes, ...(demand?.gpuTypes ?? [])])];
  }
}
