//! A charge: a quantity times a tariff.

use crate::choice::{Choice, apply};
use crate::formulas::tariff::TierMode;
use crate::model::{Base, Condition, Driver, Traffic};
use crate::quantity::{Dec, Ratio};
use crate::reflect::{Named, input, sourced};
use crate::units::{Change, Fraction, Hours, Mark, Measure, Money, Months, Num, Positive, Stated, Times};

/// One tier of a tiered price.
#[apply(input)]
pub struct Tier {
    /// The quantity at which the tier ends, counted from the end of the charge's `included` units; for a charge with
    /// `of`, an amount of money. Only the last tier may leave it out.
    pub up_to: Option<Measure>,
    /// The price per unit within this tier.
    pub amount: Option<Money>,
    /// The share that is charged within this tier, in place of `amount`, for a charge with `of`.
    pub share: Option<Fraction>,
}

/// A schedule for saving and keeping training checkpoints in one storage tier.
#[apply(input)]
pub struct Checkpoints {
    /// The time between checkpoints, in hours.
    #[field(required)]
    pub every: Option<Hours>,
    /// How long each checkpoint is kept, in hours.
    #[field(required)]
    pub keep_for: Option<Hours>,
    /// The compression ratio: 2 halves the size of a checkpoint.
    #[field(default = "1")]
    pub compression: Option<Positive>,
    /// The size of a checkpoint, in bytes per trained parameter: LoRA and QLoRA save only their adapters. 16-bit
    /// weights with Adam's 32-bit state take 14 (arXiv:1910.02054).
    #[field(default = "14")]
    pub bytes_per_parameter: Option<Positive>,
    /// How long saving one checkpoint pauses training, in hours. Defaults to 0.
    pub takes: Option<Hours>,
}

/// A cost other than the hardware and the compute, such as power, staff or egress. A charge is a quantity times a
/// price, or a share of another cost.
#[apply(sourced)]
#[shorthand = "use"]
pub struct Charge {
    /// The id of a catalog tariff to start from. The other keys override that tariff's values.
    #[key = "use"]
    pub based_on: Option<String>,
    /// The charge's id in a catalog.
    pub id: Option<String>,
    /// The name of the charge's line in the result.
    #[field(required)]
    pub name: Option<String>,
    /// The cost category that the charge is grouped under, such as "power" or "staff". By default it is inferred from
    /// `name` and `per`.
    pub category: Option<String>,
    /// The unit that is billed, such as "month", "kwh" or "gpu-hour". Defaults to the unit written in the price, as in
    /// `"$55/TB-month"`.
    pub per: Option<Driver>,
    /// The price per unit of `per`.
    pub amount: Option<Money>,
    /// The cost that `share` is taken of: the hardware, the compute or the bill.
    pub of: Option<Base>,
    /// The share of the cost named by `of` that is charged, such as `"10%"`.
    pub share: Option<Fraction>,
    /// Price tiers, in place of a single `amount` or `share`. The tiers reset each month.
    #[field(most = 64)]
    pub tiers: Option<Vec<Tier>>,
    /// How `tiers` apply: "graduated" prices each unit in its own tier, and "volume" prices all units at the tier
    /// reached. Defaults to "graduated".
    pub tier_mode: Option<TierMode>,
    /// The free allowance, in units of `per`.
    #[field(absent = 0)]
    pub included: Option<Measure>,
    /// A fixed monthly quantity, in units of `per`, in place of the quantity that the model would count.
    pub quantity: Option<Measure>,
    /// The minimum amount that the charge bills, before `times` and `escalator` apply.
    #[field(absent = 0)]
    pub minimum: Option<Money>,
    /// A multiplier on the whole charge: a number, or "nodes" to repeat the charge for each node. Defaults to 1.
    #[field(absent = 1)]
    pub times: Option<Times>,
    /// The yearly price increase, such as `"3%"`, applied once every 12 months. Defaults to 0.
    #[field(absent = 0)]
    pub escalator: Option<Change>,
    /// The first month in which the charge is billed, counted from 1. Defaults to 1.
    #[field(absent = 1)]
    pub from_month: Option<Months>,
    /// The last month in which the charge is billed, counted from 1. By default the charge has no end.
    pub to_month: Option<Months>,
    /// Whether the charge is an add-on, which is billed only when `selections` names it. Defaults to false.
    pub optional: Option<bool>,
    /// Whether a rate card's term discount, free months and ramp apply to the charge. Defaults to true.
    pub discountable: Option<bool>,
    /// A condition, such as "liquid-cooled", that must hold for the charge to be billed.
    pub when: Option<Condition>,
    /// The training traffic that the charge bills, in place of the workload's egress. Needs `per: "gb"` or `"tb"`.
    pub traffic: Option<Traffic>,
    /// The checkpoints whose storage the charge bills, in place of the workload's storage. Needs `per: "gb-month"` or
    /// `"tb-month"`.
    pub checkpoints: Option<Checkpoints>,
    /// Whether the charge's GB and TB are 10^9 and 10^12 bytes, instead of the default 2^30 and 2^40. The workload's
    /// sizes are converted to match.
    pub decimal: Option<bool>,
    /// Whether an `optional` charge can be selected only in whole numbers. Defaults to false.
    pub whole_units: Option<bool>,
    /// The largest quantity of an `optional` charge that can be selected.
    pub max_units: Option<Positive>,
    /// Limits one of the scenario's own `charges` to the options that rent from this provider.
    pub provider: Option<String>,
}

/// Refers to the catalog tariff with this id.
impl From<&str> for Charge {
    fn from(id: &str) -> Self {
        Self::new().based_on(id)
    }
}

impl Charge {
    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// False for an optional charge that is not selected.
    pub(crate) fn is_billed(&self, selections: Option<&Named<Num>>) -> bool {
        let selection = || selections?.get(self.title())?.number();
        self.optional != Some(true) || selection().is_some_and(Dec::is_positive)
    }

    /// The charge's `per`, or else the unit written in its price.
    pub(crate) fn unit(&self) -> Option<Driver> {
        self.per.or_else(|| {
            let price = self.amount.or_else(|| self.tiers.as_ref()?.first()?.amount);
            Driver::from_word(&price.figure()?.per?.word())
        })
    }

    /// The charge's base driver. A share of the compute or of the bill has no unit, and is billed monthly.
    pub(crate) fn driver(&self) -> Driver {
        self.unit().map_or(Driver::Month, Driver::base)
    }

    /// The number of the charge's units in one GB of 2^30 bytes; 1 for a charge that counts no bytes.
    pub(crate) fn units_in_a_gb(&self) -> Ratio {
        let is_by_the_tb = matches!(self.unit(), Some(Driver::Tb | Driver::TbMonth));
        match (self.decimal == Some(true), is_by_the_tb) {
            (true, true) => Ratio::scaled(1 << 30, 12),
            (true, false) => Ratio::scaled(1 << 30, 9),
            (false, true) => Ratio::ONE / Ratio::int(1024),
            (false, false) => Ratio::ONE,
        }
    }

    /// The driver that gives the charge's quantity; `None` for a stated quantity or a share.
    pub(crate) fn counts(&self) -> Option<Driver> {
        self.unit().map(Driver::base).filter(|_| self.quantity.is_none() && self.of.is_none())
    }

    /// Whether the charge prices the workload's own egress or storage.
    pub(crate) fn counts_workload(&self, driver: Driver) -> bool {
        self.counts() == Some(driver) && self.traffic.is_none() && self.checkpoints.is_none()
    }

    /// Whether the charge's category or name marks it as a tax or a duty.
    pub(crate) fn is_tax(&self) -> bool {
        let is_tax =
            |word: &str| ["tax", "taxes", "vat", "gst", "duty"].iter().any(|tax| tax.eq_ignore_ascii_case(word));
        self.category.as_deref().is_some_and(is_tax) || self.title().split(|c: char| !c.is_alphabetic()).any(is_tax)
    }

    pub(crate) fn repeats_on_nodes(&self) -> bool {
        self.times.figure().is_some_and(|times| times.mark == Mark::Nodes)
    }

    /// Whether the charge counts what only an owned server has: its power, its racks, its price or its cooling.
    pub(crate) fn needs_a_server(&self) -> bool {
        let counted = self.counts();
        counted.is_some_and(Driver::needs_power)
            || matches!(counted, Some(Driver::Rack | Driver::RackMonth))
            || self.of == Some(Base::Hardware)
            || matches!(self.when, Some(Condition::AirCooled | Condition::LiquidCooled))
    }
}
