//! Moving a data set.

use crate::quantity::{Dec, Hours, Price, Quantity, SECONDS_PER_HOUR, Units};

/// A GB is 2^30 bytes, and a gigabit 10^9 bits.
const GIGABITS_PER_GB: Dec = Dec::scaled(8 << 30, 9);

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub gb: Units,
    pub gbps: Units,
    /// What the sender charges for a GB.
    pub price: Option<Price>,
}

impl Move {
    /// `hours = GB × 8 × 2^30 ÷ 10^9 ÷ (Gbps × 3,600)`
    ///
    /// 1 TB at 10 Gbps takes a little under a quarter of an hour.
    pub fn hours(&self) -> Hours {
        Hours::new(self.gb.get() * GIGABITS_PER_GB / (self.gbps.get() * SECONDS_PER_HOUR))
    }
}
