// The worker's side: it is given the compiled module with each job.
import { core } from "../../core.js";
import { CostError } from "../../error.js";
import type { Issue } from "../../types.js";
import { type Done, type Job, perform } from "./job.js";

export type Reply = Done | { issues: Issue[] };

export const WORKER_NAME = "gpucost";

/** The script may also have been imported by a server, or by a worker of the page's own. */
export function serveIfOurs(): void {
  if (Reflect.get(globalThis, "name") !== WORKER_NAME) return;
  self.onmessage = async ({ data: { module, job } }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
    core.load = () => module;
    const refusal = (error: unknown): Reply => ({
      issues: error instanceof CostError ? error.issues : [{ path: "", code: "invalid-setup", message: String(error) }],
    });
    self.postMessage(await perform(job).catch(refusal));
  };
}
