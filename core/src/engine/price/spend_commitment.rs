//! A spend commitment, pooled over its term. The lines are those of "A spend commitment" in
//! docs/explanation/cost-model.md.

use super::rent::RentalPricer;
use crate::engine::posting::{Item, Origin, Posting, Working};
use crate::engine::usage::{Period, Usage};
use crate::engine::{Ledger, Role};
use crate::formulas::spend_commitment::SpendTerm;
use crate::model::SpendCommitment;
use crate::quantity::{Amount, Quantity, Span};

impl RentalPricer<'_, '_> {
    /// Committed compute: `node-hours × on-demand rate × (1 − discount)`, as it is used.
    pub fn spend_down(&self, plan: &SpendCommitment, usage: &Usage, ledger: &mut Ledger) {
        let first_cell = ledger.cells.len();
        self.by_the_hour(usage, (plan.rate, Origin::PlanRate), Period::node_hours, ledger);
        // It is not renewed once the work has stopped.
        let worked_until =
            usage.periods.iter().rfind(|period| period.nodes.is_positive()).map_or(0, |last| last.span.to);
        let months = Span { to: worked_until, ..self.months }.length().max(1).next_multiple_of(plan.term.months());
        let signed = RentalPricer {
            months: Span { to: self.months.to.min(self.months.from + months - 1), ..self.months },
            ..*self
        };
        if let Some(minimum) = plan.minimum {
            signed.top_up(minimum, first_cell, ledger);
        }
        signed.bill_shortfalls(plan, first_cell, ledger);
    }

    /// Starts a line, and gives what has been billed at each time from that cell on.
    fn open_on_bills(&self, item: Item<'static>, first_cell: usize, ledger: &mut Ledger) -> Vec<Amount> {
        ledger.open(item, Role::Compute);
        ledger.rest_on(first_cell, &|_| true);
        ledger.cash_since(first_cell, self.basis.end(), &|_| true)
    }

    /// Top-up: `minimum − the month's compute`, where that is less.
    fn top_up(&self, minimum: Amount, first_cell: usize, ledger: &mut Ledger) {
        let billed = self.open_on_bills(Item::SpendTopUp, first_cell, ledger);
        let mut from = self.months.from;
        for equal in billed.get(from..=self.last_month()).unwrap_or_default().chunk_by(|a, b| a == b) {
            let span = Span { from, to: from + equal.len() - 1 };
            if let Some(billed) = equal.first().copied().filter(|billed| ledger.keeps(*billed < minimum)) {
                ledger.post(span, Posting::monthly(Working::TopUp { minimum, billed }), &[]);
            }
            from = span.to + 1;
        }
    }

    /// Not spent: `commitment − all that the term has billed`, at its end.
    fn bill_shortfalls(&self, plan: &SpendCommitment, first_cell: usize, ledger: &mut Ledger) {
        let billed = self.open_on_bills(Item::SpendShortfall, first_cell, ledger);
        let term = plan.term.months();
        for from in (self.months.from..=self.last_month()).step_by(term) {
            let months = Span { from, to: self.last_month().min(from + term - 1) };
            let used: Amount = billed.get(months.from..=months.to).unwrap_or_default().iter().copied().sum();
            let spend = SpendTerm {
                commitment: plan.commitment.get(),
                minimum: plan.minimum.map(Amount::get),
                term,
                months: months.length(),
                work_continues: self.basis.carries_on(months.to),
            };
            let committed = self.basis.round(Amount::new(spend.due(used.get())));
            if ledger.keeps(committed > used) {
                ledger.post_for(months, Span::at(months.to), Posting::lump(Working::Unused { committed, used }), &[]);
            }
        }
    }
}
