//! A time series of GPUs in use.

use std::cmp::Reverse;

use super::table::{Skipped, Table};
use super::{Demand, DemandFormat, DemandOptions, Gaps};
use crate::ingest::hourly::{Hourly, ONE_GPU, SECONDS_PER_HOUR, to_millionths};
use crate::ingest::sheet::{column_key, find_column};

use crate::issue::{Code, Issues, Result, refuse, report};
use crate::quantity::Dec;

pub(super) const TIME_KEYS: &str = "timestamp datetime date time timeutc ts day hour t";

pub(super) fn read(mut table: Table, options: &DemandOptions, warnings: &mut Issues) -> Result<Demand> {
    let keys = &table.sheet.keys;
    let time = find_column(keys, TIME_KEYS).or(Some(0));
    let clock = find_column(keys, "time hour").filter(|clock| Some(*clock) != time);
    let counts_hours = find_column(keys, "hour") == time;
    let columns = value_columns(&table, [time, clock], options, warnings)?;
    table.learn(&[time], &columns, options.date_order)?;

    // A sample with no value still shows the step.
    let mut samples: Vec<(i64, Option<i64>)> = Vec::new();
    let [mut bad_time, mut bad_value, mut partial] = <[Skipped; 3]>::default();
    table.rows(&mut |row| {
        let text = if clock.is_some() { &format!("{} {}", row.cell(time), row.cell(clock)) } else { row.cell(time) };
        let hour_index =
            || Some(table.number(text).filter(|_| counts_hours)?.whole().min(1 << 30) as i64 * SECONDS_PER_HOUR);
        let Some(time) = hour_index().or_else(|| table.time(text)) else { return bad_time.note(row) };
        let (mut sum, mut has_empty, mut is_bad) = (None, false, false);
        for cell in columns.iter().map(|column| row.cell(Some(*column))) {
            match table.number(cell) {
                Some(gpus) => sum = Some(to_millionths(gpus).saturating_add(sum.unwrap_or(0))),
                None if cell.is_empty() => has_empty = true,
                None => is_bad = true,
            }
        }
        if is_bad {
            bad_value.note(row);
        } else if has_empty && sum.is_some() {
            partial.note(row);
        }
        samples.push((time, sum.filter(|_| !is_bad)));
    });
    bad_time.report(
        Code::SkippedRows,
        "skipped, as their time cannot be read or they have more cells than the header",
        warnings,
    );
    bad_value.report(Code::SkippedRows, "skipped, as their GPUs are not a number of zero or more", warnings);
    partial.report(Code::Gap, "in which some series are empty, and only the others count", warnings);
    add_up(samples, options, warnings)
}

fn value_columns(
    table: &Table,
    taken: [Option<usize>; 2],
    options: &DemandOptions,
    warnings: &mut Issues,
) -> Result<Vec<usize>> {
    let keys = &table.sheet.keys;
    if let Some(name) = &options.column {
        return match find_column(keys, &column_key(name)) {
            Some(column) => Ok(vec![column]),
            None => refuse!(
                "/column",
                Code::UnknownValue,
                "no column is called \"{name}\"; the header has {}",
                keys.join(", ")
            ),
        };
    }
    let mut has_number = vec![false; keys.len()];
    table.rows(&mut |row| {
        for (column, found) in has_number.iter_mut().enumerate().filter(|(_, found)| !**found) {
            *found = [true, false]
                .iter()
                .any(|is_comma| crate::ingest::sheet::number(row.cell(Some(column)), *is_comma).is_some());
        }
    });
    let numeric = |holds: &dyn Fn(&str) -> bool| {
        let columns = keys
            .iter()
            .zip(&has_number)
            .enumerate()
            .filter(|(column, (key, is_number))| **is_number && !taken.contains(&Some(*column)) && holds(key));
        Some(columns.map(|(column, _)| column).collect::<Vec<_>>()).filter(|columns| !columns.is_empty())
    };
    let named = numeric(&|key| matches!(key, "gpus" | "gpusinuse" | "used" | "inuse" | "allocated"))
        .filter(|columns| columns.len() == 1);
    let Some(columns) = named.or_else(|| numeric(&super::mentions_gpus)).or_else(|| numeric(&|key| !key.is_empty()))
    else {
        refuse!(
            "",
            Code::UnknownFormat,
            "no column holds numbers of GPUs, or the rows have more cells than the header, which has {}",
            keys.join(", ")
        );
    };
    if columns.len() > 1 {
        let names: Vec<String> = columns.iter().filter_map(|column| keys.get(*column).cloned()).collect();
        report!(
            warnings,
            "/column",
            Code::ColumnsAdded,
            "these columns were added up: {}; name a \"column\" to take one",
            names.join(", ")
        );
    }
    Ok(columns)
}

fn add_up(mut samples: Vec<(i64, Option<i64>)>, options: &DemandOptions, warnings: &mut Issues) -> Result<Demand> {
    samples.sort_unstable_by_key(|(time, gpus)| (*time, Reverse(*gpus)));
    let rows = samples.len();
    samples.dedup_by_key(|(time, _)| *time);
    let repeated = rows - samples.len();
    if repeated > 1 && repeated * 4 > rows {
        refuse!(
            "",
            Code::UnknownFormat,
            "{repeated} rows repeat a time; give one row for each time, with one column for each series"
        );
    } else if repeated > 0 {
        report!(
            warnings,
            "",
            Code::RepeatedTimes,
            "rows that repeat a time, as when clocks go back: {repeated}; the highest reading counts"
        );
    }
    let Some(origin) = samples
        .first()
        .filter(|_| samples.iter().any(|(_, gpus)| gpus.is_some()))
        .map(|(time, _)| super::start_of_hour(*time))
    else {
        return super::no_rows(warnings);
    };
    let mut steps: Vec<i64> = samples.windows(2).filter_map(|pair| Some(pair.last()?.0 - pair.first()?.0)).collect();
    steps.sort_unstable();
    let step = steps.get(steps.len().saturating_sub(1) / 2).copied().unwrap_or(SECONDS_PER_HOUR);

    let (mut used, mut covered, mut missing) = (Hourly::default(), Hourly::default(), 0);
    for (index, (time, gpus)) in samples.iter().enumerate() {
        // A reading that is a little late leaves no gap.
        let until_next = samples.get(index + 1).map_or(step, |(next, _)| next - time);
        let holds = if until_next * 2 < step * 3 { until_next } else { step };
        let (start, is_counted) = (time - origin, gpus.is_some() || options.gaps == Some(Gaps::Zero));
        used.add(start, start + holds, gpus.unwrap_or(0));
        covered.add(
            start,
            start + if options.gaps == Some(Gaps::Zero) { until_next } else { holds },
            if is_counted { ONE_GPU } else { 0 },
        );
        missing += until_next - gpus.map_or(0, |_| holds);
    }
    super::check_span(&used)?;
    if missing > 0 {
        let hours = (Dec::int(missing.unsigned_abs()) / Dec::int(SECONDS_PER_HOUR.unsigned_abs())).significant(4);
        let treatment = if options.gaps == Some(Gaps::Zero) {
            "count as zero"
        } else {
            "are left out; set gaps to \"zero\" if nothing ran then"
        };
        report!(warnings, "", Code::Gap, "gaps of {hours} hours in all have no reading, and {treatment}");
    }
    let means = used.sums().into_iter().zip(covered.sums()).filter_map(|(sum, known)| sum.over(known));
    let hourly: Vec<Dec> = means.map(|mean| mean.round(6).trimmed()).collect();
    Demand::new(DemandFormat::Series, &hourly, used.total())
}
