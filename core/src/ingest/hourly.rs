//! Adds up GPU use hour by hour, in whole seconds and millionths of a GPU, so that order changes nothing.

use crate::quantity::Dec;

pub(crate) const SECONDS_PER_HOUR: i64 = 3600;
/// Ten years, with three leap days.
pub(crate) const MOST_HOURS: usize = 87_672;
pub(crate) const ONE_GPU: i64 = 1_000_000;

/// At most a billion GPUs, which keeps an hour's sum within 64 bits.
pub(crate) fn to_millionths(gpus: Dec) -> i64 {
    (gpus * Dec::int(ONE_GPU.unsigned_abs())).round(0).whole().min(1_000_000_000_000_000) as i64
}

/// Holds how each hour's GPU-seconds differ from those of the hour before, so a long job takes no longer to add.
#[derive(Default)]
pub(crate) struct Hourly {
    changes: Vec<i64>,
    end: i64,
}

impl Hourly {
    /// Times are seconds from the start of the first hour.
    pub fn add(&mut self, start: i64, end: i64, gpus: i64) {
        self.end = self.end.max(end);
        if self.hours() > MOST_HOURS || end <= start {
            return;
        }
        self.changes.resize(self.hours() + 2, 0);
        for (time, gpus) in [(start, gpus), (end, -gpus)] {
            let (hour, into) = ((time / SECONDS_PER_HOUR) as usize, time % SECONDS_PER_HOUR);
            for (change, seconds) in self.changes.iter_mut().skip(hour).zip([SECONDS_PER_HOUR - into, into]) {
                *change = change.saturating_add(gpus.saturating_mul(seconds));
            }
        }
    }

    pub fn hours(&self) -> usize {
        self.end.unsigned_abs().div_ceil(SECONDS_PER_HOUR.unsigned_abs()).min(u32::MAX.into()) as usize
    }

    /// Each hour's GPU-hours, unrounded.
    pub fn sums(&self) -> Vec<Dec> {
        let mut running = 0i64;
        let sum_of = |change: &i64| {
            running = running.saturating_add(*change);
            Dec::scaled(running.unsigned_abs().into(), 6) / Dec::int(SECONDS_PER_HOUR.unsigned_abs())
        };
        self.changes.iter().take(self.hours()).map(sum_of).collect()
    }

    pub fn means(&self) -> Vec<Dec> {
        self.sums().into_iter().map(|sum| sum.round(6).trimmed()).collect()
    }

    pub fn total(&self) -> Dec {
        self.sums().into_iter().sum::<Dec>().round(6)
    }
}
