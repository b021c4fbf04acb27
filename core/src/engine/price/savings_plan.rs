//! A savings plan. Each hour, the commitment buys nodes at the plan's price. What it does not use is lost, and the rest
//! of the work is on demand.

use super::rent::Renting;
use crate::engine::posting::{Item, Origin, Posting, Working};
use crate::engine::usage::{Period, Usage};
use crate::engine::{Ledger, Role};
use crate::formulas::savings_plan::Cover;
use crate::formulas::yearly_factor;
use crate::model::SavingsPlan;
use crate::quantity::{Amount, Hours, Quantity, Span, Units};

/// Equal months within one term.
struct Stretch {
    span: Span,
    used: Amount,
    excess: Hours,
}

impl Renting<'_, '_> {
    pub fn apply_savings_plan(&self, plan: &SavingsPlan, usage: &Usage, ledger: &mut Ledger) {
        let stretches = self.bill_what_is_covered(plan, usage, ledger);
        // A month's commitment is that of each of its hours.
        let hours = Units::new(self.basis.hours_per_month.get());
        let committed = self.basis.round(hours * plan.commitment * self.rented.discount.complement());
        ledger.open(Item::CommitmentUnused, Role::Compute);
        for Stretch { span, used, .. } in &stretches {
            ledger.post(*span, Posting::monthly(Working::Unused { committed, used: *used }), &[]);
        }
        ledger.open(Item::Excess, Role::Compute);
        for Stretch { span, excess, .. } in &stretches {
            let on_demand =
                Posting::product((*excess, Origin::NODE_HOURS), (plan.on_demand_rate, Origin::OnDemandRate));
            ledger.post(*span, on_demand, &self.adjustments(span.from));
        }
        ledger.open(Item::CommitmentOwed, Role::Compute);
        let end = self.basis.end();
        let months_left = Units::from(end.next_multiple_of(plan.term.months()) - end);
        if months_left.is_positive() {
            let owed = Posting::product((months_left, Origin::MonthsLeft), (committed, Origin::MonthlyAmount));
            ledger.post(Span::at(end), owed, &[]);
        }
    }

    fn bill_what_is_covered(&self, plan: &SavingsPlan, usage: &Usage, ledger: &mut Ledger) -> Vec<Stretch> {
        let term = plan.term.months();
        let mut stretches = Vec::new();
        let mut periods = usage.periods.iter().peekable();
        let mut month = 1;
        while month <= self.basis.end() {
            let term_start = month - (month - 1) % term;
            // Before the option is there, the commitment is owed all the same.
            let period = periods.peek().copied().filter(|period| period.span.from <= month);
            let span =
                Span { from: month, to: period.map_or(month, |period| period.span.to.min(term_start + term - 1)) };
            let cover = Cover::new(plan.commitment, plan.rate * yearly_factor(self.price_trend, term_start));
            let levels = period.into_iter().flat_map(|period| &period.levels);
            let covered: Hours = levels.map(|level| cover.of(level.nodes) * level.hours).sum();
            let compute = Posting::product((covered, Origin::NODE_HOURS), (plan.rate, Origin::PlanRate));
            stretches.push(Stretch {
                span,
                used: ledger.post(span, compute, &self.adjustments(term_start)),
                excess: period.map_or(Hours::ZERO, Period::node_hours) - covered,
            });
            periods.next_if(|period| period.span.to == span.to);
            month = span.to + 1;
        }
        stretches
    }
}
