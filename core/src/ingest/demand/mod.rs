//! Reading a team's usage into hourly demand.

mod jobs;
mod series;
pub(crate) mod shapes;
mod table;

use super::hourly::{Hourly, MOST_HOURS, SECONDS_PER_HOUR};
pub use super::time::DateOrder;
use rust_decimal::Decimal;
use table::Table;

use crate::ingest::sheet::{Sheet, decode, find_column};

use crate::choice::{apply, choice};
use crate::figure::{Hours, Num};
use crate::formulas::trend::Drift;
use crate::issue::{Code, Issue, Issues, Result, refuse};
use crate::quantity::{Dec, Quantity, Units};
use crate::record::{Draft, input, output};
use crate::report::trend::Trend;

/// What becomes of hours with no reading.
#[apply(choice)]
pub enum Gaps {
    Skip = "skip",
    Zero = "zero",
}

/// What a demand file was found to be.
#[apply(choice)]
pub enum DemandFormat {
    Series = "series",
    Jobs = "jobs",
    Sacct = "sacct",
    Shape = "shape",
}

/// What `readDemand` takes beside the file.
#[apply(input)]
pub struct DemandOptions {
    /// Needed only where every date reads both ways.
    pub date_order: Option<DateOrder>,
    /// The column that counts GPUs.
    pub column: Option<String>,
    /// They are skipped unless given, and reported either way.
    pub gaps: Option<Gaps>,
    /// Lists the jobs, for `route`.
    pub keep_jobs: Option<bool>,
}

/// One job.
#[apply(input)]
pub struct JobRecord {
    /// When it was submitted, from the start of the list.
    #[field(required)]
    pub submit: Option<Hours>,
    /// How long it runs at speed 1.
    #[field(required)]
    pub hours: Option<Hours>,
    /// How many it uses.
    #[field(required)]
    pub gpus: Option<Num>,
    /// Higher is more urgent.
    pub priority: Option<Num>,
}

/// Demand, hour by hour.
#[apply(output)]
pub struct Demand {
    /// What the file was found to be.
    pub format: DemandFormat,
    /// The mean of each hour.
    pub hourly_gpus: Vec<Decimal>,
    /// All the use that the file shows.
    pub gpu_hours: Decimal,
    /// The highest hour.
    pub peak: Decimal,
    /// The mean hour.
    pub mean: Decimal,
    /// With `keepJobs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jobs: Option<Vec<JobRecord>>,
    /// Gaps, and rows that were skipped.
    pub warnings: Vec<Issue>,
    /// Where it grows or falls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
}

/// Reads a time series of GPUs in use, a list of jobs, or the output of Slurm's `sacct`.
///
/// # Errors
///
/// When the file has no header that is known, its dates read both ways, no row shows any use, or it passes a limit.
///
/// ```
/// let file = "start,end,gpus\n2026-01-05 09:00,2026-01-05 10:30,8\n";
/// let demand = gpucost::read_demand(file, &gpucost::DemandOptions::new())?;
/// assert_eq!(demand.hourly_gpus, [8.into(), 4.into()]);
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn read_demand(file: impl AsRef<[u8]>, options: &DemandOptions) -> Result<Demand> {
    run(file.as_ref(), Draft::of(options))
}

pub(crate) fn run(file: &[u8], options: Draft<DemandOptions>) -> Result<Demand> {
    let (options, text, mut warnings): (DemandOptions, _, _) = (options.settled()?, decode(file)?, Issues::default());
    let is_header = |keys: &[String]| {
        let has_time = find_column(keys, series::TIME_KEYS).or(find_column(keys, jobs::START_KEYS)).is_some();
        let is_named = |key: &&String| key.bytes().next().is_some_and(|first| first.is_ascii_alphabetic());
        keys.iter().filter(|key| !key.is_empty()).count() > 1
            && (has_time
                || (keys.iter().skip(1).any(|key| mentions_gpus(key)) && keys.iter().all(|key| is_named(&key))))
    };
    let Some(sheet) = Sheet::find(&text, &is_header) else {
        refuse!(
            "",
            Code::UnknownFormat,
            "no header was found. A series needs the columns time and gpus, and a list of jobs start, end and gpus; for Slurm, run sacct -a -P -o JobID,Submit,Start,End,State,AllocTRES"
        );
    };
    let is_jobs = find_column(&sheet.keys, jobs::START_KEYS).or(find_column(&sheet.keys, "alloctres")).is_some();
    let demand = if is_jobs { jobs::read } else { series::read }(Table::new(sheet), &options, &mut warnings)?;
    let drift = Drift::of(&demand.hourly_gpus.iter().map(|gpus| Units::new((*gpus).into())).collect::<Vec<_>>());
    Ok(Demand { warnings: warnings.0, trend: drift.map(|drift| drift.trend()).transpose()?, ..demand })
}

impl Demand {
    fn new(format: DemandFormat, hourly: &[Dec], gpu_hours: Dec) -> Result<Demand> {
        let sum: Dec = hourly.iter().copied().sum();
        Ok(Demand {
            format,
            hourly_gpus: hourly.iter().map(|gpus| Ok(gpus.amount()?)).collect::<Result<_>>()?,
            gpu_hours: gpu_hours.trimmed().amount()?,
            peak: hourly.iter().copied().fold(Dec::ZERO, Dec::max).figure()?,
            mean: (sum / hourly.len().into()).figure()?,
            jobs: None,
            warnings: Vec::new(),
            trend: None,
        })
    }
}

/// A count of GPUs, and not their memory, power or the like.
fn mentions_gpus(key: &str) -> bool {
    let other_measures = ["mem", "util", "power", "temp", "type", "model", "hour", "pernode"];
    key.contains("gpu") && !other_measures.iter().any(|word| key.contains(word))
}

fn start_of_hour(time: i64) -> i64 {
    time - time.rem_euclid(SECONDS_PER_HOUR)
}

fn check_span(used: &Hourly) -> Result<()> {
    if used.hours() > MOST_HOURS {
        refuse!(
            "",
            Code::Limit,
            "the limit is 10 years of trace hours, and the file spans {} hours; look for a stray date",
            Dec::from(used.hours())
        );
    }
    Ok(())
}

/// The warnings so far say why.
fn no_rows<T>(warnings: &Issues) -> Result<T> {
    let why: String = warnings.0.iter().flat_map(|warning| ["; ", &warning.message]).collect();
    refuse!("", Code::Missing, "no row shows any use of GPUs{why}")
}
