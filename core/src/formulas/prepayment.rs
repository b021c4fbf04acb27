//! Setting a prepayment against a term's bills.

use crate::quantity::{Amount, Quantity, Ratio, Units};

/// `whole bills covered = ⌊prepayment ÷ bill⌋`, and what is left of it after those.
///
/// 65,700 covers 9 bills of 7,300, with nothing left.
pub(crate) fn bills_covered(prepayment: Amount, bill: Amount) -> (usize, Amount) {
    let whole = prepayment.share_of(bill).map_or(0, |bills| Units::new(bills.get()).count());
    (whole, prepayment - bill * Ratio::from(whole))
}
