//! One hour under a savings plan.

use crate::quantity::{Amount, Price, Quantity, Units};

/// What an hour's commitment buys at the plan's price.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    /// `None` where the units are free, and so without limit.
    most: Option<Units>,
}

impl Cover {
    pub fn new(commitment: Amount, rate: Price) -> Self {
        Self { most: (!rate.is_zero()).then(|| commitment / rate) }
    }

    /// `covered = min(wanted, commitment ÷ rate)`. The rest is on demand.
    ///
    /// A commitment of 70 at 35 a node covers 2 of 3 nodes.
    pub fn of(self, wanted: Units) -> Units {
        self.most.map_or(wanted, |most| wanted.min(most))
    }
}

/// `unused = commitment − what it bought`. It is lost.
///
/// With one such node running, 35 is unused.
pub(crate) fn unused(commitment: Amount, used: Amount) -> Amount {
    commitment - used
}
