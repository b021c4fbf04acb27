// Generated from the Rust functions by `npm run generate`.
import { core } from "../core.js";
import type { CatalogOption } from "../engine.js";
import type * as T from "../types.js";

/** Computes what a provider would bill for an order of colocation or of rented GPUs. */
export function quote(order: T.Order, options?: CatalogOption): T.Quote {
  return core.call("quote", [order], options);
}

/** Lists the servers, terms and add-ons that a rate card allows, and an order to start with. */
export function orderChoices(offering: T.Offering, options?: CatalogOption): T.OrderChoices {
  return core.call("orderChoices", [offering], options);
}
