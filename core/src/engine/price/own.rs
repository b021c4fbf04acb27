//! Buying, financing and selling servers. The lines are those of "Owning" in docs/explanation/cost-model.md, in that
//! order.

use super::carry;
use crate::engine::posting::{Item, Origin, Posting, Working};
use crate::engine::usage::Batch;
use crate::engine::{Ledger, Role};
use crate::formulas::depreciation::{Asset, market_value};
use crate::formulas::loan::{Debt, Timing};
use crate::formulas::yearly_factor;
use crate::model::{Basis, Credit, Holding, Owned};
use crate::quantity::{Amount, Quantity, Ratio, Span, Units};

pub(super) struct OwnershipPricer<'a> {
    pub basis: &'a Basis,
    pub owned: &'a Owned,
    pub price_trend: Ratio,
    /// The time of the next refresh, or the horizon.
    pub end: usize,
}

/// How many monthly payments of a loan or lease count.
#[derive(Clone, Copy)]
struct Payments {
    /// The payments made while the servers are held.
    made: usize,
    /// The payments after which the balance is taken. A lease owes all of its term's.
    owed: usize,
}

impl OwnershipPricer<'_> {
    pub fn price(&self, batches: &[Batch], ledger: &mut Ledger) {
        match self.owned.holding {
            Holding::Bought { loan, .. } => {
                self.buy(batches, Role::Hardware, ledger);
                if let Some(loan) = loan {
                    self.borrow(batches, loan, ledger);
                }
                self.sell(batches, ledger);
            }
            Holding::Leased(lease) => {
                self.buy(batches, Role::Leased, ledger);
                self.lease(batches, lease, ledger);
                self.carry_down_payment(batches, lease, ledger);
                self.give_back(batches, ledger);
            }
        }
    }

    /// Of one server of that batch: `price × (1 + priceTrend)^year`.
    pub fn price_of(&self, batch: &Batch) -> Amount {
        self.owned.price * yearly_factor(self.price_trend, batch.first_month())
    }

    /// Servers: `nodes × price × (1 + priceTrend)^year`, when each batch is bought.
    fn buy(&self, batches: &[Batch], role: Role, ledger: &mut Ledger) {
        ledger.open(Item::Servers, role);
        for batch in batches {
            let servers = Posting::product((batch.nodes, Origin::NODES), (self.owned.price, Origin::ServerPrice));
            let trend = Origin::PriceTrend.after(self.price_trend, batch.first_month());
            ledger.of(batch).post_for(batch.months(), Span::at(batch.start), servers, &[trend]);
        }
    }

    /// Loan: the money borrowed, the payments until a refresh or the horizon, and the balance then. They add up to the interest.
    fn borrow(&self, batches: &[Batch], loan: Credit, ledger: &mut Ledger) {
        ledger.open(Item::Loan, Role::Financing);
        for batch in batches {
            let debt = self.debt(batch, loan, Amount::ZERO, Timing::InArrears);
            let payments = loan.term.months().min(self.end - batch.start);
            self.repay(batch, &debt, Payments { made: payments, owed: payments }, ledger);
        }
    }

    /// Lease: the same, paid at each month's start, down to the residual.
    /// Still owed on the lease: `months left × payment`, at a refresh or where the work ends with the horizon.
    fn lease(&self, batches: &[Batch], lease: Credit, ledger: &mut Ledger) {
        ledger.open(Item::Lease, Role::Financing);
        let mut payments = Vec::new();
        for batch in batches {
            let residual = batch.nodes * self.owned.residual_of(self.price_of(batch));
            let debt = self.debt(batch, lease, residual, Timing::InAdvance);
            payments.push(self.repay(
                batch,
                &debt,
                Payments { made: batch.months().length(), owed: lease.term.months() },
                ledger,
            ));
        }
        ledger.open(Item::LeaseOwed, Role::Financing);
        for (batch, payment) in batches.iter().zip(payments) {
            let months_left = Units::from(batch.months_left());
            if months_left.is_positive() && !self.basis.carries_on(batch.end) {
                let owed = Posting::product((months_left, Origin::MonthsLeft), (payment, Origin::MonthlyAmount));
                ledger.of(batch).post(Span::at(batch.end), owed, &[]);
            }
        }
    }

    /// Paid for months after the horizon: `months left × down payment ÷ term`, as a credit, where the work goes on.
    fn carry_down_payment(&self, batches: &[Batch], lease: Credit, ledger: &mut Ledger) {
        ledger.open(Item::DownPaymentCarried, Role::Carried);
        let is_paid = ledger.keeps(lease.down_payment.is_positive());
        for batch in batches.iter().filter(|batch| is_paid && self.basis.carries_on(batch.end)) {
            carry(batch, batch.nodes * self.price_of(batch) * lease.down_payment, ledger);
        }
    }

    /// `principal = nodes × price × (1 − downPayment)`
    fn debt(&self, batch: &Batch, credit: Credit, balloon: Amount, timing: Timing) -> Debt {
        let principal = self.basis.round(batch.nodes * self.price_of(batch) * credit.down_payment.complement());
        Debt { principal, yearly_rate: credit.rate, term: credit.term, balloon, timing }
    }

    /// Posts the payments that are made, and then the balance. Returns the amount of one payment.
    fn repay(&self, batch: &Batch, debt: &Debt, payments: Payments, ledger: &mut Ledger) -> Amount {
        let months = Span { from: batch.first_month(), to: batch.start + payments.made };
        let paid_at = match debt.timing {
            Timing::InArrears => months,
            Timing::InAdvance => Span { from: months.from - 1, to: months.to - 1 },
        };
        let payment = self.basis.round(debt.payment());
        let balance = self.basis.round(debt.balance(payments.owed, payment));
        ledger.of(batch).post_for(months, Span::at(batch.start), Posting::lump(Working::Financed(debt.principal)), &[]);
        ledger.of(batch).post_for(months, paid_at, Posting::monthly(Working::Payment { debt: *debt, payment }), &[]);
        if ledger.keeps(!balance.is_zero()) {
            ledger.of(batch).post_for(months, Span::at(months.to), Posting::lump(Working::Balance(balance)), &[]);
        }
        payment
    }

    /// Resale: `nodes × min(book value, market value)`, when the life or the horizon ends, at a refresh, or when the
    /// servers are no longer needed. With a yearly loss of value, `price × (1 − valueLoss)^(months held ÷ 12)` takes the
    /// place of the book value.
    fn sell(&self, batches: &[Batch], ledger: &mut Ledger) {
        ledger.open(Item::ServersSold, Role::Resale);
        for batch in batches {
            let server = self.asset(batch);
            if let Some(trend) = self.owned.resale_trend() {
                credit(batch, market_value(server.cost, trend, batch.months().length()), Origin::UsedValue, ledger);
                continue;
            }
            let book = Amount::new(server.straight_line().book_value(batch.months_left()));
            let market = self.owned.market_trend.map(|trend| market_value(server.cost, trend, batch.months().length()));
            match market.filter(|market| *market < book) {
                Some(market) => credit(batch, market, Origin::MarketValue, ledger),
                None => credit(batch, book, Origin::BookValue, ledger),
            }
        }
    }

    /// Leased servers go back for `nodes × residual`, which cancels the lease's balance.
    fn give_back(&self, batches: &[Batch], ledger: &mut Ledger) {
        ledger.open(Item::ServersSold, Role::Leased);
        for batch in batches {
            credit(batch, self.asset(batch).residual, Origin::BookValue, ledger);
        }
    }

    fn asset(&self, batch: &Batch) -> Asset {
        let cost = self.price_of(batch);
        Asset { cost, residual: self.owned.residual_of(cost), life: self.owned.life() }
    }
}

fn credit(batch: &Batch, value: Amount, origin: Origin, ledger: &mut Ledger) {
    if ledger.keeps(!value.is_zero()) {
        let sale = Posting::product((batch.nodes, Origin::NODES), (-value, origin));
        ledger.of(batch).post_for(batch.months(), Span::at(batch.end), sale, &[]);
    }
}
