//! A reservation. The lines are those of "A reservation" in docs/model.md, in that order. Each batch keeps the price of
//! the month in which its term began.

use super::rent::Renting;
use crate::engine::posting::{Item, Origin, Posting};
use crate::engine::usage::Batch;
use crate::engine::{Ledger, Role};
use crate::formulas::rental::monthly_value;
use crate::model::{Reservation, Sale};
use crate::quantity::{Amount, Price, Quantity, Span, Term, Units};

/// A batch, and what is paid for it.
struct Contract {
    batch: Batch,
    monthly: Amount,
    upfront: Amount,
}

impl Renting<'_, '_> {
    pub fn reserve(&self, reservation: &Reservation, batches: &[Batch], ledger: &mut Ledger) {
        let unpaid = |batch: &Batch| Contract { batch: *batch, monthly: Amount::ZERO, upfront: Amount::ZERO };
        let mut contracts: Vec<Contract> = batches.iter().map(unpaid).collect();
        if let Some(rate) = reservation.rate {
            self.bill_every_hour(&mut contracts, rate, ledger);
        }
        if let Some(upfront) = reservation.upfront {
            self.bill_upfront(&mut contracts, upfront, ledger);
        }
        contracts.retain(|contract| contract.batch.months_left(reservation.term) > 0);
        bill_what_is_owed(&contracts, reservation.term, ledger);
        if let Some(sale) = reservation.sale {
            sell_what_is_left(&contracts, reservation.term, sale, ledger);
        }
    }

    /// Reserved compute: `nodes × hours a month × rate`, each month, used or not.
    fn bill_every_hour(&self, contracts: &mut [Contract], rate: Price, ledger: &mut Ledger) {
        for Contract { batch, monthly, .. } in contracts {
            let hours = batch.nodes * self.basis.hours_per_month;
            let compute = Posting::product((hours, Origin::NODE_HOURS), (rate, Origin::PlanRate));
            *monthly = ledger.post(batch.months(), compute, &self.adjustments(batch.first_month()));
        }
    }

    /// Paid upfront: `nodes × upfront`, at the start of each term.
    fn bill_upfront(&self, contracts: &mut [Contract], for_a_node: Amount, ledger: &mut Ledger) {
        ledger.open(Item::Upfront, Role::Compute);
        for Contract { batch, upfront, .. } in contracts {
            let fee = Posting::product((batch.nodes, Origin::NODES), (for_a_node, Origin::Upfront));
            let adjustments = self.adjustments(batch.first_month());
            *upfront = ledger.post_for(batch.months(), Span::at(batch.start), fee, &adjustments);
        }
    }
}

/// Still owed: `months left × monthly bill`, at the horizon or when the reservation is sold.
fn bill_what_is_owed(unfinished: &[Contract], term: Term, ledger: &mut Ledger) {
    ledger.open(Item::CommitmentOwed, Role::Compute);
    for Contract { batch, monthly, .. } in unfinished.iter().filter(|contract| !contract.monthly.is_zero()) {
        let months_left = Units::from(batch.months_left(term));
        let owed = Posting::product((months_left, Origin::MonthsLeft), (*monthly, Origin::MonthlyAmount));
        ledger.post(Span::at(batch.end), owed, &[]);
    }
}

/// Reservation sold: `months left × (monthly bill + upfront ÷ term) × share × (1 − fee)`, as a credit.
fn sell_what_is_left(unfinished: &[Contract], term: Term, sale: Sale, ledger: &mut Ledger) {
    ledger.open(Item::ReservationSold, Role::Resale);
    let factors = [Origin::BuyersShare.of(sale.share), Origin::AfterFee.of(sale.fee.complement())];
    for Contract { batch, monthly, upfront } in unfinished {
        let months_left = Units::from(batch.months_left(term));
        let value = monthly_value(*monthly, *upfront, term);
        let sold = Posting::product((months_left, Origin::MonthsLeft), (-value, Origin::MonthlyAmount));
        ledger.post(Span::at(batch.end), sold, &factors);
    }
}
