//! Whether the winner's lead comes from a cost that it leaves out.

use super::Contest;
use super::usual_costs::{UsualCosts, is_data, topic};
use crate::engine::Outcome;
use crate::issue::{Code, report};
use crate::model::{Driver, Fee, Meter, Proposal};
use crate::quantity::{Quantity, Units};

/// Each fee that is billed, and whether it is on owned nodes.
fn fees_of<'a>(outcome: &'a Outcome) -> impl Iterator<Item = (&'a Fee, Option<bool>)> {
    let sources = outcome.in_use().map(|sized| sized.part.source);
    let of_parts = sources.flat_map(|source| source.all_fees().map(|fee| (fee, Some(source.owned().is_some()))));
    let shared = outcome.proposal.supply.shared_fees().iter().map(|fee| (fee, None));
    of_parts.chain(shared).filter(|(fee, _)| !fee.selected.is_zero())
}

impl Contest<'_, '_> {
    pub(super) fn unpriced(&mut self) {
        let doubt = self.rivals.iter().find_map(|rival| self.borne_by(rival)).or_else(|| self.at_usual_prices());
        if let Some(doubt) = doubt {
            report!(self.doubts, self.at("charges"), Code::Unpriced, "{doubt} Add a charge, at 0 if it is free.");
        }
    }

    /// Rent includes power and staff, so owning and renting are held to the same only on the data.
    fn borne_by(&self, rival: &Outcome) -> Option<String> {
        let is_alike =
            |is_owned: bool| self.winner.in_use().any(|sized| sized.part.source.owned().is_some() == is_owned);
        let applies = |(fee, is_owned): &(&Fee, Option<bool>)| match topic(fee) {
            _ if is_data(fee) => true,
            "other" => false,
            _ => is_owned.is_some_and(is_alike),
        };
        let mut topics: Vec<&str> = Vec::new();
        for (fee, _) in fees_of(rival).filter(applies).filter(|(fee, _)| !self.has_one_like(self.winner, fee)) {
            topics.extend(Some(topic(fee)).filter(|topic| !topics.contains(topic)));
        }
        topics.first()?;
        let is_kept = |fee: &Fee| !topics.contains(&topic(fee)) || self.has_one_like(self.winner, fee);
        let without = self.cost_after(rival, &|proposal| proposal.supply.change_fees(&|fees| fees.retain(is_kept)))?;
        let borne = rival.present_value - without;
        let bears_it = |other: &&&Outcome| fees_of(other).any(|(fee, _)| !is_kept(fee));
        let next = self.rivals.iter().find(bears_it)?;
        let reversal = self.reversal(next, next.present_value, self.winner.present_value + borne)?;
        Some(format!(
            "{} is charged nothing for {}, where {} pays {}. At that, {reversal}.",
            self.winner.name(),
            topics.join(" and "),
            rival.name(),
            self.money(borne)
        ))
    }

    /// A charge on a few boot disks does not price the workload's storage.
    fn has_one_like(&self, outcome: &Outcome, theirs: &Fee) -> bool {
        let counted = self.size_counted_by(theirs);
        let is_enough = |own: &Fee| match (own.meter, counted) {
            (Meter::Stated(quantity), Some(gb)) if own.per == theirs.per => quantity + quantity >= gb * own.scale,
            (Meter::Checkpoints(_), Some(_)) => false,
            _ => true,
        };
        let counts_the_same =
            |own: &Fee| counted.is_some() && matches!(own.meter, Meter::Driver) && own.per == theirs.per;
        fees_of(outcome).any(|(own, _)| counts_the_same(own) || (topic(own) == topic(theirs) && is_enough(own)))
    }

    /// The workload's storage or egress, where the fee counts that.
    fn size_counted_by(&self, fee: &Fee) -> Option<Units> {
        let work = &self.engine.model.work;
        match (fee.meter, fee.per) {
            (Meter::Driver, Driver::GbMonth) => work.storage,
            (Meter::Driver, Driver::Gb) => work.egress,
            _ => None,
        }
    }

    /// A rival that leaves the same out gets the same added.
    fn at_usual_prices(&self) -> Option<String> {
        let runner_up = self.rivals.first()?;
        let work = &self.engine.model.work;
        let owns = |outcome: &Outcome| outcome.in_use().any(|sized| sized.part.source.owned().is_some());
        let usual = UsualCosts::get().filter(|_| owns(self.winner) || work.storage.or(work.egress).is_some())?;
        let lacks = |outcome: &Outcome, fee: &Fee| {
            let is_due = if is_data(fee) { self.size_counted_by(fee).is_some() } else { owns(outcome) };
            is_due && !self.has_one_like(outcome, fee)
        };
        let absent: Vec<&Fee> = usual.fees.iter().filter(|fee| lacks(self.winner, fee)).collect();
        absent.first()?;
        let dollar = self.study.dollar()?;
        let cost_of = |outcome: &Outcome| {
            let absent: Vec<&Fee> = absent.iter().copied().filter(|fee| lacks(outcome, fee)).collect();
            let add = |proposal: &mut Proposal| proposal.supply.change(&|source| usual.add(&absent, dollar, source));
            if absent.is_empty() { Some(outcome.present_value) } else { self.cost_after(outcome, &add) }
        };
        cost_of(self.winner).filter(|own| *own > runner_up.present_value)?;
        let upset = self.upset(&cost_of)?;
        let mut topics: Vec<&str> = absent.iter().map(|fee| topic(fee)).collect();
        topics.dedup();
        let topics = topics.join(" and ");
        Some(format!("{} is charged nothing for {topics}. At the catalog's US prices, {upset}.", self.winner.name()))
    }

    pub(super) fn port(&mut self) {
        let Some(platform) = self.study.unported_platform(self.winner) else { return };
        let Some(rival) = self.rivals.iter().find(|rival| self.study.unported_platform(rival).is_none()) else {
            return;
        };
        report!(
            self.doubts,
            self.at("porting"),
            Code::Unpriced,
            "{} needs a port to {platform}, which is not priced. If that costs over {}, {} is cheaper. State \"porting\".",
            self.winner.name(),
            self.money(rival.present_value - self.winner.present_value),
            rival.name()
        );
    }
}
