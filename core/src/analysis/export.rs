//! A comparison or a quote as CSV or Markdown. Every figure is copied from the result as it stands.

use super::compare::Comparison;
use super::quote::Quote;
use crate::Result;
use crate::error::refuse;
use crate::wire::{Tree, apply, choice, input, to_tree, validated};

/// Which table a CSV file holds.
#[apply(choice)]
pub enum CsvTable {
    /// A row for each line, and the totals.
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

macro_rules! exports {
    ($($result:ty),*) => {$(
        impl $result {
            /// As CSV, in which a name that looks like a formula stays text.
            pub fn to_csv(&self, options: &CsvOptions) -> Result<String> {
                csv(&to_tree(self)?, &to_tree(options)?)
            }

            /// As Markdown, in which a name stays text.
            pub fn to_markdown(&self) -> Result<String> {
                markdown(&to_tree(self)?)
            }
        }
    )*};
}

exports!(Comparison, Quote);

/// The options of a comparison, or a quote as if it were one.
fn bills(result: &Tree) -> Result<&[Tree]> {
    match (result.get("options"), result.get("lines")) {
        (Some(options), _) if result.get("cheapest").is_some() => Ok(options.items()),
        (_, Some(_)) => Ok(std::slice::from_ref(result)),
        _ => refuse!("", "wrong-type", "must be the result of compare or quote"),
    }
}

fn title(bill: &Tree) -> &str {
    Some(bill.get("card").unwrap_or(bill).word("name")).filter(|name| !name.is_empty()).unwrap_or("Quote")
}

/// Name, category, quantity, unit, rate, total and formula.
fn rows(bill: &Tree) -> Vec<[&str; 7]> {
    let line =
        |line| ["name", "category", "quantity", "unit", "rate", "total", "formula"].map(|key| Tree::word(line, key));
    let mut rows: Vec<_> = bill.list("lines").iter().map(line).collect();
    let taxes =
        bill.list("taxes").iter().map(|tax| [tax.word("name"), "tax", "", "", tax.word("rate"), tax.word("total"), ""]);
    let sum = |(name, key)| bill.get(key).map(|_| [name, "sum", "", "", "", bill.word(key), ""]);
    rows.extend(sum(("Subtotal", "subtotal")).into_iter().chain(taxes));
    rows.extend([("Total", "total"), ("Present value", "presentValue")].into_iter().filter_map(sum));
    rows
}

pub(crate) fn csv(result: &Tree, options: &Tree) -> Result<String> {
    let (bills, options, mut text): (_, CsvOptions, _) = (bills(result)?, validated(options)?, String::new());
    let mut write = |cells: &[&str]| {
        for (index, cell) in cells.iter().enumerate() {
            let cell = &cell.replace(|c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r'), " ");
            let is_figure = cell.strip_prefix('-').is_some_and(|digits| {
                !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            });
            let is_formula = !is_figure
                && (cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
                    || cell.starts_with(['\t', '\r']));
            let quote = if cell.contains(['"', ',', ';', '\n', '\r', '\t']) { "\"" } else { "" };
            text.extend([if index == 0 { "" } else { "," }, quote, if is_formula { "'" } else { "" }]);
            text.extend(cell.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(c == '"'))));
            text.push_str(quote);
        }
        text.push_str("\r\n");
    };
    let currency = result.word("currency");
    if options.table == Some(CsvTable::Months) {
        write(&["Option", "Month", "Cash", "Currency"]);
        for bill in bills {
            let by_time = bill.get("upfront").or(bill.get("oneTime")).into_iter().chain(bill.list("monthly"));
            for (month, amount) in by_time.enumerate() {
                write(&[title(bill), &month.to_string(), amount.text().unwrap_or_default(), currency]);
            }
        }
    } else {
        write(&["Option", "Line", "Category", "Quantity", "Unit", "Rate", "Total", "Currency", "Formula"]);
        for bill in bills {
            for [name, category, quantity, unit, rate, total, formula] in rows(bill) {
                write(&[title(bill), name, category, quantity, unit, rate, total, currency, formula]);
            }
        }
    }
    Ok(text)
}

pub(crate) fn markdown(result: &Tree) -> Result<String> {
    let mut text = String::new();
    // In a pattern, each % stands for the next of the values, which is escaped.
    let mut write = |pattern: &str, values: &[&str]| {
        let mut values = values.iter();
        for mark in pattern.chars() {
            let value = if mark == '%' { values.next() } else { None };
            for c in value.iter().flat_map(|value| value.chars()) {
                text.extend("\\`*_[]<>|#&~$".contains(c).then_some('\\'));
                text.push(if c.is_control() { ' ' } else { c });
            }
            text.extend(value.is_none().then_some(mark));
        }
    };
    let card = result.get("card").unwrap_or(&Tree::Null);
    for (label, value) in [
        ("Cheapest", result.word("cheapest")),
        ("Version", card.word("version")),
        ("Valid until", card.word("validUntil")),
    ] {
        write(if value.is_empty() { "" } else { "%: **%**\n\n" }, &[label, value]);
    }
    for bill in bills(result)? {
        write("## %\n\n| Line | Formula | % |\n| --- | --- | ---: |\n", &[title(bill), result.word("currency")]);
        for [name, category, .., total, formula] in rows(bill) {
            write(
                if category == "sum" { "| **%** | % | **%** |\n" } else { "| % | % | % |\n" },
                &[name, formula, total],
            );
        }
        write("\n", &[]);
    }
    for (heading, key, keys) in
        [("Warnings", "warnings", ["path", "message"]), ("Sources", "sources", ["path", "source"])]
    {
        for (index, item) in result.list(key).iter().enumerate() {
            write(if index == 0 { "## %\n\n" } else { "" }, &[heading]);
            write("- %: %", &keys.map(|key| item.word(key)));
            write(if item.get("asOf").is_some() { " (%)\n" } else { "\n" }, &[item.word("asOf")]);
        }
        write(if result.list(key).is_empty() { "" } else { "\n" }, &[]);
    }
    write("Fingerprint: %\n", &[result.word("fingerprint")]);
    Ok(text)
}
