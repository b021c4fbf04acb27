//! The share of paid time that makes progress, once interruptions, restarts and checkpoints are counted.

use libm::{exp, expm1};
use rust_decimal::Decimal;

use crate::choice::apply;
use crate::document::Interruptions;
use crate::issue::{Code, Issue, Issues, Path, Result, report};
use crate::record::{Draft, output};
use crate::units::{Dec, Stated};

/// What interruptions leave.
#[apply(output)]
pub struct Goodput {
    /// The share of paid time that makes progress.
    pub goodput: Decimal,
    /// The hours of work between checkpoints; null where there is no best interval.
    pub checkpoint_every: Option<Decimal>,
    /// Says when the job would never finish.
    pub warnings: Vec<Issue>,
}

/// Below this, a day's work takes about three years.
pub(crate) const NEVER_FINISHES: Dec = Dec::scaled(1, 3);
pub(crate) const NEVER_FINISHES_MESSAGE: &str =
    "the job would never finish: it is interrupted faster than it can restart and save its work";
const HOURS_PER_WEEK: f64 = 168.0;

/// The goodput of a job, at the best checkpoint interval unless one is given.
///
/// ```
/// let calm = gpucost::Interruptions::new().per_week(0).restart(1).checkpoint_time(1).checkpoint_every(9);
/// assert_eq!(gpucost::goodput(&calm)?.goodput.to_string(), "0.9");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn goodput(interruptions: &Interruptions) -> Result<Goodput> {
    run(Draft::of(interruptions))
}

pub(crate) fn run(draft: Draft<Interruptions>) -> Result<Goodput> {
    let request: Interruptions = draft.settled()?;
    let mut issues = Issues::default();
    request.check(&Path::ROOT, &mut issues);
    if request.per_gpu_week.is_some() && request.gpus.is_none() {
        report!(issues, "/gpus", Code::Missing, "perGpuWeek needs the job's \"gpus\"");
    }
    issues.finish()?;
    let (goodput, interval) = Risk::of(&[Some(&request)], Dec::ZERO, 0).best();
    let mut warnings = Issues::default();
    if goodput < NEVER_FINISHES {
        report!(warnings, "", Code::NeverFinishes, "{NEVER_FINISHES_MESSAGE}");
    }
    Ok(Goodput { goodput: goodput.figure(), checkpoint_every: interval.ratio(), warnings: warnings.0 })
}

impl Interruptions {
    pub(crate) fn check(&self, at: &Path, issues: &mut Issues) {
        if self.per_week.is_none() && self.per_gpu_week.is_none() {
            report!(issues, at.key("perWeek"), Code::Missing, "give \"perWeek\" or \"perGpuWeek\"");
        }
        if self.checkpoint_every.value().is_zero() {
            report!(issues, at.key("checkpointEvery"), Code::OutOfRange, "must be above zero");
        }
    }
}

/// Several causes of interruption, added up.
pub(crate) struct Risk {
    /// Interruptions an hour.
    pub rate: f64,
    /// The share of them that leave time for a checkpoint.
    warned: f64,
    /// Hours, as means over the interruptions.
    restart: f64,
    wait_for_repair: f64,
    checkpoint_time: f64,
    interval: Dec,
}

impl Risk {
    pub fn of(causes: &[Option<&Interruptions>], gpus: Dec, spares: usize) -> Risk {
        let (mut checkpoint_time, mut interval) = (Dec::UNDEFINED, Dec::UNDEFINED);
        for cause in causes.iter().flatten() {
            checkpoint_time = checkpoint_time.or(cause.checkpoint_time.value());
            interval = interval.or(cause.checkpoint_every.value());
        }
        let checkpoint_time = checkpoint_time.or(Dec::ZERO);
        let (mut rate, mut warned, mut restart, mut wait) = (0.0, 0.0, 0.0, 0.0);
        for cause in causes.iter().flatten() {
            let weekly = cause.per_week.or_zero() + cause.per_gpu_week.or_zero() * cause.gpus.value_or(gpus);
            let hourly = weekly.to_f64() / HOURS_PER_WEEK;
            rate += hourly;
            warned += if checkpoint_time <= cause.notice.value() { hourly } else { 0.0 };
            restart += hourly * cause.restart.value().to_f64();
            wait += hourly
                * wait_for_repair(hourly, cause.repair_time.or_zero().to_f64(), cause.spare_nodes.count_or(spares));
        }
        let mean = |sum: f64| if rate > 0.0 { sum / rate } else { 0.0 };
        let checkpoint_time = checkpoint_time.to_f64();
        Risk {
            rate,
            warned: mean(warned),
            restart: mean(restart),
            wait_for_repair: mean(wait),
            checkpoint_time,
            interval,
        }
    }

    /// The goodput, and the interval that gives it.
    pub fn best(&self) -> (Dec, Dec) {
        let (goodput, interval) = if self.interval.is_defined() {
            (self.goodput_at(self.interval.to_f64()), self.interval)
        } else if self.rate == 0.0 || self.checkpoint_time == 0.0 || self.warned == 1.0 {
            (1.0 / self.slowdown(), Dec::UNDEFINED)
        } else {
            let interval = self.best_interval();
            (self.goodput_at(interval), Dec::from_f64(interval).significant(6))
        };
        (Dec::from_f64(goodput).or(Dec::ZERO), interval)
    }

    /// Paid time over running time. A restart that is interrupted starts again.
    fn slowdown(&self) -> f64 {
        let rate = self.rate;
        exp(rate * self.restart) * (1.0 + rate * self.wait_for_repair) + rate * self.warned * self.checkpoint_time
    }

    /// The work kept by one attempt at an interval and its checkpoint, over the time that the attempt takes.
    fn goodput_at(&self, interval: f64) -> f64 {
        let (rate, length) = (self.rate, interval + self.checkpoint_time);
        if rate == 0.0 {
            return interval / length;
        }
        let running = |hours: f64| -expm1(-rate * hours) / rate;
        let completed = interval * exp(-rate * length);
        (completed + self.warned * (running(interval) - completed)) / (running(length) * self.slowdown())
    }

    /// A ternary search on the logarithm: goodput has one peak.
    fn best_interval(&self) -> f64 {
        let (mut low, mut high) = (-20.0, 3.0);
        let interval = |power: f64| exp(power) / self.rate;
        for _ in 0..48 {
            let third = (high - low) / 3.0;
            if self.goodput_at(interval(low + third)) < self.goodput_at(interval(high - third)) {
                low += third;
            } else {
                high -= third;
            }
        }
        interval(low)
    }
}

/// The mean wait of a failed job: Erlang's chance that every spare is already in use, times the time until the first
/// of the nodes in repair is back.
fn wait_for_repair(rate: f64, repair: f64, spares: usize) -> f64 {
    let load = rate * repair;
    let all_in_use = (1..=spares.min(1000)).fold(1.0, |chance, spare| load * chance / (spare as f64 + load * chance));
    all_in_use * repair / (spares + 1) as f64
}
