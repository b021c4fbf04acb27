//! Reads one file of a bill's export into line items.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::BillFormat;
use super::cells::Cells;
use super::formats::{self, CommonColumns};
use super::line_item::{Kind, Labels, Sign};
use super::memo::Memo;
use super::period::Span;
use super::tally::Tally;
use crate::ingest::bill_header;
use crate::ingest::sheet::{Sheet, decode};
use crate::ingest::stream::Stream;
use crate::ingest::streamed_rows::StreamedRows;
use crate::ingest::time::{self, DateOrder, Reading, SECONDS_PER_DAY};
use crate::issue::{Code, Result, refuse};

/// The rows to hash: enough to recognize a file that is given twice, or another version of it.
const ROWS_REMEMBERED: u64 = 2000;

/// A file that has been read, as later files of the export are checked against it.
pub(super) struct Part {
    pub format: BillFormat,
    order: Option<DateOrder>,
    rows: u64,
    /// The hashes of the file's first rows.
    hashes: BTreeSet<u64>,
}

pub(super) fn read(stream: Stream, order: Option<DateOrder>, earlier: &[Part], tally: &mut Tally) -> Result<Part> {
    if stream.head().starts_with(b"PAR1") {
        refuse!("", Code::UnknownFormat, "this is Parquet; make the same export with CSV or gzip as its file format");
    }
    let head = decode(stream.head())?.into_owned();
    let Some((sheet, format)) = bill_header::find(&head) else { return refuse_unknown(&head) };
    if let Some(first) = earlier.first().filter(|first| first.format != format) {
        let (this, first) = (format.as_str(), first.format.as_str());
        refuse!(
            "",
            Code::Conflict,
            "this is {this} and the first is {first}; two exports of one month would count it twice, so read each alone",
            this,
            first
        );
    }
    let mut rows = StreamedRows::new(stream, &sheet)?;
    let names = rows.names.clone();
    let export = formats::export(format, &names);
    let common = export.common();
    if common.cost.and(common.start).is_none() {
        refuse!(
            "",
            Code::Missing,
            "this looks like {format}, but lacks the cost or the date of use; export every column",
            format = format.as_str()
        );
    }
    let order = match order.or_else(|| earlier.iter().find_map(|part| part.order)) {
        None => date_order(&sheet, &common, format, tally)?,
        known => known,
    };
    let has_decimal_comma = sheet.has_decimal_comma(&[common.cost, common.quantity])?;

    let (mut hashes, mut count, mut short_line, mut times) = (BTreeSet::new(), 0, None, Memo::default());
    let mut line_ending_in_a_number = None;
    while let Some(row) = rows.next()? {
        if row.length() > names.len() {
            refuse!(
                "",
                Code::InvalidValue,
                "line {line} has more cells than the header; a cell with a separator in it needs quotes",
                line = row.line
            );
        }
        if row.cells.iter().next_back().is_some_and(|last| holds_a_row(last, sheet.separator, names.len())) {
            refuse!("", Code::InvalidValue, "line {line} has a quote that is not closed", line = row.line);
        }
        count += 1;
        if count <= ROWS_REMEMBERED {
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(row.cells.as_slice());
            if earlier.iter().any(|part| part.hashes.contains(&hash)) {
                tally.note(Sign::Repeated, row.line);
            }
            hashes.insert(hash);
        }
        short_line = (row.cells.len() < names.len()).then_some(row.line);
        line_ending_in_a_number = row
            .cells
            .iter()
            .next_back()
            .is_some_and(|last| {
                last.ends_with(|c: char| c.is_ascii_digit() || c == '.')
                    && last.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            })
            .then_some(row.line);
        let cells = Cells { row, names: &names, has_decimal_comma };
        let line = export.line(&cells)?;
        if matches!(line.kind, Kind::Usage | Kind::Amount | Kind::Purchase) && is_a_total(&cells, &common, &line.labels)
        {
            tally.note(Sign::SheetTotal, row.line);
            continue;
        }
        tally.name_currency(cells.text(common.currency), row.line)?;
        tally.add(&line, span_of(&common, &cells, order, &mut times)?, cells.text(common.period), row.line)?;
    }
    // A number that is cut short is still a number, and only the missing line break shows it.
    let cut_line = line_ending_in_a_number.filter(|_| rows.lacks_last_line_break);
    short_line.or(cut_line).into_iter().for_each(|line| tally.note(Sign::CutShort, line));
    tally.end_file();
    if let Some(twin) = earlier.iter().position(|part| count > 0 && part.rows == count && part.hashes == hashes) {
        refuse!(
            "",
            Code::Duplicate,
            "it has the same rows as file {file}, which would be counted twice",
            file = twin + 1
        );
    }
    Ok(Part { format, order, rows: count, hashes })
}

fn refuse_unknown<T>(head: &str) -> Result<T> {
    if Sheet::find(head, &|keys| keys.iter().any(|key| key.starts_with("totalcost"))).is_some() {
        refuse!(
            "",
            Code::UnknownFormat,
            "this is Cost Explorer's summary, which has no hours; under Data Exports, make a CUR 2.0 or FOCUS export, hourly, as CSV"
        );
    }
    refuse!(
        "",
        Code::UnknownFormat,
        "no header of a bill was found. Export as CSV: FOCUS (with BilledCost and ChargePeriodStart), AWS CUR (line_item_unblended_cost), Azure cost details (MeterCategory and a cost), GCP's BigQuery table (sku.description, usage_start_time and cost) or OCI's cost report (cost/myCost)"
    )
}

fn holds_a_row(cell: &str, separator: u8, columns: usize) -> bool {
    cell.lines().skip(1).any(|line| line.split(char::from(separator)).count() >= columns)
}

/// Whether the row is a sum that someone added in a spreadsheet.
fn is_a_total(cells: &Cells, common: &CommonColumns, labels: &Labels) -> bool {
    let is_blank =
        |text: &str| text.is_empty() || text.to_ascii_lowercase().trim_start_matches("grand ").starts_with("total");
    [cells.text(common.start), labels.service, labels.meter, labels.description].into_iter().all(is_blank)
}

/// The order of day and month that the first rows and their billing period show. `None` if no date needs one.
fn date_order(
    sheet: &Sheet,
    common: &CommonColumns,
    format: BillFormat,
    tally: &mut Tally,
) -> Result<Option<DateOrder>> {
    let mut ambiguous = None;
    for row in sheet.rows() {
        for cell in [common.start, common.end, common.period, common.period_end].map(|column| row.cell(column)) {
            match time::read(cell, None) {
                Reading::OnlyIn(order, _) => return Ok(Some(order)),
                Reading::Ambiguous => ambiguous = Some((cell.to_owned(), row.line)),
                Reading::Certain(_) | Reading::NoDate => {}
            }
        }
    }
    match ambiguous {
        Some((example, _)) if example.split(' ').next().is_some_and(|date| date.contains('.')) => {
            Ok(Some(DateOrder::DayFirst))
        }
        Some((_, line)) if format == BillFormat::Azure => {
            tally.note(Sign::AssumedMonthFirst, line);
            Ok(Some(DateOrder::MonthFirst))
        }
        Some((example, _)) => time::refuse_two_readings(&example),
        None => Ok(None),
    }
}

/// The hours that a row covers. In a format with no column for the end, a row that starts at midnight covers a day.
fn span_of(
    common: &CommonColumns,
    cells: &Cells,
    order: Option<DateOrder>,
    times: &mut Memo<Option<i64>>,
) -> Result<Option<Span>> {
    match (cells.time(common.start, order, times)?, cells.time(common.end, order, times)?) {
        (Some(start), Some(end)) if end < start => cells.refuse(common.end, "after the row's start"),
        (None, _) => Ok(None),
        (Some(start), end) => {
            let length = if common.end.is_none() && start % SECONDS_PER_DAY == 0 { SECONDS_PER_DAY } else { 0 };
            Ok(Some(Span::of_seconds(start, end.unwrap_or(start + length))))
        }
    }
}
