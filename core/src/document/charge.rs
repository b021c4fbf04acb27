//! A charge: a quantity times a tariff.

use crate::choice::apply;
use crate::figure::{Change, Fraction, Hours, Mark, Measure, Money, Months, Positive, Stated, Times};
use crate::formulas::tariff::TierMode;
use crate::model::{Base, Condition, Driver, Traffic};
use crate::record::{input, sourced};

/// One band of a tariff.
#[apply(input)]
pub struct Tier {
    /// Where it ends, counted from the end of `included`; absent on the last.
    pub up_to: Option<Measure>,
    /// The price of a unit.
    pub amount: Option<Money>,
    /// The share, for a charge with `of`.
    pub share: Option<Fraction>,
}

/// One tier of saved checkpoints.
#[apply(input)]
pub struct Checkpoints {
    /// The time between two.
    #[field(required)]
    pub every: Option<Hours>,
    /// How long each is kept.
    #[field(required)]
    pub keep_for: Option<Hours>,
    /// How many times smaller compression makes it.
    #[field(default = "1")]
    pub compression: Option<Positive>,
    /// 16-bit weights with Adam's 32-bit state take 14 (arXiv:1910.02054).
    #[field(default = "14")]
    pub bytes_per_parameter: Option<Positive>,
}

/// Every cost beside the hardware and the compute.
#[apply(sourced)]
#[shorthand = "use"]
pub struct Charge {
    /// A catalog tariff, whose figures the other keys override.
    #[key = "use"]
    pub based_on: Option<String>,
    /// Its id in a catalog.
    pub id: Option<String>,
    /// What the line is called.
    #[field(required)]
    pub name: Option<String>,
    /// What it is grouped under; inferred from the name and driver unless given.
    pub category: Option<String>,
    /// What is counted.
    pub per: Option<Driver>,
    /// The price of a unit.
    pub amount: Option<Money>,
    /// What `share` is taken of.
    pub of: Option<Base>,
    /// The share of that.
    pub share: Option<Fraction>,
    /// Bands, in place of one amount or share. They start anew each month.
    #[field(most = 64)]
    pub tiers: Option<Vec<Tier>>,
    /// Graduated unless given.
    pub tier_mode: Option<TierMode>,
    /// Units that are free.
    pub included: Option<Measure>,
    /// The month's quantity, in place of the driver's.
    pub quantity: Option<Measure>,
    /// The least that is billed.
    pub minimum: Option<Money>,
    /// Repeats the whole charge.
    pub times: Option<Times>,
    /// The rise each 12 months.
    pub escalator: Option<Change>,
    /// Its first month, counted from 1.
    pub from_month: Option<Months>,
    /// Its last month.
    pub to_month: Option<Months>,
    /// Billed only when `selections` names it.
    pub optional: Option<bool>,
    /// False keeps a card's term discount, free months and ramp off it.
    pub discountable: Option<bool>,
    /// Billed only where this holds.
    pub when: Option<Condition>,
    /// Counts this traffic, with `per: "gb"`.
    pub traffic: Option<Traffic>,
    /// Counts these checkpoints, with `per: "gb-month"`.
    pub checkpoints: Option<Checkpoints>,
}

/// The catalog entry with that id.
impl From<&str> for Charge {
    fn from(id: &str) -> Self {
        Self::new().based_on(id)
    }
}

impl Charge {
    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// A share of the compute or the bill is a month's.
    pub(crate) fn driver(&self) -> Driver {
        self.per.unwrap_or(Driver::Month)
    }

    /// The driver, where it is what gives the quantity.
    pub(crate) fn counts(&self) -> Option<Driver> {
        self.per.filter(|_| self.quantity.is_none() && self.of.is_none())
    }

    /// Prices the workload's own egress or storage.
    pub(crate) fn counts_workload(&self, driver: Driver) -> bool {
        self.counts() == Some(driver) && self.traffic.is_none() && self.checkpoints.is_none()
    }

    pub(crate) fn repeats_on_nodes(&self) -> bool {
        self.times.figure().is_some_and(|times| times.mark == Mark::Nodes)
    }
}
