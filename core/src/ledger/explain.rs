//! The lines of a result, written from the operands that made their amounts.

use std::fmt::{Display, Write};

use rust_decimal::Decimal;

use super::book::{Factor, Heading, Ledger, Span};

use crate::choice::apply;
use crate::issue::Word;
use crate::record::output;
use crate::units::Dec;

/// One cost, over the whole horizon.
#[apply(output)]
pub struct Line {
    /// Stable, and unique within its option.
    pub id: String,
    /// The input that it comes from.
    pub path: String,
    /// For people.
    pub name: String,
    /// Such as hardware, compute, facility, power, network, staff or egress.
    pub category: String,
    /// Negative for money received.
    pub total: Decimal,
    /// In `unit`.
    pub quantity: Decimal,
    /// What is counted.
    pub unit: Word,
    /// The price of a unit, where there is only one.
    pub rate: Option<Decimal>,
    /// How the total came about.
    pub formula: String,
    /// In a quote: whether it is billed once, and not month by month.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_time: Option<bool>,
    /// In a quote: its amount in each month.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monthly: Option<Vec<Decimal>>,
}

#[derive(Default)]
pub(crate) struct Scope {
    pub path: String,
    pub id_prefix: String,
    /// Put before each name.
    pub label: String,
}

struct Piece {
    span: Span,
    amount: Dec,
    working: String,
}

struct Sketch {
    line: Line,
    quantity: Dec,
    rate: Dec,
    pieces: Vec<Piece>,
    share: Dec,
}

#[derive(Default)]
pub(crate) struct Explanation {
    pub scope: Scope,
    drafts: Vec<Sketch>,
}

/// A longer formula shows its first pieces and its last.
const MOST_PIECES: usize = 5;

impl Explanation {
    pub(super) fn open(&mut self, heading: &Heading) {
        let Scope { path, id_prefix, label } = &self.scope;
        let line = Line {
            id: format!("{id_prefix}{}", heading.id),
            path: format!("{path}/{}", heading.key),
            name: if label.is_empty() { heading.name.into() } else { format!("{label}: {}", heading.name) },
            category: heading.category.into(),
            unit: heading.unit,
            ..Line::default()
        };
        self.drafts.push(Sketch {
            line,
            quantity: Dec::ZERO,
            rate: Dec::UNDEFINED,
            pieces: Vec::new(),
            share: Dec::ONE,
        });
    }

    pub(super) fn add_product(
        &mut self,
        span: Span,
        amount: Dec,
        quantity: Dec,
        rate: Dec,
        factors: &[Factor],
        full_rate: Dec,
    ) {
        let unit = self.drafts.last().map_or("", |draft| draft.line.unit);
        if matches!(unit, "once" | "month") && quantity == Dec::ONE {
            self.add(span, amount, quantity, &rate, factors, full_rate);
        } else {
            let (shown, unit) =
                (quantity.trimmed(), if matches!(unit, "once" | "month" | "amount") { "" } else { unit });
            let space = if unit.is_empty() { "" } else { " " };
            self.add(span, amount, quantity, &format_args!("{shown}{space}{unit} × {rate}"), factors, full_rate);
        }
    }

    pub(super) fn add(
        &mut self,
        span: Span,
        amount: Dec,
        quantity: Dec,
        working: &dyn Display,
        factors: &[Factor],
        rate: Dec,
    ) {
        let Some(draft) = self.drafts.last_mut() else { return };
        let mut working = working.to_string();
        for (factor, label) in factors.iter().filter(|(factor, _)| !factor.trimmed().is_one()) {
            let _ = write!(working, " × {} {label}", factor.trimmed());
        }
        draft.quantity += quantity * span.length().into();
        draft.rate = if draft.pieces.is_empty() || draft.rate == rate { rate } else { Dec::UNDEFINED };
        match draft.pieces.last_mut() {
            Some(last) if last.span.from > 0 && last.span.to + 1 == span.from && last.working == working => {
                last.span.to = span.to
            }
            _ => draft.pieces.push(Piece { span, amount, working }),
        }
    }

    pub(super) fn keep_share(&mut self, share: Dec) {
        for draft in &mut self.drafts {
            (draft.share, draft.quantity) = (share, draft.quantity * share);
        }
    }
}

impl Sketch {
    fn formula(&self) -> String {
        let mut text = String::new();
        for (index, Piece { span, amount, working }) in self.pieces.iter().enumerate() {
            let separator = if index == 0 { "" } else { "; " };
            let _ = match (span.from, span.length()) {
                _ if index + 1 >= MOST_PIECES && index + 1 < self.pieces.len() => {
                    text.write_str(if index + 1 == MOST_PIECES { "; …" } else { "" })
                }
                (0, 1) => write!(text, "{separator}{working} = {amount} at the start"),
                (month, 1) => write!(text, "{separator}{working} = {amount} in month {month}"),
                (month, _) => write!(text, "{separator}{working} = {amount} a month in months {month} to {}", span.to),
            };
        }
        if self.share != Dec::ONE {
            let _ = write!(
                text,
                "; the run bears {} of the hours, at the cost of the months in which it runs",
                self.share.percent()
            );
        }
        text
    }
}

impl Ledger {
    pub fn take_lines(&mut self) -> Vec<Line> {
        let mut drafts = self.explanation.take().unwrap_or_default().drafts;
        let mut lines = Vec::new();
        for cells in self.cells.chunk_by(|a, b| a.line == b.line) {
            let Some(draft) = cells.first().and_then(|cell| drafts.get_mut(cell.line - 1)) else { continue };
            let total: Dec = cells.iter().map(|cell| cell.amount * cell.span.length().into()).sum();
            lines.push(Line {
                total: total.round(self.decimals).amount(),
                quantity: draft.quantity.figure(),
                rate: draft.rate.ratio(),
                formula: draft.formula(),
                ..std::mem::take(&mut draft.line)
            });
        }
        lines
    }
}
