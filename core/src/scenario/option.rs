//! A way of getting the GPUs.

use crate::catalog::entries::{Offer, RateCard, Scope, Server};
use crate::formulas::charge::Charge;
use crate::formulas::goodput::Interruptions;
use crate::formulas::porting::Porting;
use crate::formulas::throughput::{Fabric, Job};
use crate::formulas::transfer::TransferRequest;
use crate::units::{
    Change, Count, Dec, Fraction, Hours, Money, Months, Nodes, Num, Positive, Provenance, Speed, Stated,
};
use crate::wire::{Items, Named, apply, choice, input, sourced};

/// How the GPUs are got.
#[apply(choice)]
pub enum AlternativeKind {
    Own = "own",
    Rent = "rent",
    Mix = "mix",
}

/// How rented nodes are paid for.
#[apply(choice)]
pub enum PlanKind {
    OnDemand = "on-demand",
    Spot = "spot",
    /// Whole days, paid ahead.
    CapacityBlock = "capacity-block",
    /// Every hour of the term is owed.
    Reserved = "reserved",
    /// An amount an hour is owed, and the excess is on demand.
    SavingsPlan = "savings-plan",
    /// The offer's cheapest commitment for 12 months with nothing upfront.
    Reserved1y = "reserved-1y",
    /// The same for 36 months.
    Reserved3y = "reserved-3y",
}

/// One step of a sustained-use discount.
#[apply(input)]
pub struct UseBand {
    /// The share of the month at which it ends.
    #[field(required = true)]
    pub up_to: Option<Fraction>,
    /// Off the hours within it.
    #[field(required = true)]
    pub discount: Option<Fraction>,
}

/// Selling what is left of a reservation that is no longer needed.
#[apply(input)]
pub struct Resale {
    /// The share of its remaining value that a buyer pays.
    #[field(required = true)]
    pub share: Option<Fraction>,
    /// The marketplace's share of that; AWS takes 12%.
    #[field(required = true)]
    pub fee: Option<Fraction>,
}

/// How rented nodes are paid for. With no price of its own it takes the offer's.
#[apply(sourced)]
#[shorthand = "kind"]
pub struct Plan {
    /// Which.
    #[field(required = true)]
    pub kind: Option<PlanKind>,
    /// What the provider calls it.
    pub name: Option<String>,
    /// The term.
    #[field(only = "reserved savings-plan", required = true)]
    pub months: Option<Months>,
    /// For a node.
    #[field(only = "spot capacity-block reserved")]
    pub hourly: Option<Money>,
    /// In place of `hourly`.
    #[field(only = "spot capacity-block reserved")]
    pub per_gpu_hour: Option<Money>,
    /// In place of `hourly`.
    #[field(only = "spot capacity-block reserved")]
    pub monthly: Option<Money>,
    /// Off the on-demand price, in place of `hourly`.
    #[field(only = "spot reserved savings-plan")]
    pub discount: Option<Fraction>,
    /// For a node, at the start of each term.
    #[field(only = "reserved")]
    pub upfront: Option<Money>,
    /// Sells the rest of the term when the work shrinks or the horizon comes.
    #[field(only = "reserved")]
    pub resale: Option<Resale>,
    /// Owed each hour, at the plan's prices.
    #[field(only = "savings-plan", required = true)]
    pub commitment: Option<Money>,
    /// Takes the discount from the offer's plan of that kind.
    #[field(only = "savings-plan")]
    pub scope: Option<Scope>,
    /// How often the nodes are taken away.
    #[field(only = "spot")]
    pub interruptions: Option<Interruptions>,
    /// Discounts that deepen as a node runs for more of the month.
    #[field(only = "on-demand", most = 16)]
    pub sustained_use: Option<Vec<UseBand>>,
}

/// A kind of financing.
#[apply(choice)]
pub enum FinancingKind {
    /// Paid at each month's end.
    Loan = "loan",
    /// Paid at each month's start. The hardware goes back at the end, for its residual value.
    Lease = "lease",
}

/// Paying for hardware over time.
#[apply(input)]
pub struct Financing {
    /// A loan unless given.
    pub kind: Option<FinancingKind>,
    /// Nominal, a year.
    #[field(required = true)]
    pub rate: Option<Fraction>,
    /// The term.
    #[field(required = true)]
    pub months: Option<Months>,
    /// The share that is paid at once.
    #[field(default = "0")]
    pub down_payment: Option<Fraction>,
}

/// One way of getting the GPUs.
#[apply(input)]
pub struct Alternative {
    /// Told by `server`, `offer` or `parts` unless given.
    pub kind: Option<AlternativeKind>,
    /// Unique; made from its id and plan unless given.
    pub name: Option<String>,
    /// What is bought.
    #[field(only = "own", required = true)]
    pub server: Option<Server>,
    /// Where it is put.
    #[field(only = "own")]
    pub facility: Option<RateCard>,
    /// The horizon unless given. Hardware is bought again when its life ends.
    #[field(only = "own")]
    pub life_months: Option<Months>,
    /// What a node sells for at the end of its life.
    #[field(only = "own")]
    pub residual_value: Option<Money>,
    /// The same, as a share of its price.
    #[field(only = "own")]
    pub residual_share: Option<Fraction>,
    /// Sells nodes at book value when the work shrinks.
    #[field(only = "own")]
    pub sell_unneeded: Option<bool>,
    /// A loan or lease on the servers.
    #[field(only = "own")]
    pub financing: Option<Financing>,
    /// What is rented.
    #[field(only = "rent", required = true)]
    pub offer: Option<Offer>,
    /// On demand unless given.
    #[field(only = "rent")]
    pub plan: Option<Plan>,
    /// Negotiated, off compute.
    #[field(only = "rent")]
    pub discount: Option<Fraction>,
    /// The change each 12 months in later purchases, and in prices not under a running commitment.
    #[field(only = "own rent")]
    pub price_trend: Option<Change>,
    /// Filled in order.
    #[field(only = "mix", required = true, most = 8)]
    pub parts: Option<Vec<Alternative>>,
    /// For a pay-as-you-go part of a mix: the share of the remaining work that it takes.
    #[field(only = "rent")]
    pub share: Option<Fraction>,
    /// How many; too few for the work is an error.
    #[field(only = "own rent")]
    pub nodes: Option<Nodes>,
    /// Held beside those, to stand in for failed ones.
    #[field(only = "own rent")]
    pub spare_nodes: Option<Nodes>,
    /// Work per accelerator-hour, where 1 is the workload's accelerator on InfiniBand at 400 Gbps a GPU.
    pub speed: Option<Speed>,
    /// A measurement that replaces the model.
    #[field(only = "own rent")]
    pub mfu: Option<Fraction>,
    /// A measurement that replaces the model.
    #[field(only = "own rent")]
    pub tokens_per_second_per_node: Option<Positive>,
    /// Where that rate comes from.
    #[field(only = "own rent")]
    pub rate_source: Option<Provenance>,
    /// What differs from the workload's job.
    #[field(only = "own rent")]
    pub job: Option<Job>,
    /// The share of its speed that Kubernetes, a scheduler or the like takes.
    pub overhead: Option<Fraction>,
    /// Zones that the nodes are spread over, for a charge on `traffic: "gradients"`.
    #[field(only = "own rent")]
    pub zones: Option<Count>,
    /// Hardware and software failures.
    pub failures: Option<Interruptions>,
    /// For training runs on committed capacity: how busy all work keeps it.
    #[field(only = "own rent")]
    pub utilization: Option<Fraction>,
    /// Making the work run here.
    pub porting: Option<Porting>,
    /// Data sets to move before the work can start.
    #[field(most = 16)]
    pub move_in: Option<Vec<TransferRequest>>,
    /// Data sets to move when it is over.
    #[field(most = 16)]
    pub move_out: Option<Vec<TransferRequest>>,
    /// The wait for hardware, or for cloud capacity.
    pub lead_time: Option<Hours>,
    /// The time over which the work then moves here, evenly.
    pub migration: Option<Hours>,
    /// The name of the pay-as-you-go option that does the work until then.
    pub bridge: Option<String>,
    /// One figure in Mbps, or a month's readings, whose 95th percentile `per: "mbps-month"` bills.
    #[field(most = 44_640)]
    pub bandwidth: Option<Vec<Num>>,
    /// Other costs. One replaces a preset's charge of the same name.
    #[field(most = 256)]
    pub charges: Option<Vec<Charge>>,
    /// How many of each `optional` charge, by name.
    pub selections: Option<Named<Num>>,
}

impl Alternative {
    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn plan_kind(&self) -> Option<PlanKind> {
        self.plan.as_ref()?.kind
    }

    /// Its nodes are paid for whether they are used or not.
    pub(crate) fn holds_nodes(&self) -> bool {
        self.server.is_some() || self.plan_kind() == Some(PlanKind::Reserved)
    }

    pub(crate) fn is_committed(&self) -> bool {
        self.holds_nodes() || self.plan_kind() == Some(PlanKind::SavingsPlan)
    }

    /// The parts of a mix, or the option itself.
    pub(crate) fn pieces(&self) -> &[Alternative] {
        self.parts.as_deref().unwrap_or(std::slice::from_ref(self))
    }

    pub(crate) fn gpus_per_node(&self) -> Dec {
        match (&self.server, &self.offer) {
            (Some(server), _) => server.gpus.value(),
            (_, Some(offer)) => offer.gpus.value(),
            _ => Dec::UNDEFINED,
        }
    }

    pub(crate) fn accelerator(&self) -> Option<&str> {
        let of_offer = || self.offer.as_ref()?.accelerator.as_deref();
        self.server.as_ref().map_or_else(of_offer, |server| server.accelerator.as_deref())
    }

    pub(crate) fn fabric(&self) -> Option<&Fabric> {
        let of_offer = || self.offer.as_ref()?.fabric.as_ref();
        self.server.as_ref().map_or_else(of_offer, |server| server.fabric.as_ref())
    }

    /// The key that holds its machine.
    pub(crate) fn machine_key(&self) -> &'static str {
        if self.server.is_some() { "server" } else { "offer" }
    }

    /// Each list of charges, with the start of its path.
    pub(crate) fn charge_lists(&self) -> [(&'static str, &[Charge]); 3] {
        [
            ("server/charges", self.server.as_ref().map_or(&[], |server| server.charges.items())),
            ("facility/charges", self.facility.as_ref().map_or(&[], |card| card.charges.items())),
            ("charges", self.charges.items()),
        ]
    }

    pub(crate) fn any_charge(&self, holds: &dyn Fn(&Charge) -> bool) -> bool {
        self.charge_lists().iter().any(|(_, charges)| charges.iter().any(holds))
    }
}
