import { at } from "../../labels.js";
import type { Scenario } from "../../types.js";
import type { Entries } from "../form/entries.js";
import type { Host } from "../widget.js";

/**
 * The text that the reader has still to correct, in fields whose figure a change has left alone. `removed` is the position
 * of an option that the change took away.
 */
export function draftsToCorrect(host: Host, before: Scenario, after: Scenario, removed?: number): Entries["drafts"] {
  const moved = (key: string): string =>
    key.replace(/^\/options\/(\d+)/, (path, index) => (index > (removed ?? index) ? `/options/${index - 1}` : path));
  const isKept = (key: string): boolean =>
    host.inputs.faults.has(key) && !key.startsWith(`/options/${removed}/`) && at(before, key) === at(after, moved(key));
  return new Map([...host.drafts].flatMap(([key, draft]) => (isKept(key) ? [[moved(key), draft]] : [])));
}
