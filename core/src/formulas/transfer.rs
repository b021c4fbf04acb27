//! Moving a data set.

use rust_decimal::Decimal;

use super::{exchange_of, within_limit};
use crate::Result;
use crate::units::{Dec, Gb, Gbps, Money, Stated};
use crate::wire::{Tree, apply, input, output, to_tree, validated};

/// A data set to move.
#[apply(input)]
pub struct TransferRequest {
    /// How much.
    #[field(required = true)]
    pub size: Option<Gb>,
    /// The rate that the link sustains.
    #[field(required = true)]
    pub gbps: Option<Gbps>,
    /// What the sender charges.
    pub per_gb: Option<Money>,
    /// ISO 4217; that of the scenario, or USD, unless given.
    pub currency: Option<String>,
}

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
    run(&to_tree(request)?)
}

pub(crate) fn run(tree: &Tree) -> Result<Transfer> {
    let request: TransferRequest = validated(tree)?;
    let total = exchange_of(&request.currency).round(request.size.value() * request.per_gb.or_zero());
    Ok(Transfer { duration: within_limit(request.hours().significant(12))?, total: within_limit(total)? })
}

impl TransferRequest {
    pub(crate) fn hours(&self) -> Dec {
        self.size.value() * GIGABITS_PER_GB / (self.gbps.value() * Dec::int(3600))
    }
}
