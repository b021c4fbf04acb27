import { CostError } from "../../error.js";
import { type Done, type Job, perform } from "./job.js";
import { compiledModule, scriptAddress, workerSource } from "./module.js";
import { type Reply, WORKER_NAME } from "./serve.js";

/** The ways to start a worker that this page has not yet refused. */
let addresses: string[] | undefined;

/** A strict content security policy allows only the script itself. One that is bundled, or on another origin, needs a blob. */
function workerAddresses(): string[] {
  // A test's simulated DOM has no workers.
  if (!globalThis.Worker) return [];
  const script = scriptAddress();
  const isOwn = script.startsWith(`${location.origin}/`) && /\/elements(-\w+)?\.js($|\?)/.test(script);
  addresses ??= [
    ...(isOwn ? [script] : []),
    URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })),
  ];
  return addresses;
}

export const nextPaint = (): Promise<void> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Runs one job at a time away from the page. */
export class Thread {
  #worker?: Worker;
  #abandon?: () => void;

  /** It gives nothing when it is stopped. Where no worker may start, the page does the job once it has been drawn. */
  async run(job: Job): Promise<Done | undefined> {
    for (const address of workerAddresses()) {
      const reply = await this.#post(address, job).catch(() => null);
      if (reply && "issues" in reply) throw new CostError(reply.issues);
      if (reply !== null) return reply;
      this.close();
      addresses = addresses?.filter((other) => other !== address);
    }
    await nextPaint();
    return perform(job);
  }

  /** Ends the job that is running, if any is. */
  stop(): void {
    if (this.#abandon) this.close();
  }

  close(): void {
    this.#abandon?.();
    this.#worker?.terminate();
    [this.#worker, this.#abandon] = [undefined, undefined];
  }

  #post(address: string, job: Job): Promise<Reply | undefined> {
    return new Promise((resolve, reject) => {
      this.#worker ??= new Worker(address, { type: "module", name: WORKER_NAME });
      this.#abandon = () => resolve(undefined);
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        this.#abandon = undefined;
        resolve(data);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        reject(event);
      };
      this.#worker.postMessage({ module: compiledModule(), job });
    });
  }
}
