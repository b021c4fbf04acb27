//! Buying, financing and selling servers.

use super::book::{Ledger, Role, Span};
use super::usage::{Batch, Usage};
use super::{Basis, year_of};
use crate::formulas::loan::Terms;

use crate::document::{Alternative, Financing, FinancingKind};
use crate::units::{Dec, Stated};

impl Alternative {
    pub(crate) fn lease(&self) -> Option<&Financing> {
        self.financing.as_ref().filter(|financing| financing.kind == Some(FinancingKind::Lease))
    }

    /// The life of a server, or the term of a commitment.
    pub(crate) fn term(&self, horizon: usize) -> usize {
        let of_contract = self.lease().map_or(self.plan.as_ref().and_then(|plan| plan.months), |lease| lease.months);
        of_contract.or(self.life_months).count_or(horizon)
    }

    pub(crate) fn server_price(&self, basis: &Basis) -> Dec {
        let Some(server) = &self.server else { return Dec::UNDEFINED };
        basis.exchange.convert(&server.price).or(basis.exchange.convert(&server.price_per_gpu) * server.gpus.value())
    }

    /// Today's prices times this are those of that month.
    pub(crate) fn trend(&self, month: usize) -> Dec {
        self.price_trend.or_zero().compounded(year_of(month))
    }

    pub(crate) fn batch_price(&self, batch: &Batch, basis: &Basis) -> Dec {
        self.server_price(basis) * self.trend(batch.start + 1)
    }

    /// The residual value, as a share of today's price.
    pub(crate) fn kept_share(&self, basis: &Basis) -> Dec {
        (self.residual(self.server_price(basis), basis) / self.server_price(basis)).or(Dec::ZERO).min(Dec::ONE)
    }

    fn residual(&self, price: Dec, basis: &Basis) -> Dec {
        basis.exchange.convert(&self.residual_value).or(price * self.residual_share.or_zero())
    }
}

/// What has been spent on servers by the start of that month.
pub(super) fn purchases_by(month: usize, basis: &Basis, option: &Alternative, usage: &Usage) -> Dec {
    let bought = usage.batches.iter().filter(|batch| batch.start < month);
    bought.map(|batch| batch.nodes * option.batch_price(batch, basis)).sum()
}

/// What was paid for the servers that were there by month `since`, and are still held in `month`.
pub(super) fn kept_since(since: usize, month: usize, basis: &Basis, option: &Alternative, usage: &Usage) -> Dec {
    let kept = usage.batches.iter().filter(|batch| batch.start < since && batch.end >= month);
    kept.map(|batch| batch.nodes * option.batch_price(batch, basis)).sum()
}

pub(super) fn price(basis: &Basis, option: &Alternative, usage: &mut Usage, ledger: &mut Ledger) {
    ledger.kept_share = option.kept_share(basis);
    let role = |of_bought: Role| if option.lease().is_some() { Role::Leased } else { of_bought };
    ledger.open_at(role(Role::Hardware), "hardware", "server", "Servers", "hardware", "node");
    for batch in &usage.batches {
        let trend = [(option.trend(batch.start + 1), "price trend")];
        let cost = ledger.post(Span::at(batch.start), batch.nodes, option.server_price(basis), &trend);
        ledger.accrue(batch.start + 1, batch.end);
        for period in
            usage.periods.iter_mut().filter(|period| (batch.start + 1..=batch.end).contains(&period.span.from))
        {
            period.hardware += cost;
        }
    }
    if let Some(financing) = &option.financing {
        let name = if option.lease().is_some() { "Lease" } else { "Loan" };
        ledger.open_at(Role::Financing, "financing", "financing", name, "financing", "month");
        let payments: Vec<Dec> =
            usage.batches.iter().map(|batch| finance(basis, option, financing, batch, ledger)).collect();
        ledger.open_at(Role::Financing, "owed", "financing", "Still owed on the lease", "financing", "month left");
        for (batch, payment) in usage.batches.iter().zip(payments).filter(|_| option.lease().is_some()) {
            let months_left = batch.start + option.term(basis.horizon) - batch.end;
            if months_left > 0 {
                ledger.post(Span::at(batch.end), months_left.into(), payment, &[]);
            }
        }
    }
    let life = option.term(basis.horizon);
    ledger.open_at(role(Role::Resale), "resale", "server", "Resale", "resale", "node");
    for batch in &usage.batches {
        let price = option.batch_price(batch, basis);
        let residual = option.residual(price, basis);
        let months_left = if option.lease().is_some() { 0 } else { batch.start + life - batch.end };
        let book_value = residual + (price - residual) * months_left.into() / life.into();
        if !book_value.is_zero() {
            ledger.post(Span::at(batch.end), batch.nodes, -book_value, &[]);
            ledger.accrue(batch.start + 1, batch.end);
        }
    }
}

/// The money borrowed, the payments, and what is still owed after the last of them. They add up to the interest.
fn finance(basis: &Basis, option: &Alternative, financing: &Financing, batch: &Batch, ledger: &mut Ledger) -> Dec {
    let (price, is_lease, term) =
        (option.batch_price(batch, basis), option.lease().is_some(), financing.months.count_or(1));
    let principal = basis.exchange.round(batch.nodes * price * financing.down_payment.value().complement());
    let balloon = if is_lease { batch.nodes * option.residual(price, basis) } else { Dec::ZERO };
    let terms = Terms::new(principal, financing.rate.value(), is_lease);
    let (payment, payments) =
        (basis.exchange.round(terms.payment(term, balloon)), term.min(basis.horizon - batch.start));
    let (first, end) = (batch.start + usize::from(!is_lease), batch.start + payments);

    ledger.post_worked(Span::at(batch.start), Dec::ZERO, -principal, &"financed", &[]);
    ledger.accrue(batch.start + 1, end);
    let rate = financing.rate.value() * Dec::int(100);
    let working = format_args!("the payment on {principal} at {}% over {term} months", rate.trimmed());
    ledger.post_worked(Span { from: first, to: first + payments - 1 }, Dec::ONE, payment, &working, &[]);
    ledger.accrue(batch.start + 1, end);
    let owed = basis.exchange.round(terms.balance(if is_lease { term } else { payments }, payment));
    if !owed.is_zero() {
        ledger.post_worked(Span::at(end), Dec::ZERO, owed, &"still owed", &[]);
        ledger.accrue(batch.start + 1, end);
    }
    payment
}
