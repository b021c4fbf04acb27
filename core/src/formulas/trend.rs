//! Whether a trace of demand grows or falls.

use crate::quantity::{Ratio, Units};

const HOURS_PER_WEEK: usize = 168;
/// In this many weeks or fewer, a trend cannot be told from a cycle.
const WEEKS_OF_A_CYCLE: usize = 4;
/// An assumption, which docs/reference/usage-files.md lists.
const LEAST_CHANGE: Ratio = Ratio::scaled(2, 1);

/// Mean GPUs over a whole trace, and over the same whole weeks at each end of it.
#[derive(Clone, Copy)]
pub(crate) struct Drift {
    pub first: Units,
    pub mean: Units,
    pub latest: Units,
    /// At each end: a third of the trace, up to four weeks.
    pub hours: usize,
}

impl Drift {
    /// `None` unless the ends lie on either side of the mean, and the latest is over 20% from it.
    ///
    /// Two weeks each at 8, 16 and 24 GPUs grow from 8 to 24, about a mean of 16.
    pub fn of(hourly: &[Units]) -> Option<Drift> {
        if hourly.len() <= WEEKS_OF_A_CYCLE * HOURS_PER_WEEK {
            return None;
        }
        let hours = Drift::window(hourly.len())?;
        let mean_of = |hours: &[Units]| hours.iter().copied().sum::<Units>() / Ratio::from(hours.len());
        let first = mean_of(hourly.get(..hours)?);
        let latest = mean_of(hourly.get(hourly.len() - hours..)?);
        let mean = mean_of(hourly);
        let grows = first < mean && latest > mean * LEAST_CHANGE.compounded(1);
        let falls = first > mean && latest < mean * LEAST_CHANGE.complement();
        (grows || falls).then_some(Drift { first, mean, latest, hours })
    }

    /// The hours at each end of a trace of that many hours; `None` where a third of it is less than a week.
    pub fn window(hours: usize) -> Option<usize> {
        Some((hours / 3 / HOURS_PER_WEEK).min(WEEKS_OF_A_CYCLE) * HOURS_PER_WEEK).filter(|hours| *hours > 0)
    }

    pub fn grows(&self) -> bool {
        self.latest > self.mean
    }
}
