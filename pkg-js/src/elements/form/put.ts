// Writes an entry into a scenario.
import { at, keysOf } from "../../labels.js";
import type { Alternative, Scenario } from "../../types.js";

type Node = Record<string, unknown>;

/** Each list is ways to state one figure, of which a scenario may have one. */
const RIVALS = [
  ["hourly", "perGpuHour", "monthly"],
  ["price", "pricePerGpu"],
  ["residualShare", "residualValue"],
  ["spareNodes", "spareShare"],
];
/** A price that names its unit, such as "/GPU-hr" or "per month", goes to that unit's key, in whichever field it was typed. */
const KEY_BY_UNIT: [key: string, unit: RegExp][] = [
  ["perGpuHour", /^gpu/],
  ["pricePerGpu", /^gpu/],
  ["monthly", /mo/],
  ["hourly", /^(node|server|instance)/],
  ["price", /^(node|server)/],
];

/** The unit that a price was typed with, in lower case, or "". */
export const unitOf = (entry: unknown): string => /(?:\/|\bper )\s*(.+)/i.exec(String(entry))?.[1]?.toLowerCase() ?? "";
const PRICES = ["price", "pricePerGpu", "hourly", "perGpuHour", "monthly", "amount", "share", "input", "output"];
const PROVENANCE = ["source", "asOf", "grade", "note"];
/** Where an id can stand for `{ use: id }`. */
const FROM_THE_CATALOG = ["server", "offer", "facility", "job", "api"];

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;

/** An empty entry takes the key away. What `scenario` has only in short is written out from `resolved`. */
export function put(scenario: Scenario, path: string, entry: unknown, resolved: Scenario = scenario): void {
  const keys = keysOf(path);
  const named = keys.pop() ?? "";
  const ways = RIVALS.find((keys) => keys.includes(named)) ?? [];
  const key = KEY_BY_UNIT.find(([way, unit]) => ways.includes(way) && unit.test(unitOf(entry)))?.[0] ?? named;
  const isEmpty = entry === "" || entry === undefined;
  if ([...keys, key].includes("__proto__") || (isEmpty && key !== "name" && at(scenario, path) === undefined)) return;
  let owner = scenario as unknown as Node;
  let full: unknown = resolved;
  for (const step of keys) {
    full = isNode(full) ? full[step] : undefined;
    const inner = Object.hasOwn(owner, step) ? owner[step] : undefined;
    const isId = typeof inner === "string" && FROM_THE_CATALOG.includes(step);
    if (isId) owner[step] = { use: inner };
    else if (typeof inner === "string" && step === "plan") owner[step] = { kind: inner };
    else if (!isNode(inner)) owner[step] = isNode(full) ? structuredClone(full) : {};
    owner = owner[step] as Node;
  }
  if (key === "name" && keys.length === 2) rename(scenario, String(owner.name ?? at(resolved, path)), entry);
  markAsStated(scenario, [...keys, key]);
  if (isEmpty) {
    delete owner[key];
    if (key === "valueLoss" && owner.lifeMonths && isNode(full)) keepValueLoss(owner, full);
    const isGone = keys.at(-1) === "interruptions" && (key === "perWeek" || !Object.keys(owner).length);
    if (isGone) put(scenario, path.replace(/\/[^/]*$/, ""), "");
    return;
  }
  const rivals = [...ways];
  if (key === "amount" && unitOf(entry)) delete owner.per;
  else if (key === "amount" && isNode(full)) owner.per ??= full.per;
  if (keys.at(-1) === "plan" && [...PRICES, "discount"].includes(key) && owner.kind !== "spend-commitment")
    rivals.push("discount", ...PRICES);
  for (const other of [...rivals, ...(PRICES.includes(key) ? PROVENANCE : [])]) if (other !== key) delete owner[other];
  if (key === "lifeMonths" && isNode(full)) keepValueLoss(owner, full);
  owner[key] = entry;
}

/** An entry is the reader's own word, even where it equals the default that a resolved scenario has marked as assumed. */
function markAsStated(scenario: Scenario, keys: string[]): void {
  let record: unknown = scenario;
  for (const [depth, step] of keys.entries()) {
    if (!isNode(record)) return;
    if (isNode(record.assumed)) {
      delete record.assumed[keys.slice(depth).join("/")];
      if (!Object.keys(record.assumed).length) delete record.assumed;
    }
    record = record[step];
  }
}

/** A life alone means a straight line to nothing. So the assumed loss of value is written beside it, and stays assumed. */
function keepValueLoss(option: Alternative, resolved: Alternative): void {
  const valueLoss = resolved.assumed?.valueLoss;
  if (valueLoss && (option.valueLoss ?? option.residualShare ?? option.residualValue) === undefined)
    Object.assign(option, { valueLoss, assumed: { ...option.assumed, valueLoss } });
}

/** A bridge names its option. */
function rename({ options }: Scenario, old: string, name: unknown): void {
  for (const option of options) if (option.bridge === old) option.bridge = String(name ?? "") || undefined;
}
