//! A provider's rate card.

use super::{Charge, Offer};
use crate::choice::apply;
use crate::model::{Base, Cooling};
use crate::quantity::{Dec, Units};
use crate::reflect::{Items, input, sourced};
use crate::units::{Count, Fraction, Kw, Money, Months, Nodes, Positive, Stated};

/// A power circuit to a rack.
#[apply(input)]
pub struct Circuit {
    /// The circuit's voltage, in volts. Three-phase voltage is line to line, unless `lineToNeutral` is true.
    #[field(required)]
    pub volts: Option<Positive>,
    /// The circuit breaker's rating, in amps.
    #[field(required)]
    pub amps: Option<Positive>,
    /// The number of phases: 1 or 3.
    #[field(default = "1")]
    pub phases: Option<Count>,
    /// Whether a three-phase circuit's `volts` is measured line to neutral, as with Europe's 230 V. Defaults to false.
    pub line_to_neutral: Option<bool>,
    /// The share of the breaker's rating that may be drawn continuously.
    #[field(default = "0.8")]
    pub usable_share: Option<Fraction>,
    /// Whether racks have redundant A and B feeds: each circuit has a twin, which is billed and adds no usable power.
    /// Defaults to false.
    pub redundant: Option<bool>,
}

/// A discount for signing a contract of at least a given length.
#[apply(input)]
pub struct TermDiscount {
    /// The shortest contract term that earns the discount, in months.
    #[field(required)]
    pub months: Option<Months>,
    /// The discount on recurring charges, such as `"5%"`.
    #[field(required, absent = 0)]
    pub discount: Option<Fraction>,
}

/// One step of a billing ramp: early months in which only part of the recurring charges is billed.
#[apply(input)]
pub struct RampStep {
    /// The last month of this ramp step, counted from 1.
    #[field(required)]
    pub to_month: Option<Months>,
    /// The share of the recurring charges that is billed during this step.
    #[field(required)]
    pub share: Option<Fraction>,
}

/// A sales tax that is added to a quote.
#[apply(input)]
pub struct Tax {
    /// The name of the tax, such as "GST".
    #[field(required)]
    pub name: Option<String>,
    /// The tax rate, such as `"18%"`, which applies to every charge.
    #[field(required)]
    pub rate: Option<Fraction>,
}

/// A provider's rate card: its prices for colocation or for rented GPUs, and the limits on what it can host.
#[apply(sourced)]
#[shorthand = "use"]
pub struct RateCard {
    /// The id of a catalog facility to start from. The other keys override that facility's values.
    #[key = "use"]
    pub based_on: Option<String>,
    /// The facility's id in a catalog.
    pub id: Option<String>,
    /// The facility's name, as shown on a quote.
    pub name: Option<String>,
    /// The provider's own label for this edition of the rate card.
    pub version: Option<String>,
    /// The first day on which the card's prices are valid, such as "2027-01-31".
    pub valid_from: Option<String>,
    /// The last day on which the card's prices are valid, such as "2027-12-31".
    pub valid_until: Option<String>,
    /// The ISO 4217 currency of the card's amounts that name no currency of their own.
    pub currency: Option<String>,
    /// The charges that the facility bills, such as rack space, power and cross-connects. Required unless the card has
    /// `offers`.
    #[field(most = 256)]
    pub charges: Option<Vec<Charge>>,
    /// Power usage effectiveness (PUE): the energy billed divided by the energy that the servers draw. At least 1.
    #[field(default = "1")]
    pub pue: Option<Positive>,
    /// The most power that one rack can draw, in kW.
    pub rack_power: Option<Kw>,
    /// The most power that air can cool in one rack, in kW, where that is less than `rackPower`.
    pub air_cooled_rack_power: Option<Kw>,
    /// The usable height of a rack, in rack units (U).
    pub rack_units: Option<Count>,
    /// The cooling that the facility supports. A facility with "air" refuses liquid-cooled servers.
    pub cooling: Option<Cooling>,
    /// The type of power circuit that feeds the racks.
    pub circuit: Option<Circuit>,
    /// Discounts by contract length. The discount for the longest term that the contract reaches applies.
    #[field(most = 64)]
    pub term_discounts: Option<Vec<TermDiscount>>,
    /// The number of months at the start in which recurring charges are waived. Defaults to 0.
    #[field(absent = 0)]
    pub free_months: Option<Nodes>,
    /// The billing ramp: steps by which the recurring charges rise to their full amount.
    #[field(most = 64)]
    pub ramp: Option<Vec<RampStep>>,
    /// The minimum monthly total of the recurring charges. Free months and the ramp reduce this minimum too.
    #[field(absent = 0)]
    pub minimum: Option<Money>,
    /// The shortest contract term that the facility quotes, in months.
    pub min_months: Option<Months>,
    /// The most servers that the card quotes for. A larger order is told to contact sales.
    pub max_nodes: Option<Count>,
    /// The most total peak power that the card quotes for, in kW. A larger order is told to contact sales.
    pub max_power: Option<Kw>,
    /// The sales taxes that are added to a quote. A comparison leaves them out, as it prices every option before sales
    /// tax.
    #[field(most = 16)]
    pub taxes: Option<Vec<Tax>>,
    /// The GPUs that the provider rents out, each with an `id`, the `gpus` of a node and a list price. The card's term
    /// discounts, free months, ramp and taxes apply to them.
    #[field(most = 256)]
    pub offers: Option<Vec<Offer>>,
}

/// Refers to the catalog facility with this id.
impl From<&str> for RateCard {
    fn from(id: &str) -> Self {
        Self::new().based_on(id)
    }
}

/// A limit of a rate card that an order exceeds.
pub(crate) struct Excess {
    pub key: &'static str,
    pub unit: &'static str,
    pub asked: Units,
    pub most: Units,
}

impl RateCard {
    pub(crate) fn charges_a_share_of_hardware(&self) -> bool {
        self.charges.items().iter().any(|charge| charge.of == Some(Base::Hardware))
    }

    /// Whether the card rents out GPUs and has no price for hosting a customer's server.
    pub(crate) fn only_rents(&self) -> bool {
        !self.offers.items().is_empty() && !self.charges.items().iter().any(Charge::needs_a_server)
    }

    /// The most GPUs of that offer that the card quotes for, in whole nodes.
    pub(crate) fn most_gpus_of(&self, offer: &Offer) -> Option<Dec> {
        let each = offer.gpus.number()?;
        let by_offer = offer.max_gpus.number().and_then(|most| most.over(each)).map(Dec::floor);
        Some([by_offer, self.max_nodes.number()].into_iter().flatten().reduce(Dec::min)? * each)
    }

    /// The card's limits that `nodes` servers exceed, where each draws `peak` kW.
    pub(crate) fn excesses(&self, nodes: Units, peak: Option<Units>) -> impl Iterator<Item = Excess> {
        let excess = |key, unit, asked: Option<Units>, most: Option<Units>| {
            Some(Excess { key, unit, asked: asked?, most: most? })
        };
        let by_nodes = excess("maxNodes", "servers", Some(nodes), self.max_nodes.quantity());
        let by_power = excess("maxPower", "kW", peak.map(|peak| nodes * peak), self.max_power.quantity());
        [by_nodes, by_power].into_iter().flatten().filter(|excess| excess.asked > excess.most)
    }
}
