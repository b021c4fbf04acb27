import { core } from "./core.js";
import type { CatalogOption } from "./engine.js";
import type * as T from "./types.js";

export type { CatalogOption, FileContent } from "./engine.js";
export { CostError } from "./error.js";
export type * from "./types.js";

/** Prices every option of a scenario, and says which is cheapest. */
export function compare(scenario: T.Scenario, options?: CatalogOption): T.Comparison {
  return core.call("compare", [scenario], options);
}

/** Prices a charge with a `quantity` for one month. */
export function tariff(charge: T.Charge, options?: CatalogOption): T.TariffCost {
  return core.call("tariff", [charge], options);
}

/** Depreciates a cost month by month. */
export function amortize(request: T.AmortizeRequest): T.Amortization {
  return core.call("amortize", [request]);
}

/** The effective hourly rate of a reservation, and the use above which it pays. */
export function reservedRate(request: T.ReservedRateRequest): T.ReservedRate {
  return core.call("reservedRate", [request]);
}

/** Applies savings plans to one hour of mixed usage. */
export function savingsPlan(request: T.SavingsPlanRequest): T.SavingsPlanHour {
  return core.call("savingsPlan", [request]);
}

/** Predicts the tokens a second of a training job, with a range. */
export function throughput(request: T.ThroughputRequest, options?: CatalogOption): T.Throughput {
  return core.call("throughput", [request], options);
}

/** The share of paid time that makes progress, at the best checkpoint interval unless one is given. */
export function goodput(interruptions: T.Interruptions): T.Goodput {
  return core.call("goodput", [interruptions]);
}

/** The saving, payback and break-even speed of a port to another accelerator. */
export function porting(request: T.PortingRequest): T.PortingPayback {
  return core.call("porting", [request]);
}

/** The time and cost of moving a data set. */
export function transfer(request: T.TransferRequest): T.Transfer {
  return core.call("transfer", [request]);
}

/** The monthly payment of a loan or lease. */
export function loan(request: T.LoanRequest): T.Loan {
  return core.call("loan", [request]);
}

/** The net present value and internal rate of return of cash flows. */
export function cashFlows(request: T.CashFlowsRequest): T.Returns {
  return core.call("cashFlows", [request]);
}

/** The rated and usable power of a circuit. */
export function circuitPower(circuit: T.Circuit): T.CircuitPower {
  return core.call("circuitPower", [circuit]);
}

/** Any entry of a catalog. Its `section` says which keys it has. */
export type CatalogEntry = { id: string } & (
  | ({ section: "offers" } & T.Offer)
  | ({ section: "servers" } & T.Server)
  | ({ section: "facilities" } & T.RateCard)
  | ({ section: "tariffs" } & T.Charge)
  | ({ section: "accelerators" } & T.Accelerator)
  | ({ section: "models" } & T.Job)
  | ({ section: "inference" } & T.ServingRates)
);

function entriesOf(sections: Record<string, object[]>): CatalogEntry[] {
  // `section` is not enumerable, so that an entry can go straight back into a scenario or a catalog.
  return Object.entries(sections).flatMap(([section, entries]) =>
    entries.map((entry) => Object.defineProperty(entry, "section", { value: section }) as CatalogEntry),
  );
}

/** Dated, sourced prices and specifications. */
export const catalog = {
  /** The entries that match a filter, or some words. */
  list(filter: T.CatalogFilter | string = {}, options?: CatalogOption): CatalogEntry[] {
    return entriesOf(core.call("catalog.list", [filter], options));
  },
  /** The entry that an id names. One without a region takes the provider's main US region. */
  get(id: string, options?: CatalogOption): CatalogEntry {
    return entriesOf(core.call("catalog.get", [id], options))[0] as CatalogEntry;
  },
};
