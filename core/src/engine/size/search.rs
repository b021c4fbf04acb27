//! The sizes of committed parts that cost least, by branch and bound.
//!
//! A part costs no less with more nodes of its own, and no more with more nodes ahead of it. So a range of sizes costs
//! at least what its smallest nodes do behind its largest. Volume tiers break the first rule, and so are bounded by the
//! least that a larger quantity could cost. A tie goes to fewer nodes.

use std::collections::BTreeMap;

use super::band::Slot;
use super::mix::{Filling, Sizes};
use crate::engine::price::Wanted;
use crate::engine::{Attempt, Detail, Ledger, Part, Place, Refusal};
use crate::formulas::yearly_factor;
use crate::model::{Basis, Residual, Source};
use crate::quantity::{Amount, Ordered, Quantity, Ratio, Units};

/// Sizes from `low` to `high`, and the least that they can cost.
#[derive(Clone, Copy)]
struct Region {
    low: Sizes,
    high: Sizes,
    bound: Amount,
}

pub(super) fn cheapest(filling: &Filling) -> Attempt<Sizes> {
    let unsized_parts = filling.parts.iter().filter(|part| part.source.holds_nodes() && part.source.nodes.is_none());
    let mut most = unsized_parts.map(|part| filling.peak.in_groups_of(part.capacity()).ceil().count());
    let can_prune = filling.parts.iter().all(|part| can_be_bounded(part.source, &filling.engine.basis));
    let mut search = Search { filling, known: BTreeMap::new() };
    let mut open = Vec::from_iter(search.region([0, 0], [most.next().unwrap_or(0), most.next().unwrap_or(0)])?);
    let mut best: Option<Region> = None;
    while let Some(region) = open.pop() {
        let is_beaten =
            best.is_some_and(|best| (region.bound, region.fewest_nodes()) >= (best.bound, best.fewest_nodes()));
        if region.low == region.high {
            best = if is_beaten { best } else { Some(region) };
        } else if !(is_beaten && can_prune) {
            let (lower_end, upper_start) = region.middle();
            let lower = search.region(region.low, lower_end)?;
            let upper = search.region(upper_start, region.high)?;
            let is_upper_better = lower.zip(upper).is_some_and(|(lower, upper)| upper.bound < lower.bound);
            open.extend(if is_upper_better { [lower, upper] } else { [upper, lower] }.into_iter().flatten());
        }
    }
    best.map(|best| best.low).ok_or_else(|| filling.unmet(filling.peak))
}

/// Not where a server sells for more than it cost, or a rising price meets a one-time volume rebate.
fn can_be_bounded(source: &Source, basis: &Basis) -> bool {
    let lowest_trend = yearly_factor(source.price_trend, basis.end()).min(Ratio::ONE);
    let gains_on_resale = source
        .owned()
        .is_some_and(|owned| matches!(owned.residual, Residual::Value(value) if value > owned.price * lowest_trend));
    let has_rising_rebate =
        source.all_fees().any(|fee| fee.tariff.is_by_volume() && fee.per.is_one_time() && fee.escalator.is_positive());
    !gains_on_resale && !has_rising_rebate
}

impl Region {
    fn fewest_nodes(&self) -> usize {
        self.low.iter().fold(0, |sum, nodes| sum.saturating_add(*nodes))
    }

    /// Where its lower half ends and its upper half starts, across the longer side.
    fn middle(&self) -> (Sizes, Sizes) {
        let [low_1, low_2] = self.low;
        let [high_1, high_2] = self.high;
        if high_1 - low_1 >= high_2 - low_2 {
            let middle = low_1.midpoint(high_1);
            ([middle, high_2], [middle + 1, low_2])
        } else {
            let middle = low_2.midpoint(high_2);
            ([high_1, middle], [low_1, middle + 1])
        }
    }
}

/// A part's position, its floor and nodes, and whether the cost is only a lower bound.
type Trial = (usize, Ordered, Ordered, bool);

struct Search<'a, 'm> {
    filling: &'a Filling<'a, 'm>,
    known: BTreeMap<Trial, Amount>,
}

impl<'m> Search<'_, 'm> {
    /// `None` where none of those sizes meets the demand.
    fn region(&mut self, low: Sizes, high: Sizes) -> Attempt<Option<Region>> {
        let Filling { engine, parts, peak, place, .. } = self.filling;
        engine.budget.spend(2 * parts.len(), *place)?;
        let Some(slots) = self.filling.slots(*peak, low, high) else { return Ok(None) };
        let mut bound = Amount::ZERO;
        for (position, (part, slot)) in parts.iter().zip(slots).enumerate() {
            let is_bounded = low != high && part.source.all_fees().any(|fee| fee.tariff.is_by_volume());
            let floor = if self.filling.costs_the_same_idle(part) { Units::ZERO } else { slot.floor.min(*peak) };
            let trial = (position, Ordered(floor.get()), Ordered(slot.nodes.get()), is_bounded);
            let cost = match self.known.get(&trial) {
                Some(cost) => *cost,
                None => self.present_value(part, slot, if is_bounded { Wanted::AtLeast } else { Wanted::All })?,
            };
            self.known.insert(trial, cost);
            bound += cost;
        }
        bound.checked().map_err(|_| Refusal::Overflow.at(Place::Root))?;
        Ok(Some(Region { low, high, bound }))
    }

    fn present_value(&self, part: &Part<'m>, slot: Slot, wanted: Wanted) -> Attempt<Amount> {
        let Filling { engine, curve, .. } = self.filling;
        let (mut usage, _) = self.filling.usage(part, &|_| Some((slot, curve)))?;
        let mut ledger = Ledger::new(engine.basis.decimals, Detail::Sums);
        if !usage.periods.is_empty() {
            engine.price_phased(part, &mut usage, wanted, &mut ledger)?;
        }
        Ok(ledger.sums(&engine.model.discounting).1)
    }
}
