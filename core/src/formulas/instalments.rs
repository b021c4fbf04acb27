//! Splitting an amount without losing a cent.

use crate::quantity::{Amount, Quantity};

/// `instalment = round(exact sum so far) − paid so far`
///
/// Thirds of 100 are 33.33, 33.34 and 33.33.
pub(crate) struct Instalments {
    decimals: u32,
    exact: Amount,
    paid: Amount,
}

impl Instalments {
    pub fn new(decimals: u32) -> Self {
        Self { decimals, exact: Amount::ZERO, paid: Amount::ZERO }
    }

    pub fn next(&mut self, unrounded: Amount) -> Amount {
        self.exact += unrounded;
        let before = self.paid;
        self.paid = self.exact.round(self.decimals);
        (self.paid - before).round(self.decimals)
    }
}
