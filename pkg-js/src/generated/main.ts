// Generated from the Rust functions by `npm run generate`.
import { core } from "../core.js";
import type { CatalogOption } from "../engine.js";
import type * as T from "../types.js";

/** Ranks the catalog's offers and plans, and the scenario's own options, by cost on the scenario's workload. For inference, the APIs that serve the same model are ranked too. */
export function shortlist(
  scenario: Omit<T.Scenario, "options"> & Partial<Pick<T.Scenario, "options">>,
  request: T.ShortlistRequest = {},
  options?: CatalogOption,
): T.Shortlist {
  return core.call("shortlist", [scenario, request], options);
}

/** Gives the cash, amortized and after-tax views of each option, and the net present value (NPV) and internal rate of return (IRR) of choosing one option over another. */
export function finance(scenario: T.Scenario, request: T.FinanceRequest = {}, options?: CatalogOption): T.Finance {
  return core.call("finance", [scenario, request], options);
}

/** Gives a GPU provider's revenue, margin, floor price, break-even occupancy, payback, internal rate of return (IRR) and debt cover. An option of the scenario is the fleet, and the workload's `utilization` is the share that is sold. */
export function margin(scenario: T.Scenario, request: T.MarginRequest, options?: CatalogOption): T.Margin {
  return core.call("margin", [scenario, request], options);
}

/** Finds the first value of an input at which the cheaper of two options changes. */
export function solve(scenario: T.Scenario, request: T.SolveRequest, options?: CatalogOption): T.Solution {
  return core.call("solve", [scenario, request], options);
}

/** Ranks inputs by how far each moves the saving of one option over another. */
export function sensitivity(
  scenario: T.Scenario,
  request: T.SensitivityRequest = {},
  options?: CatalogOption,
): T.Sensitivity {
  return core.call("sensitivity", [scenario, request], options);
}

/** Runs a Monte Carlo simulation over uncertain inputs, and gives each option's cost percentiles and its chance of being the cheapest. */
export function simulate(scenario: T.Scenario, request: T.SimulateRequest, options?: CatalogOption): T.Simulation {
  return core.call("simulate", [scenario, request], options);
}

/** Prices each option if the work stops or shrinks at some month, and if rental prices fall or rise. */
export function flexibility(
  scenario: T.Scenario,
  request: T.FlexibilityRequest = {},
  options?: CatalogOption,
): T.Flexibility {
  return core.call("flexibility", [scenario, request], options);
}

/** Gives a mix's cost at each size of its owned or reserved part, and its saving over owning everything, renting everything and owning 75% of the peak. */
export function analyzeMix(scenario: T.Scenario, request: T.MixRequest = {}, options?: CatalogOption): T.MixAnalysis {
  return core.call("analyzeMix", [scenario, request], options);
}

/** Replays jobs through a mix. Short jobs go to spot, urgent jobs go to committed nodes if any are free and otherwise run on demand, and the rest queue for the committed nodes. */
export function route(
  scenario: Omit<T.Scenario, "workload"> & Partial<Pick<T.Scenario, "workload">>,
  request: T.RouteRequest,
  options?: CatalogOption,
): T.Routing {
  return core.call("route", [scenario, request], options);
}

/** Recommends cloud, own or hybrid, with reasons that quote the numbers. */
export function advise(scenario: T.Scenario, request: T.AdviceRequest = {}, options?: CatalogOption): T.Advice {
  return core.call("advise", [scenario, request], options);
}

/** Predicts the throughput of a training job, in tokens per second. */
export function throughput(request: T.ThroughputRequest, options?: CatalogOption): T.Throughput {
  return core.call("throughput", [request], options);
}

/** Prices a training workload on several sizes of each option, and ranks those that meet its deadline. */
export function rightSize(
  scenario: T.Scenario,
  request: T.RightSizeRequest = {},
  options?: CatalogOption,
): T.RightSize {
  return core.call("rightSize", [scenario, request], options);
}

/** Gives the saving, payback period and break-even speed of porting a workload from a rented option to another accelerator, over the range of the modelled speed. */
export function portCase(scenario: T.Scenario, request: T.PortCaseRequest = {}, options?: CatalogOption): T.PortCase {
  return core.call("portCase", [scenario, request], options);
}

/** Totals the cost and the time of a pipeline whose stages run on different hardware. */
export function pipeline(request: T.PipelineRequest, options?: CatalogOption): T.Pipeline {
  return core.call("pipeline", [request], options);
}

/** Predicts the throughput, in tokens per second, and the latency of one replica of a model. */
export function serving(request: T.ServingRequest, options?: CatalogOption): T.Serving {
  return core.call("serving", [request], options);
}

/** Compares the options that can serve the model, and prices each at other latency targets. The catalog's APIs for the model are added, unless the scenario has an API of its own. */
export function servingCurves(
  scenario: T.Scenario,
  request: T.ServingCurvesRequest = {},
  options?: CatalogOption,
): T.ServingCurves {
  return core.call("servingCurves", [scenario, request], options);
}

/** Depreciates a cost month by month. */
export function amortize(request: T.AmortizeRequest): T.Amortization {
  return core.call("amortize", [request]);
}

/** Computes the net present value (NPV) and the internal rate of return (IRR) of a series of cash flows. */
export function cashFlows(request: T.CashFlowsRequest): T.Returns {
  return core.call("cashFlows", [request]);
}

/** Computes the rated and the usable power of an electrical circuit, in kW. */
export function circuitPower(circuit: T.Circuit): T.CircuitPower {
  return core.call("circuitPower", [circuit]);
}

/** Computes a job's goodput, the share of paid time that makes progress, at the best checkpoint interval unless one is given. */
export function goodput(interruptions: T.Interruptions): T.Goodput {
  return core.call("goodput", [interruptions]);
}

/** Computes the monthly payment and the total interest of a loan or a lease. */
export function loan(request: T.LoanRequest): T.Loan {
  return core.call("loan", [request]);
}

/** Computes the saving, payback period and break-even speed of porting a workload to another accelerator. */
export function porting(request: T.PortingRequest): T.PortingPayback {
  return core.call("porting", [request]);
}

/** Computes a reservation's effective hourly rate, and the utilization above which it is cheaper than on demand. */
export function reservedRate(request: T.ReservedRateRequest): T.ReservedRate {
  return core.call("reservedRate", [request]);
}

/** Applies savings plans to one hour of usage. The usage with the deepest discount is covered first, and on a tie the usage with the lower rate. */
export function savingsPlan(request: T.SavingsPlanRequest): T.SavingsPlanHour {
  return core.call("savingsPlan", [request]);
}

/** Prices a charge with a `quantity` for one month. For a charge that is a share, the quantity is the amount that the share is taken of. */
export function tariff(charge: T.Charge, options?: CatalogOption): T.TariffCost {
  return core.call("tariff", [charge], options);
}

/** Computes the time and the cost of moving a data set. */
export function transfer(request: T.TransferRequest): T.Transfer {
  return core.call("transfer", [request]);
}

/** Generates one cycle of a pattern of demand, as the GPUs in use in each hour. */
export function demandShape(shape: T.DemandShape): T.Demand {
  return core.call("demandShape", [shape]);
}
