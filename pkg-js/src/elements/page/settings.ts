import type { PropertyDeclaration } from "lit";
import { toHandle } from "../../catalog-handle.js";
import { CostError, refuse } from "../../error.js";
import type { CatalogData } from "../../types.js";

export function parseJson<T>(text: string, where = ""): T {
  try {
    return JSON.parse(text);
  } catch (error) {
    const hasExtras = /\/[/*]|,\s*[}\]]/.test(text.replace(/"(?:[^"\\]|\\.)*"?/g, "0"));
    const remedy = hasExtras ? "; JSON allows no comment and no trailing comma" : "";
    return refuse(
      "",
      "invalid-json",
      `cannot read the JSON${where}: ${error instanceof Error ? error.message : error}${remedy}`,
    );
  }
}

/** A bigint is written as its digits in quotes, which the core reads as the same figure. */
export const toJson = (data: unknown): string =>
  JSON.stringify(data, (_, value) => (typeof value === "bigint" ? String(value) : value));

/** An attribute that holds JSON. One that cannot be read gives its error, for the widget to show. */
export function jsonAttribute(name: string, readPlain?: (text: string) => unknown): PropertyDeclaration {
  const converter = (text: string | null): unknown => {
    if (text === null) return undefined;
    if (readPlain && !/^\s*[{[]/.test(text)) return readPlain(text);
    try {
      return text.trim() ? parseJson(text, ` in the attribute ${name}`) : undefined;
    } catch (error) {
      return error;
    }
  };
  return { converter };
}

/** A setting that the figures depend on. */
export function needed<T>(setting: T): T {
  if (setting instanceof CostError) throw setting;
  return setting;
}

/** The author's catalog, or the one at their address, ready for any number of calls. */
export async function catalogOf(setting: CatalogData | string | undefined): Promise<CatalogData | undefined> {
  if (!needed(setting)) return undefined;
  if (typeof setting !== "string") return toHandle(structuredClone(setting) as CatalogData);
  const response = await fetch(setting).catch(() => undefined);
  if (!response?.ok) return refuse("/catalog", "invalid-setup", `cannot fetch the catalog at ${setting}`);
  return toHandle(parseJson(await response.text(), ` at ${setting}`));
}

/** Equal for settings that say the same. A framework makes new objects each time that it draws. */
export function snapshotOf(settings: unknown[]): string {
  try {
    return toJson(settings);
  } catch (error) {
    return String(error);
  }
}
