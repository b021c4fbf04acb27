//! Reasons why the cheapest option may be the wrong one. Each is found by pricing the other case.

mod deadline;
mod horizon;
mod prices;
mod serving;
mod speed;
mod supply;
mod trend;
mod unpriced;
mod unstated;
mod usual_costs;

use super::study::Study;
use crate::engine::{Budget, Detail, Engine, Outcome, Place};
use crate::formulas::ranks::rank_by;
use crate::issue::{Code, Issue, Issues, report};
use crate::model::Proposal;
use crate::quantity::{Amount, Ordered, Quantity};
use crate::report::refusals::At;

/// Doubts get at least this much, however little the answer has left.
const LEAST_STEPS: usize = Budget::STEPS / 6;

/// A winner, and the options that it beat.
pub(super) struct Contest<'a, 'm> {
    study: &'a Study,
    engine: Engine<'m>,
    winner: &'a Outcome<'m>,
    /// Cheapest first.
    rivals: Vec<&'a Outcome<'m>>,
    doubts: Issues,
}

impl<'a, 'm> Contest<'a, 'm> {
    /// Those of `field` that cost less than the winner have been passed over for other reasons, and are no rivals.
    pub fn new(
        study: &'a Study,
        engine: &Engine<'m>,
        winner: &'a Outcome<'m>,
        field: &mut dyn Iterator<Item = &'a Outcome<'m>>,
    ) -> Self {
        let is_rival = |other: &&Outcome| other.index != winner.index && other.present_value >= winner.present_value;
        let mut rivals: Vec<&Outcome> = field.filter(is_rival).collect();
        rank_by(&mut rivals, |rival| rival.present_value.get());
        Self { study, engine: *engine, winner, rivals, doubts: Issues::default() }
    }

    /// For options that came from the catalog, and which the user may not know to run other software. Only the first
    /// `shown` are in a scenario that the caller has.
    pub fn doubts_of_catalog(mut self, shown: usize) -> Vec<Issue> {
        self.port();
        let mut doubts = self.doubts().0;
        let is_unseen = |path: &str| {
            path.split('/').nth(2).and_then(|index| index.parse::<usize>().ok()).is_some_and(|index| index >= shown)
        };
        doubts.iter_mut().filter(|doubt| is_unseen(&doubt.path)).for_each(|doubt| doubt.path = "/offers".into());
        doubts
    }

    pub fn doubts(mut self) -> Issues {
        self.engine.budget.keep_at_least(LEAST_STEPS);
        self.supply();
        self.deadline();
        self.horizon();
        self.unpriced();
        self.wait();
        self.other_work();
        self.prices();
        self.speed();
        self.serving();
        self.trend();
        if self.engine.budget.is_spent() {
            let remedy = "state the \"nodes\" of a mix's committed parts, or use fewer options";
            report!(
                self.doubts,
                "/options",
                Code::Limit,
                "not every doubt could be tested within the limit on steps; {remedy}"
            );
        }
        self.doubts
    }

    fn at(&self, key: &str) -> String {
        format!("{}/{key}", At(Place::Option(self.winner.index)))
    }

    /// The present value of an option after a change; `None` where it cannot do the work then.
    fn cost_after(&self, outcome: &Outcome, change: &dyn Fn(&mut Proposal)) -> Option<Amount> {
        let mut proposal = outcome.proposal.clone();
        change(&mut proposal);
        Some(self.engine.evaluate_as(outcome.index, &proposal, Detail::Sums).ok()?.present_value)
    }

    /// The cheapest rival at the costs that `cost_of` gives, where it beats the winner.
    fn upset(&self, cost_of: &dyn Fn(&Outcome) -> Option<Amount>) -> Option<String> {
        let costs = self.rivals.iter().filter_map(|rival| Some((*rival, cost_of(rival)?)));
        let (rival, cost) = costs.min_by_key(|(_, cost)| Ordered(cost.get()))?;
        match cost_of(self.winner) {
            Some(own) => self.reversal(rival, cost, own),
            None if self.engine.budget.is_spent() => None,
            None => Some(format!(
                "{} cannot do the work, and {} costs {}",
                self.winner.name(),
                rival.name(),
                self.money(cost)
            )),
        }
    }

    /// Says that the rival wins, where its cost is the lower.
    fn reversal(&self, rival: &Outcome, cost: Amount, winners: Amount) -> Option<String> {
        (cost < winners)
            .then(|| format!("{} is cheaper: {} against {}", rival.name(), self.money(cost), winners.round(0)))
    }

    fn money(&self, amount: Amount) -> String {
        format!("{} {}", self.engine.basis.currency, amount.round(0))
    }
}

impl Outcome<'_> {
    fn name(&self) -> String {
        format!("\"{}\"", self.proposal.name)
    }
}
