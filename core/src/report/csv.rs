//! A statement as CSV, in which a name that looks like a formula stays text.

use super::order_csv;
use super::statement::{Statement, StatementRow};
use super::verdict::VerdictText;
use crate::choice::{apply, choice};
use crate::issue::is_control;
use crate::issue::{Code, Result, refuse};
use crate::reflect::{Tree, input};

/// Which table a CSV file holds.
#[apply(choice)]
pub enum CsvTable {
    /// A row for each cost line, the totals, and the verdict with its thresholds, doubts and assumptions.
    Lines = "lines",
    /// A row for each month's cash.
    Months = "months",
    /// A quote as an order form: the order, each charge's quantity and price, the terms and the years.
    Order = "order",
}

/// The settings that `toCsv` takes in addition to the result.
#[apply(input)]
pub struct CsvOptions {
    /// The table to export. Default: `"lines"`.
    pub table: Option<CsvTable>,
}

/// The order form of a stored quote, as CSV.
pub(crate) fn order_form(quote: &Tree) -> Result<String> {
    let mut file = File::default();
    file.write(&order_csv::HEADING);
    for row in order_csv::rows(quote)? {
        file.write(&row.each_ref().map(String::as_str));
    }
    Ok(file.text)
}

impl Statement {
    pub fn to_csv(&self, options: &CsvOptions) -> Result<String> {
        let mut file = File::default();
        let currency = &self.currency;
        match options.table.unwrap_or(CsvTable::Lines) {
            CsvTable::Order => refuse!("/table", Code::NotApplicable, "only a quote has an order form"),
            CsvTable::Months => {
                file.write(&["Option", "Month", "Cash", "Currency"]);
                for bill in &self.bills {
                    for (month, amount) in bill.cash.iter().enumerate() {
                        file.write(&[&bill.title, &month.to_string(), amount, currency]);
                    }
                }
            }
            CsvTable::Lines => {
                file.write(&["Option", "Line", "Category", "Quantity", "Unit", "Rate", "Total", "Currency", "Formula"]);
                for bill in &self.bills {
                    for StatementRow { name, category, quantity, unit, rate, total, formula, .. } in &bill.rows {
                        file.write(&[&bill.title, name, category, quantity, unit, rate, total, currency, formula]);
                    }
                }
                if let Some(verdict) = &self.verdict {
                    file.write_verdict(verdict);
                }
                for bill in self.bills.iter().filter(|bill| !bill.remarks.is_empty()) {
                    file.write(&[&bill.title, "Remarks", "remarks", "", "", "", "", "", &bill.remarks.join(" ")]);
                }
            }
        }
        Ok(file.text)
    }
}

#[derive(Default)]
struct File {
    text: String,
}

impl File {
    /// Writes one row.
    fn write(&mut self, cells: &[&str]) {
        for (column, cell) in cells.iter().enumerate() {
            self.text += if column == 0 { "" } else { "," };
            self.text += &as_text(cell);
        }
        self.text += "\r\n";
    }

    /// Writes the verdict in the same columns as the cost lines, with each sentence in the last column.
    fn write_verdict(&mut self, verdict: &VerdictText) {
        let VerdictText { winner, lead, thresholds, doubts, left_out, assumptions, price_dates } = verdict;
        let headline = [format!("\"{winner}\" is cheapest{lead}")];
        for (name, category, sentences) in [
            (verdict.heading(), "verdict", &headline[..]),
            ("This holds unless", "threshold", thresholds),
            (verdict.heading(), "doubt", doubts),
            ("Left out", "left-out", left_out),
            ("Assumed", "assumption", assumptions),
            ("Catalog prices", "price-dates", price_dates.as_slice()),
        ] {
            sentences.iter().for_each(|sentence| self.write(&[winner, name, category, "", "", "", "", "", sentence]));
        }
    }
}

/// A spreadsheet runs a cell that starts with one of these characters, even after white space.
pub(crate) const FORMULA_SIGNS: &[char] = &['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A cell that starts with one of these characters is escaped too, whatever follows.
pub(crate) const FORMULA_CONTROLS: &[char] = &['\t', '\r'];
/// A cell that holds one of these characters is quoted. A spreadsheet may split at a semicolon or a tab.
pub(crate) const QUOTED_CHARACTERS: &[char] = &['"', ',', ';', '\n', '\r', '\t'];

/// Escapes a cell so that no spreadsheet reads it as a formula. A CSV library cannot be told which cells to quote.
fn as_text(cell: &str) -> String {
    let cell = cell.replace(|c: char| is_control(c) && !matches!(c, '\t' | '\n' | '\r'), " ");
    let is_negative_figure = cell
        .strip_prefix('-')
        .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'));
    let starts_a_formula = cell.trim_start().starts_with(FORMULA_SIGNS) || cell.starts_with(FORMULA_CONTROLS);
    let guard = if starts_a_formula && !is_negative_figure { "'" } else { "" };
    match cell.contains(QUOTED_CHARACTERS) {
        true => format!("\"{guard}{}\"", cell.replace('"', "\"\"")),
        false => format!("{guard}{cell}"),
    }
}
