import type { CatalogData } from "./types.js";

/** In the global registry, so that every entry of the package knows a handle that another made. */
const LOADED = Symbol.for("gpucost.catalog");

declare const brand: unique symbol;

/** A checked, frozen copy of a catalog's entries, which the module reads once and then keeps. */
export interface CatalogHandle extends Readonly<CatalogData> {
  readonly [brand]: true;
}

/** @internal */
export function toHandle(entries: CatalogData): CatalogHandle {
  // Not enumerable, so that a changed copy is read as the new catalog that it is.
  return frozen(Object.defineProperty(entries, LOADED, { value: true })) as CatalogHandle;
}

/** @internal */
export function isLoaded(entries: unknown): boolean {
  return typeof entries === "object" && entries !== null && Object.hasOwn(entries, LOADED);
}

function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}
