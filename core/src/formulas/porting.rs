//! Making work run on another accelerator.

use crate::quantity::{Amount, Hours, Price, Quantity, Ratio, Units};

#[derive(Clone, Copy)]
pub(crate) struct Port {
    pub engineer_weeks: Units,
    pub weekly_cost: Price,
    /// A month, once the work has moved.
    pub upkeep: Option<Amount>,
    pub delay: Hours,
    /// The last part of the wait, in which the work runs on both.
    pub double_running: Hours,
}

impl Port {
    /// `effort = engineer-weeks × the cost of a week`
    ///
    /// 4 weeks at 5,000 are 20,000.
    pub fn effort(&self) -> Amount {
        self.engineer_weeks * self.weekly_cost
    }

    /// `wait = max(delay, double running)`
    pub fn wait(&self) -> Hours {
        self.delay.max(self.double_running)
    }
}

/// `months moved = max(0, end − max(start, the move))`: the part of a stretch in which the work has moved, which saves
/// and needs upkeep. Times are in months.
///
/// A move after 2.5 months leaves 9.5 of the first 12.
pub(crate) fn months_moved(start: Ratio, end: Ratio, moves_at: Ratio) -> Ratio {
    (end - start.max(moves_at)).at_least_zero()
}
