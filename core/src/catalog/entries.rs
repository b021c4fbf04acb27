//! The kinds of entry that a catalog holds. A scenario states the same types, or names them.

use crate::formulas::charge::Charge;
use crate::formulas::circuit::Circuit;
use crate::formulas::throughput::{Accelerator, Fabric, Job};
use crate::units::{Count, Fraction, Gpus, Kw, Money, Months, Nodes, Positive, Provenance};
use crate::wire::{apply, choice, input, sourced};

/// How heat leaves a server.
#[apply(choice)]
pub enum Cooling {
    Air = "air",
    Liquid = "liquid",
}

/// A machine to buy.
#[apply(sourced)]
#[shorthand = "use"]
pub struct Server {
    /// A catalog server, whose figures the other keys override.
    #[field(key = "use")]
    pub based_on: Option<String>,
    /// Its id in a catalog.
    pub id: Option<String>,
    /// Of one node.
    pub price: Option<Money>,
    /// In place of `price`.
    pub price_per_gpu: Option<Money>,
    /// Accelerators in a node.
    #[field(required = true)]
    pub gpus: Option<Gpus>,
    /// Which, such as "h100-sxm".
    pub accelerator: Option<String>,
    /// The network between nodes.
    pub fabric: Option<Fabric>,
    /// Drawn while busy.
    pub peak_power: Option<Kw>,
    /// Drawn otherwise; the peak unless given.
    pub idle_power: Option<Kw>,
    /// Its height.
    pub rack_units: Option<Count>,
    /// Air unless given.
    pub cooling: Option<Cooling>,
    /// What comes with owning it, such as fabric, maintenance and staff.
    #[field(most = 256)]
    pub charges: Option<Vec<Charge>>,
}

/// What a savings plan covers.
#[apply(choice)]
pub enum Scope {
    /// Any instance, at a smaller discount.
    Compute = "compute",
    /// One family in one region.
    Instance = "instance",
}

/// A rate that a provider gives for a term.
#[apply(sourced)]
pub struct Commitment {
    /// What the provider calls it.
    pub name: Option<String>,
    /// The term.
    #[field(required = true)]
    pub months: Option<Months>,
    /// Present on a savings plan.
    pub scope: Option<Scope>,
    /// For a node, for every hour of the term.
    pub hourly: Option<Money>,
    /// For a node, at the start.
    pub upfront: Option<Money>,
}

/// A machine to rent.
#[apply(sourced)]
#[shorthand = "use"]
pub struct Offer {
    /// A catalog offer, whose figures the other keys override.
    #[field(key = "use")]
    pub based_on: Option<String>,
    /// Its id in a catalog: provider/instance/region.
    pub id: Option<String>,
    /// Who sells it.
    pub provider: Option<String>,
    /// What they call it.
    pub instance: Option<String>,
    /// Where.
    pub region: Option<String>,
    /// The on-demand price of a node.
    pub hourly: Option<Money>,
    /// In place of `hourly`.
    pub per_gpu_hour: Option<Money>,
    /// In place of `hourly`.
    pub monthly: Option<Money>,
    /// Accelerators in a node.
    #[field(required = true)]
    pub gpus: Option<Gpus>,
    /// Where single GPUs are sold from larger machines: how many one holds. The fabric is that machine's.
    pub gpus_per_host: Option<Count>,
    /// Which, such as "h100-sxm".
    pub accelerator: Option<String>,
    /// The network between nodes.
    pub fabric: Option<Fabric>,
    /// The hourly spot price of a node.
    pub spot: Option<Money>,
    /// Where that comes from.
    pub spot_source: Option<Provenance>,
    /// The hourly price of a node in a capacity block.
    pub capacity_block: Option<Money>,
    /// Where that comes from.
    pub capacity_block_source: Option<Provenance>,
    /// Its rates for a term.
    #[field(most = 64)]
    pub commitments: Option<Vec<Commitment>>,
}

/// A discount for a term of at least so many months.
#[apply(input)]
pub struct TermDiscount {
    /// The shortest term that earns it.
    #[field(required = true)]
    pub months: Option<Months>,
    /// Off recurring charges.
    #[field(required = true)]
    pub discount: Option<Fraction>,
}

/// Early months in which part of the recurring charges is billed.
#[apply(input)]
pub struct RampStep {
    /// The last month of this step.
    #[field(required = true)]
    pub to_month: Option<Months>,
    /// The share that is billed.
    #[field(required = true)]
    pub share: Option<Fraction>,
}

/// A sales tax.
#[apply(input)]
pub struct Tax {
    /// Such as "GST".
    #[field(required = true)]
    pub name: Option<String>,
    /// On every charge.
    #[field(required = true)]
    pub rate: Option<Fraction>,
}

/// What a facility charges, and what it can host.
#[apply(sourced)]
#[shorthand = "use"]
pub struct RateCard {
    /// A catalog facility, whose figures the other keys override.
    #[field(key = "use")]
    pub based_on: Option<String>,
    /// Its id in a catalog.
    pub id: Option<String>,
    /// Shown on a quote.
    pub name: Option<String>,
    /// The provider's own label for this edition.
    pub version: Option<String>,
    /// The first day of its prices, as 2027-01-31.
    pub valid_from: Option<String>,
    /// Their last day.
    pub valid_until: Option<String>,
    /// What its bare amounts are in.
    pub currency: Option<String>,
    /// Everything that is billed.
    #[field(required = true, most = 256)]
    pub charges: Option<Vec<Charge>>,
    /// Energy billed over energy drawn.
    #[field(default = "1")]
    pub pue: Option<Positive>,
    /// The most that a rack can draw.
    pub rack_power: Option<Kw>,
    /// The most that air can cool in a rack, where that is less.
    pub air_cooled_rack_power: Option<Kw>,
    /// The usable height of a rack.
    pub rack_units: Option<Count>,
    /// "air" refuses liquid-cooled servers.
    pub cooling: Option<Cooling>,
    /// The circuits that feed the racks.
    pub circuit: Option<Circuit>,
    /// The longest term reached applies.
    #[field(most = 64)]
    pub term_discounts: Option<Vec<TermDiscount>>,
    /// First months without recurring charges.
    pub free_months: Option<Nodes>,
    /// Steps up to the full recurring charges.
    #[field(most = 64)]
    pub ramp: Option<Vec<RampStep>>,
    /// The least that a month's recurring charges come to.
    pub minimum: Option<Money>,
    /// The shortest term that is quoted.
    pub min_months: Option<Months>,
    /// A larger order is told to contact sales.
    pub max_nodes: Option<Count>,
    /// So is one that draws more.
    pub max_power: Option<Kw>,
    /// In a quote only: a comparison is before sales tax on every side.
    #[field(most = 16)]
    pub taxes: Option<Vec<Tax>>,
}

/// A serving rate for requests of one shape.
#[apply(input)]
pub struct ServingRate {
    /// Tokens read.
    #[field(required = true)]
    pub prompt_tokens: Option<Positive>,
    /// Tokens generated.
    #[field(required = true)]
    pub tokens_per_request: Option<Positive>,
    /// Generated tokens, by the whole group of accelerators.
    #[field(required = true)]
    pub tokens_per_second: Option<Positive>,
}

/// Published serving rates of a model on an accelerator.
#[apply(sourced)]
pub struct ServingRates {
    /// model/accelerator
    #[field(required = true)]
    pub id: Option<String>,
    /// Accelerators that serve one copy.
    #[field(required = true)]
    pub gpus: Option<Count>,
    /// By shape of request.
    #[field(required = true)]
    pub rates: Option<Vec<ServingRate>>,
}

/// Entries to lay over the built-in catalog. One with a known id overrides the keys that it states.
#[apply(input)]
pub struct CatalogData {
    /// What bare amounts are in; USD unless given.
    pub currency: Option<String>,
    /// Hides the built-in catalog.
    pub replace: Option<bool>,
    /// Machines to rent.
    pub offers: Option<Vec<Offer>>,
    /// Machines to buy.
    pub servers: Option<Vec<Server>>,
    /// Places to put them.
    pub facilities: Option<Vec<RateCard>>,
    /// Charges that a scenario can `use`.
    pub tariffs: Option<Vec<Charge>>,
    /// What the speed model needs to know.
    pub accelerators: Option<Vec<Accelerator>>,
    /// Shapes of common models, for `job`.
    pub models: Option<Vec<Job>>,
    /// Serving rates.
    pub inference: Option<Vec<ServingRates>>,
}
