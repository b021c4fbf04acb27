//! A list of jobs, from a spreadsheet or from Slurm's `sacct`.

use super::table::{Skipped, Table};
use super::{Demand, DemandFormat, DemandOptions, JobRecord};
use crate::ingest::hourly::{Hourly, SECONDS_PER_HOUR, to_millionths};
use crate::ingest::sheet::find_column;

use crate::figure::{Hours, Num};
use crate::issue::{Code, Issues, Result, refuse};
use crate::quantity::Dec;

pub(super) const START_KEYS: &str = "start starttime startedat started startdate begin";
const END_KEYS: &str = "end endtime endedat ended enddate finish finished finishedat stop";

struct Record {
    submit: i64,
    start: i64,
    /// Absent while it runs.
    end: Option<i64>,
    gpus: Dec,
    priority: Option<Dec>,
}

pub(super) fn read(mut table: Table, options: &DemandOptions, warnings: &mut Issues) -> Result<Demand> {
    let keys = &table.sheet.keys;
    let [id, submit, start, end, resources, priority] =
        ["jobid jobidraw", "submit submittime submitted", START_KEYS, END_KEYS, "alloctres", "urgent priority"]
            .map(|wanted| find_column(keys, wanted));
    let named = options.column.as_deref().map(crate::ingest::sheet::column_key);
    let count = match &named {
        Some(key) => find_column(keys, key),
        None => find_column(keys, "gpus gpu gpucount numgpus ngpus")
            .or(keys.iter().position(|key| super::mentions_gpus(key))),
    };
    if end.is_none() || count.or(resources).is_none() || (resources.is_some() && id.is_none()) {
        refuse!(
            "",
            Code::UnknownFormat,
            "a list of jobs needs the columns start, end and gpus, or from sacct JobID, Start, End and AllocTRES; the header has {}",
            keys.join(", ")
        );
    }
    table.learn(&[submit, start, end], count.filter(|_| resources.is_none()).as_slice(), options.date_order)?;

    let mut records = Vec::new();
    let [mut never_ran, mut running, mut unreadable] = <[Skipped; 3]>::default();
    table.rows(&mut |row| {
        let gpus =
            if resources.is_some() { allocated_gpus(row.cell(resources)) } else { table.number(row.cell(count)) };
        let is_unknown =
            |column| ["", "unknown", "none"].iter().any(|word| row.cell(column).eq_ignore_ascii_case(word));
        let [submit, started, ended] = [submit, start, end].map(|column| table.time(row.cell(column)));
        match (started, gpus) {
            // A step repeats the GPUs of its job.
            _ if resources.is_some() && row.cell(id).contains('.') => {}
            _ if is_unknown(start) => never_ran.note(row),
            (Some(_), Some(gpus)) if gpus.is_zero() => {}
            (Some(start), Some(gpus)) if ended >= started || is_unknown(end) => {
                if ended.is_none() {
                    running.note(row);
                }
                let is_yes =
                    ["true", "yes", "urgent", "high"].iter().any(|word| row.cell(priority).eq_ignore_ascii_case(word));
                let priority = table.number(row.cell(priority)).or(is_yes.then_some(Dec::ONE));
                records.push(Record { submit: submit.unwrap_or(start).min(start), start, end: ended, gpus, priority });
            }
            _ => unreadable.note(row),
        }
    });
    never_ran.report(Code::SkippedRows, "skipped, as the job never started", warnings);
    unreadable.report(
        Code::SkippedRows,
        "skipped, as a time or the GPUs cannot be read, there are too many cells, or the job ends before it starts",
        warnings,
    );
    running.report(
        Code::StillRunning,
        "whose job is still running, and counts until the last time in the file",
        warnings,
    );
    let format = if resources.is_some() { DemandFormat::Sacct } else { DemandFormat::Jobs };
    add_up(&records, format, options, warnings)
}

/// `gres/gpu=2` counts the same GPUs as the typed entries beside it, such as `gres/gpu:h100=2`.
fn allocated_gpus(resources: &str) -> Option<Dec> {
    let mut typed = Dec::ZERO;
    for (name, count) in resources.split(',').filter_map(|entry| entry.trim().split_once('=')) {
        if name.eq_ignore_ascii_case("gres/gpu") {
            return crate::ingest::sheet::number(count, false);
        } else if name.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("gres/gpu:")) {
            typed += crate::ingest::sheet::number(count, false)?;
        }
    }
    // Without -P, sacct cuts a long field short and ends it in a plus.
    (!resources.ends_with('+')).then_some(typed)
}

fn add_up(records: &[Record], format: DemandFormat, options: &DemandOptions, warnings: &mut Issues) -> Result<Demand> {
    let Some(origin) = records.iter().map(|job| job.start).min().map(super::start_of_hour) else {
        return super::no_rows(warnings);
    };
    let last = records.iter().fold(origin, |last, job| last.max(job.end.unwrap_or(job.start)));
    let first_submit = records.iter().fold(origin, |first, job| first.min(super::start_of_hour(job.submit)));
    let hours = |seconds: i64| {
        Hours::of((Dec::int(seconds.unsigned_abs()) / Dec::int(SECONDS_PER_HOUR.unsigned_abs())).round(6))
    };
    let (mut used, mut jobs) = (Hourly::default(), Vec::new());
    for job in records {
        let end = job.end.unwrap_or(last);
        used.add(job.start - origin, end - origin, to_millionths(job.gpus));
        if options.keep_jobs == Some(true) {
            let (submit, hours) = (Some(hours(job.submit - first_submit)), Some(hours(end - job.start)));
            jobs.push(JobRecord { submit, hours, gpus: Some(Num::of(job.gpus)), priority: job.priority.map(Num::of) });
        }
    }
    super::check_span(&used)?;
    if used.sums().is_empty() {
        return super::no_rows(warnings);
    }
    let jobs = options.keep_jobs.filter(|keeps| *keeps).map(|_| jobs);
    Ok(Demand { jobs, ..Demand::new(format, &used.means(), used.total())? })
}
