//! The rows of a demand file, and how its times and numbers are written.

use crate::ingest::sheet::{self, DecimalMark, Sheet, number};
use crate::ingest::time::{self, DateOrder};

use crate::issue::{Code, Issues, Result, refuse, report};
use crate::quantity::Dec;

pub(super) struct Table<'a> {
    pub sheet: Sheet<'a>,
    order: DateOrder,
    is_comma: bool,
}

pub(super) struct Row {
    cells: sheet::Row,
    /// It has more cells than the header, so none can be trusted to be in its column.
    is_too_long: bool,
}

impl Row {
    pub fn cell(&self, column: Option<usize>) -> &str {
        if self.is_too_long { "?" } else { self.cells.cell(column) }
    }
}

impl<'a> Table<'a> {
    pub fn new(mut sheet: Sheet<'a>) -> Self {
        // Slurm quotes nothing, and a job's name may hold a quote.
        sheet.has_quoting = sheet.separator != b'|';
        Table { sheet, order: DateOrder::DayFirst, is_comma: false }
    }

    /// Visits each row under the header that is not blank.
    pub fn rows(&self, visit: &mut dyn FnMut(&Row)) {
        for cells in self.sheet.rows() {
            visit(&Row { is_too_long: cells.length() > self.sheet.keys.len(), cells });
        }
    }

    /// Goes through the file once to learn its decimal mark, and whether its dates start with the day.
    pub fn learn(&mut self, times: &[Option<usize>], numbers: &[usize], stated: Option<DateOrder>) -> Result<()> {
        let (mut mark, mut two_readings, mut only) = (DecimalMark::default(), None, [false; 2]);
        self.rows(&mut |row| {
            numbers.iter().for_each(|column| mark.observe(row.cell(Some(*column))));
            let may_differ = |cell: &&str| !cell.bytes().take(4).all(|byte| byte.is_ascii_digit());
            for cell in times.iter().map(|column| row.cell(*column)).filter(may_differ) {
                match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| time::parse(cell, order)) {
                    [Some(first), Some(second)] if first != second => {
                        two_readings = two_readings.take().or_else(|| Some(cell.to_owned()))
                    }
                    [Some(_), None] => only = [true, only[1]],
                    [None, Some(_)] => only = [only[0], true],
                    _ => {}
                }
            }
        });
        self.is_comma = mark.is_comma(self.sheet.separator)?;
        self.order = match (stated, only, two_readings) {
            (Some(order), ..) => order,
            (_, [false, true], _) => DateOrder::MonthFirst,
            (_, [true, false], _) | (_, [false, false], None) => DateOrder::DayFirst,
            (.., example) => {
                let example = example.unwrap_or("the dates".into());
                refuse!(
                    "/dateOrder",
                    Code::Ambiguous,
                    "{example} may have the day or the month first; set dateOrder (--date-order) to \"dmy\" or \"mdy\""
                )
            }
        };
        Ok(())
    }

    pub fn number(&self, cell: &str) -> Option<Dec> {
        number(cell, self.is_comma)
    }

    pub fn time(&self, cell: &str) -> Option<i64> {
        time::parse(cell, self.order)
            .or_else(|| time::from_number(self.number(cell).or_else(|| number(cell, !self.is_comma))?.to_f64()))
    }
}

/// Counts the rows that were left out for one reason.
#[derive(Default)]
pub(super) struct Skipped {
    count: usize,
    first_line: usize,
}

impl Skipped {
    pub fn note(&mut self, row: &Row) {
        self.first_line = if self.count == 0 { row.cells.line } else { self.first_line };
        self.count += 1;
    }

    /// `what` completes "rows …".
    pub fn report(&self, code: Code, what: &str, warnings: &mut Issues) {
        if self.count > 0 {
            report!(warnings, "", code, "rows {what}: {}, the first on line {}", self.count, self.first_line);
        }
    }
}
