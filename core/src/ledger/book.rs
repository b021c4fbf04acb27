//! The ledger: rounded amounts, each over a run of equal months.

use std::fmt::Display;

use super::explain::{Explanation, Scope};
use crate::formulas::Instalments;
use crate::formulas::finance::Discounting;

use crate::units::{Dec, MONTHS_PER_YEAR};

/// What a line is, as far as sums and shares care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Hardware,
    /// The price of leased servers, and the residual for which they go back. With their financing they make the rent.
    Leased,
    Resale,
    Financing,
    Compute,
    OneTime,
    /// A one-time charge that buys an asset, such as the fabric.
    Equipment,
    Recurring,
    ShareOfBill,
    Porting,
}

/// Times count month ends, from 0 at the start. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub from: usize,
    pub to: usize,
}

impl Span {
    pub fn at(time: usize) -> Span {
        Span { from: time, to: time }
    }

    pub fn length(self) -> usize {
        (self.to + 1).saturating_sub(self.from)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub span: Span,
    /// Paid at each time of the span.
    pub amount: Dec,
    pub role: Role,
    pub line: usize,
    /// The months that it pays for.
    pub accrues: Span,
    /// It winds up a commitment, and so belongs to no one month.
    pub is_settlement: bool,
    /// The share of its price that the hardware keeps.
    pub kept_share: Dec,
}

/// A multiplier, and what the formula calls it.
pub(crate) type Factor = (Dec, &'static str);

pub(crate) struct Heading<'a> {
    pub role: Role,
    pub id: &'a dyn Display,
    /// The input that it comes from, within the option.
    pub key: &'a dyn Display,
    pub name: &'a str,
    pub category: &'a str,
    pub unit: &'static str,
}

pub(crate) struct Ledger {
    pub cells: Vec<Cell>,
    /// Absent when only the sums are wanted, so that no text is built.
    pub explanation: Option<Explanation>,
    pub decimals: u32,
    /// What a run's capacity takes at the start, which its share leaves out.
    pub outlay: Dec,
    pub kept_share: Dec,
    role: Role,
    line: usize,
    is_settlement: bool,
}

impl Ledger {
    pub fn new(decimals: u32, explains: bool) -> Self {
        Self {
            cells: Vec::with_capacity(32),
            explanation: explains.then(Explanation::default),
            decimals,
            role: Role::Recurring,
            line: 0,
            outlay: Dec::ZERO,
            kept_share: Dec::ZERO,
            is_settlement: false,
        }
    }

    /// Says whose lines follow.
    pub fn enter(&mut self, path: &dyn Display, id_prefix: &dyn Display, label: &str) {
        if let Some(explanation) = &mut self.explanation {
            explanation.scope = Scope { path: path.to_string(), id_prefix: id_prefix.to_string(), label: label.into() };
        }
    }

    /// Starts a line. One to which nothing is posted is left out.
    pub fn open(&mut self, heading: &Heading) {
        (self.role, self.line) = (heading.role, self.line + 1);
        self.is_settlement = heading.unit == "month left";
        if let Some(explanation) = &mut self.explanation {
            explanation.open(heading);
        }
    }

    /// Starts a line whose id is its input's key.
    pub fn open_at(&mut self, role: Role, id: &str, key: &str, name: &str, category: &str, unit: &'static str) {
        self.open(&Heading { role, id: &id, key: &key, name, category, unit });
    }

    /// Posts `quantity` × `rate` × `factors` at each time of the span, and returns that amount.
    pub fn post(&mut self, span: Span, quantity: Dec, rate: Dec, factors: &[Factor]) -> Dec {
        let full_rate = product(rate, factors);
        let amount = (quantity * full_rate).round(self.decimals);
        self.push(span, amount);
        if let Some(explanation) = &mut self.explanation {
            explanation.add_product(span, amount, quantity, rate, factors, full_rate);
        }
        amount
    }

    /// Posts `cost` × `factors`, where `working` shows how `quantity` came to that cost.
    pub fn post_worked(&mut self, span: Span, quantity: Dec, cost: Dec, working: &dyn Display, factors: &[Factor]) {
        let amount = product(cost, factors).round(self.decimals);
        self.push(span, amount);
        if let Some(explanation) = &mut self.explanation {
            explanation.add(span, amount, quantity, working, factors, Dec::UNDEFINED);
        }
    }

    /// Posts the twelfths of a yearly amount, `months_before` of which were posted before the span.
    pub fn post_yearly(
        &mut self,
        span: Span,
        months_before: usize,
        quantity: Dec,
        cost: Dec,
        working: &dyn Display,
        factors: &[Factor],
    ) {
        let monthly = product(cost, factors) / MONTHS_PER_YEAR.into();
        let even = monthly.round(self.decimals);
        if even == monthly {
            self.push(span, even);
        } else {
            let mut instalments = Instalments::new(self.decimals);
            instalments.next(monthly * months_before.into());
            for time in span.from..=span.to {
                self.push(Span::at(time), instalments.next(monthly));
            }
        }
        if let Some(explanation) = &mut self.explanation {
            let quantity = quantity / MONTHS_PER_YEAR.into();
            explanation.add(span, even, quantity, &format_args!("({working}) a year ÷ 12"), factors, Dec::UNDEFINED);
        }
    }

    fn push(&mut self, span: Span, amount: Dec) {
        self.cells.push(Cell {
            span,
            amount,
            role: self.role,
            line: self.line,
            accrues: span,
            is_settlement: self.is_settlement,
            kept_share: self.kept_share,
        });
    }

    /// Says which months the amount just posted pays for.
    pub fn accrue(&mut self, from: usize, to: usize) {
        if let Some(cell) = self.cells.last_mut() {
            cell.accrues = Span { from, to };
        }
    }

    /// Leaves of each line so far what a run bears: in each month from the first, that share of the month's expense.
    pub fn keep_shares(&mut self, shares: &[Dec], horizon: usize) {
        let mut kept = Vec::new();
        for cells in self.cells.chunk_by(|a, b| a.line == b.line) {
            let mut instalments = Instalments::new(self.decimals);
            for (month, share) in (1..).zip(shares) {
                let expense_of = |cell: &Cell| {
                    let serves = if cell.is_settlement { Span { from: 1, to: horizon } } else { cell.accrues };
                    match (serves.from.max(1)..=serves.to.max(1)).contains(&month) {
                        true => cell.amount * cell.span.length().into() / serves.length().into(),
                        false => Dec::ZERO,
                    }
                };
                let amount = instalments.next(cells.iter().map(expense_of).sum::<Dec>() * *share);
                let span = Span::at(month);
                kept.extend(cells.first().map(|cell| Cell { span, amount, accrues: span, ..*cell }));
            }
        }
        self.outlay = self.cash(0, 0, &|_| true).first().copied().unwrap_or(Dec::ZERO);
        self.cells = kept;
        if let Some(explanation) = &mut self.explanation {
            explanation.keep_share(shares.iter().copied().sum::<Dec>() / horizon.into());
        }
    }

    /// The total and the present value, unrounded.
    pub fn sums(&self, discounting: &Discounting, horizon: usize) -> (Dec, Dec) {
        let (mut total, mut present_value) = (Dec::ZERO, Dec::ZERO);
        for (time, change) in changes(&self.cells, horizon, &|_| true).into_iter().enumerate() {
            if !change.is_zero() {
                total += change * (horizon + 1 - time).into();
                present_value += change * discounting.from(time);
            }
        }
        (total, present_value)
    }

    /// What the cells from `start` on that `counts` accepts come to at each time, from 0 to the horizon.
    pub fn cash(&self, start: usize, horizon: usize, counts: &dyn Fn(&Cell) -> bool) -> Vec<Dec> {
        let mut amounts = changes(self.cells.get(start..).unwrap_or_default(), horizon, counts);
        let mut running = Dec::ZERO;
        for amount in &mut amounts {
            running += *amount;
            *amount = running.round(self.decimals);
        }
        amounts
    }
}

/// By how much the amount at each time differs from that before.
fn changes(cells: &[Cell], horizon: usize, counts: &dyn Fn(&Cell) -> bool) -> Vec<Dec> {
    let mut changes = vec![Dec::ZERO; horizon + 1];
    for cell in cells.iter().filter(|cell| counts(cell)) {
        if let Some(change) = changes.get_mut(cell.span.from) {
            *change += cell.amount;
        }
        if let Some(change) = changes.get_mut(cell.span.to + 1) {
            *change += -cell.amount;
        }
    }
    changes
}

pub(super) fn product(first: Dec, factors: &[Factor]) -> Dec {
    let mut product = first;
    for (factor, _) in factors {
        if !factor.is_one() {
            product = product * *factor;
        }
    }
    product
}
