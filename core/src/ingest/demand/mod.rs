//! Reading a team's usage into hourly demand.

#[cfg(feature = "import")]
pub(crate) mod any_file;
#[cfg(feature = "import")]
mod bills;
mod checks;
mod column_names;
mod columns;
mod devices;
mod jobs;
mod json;
mod mig;
mod pods;
mod runs;
mod samples;
mod series;
pub(crate) mod shapes;
mod slurm;
mod table;
mod window;
#[cfg(feature = "import")]
mod workbooks;

use super::hourly::{Hourly, MOST_HOURS, SECONDS_PER_HOUR};
pub use super::time::DateOrder;
#[cfg(feature = "import")]
pub(super) use column_names::list;
use rust_decimal::Decimal;
use table::Table;
use window::Window;

use crate::choice::{apply, choice};
use crate::document::TraceLevel;
use crate::formulas::trend::Drift;
use crate::ingest::bill_header;
use crate::ingest::sheet::{Sheet, ZIP_START, check_no_sheet, decode, find_column};
use crate::issue::{Code, Issue, Issues, Result, refuse};
use crate::quantity::{Dec, Quantity, Units};
use crate::reflect::{Draft, input, output};
use crate::report::trend::Trend;
use crate::units::{Hours, Num};

/// How the hours with no reading in a time series are treated: left out, or counted as idle.
#[apply(choice)]
pub enum Gaps {
    Skip = "skip",
    Zero = "zero",
}

/// The unit of the numbers in a time series of GPU use.
#[apply(choice)]
pub enum DemandUnit {
    Gpus = "gpus",
    /// GPU-hours used between one row's time and the next row's.
    GpuHours = "gpu-hours",
    /// Utilization in percent: of one GPU for each series, or of `fleet` where that is given.
    Percent = "percent",
}

/// The source of the demand: a time series, a list of jobs, Slurm's `sacct`, `demandShape`, or a cloud bill.
#[apply(choice)]
pub enum DemandFormat {
    Series = "series",
    Jobs = "jobs",
    Sacct = "sacct",
    Shape = "shape",
    Bill = "bill",
}

/// The options of `readDemand` and `inspectDemand`.
#[apply(input)]
pub struct DemandOptions {
    /// Whether dates have the day or the month first. Needed only where every date can be read both ways.
    pub date_order: Option<DateOrder>,
    /// The name of the column or series that counts GPUs in use.
    pub column: Option<String>,
    /// Whether hours with no reading are left out (the default) or count as idle. Both give a warning.
    pub gaps: Option<Gaps>,
    /// Whether the result lists each job in `jobs`, as `route` needs.
    pub keep_jobs: Option<bool>,
    /// The start of the time window to read, such as 2026-09-01 or 2026-09-01T08:00:00.
    pub from: Option<String>,
    /// The end of the time window to read, exclusive, such as 2026-10-01.
    pub to: Option<String>,
    /// The only type of GPU to count, such as "h100".
    pub gpu_type: Option<String>,
    /// The unit of the series' numbers, where the column's name does not give it.
    pub unit: Option<DemandUnit>,
    /// The number of GPUs that 100% utilization stands for.
    pub fleet: Option<Num>,
    /// The name of the sheet to read, where several sheets of an .xlsx workbook hold usage.
    pub sheet: Option<String>,
}

/// One job of a cluster's history, as `route` replays it.
#[apply(input)]
pub struct JobRecord {
    /// When the job was submitted, in hours from the start of the list of jobs.
    #[field(required)]
    pub submit: Option<Hours>,
    /// The job's run time in hours, on GPUs of relative speed 1.
    #[field(required)]
    pub hours: Option<Hours>,
    /// The number of GPUs that the job holds while it runs.
    #[field(required)]
    pub gpus: Option<Num>,
    /// The job's priority. A higher number is more urgent.
    pub priority: Option<Num>,
}

/// The demand for GPUs, hour by hour, with its summary figures.
#[apply(output)]
pub struct Demand {
    /// The kind of usage file that was read, or `"shape"` for a generated pattern.
    pub format: DemandFormat,
    /// The mean number of GPUs in use in each hour.
    pub hourly_gpus: Vec<Decimal>,
    /// The total use over the time window, in GPU-hours.
    pub gpu_hours: Decimal,
    /// The mean number of GPUs in use in the busiest hour.
    pub peak: Decimal,
    /// The mean number of GPUs in use over all hours.
    pub mean: Decimal,
    /// The jobs that were read. Present only with the option `keepJobs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jobs: Option<Vec<JobRecord>>,
    /// Warnings about the usage file, such as gaps, skipped rows and columns that were not counted.
    pub warnings: Vec<Issue>,
    /// The growth or decline of the demand. Absent where there is no clear trend.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
    /// The start of the time window that was read, in ISO 8601. Absent where the file has no dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The end of the time window that was read, exclusive, in ISO 8601. Absent where the file has no dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The names of the columns or series whose GPUs were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<String>>,
    /// The number of GPUs that the largest job held. Present only for a list of jobs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest_job: Option<Decimal>,
    /// The types of GPU that were counted, where the file names them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu_types: Option<Vec<String>>,
    /// The id of the accelerator that every type of GPU is counted in. Present only for a cloud bill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accelerator: Option<String>,
    /// The workload's `level` that prices the demand as it was billed. Present only for a cloud bill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<TraceLevel>,
}

/// Reads a time series of GPUs in use, a list of jobs, or the output of Slurm's `sacct`, Prometheus or `kubectl`.
/// With the feature `import`, it also reads an .xlsx workbook, gzip and a cloud bill, and tells them apart by content.
///
/// # Errors
///
/// When the file has no header that is known, its dates or columns read two ways, no row shows any use, or it passes a limit.
///
/// ```
/// let file = "start,end,gpus\n2026-01-05 09:00,2026-01-05 10:30,8\n";
/// let demand = gpucost::read_demand(file, &gpucost::DemandOptions::new())?;
/// assert_eq!(demand.hourly_gpus, [8.into(), 4.into()]);
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn read_demand(file: impl AsRef<[u8]>, options: &DemandOptions) -> Result<Demand> {
    read_any(file.as_ref(), Draft::of(options), &mut DemandInspection::default())
}

/// The demand in a usage file or the reasons for refusing it, with the columns that a form can offer.
#[apply(output)]
pub struct DemandInspection {
    /// The demand that was read. Null where the file is refused.
    pub demand: Option<Demand>,
    /// The reasons for refusing the file. An issue's path names the option that settles it, if there is one.
    pub issues: Vec<Issue>,
    /// The names that the option `column` can take, up to 200, or the one that it names. Empty for a list of jobs.
    pub columns: Vec<String>,
    /// The names of the sheets that hold usage, which the option `sheet` can take. Present only for an .xlsx workbook.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheets: Option<Vec<String>>,
}

const MOST_OFFERED: usize = 200;

/// Reads a usage file as [`read_demand`] does, but returns a refusal as data, with the columns to choose among.
///
/// ```
/// let file = "time,requested gpus,allocated gpus\n2026-01-05 09:00,8,4\n2026-01-05 10:00,8,4\n";
/// let found = gpucost::inspect_demand(file, &gpucost::DemandOptions::new());
/// assert_eq!(found.columns, ["requested gpus", "allocated gpus"]);
/// ```
pub fn inspect_demand(file: impl AsRef<[u8]>, options: &DemandOptions) -> DemandInspection {
    inspect(&|found| read_any(file.as_ref(), Draft::of(options), found))
}

#[cfg(feature = "import")]
fn read_any(file: &[u8], options: Draft<DemandOptions>, found: &mut DemandInspection) -> Result<Demand> {
    any_file::read(&[file], options, &crate::catalog::Catalog::built_in(), found)
}

#[cfg(not(feature = "import"))]
use read_text as read_any;

/// `read` reads a file, and gives the inspection the names that the options can take.
pub(crate) fn inspect(read: &dyn Fn(&mut DemandInspection) -> Result<Demand>) -> DemandInspection {
    let mut found = DemandInspection::default();
    match read(&mut found) {
        Ok(demand) => found.demand = Some(demand),
        Err(error) => found.issues = error.issues,
    }
    found
}

/// The main WebAssembly module has only this reader, which spares it the code for workbooks and bills.
pub(crate) fn read_text(file: &[u8], options: Draft<DemandOptions>, found: &mut DemandInspection) -> Result<Demand> {
    let (options, offered, mut warnings) = (options.settled()?, &mut found.columns, Issues::default());
    if file.starts_with(ZIP_START) {
        refuse!(
            "",
            Code::UnknownFormat,
            "this is a workbook or a ZIP file; save it as CSV, or read it with gpucost/import"
        );
    }
    let text = decode(file)?;
    if bill_header::find(&text).is_some() {
        refuse!("", Code::UnknownFormat, "this is a cloud bill, and no usage file; read it with gpucost/import");
    }
    check_no_sheet(options.sheet.as_deref())?;
    let window = Window::of(&options)?;
    let demand = match json::flatten(&text, &mut warnings)? {
        Some(flat) => {
            let demand = read_table(find_table(&flat.text)?.of_entries(), &options, window, offered, &mut warnings)?;
            Demand {
                format: flat.format,
                columns: flat.field.map(|field| vec![field.to_owned()]).or(demand.columns),
                ..demand
            }
        }
        None => read_table(find_table(&text)?, &options, window, offered, &mut warnings)?,
    };
    Demand { warnings: warnings.0, ..demand }.with_trend()
}

fn find_table(text: &str) -> Result<Table<'_>> {
    let is_header = |keys: &[String]| {
        let has_time = find_column(keys, series::TIME_KEYS).is_some() || jobs::is_header(keys);
        let is_named = |key: &String| key.bytes().next().is_some_and(|first| first.is_ascii_alphabetic());
        keys.iter().filter(|key| !key.is_empty()).count() > 1
            && (has_time || (keys.iter().skip(1).any(|key| key.contains("gpu")) && keys.iter().all(is_named)))
    };
    match Sheet::find(text, &is_header) {
        Some(sheet) => Ok(Table::new(sheet)),
        None => refuse!(
            "",
            Code::UnknownFormat,
            "no header was found. A series needs the columns time and gpus, and a list of jobs start, end and gpus; for Slurm, run {command}",
            command = slurm::COMMAND
        ),
    }
}

fn read_table(
    table: Table,
    options: &DemandOptions,
    window: Window,
    offered: &mut Vec<String>,
    warnings: &mut Issues,
) -> Result<Demand> {
    match jobs::is_header(&table.sheet.keys) {
        true => jobs::read(table, options, window, warnings),
        false => series::read(table, options, window, offered, warnings),
    }
}

impl Demand {
    fn with_trend(self) -> Result<Demand> {
        let drift = Drift::of(&self.hourly_gpus.iter().map(|gpus| Units::new((*gpus).into())).collect::<Vec<_>>());
        Ok(Demand { trend: drift.map(|drift| drift.trend()).transpose()?, ..self })
    }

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
            from: None,
            to: None,
            columns: None,
            largest_job: None,
            gpu_types: None,
            accelerator: None,
            level: None,
        })
    }
}

fn in_hours(seconds: i64) -> Dec {
    Dec::int(seconds.unsigned_abs()) / Dec::int(SECONDS_PER_HOUR.unsigned_abs())
}

/// Equal ones keep their order. It sorts only the keys, so every type shares one copy of the sorting code.
fn sort_by_seconds<T>(items: &mut [T], seconds: fn(&T) -> i64) {
    items.sort_by_cached_key(seconds);
}

fn start_of_hour(time: i64) -> i64 {
    time - time.rem_euclid(SECONDS_PER_HOUR)
}

fn check_span(used: &Hourly) -> Result<()> {
    if used.hours() > MOST_HOURS {
        refuse!(
            "",
            Code::Limit,
            "the limit is 10 years of trace hours, and the file spans {hours} hours; look for a stray date, or set from and to (--from, --to)",
            hours = Dec::from(used.hours())
        );
    }
    Ok(())
}

/// Refuses a file that shows no use, and quotes the warnings so far as the reasons.
fn no_rows<T>(warnings: &Issues) -> Result<T> {
    refuse!("", Code::Missing, "no row shows any use of GPUs{reasons}", reasons = reasons(warnings))
}

fn reasons(warnings: &Issues) -> String {
    warnings.0.iter().flat_map(|warning| ["; ", &warning.message]).collect()
}
