//! What follows the summary's verdict: thresholds, doubts, options that are left out, and assumptions.
//!
//! gpucost found these for the inputs as they were exported. Their headings say so once an input has changed.

use rust_xlsxwriter::Format;

use super::sentence::{Sentence, say};
use super::{Writer, Written, notes};
use crate::reflect::Items;
use crate::workbook::finance::FinanceView;
use crate::workbook::labels::capitalized;

/// The sheet Notes has the rest.
const MOST_ASSUMPTIONS: usize = 5;

impl Writer<'_> {
    /// Returns the next row.
    pub(super) fn caveats(&mut self, mut row: u32) -> Written<u32> {
        let (formats, verdict) = (self.formats, self.book.comparison.verdict_text());
        let lists = [
            (
                ["This holds unless:", "With the original inputs, the original verdict held unless:"],
                &verdict.thresholds,
                &formats.prose,
            ),
            (["Doubts:", "Doubts about the original verdict:"], &verdict.doubts, &formats.doubt),
            (
                ["Left out:", "Left out with the original inputs, and not priced here:"],
                &verdict.left_out,
                &formats.prose,
            ),
        ];
        for (headings, items, format) in lists.into_iter().filter(|(_, items, _)| !items.is_empty()) {
            self.sentence(row, 1, &self.heading(headings), &format.clone().set_bold())?;
            row = self.list(row + 1, items, format)?;
        }
        self.sentence(row, 1, &Sentence::default().and(notes::STATUS.into(), self.status()), &formats.aside)?;
        for reminder in self.reminders() {
            row += 1;
            self.prose(row, (self.last_column(), self.page_width()), &reminder, &formats.aside)?;
        }
        Ok(row + 1)
    }

    /// Those that move the lead most, after a blank row. Returns the next row.
    pub(super) fn assumptions(&mut self, row: u32) -> Written<u32> {
        let (formats, all) = (self.formats, &self.book.comparison.assumptions);
        if all.is_empty() {
            return Ok(row);
        }
        let heading = self.heading(["Assumed, with the ranges that were tested", "Assumed in the original inputs"]);
        self.sentence(row + 1, 1, &heading, &formats.band)?;
        let shown =
            all.iter().take(MOST_ASSUMPTIONS).map(|each| format!("{}: {}", capitalized(&each.name), each.shown));
        let row = self.list(row + 2, &shown.collect::<Vec<_>>(), &formats.prose)?;
        let rest = match all.len() {
            ..=MOST_ASSUMPTIONS => "The sheet Notes has the sources.".into(),
            count => format!("These weigh most. The sheet Notes has all {count}, with their sources."),
        };
        self.prose(row, (self.last_column(), self.page_width()), &rest, &formats.aside)?;
        Ok(row + 1)
    }

    fn heading(&self, [as_exported, once_changed]: [&str; 2]) -> Sentence {
        say(as_exported).unless((&format!("{}>0", self.inputs_changed()), false), say(once_changed))
    }

    /// Returns the next row.
    fn list(&mut self, row: u32, items: &[String], format: &Format) -> Written<u32> {
        let across = (self.last_column(), self.page_width());
        (row..).zip(items).try_for_each(|(row, item)| self.prose(row, across, &format!("• {item}"), format))?;
        Ok(row + items.len() as u32)
    }

    /// What the verdict rests on, and the page would not otherwise show.
    fn reminders(&self) -> Vec<String> {
        let comparison = self.book.comparison;
        let mut reminders = Vec::from_iter(comparison.verdict_text().price_dates);
        let taxes = self.book.finance.into_iter().flat_map(|finance| &finance.assumptions);
        let taxes: Vec<String> = taxes.map(|assumed| format!("{}: {}", assumed.name, assumed.shown)).collect();
        if !taxes.is_empty() {
            reminders.push(format!("Assumed for the figures after tax: {}.", taxes.join("; ")));
        }
        if self.book.finance.is_some_and(FinanceView::has_several_rates) {
            reminders.push("The tax rates differ, and a higher rate lowers an option's cost after tax. To compare two of them after tax, state one tax rate, or make one of them the baseline.".into());
        }
        for result in &comparison.options {
            let stated = comparison.scenario.options.items().get(result.index as usize);
            let parts = result.parts.iter().flatten().zip(stated.into_iter().flat_map(|option| option.parts.items()));
            let found = parts.filter(|(_, stated)| stated.holds_nodes() && stated.nodes.is_none());
            let sizes: Vec<String> = found.map(|(part, _)| format!("{} for {}", part.nodes, part.name)).collect();
            if !sizes.is_empty() {
                let (name, sizes) = (&result.name, sizes.join(" and "));
                reminders.push(format!("{name} keeps the nodes that were found for the original inputs, {sizes}. After a change, other sizes may cost far less."));
            }
        }
        let count = comparison.warnings.len();
        reminders.extend(
            (count > 0).then(|| format!("The sheet Notes has {count} warning{}.", if count == 1 { "" } else { "s" })),
        );
        reminders
    }
}
