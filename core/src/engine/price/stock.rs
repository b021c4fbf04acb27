//! What the servers were bought for, as a share of the hardware needs it.

use crate::engine::usage::Batch;
use crate::formulas::ranks::rank_by;
use crate::model::Basis;
use crate::quantity::Amount;

/// Both lists are in order of time, and hold running sums, so that a month takes a binary search.
pub(crate) struct Stock {
    bought: Vec<Sums>,
    gone: Vec<Sums>,
    /// Each batch with its cost, unrounded.
    batches: Vec<(Batch, Amount)>,
}

/// The cost of every batch up to that time.
#[derive(Clone, Copy)]
struct Sums {
    time: usize,
    exact: Amount,
    /// As it was paid.
    rounded: Amount,
}

const NOTHING: Sums = Sums { time: 0, exact: Amount::ZERO, rounded: Amount::ZERO };

impl Stock {
    /// `price_of` gives that of one server.
    pub fn new(batches: &[Batch], basis: &Basis, price_of: impl Fn(&Batch) -> Amount) -> Stock {
        let mut batches: Vec<_> = batches.iter().map(|batch| (*batch, batch.nodes * price_of(batch))).collect();
        let mut running_by = |time_of: fn(&Batch) -> usize| {
            rank_by(&mut batches, |(batch, _)| time_of(batch).into());
            let add = |sums: &mut Sums, (batch, cost): &(Batch, Amount)| {
                *sums = Sums {
                    time: time_of(batch),
                    exact: sums.exact + *cost,
                    rounded: sums.rounded + basis.round(*cost),
                };
                Some(*sums)
            };
            batches.iter().scan(NOTHING, add).collect()
        };
        Stock { bought: running_by(|batch| batch.start), gone: running_by(|batch| batch.end), batches }
    }

    /// What has been spent on servers by the start of that month.
    pub fn bought_by(&self, month: usize) -> Amount {
        before(&self.bought, month).exact
    }

    /// What was paid for the servers that are held in that month.
    pub fn held_in(&self, month: usize) -> Amount {
        before(&self.bought, month).rounded - before(&self.gone, month).rounded
    }

    /// The cost of the servers that were there by month `since`, and are still held in `month`.
    pub fn kept(&self, since: usize, month: usize) -> Amount {
        let held = self.batches.iter().rev().take_while(|(batch, _)| batch.end >= month);
        held.filter(|(batch, _)| batch.start < since).map(|(_, cost)| *cost).sum()
    }
}

fn before(sums: &[Sums], month: usize) -> Sums {
    let count = sums.partition_point(|sums| sums.time < month);
    count.checked_sub(1).and_then(|last| sums.get(last)).copied().unwrap_or(NOTHING)
}
