//! From work to usage, and from usage to lines of money.

pub(crate) mod book;
pub(crate) mod charges;
pub(crate) mod curve;
pub(crate) mod evaluate;
pub(crate) mod explain;
pub(crate) mod mix;
mod onboarding;
mod own;
pub(crate) mod pace;
pub(crate) mod racks;
pub(crate) mod rent;
mod size;
pub(crate) mod training;
pub(crate) mod usage;

use crate::units::{Dec, Exchange, MONTHS_PER_YEAR};

/// The conventions that everything is priced under.
#[derive(Clone, Copy)]
pub(crate) struct Basis<'a> {
    pub exchange: Exchange<'a>,
    pub hours_per_month: Dec,
    pub horizon: usize,
}

/// The year, from 0, of a month counted from 1.
pub(crate) fn year_of(month: usize) -> usize {
    month.saturating_sub(1) / MONTHS_PER_YEAR
}

/// The last month of that month's year.
pub(crate) fn year_end(month: usize) -> usize {
    (year_of(month) + 1) * MONTHS_PER_YEAR
}
