//! A statement as CSV, in which a name that looks like a formula stays text.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::statement::{Row, Statement};
use crate::choice::{apply, choice};
use crate::record::input;

/// Which table a CSV file holds.
#[apply(choice)]
pub enum CsvTable {
    /// A row for each line, the totals, and each doubt about the cheapest.
    Lines = "lines",
    /// A row for each month's cash.
    Months = "months",
}

/// What `toCsv` takes beside the result.
#[apply(input)]
pub struct CsvOptions {
    /// The lines unless given.
    pub table: Option<CsvTable>,
}

impl Statement {
    pub fn to_csv(&self, options: &CsvOptions) -> String {
        let mut writer =
            WriterBuilder::new().terminator(Terminator::CRLF).quote_style(QuoteStyle::Never).from_writer(Vec::new());
        // Rows of equal length, written to memory, leave the writer no way to fail.
        let mut write = |cells: &[&str]| _ = writer.write_record(cells.iter().map(|cell| as_text(cell)));
        let currency = &self.currency;
        match options.table.unwrap_or(CsvTable::Lines) {
            CsvTable::Months => {
                write(&["Option", "Month", "Cash", "Currency"]);
                for bill in &self.bills {
                    for (month, amount) in bill.cash.iter().enumerate() {
                        write(&[&bill.title, &month.to_string(), amount, currency]);
                    }
                }
            }
            CsvTable::Lines => {
                write(&["Option", "Line", "Category", "Quantity", "Unit", "Rate", "Total", "Currency", "Formula"]);
                for bill in &self.bills {
                    for Row { name, category, quantity, unit, rate, total, formula, .. } in &bill.rows {
                        write(&[&bill.title, name, category, quantity, unit, rate, total, currency, formula]);
                    }
                }
                if let Some(cheapest) = &self.cheapest {
                    for doubt in &self.doubts {
                        write(&[cheapest, self.verdict(), "doubt", "", "", "", "", "", &doubt.text]);
                    }
                }
            }
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }
}

/// A spreadsheet that is set to split at semicolons or tabs must not find a formula after one, so those are quoted too,
/// which the writer cannot be told to do.
fn as_text(cell: &str) -> String {
    let cell = cell.replace(|c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r'), " ");
    let is_negative_figure = cell
        .strip_prefix('-')
        .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'));
    let starts_a_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || cell.starts_with(['\t', '\r']);
    let guard = if starts_a_formula && !is_negative_figure { "'" } else { "" };
    match cell.contains(['"', ',', ';', '\n', '\r', '\t']) {
        true => format!("\"{guard}{}\"", cell.replace('"', "\"\"")),
        false => format!("{guard}{cell}"),
    }
}
