// What people call the catalog's entries, in place of their ids.
import NAMES from "./names.json" with { type: "json" };

const named =
  (table: Record<string, string>) =>
  (id = ""): string =>
    Object.hasOwn(table, id) ? String(table[id]) : id;

export const gpuName = named(NAMES.accelerators);
export const serverName = named(NAMES.servers);
export const modelName = named(NAMES.models);
export const fabricName = named(NAMES.fabrics);
export const regionName = named(NAMES.regions);
