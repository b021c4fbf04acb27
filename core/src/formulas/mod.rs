//! One file a formula, each usable alone.

pub(crate) mod amortization;
pub(crate) mod charge;
pub(crate) mod circuit;
pub(crate) mod commitment;
pub(crate) mod finance;
pub(crate) mod goodput;
pub(crate) mod loan;
pub(crate) mod porting;
pub(crate) mod savings_plan;
pub(crate) mod tariff;
pub(crate) mod throughput;
pub(crate) mod transfer;

use rust_decimal::Decimal;

use crate::issue::{Code, Result, refuse};
use crate::units::{Currency, Dec, Exchange};

/// For a formula that stands alone, whose amounts are all in one currency.
pub(crate) fn exchange_of(currency: &Option<String>) -> Exchange<'static> {
    Exchange::new(Currency::or_usd(currency.as_deref()), None)
}

/// A computed amount for a result.
pub(crate) fn within_limit(amount: Dec) -> Result<Decimal> {
    if !amount.is_within_limit() {
        refuse!("", Code::Limit, "a computed amount passes the limit of 10^24; check the sizes and rates");
    }
    Ok(amount.amount())
}

pub(crate) fn amounts(values: &[Dec]) -> Vec<Decimal> {
    values.iter().map(|value| value.amount()).collect()
}

/// Turns unrounded instalments into rounded ones whose sum so far is always the unrounded sum so far, rounded.
pub(crate) struct Instalments {
    decimals: u32,
    exact: Dec,
    paid: Dec,
}

impl Instalments {
    pub fn new(decimals: u32) -> Self {
        Self { decimals, exact: Dec::ZERO, paid: Dec::ZERO }
    }

    pub fn next(&mut self, unrounded: Dec) -> Dec {
        self.exact += unrounded;
        let before = self.paid;
        self.paid = self.exact.round(self.decimals);
        (self.paid - before).round(self.decimals)
    }
}
