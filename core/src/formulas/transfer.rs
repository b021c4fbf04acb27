//! Moving a data set.

use rust_decimal::Decimal;

use super::{exchange_of, within_limit};

use crate::choice::apply;
use crate::document::TransferRequest;
use crate::issue::Result;
use crate::record::{Draft, output};
use crate::units::{Dec, Stated};

/// What a move takes.
#[apply(output)]
pub struct Transfer {
    /// In hours.
    pub duration: Decimal,
    /// Nothing where no price is stated.
    pub total: Decimal,
}

/// A GB is 2^30 bytes, and a gigabit 10^9 bits.
const GIGABITS_PER_GB: Dec = Dec::scaled(8 << 30, 9);

/// The time and cost of moving a data set.
///
/// ```
/// let request = gpucost::TransferRequest::new().size(1000).gbps(10).per_gb("0.02".parse::<gpucost::Money>()?);
/// assert_eq!(gpucost::transfer(&request)?.total.to_string(), "20.00");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn transfer(request: &TransferRequest) -> Result<Transfer> {
    run(Draft::of(request))
}

pub(crate) fn run(draft: Draft<TransferRequest>) -> Result<Transfer> {
    let request: TransferRequest = draft.settled()?;
    let total = exchange_of(&request.currency).round(request.size.value() * request.per_gb.or_zero());
    Ok(Transfer { duration: within_limit(request.hours().significant(12))?, total: within_limit(total)? })
}

impl TransferRequest {
    pub(crate) fn hours(&self) -> Dec {
        self.size.value() * GIGABITS_PER_GB / (self.gbps.value() * Dec::int(3600))
    }
}
