//! What a quantity costs under a charge's allowance and tiers.

use std::fmt::Write;

use crate::document::{Charge, TierMode};
use crate::record::Items;
use crate::units::{Dec, Exchange, Stated};

impl Charge {
    /// The price of every unit; undefined under tiers.
    pub(crate) fn flat_rate(&self, exchange: &Exchange) -> Dec {
        if self.of.is_some() { self.share.value() } else { exchange.convert(&self.amount) }
    }

    /// Undefined when the quantity passes the last tier. Each band used is added to `working`.
    pub(crate) fn cost_of(&self, quantity: Dec, exchange: &Exchange, mut working: Option<&mut String>) -> Dec {
        let billable = (quantity - self.included.or_zero()).max(Dec::ZERO);
        let mut band = |units: Dec, rate: Dec| {
            if let Some(text) = &mut working {
                let plus = if text.is_empty() { "" } else { " + " };
                let _ = write!(text, "{plus}{} × {rate}", units.trimmed());
            }
            units * rate
        };
        if self.tiers.is_none() {
            return band(billable, self.flat_rate(exchange));
        }
        let (mut start, mut cost) = (Dec::ZERO, Dec::ZERO);
        for tier in self.tiers.items() {
            let (end, rate) = match self.of {
                Some(_) => (exchange.convert(&tier.up_to), tier.share.value()),
                None => (tier.up_to.value(), exchange.convert(&tier.amount)),
            };
            if tier.up_to.is_none() || billable <= end {
                return cost + band(billable - start, rate);
            }
            if self.tier_mode != Some(TierMode::Volume) {
                cost += band(end - start, rate);
                start = end;
            }
        }
        Dec::UNDEFINED
    }
}

/// The highest reading left once the top 5% are dropped: an actual sample, with no interpolation.
pub(crate) fn ninety_fifth_percentile(samples: &[impl Stated]) -> Dec {
    let mut sorted: Vec<Dec> = samples.iter().map(Stated::value).collect();
    Dec::sort(&mut sorted);
    Dec::percentile(&sorted, 19)
}
