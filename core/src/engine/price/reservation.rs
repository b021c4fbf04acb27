//! A reservation. The lines are those of "A reservation" in docs/explanation/cost-model.md, in that order. Each batch
//! keeps the price of the month in which its term began.

use super::carry;
use super::prepayment::PrepaymentPricer;
use super::rent::RentalPricer;
use crate::engine::posting::{Item, Origin, Posting};
use crate::engine::usage::Batch;
use crate::engine::{Ledger, Role};
use crate::formulas::rental::monthly_value;
use crate::model::{Reservation, Sale};
use crate::quantity::{Amount, Price, Quantity, Ratio, Span, Term, Units};

/// A batch, and what is paid for it.
pub(super) struct Contract {
    pub batch: Batch,
    pub monthly: Amount,
    pub upfront: Amount,
}

impl RentalPricer<'_, '_> {
    pub fn reserve(&self, reservation: &Reservation, batches: &[Batch], ledger: &mut Ledger) {
        let unpaid = |batch: &Batch| Contract { batch: *batch, monthly: Amount::ZERO, upfront: Amount::ZERO };
        let mut contracts: Vec<Contract> = batches.iter().map(unpaid).collect();
        if let Some(rate) = reservation.rate {
            self.bill_every_hour(&mut contracts, rate, ledger);
        }
        if let Some(upfront) = reservation.upfront {
            self.bill_upfront(&mut contracts, upfront, reservation.term, ledger);
        }
        if let Some(terms) = reservation.prepayment.filter(|_| reservation.rate.is_some()) {
            PrepaymentPricer { basis: self.basis, terms, first_month: self.months.from }.price(&contracts, ledger);
        }
        contracts.retain(|contract| contract.batch.months_left() > 0);
        let (going_on, given_up): (Vec<_>, Vec<_>) =
            contracts.into_iter().partition(|contract| self.basis.carries_on(contract.batch.end));
        bill_what_is_owed(&given_up, ledger);
        if let Some(sale) = reservation.sale {
            sell_what_is_left(&given_up, sale, ledger);
        }
        carry_upfront(&going_on, ledger);
    }

    /// Reserved compute: `nodes × hours a month × rate`, each month, used or not.
    fn bill_every_hour(&self, contracts: &mut [Contract], rate: Price, ledger: &mut Ledger) {
        for Contract { batch, monthly, .. } in contracts {
            let hours = batch.nodes * self.basis.hours_per_month;
            let compute = Posting::product((hours, Origin::NODE_HOURS), (rate, Origin::PlanRate));
            *monthly = ledger.of(batch).post(batch.months(), compute, &self.fixed_from(batch.first_month()));
        }
    }

    /// Paid upfront: `nodes × upfront`, at the start of each term. Nodes that join a term pay for their part of it.
    fn bill_upfront(&self, contracts: &mut [Contract], for_a_node: Amount, term: Term, ledger: &mut Ledger) {
        ledger.open(Item::Upfront, Role::Compute);
        for Contract { batch, upfront, .. } in contracts {
            let charge = Posting::product((batch.nodes, Origin::NODES), (for_a_node, Origin::Upfront));
            let [discount, trend] = self.fixed_from(batch.first_month());
            let adjustments = [discount, trend, Origin::PartOfTerm.of(Ratio::from(batch.length()) / term.times())];
            *upfront = ledger.of(batch).post_for(batch.months(), Span::at(batch.start), charge, &adjustments);
        }
    }
}

/// Still owed: `months left × monthly bill`, where the work ends with the horizon, or the reservation is sold.
fn bill_what_is_owed(unfinished: &[Contract], ledger: &mut Ledger) {
    ledger.open(Item::CommitmentOwed, Role::Compute);
    let keeps_all = ledger.is_template();
    for Contract { batch, monthly, .. } in unfinished.iter().filter(|contract| keeps_all || !contract.monthly.is_zero())
    {
        let months_left = Units::from(batch.months_left());
        let owed = Posting::product((months_left, Origin::MonthsLeft), (*monthly, Origin::MonthlyAmount));
        ledger.of(batch).post(Span::at(batch.end), owed, &[]);
    }
}

/// Reservation sold: `months left × (monthly bill + upfront ÷ term) × share × (1 − charge)`, as a credit.
fn sell_what_is_left(unfinished: &[Contract], sale: Sale, ledger: &mut Ledger) {
    ledger.open(Item::ReservationSold, Role::Resale);
    let factors = [Origin::BuyersShare.of(sale.share), Origin::AfterFee.of(sale.fee.complement())];
    for Contract { batch, monthly, upfront } in unfinished {
        let months_left = Units::from(batch.months_left());
        let value = Amount::new(monthly_value(monthly.get(), upfront.get(), batch.length()));
        let sold = Posting::product((months_left, Origin::MonthsLeft), (-value, Origin::MonthlyAmount));
        ledger.of(batch).post(Span::at(batch.end), sold, &factors);
    }
}

/// Paid for months after the horizon: `months left × paid upfront ÷ term`, as a credit, where the work goes on.
fn carry_upfront(unfinished: &[Contract], ledger: &mut Ledger) {
    ledger.open(Item::UpfrontCarried, Role::CarriedCompute);
    let keeps_all = ledger.is_template();
    for Contract { batch, upfront, .. } in unfinished.iter().filter(|contract| keeps_all || !contract.upfront.is_zero())
    {
        carry(batch, *upfront, ledger);
    }
}
