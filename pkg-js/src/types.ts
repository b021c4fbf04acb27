// Generated from the Rust types by `npm run generate`.

/** A number above zero. */
export type Positive = number | string;
/** The type of network fabric between nodes. */
export type FabricKind = "infiniband" | "efa" | "roce" | "tcpx" | "ethernet" | "ici";
/** The type of pricing plan for rented nodes. */
export type PlanKind =
  | "on-demand"
  | "spot"
  | "capacity-block"
  | "reserved"
  | "savings-plan"
  | "reserved-1y"
  | "reserved-3y"
  | "spend-commitment";
/** A number, zero or more: `8`, `"70B"`, `"25 lakh"`. */
export type Num = number | string;
/** A whole number, 1 or more. */
export type Count = number | string;
/** A whole number of months, from 1 to 600. */
export type Months = number | string;
/** A share from 0 to 1: `0.6`, `"60%"`. */
export type Fraction = number | string;
/** The type of workload. */
export type WorkloadKind = "steady" | "trace" | "training" | "inference";
/** A number of GPUs or other accelerators, which may be fractional. */
export type Gpus = number | string;
/** A relative change, up or down: `"3%"`, `"-15%"`, `"200%"`. */
export type Change = number | string;
/** The number format of the matrix multiplications in training. */
export type Precision = "bf16" | "fp16" | "fp8";
/** The parallelism strategy that spreads a training job over accelerators. */
export type Strategy = "ddp" | "fsdp" | "3d";
/** The training method, which decides the weights that are trained. */
export type TrainingMethod = "full" | "lora" | "qlora";
/** A whole number, zero or more. */
export type Whole = number | string;
/** The number format of a served model's weights. */
export type WeightPrecision = "bf16" | "fp8" | "int8" | "fp4" | "mxfp4" | "int4";
/** How reliable the source of a price or specification is. */
export type Grade = "feed" | "vendor" | "secondary" | "weak" | "assumption";
/** Bandwidth, in Gbps unless it has a unit: `"3.2 Tbps"`. */
export type Gbps = number | string;
/** A short time, in seconds unless it has a unit: `0.05`, `"50 ms"`. */
export type Seconds = number | string;
/** A duration, in hours unless it has a unit: `"45 min"`, `"2 weeks"`. */
export type Hours = number | string;
/** A size, in GB of 2^30 bytes unless it has a unit: `"10 TB"`. */
export type Gb = number | string;
/** The number format of the KV cache. */
export type KvPrecision = "bf16" | "fp8";
/** The part of an hourly usage trace that sets the demand for every month. */
export type TraceLevel = "mean" | "latest";
/** How pay-as-you-go replicas autoscale when only the mean and peak request rates are known. */
export type Scaling = "mean" | "daily" | "peak";
/** How an option gets its capacity. */
export type AlternativeKind = "own" | "rent" | "mix" | "api";
/** An amount of money: `280000`, `"$280,000"`, `"USD 32"`, `"₹2.1 Cr"`, or with a unit, `"$2.60/GPU-hr"`. */
export type Money = number | string;
/** Power, in kW unless it has a unit: `"700 W"`. */
export type Kw = number | string;
/** How a server is cooled. */
export type Cooling = "air" | "liquid";
/** The unit that a charge is billed per, which decides the charge's quantity. */
export type Driver =
  | "once"
  | "month"
  | "year"
  | "hour"
  | "node"
  | "node-month"
  | "node-hour"
  | "gpu"
  | "gpu-hour"
  | "rack"
  | "rack-month"
  | "kw"
  | "kw-month"
  | "kwh"
  | "gb"
  | "gb-month"
  | "circuit"
  | "circuit-month"
  | "mbps-month"
  | "tb"
  | "tb-month"
  | "failure";
/** The cost that a charge's `share` is taken of. */
export type Base = "hardware" | "compute" | "bill";
/** A quantity in the unit that its charge bills: `10240`, `"10 TB"`. */
export type Measure = number | string;
/** How tiers apply. */
export type TierMode = "graduated" | "volume";
/** How many times a charge is billed: a number, or `"nodes"` for once per node. */
export type Times = number | string;
/** A condition that must hold for a charge to be billed. */
export type Condition = "multi-node" | "air-cooled" | "liquid-cooled";
/** The network traffic of a training run that a per-GB charge can bill in place of egress. */
export type Traffic = "dataset" | "gradients";
/** A whole number, from 0 to 1,000,000. */
export type Nodes = number | string;
/** The instances that a savings plan covers. */
export type Scope = "compute" | "instance";
/** How servers are financed. */
export type FinancingKind = "loan" | "lease";
/** The monthly bills that a reservation's prepayment is credited against. */
export type PrepayCredit = "evenly" | "first" | "last";
/** What happens when a contract's term ends. */
export type AfterTerm = "renew" | "on-demand";
/** A relative speed, where 1 is the same speed as the reference: `"85%"`, `2.2`. */
export type Speed = number | string;
/** Whether a training run or a batch shares its owned or reserved nodes with other work. */
export type Sharing = "dedicated" | "shared";
/** A family of accelerators, which the training speed model takes to reach the same share of their peak FLOPS. */
export type Family = "ampere" | "hopper" | "blackwell" | "instinct" | "trainium1" | "trainium2" | "tpu-v5" | "tpu-v6";
/** Whether the workload continues after the horizon, which decides what a running contract or lease is charged. */
export type AtHorizon = "work-ends" | "work-continues";
/** An exact decimal number, written as a string with no exponent or separators. */
export type Dec = `${number}`;
/** The input that an assumption is about. */
export type AssumptionKind =
  | "discount-rate"
  | "at-horizon"
  | "utilization"
  | "market-trend"
  | "value-loss"
  | "life"
  | "spares"
  | "lead-time"
  | "tax"
  | "shared"
  | "overhead"
  | "failures"
  | "interruptions"
  | "port"
  | "level"
  | "job-size"
  | "latency-target"
  | "target-load"
  | "peak"
  | "scaling"
  | "gpus-per-host"
  | "speed"
  | "egress"
  | "exchange-rate"
  | "catalog-figure"
  | "runs";
/** A number as it was typed, which is read in the unit of the input that it is applied to. */
export type Typed = number | string;
/** An amount that may be positive or negative. */
export type Signed = number | string;
/** The unit of a numeric input. */
export type InputUnit = "number" | "money" | "share" | "hours" | "months" | "gb" | "kw" | "gbps";
/** When an item of an order form is billed. */
export type Billed = "at-start" | "monthly" | "in-other-months" | "once-later";
/** A section of a catalog, which holds one type of entry. */
export type Section =
  "offers" | "servers" | "facilities" | "tariffs" | "accelerators" | "models" | "inference" | "rates" | "apis";
/** A condition that a buyer must accept to get an offer at its computed cost. */
export type ShortlistCondition = "spot" | "port" | "shared";
/** A way to depreciate. */
export type MethodKind =
  | "straight-line"
  | "macrs-5"
  | "macrs-7"
  | "double-declining"
  | "written-down-value"
  | "sum-of-years-digits"
  | "first-year";
/** How many internal rates of return a series of cash flows has: the rates at which its net present value is zero. */
export type RateCount = "none" | "one" | "several";
/** Whose cash an internal rate of return (IRR) is on. */
export type IrrBasis = "project" | "equity";
/** When cash is taken to move, in an internal rate of return (IRR). */
export type IrrTiming = "month-end";
/** Where a workload runs: on rented cloud capacity, on owned servers, or on a hybrid of the two. */
export type Venue = "cloud" | "own" | "hybrid";
/** A repeating pattern of demand for GPUs. */
export type ShapeKind = "office-hours" | "weeks-on-and-off" | "base-with-bursts";
/** The source of the demand: a time series, a list of jobs, Slurm's `sacct`, `demandShape`, or a cloud bill. */
export type DemandFormat = "series" | "jobs" | "sacct" | "shape" | "bill";
/** Which table a CSV file holds. */
export type CsvTable = "lines" | "months" | "order";
/** Whether the day or the month comes first in a date such as 03/04/2026. */
export type DateOrder = "dmy" | "mdy";
/** How the hours with no reading in a time series are treated: left out, or counted as idle. */
export type Gaps = "skip" | "zero";
/** The unit of the numbers in a time series of GPU use. */
export type DemandUnit = "gpus" | "gpu-hours" | "percent";
/** The export format of a cloud bill, as detected from its header. */
export type BillFormat = "focus" | "aws-cur" | "azure-cost-details" | "gcp-export" | "oci-cost-report";
/** A category of spending in a cloud bill. */
export type BillCategory =
  | "gpuCompute"
  | "managedGpu"
  | "idleCommitment"
  | "commitments"
  | "otherCompute"
  | "storage"
  | "internetEgress"
  | "crossZone"
  | "crossRegion"
  | "nat"
  | "support"
  | "other"
  | "discounts"
  | "credits"
  | "tax";
/** The pricing plan under which a machine was billed. */
export type BillPlan = "on-demand" | "spot" | "reserved" | "savings-plan" | "capacity-block" | "managed";
/** The format of a price file, as detected from its content. */
export type FeedFormat =
  "skypilot" | "aws-price-list" | "azure-retail-prices" | "price-sheet" | "litellm" | "gpurentalprices";
/** How a request log counts the prompt tokens that hit the cache. */
export type CachedTokens = "included" | "separate";
/** The unit of a request log's times, where they are numbers that count from its start. */
export type TimeUnit = "s" | "ms";

/** A workload, and the options for running it whose total cost of ownership (TCO) is compared. */
export interface Scenario {
  /** The version of the scenario format, which decides the defaults for keys that are left out. Defaults to 2. */
  version?: Count;
  /** The ISO 4217 currency of the results, and of the amounts that name no currency of their own. Default: USD. */
  currency?: string;
  /** Exchange rates: how many units of `currency` one unit of each other currency buys, by ISO 4217 code. */
  exchangeRates?: {
    [k: string]: Positive;
  };
  /** The horizon: the number of months over which costs are counted. Default: 36. */
  months?: Months;
  /** The number of hours in a billing month. Default: 730. */
  hoursPerMonth?: Positive;
  /** The yearly rate at which future payments are discounted to present value. Defaults to 10%. */
  discountRate?: Fraction;
  /** The workload that every option has to run. */
  workload: Workload;
  /** The options to compare: owned servers, rented machines, mixes or APIs. */
  options: Alternative[];
  /** Specifications of accelerators that the catalog lacks, or values that override the catalog's. */
  accelerators?: Accelerator[];
  /** The version of the training speed model. Defaults to the newest. */
  speedModel?: Count;
  /** Whether the workload continues after the horizon, which decides what a running contract or lease is charged. Defaults to "work-continues", or to "work-ends" for a training run, a batch or a workload that shrinks to nothing. */
  atHorizon?: AtHorizon;
  /** The yearly change in the market price of a given GPU, such as `"-15%"`; prices are flat by default. It is the `priceTrend` of each option that states none, and caps a server's resale value. */
  marketTrend?: Change;
  /** A dated table of exchange rates, such as "ecb-2026-11-23", for the currencies that `exchangeRates` leaves out. */
  referenceRates?: string | ReferenceRates;
  /** Charges that every option pays, unless the option has its own charge of the same name. */
  charges?: (string | Charge)[];
  /** The version of the serving throughput model. Defaults to the newest. */
  servingModel?: Count;
  /** The scenario's keys that were filled in with defaults, and their values. Written when the scenario is resolved; a key whose value has since changed counts as stated. */
  assumed?: {
    [k: string]: string;
  };
  /** For editors; it is ignored. */
  $schema?: string;
}
/** One option to compare: owned servers, rented machines, a mix of those, or a per-token API. */
export interface Alternative {
  /** How the option gets its capacity. By default it is inferred from which of `server`, `offer`, `parts` and `api` is given. */
  kind?: AlternativeKind;
  /** The option's name, which must be unique. By default it is made from the option's catalog id and plan. */
  name?: string;
  /** The server to buy: a catalog id, or its price and specifications. Only for the kind own. */
  server?: string | Server;
  /** The facility that hosts the servers: a catalog id, or a rate card. Only for the kind own. */
  facility?: string | RateCard;
  /** The servers' useful life, in months, after which they are bought again. Defaults to 60, or to the horizon if a residual value is stated. Only for the kind own. */
  lifeMonths?: Months;
  /** The resale value of one server at the end of its life. Only for the kind own. */
  residualValue?: Money;
  /** The resale value of a server at the end of its life, as a share of its price, in place of `residualValue`. Only for the kind own. */
  residualShare?: Fraction;
  /** The share of its value that a server loses each year, in place of a residual value. Defaults to 30% if no life or residual value is stated. Only for the kind own. */
  valueLoss?: Fraction;
  /** Whether servers that are no longer needed are sold, at their depreciated value, when the workload shrinks. Defaults to false. Only for the kind own. */
  sellUnneeded?: boolean;
  /** A loan or lease that pays for the servers. By default they are paid for in full at purchase. Only for the kind own. */
  financing?: Financing;
  /** The cloud machine to rent: a catalog id, or its prices and specifications. Only for the kind rent. */
  offer?: string | Offer;
  /** The pricing plan, such as on demand, spot or reserved. Defaults to on demand. Only for the kind rent. */
  plan?: PlanKind | Plan;
  /** A negotiated discount on every compute line, such as `"10%"`. Defaults to 0. Only for the kind rent or api. */
  discount?: Fraction;
  /** The yearly change in the price of later purchases, and in prices that no running commitment fixes. Applied once every 12 months; defaults to the scenario's `marketTrend`. Only for the kind own or rent or api. */
  priceTrend?: Change;
  /** The parts of the mix. Demand fills them in order, so each part takes what the earlier parts leave. Only for the kind mix. */
  parts?: Alternative[];
  /** For a pay-as-you-go part of a mix: the share of the remaining work that the part takes. Defaults to 100%. Only for the kind rent or api. */
  share?: Fraction;
  /** The number of working nodes at the start. By default it is sized to the workload. An option with too few is left out of the comparison, or is an error in format 1. Only for the kind own or rent. */
  nodes?: Nodes;
  /** The number of spare nodes, which are paid for on top of the working nodes and stand in for failed ones. Only for the kind own or rent. */
  spareNodes?: Nodes;
  /** Spare nodes as a share of the working nodes, rounded down, in place of `spareNodes`. Defaults to 5% for a catalog server. Only for the kind own or rent. */
  spareShare?: Fraction;
  /** The option's relative speed: work per accelerator-hour, where 1 is the workload's accelerator on InfiniBand at 400 Gbps per GPU. By default it is modelled. */
  speed?: Speed;
  /** The measured model FLOPs utilization (MFU) of training on this option, in place of the modelled speed. Only for the kind own or rent. */
  mfu?: Fraction;
  /** The measured throughput, in tokens per second per node, in place of the modelled speed. For inference it counts output tokens only. Only for the kind own or rent. */
  tokensPerSecondPerNode?: Positive;
  /** The source of `tokensPerSecondPerNode`. Only for the kind own or rent. */
  rateSource?: Provenance;
  /** The training settings that differ from the workload's `job` on this option, such as the precision. Only for the kind own or rent. */
  job?: string | Job;
  /** The share of the option's speed that is lost to untuned software, Kubernetes or a scheduler. Defaults to 20% for a training run whose hours are modelled from `tokens` with no `measured` run, and otherwise to 0. */
  overhead?: Fraction;
  /** The number of availability zones that the nodes are spread over, for a charge on `traffic: "gradients"`. Only for the kind own or rent. */
  zones?: Count;
  /** The rate of hardware and software failures, and the time that each costs. A training run whose hours are modelled from `tokens` defaults to 0.0033 per GPU-week. */
  failures?: Interruptions;
  /** For a training run or a batch that shares owned or reserved nodes with other work: the share of the hours in which all work together keeps the nodes busy. Only for the kind own or rent. */
  utilization?: Fraction;
  /** For a training run or a batch: whether other work shares the owned or reserved nodes. Defaults to "dedicated", unless `utilization` is given. Only for the kind own or rent. */
  sharing?: Sharing;
  /** The cost and time of porting the workload's software to this option. An accelerator on another `platform` than the workload's gets a default effort. */
  porting?: Porting;
  /** The data sets to transfer in before the workload can start. */
  moveIn?: TransferRequest[];
  /** The data sets to transfer out when the workload ends. */
  moveOut?: TransferRequest[];
  /** The wait for hardware delivery or for cloud capacity, in hours or as text such as "12 weeks". Defaults to no wait. */
  leadTime?: Hours;
  /** The time over which the workload moves evenly to this option after the wait, in hours or as text such as "2 months". Defaults to 0. */
  migration?: Hours;
  /** The name of the pay-as-you-go option that runs the workload until this option is ready. */
  bridge?: string;
  /** The network bandwidth used, in Mbps: one value, or a month's readings. A charge with `per: "mbps-month"` bills the 95th percentile. */
  bandwidth?: Num[];
  /** The option's other costs, such as staff or storage. A charge replaces a preset server's or facility's charge of the same name. */
  charges?: (string | Charge)[];
  /** The quantity selected of each `optional` charge, by the charge's name. */
  selections?: {
    [k: string]: Num;
  };
  /** Hardware refreshes that replace the servers with newer models, in the order of their months. Only for the kind own. */
  refresh?: Refresh[];
  /** Whether the mix's committed parts that state no `nodes` may add nodes at the start of each year. Defaults to false. Only for the kind mix. */
  resize?: boolean;
  /** For inference: the hosted model API to buy tokens from, as a catalog id or as prices per million tokens. Only for the kind api. */
  api?: string | Api;
  /** For live inference traffic: the share of a replica's throughput that is used before another replica is added. Overrides the workload's `targetLoad`. Only for the kind own or rent. */
  targetLoad?: Fraction;
  /** The option's keys that were filled in with defaults, and their values. Written when the scenario is resolved. */
  assumed?: {
    [k: string]: string;
  };
}
/** A server (node) to buy, with its price and specifications. */
export interface Server {
  /** The id of a catalog server to start from. The other keys override that server's values. */
  use?: string;
  /** The server's id in a catalog. */
  id?: string;
  /** The purchase price of one server. */
  price?: Money;
  /** The purchase price per GPU, in place of `price`. */
  pricePerGpu?: Money;
  /** The number of accelerators per server. */
  gpus?: Gpus;
  /** The id of the server's accelerator, such as "h100-sxm". */
  accelerator?: string;
  /** The network fabric between the servers. */
  fabric?: FabricKind | Fabric;
  /** The power that one server draws while busy, in kW. */
  peakPower?: Kw;
  /** The power that one server draws while idle, in kW. Defaults to `peakPower`. */
  idlePower?: Kw;
  /** The server's height, in rack units (U). */
  rackUnits?: Count;
  /** The cooling that the server needs. Defaults to air. */
  cooling?: Cooling;
  /** The costs that come with owning the server, such as fabric, maintenance and staff. This list replaces all of a catalog server's charges. */
  charges?: (string | Charge)[];
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** The network fabric that connects the nodes of a cluster. */
export interface Fabric {
  /** The type of network, such as InfiniBand or EFA. */
  kind: FabricKind;
  /** The fabric's bandwidth per node, in Gbps. Defaults to a typical value for the `kind`. */
  gbpsPerNode?: Gbps;
}
/** A cost other than the hardware and the compute, such as power, staff or egress. A charge is a quantity times a price, or a share of another cost. */
export interface Charge {
  /** The id of a catalog tariff to start from. The other keys override that tariff's values. */
  use?: string;
  /** The charge's id in a catalog. */
  id?: string;
  /** The name of the charge's line in the result. */
  name?: string;
  /** The cost category that the charge is grouped under, such as "power" or "staff". By default it is inferred from `name` and `per`. */
  category?: string;
  /** The unit that is billed, such as "month", "kwh" or "gpu-hour". Defaults to the unit written in the price, as in `"$55/TB-month"`. */
  per?: Driver;
  /** The price per unit of `per`. */
  amount?: Money;
  /** The cost that `share` is taken of: the hardware, the compute or the bill. */
  of?: Base;
  /** The share of the cost named by `of` that is charged, such as `"10%"`. */
  share?: Fraction;
  /** Price tiers, in place of a single `amount` or `share`. The tiers reset each month. */
  tiers?: Tier[];
  /** How `tiers` apply: "graduated" prices each unit in its own tier, and "volume" prices all units at the tier reached. Defaults to "graduated". */
  tierMode?: TierMode;
  /** The free allowance, in units of `per`. */
  included?: Measure;
  /** A fixed monthly quantity, in units of `per`, in place of the quantity that the model would count. */
  quantity?: Measure;
  /** The minimum amount that the charge bills, before `times` and `escalator` apply. */
  minimum?: Money;
  /** A multiplier on the whole charge: a number, or "nodes" to repeat the charge for each node. Defaults to 1. */
  times?: Times;
  /** The yearly price increase, such as `"3%"`, applied once every 12 months. Defaults to 0. */
  escalator?: Change;
  /** The first month in which the charge is billed, counted from 1. Defaults to 1. */
  fromMonth?: Months;
  /** The last month in which the charge is billed, counted from 1. By default the charge has no end. */
  toMonth?: Months;
  /** Whether the charge is an add-on, which is billed only when `selections` names it. Defaults to false. */
  optional?: boolean;
  /** Whether a rate card's term discount, free months and ramp apply to the charge. Defaults to true. */
  discountable?: boolean;
  /** A condition, such as "liquid-cooled", that must hold for the charge to be billed. */
  when?: Condition;
  /** The training traffic that the charge bills, in place of the workload's egress. Needs `per: "gb"` or `"tb"`. */
  traffic?: Traffic;
  /** The checkpoints whose storage the charge bills, in place of the workload's storage. Needs `per: "gb-month"` or `"tb-month"`. */
  checkpoints?: Checkpoints;
  /** Whether the charge's GB and TB are 10^9 and 10^12 bytes, instead of the default 2^30 and 2^40. The workload's sizes are converted to match. */
  decimal?: boolean;
  /** Whether an `optional` charge can be selected only in whole numbers. Defaults to false. */
  wholeUnits?: boolean;
  /** The largest quantity of an `optional` charge that can be selected. */
  maxUnits?: Positive;
  /** Limits one of the scenario's own `charges` to the options that rent from this provider. */
  provider?: string;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** One tier of a tiered price. */
export interface Tier {
  /** The quantity at which the tier ends, counted from the end of the charge's `included` units; for a charge with `of`, an amount of money. Only the last tier may leave it out. */
  upTo?: Measure;
  /** The price per unit within this tier. */
  amount?: Money;
  /** The share that is charged within this tier, in place of `amount`, for a charge with `of`. */
  share?: Fraction;
}
/** A provider's rate card: its prices for colocation or for rented GPUs, and the limits on what it can host. */
export interface RateCard {
  /** The id of a catalog facility to start from. The other keys override that facility's values. */
  use?: string;
  /** The facility's id in a catalog. */
  id?: string;
  /** The facility's name, as shown on a quote. */
  name?: string;
  /** The provider's own label for this edition of the rate card. */
  version?: string;
  /** The first day on which the card's prices are valid, such as "2027-01-31". */
  validFrom?: string;
  /** The last day on which the card's prices are valid, such as "2027-12-31". */
  validUntil?: string;
  /** The ISO 4217 currency of the card's amounts that name no currency of their own. */
  currency?: string;
  /** The charges that the facility bills, such as rack space, power and cross-connects. Required unless the card has `offers`. */
  charges?: (string | Charge)[];
  /** Power usage effectiveness (PUE): the energy billed divided by the energy that the servers draw. At least 1. Default: 1. */
  pue?: Positive;
  /** The most power that one rack can draw, in kW. */
  rackPower?: Kw;
  /** The most power that air can cool in one rack, in kW, where that is less than `rackPower`. */
  airCooledRackPower?: Kw;
  /** The usable height of a rack, in rack units (U). */
  rackUnits?: Count;
  /** The cooling that the facility supports. A facility with "air" refuses liquid-cooled servers. */
  cooling?: Cooling;
  /** The type of power circuit that feeds the racks. */
  circuit?: Circuit;
  /** Discounts by contract length. The discount for the longest term that the contract reaches applies. */
  termDiscounts?: TermDiscount[];
  /** The number of months at the start in which recurring charges are waived. Defaults to 0. */
  freeMonths?: Nodes;
  /** The billing ramp: steps by which the recurring charges rise to their full amount. */
  ramp?: RampStep[];
  /** The minimum monthly total of the recurring charges. Free months and the ramp reduce this minimum too. */
  minimum?: Money;
  /** The shortest contract term that the facility quotes, in months. */
  minMonths?: Months;
  /** The most servers that the card quotes for. A larger order is told to contact sales. */
  maxNodes?: Count;
  /** The most total peak power that the card quotes for, in kW. A larger order is told to contact sales. */
  maxPower?: Kw;
  /** The sales taxes that are added to a quote. A comparison leaves them out, as it prices every option before sales tax. */
  taxes?: Tax[];
  /** The GPUs that the provider rents out, each with an `id`, the `gpus` of a node and a list price. The card's term discounts, free months, ramp and taxes apply to them. */
  offers?: (string | Offer)[];
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
  /** For editors; it is ignored. */
  $schema?: string;
}
/** A discount for signing a contract of at least a given length. */
export interface TermDiscount {
  /** The shortest contract term that earns the discount, in months. */
  months: Months;
  /** The discount on recurring charges, such as `"5%"`. */
  discount: Fraction;
}
/** One step of a billing ramp: early months in which only part of the recurring charges is billed. */
export interface RampStep {
  /** The last month of this ramp step, counted from 1. */
  toMonth: Months;
  /** The share of the recurring charges that is billed during this step. */
  share: Fraction;
}
/** A sales tax that is added to a quote. */
export interface Tax {
  /** The name of the tax, such as "GST". */
  name: string;
  /** The tax rate, such as `"18%"`, which applies to every charge. */
  rate: Fraction;
}
/** A cloud machine (node) to rent, with its prices. */
export interface Offer {
  /** The id of a catalog offer to start from. The other keys override that offer's values. */
  use?: string;
  /** The offer's id in a catalog, as provider/instance/region. */
  id?: string;
  /** The cloud provider that sells the offer, such as "aws". */
  provider?: string;
  /** The provider's name for the instance type, such as "p5.48xlarge". */
  instance?: string;
  /** The provider's region in which the prices apply, such as "us-east-1". */
  region?: string;
  /** The on-demand list price per node-hour. */
  hourly?: Money;
  /** The on-demand list price per GPU-hour, in place of `hourly`. */
  perGpuHour?: Money;
  /** The on-demand list price per node-month, in place of `hourly`. */
  monthly?: Money;
  /** The number of accelerators per node. */
  gpus?: Gpus;
  /** The number of GPUs in the host machine, where GPUs are sold singly from larger machines; `fabric` then describes the host. Defaults to 8 for single SXM and OAM GPUs. */
  gpusPerHost?: Count;
  /** The id of the node's accelerator, such as "h100-sxm". */
  accelerator?: string;
  /** The network fabric between the nodes. */
  fabric?: FabricKind | Fabric;
  /** The spot price per node-hour. */
  spot?: Money;
  /** The source of the `spot` price. */
  spotSource?: Provenance;
  /** The price per node-hour in a capacity block. */
  capacityBlock?: Money;
  /** The source of the `capacityBlock` price. */
  capacityBlockSource?: Provenance;
  /** The offer's rates for committed terms: reservations and savings plans. */
  commitments?: Commitment[];
  /** The fewest accelerators that the provider sells at this price. */
  minGpus?: Count;
  /** The most accelerators that the provider is known to supply as one cluster. */
  maxGpus?: Count;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** A provider's rate for a committed term: a reservation or a savings plan. */
export interface Commitment {
  /** The provider's name for the commitment. */
  name?: string;
  /** The length of the term, in months. */
  months: Months;
  /** The instances that the savings plan covers. Absent for a reservation. */
  scope?: Scope;
  /** The price per node-hour, which is owed for every hour of the term. */
  hourly?: Money;
  /** The upfront payment per node, at the start of the term. */
  upfront?: Money;
  /** The share of the term's bills that is prepaid at signing. Defaults to 0. */
  prepay?: Fraction;
  /** The first month of the term, counted from 1. Defaults to 1. */
  startMonth?: Months;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** The pricing plan for rented nodes. A plan that states no price takes the offer's. */
export interface Plan {
  /** The type of pricing plan: on demand, spot, reserved, and so on. */
  kind: PlanKind;
  /** The provider's name for the plan. */
  name?: string;
  /** The length of the contract term, in months. Only for the kind reserved or savings-plan or spend-commitment. */
  months?: Months;
  /** The plan's price per node-hour. Defaults to the offer's price for this plan. Only for the kind spot or capacity-block or reserved. */
  hourly?: Money;
  /** The plan's price per GPU-hour, in place of `hourly`. Only for the kind spot or capacity-block or reserved. */
  perGpuHour?: Money;
  /** The plan's price per node-month, in place of `hourly`. Only for the kind spot or capacity-block or reserved. */
  monthly?: Money;
  /** The plan's discount on the on-demand list price, such as `"30%"`, in place of `hourly`. Only for the kind spot or reserved or savings-plan or spend-commitment. */
  discount?: Fraction;
  /** The upfront payment per node, at the start of each term. Only for the kind reserved. */
  upfront?: Money;
  /** The terms on which the rest of the reservation is sold, when the workload shrinks or the horizon ends. By default it is not sold. Only for the kind reserved. */
  resale?: Resale;
  /** The committed spend, at the plan's prices: per hour for a savings plan, and over the whole term for a spend commitment. Only for the kind savings-plan or spend-commitment. */
  commitment?: Money;
  /** The type of savings plan, "compute" or "instance", whose discount is taken from the offer. Only for the kind savings-plan. */
  scope?: Scope;
  /** How often the spot nodes are preempted, and the time that each preemption costs. Defaults to one every 2 hours, with a restart of 15 minutes. Only for the kind spot. */
  interruptions?: Interruptions;
  /** Sustained-use discounts, which deepen as a node runs for more of the month. Only for the kind on-demand. */
  sustainedUse?: UseBand[];
  /** The first month of the term, counted from 1. The option's `bridge` runs the workload until then. Defaults to 1. Only for the kind reserved or savings-plan or spend-commitment. */
  startMonth?: Months;
  /** The share of the term's bills that is prepaid at signing. Defaults to 0. Only for the kind reserved. */
  prepay?: Fraction;
  /** The bills that the prepayment is credited against: all "evenly", the "first" or the "last". Defaults to "evenly". Only for the kind reserved. */
  prepayCredit?: PrepayCredit;
  /** What happens when the term ends: "renew" the contract, or continue "on-demand". Defaults to "renew". Only for the kind reserved or savings-plan or spend-commitment. */
  afterTerm?: AfterTerm;
  /** The minimum monthly bill for compute. Only for the kind spend-commitment. */
  minimum?: Money;
  /** The longest capacity block for a training run that is sold by the day, in hours or as text such as "14 days". Longer blocks are sold by the week. Defaults to the provider's rule. Only for the kind capacity-block. */
  byTheDayUpTo?: Hours;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** One step of a sustained-use discount. */
export interface UseBand {
  /** The share of the month at which this discount step ends, such as `"50%"`. */
  upTo: Fraction;
  /** The discount on the hours that fall within this step. */
  discount: Fraction;
}
/** A model's architecture, and how the model is trained or served. Only `parameters` is required; typical values are inferred for the rest. */
export interface Job {
  /** The id of a catalog model to start from, such as "llama-3.1-70b". The other keys override that model's values. */
  use?: string;
  /** The model's id in a catalog. */
  id?: string;
  /** The model's total number of parameters, such as "70B". */
  parameters?: Positive;
  /** The number of parameters that are active per token in a mixture of experts. Defaults to `parameters`. */
  activeParameters?: Positive;
  /** The number of transformer layers. */
  layers?: Count;
  /** The model's hidden size (the width of each layer). */
  hiddenSize?: Count;
  /** The training sequence length, in tokens. Defaults to 4,096. */
  sequenceLength?: Count;
  /** The share of full attention that is computed, for sparse or windowed attention. Defaults to 100%. */
  attentionShare?: Fraction;
  /** The global batch size: the tokens in one training step of the whole cluster. Defaults to about 4 million, or to 131,072 for LoRA and QLoRA, or to more on a cluster too large for that batch. */
  batchTokens?: Positive;
  /** The number format of the training arithmetic. Defaults to BF16. */
  precision?: Precision;
  /** The parallelism strategy for training. Defaults to FSDP, or to 3D with tensor or pipeline parallelism or for a mixture of experts of over 100B parameters. LoRA and QLoRA default to DDP in place of FSDP if that fits. */
  strategy?: Strategy;
  /** The tensor-parallel degree: the number of accelerators that share each layer. */
  tensorParallel?: Count;
  /** The pipeline-parallel degree: the number of pipeline stages. */
  pipelineParallel?: Count;
  /** Whether training uses full activation recomputation: whole layers are computed again in the backward pass. Defaults to false, except that LoRA and QLoRA recompute as many layers as memory requires. */
  recompute?: boolean;
  /** The training method: every weight, or LoRA or QLoRA adapters on a frozen base model. Defaults to "full". */
  method?: TrainingMethod;
  /** The rank of the LoRA or QLoRA adapters, which are taken to be on every linear layer. Defaults to 16. */
  rank?: Count;
  /** For serving: the number of attention heads times the head size. Defaults to `hiddenSize`. */
  attentionWidth?: Count;
  /** For serving: the number of key-value heads in the KV cache. Defaults to 8. */
  kvHeads?: Count;
  /** For serving: the dimension of each key-value head. Defaults to 128. */
  headSize?: Count;
  /** For serving with latent attention: the number of values in the KV cache per token and layer, in place of `kvHeads` and `headSize`. */
  latentSize?: Count;
  /** For serving a mixture of experts: the number of experts. */
  experts?: Count;
  /** For serving a mixture of experts: the number of experts that each token is routed to. */
  expertsPerToken?: Count;
  /** For serving: the most tokens that a sliding-window attention layer keeps in the KV cache. */
  slidingWindow?: Count;
  /** For serving: the share of the `attentionLayers` that use the `slidingWindow`. Defaults to 100%. */
  slidingShare?: Fraction;
  /** For serving: the number of key-value heads in a sliding-window layer. Defaults to `kvHeads`. */
  slidingKvHeads?: Count;
  /** For serving: the dimension of each key-value head in a sliding-window layer. Defaults to `headSize`. */
  slidingHeadSize?: Count;
  /** For serving a hybrid model: the number of layers that keep a KV cache. The others have linear attention, Mamba or no attention. Defaults to `layers`. */
  attentionLayers?: Whole;
  /** For serving a hybrid model: the fixed state that its linear-attention or Mamba layers keep for one request, in bytes over all those layers. */
  stateBytes?: Num;
  /** For serving with sparse attention: the bytes that its index keeps for each token, over all the layers. */
  indexBytes?: Num;
  /** For serving: the parameters that stay in 16 bits when the model is quantized, such as the embeddings and the output head. They are part of `parameters`. */
  unquantizedParameters?: Num;
  /** For serving: the parameters of a vision encoder, which take memory in 16 bits. They are not part of `parameters`. */
  visionParameters?: Num;
  /** For serving: the model's context length, which is the most tokens in a prompt and its output together. A self-hosted option is left out of a workload with longer requests. */
  contextLength?: Count;
  /** For serving: the number format of the model's weights, if the workload states no `precision`. Defaults to FP8, or to BF16 if this job states a 16-bit `precision`. */
  servedIn?: WeightPrecision;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** A data set to transfer over a network link. */
export interface TransferRequest {
  /** The size of the data set, in GB or as text such as "10 TB". */
  size: Gb;
  /** The sustained bandwidth of the link, in Gbps. */
  gbps: Gbps;
  /** The sender's egress price per GB. */
  perGb?: Money;
  /** The ISO 4217 currency of `perGb`. Defaults to the scenario's currency, or to USD outside a scenario. */
  currency?: string;
}
/** A hardware refresh: the servers are replaced with a newer model. */
export interface Refresh {
  /** The month, counted from 1, at whose start the old servers are sold and the workload is sized on the new ones. A month after the horizon means no refresh. */
  month: Months;
  /** The server that is bought at the refresh. State today's price, which then follows `priceTrend`. */
  server: string | Server;
  /** The new server's work per accelerator-hour, on the same scale as an option's `speed`. By default it is modelled from the server's accelerator. */
  speed?: Speed;
  /** The new server's measured throughput, in tokens per second per node, in place of the modelled speed. */
  tokensPerSecondPerNode?: Positive;
}
/** A hosted model API that is billed per token. Prices are per million tokens. */
export interface Api {
  /** The id of a catalog API to start from. The other keys override that API's values. */
  use?: string;
  /** The API's id in a catalog, as provider/model. */
  id?: string;
  /** The provider that sells the API. */
  provider?: string;
  /** The id of the catalog model that the API serves, if the model's weights are open. */
  model?: string;
  /** The price per million input (prompt) tokens. */
  input?: Money;
  /** The price per million output (generated) tokens. */
  output?: Money;
  /** The price per million input tokens that are read from the prompt cache, which are the workload's `cachedShare` of each prompt. Defaults to `input`. */
  cachedInput?: Money;
  /** The price per million input tokens that are written to the prompt cache. Where prompts are cached, this price replaces `input` for the part of each prompt that is not read from the cache. Defaults to `input`. */
  cacheWrite?: Money;
  /** The price per million input tokens for a batch of `requests` with no deadline, or one of a day or more. Defaults to `input`. */
  batchInput?: Money;
  /** The price per million output tokens for a batch of `requests` with no deadline, or one of a day or more. Defaults to `output`. */
  batchOutput?: Money;
  /** The price per million input tokens that a batch reads from the prompt cache. Defaults to the lower of `cachedInput` and `batchInput`. */
  batchCachedInput?: Money;
  /** The price per million input tokens that a batch writes to the prompt cache. Required with both `cacheWrite` and `batchInput`. */
  batchCacheWrite?: Money;
  /** The shortest prefix that the API caches, in tokens. A shorter cached part of a prompt is billed as plain input. */
  minCachedTokens?: Count;
  /** The price tiers for long prompts, in rising order. The last tier that a prompt is above prices the whole request. */
  longPrompts?: LongPromptTier[];
  /** The longest prompt that the API accepts, in tokens. The API is left out of a workload with longer prompts. */
  maxPromptTokens?: Count;
  /** The most tokens in a prompt and its output together, where the API has one limit for both. */
  contextLength?: Count;
  /** The most tokens that the API generates for one request. The API is left out of a workload that needs more. */
  maxOutputTokens?: Count;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** An API's prices per million tokens for requests with long prompts. Each key means what it does on the API, and is required if the API has it. */
export interface LongPromptTier {
  /** The prompt length, in tokens, above which this tier prices the whole request. */
  above: Count;
  /** The price per million input (prompt) tokens. */
  input: Money;
  /** The price per million output (generated) tokens. */
  output: Money;
  /** The price per million input tokens that are read from the prompt cache. */
  cachedInput?: Money;
  /** The price per million input tokens that are written to the prompt cache. */
  cacheWrite?: Money;
  /** The price per million input tokens in a batch. */
  batchInput?: Money;
  /** The price per million output tokens in a batch. */
  batchOutput?: Money;
  /** The price per million input tokens that a batch reads from the prompt cache. */
  batchCachedInput?: Money;
  /** The price per million input tokens that a batch writes to the prompt cache. */
  batchCacheWrite?: Money;
}
/** The specifications of a GPU or other accelerator. */
export interface Accelerator {
  /** The accelerator's id, such as "h100-sxm". */
  id: string;
  /** The accelerator's family in the training speed model. Absent if no training run on that family is known. */
  family?: Family;
  /** The peak dense 16-bit throughput, in TFLOPS. */
  tflops?: Positive;
  /** The peak dense FP8 throughput, in TFLOPS. */
  fp8Tflops?: Positive;
  /** The memory of one accelerator, in GB. */
  memory?: Gb;
  /** The bandwidth of the accelerator's links to its neighbours, such as NVLink, in Gbps with both directions summed. */
  linkGbps?: Gbps;
  /** The rated power (TDP) of one accelerator, in kW. */
  power?: Kw;
  /** The accelerator's software platform, such as "cuda", "rocm" or "neuron". Moving a workload to another platform needs porting. */
  platform?: string;
  /** The memory bandwidth, in 10^9 bytes per second. Serving throughput is modelled only if this is known. */
  memoryGbPerSecond?: Positive;
  /** The peak dense FP4 throughput, in TFLOPS. */
  fp4Tflops?: Positive;
  /** The memory that the driver offers to programs, in GB. Defaults to 99% of `memory`. */
  usableMemory?: Gb;
  /** The number of accelerators that a rack's NVLink joins across its nodes, such as 72. A replica of a served model may span that many. Defaults to one node's. */
  linkDomain?: Count;
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** A table of one day's published exchange rates. */
export interface ReferenceRates {
  /** The id of a catalog table to start from, such as "ecb-2026-11-23". */
  use?: string;
  /** The table's id in a catalog. */
  id?: string;
  /** The ISO 4217 currency that the other currencies are quoted against. */
  base?: string;
  /** How many units of each other currency one unit of `base` buys, by ISO 4217 code. */
  rates?: {
    [k: string]: Positive;
  };
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** The workload that every option has to run: steady demand, an hourly trace, training runs or inference. */
export interface Workload {
  /** The type of workload. By default it is inferred from the other keys. */
  kind?: WorkloadKind;
  /** The id of the accelerator that the workload's GPUs are counted in, such as "h100-sxm". Required when the options' accelerators differ, except for inference. */
  accelerator?: string;
  /** The number of accelerators that the workload needs. Only for the kind steady or training. */
  gpus?: Gpus;
  /** The number of machines that a CPU workload needs, in place of `gpus`. Only for the kind steady or training. */
  machines?: Count;
  /** The share of the hours in which all the workload's GPUs are busy. Only for the kind steady. Default: 1. */
  utilization?: Fraction;
  /** The usage trace: the number of accelerators in use in each hour. Only for the kind trace. */
  hourlyGpus?: Num[];
  /** The yearly change in demand, such as `"20%"`, applied once every 12 months. Defaults to 0. Only for the kind steady or trace or inference. */
  growth?: Change;
  /** A drop in demand from a given month on. Only for the kind steady or trace or inference. */
  shrink?: Shrink;
  /** The training job (or a typical one), or the model that is served. Each option's speed is modelled from this job. */
  job?: string | Job;
  /** The number of accelerators that the typical `job` runs on. Defaults to `largestJob`, or else to the whole cluster. Only for the kind steady or trace. */
  jobGpus?: Count;
  /** One measured run of the job, which calibrates the modelled speed of every option. */
  measured?: Measurement;
  /** The share of the time, at speed 1, that is spent waiting for data. A faster accelerator does not shorten the wait. Defaults to 0. Only for the kind steady or trace or training. */
  dataStall?: Fraction;
  /** The duration of one training run at speed 1, in hours or as text such as "30 days". Only for the kind training. */
  duration?: Hours;
  /** The number of tokens in one training run, over all its epochs, in place of `duration`. Needs a `job`. Only for the kind training. */
  tokens?: Positive;
  /** The number of passes over the training data in one run. Only for the kind training. */
  epochs?: Positive;
  /** The number of training runs. Defaults to 1, or with `every` to the number of whole intervals in the horizon. Only for the kind training. Default: 1. */
  runs?: Count;
  /** The time for which the nodes are held idle between two training runs, in hours. Defaults to 0. Only for the kind training. */
  idleBetweenRuns?: Hours;
  /** The time from the start of one training run to the start of the next, in hours or as text such as "1 week". The runs recur over the horizon, and pay-as-you-go nodes are given back between them. Only for the kind training. */
  every?: Hours;
  /** The time within which all training runs, or a batch of `requests`, must finish, in hours or as text such as "30 days". With `every`, it is the time allowed for each run. Each option takes the fewest nodes that meet the deadline. Only for the kind training or inference. */
  deadline?: Hours;
  /** The size of the training data set, in GB, for a charge on `traffic: "dataset"`. Only for the kind training. */
  dataset?: Gb;
  /** The mean traffic, in requests per second. Only for the kind inference. */
  requestsPerSecond?: Num;
  /** The peak traffic, in requests per second. Defaults to `requestsPerSecond`. Only for the kind inference. */
  peakRequestsPerSecond?: Num;
  /** The mean number of output (generated) tokens per request, reasoning tokens included. A stated `tokensPerSecondPerNode` must also count output tokens only. Only for the kind inference. */
  tokensPerRequest?: Positive;
  /** The id of the catalog model that is served, such as "llama-3.3-70b". Only for the kind inference. */
  model?: string;
  /** The mean number of input (prompt) tokens per request. Only for the kind inference. */
  promptTokens?: Positive;
  /** The data sent out to the internet, in GB per month, or per run for training. */
  egress?: Gb;
  /** The data stored for as long as the workload runs, in GB. */
  storage?: Gb;
  /** The number of accelerators in the trace's largest job, which hourly means can hide. An option with fewer GPUs gets a warning. Only for the kind trace. */
  largestJob?: Num;
  /** A daily or weekly traffic pattern: the requests per second in each hour, in place of `requestsPerSecond` and `peakRequestsPerSecond`. Only for the kind inference. */
  hourlyRequestsPerSecond?: Num[];
  /** The number of requests in a one-time batch, in place of live traffic. Only for the kind inference. */
  requests?: Num;
  /** The latency target: the highest allowed mean time per output token (TPOT), in seconds or as text such as "50 ms". Defaults to 50 ms for live traffic. Only for the kind inference. */
  secondsPerToken?: Seconds;
  /** The number format of the model's weights, on every option whose throughput is modelled. Defaults to the model's `servedIn`, else to BF16 if the `job` states a 16-bit `precision`, else to FP8. Only for the kind inference. */
  precision?: WeightPrecision;
  /** The share of prompt tokens that hit the prefix cache. An API bills them as cached input, and a self-hosted replica skips them. Defaults to 0. Only for the kind inference. */
  cachedShare?: Fraction;
  /** The number format of the KV cache. Defaults to FP8 with FP8 or FP4 weights, and otherwise to BF16. Only for the kind inference. */
  kvPrecision?: KvPrecision;
  /** The share of each GPU's memory that the inference engine may use, as vLLM's `gpu_memory_utilization`. Defaults to 90%. Only for the kind inference. */
  memoryShare?: Fraction;
  /** A multiplier on every hour of `hourlyRequestsPerSecond`, so that a what-if can vary the traffic. Defaults to 1. Only for the kind inference. */
  patternScale?: Num;
  /** The part of the trace that is priced. Defaults to "latest" if the trace grows or falls, and otherwise to "mean". Only for the kind trace. */
  level?: TraceLevel;
  /** How pay-as-you-go replicas autoscale when the traffic has a peak but no hourly pattern. Defaults to "daily". Only for the kind inference. */
  scaling?: Scaling;
  /** Whether replicas run at the largest batch size that fits in memory, with no latency target, in place of `secondsPerToken`. Only for the kind inference. */
  saturated?: boolean;
  /** The share of a replica's throughput that is used before another replica is added, which leaves room for bursts. Defaults to 70% for a modelled throughput. Only for the kind inference. */
  targetLoad?: Fraction;
  /** The workload's keys that were filled in with defaults, and their values. Written when the scenario is resolved. */
  assumed?: {
    [k: string]: string;
  };
}
/** A drop in demand: the workload shrinks or stops from a given month. */
export interface Shrink {
  /** The first month of the lower demand, counted from 1. */
  month: Months;
  /** The share of the demand that remains. 0 stops the workload. Default: 0. */
  share?: Fraction;
}
/** One measured training or serving run, which calibrates the modelled speed of every other cluster. */
export interface Measurement {
  /** The id of the accelerator that the run used. Defaults to the workload's accelerator. */
  accelerator?: string;
  /** The number of accelerators that the run used. */
  gpus: Count;
  /** For training: the number of accelerators per node in the run. Defaults to 8. */
  gpusPerNode?: Count;
  /** For training: the network between the run's nodes. Defaults to InfiniBand. */
  fabric?: FabricKind | Fabric;
  /** The measured throughput, in tokens per second. For training it is the whole cluster's; for serving it counts the output tokens of one replica of `gpus` accelerators. */
  tokensPerSecond?: Positive;
  /** For training: the measured model FLOPs utilization (MFU), in place of `tokensPerSecond`. */
  mfu?: Fraction;
  /** For serving: the input (prompt) tokens per request in the run. Defaults to the workload's. */
  promptTokens?: Positive;
  /** For serving: the output (generated) tokens per request in the run. Defaults to the workload's. */
  tokensPerRequest?: Positive;
  /** For serving: the number of concurrent requests (the batch size) in the run. Without this, `secondsPerToken` or `saturated`, the run is taken to have the workload's stated load or latency target, or else to be saturated. */
  concurrency?: Count;
  /** For serving: the run's time per output token, in seconds. It gives the run's load where `concurrency` is absent. */
  secondsPerToken?: Seconds;
  /** For serving: whether the run had as many concurrent requests as would fit, in place of `concurrency` and `secondsPerToken`. */
  saturated?: boolean;
  /** For serving: the number format of the weights in the run. Defaults to the workload's. */
  precision?: WeightPrecision;
  /** For serving: the share of the run's prompt tokens that were cached. Defaults to the workload's. */
  cachedShare?: Fraction;
  /** For serving: whether the run used data-parallel attention. Defaults to the setting of the replica being estimated, or in a scenario to whichever is modelled as faster. */
  dataParallelAttention?: boolean;
}
/** A schedule for saving and keeping training checkpoints in one storage tier. */
export interface Checkpoints {
  /** The time between checkpoints, in hours. */
  every: Hours;
  /** How long each checkpoint is kept, in hours. */
  keepFor: Hours;
  /** The compression ratio: 2 halves the size of a checkpoint. Default: 1. */
  compression?: Positive;
  /** The size of a checkpoint, in bytes per trained parameter: LoRA and QLoRA save only their adapters. 16-bit weights with Adam's 32-bit state take 14 (arXiv:1910.02054). Default: 14. */
  bytesPerParameter?: Positive;
  /** How long saving one checkpoint pauses training, in hours. Defaults to 0. */
  takes?: Hours;
}
/** A power circuit to a rack. */
export interface Circuit {
  /** The circuit's voltage, in volts. Three-phase voltage is line to line, unless `lineToNeutral` is true. */
  volts: Positive;
  /** The circuit breaker's rating, in amps. */
  amps: Positive;
  /** The number of phases: 1 or 3. Default: 1. */
  phases?: Count;
  /** Whether a three-phase circuit's `volts` is measured line to neutral, as with Europe's 230 V. Defaults to false. */
  lineToNeutral?: boolean;
  /** The share of the breaker's rating that may be drawn continuously. Default: 0.8. */
  usableShare?: Fraction;
  /** Whether racks have redundant A and B feeds: each circuit has a twin, which is billed and adds no usable power. Defaults to false. */
  redundant?: boolean;
}
/** The source of one value in an entry, where it differs from the source of the entry as a whole. */
export interface Provenance {
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** A loan or lease that spreads the price of the servers over time. */
export interface Financing {
  /** The type of financing: "loan" or "lease". Defaults to "loan". */
  kind?: FinancingKind;
  /** The nominal yearly interest rate, such as `"9%"`. */
  rate: Fraction;
  /** The term of the loan or lease, in months. */
  months: Months;
  /** The share of the servers' price that is paid upfront. Default: 0. */
  downPayment?: Fraction;
}
/** The terms for selling the rest of a reservation that is no longer needed. */
export interface Resale {
  /** The share of the reservation's remaining value that a buyer pays. */
  share: Fraction;
  /** The marketplace's fee, as a share of the sale price. AWS takes 12%. */
  fee: Fraction;
}
/** How often failures or spot preemptions interrupt a job, and how much time each interruption costs. */
export interface Interruptions {
  /** The number of interruptions of the whole job per week. */
  perWeek?: Num;
  /** The number of interruptions per GPU per week. Any one stops the whole job, so the job's rate grows with the cluster. */
  perGpuWeek?: Num;
  /** The time from an interruption until the job resumes, in hours. Required unless the interruption rate is zero. */
  restart?: Hours;
  /** How long saving one checkpoint pauses the job, in hours. */
  checkpointTime?: Hours;
  /** The working time between checkpoints, in hours. Defaults to the interval that gives the best goodput. */
  checkpointEvery?: Hours;
  /** The advance warning of an interruption, in hours or as text such as "2 min". No work is lost if a checkpoint fits within the notice. */
  notice?: Hours;
  /** How long a failed node is out of service, in hours. The job waits for the repair unless a spare node is free. Defaults to 0. */
  repairTime?: Hours;
  /** The number of GPUs in the job, which multiplies `perGpuWeek`. In a scenario, it comes from the workload. */
  gpus?: Gpus;
  /** The number of spare nodes on standby. In a scenario, it comes from the option. */
  spareNodes?: Nodes;
}
/** The cost and time of porting the workload's software to an option, such as from CUDA to another platform. */
export interface Porting {
  /** The one-time porting effort, in engineer-weeks. */
  engineerWeeks: Num;
  /** The cost of one engineer for one week. */
  weeklyCost: Money;
  /** The monthly cost of maintaining the port. */
  upkeepPerMonth?: Money;
  /** The time until the workload moves to the option, in hours. Until then it runs on the option's `bridge`. Defaults to 0. */
  delay?: Hours;
  /** The time at the end of `delay` in which the workload runs on both the old and the new hardware, in hours. Defaults to 0. */
  doubleRunning?: Hours;
}
/** The result of `compare`: what each option costs, which is cheapest, and what that verdict rests on. */
export interface Comparison {
  /** The currency of every amount in the comparison, as a code such as `"USD"`. */
  currency: string;
  /** The name of the option with the lowest present value. A tie goes to the first option. */
  cheapest: string;
  /** The cost of each option, in the scenario's order. The options in `leftOut` are omitted. */
  options: OptionResult[];
  /** The break-even points of each option that commits money against every other option, and of self-hosting against each API. */
  breakEven: BreakEven[];
  /** For each rented option with a single rate, the price per GPU-hour at which it ties with the best other option. */
  priceToBeat: PriceToBeat[];
  /** Warnings about likely mistakes in the scenario. */
  warnings: Issue[];
  /** The resolved scenario, with every default and catalog value filled in. It gives the same result with any catalog. */
  scenario: Scenario;
  /** The sources of the catalog values that were used, and any sources that the scenario names. */
  sources: Source[];
  /** The SHA-256 hash of the canonical inputs and the resulting amounts. */
  fingerprint: string;
  /** The trend in the workload's hourly demand trace. Absent unless there is a trace that grows or falls. */
  trend?: Trend;
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** What one option costs. Every amount is in the scenario's currency. */
export interface OptionResult {
  /** The option's name, as in the resolved scenario. */
  name: string;
  /** The option's position in the resolved scenario's `options`, counted from 0. */
  index: number;
  /** The most nodes that the option holds or runs at once, including spares. */
  nodes: number;
  /** The option's relative speed, in work per accelerator-hour. For a modelled speed, 1 is the workload's accelerator on InfiniBand at 400 Gbps a GPU. */
  speed: Dec;
  /** The option's goodput: the fraction of paid time in which the work makes progress. */
  goodput: Dec;
  /** The option's undiscounted total cost (TCO) over the horizon, or for all the runs, in the scenario's currency. */
  total: Dec;
  /** The present value of the option's cost, at the scenario's discount rate. Options are ranked by this amount. */
  presentValue: Dec;
  /** The amount that choosing this option obliges you to pay, even for one short run. */
  committed: Dec;
  /** The effective cost per busy GPU-hour, which is not a billed rate: `total` divided by the hours of work on the workload's accelerator, or for inference by the busy hours of the option's own. Null when there are no such hours, as with an API. */
  perGpuHour: Dec | null;
  /** The cash paid at the start, in the scenario's currency. */
  upfront: Dec;
  /** The cash paid at the end of each month. These amounts and `upfront` add up to `total`. */
  monthly: Dec[];
  /** The option's itemized costs, which add up to `total`. */
  lines: Line[];
  /** The duration of one training run or batch, in hours. Absent for ongoing work and for an API. */
  duration?: Dec;
  /** The hours until the last run is done, including the wait for the option. Absent for ongoing work and for an API. */
  finish?: Dec;
  /** The model's range for `duration`, in hours. Absent unless the duration is modelled from tokens or from a serving rate. */
  durationRange?: Bounds;
  /** The range of `total` over the speed model's range. Absent unless a run's duration or a serving rate is modelled, and when the option cannot do the work at an end of the range. */
  totalRange?: Bounds;
  /** The cost of one training run or batch. Absent for ongoing work and for an API. */
  perRun?: Dec;
  /** The cost of one training epoch. Absent unless the workload states `epochs`. */
  perEpoch?: Dec;
  /** The whole cost per million tokens: generated tokens alone for inference, or the workload's `tokens` for training. Absent for other work. */
  perMillionTokens?: Dec;
  /** The cost per request. Absent unless the workload is inference. */
  perRequest?: Dec;
  /** The size and utilization of each part of a mix. Absent unless the option is a mix. */
  parts?: PartResult[];
  /** The most accelerators that the option holds or runs at once. Where GPUs are sold singly, a node is one GPU. */
  gpus: Dec;
  /** The speed model's range for `finish`, in hours, on the same number of nodes. Absent unless a run's duration is modelled. */
  finishRange?: Bounds;
  /** True in a shortlist when the option has another software platform than the workload's accelerator, so the work must be ported. Absent otherwise. */
  needsPort?: boolean;
  /** The whole cost per million tokens, counting prompt and generated tokens together. Absent unless the workload is inference with `promptTokens`. */
  perMillionAllTokens?: Dec;
  /** The prompts' part of the cost per million prompt (input) tokens, as an API lists it; the cost of nodes is split as their time is. Absent without `promptTokens`, for a mix, and for a stated serving rate. */
  perMillionPromptTokens?: Dec;
  /** The rest of the cost, after the prompts' part, per million generated (output) tokens. Absent without `promptTokens`, for a mix, and for a stated serving rate. */
  perMillionGeneratedTokens?: Dec;
  /** The replica that serves the model on this option. Absent for a mix, and unless the serving rate is modelled. */
  replica?: ReplicaResult;
}
/** One itemized cost of an option or a quote, over the whole horizon. */
export interface Line {
  /** The line's id, which is stable, and unique within its option. */
  id: string;
  /** A JSON Pointer to the input that the cost comes from. */
  path: string;
  /** The line's display name. */
  name: string;
  /** The cost category, such as hardware, compute, facility, power, network, staff or egress. */
  category: string;
  /** The line's amount over the horizon, in the result's currency. Negative for money received. */
  total: Dec;
  /** The quantity billed over the horizon, counted in `unit`. */
  quantity: Dec;
  /** The unit of `quantity`, such as `"node-hour"` or `"kwh"`. */
  unit: string;
  /** The price of one `unit`, in the result's currency. Null when the line has no single unit price. */
  rate: Dec | null;
  /** The calculation behind `total`, as text. */
  formula: string;
  /** Whether the line is billed once rather than monthly. Present only in a quote. */
  oneTime?: boolean;
  /** The line's amount in each month. Present only in a quote. */
  monthly?: Dec[];
}
/** The size and utilization of one part of a mix. */
export interface PartResult {
  /** The part's name, as in the resolved scenario. */
  name: string;
  /** The most nodes that the part holds, or on pay-as-you-go capacity the most that it runs at once. */
  nodes: number;
  /** The fraction of their hours in which the part's nodes are busy. */
  utilization: Dec;
  /** The number of accelerators in the part's `nodes`. */
  gpus: Dec;
  /** The part's node count, from each month in which the count changes. Absent unless the nodes are owned or reserved. */
  schedule?: ScheduleStep[];
  /** The replica that serves the model on this part. Absent unless the serving rate is modelled. */
  replica?: ReplicaResult;
  /** The fraction of all requests that this part serves. Absent unless the workload is inference. */
  requestShare?: Dec;
}
/** The number of nodes that are held from a given month on. */
export interface ScheduleStep {
  /** The first month of this step, counted from 1. */
  month: number;
  /** The number of nodes held, including spares. */
  nodes: number;
}
/** The break-even points of an option that commits money against another option, or of self-hosting against an API. */
export interface BreakEven {
  /** The name of the option that commits money, or that hosts the model. */
  option: string;
  /** The name of the option that `option` is compared with. */
  against: string;
  /** The highest utilization, as a fraction of 1, at which the two options have the same present value. Null when the work is not steady or no such utilization was found. */
  utilization: Dec | null;
  /** The payback period in months: when the cumulative cash of `option` falls below that of `against` for good, leaving out the final resale. Null when `option` is the more expensive, commits no money or never pays back, and for a training run or a batch. */
  months: Dec | null;
  /** The discounted payback period in months: `months`, computed on present values. Absent when there is no discount rate or no such payback. */
  discountedMonths?: Dec;
  /** The lowest mean traffic, in requests per second with the same pattern, at which self-hosting costs no more than the API, idle hours included; each further replica may make self-hosting more expensive again. Absent unless `against` is an API and self-hosting breaks even. */
  requestsPerSecond?: Dec;
  /** A mean traffic, in requests per second, above which self-hosting never again costs more than the API; it is the lowest such traffic unless the two costs are within a few percent at any scale. Absent when none is found within 1,000 times `requestsPerSecond`, as when a stated number of nodes runs out. */
  lastingRequestsPerSecond?: Dec;
}
/** The price per GPU-hour at which a rented option ties with the best other option: a buyer's target in a negotiation. */
export interface PriceToBeat {
  /** The name of the rented option, which has a single rate. */
  name: string;
  /** The name of the cheapest other option. */
  against: string;
  /** The price per GPU-hour, before any negotiated `discount`, at which the two options have the same present value. Null when no price would do, as when even a price of zero loses. */
  perGpuHour: Dec | null;
  /** The option's current price per GPU-hour, before any negotiated `discount`. */
  quotedPerGpuHour: Dec;
}
/** One error in an input, or one warning or doubt about a result. */
export interface Issue {
  /** A JSON Pointer into the input. */
  path: string;
  /** A stable name for the kind of issue. */
  code: string;
  /** What is wrong, and what to do about it. The wording may change. */
  message: string;
  /** The figures and names in `message`, by name. Where the message has a remedy, `fault` and `remedy` hold its two parts. */
  values?: {
    [k: string]: string;
  };
}
/** The source of the values at one path of the input. */
export interface Source {
  /** A JSON Pointer to the values in the resolved scenario, or in whichever input was priced. */
  path: string;
  /** The source's URL, or a description of the source. */
  source: string;
  /** The source's date, to the precision known, or "undated". */
  asOf: string;
  /** The grade that says how far the source can be trusted. Absent when the source is not graded. */
  grade?: string;
  /** A remark on the source or its values. Absent when there is none. */
  note?: string;
}
/** The cheapest option, and its lead over the runner-up. */
export interface Lead {
  /** The name of the cheapest option. */
  option: string;
  /** The name of the runner-up. Absent when there is no other option. */
  against?: string;
  /** How much less the cheapest option costs than the runner-up, in present value. Absent when there is no runner-up. */
  amount?: Dec;
  /** `amount` as a fraction of the runner-up's present value. Absent when there is no runner-up. */
  share?: Dec;
  /** The assumed utilization of steady work, as a fraction of 1, which a headline must mention. Absent unless the utilization was assumed. */
  utilization?: Dec;
}
/** A value that a result rests on and that the user did not state, with its effect on the verdict. */
export interface Assumption {
  /** A JSON Pointer to the key of the resolved scenario that holds the assumed value, or that would state it. */
  path: string;
  /** The kind of assumption, such as the discount rate or a modelled speed. */
  kind: AssumptionKind;
  /** The assumption's name, as a noun phrase such as "the discount rate". */
  name: string;
  /** The assumed value, as a resolved scenario would state it. */
  value: string;
  /** The low end of the range that the assumption was tested over, written like `value`. Absent when there is no range. */
  low?: string;
  /** The high end of the range that the assumption was tested over, written like `value`. Absent when there is no range. */
  high?: string;
  /** The assumed value and its range in words, such as "10% (7% to 15%)". */
  shown: string;
  /** Where the assumed value and its range come from. */
  source: string;
  /** The name of the option that `path` points into. Absent when the assumption belongs to no option. */
  option?: string;
  /** How far the range moves the winner's lead, in present value, or the winner's cost when there is no other option. In `margin`, how far it moves the present value of the profit. Absent when the range was not tested. */
  swing?: Dec;
  /** The threshold within the range at which another option becomes the cheapest. Absent when none was found. */
  breaksAt?: string;
  /** The threshold `breaksAt` as a clause, such as "the discount rate is above 12.4%". Absent without a threshold. */
  unless?: string;
  /** The name of the option that is cheapest at `breaksAt`. Absent without a threshold. */
  thenCheapest?: string;
  /** JSON Pointers to the same assumption on other options, which were varied together with `path`. Absent when there are none. */
  sharedWith?: string[];
  /** The values, by JSON Pointer, that must also be stated when this assumption is changed, such as the bridge that goes with a lead time. Absent when there are none. */
  alsoState?: {
    [k: string]: string;
  };
}
/** An option or a catalog offer that is left out of a ranking, with the reason. */
export interface LeftOut {
  /** The catalog offer's id, or the option's name. */
  id: string;
  /** The reason why the option or offer is left out, in words. */
  reason: string;
  /** The stable code of the error whose message is `reason`. Absent when the reason is not an error. */
  code?: string;
  /** The numbers and names in `reason`, as in `Issue.values`. Absent when the reason is not an error. */
  values?: {
    [k: string]: string;
  };
  /** The option's position in the scenario, counted from 0. Absent unless it is one of the scenario's own options. */
  index?: number;
}
/** The dates of the oldest and the newest catalog price that was used, to the precision known. */
export interface PriceDates {
  /** The date of the oldest catalog price that was used, to the precision known. */
  from: string;
  /** The date of the newest catalog price that was used, to the precision known. */
  to: string;
  /** The date of the oldest price of a server, a rented machine or an API, which age faster than tariffs such as power and wages. Absent when none of them has a date. */
  machinesFrom?: string;
  /** True when a catalog server, rented machine or API was used whose price has no date. Absent otherwise. */
  hasUndated?: boolean;
}
/** The uncertainty range of a modelled value, in that value's unit. For training, the range held for 7 in 10 published runs from sources that the speed model was not fitted to. */
export interface Bounds {
  /** The low end of the range. For training, this is the 10th percentile. */
  low: Dec;
  /** The high end of the range. For training, this is the 90th percentile. */
  high: Dec;
}
/** The replica (one copy of the model on its accelerators) that the serving model chose: the size that needs the fewest nodes. */
export interface ReplicaResult {
  /** The number of accelerators that hold one copy of the model. */
  gpus: number;
  /** The throughput of one replica at full load, in generated (output) tokens per second. */
  tokensPerSecond: Dec;
  /** The mean time per output token (TPOT) at full load, in seconds. */
  secondsPerToken: Dec;
  /** The mean time to first token (TTFT) at full load, in seconds. It is only indicative. */
  secondsToFirstToken: Dec;
  /** The batch size: the number of concurrent requests on one replica at full load. */
  concurrency: number;
  /** Whether attention is data-parallel, so that each accelerator serves its own requests. */
  dataParallelAttention: boolean;
}
/** How an hourly demand trace grows or falls, in mean GPUs. */
export interface Trend {
  /** The mean demand over the first `days` days of the trace, in GPUs. */
  first: Dec;
  /** The mean demand over the whole trace, in GPUs. */
  mean: Dec;
  /** The mean demand over the last `days` days of the trace, in GPUs. */
  latest: Dec;
  /** The number of days that `first` and `latest` each average: a third of the trace in whole weeks, and at most 28 days. */
  days: number;
}
/** The input to vary and its values, which `sweep` takes in addition to the scenario. */
export interface SweepRequest {
  /** A JSON Pointer to the numeric input of the resolved scenario to vary. */
  path: string;
  /** The values to try for the input. Give these, or else `from`, `to` and `steps`. */
  values?: Typed[];
  /** The first value of an evenly spaced series. Give it with `to` and `steps`, in place of `values`. */
  from?: Typed;
  /** The last value of the evenly spaced series that starts at `from`. */
  to?: Typed;
  /** The number of points between `from` and `to`, including both ends. At least 2. */
  steps?: Count;
  /** A second input to vary. The sweep is repeated at each of its values. */
  by?: Axis;
  /** Whether to compute the verdict on the unchanged scenario. False leaves `lead`, `assumptions` and `doubts` empty. Default: true. */
  verdict?: boolean;
}
/** A second input to sweep, with its values. */
export interface Axis {
  /** A JSON Pointer to the second numeric input of the resolved scenario to vary. */
  path: string;
  /** The values to try for the second input. Give these, or else `from`, `to` and `steps`. */
  values?: Typed[];
  /** The first value of an evenly spaced series. Give it with `to` and `steps`, in place of `values`. */
  from?: Typed;
  /** The last value of the evenly spaced series that starts at `from`. */
  to?: Typed;
  /** The number of points between `from` and `to`, including both ends. At least 2. */
  steps?: Count;
}
/** The result of `sweep`: the cost of every option at each value of one or two inputs. */
export interface Sweep {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The values of the swept input, in its base unit. */
  values: Dec[];
  /** The values of the second input, in its base unit. Absent without `by`. */
  byValues?: Dec[];
  /** The series of costs for each option, in the scenario's order. */
  options: SweepSeries[];
  /** The index in `options` of the cheapest option at each point. */
  cheapest: number[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The cost of one option at each point of a sweep. */
export interface SweepSeries {
  /** The option's name, as in the resolved scenario. */
  name: string;
  /** The option's total cost at each of the sweep's `values`; with `by`, one such row follows another. An entry is null where the option cannot do the work. */
  totals: (Dec | null)[];
  /** The present value of the option's cost at each point, in the same order as `totals`. An entry is null where the option cannot do the work. */
  presentValues: (Dec | null)[];
}
/** The settings that `describeInputs` takes in addition to the scenario. */
export interface InputsRequest {
  /** The inputs to describe. Default: every stated numeric input, except the readings of a trace. */
  inputs?: InputRequest[];
}
/** One numeric input to describe. `min`, `max` and `step` are in the input's base unit, or in the currency that the input is stated in. */
export interface InputRequest {
  /** A JSON Pointer to a numeric input of the resolved scenario, which need not be stated. */
  path: string;
  /** The low end of the input's slider, in place of the usual one. */
  min?: Signed;
  /** The high end of the input's slider, in place of the usual one. */
  max?: Signed;
  /** The step of the input's slider, in place of the usual one. */
  step?: Signed;
}
/** The result of `describeInputs`: a scenario's numeric inputs, described for a form. */
export interface Inputs {
  /** The scenario's currency, as a code such as `"USD"`. */
  currency: string;
  /** The scenario, resolved as far as possible. */
  scenario: Scenario;
  /** The described inputs, in the request's order. Those in `unknown` are omitted. */
  inputs: InputFigure[];
  /** An issue for each requested path that names no numeric input. */
  unknown: Issue[];
}
/** One numeric input of a scenario, described for a form. Money is in the scenario's currency. */
export interface InputFigure {
  /** A JSON Pointer to the input in the resolved scenario. */
  path: string;
  /** The unit of the input's value and slider range. */
  unit: InputUnit;
  /** The input's stated value, or else the value that is used in its place. Null when neither is known. */
  value: Dec | null;
  /** Whether the resolved scenario states this input. */
  isStated: boolean;
  /** The amount in the currency that it is stated in. Absent unless the input is money that the resolved scenario states. */
  stated?: StatedMoney;
  /** The unit that a price is for, as a charge's `per` names it, such as `"node-hour"`. Absent when the input has no such unit. */
  per?: string;
  /** The number of accelerators in one node. Absent unless the input is a price per node, node-hour or node-month. */
  gpus?: Dec;
  /** The low end of a slider for this input, in `unit`. */
  min: Dec;
  /** The high end of a slider for this input, in `unit`. */
  max: Dec;
  /** The step of a slider for this input, in `unit`. */
  step: Dec;
  /** A range for `simulate`: 20% below and above the stated value, in the currency that it is stated in. Absent for a count, and for an input that is not stated. */
  spread?: Dec[];
}
/** An amount of money, in the currency that the scenario states it in. */
export interface StatedMoney {
  /** The amount as stated, in `currency`. */
  amount: Dec;
  /** The currency that the amount is stated in, as an ISO 4217 code. */
  currency: string;
}
/** An order: the servers to host or the GPUs to rent, and for how long. */
export interface Order {
  /** The rate card that prices the order. Required by `quote`, and left out of the order that a quote carries. */
  rateCard?: string | RateCard;
  /** The server to host. It needs a price only if the rate card charges a share of the hardware. */
  server?: string | Server;
  /** The number of servers to host, at least 1. */
  nodes?: Nodes;
  /** The id of the rate card's offer to rent, in place of `server`. */
  offer?: string;
  /** The number of GPUs to rent, in place of `nodes`. Every hour of the term is billed, whether it is used or not. */
  gpus?: Count;
  /** The share of the GPUs' rent that is paid at signing. The same share of each month's rent is then credited. */
  prepay?: Fraction;
  /** The contract term, in months. */
  months: Months;
  /** The share of the hours in which the servers draw their peak power. Default: 1. */
  utilization?: Fraction;
  /** The data sent out to the internet per month, in GB. */
  egress?: Gb;
  /** The data stored throughout the term, in GB. */
  storage?: Gb;
  /** The network bandwidth used, in Mbps: one value, or a month's readings. The 95th percentile is billed. */
  bandwidth?: Num[];
  /** The quantity selected of each `optional` charge, by the charge's name. */
  selections?: {
    [k: string]: Num;
  };
  /** Exchange rates for prices in other currencies: how many units of the rate card's currency one unit of each buys. */
  exchangeRates?: {
    [k: string]: Positive;
  };
}
/** What a provider bills for an order of colocation or of rented GPUs. Amounts are before tax, except `total` and the totals in `form`. */
export interface Quote {
  /** The currency of every amount in the quote, which is the rate card's, as a code such as `"USD"`. */
  currency: string;
  /** The rate card's name, version and validity dates. */
  card: CardEdition;
  /** The order that is quoted. `verify` computes the quote again from this order. */
  order: Order;
  /** The itemized charges over the term, which add up to `subtotal`. */
  lines: Line[];
  /** The number of racks that the order needs. Each rack holds whole servers. It is 0 for rented GPUs. */
  racks: number;
  /** The number of power circuits, counting both feeds of a redundant pair. Absent unless the rate card has a `circuit`. */
  circuits?: number;
  /** The peak power of all the servers, in kW. Absent when the server states no power. */
  power?: Dec;
  /** The amount billed at the start of the term, before tax. */
  oneTime: Dec;
  /** The amount billed at the end of each month, before tax. */
  monthly: Dec[];
  /** The first month after any free months and billing ramp, counted from 1. */
  firstFullMonth: number;
  /** The amount billed over the term, before tax. */
  subtotal: Dec;
  /** Each sales tax on the rate card, with its amount over the term. */
  taxes: TaxLine[];
  /** The sum of all taxes over the term. */
  tax: Dec;
  /** The amount billed over the term, including tax. */
  total: Dec;
  /** Warnings about usage that the rate card charges for and the order does not state. */
  warnings: Issue[];
  /** The SHA-256 hash of the rate card, the order and the amounts. It is not a signature. */
  fingerprint: string;
  /** The quote's amounts, set out as an order form. Absent in a quote that version 0.1.0 stored. */
  form?: OrderForm;
  /** The rented GPUs as an option of a scenario, for `compare`. Absent for colocation. */
  option?: QuotedOption;
}
/** One sales tax on a quote. The tax is rounded on each invoice. */
export interface TaxLine {
  /** The tax's name, as on the rate card. */
  name: string;
  /** The tax rate, as a fraction of 1. */
  rate: Dec;
  /** The amount of this tax over the term, in the quote's currency. */
  total: Dec;
}
/** The edition of the rate card that a quote was made from. */
export interface CardEdition {
  /** The rate card's name. Absent when the card has none. */
  name?: string;
  /** The rate card's version. Absent when the card has none. */
  version?: string;
  /** The first day on which the rate card's prices are valid, such as `"2027-01-01"`. Absent when the card states none. */
  validFrom?: string;
  /** The last day on which the rate card's prices are valid, such as `"2027-01-31"`. Absent when the card states none. */
  validUntil?: string;
}
/** A quote as a provider's order form sets it out. */
export interface OrderForm {
  /** The charges on the form, in the order of the quote's lines. */
  items: FormItem[];
  /** The invoice for the items that are billed at the start. */
  atStart: Invoice;
  /** The invoice for the items that are billed monthly, in the first full month. */
  monthly: Invoice;
  /** The discount that the term's length earns, as a fraction of 1. */
  termDiscount: Dec;
  /** The number of months at the start in which the discounted charges are not billed. */
  freeMonths: number;
  /** The steps of the billing ramp that follow the free months. */
  ramp: FormRamp[];
  /** The monthly minimum for the recurring charges, in the quote's currency. Absent when the rate card has none. */
  minimum?: Dec;
  /** The recurring charges of the most expensive month, before tax. */
  highestMonthly: Dec;
  /** The first month whose recurring charges reach `highestMonthly`, counted from 1. */
  highestMonth: number;
  /** The amounts billed in each year of the term, which add up to the quote's total. */
  years: FormYear[];
  /** Every monthly invoice of the term. With `atStart`, they add up to the quote's total. */
  periods: FormPeriod[];
  /** The prices of the metered charges that bill nothing at the order's usage. */
  usageRates: UsageRate[];
}
/** One charge on an order form, as billed in the first full month, or else in the first month in which it is billed. */
export interface FormItem {
  /** The `id` of the quote's line for this charge. That line has the charge's name. */
  line: string;
  /** When the charge is billed: once or monthly, and from the start or later. */
  billed: Billed;
  /** The first month in which the charge is billed, counted from 1. */
  fromMonth: number;
  /** The last month in which the charge is billed, counted from 1. */
  toMonth: number;
  /** The quantity of the charge on one invoice, counted in `unit`. */
  quantity: Dec;
  /** The unit of `quantity`, such as `"rack-month"` or `"kwh"`. */
  unit: string;
  /** The quantity and unit price in each tier that is reached, without the included units. Empty when a minimum is billed. */
  prices: PricedUnits[];
  /** The number of units that are included free. Absent when the charge has no allowance. */
  included?: Dec;
  /** The charge's amount before the term discount, in the quote's currency. For a yearly price, this is one month's part. */
  amount: Dec;
  /** Whether the term discount, the free months and the ramp apply to this charge. */
  isDiscounted: boolean;
  /** The escalator: the fraction by which the price rises every 12 months. Absent for a one-time charge or a flat price. */
  yearlyRise?: Dec;
  /** True when the charge is metered, such as energy or data, so that its amount is an estimate. Absent otherwise. */
  isEstimate?: boolean;
}
/** A number of units that are billed at one unit price, such as one tier of a tariff. */
export interface PricedUnits {
  /** The number of units billed at this price. */
  quantity: Dec;
  /** The price of one unit, before the term discount. Where the units are money, this is a fraction of that money. */
  unitPrice: Dec;
}
/** One step of a billing ramp: early months in which only part of the recurring charges is billed. */
export interface FormRamp {
  /** The last month of this ramp step, counted from 1. */
  toMonth: number;
  /** The fraction of the recurring charges that is billed during this step. */
  share: Dec;
}
/** The amounts billed in one year of a quote's term. The last year may be shorter than 12 months. */
export interface FormYear {
  /** The year's first month, counted from 1 at the start of the term. */
  fromMonth: number;
  /** The year's last month, counted from 1 at the start of the term. */
  toMonth: number;
  /** The recurring charges in the year's last month, before tax. */
  lastMonth: Dec;
  /** The year's one-time charges, before tax. The first year includes those billed at the start. */
  oneTime: Dec;
  /** The recurring charges of all the year's months, before tax. */
  recurring: Dec;
  /** The tax on the year's one-time and recurring charges. */
  tax: Dec;
  /** The year's total, including tax. */
  total: Dec;
}
/** Consecutive months whose invoices are equal. */
export interface FormPeriod {
  /** The first of the months, counted from 1. */
  fromMonth: number;
  /** The last of the months, counted from 1. */
  toMonth: number;
  /** The amount of each month's invoice, before tax. */
  subtotal: Dec;
  /** The tax on each month's invoice. */
  tax: Dec;
  /** The amount of each month's invoice, including tax. */
  total: Dec;
}
/** The price of a metered charge that the order does not use beyond its allowance, such as burst bandwidth. */
export interface UsageRate {
  /** The charge's name. */
  name: string;
  /** The unit that the charge counts, such as `"mbps-month"`. */
  unit: string;
  /** The list price of the first unit beyond the allowance. */
  unitPrice: Dec;
  /** The number of units that are included free. Absent when the charge has no allowance. */
  included?: Dec;
}
/** The totals of a group of order form items, in the quote's currency. */
export interface Invoice {
  /** The sum of the items' amounts at list price. */
  list: Dec;
  /** The amount that the term discount takes off. */
  discount: Dec;
  /** The amount that the ramp takes off, when the term ends before the ramp does. */
  ramp: Dec;
  /** The amount due after discounts and before tax. */
  subtotal: Dec;
  /** The amount of each tax, in the order of the quote's `taxes`. */
  taxes: Dec[];
  /** The amount due, including tax. */
  total: Dec;
}
/** A quote for rented GPUs, as an option of a scenario. With the quoted storage and egress, its total over the term is the quote's before tax. Free months, a ramp and yearly rises are spread evenly over the term, and a renewal costs what the term's last month does. */
export interface QuotedOption {
  /** The option's name: that of the rate card and the id of its offer. */
  name: string;
  /** The hardware of a rented node. */
  offer: Offer;
  /** The contract: its term, its prepayment, and the mean price of a GPU-hour after the card's discounts. */
  plan: Plan;
  /** The number of nodes that were quoted. */
  nodes: number;
  /** The quote's other charges, such as storage and support. */
  charges: Charge[];
}
/** The input of `orderChoices`: the rate card, servers and terms that a provider offers. */
export interface Offering {
  /** The provider's rate card, with its prices and limits. */
  rateCard: string | RateCard;
  /** The servers that can be ordered. Default: those of the catalog's HGX H100, H200 and B200 that the facility can host, or none if the card has `offers` and no charge for a hosted server. */
  servers?: (string | Server)[];
  /** The contract terms on offer, in months. Default: the rate card's shortest term and the terms that earn a discount, or else 12, 24 and 36 months. */
  terms?: Months[];
  /** The order that the quote page shows when it opens. */
  order?: OpeningOrder;
  /** Exchange rates, by currency code, for prices that are not in the rate card's currency. */
  exchangeRates?: {
    [k: string]: Positive;
  };
}
/** The order that a quote page shows when it opens. */
export interface OpeningOrder {
  /** The initial number of servers. Default: 8, or the most that the rate card allows if that is fewer. */
  nodes?: Nodes;
  /** The initial number of GPUs to rent. Default: 8 nodes' worth, within the offer's limits. */
  gpus?: Count;
  /** The initial share of the rent that is prepaid. Default: none. */
  prepay?: Fraction;
  /** The initial term, in months. Default: 36 if that term is offered, and otherwise the shortest term. */
  months?: Months;
  /** The initial utilization of the servers. Default: 80%. */
  utilization?: Fraction;
  /** The initial quantity of each optional charge, by name. Default: none of each. */
  selections?: {
    [k: string]: Num;
  };
}
/** The result of `orderChoices`: what a customer can choose on a quote page. */
export interface OrderChoices {
  /** The rate card's currency, as a code such as `"USD"`. */
  currency: string;
  /** The rate card's name, version and validity dates. */
  card: CardEdition;
  /** The servers that can be ordered, in the order given. */
  servers: ServerChoice[];
  /** The GPUs that can be rented, in the rate card's order. */
  offers: OfferChoice[];
  /** The contract terms that can be chosen, in months, shortest first. None is below the rate card's `minMonths`. */
  terms: number[];
  /** The term that the quote page starts with, in months. */
  months: number;
  /** The utilization that the quote page starts with, as a fraction of 1. */
  utilization: Dec;
  /** The prepaid share of the rent that the quote page starts with, as a fraction of 1. */
  prepay: Dec;
  /** The optional charges that can be added, in the rate card's order. */
  addOns: AddOn[];
  /** The order's usage fields that the rate card charges for, among "egress", "storage" and "bandwidth". */
  metered: string[];
}
/** A server that can be ordered. */
export interface ServerChoice {
  /** The server's specification, as a quote's order carries it. */
  server: Server;
  /** The most servers of this kind that the rate card quotes for. Null when the card sets no limit. */
  most: Dec | null;
  /** The number of servers that the quote page starts with. */
  nodes: Dec;
}
/** GPUs that can be rented. */
export interface OfferChoice {
  /** The rate card's offer. An order names its `id`, and takes a multiple of its `gpus`. */
  offer: Offer;
  /** The fewest GPUs that can be rented. */
  least: Dec;
  /** The most GPUs that the rate card quotes for. Null when the card sets no limit. */
  most: Dec | null;
  /** The number of GPUs that the quote page starts with. */
  gpus: Dec;
}
/** An optional charge that a customer can add to an order. */
export interface AddOn {
  /** The add-on's name, which is its key in an order's `selections`. */
  name: string;
  /** The unit of the order's quantity that a selection multiplies: a selection of 2 on 8 servers is 16 of "node-month". Null when the selection multiplies no such quantity. */
  counts: string | null;
  /** The largest quantity of the add-on that can be selected. Null when there is no limit. */
  most: Dec | null;
  /** The quantity of the add-on that the quote page starts with. */
  selected: Dec;
  /** Whether the add-on is for hosted servers alone, and cannot go with rented GPUs. */
  needsAServer: boolean;
}
/** The settings that `shortlist` takes in addition to the scenario, which needs no options of its own. */
export interface ShortlistRequest {
  /** A filter for the catalog offers to try. Default: all offers. */
  offers?: string | CatalogFilter;
  /** The pricing plans to try on each offer; spot is ranked with the others only when it is named here. Default: on demand, spot, capacity blocks and every reserved term. */
  plans?: (PlanKind | Plan)[];
  /** The number of options to return, at most 1,000. Default: 10. */
  top?: Count;
}
/** A filter on catalog entries. An entry must match every key that is stated, ignoring case. */
export interface CatalogFilter {
  /** The catalog section to list, such as "offers". Defaults to every section. */
  section?: Section;
  /** Search words, each of which must occur in the entry's id, name, accelerator or model. */
  search?: string;
  /** The provider to list entries of, such as "aws". */
  provider?: string;
  /** The region to list entries of, such as "us-east-1". */
  region?: string;
  /** The accelerator to list entries of: an id or the start of one, such as "h100". */
  accelerator?: string;
}
/** The result of `shortlist`: the cheapest ways to run a workload. Its `leftOut` lists the scenario's own options that rank below `top`, and then the offers that cannot do the work or form the cluster. */
export interface Shortlist {
  /** The currency of every amount in the shortlist, as a code such as `"USD"`. */
  currency: string;
  /** The name of the cheapest option, which is the first in `options`. */
  cheapest: string;
  /** The scenario's own options and the catalog offers that can be bought and used as they are, cheapest first by present value. */
  options: OptionResult[];
  /** Cheaper offers that need spot capacity, a port or a shared contract. Those that the request asks for are ranked in `options` instead. */
  cheaperIf: CheaperIf[];
  /** Warnings about likely mistakes in the scenario's own options. */
  warnings: Issue[];
  /** A resolved scenario, ready for `compare`: the ranked options in order, up to the limit of 64, and then any bridges that they need. */
  scenario: Scenario;
  /** The sources of the catalog values in `scenario`. */
  sources: Source[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The best offer under one condition, where that offer costs less than the shortlist's first option. */
export interface CheaperIf {
  /** The condition that the buyer must accept. */
  condition: ShortlistCondition;
  /** The cost of the offer under the condition. */
  option: OptionResult;
  /** A resolved scenario with this offer as its first option. */
  scenario: Scenario;
}
/** The tax and baseline settings that `finance` takes in addition to the scenario. */
export interface FinanceRequest {
  /** The tax rate on profit, such as `"21%"`, for every option. Default: the rate in the country of the option's catalog facility, or else of the first option that has one. With no such facility there is no after-tax view. */
  taxRate?: Fraction;
  /** The depreciation method for tax, for every option. Default: the method in the same country as the default `taxRate`, or straight-line where there is none or `depreciationMonths` is given. */
  depreciation?: MethodKind | Method;
  /** The depreciation life for tax, in months. Default: the life that goes with a country's default method, or else the months that the servers are held. */
  depreciationMonths?: Months;
  /** The name of the option that the others are compared with. Default: the cheapest of the options with the lowest upfront payment. */
  baseline?: string;
}
/** A depreciation method: either the name of a method, or a declining-balance rate. */
export interface Method {
  /** The named depreciation method. Give this or `decliningBalance`, not both. */
  kind?: MethodKind;
  /** The share of the remaining balance that is written off each year. India's income tax allows 40% for servers. */
  decliningBalance?: Fraction;
  /** Whether the first year of a declining balance is halved, as India does for under 180 days of use. */
  halfFirstYear?: boolean;
}
/** The result of `finance`: each option's cash, amortized expense and tax, and the returns on choosing one over another. */
export interface Finance {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The financial view of each option, in the scenario's order. The options in `leftOut` are omitted. */
  options: FinanceView[];
  /** The return on each option that commits money, against every other option. In each pair, only the option that pays earlier has a rate of return. */
  returns: Investment[];
  /** The name of the option that the others are compared with in `investments`. */
  baseline: string;
  /** The return between the baseline and each other option. Where there is a rate of return, `option` is the one that pays earlier. */
  investments: Investment[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** One option's cost as cash, as amortized expense and after tax. The cash and the expense each add up to `total`. */
export interface FinanceView {
  /** The option's name, as in the resolved scenario. */
  name: string;
  /** The option's cost over the horizon before tax, in the result's currency. */
  total: Dec;
  /** The present value of the option's cost before tax. */
  presentValue: Dec;
  /** The cash paid at the start, in the result's currency. */
  upfront: Dec;
  /** The cash paid at the end of each month, in the result's currency. */
  cash: Dec[];
  /** The amortized expense of each month: payments in advance are spread evenly over the months that they cover. */
  amortized: Dec[];
  /** The highest cumulative cash outlay at any time, in the result's currency. */
  peakCash: Dec;
  /** The option's after-tax cost. Absent where no tax rate is stated or assumed. */
  afterTax?: AfterTax;
  /** The cash, expense and tax saving for each 12 months of the horizon. */
  years: FinanceYear[];
}
/** One option's cash and expense in one year. The first year includes the upfront payment. */
export interface FinanceYear {
  /** The net cash paid in the year, in the result's currency. */
  cash: Dec;
  /** The year's amortized expense, in the result's currency. */
  amortized: Dec;
  /** The tax saved in the year. Absent where no tax rate is stated or assumed. */
  taxSaved?: Dec;
}
/** The return on choosing one option over another. */
export interface Investment {
  /** The name of the option that is chosen. */
  option: string;
  /** The name of the option whose costs are avoided. */
  against: string;
  /** The net present value (NPV) and the yearly internal rate of return (IRR), before tax. */
  beforeTax: Returns;
  /** The net present value (NPV) and the yearly internal rate of return (IRR), after tax. Both options are taxed at one rate: that of `option`, or of `against` if `option` has no catalog facility. Absent where no tax rate is stated or assumed. */
  afterTax?: Returns;
}
/** An option's after-tax cost: its cost less the tax that its deductions save. */
export interface AfterTax {
  /** The tax rate on profit that was used for this option, as a fraction of 1. */
  taxRate: Dec;
  /** The tax saved in each month, in the result's currency. */
  taxSaved: Dec[];
  /** The after-tax cost over the horizon, in the result's currency. */
  total: Dec;
  /** The present value of the after-tax cost. */
  presentValue: Dec;
}
/** The net present value and the internal rates of return of a series of cash flows. */
export interface Returns {
  /** The net present value (NPV), in the currency of the cash flows. */
  npv: Dec;
  /** The internal rate of return (IRR), as a fraction: per period from `cashFlows`, and per year from `finance`. Null unless there is exactly one such rate. */
  irr: Dec | null;
  /** Whether there is no internal rate of return, one or several, which says why `irr` is null. */
  irrCount: RateCount;
  /** Every internal rate of return that was found, lowest first. */
  rates: Dec[];
}
/** The price and the terms that `margin` takes in addition to the scenario. */
export interface MarginRequest {
  /** The price that customers pay for a GPU-hour in the first year, before tax, such as `2.4` or `"EUR 2.10"`. */
  perGpuHour: Money;
  /** The name of the scenario's option that is the seller's fleet. Default: the first option. */
  option?: string;
  /** The share of all the revenue that customers pay at the start, and that is then taken off each month's bill. It moves cash, and no total. Default: 0. */
  prepay?: Fraction;
  /** The yearly change in `perGpuHour`, such as `"-15%"`, applied once every 12 months. Give 0 for a contract at a fixed price. Default: the scenario's `marketTrend`. */
  priceTrend?: Change;
}
/** The result of `margin`: what a fleet earns at a price, before tax on profit. It is not for customers to see. */
export interface Margin {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The name of the option that is the fleet. */
  option: string;
  /** The price of a GPU-hour in the first year, in the result's currency. */
  perGpuHour: Dec;
  /** The yearly change in the price that was used, as a fraction of 1. */
  priceTrend: Dec;
  /** The fraction of the GPUs' hours that is sold, which is the workload's `utilization`. */
  occupancy: Dec;
  /** The GPU-hours that are sold over the horizon. Spares sell none. */
  gpuHours: Dec;
  /** The undiscounted revenue over the horizon, in the result's currency. */
  revenue: Dec;
  /** The fleet's undiscounted total cost (TCO), with interest and less resale: its `total` in `compare`. */
  cost: Dec;
  /** The undiscounted profit over the horizon: `revenue` less `cost`. */
  profit: Dec;
  /** The profit margin: `profit` as a fraction of `revenue`. It can be positive while `presentValue` is negative. */
  margin: Dec;
  /** The floor price: the first year's price of a GPU-hour at which `presentValue` is zero, on the same terms. */
  floorPerGpuHour: Dec;
  /** The occupancy, as a fraction of 1, at which `presentValue` is zero at this price. Null when the fleet loses both at its occupancy and when full, or with the warning `break-even-skipped`. */
  breakEvenOccupancy: Dec | null;
  /** The net present value (NPV) of `cash`, at the scenario's discount rate. */
  presentValue: Dec;
  /** The yearly internal rate of return (IRR) of `cash`, as a fraction of 1, on `irrBasis` and with `irrTiming`. Null unless the seller pays before it is paid, and there is exactly one such rate. */
  irr: Dec | null;
  /** Whether there is no internal rate of return, one or several, which says why `irr` is null. */
  irrCount: RateCount;
  /** Whether `irr` is on the project, or on the equity that a loan or lease leaves. */
  irrBasis: IrrBasis;
  /** When cash is taken to move in `irr` and `projectIrr`. */
  irrTiming: IrrTiming;
  /** The yearly internal rate of return without the loan, as a fraction of 1. Absent unless there is a loan and exactly one such rate. */
  projectIrr?: Dec;
  /** The payback period in months: when receipts pass payments for good, leaving out any loan and the final resale. Null when that is not within the horizon. */
  paybackMonths: Dec | null;
  /** The seller's net cash at the start and then at each month's end, which adds up to `profit`. Money paid out is negative. */
  cash: Dec[];
  /** The revenue, operating cost and debt cover for each 12 months of the horizon. */
  years: MarginYear[];
  /** What the result rests on and the input does not state. Each `swing` is how far the range moves `presentValue`, and the largest is first. */
  assumptions: Assumption[];
  /** Warnings about likely mistakes in the fleet's inputs. */
  warnings: Issue[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** A fleet's revenue, operating cost and debt cover in 12 months of the horizon. The last year may be shorter. */
export interface MarginYear {
  /** The revenue earned in the year, in the result's currency, whether or not it was prepaid. */
  revenue: Dec;
  /** The year's recurring costs, such as power, space, staff and rented GPUs, in the result's currency. Purchases, one-time charges, resale and financing are left out, and an upfront fee is spread over its term. */
  operatingCost: Dec;
  /** The loan or lease payments for the year's months, interest and principal, in the result's currency. A balance that is settled when the servers are sold is left out. */
  debtService: Dec;
  /** The debt service coverage ratio (DSCR): the year's revenue that was not prepaid, less `operatingCost`, divided by `debtService`. Null in a year with no debt service. */
  debtCover: Dec | null;
}
/** The input to vary and the two options to compare, which `solve` takes in addition to the scenario. */
export interface SolveRequest {
  /** A JSON Pointer to the numeric input of the resolved scenario to vary. */
  path: string;
  /** The name of one of the two options to compare. */
  option: string;
  /** The name of the option to compare with `option`. */
  against: string;
  /** The input's value at which the search starts. */
  from: Typed;
  /** The input's value at which the search ends, which may be above or below `from`. */
  to: Typed;
}
/** The result of `solve`: the break-even value of an input, at which the cheaper of two options changes. */
export interface Solution {
  /** The first value, going from `from` to `to`, at which the cheaper option changes, in the input's base unit. Null when there is no change in that range. */
  value: Dec | null;
  /** The name of the option that is cheaper at `from`, and until `value`. */
  cheaperAtFirst: string;
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The settings that `sensitivity` takes in addition to the scenario. */
export interface SensitivityRequest {
  /** The inputs to vary, by JSON Pointer, each with its low and high value. Default: every estimate that affects the two options moves by `swing`. */
  ranges?: {
    [k: string]: Range;
  };
  /** The share by which each input is moved down and up, when no `ranges` are given. Default: 0.2. */
  swing?: Fraction;
  /** The name of the option whose saving is measured. Default: the cheapest option. */
  option?: string;
  /** The name of the option that the saving is measured against. Default: the cheapest other option. */
  against?: string;
  /** Whether to compute the verdict on the unchanged scenario. False leaves `lead`, `assumptions` and `doubts` empty. Default: true. */
  verdict?: boolean;
}
/** A low and a high value for one numeric input, written as that input would be. */
export interface Range {
  /** The input's low value. For `simulate`, this is the 5th percentile. */
  low: Typed;
  /** The input's high value. For `simulate`, this is the 95th percentile. */
  high: Typed;
}
/** The result of `sensitivity`: inputs ranked by their effect on one option's saving over another. */
export interface Sensitivity {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The name of the option whose saving is measured. */
  option: string;
  /** The name of the option that the saving is measured against. Null when there is no other option, and the saving is then the negated cost of `option`. */
  against: string | null;
  /** The saving in the unchanged scenario: the present value of `against` minus that of `option`. */
  saving: Dec;
  /** A bar for each input, largest swing first. An input with no effect, or with an end that cannot be priced, is omitted. */
  bars: SensitivityBar[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** One bar of a tornado chart: the effect of one input on the saving. */
export interface SensitivityBar {
  /** A JSON Pointer to the input in the resolved scenario. */
  path: string;
  /** The input's low value, in its base unit. */
  low: Dec;
  /** The input's high value, in its base unit. */
  high: Dec;
  /** The saving, in present value, when the input has its low value. */
  savingAtLow: Dec;
  /** The saving, in present value, when the input has its high value. */
  savingAtHigh: Dec;
  /** The absolute difference between `savingAtLow` and `savingAtHigh`. */
  swing: Dec;
  /** Whether the cheaper of the two options changes at either end of the input's range. */
  flips: boolean;
}
/** The settings of the Monte Carlo simulation that `simulate` takes in addition to the scenario. */
export interface SimulateRequest {
  /** The uncertain inputs, by JSON Pointer. Each is drawn from an independent normal distribution with `low` and `high` as its 5th and 95th percentiles, clipped to valid values. */
  ranges: {
    [k: string]: Range;
  };
  /** The number of random draws. Default: 1000. */
  draws?: Count;
  /** The random seed. The same seed gives the same draws on every platform. Default: 0. */
  seed?: Whole;
  /** The index of the first draw, counted from 0, so that a long simulation can be run in pieces. When it is given, the result also lists each draw's present value. */
  firstDraw?: Whole;
  /** Whether to compute the verdict on the unchanged scenario. False leaves `lead`, `assumptions` and `doubts` empty. Default: true. */
  verdict?: boolean;
}
/** The result of `simulate`: each option's cost under uncertain inputs. */
export interface Simulation {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The cost distribution of each option, in the scenario's order. An option that can do the work in no draw is omitted. */
  options: Spread[];
  /** A warning for each option that could not do the work in some of the draws. */
  warnings: Issue[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The distribution of one option's present value over a simulation's draws. */
export interface Spread {
  /** The option's name, as in the resolved scenario. */
  name: string;
  /** The option's position in the scenario, counted from 0. */
  index: number;
  /** The 10th percentile of the option's present value: a tenth of the draws cost less. */
  p10: Dec;
  /** The median of the option's present value. */
  p50: Dec;
  /** The 90th percentile of the option's present value: a tenth of the draws cost more. */
  p90: Dec;
  /** The fraction of the draws in which this option is the cheapest. */
  winShare: Dec;
  /** The option's present value in every draw in which it can do the work, lowest first. Absent without `firstDraw`. */
  presentValues?: Dec[];
}
/** The settings that `flexibility` takes in addition to the scenario. */
export interface FlexibilityRequest {
  /** The first month with less work, counted from 1. Default: halfway through the horizon. */
  month?: Months;
  /** The share of the planned work that remains after the workload shrinks. Default: 0. */
  share?: Fraction;
  /** The yearly change in rental prices in the future where prices fall, on top of an option's own `priceTrend`. Default: -0.25. */
  priceTrend?: Change;
  /** The yearly change in rental prices in the future where prices rise, on top of an option's own `priceTrend`. Default: 0.25. */
  priceRise?: Change;
}
/** The result of `flexibility`: what lock-in costs if the workload shrinks or rental prices change. */
export interface Flexibility {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The first month with less work in `workShrinks`, counted from 1. */
  month: number;
  /** The costs if everything goes as the scenario plans. */
  planned: Future;
  /** The costs if the workload shrinks or stops. A mix keeps its planned size. */
  workShrinks: Future;
  /** The costs if rental prices fall. A mix keeps its planned size. */
  pricesFall: Future;
  /** The costs if rental prices rise. A mix keeps its planned size. */
  pricesRise: Future;
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The cost of every option in one possible future. */
export interface Future {
  /** The name of the option with the lowest present value in this future. */
  cheapest: string;
  /** The cost of each option in this future, in the scenario's order. Options that cannot do the work are omitted. */
  options: Exposure[];
}
/** The cost of one option in one possible future. */
export interface Exposure {
  /** The option's name, as in the resolved scenario. */
  name: string;
  /** The option's total cost over the horizon in this future, in the result's currency. */
  total: Dec;
  /** The present value of the option's cost in this future. */
  presentValue: Dec;
  /** How much more the option costs than the cheapest option in this future, in present value. */
  regret: Dec;
}
/** The settings that `analyzeMix` takes in addition to the scenario. */
export interface MixRequest {
  /** The name of the mix to analyze. Default: the first option that is a mix. */
  option?: string;
}
/** The result of `analyzeMix`: a mix compared with other splits between committed and rented capacity. */
export interface MixAnalysis {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The cost of the mix, as `compare` gives it. */
  mix: OptionResult;
  /** For each part, the demand that the part and those before it can meet together, in GPUs or in requests per second, with the most nodes that each holds at any time. */
  ceilings: Dec[];
  /** The same as `ceilings`, with the nodes that are held in the first year, when the demand is as it was stated. */
  firstYearCeilings: Dec[];
  /** The mix's cost at a series of sizes of its first committed part, with the second committed part sized again at each. When demand grows, nodes are not bought before the year whose peak needs them, so the curve ends at `ownAll`. */
  curve: MixPoint[];
  /** The cost when the first committed part covers all of each year's peak. Null when the mix has no committed part, or cannot meet the demand that way. */
  ownAll: MixPoint | null;
  /** The cost when nothing is owned or reserved. Null when the mix has no committed part, or cannot meet the demand without one. */
  rentAll: MixPoint | null;
  /** The cost when the first committed part covers 75% of each year's peak and nothing else is committed. Null when the mix has no committed part, or cannot meet the demand that way. */
  ownThreeQuarters: MixPoint | null;
  /** The trend in the demand trace, absent unless the trace grows or falls. The mix is sized on the hours that the workload's `level` selects. */
  trend?: Trend;
  /** Warnings about likely mistakes in the scenario. */
  warnings: Issue[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The cost of a mix when its first committed (owned or reserved) part has a given size. */
export interface MixPoint {
  /** The number of nodes in the mix's first committed part. */
  nodes: number;
  /** The total cost over the horizon at this size, in the result's currency. */
  total: Dec;
  /** The present value of the cost at this size. */
  presentValue: Dec;
  /** How much less the analyzed mix costs than this alternative, in present value. */
  saving: Dec;
}
/** The jobs and the routing policy that `route` takes in addition to the scenario. The jobs make the scenario's demand. */
export interface RouteRequest {
  /** The jobs to replay, as `readDemand` returns them with `keepJobs`. */
  jobs: JobRecord[];
  /** The name of the mix to route through, which has owned or reserved parts, one on-demand part and optionally one spot part. Default: the first option that is a mix. */
  option?: string;
  /** The duration, in hours, below which a job goes to spot capacity. Default: no job goes to spot. */
  spotUnder?: Hours;
  /** The duration, in hours, below which a job that does not go to spot is urgent. An urgent job runs on demand when no committed GPUs are free. */
  urgentUnder?: Hours;
  /** The priority at or above which a job is urgent, unless it goes to spot. Default: 1. */
  urgentPriority?: Num;
}
/** One job of a cluster's history, as `route` replays it. */
export interface JobRecord {
  /** When the job was submitted, in hours from the start of the list of jobs. */
  submit: Hours;
  /** The job's run time in hours, on GPUs of relative speed 1. */
  hours: Hours;
  /** The number of GPUs that the job holds while it runs. */
  gpus: Num;
  /** The job's priority. A higher number is more urgent. */
  priority?: Num;
}
/** The result of `route`: what a routing policy costs, and how long jobs wait under it. */
export interface Routing {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The cost of the mix over the horizon under this policy, with each part's utilization. */
  cost: OptionResult;
  /** The jobs that each part ran, in the order of the mix's parts. */
  lanes: Lane[];
  /** The wait times in the queue for the owned or reserved nodes, in hours. */
  waits: Waits;
  /** Warnings about what could make the result misleading, such as a queue that keeps growing. */
  warnings: Issue[];
}
/** The jobs that one part of the mix ran. */
export interface Lane {
  /** The name of the part of the mix. */
  name: string;
  /** The number of jobs that the part ran. */
  jobs: number;
  /** The work in the part's jobs, in GPU-hours. */
  gpuHours: Dec;
}
/** Queue wait times in hours, over the jobs that were sent to the queue. All are zero when no job was. */
export interface Waits {
  /** The mean wait in the queue, in hours. */
  mean: Dec;
  /** The median wait in the queue, in hours. */
  p50: Dec;
  /** The 95th percentile of the wait in the queue, in hours. */
  p95: Dec;
  /** The longest wait in the queue, in hours. */
  most: Dec;
}
/** The constraints and preferences, other than cost, that `advise` weighs. A factor that is omitted is not weighed. */
export interface AdviceRequest {
  /** Whether the data must stay on hardware that you control. True rules out renting. */
  sovereignty?: boolean;
  /** Whether you have staff to run a cluster. False rules out owning, unless `managedColocation` is true. */
  operationsTeam?: boolean;
  /** Whether a colocation provider would run your cluster for you. */
  managedColocation?: boolean;
  /** The most money that can be paid upfront. An option that needs more is ruled out. */
  capital?: Money;
  /** The highest acceptable network latency, in milliseconds. Renting is ruled out when `cloudLatency` is above this limit. */
  latencyLimit?: Num;
  /** Your measured network latency to the cloud, in milliseconds. */
  cloudLatency?: Num;
  /** The longest acceptable wait for the first GPU, in hours. An option with a longer wait and no bridge is ruled out. */
  neededWithin?: Hours;
  /** Whether demand can be forecast over the horizon. */
  predictableDemand?: boolean;
  /** Whether you need each new generation of accelerator. */
  newestHardware?: boolean;
  /** Where the workload's data is stored now. */
  dataLocation?: Venue;
  /** The ranges of uncertain inputs, by JSON Pointer, as for `simulate`. */
  ranges?: {
    [k: string]: Range;
  };
  /** The cost difference, as a fraction of the higher cost, within which two venues are a close call. Default: 0.1. */
  closeWithin?: Fraction;
}
/** The result of `advise`: a recommendation of cloud, own or hybrid, with its reasons. */
export interface Advice {
  /** The recommended venue: cloud, own or hybrid. */
  advice: Venue;
  /** The name of the recommended option. */
  option: string;
  /** Whether the call is too close for cost to decide, so that the other reasons decided it. */
  isClose: boolean;
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The names of the options that a hard constraint rules out. */
  ruledOut: string[];
  /** How much more the cheapest allowed option costs than the cheapest of all, in present value. */
  costOfConstraints: Dec;
  /** The considerations that were weighed. */
  reasons: Reason[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** One consideration that `advise` weighed. */
export interface Reason {
  /** A stable code for the kind of reason. */
  code: string;
  /** The venue that this reason favors. Absent when the reason is only for information. */
  favours?: Venue;
  /** The reason in words, with its numbers. */
  message: string;
}
/** The input of `throughput`: a training job and the cluster that runs it. */
export interface ThroughputRequest {
  /** The training job: the model and how it is trained. */
  job: string | Job;
  /** The accelerator's catalog id, such as "h100-sxm". */
  accelerator: string;
  /** The number of accelerators in the cluster. */
  gpus: Count;
  /** The number of accelerators in one node. Default: 8. */
  gpusPerNode?: Count;
  /** The network fabric between the nodes. Default: InfiniBand at 400 Gbps a GPU. */
  fabric?: FabricKind | Fabric;
  /** The share of the time that is lost to Kubernetes, a scheduler or the data loader. Default: 0. */
  overhead?: Fraction;
  /** One timed run of the job, which calibrates the prediction. */
  measured?: Measurement;
  /** The version of the speed model. Default: the newest. */
  speedModel?: Count;
  /** A second network fabric to compare with, which adds `slowdown` to the result. */
  against?: FabricKind | Fabric;
}
/** The predicted training throughput at steady state, before failures and checkpoints. */
export interface Throughput {
  /** The training throughput of the whole cluster, in tokens per second. */
  tokensPerSecond: Dec;
  /** The model FLOPs utilization (MFU), as a fraction of 1: model FLOPs, with full attention and no recomputation, divided by the dense 16-bit peak. LoRA and QLoRA count no gradients for the frozen weights. */
  mfu: Dec;
  /** The fraction of a training step that is spent waiting for other accelerators. */
  communicationShare: Dec;
  /** The low end of the range for `tokensPerSecond`, which should hold about 7 times in 10. On sources left out of the fit, the range held 70% of runs in speed model 1, and 79% in model 2, whose form was chosen with those runs in view. */
  low: Dec;
  /** The high end of the range for `tokensPerSecond`, which should hold about 7 times in 10. */
  high: Dec;
  /** The training job, with the inferred values filled in. */
  job: Job;
  /** Warnings about the values that were inferred, and about what could make the prediction misleading. */
  warnings: Issue[];
  /** The fraction of the speed on the `against` fabric that is lost on this fabric, negative for a gain. Absent without `against`. */
  slowdown?: Dec;
  /** The least memory that each accelerator needs, in GB, with one sequence in a micro-batch and, unless the job rules it out, full recomputation. Absent unless the job states its `method`. */
  memoryGb?: Dec;
}
/** The settings that `rightSize` takes in addition to the scenario. */
export interface RightSizeRequest {
  /** The node counts to try. Default: powers of two up to four times the workload's size, and the count that `compare` would use. */
  nodes?: Count[];
  /** A filter that adds the matching on-demand offers from the catalog as options. The scenario then needs no options of its own. */
  offers?: string | CatalogFilter;
}
/** The result of `rightSize`: a training workload's cost against its finish time, for each option and cluster size. */
export interface RightSize {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The cost and the finish time of each option at each size. Sizes at which the work would outlast the horizon, or never finish, are omitted. */
  points: SizePoint[];
  /** The cheapest option and size, which is the first of `ranking`. Null when `ranking` is empty. */
  cheapest: SizePoint | null;
  /** Each option at its cheapest size that fits in memory and meets the deadline, cheapest first. Options with no such size are left out, as are catalog offers that cannot form the cluster. */
  ranking: SizePoint[];
  /** Warnings about likely mistakes in the `cheapest` option. */
  warnings: Issue[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** The cost and the finish time of one option on one number of nodes. */
export interface SizePoint {
  /** The option's name. */
  option: string;
  /** The number of nodes, not counting spares. */
  nodes: number;
  /** The hours until the last run is done, or with `every` the hours of one run. */
  finish: Dec;
  /** The total cost of all the runs, in the result's currency. */
  total: Dec;
  /** The present value of the cost of all the runs. */
  presentValue: Dec;
  /** Whether the job fits in the accelerators' memory at this size. */
  fits: boolean;
  /** Whether `finish` is within the deadline. True when there is no deadline. */
  meetsDeadline: boolean;
  /** The number of accelerators that the run uses. */
  gpus: Dec;
  /** The speed model's range for `finish`, in hours. Absent unless the duration is modelled from tokens. */
  finishRange?: Bounds;
  /** True when the option has another software platform than the workload's accelerator, so the work must be ported. Absent otherwise. */
  needsPort?: boolean;
}
/** The settings that `portCase` takes in addition to the scenario. Every default is an assumption. */
export interface PortCaseRequest {
  /** The name of the rented option that runs the workload now. Default: the cheapest rented option. */
  option?: string;
  /** The offer that the workload would be ported to. Default: AWS Trainium2, in a capacity block. */
  offer?: string | Offer;
  /** The pricing plan on the new offer. Default: on demand when `offer` is given, and otherwise a capacity block. */
  plan?: PlanKind | Plan;
  /** The speed of one new accelerator, as a multiple of the speed of one of the current option's GPUs. Default: the modelled speed. */
  speed?: Speed;
  /** The porting effort, in engineer-weeks. Default: 24. */
  engineerWeeks?: Num;
  /** The cost of one engineer for one week. Default: USD 5000. */
  weeklyCost?: Money;
  /** The time until the workload moves to the new accelerator, in hours or with a unit. Default: 12 weeks. */
  delay?: Hours;
  /** The share of the current option's node time that is spent on this workload. Default: 0.5. */
  share?: Fraction;
  /** The horizon within which the port must pay back, in months. Default: 24. */
  months?: Months;
}
/** The result of `portCase`: the business case for porting a workload to another accelerator. */
export interface PortCase {
  /** The currency of every amount in the result, as a code such as `"USD"`. */
  currency: string;
  /** The nodes that run the workload now. */
  from: PortedNodes;
  /** The nodes that would run the workload after the port. */
  to: PortedNodes;
  /** The saving at the stated speed, or else at the modelled speed. */
  expected: PortAtSpeed;
  /** The saving at the low end of the modelled speed's range. */
  slow: PortAtSpeed;
  /** The saving at the high end of the modelled speed's range. */
  fast: PortAtSpeed;
  /** The porting effort in engineer-weeks, as given or assumed. */
  engineerWeeks: Dec;
  /** The cost of one engineer for one week, in the result's currency, as given or assumed. */
  weeklyCost: Dec;
  /** The time until the workload moves, in weeks, as given or assumed. */
  delayWeeks: Dec;
  /** The share of node time that is spent on this workload, as given or assumed. */
  share: Dec;
  /** The horizon within which the port must pay back, in months, as given or assumed. */
  months: number;
}
/** The nodes on one side of a port, as they are priced. */
export interface PortedNodes {
  /** The name of the option that provides these nodes. */
  name: string;
  /** The price of one node-hour, in the result's currency. */
  hourly: Dec;
  /** The number of accelerators in one node. */
  gpus: Dec;
}
/** What a port saves at one speed. */
export interface PortAtSpeed {
  /** The speed of one new accelerator, as a multiple of the speed of one of the current option's GPUs. `payback.breakEvenSpeed` is on the same scale. */
  speed: Dec;
  /** The saving and the payback at this speed. Of the running costs, only compute is compared. */
  payback: PortingPayback;
}
/** What porting a workload to another accelerator saves, and when the port pays back. */
export interface PortingPayback {
  /** The saving per month once the workload has moved, after upkeep. */
  monthlySaving: Dec;
  /** The saving over the horizon, after the cost of the port itself. */
  netSaving: Dec;
  /** The payback period in months from the start of the port, which may lie beyond the horizon. Null when the port never pays back. */
  paybackMonths: Dec | null;
  /** The new accelerator's speed at which the net saving is zero. Null when no speed is enough. */
  breakEvenSpeed: Dec | null;
  /** The volume of work, in node-hours per month on the old nodes, at which the net saving is zero. Null when no volume is enough. */
  breakEvenNodeHoursPerMonth: Dec | null;
  /** A warning if the port never pays back, or not within the horizon, and otherwise empty. */
  warnings: Issue[];
}
/** The input of `pipeline`: the stages to total. */
export interface PipelineRequest {
  /** The pipeline's stages, in the order in which they run. */
  stages: Stage[];
}
/** One stage of a pipeline. */
export interface Stage {
  /** The stage's name, such as "preprocessing". Default: "Stage 1", "Stage 2" and so on. */
  name?: string;
  /** The stage's workload, and the options for running it. */
  scenario: Scenario;
  /** The name of the option that the stage runs on. Default: the cheapest option. */
  option?: string;
  /** Whether the stage starts together with the stage before it. The next stage then waits for both. */
  alongside?: boolean;
}
/** The result of `pipeline`: the cost of each stage and of all together. Each stage has its own `lead`, and `doubts` covers only the stages that name no option. */
export interface Pipeline {
  /** The currency of every amount in every stage, as a code such as `"USD"`. */
  currency: string;
  /** The sum of the stages' total costs. A commitment or a port is charged to the first stage that uses it. */
  total: Dec;
  /** The hours until the pipeline is done, with the stages one after another unless they run `alongside`. Null unless every stage is a run with a finish time, and none recurs. */
  finish: Dec | null;
  /** The cost of each stage, in the request's order. */
  stages: StageResult[];
  /** Warnings about likely mistakes, from every stage. */
  warnings: Issue[];
  /** The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict was computed, and in a pipeline, where each stage has its own. */
  lead: Lead | null;
  /** The assumptions that the result rests on and the scenario does not state, ordered by how far each moves the winner's lead, largest first. */
  assumptions: Assumption[];
  /** Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the verdict is firm. */
  doubts: Issue[];
  /** The options and offers that cannot do the work, or are not ranked for another reason. */
  leftOut: LeftOut[];
  /** The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used. */
  pricesAsOf: PriceDates | null;
}
/** What one stage of a pipeline costs. */
export interface StageResult {
  /** The stage's name as given, or else its number, as in "Stage 1". */
  name: string;
  /** The cost of the option that the stage runs on. */
  option: OptionResult;
  /** The lead of the stage's cheapest option over the runner-up. Absent when the stage names its option. */
  lead?: Lead;
}
/** The input of `serving`: a model, the accelerators of one replica, and the load on that replica. */
export interface ServingRequest {
  /** The model to serve: a catalog id, such as "llama-3.3-70b", or the model's architecture. */
  model: string | Job;
  /** The accelerator's catalog id, such as "h100-sxm". */
  accelerator: string;
  /** The number of accelerators in one replica. */
  gpus: Count;
  /** The mean number of prompt (input) tokens in a request. */
  promptTokens: Positive;
  /** The mean number of generated (output) tokens in a request. */
  tokensPerRequest: Positive;
  /** The number format of the model's weights. Default: the model's `servedIn`, or else FP8. */
  precision?: WeightPrecision;
  /** The number format of the KV cache. Default: FP8 with weights in FP8 or FP4, and otherwise BF16. */
  kvPrecision?: KvPrecision;
  /** Whether attention is data-parallel: each accelerator serves its own requests, and only the experts are sharded. Default: false. */
  dataParallelAttention?: boolean;
  /** The number of concurrent requests, which is the batch size when all of them fit. With neither this nor `secondsPerToken`, the replica is saturated. */
  concurrency?: Count;
  /** The latency target: the highest mean time per output token (TPOT), in seconds. Give this in place of `concurrency`. */
  secondsPerToken?: Seconds;
  /** One measured run, which calibrates the prediction. Whatever the run omits is taken from this request. */
  measured?: Measurement;
  /** The share of prompt tokens that hit the prefix cache, and need not be computed again. Default: 0. */
  cachedShare?: Fraction;
  /** The share of each GPU's memory that the inference engine may use, as vLLM's `gpu_memory_utilization`. Default: 90%. */
  memoryShare?: Fraction;
  /** The version of the serving model. Default: the newest. */
  servingModel?: Count;
}
/** The predicted throughput and latency of one replica at steady state. Times are means, and no percentile is promised. */
export interface Serving {
  /** The replica's throughput, in generated (output) tokens per second. Prompt tokens are not counted. */
  tokensPerSecond: Dec;
  /** The low end of the range for `tokensPerSecond`. The range should hold about 4 times in 5, and is wider at a latency target. */
  low: Dec;
  /** The high end of the range for `tokensPerSecond`. The range should hold about 4 times in 5, and is wider at a latency target. */
  high: Dec;
  /** The mean time per output token (TPOT) of one request, in seconds. */
  secondsPerToken: Dec;
  /** The mean time to first token (TTFT), in seconds. It is only indicative, as it depends on how requests arrive. */
  secondsToFirstToken: Dec;
  /** The number of concurrent requests, including any that wait for room in the batch. */
  concurrency: number;
  /** The memory that the weights and the engine's overhead leave for the KV cache on each GPU, in GB of 2^30 bytes. */
  kvCacheGb: Dec;
  /** Warnings about the values that were assumed, and about what could make the prediction misleading. */
  warnings: Issue[];
}
/** The settings that `servingCurves` takes in addition to the scenario. */
export interface ServingCurvesRequest {
  /** The latency targets to try, as the mean time per output token (TPOT), in seconds. Default: every 5 ms from 5 ms to 100 ms. */
  secondsPerToken?: Seconds[];
}
/** The result of `servingCurves`: the cost of self-hosting and of APIs over a range of latency targets. */
export interface ServingCurves {
  /** The comparison at the scenario's own latency target, among the options that can meet that target. */
  comparison: Comparison;
  /** The options that cannot serve the workload at the scenario's own latency target. */
  leftOut: LeftOut[];
  /** The latency targets that were tried, as the mean time per output token (TPOT), in seconds. */
  secondsPerToken: Dec[];
  /** A cost curve for each option that can meet at least one target. The curve of an API, or of a stated serving rate, is flat. */
  curves: LatencyCurve[];
}
/** The cost of one option at each latency target. */
export interface LatencyCurve {
  /** The option's name, as in the resolved scenario. */
  name: string;
  /** The option's whole cost per million generated tokens at each latency target, at the scenario's traffic. An entry is null where the option misses the target. */
  perMillionTokens: (Dec | null)[];
}
/** The input of `amortize`: an asset and how to depreciate it. */
export interface AmortizeRequest {
  /** The asset's purchase cost. */
  cost: Money;
  /** The asset's useful life, in months. */
  months: Months;
  /** The asset's value at the end of its life. Default: 0. */
  residualValue?: Money;
  /** The depreciation method. Default: straight-line. */
  method?: MethodKind | Method;
  /** The currency of every amount, as an ISO 4217 code. Default: `"USD"`. */
  currency?: string;
}
/** A depreciation schedule. Its charges and the final book value add up to the cost exactly. */
export interface Amortization {
  /** The depreciation charge in each month, in the request's currency. */
  monthly: Dec[];
  /** The depreciation charge in each year, in the request's currency. */
  yearly: Dec[];
  /** The asset's book value at the end of the schedule, in the request's currency. */
  bookValue: Dec;
}
/** The input of `cashFlows`: a series of cash flows and a discount rate. */
export interface CashFlowsRequest {
  /** The cash flows, one per period, with the first at time 0. Money paid out is negative. */
  flows: Signed[];
  /** The discount rate per period, such as `"10%"`. Default: 0. */
  rate?: Fraction;
  /** The currency of every amount, as an ISO 4217 code. Default: `"USD"`. */
  currency?: string;
}
/** The power of one electrical circuit, at a power factor of 1. */
export interface CircuitPower {
  /** The circuit's rated power, in kW. */
  rated: Dec;
  /** The circuit's usable power after derating, in kW. */
  usable: Dec;
}
/** The result of `goodput`: the useful time that is left after interruptions, restarts and checkpoints. */
export interface Goodput {
  /** The goodput: the fraction of paid time in which the job makes progress. */
  goodput: Dec;
  /** The checkpoint interval, in hours of work. Null when there is no best interval. */
  checkpointEvery: Dec | null;
  /** A warning if the job would never finish, and otherwise empty. */
  warnings: Issue[];
}
/** The input of `loan`: the terms of a loan or a lease. */
export interface LoanRequest {
  /** The amount borrowed, or the value of the leased asset. */
  principal: Money;
  /** The nominal yearly interest rate, compounded monthly, such as `"8%"`. */
  rate: Fraction;
  /** The term in months, which is the number of payments. */
  months: Months;
  /** The amount still owed at the end: a balloon payment, or a lease's residual value. Default: 0. */
  balloon?: Money;
  /** Whether payments are due at the start of each month, as on a lease, rather than at its end. Default: false. */
  inAdvance?: boolean;
  /** The currency of every amount, as an ISO 4217 code. Default: `"USD"`. */
  currency?: string;
}
/** What a loan or a lease costs. */
export interface Loan {
  /** The level monthly payment, in the request's currency. */
  payment: Dec;
  /** The total interest: everything that is paid beyond the principal. */
  interest: Dec;
  /** The total paid, including the balloon and the cents that rounding leaves for the end. */
  total: Dec;
}
/** The input of `porting`: the old and the new nodes, the volume of work, and the cost of the port. */
export interface PortingRequest {
  /** The nodes that run the workload now. */
  from: PortingSide;
  /** The nodes that would run the workload after the port. */
  to: PortingSide;
  /** The volume of work, in node-hours per month on the `from` nodes. */
  nodeHoursPerMonth: Num;
  /** The horizon over which the saving is counted, in months. */
  months: Months;
  /** The porting effort, in engineer-weeks. */
  engineerWeeks: Num;
  /** The cost of one engineer for one week. */
  weeklyCost: Money;
  /** The monthly cost of maintaining the port, once the workload has moved. Default: 0. */
  upkeepPerMonth?: Money;
  /** The time until the workload moves, in hours or with a unit. Default: 0. */
  delay?: Hours;
  /** The last part of the delay, in hours, during which the workload runs on both sides. Default: 0. */
  doubleRunning?: Hours;
  /** The currency of every amount, as an ISO 4217 code. Default: `"USD"`. */
  currency?: string;
}
/** The nodes on one side of a port: those that run the workload now, or those that would. */
export interface PortingSide {
  /** The price of one node-hour. */
  hourly: Money;
  /** The number of accelerators in one node. Default: as many as on the other side. */
  gpus?: Positive;
  /** The relative speed, in work per accelerator-hour. Required on `to`, and 1 by default on `from`. */
  speed?: Speed;
}
/** The input of `reservedRate`: a reservation's prices and term, and the on-demand price. */
export interface ReservedRateRequest {
  /** The on-demand price per hour, with no commitment. */
  onDemandHourly: Money;
  /** The reservation's term, in months. */
  months: Months;
  /** The reservation's price per hour, which is owed for every hour of the term. Give this, `upfront` or both. */
  hourly?: Money;
  /** The reservation's upfront payment. Give this, `hourly` or both. */
  upfront?: Money;
  /** The number of hours in a month. Default: 730. */
  hoursPerMonth?: Positive;
  /** The currency of every amount, as an ISO 4217 code. Default: `"USD"`. */
  currency?: string;
}
/** A reservation's effective rate, compared with the on-demand price. */
export interface ReservedRate {
  /** The effective price per hour: the hourly price, plus the upfront payment spread over the term. */
  effectiveHourly: Dec;
  /** The fraction of the on-demand price that is saved at full utilization. Negative when the reservation is more expensive. */
  saving: Dec;
  /** The utilization, as a fraction, above which the reservation is cheaper than on demand. Above 1 when it never is. */
  breakEvenUtilization: Dec;
}
/** The input of `savingsPlan`: one hour's usage and the hourly commitments. */
export interface SavingsPlanRequest {
  /** The hour's usage, with one entry for each kind. */
  usage: PlanUsage[];
  /** The instance savings plan's commitment per hour, which is applied first. Default: 0. */
  instanceCommitment?: Money;
  /** The compute savings plan's commitment per hour, which is applied after the instance plan's. Default: 0. */
  computeCommitment?: Money;
  /** The currency of every amount, as an ISO 4217 code. Default: `"USD"`. */
  currency?: string;
}
/** One kind of usage in the hour that savings plans are applied to. */
export interface PlanUsage {
  /** A label for this usage, which does not affect the result. */
  name?: string;
  /** The number of units used in the hour. */
  quantity: Num;
  /** The number of units that reservations cover and pay for, before any savings plan. Default: 0. */
  reserved?: Num;
  /** The on-demand price of one unit, without a savings plan. */
  onDemand: Money;
  /** The price of one unit under the instance savings plan. Omit it for usage outside that plan's family and region. */
  instancePlan?: Money;
  /** The price of one unit under the compute savings plan. Omit it for usage that the plan does not cover. */
  computePlan?: Money;
}
/** One hour's bill under savings plans. The amounts are hourly rates, so they are not rounded to the cent. */
export interface SavingsPlanHour {
  /** The part of the hourly commitments that is spent on usage. */
  used: Dec;
  /** The part of the hourly commitments that is paid but not used. */
  unused: Dec;
  /** The cost of the usage beyond the commitments, at on-demand prices. */
  onDemand: Dec;
  /** The hour's total cost: the sum of `used`, `unused` and `onDemand`. */
  total: Dec;
  /** The cost of all the hour's usage at on-demand prices. */
  withoutPlans: Dec;
}
/** The result of `tariff`: what one charge costs for a month. */
export interface TariffCost {
  /** The charge's cost for one month, in `currency`. */
  total: Dec;
  /** The currency of the charge's price, as a code such as `"USD"`. */
  currency: string;
}
/** The time and the cost of moving a data set. */
export interface Transfer {
  /** The duration of the transfer, in hours. */
  duration: Dec;
  /** The cost of the transfer, in the request's currency. Zero when no price is stated. */
  total: Dec;
}
/** A repeating pattern of demand for `demandShape` to generate, in place of a usage file. */
export interface DemandShape {
  /** The pattern: office hours, weeks on and off, or a base load with bursts. */
  kind: ShapeKind;
  /** The number of GPUs in use during a peak. */
  peak: Num;
  /** The number of GPUs in use between peaks. Default: 0. */
  base?: Num;
  /** The length of each peak, in whole hours. */
  on?: Hours;
  /** The time between two peaks, in whole hours. Only for the kind weeks-on-and-off or base-with-bursts. */
  off?: Hours;
}
/** The demand for GPUs, hour by hour, with its summary figures. */
export interface Demand {
  /** The kind of usage file that was read, or `"shape"` for a generated pattern. */
  format: DemandFormat;
  /** The mean number of GPUs in use in each hour. */
  hourlyGpus: Dec[];
  /** The total use over the time window, in GPU-hours. */
  gpuHours: Dec;
  /** The mean number of GPUs in use in the busiest hour. */
  peak: Dec;
  /** The mean number of GPUs in use over all hours. */
  mean: Dec;
  /** The jobs that were read. Present only with the option `keepJobs`. */
  jobs?: JobRecord[];
  /** Warnings about the usage file, such as gaps, skipped rows and columns that were not counted. */
  warnings: Issue[];
  /** The growth or decline of the demand. Absent where there is no clear trend. */
  trend?: Trend;
  /** The start of the time window that was read, in ISO 8601. Absent where the file has no dates. */
  from?: string;
  /** The end of the time window that was read, exclusive, in ISO 8601. Absent where the file has no dates. */
  to?: string;
  /** The names of the columns or series whose GPUs were counted. */
  columns?: string[];
  /** The number of GPUs that the largest job held. Present only for a list of jobs. */
  largestJob?: Dec;
  /** The types of GPU that were counted, where the file names them. */
  gpuTypes?: string[];
  /** The id of the accelerator that every type of GPU is counted in. Present only for a cloud bill. */
  accelerator?: string;
  /** The workload's `level` that prices the demand as it was billed. Present only for a cloud bill. */
  level?: TraceLevel;
}
/** Catalog entries that extend the built-in catalog. An entry with an existing id overrides only the keys that it states. */
export interface CatalogData {
  /** The ISO 4217 currency of the amounts that name no currency of their own. Defaults to USD. */
  currency?: string;
  /** Whether these entries replace the built-in catalog instead of extending it. Defaults to false. */
  replace?: boolean;
  /** Cloud machines to rent, with their prices. */
  offers?: (string | Offer)[];
  /** Servers to buy. */
  servers?: (string | Server)[];
  /** Colocation facilities for owned servers, as rate cards. */
  facilities?: (string | RateCard)[];
  /** Charges that a scenario can refer to by id, with `use`. */
  tariffs?: (string | Charge)[];
  /** Accelerator specifications, from which training and serving speeds are modelled. */
  accelerators?: Accelerator[];
  /** Architectures of common models, which a workload's `job` or `model` can refer to by id. */
  models?: (string | Job)[];
  /** Published serving throughputs, for reference only. To price one, state it as an option's `tokensPerSecondPerNode`. */
  inference?: ServingRates[];
  /** Dated tables of exchange rates. */
  rates?: (string | ReferenceRates)[];
  /** Hosted model APIs that are billed per token. */
  apis?: (string | Api)[];
  /** For editors; it is ignored. */
  $schema?: string;
}
/** Published serving throughputs of one model on one accelerator. */
export interface ServingRates {
  /** The entry's id in a catalog, as model/accelerator. */
  id: string;
  /** The number of accelerators in one replica of the model. */
  gpus: Count;
  /** The throughput at each prompt length and output length. */
  rates: ServingRate[];
  /** The source of this entry's values, such as a URL. */
  source?: string;
  /** The date of the source, as precisely as it is known. */
  asOf?: string;
  /** How reliable the source is, from a provider's price feed down to an assumption. */
  grade?: Grade;
  /** A free-text note on this entry's values or their source. */
  note?: string;
}
/** A published serving throughput for one prompt length and output length. */
export interface ServingRate {
  /** The number of input (prompt) tokens per request. */
  promptTokens: Positive;
  /** The number of output (generated) tokens per request. */
  tokensPerRequest: Positive;
  /** The throughput of one whole replica, in output tokens per second. */
  tokensPerSecond: Positive;
}
/** One option's costs, summed for charts. */
export interface Breakdown {
  /** The cumulative cash spent, in the comparison's currency: first at the start, then by the end of each month. */
  cumulative: Dec[];
  /** The option's total in each cost category, in the order of each category's first line. */
  categories: CategoryTotal[];
  /** How much more this option costs than the cheapest option, in present value. */
  excess: Dec;
  /** `excess` as a fraction of this option's present value. */
  excessShare: Dec;
  /** The present value of the cumulative cash, at the same times as `cumulative`. Absent when the discount rate is zero. */
  discounted?: Dec[];
}
/** The total of an option's cost lines in one category. */
export interface CategoryTotal {
  /** The cost category, such as hardware or power. Resale is netted against the category of what was sold: hardware, its equipment, or compute. */
  category: string;
  /** The category's cost over the horizon, in the comparison's currency. */
  total: Dec;
}
/** The settings that `toCsv` takes in addition to the result. */
export interface CsvOptions {
  /** The table to export. Default: `"lines"`. */
  table?: CsvTable;
}
/** The demand in a usage file or the reasons for refusing it, with the columns that a form can offer. */
export interface DemandInspection {
  /** The demand that was read. Null where the file is refused. */
  demand: Demand | null;
  /** The reasons for refusing the file. An issue's path names the option that settles it, if there is one. */
  issues: Issue[];
  /** The names that the option `column` can take, up to 200, or the one that it names. Empty for a list of jobs. */
  columns: string[];
  /** The names of the sheets that hold usage, which the option `sheet` can take. Present only for an .xlsx workbook. */
  sheets?: string[];
}
/** The options of `readDemand` and `inspectDemand`. */
export interface DemandOptions {
  /** Whether dates have the day or the month first. Needed only where every date can be read both ways. */
  dateOrder?: DateOrder;
  /** The name of the column or series that counts GPUs in use. */
  column?: string;
  /** Whether hours with no reading are left out (the default) or count as idle. Both give a warning. */
  gaps?: Gaps;
  /** Whether the result lists each job in `jobs`, as `route` needs. */
  keepJobs?: boolean;
  /** The start of the time window to read, such as 2026-09-01 or 2026-09-01T08:00:00. */
  from?: string;
  /** The end of the time window to read, exclusive, such as 2026-10-01. */
  to?: string;
  /** The only type of GPU to count, such as "h100". */
  gpuType?: string;
  /** The unit of the series' numbers, where the column's name does not give it. */
  unit?: DemandUnit;
  /** The number of GPUs that 100% utilization stands for. */
  fleet?: Num;
  /** The name of the sheet to read, where several sheets of an .xlsx workbook hold usage. */
  sheet?: string;
}
/** A cloud bill's costs by category and machine, and the GPU use that they paid for. */
export interface Bill {
  /** The detected export format of the bill. */
  format: BillFormat;
  /** The ISO 4217 code of the bill's currency. Null where no row names one. */
  currency: string | null;
  /** The start of the first hour with any usage, in ISO 8601 and UTC. */
  from: string;
  /** The end of the last hour with any usage, in ISO 8601 and UTC. */
  to: string;
  /** The number of rows read from all of the bill's files. */
  rows: number;
  /** The invoiced total, in the bill's currency. Null where the export does not give it. */
  billed: Dec | null;
  /** The amortized total in the bill's currency, with prepayments spread over the usage that they cover. Null where the export does not give it. */
  effective: Dec | null;
  /** The cost of each category. The totals add up to `effective`, or to `billed` where `effective` is null. */
  categories: BillLine[];
  /** The GPU-hours used, over all types of GPU. */
  gpuHours: Dec;
  /** The cost of the GPU machines, including managed services, in the bill's currency. */
  gpuCost: Dec;
  /** The cost of commitments that were paid for and not used, in the bill's currency. */
  idleCommitment: Dec;
  /** The mean cost of a GPU-hour. Null with no GPU-hours, or where the bill lacks the cost of some. */
  perGpuHour: GpuHourCost | null;
  /** The use and cost of each GPU instance type and pricing plan, the most expensive first. */
  machines: BillMachine[];
  /** The mean number of GPUs of all types in use in each hour between `from` and `to`. */
  hourlyGpus: Dec[];
  /** A scenario for `compare` with the bill's workload, whose first option is "as billed". Null with no GPU-hours, or where the cost of committed GPUs is unknown. */
  scenario: Scenario | null;
  /** Warnings about what the export leaves out, and what was assumed in its place. */
  warnings: Issue[];
}
/** The cost of one category of spending in a cloud bill. */
export interface BillLine {
  /** The category of spending, such as GPU compute or storage. */
  category: BillCategory;
  /** The category's effective (amortized) cost in the bill's currency, or its billed cost where that is unknown. */
  total: Dec;
  /** The category's invoiced cost, in the bill's currency. Null where the export does not give it. */
  billed: Dec | null;
}
/** The mean cost of a GPU-hour over all types of GPU in a bill, in the bill's currency. */
export interface GpuHourCost {
  /** The cost per GPU-hour of the GPU machines alone. */
  compute: Dec;
  /** The cost per GPU-hour of the GPU machines and the unused commitments. */
  withIdle: Dec;
  /** The cost per GPU-hour of the whole bill, before tax and credits. */
  allIn: Dec;
}
/** The use and cost of one GPU instance type under one pricing plan. */
export interface BillMachine {
  /** The provider's name for the instance type, or the accelerator's where GPUs are billed separately. */
  instance: string;
  /** The pricing plan under which these hours were billed. */
  plan: BillPlan;
  /** The id of the machine's accelerator. Null where it is unknown. */
  accelerator: string | null;
  /** The number of GPUs in one machine. Null where it is unknown. */
  gpus: Dec | null;
  /** The billed use, in machine-hours. */
  hours: Dec;
  /** The machines' effective (amortized) cost in the bill's currency, or their billed cost where that is unknown. */
  cost: Dec;
  /** The cost per GPU-hour, in the bill's currency. Null where the GPUs, hours or full cost are unknown. */
  perGpuHour: Dec | null;
}
/** The options of `readBill`. */
export interface BillOptions {
  /** Whether dates have the day or the month first. Needed only where the first rows can be read both ways. */
  dateOrder?: DateOrder;
  /** The horizon of the bill's scenario, in months of 730 hours at the bill's rate of use. The default is the bill's own period. */
  months?: Months;
}
/** A model, as its `config.json` describes it. */
export interface ModelImport {
  /** The model, with its parameters counted. It goes wherever a job does. */
  job: Job;
  /** The KV cache per token of the layers that keep every token, in bytes at 16 bits. */
  kvBytesPerToken: Dec;
  /** The ids of the catalog's models with the same shape. A job is compared with no API, as a config does not say whose weights it is for: if they are one of these models', name that model to include its APIs. */
  sameShapeAs: string[];
  /** Warnings about parts of the config that were not understood, or that are priced only roughly. */
  warnings: Issue[];
}
/** The offers or APIs in a price file, and how their prices differ from the catalog's. */
export interface PriceImport {
  /** The detected format of the price file. */
  format: FeedFormat;
  /** The offers that were read, sorted by id. */
  offers: Offer[];
  /** The APIs that were read, sorted by id. Absent unless the file is LiteLLM's price table. */
  apis?: Api[];
  /** The on-demand, spot and token prices that differ from the catalog's. */
  changes: PriceChange[];
  /** Warnings about the price file, such as skipped rows and implausible prices. */
  warnings: Issue[];
}
/** An imported price that differs from the catalog's price for the same offer or API. */
export interface PriceChange {
  /** The id of the offer or API whose price changed. */
  id: string;
  /** The price that changed: `"hourly"` for on demand, `"spot"`, or an API's key such as `"input"`. */
  key: string;
  /** The catalog's price per node-hour or per million tokens, in the entry's currency. */
  before: Dec;
  /** The imported price per node-hour or per million tokens, in the entry's currency. */
  after: Dec;
  /** The change as a fraction of the catalog's price: 0.1 is 10% more expensive. */
  change: Dec;
  /** True where the imported price was left out, because the catalog's has a better grade, or the same grade and a later date. The option `accept` takes it anyway. Absent otherwise. */
  isHeldBack?: boolean;
}
/** The options of `readPrices`. */
export interface PriceOptions {
  /** Today's date, such as 2027-01-31. Prices that ended before it are dropped, and a quote's start date is counted from it. The npm package reads the clock unless it is given. */
  today?: string;
  /** The provider's name, for a CSV file that does not show whose prices it holds. */
  provider?: string;
  /** The day on which the file was downloaded, such as 2027-01-31. It dates the prices that have no date of their own, as in LiteLLM's table and SkyPilot's file. */
  asOf?: string;
  /** The ids or providers whose imported prices replace the catalog's even where the catalog's have a better grade or a later date. Other such prices are held back, and listed in `changes`. */
  accept?: string[];
  /** The name of the sheet to read, where several sheets of an .xlsx workbook hold prices. */
  sheet?: string;
}
/** The result of `verify`: whether a quote matches what the rate card gives for its order. */
export interface Verification {
  /** Whether the quote is valid, which means that no difference was found. */
  valid: boolean;
  /** The differences that were found, each with a JSON Pointer into the quote. */
  differences: Issue[];
}
/** What the verifier of a quote knows, in addition to its own rate card. */
export interface VerifyOptions {
  /** Today's date, such as `"2027-01-31"`. Required when the rate card has validity dates. */
  today?: string;
  /** The verifier's own exchange rates, by currency code. The rates in the quote are not trusted. */
  exchangeRates?: {
    [k: string]: Positive;
  };
  /** The servers that the provider hosts (by default, the catalog's), one of which the order must have unchanged. `"any"` trusts the order's own server, and is for a quote that the provider stored itself. */
  servers?: "any" | (string | Server)[];
  /** The contract terms that the provider offers, in months. When they are given, the order's term must be one of them. */
  terms?: Months[];
}
/** The costs of a prepared scenario, with some inputs changed. */
export interface PreparedCosts {
  /** The name of the option with the lowest present value. A tie goes to the first option. */
  cheapest: string;
  /** The cost of each option that can do the work, in the scenario's order. */
  options: PreparedCost[];
}
/** The cost of one option of a prepared scenario. */
export interface PreparedCost {
  /** The option's name. */
  name: string;
  /** The sum of the option's payments over the horizon, in the scenario's currency. */
  total: Dec;
  /** The present value of the option's payments, in the scenario's currency. */
  presentValue: Dec;
}
/** One run of a serving benchmark, as the measurement that calibrates the serving model. */
export interface BenchmarkImport {
  /** The run on one replica, for the `measured` key of a workload or of `serving`. */
  measured: Measurement;
  /** The name of the model that was benchmarked, if the file has it. The run calibrates only that model. */
  model: string | null;
  /** Warnings about the benchmark, such as failed requests, and about what was assumed. */
  warnings: Issue[];
}
/** The options of `readBenchmark`: what a result file does not say. */
export interface BenchmarkOptions {
  /** The id of the accelerator that the benchmark ran on, such as "h100-sxm". Without it, the workload's accelerator is assumed, with a warning. */
  accelerator?: string;
  /** The number of accelerators in one replica, which holds one copy of the model. Required unless the file has SGLang's `server_info`. */
  gpus?: Count;
  /** The number of replicas that shared the benchmark's requests. The throughput and the concurrency are divided by it. Defaults to the number in SGLang's `server_info`, or else to 1. */
  replicas?: Count;
  /** The run to read from a file that has several, counted from 1. Defaults to the run with the highest throughput. */
  run?: Count;
}
/** The traffic in a request log, as a workload. */
export interface RequestLog {
  /** The requests per second in each hour, and their mean lengths. Add a `model` or a `job` to price it. */
  workload: Workload;
  /** The number of requests that were counted. */
  requests: Dec;
  /** Warnings about the log, such as skipped rows, gaps and partial hours. */
  warnings: Issue[];
}
/** The options of `readRequests`. Each is needed only where the log leaves a doubt, and the error then names it. */
export interface RequestLogOptions {
  /** The name of the column with each request's time. */
  timeColumn?: string;
  /** The name of the column with each request's input (prompt) tokens. */
  promptColumn?: string;
  /** The name of the column with each request's output (generated) tokens. */
  outputColumn?: string;
  /** The name of the column with each request's prompt tokens that hit the cache. */
  cachedColumn?: string;
  /** Whether the prompt column includes the cached tokens. Defaults to "included", but must be given for a log with the column names of Anthropic's API. */
  cachedTokens?: CachedTokens;
  /** Whether dates have the day or the month first. Needed only where every date can be read both ways. */
  dateOrder?: DateOrder;
  /** The unit of times that count from the start of the log. BurstGPT's are known to be in seconds. */
  timeUnit?: TimeUnit;
}
