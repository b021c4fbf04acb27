//! Money, fractions, durations, sizes and power, and how each is typed.

mod currency;
mod date;
mod dec;
mod figure;
mod grade;
mod numeral;
mod suffix;
mod unit;

pub(crate) use currency::{Currency, Exchange};
pub(crate) use date::Date;
pub(crate) use dec::Dec;
pub(crate) use figure::Stated;
pub use figure::{
    Change, Count, Fraction, Gb, Gbps, Gpus, Hours, Kw, Measure, Money, Months, Nodes, Num, Positive, Signed, Speed,
    Times, Whole,
};
pub use grade::{Grade, Provenance};
pub(crate) use unit::{Dimension, Fault, Figure, Mark, Unit};

/// 8,760 hours a year ÷ 12, as the cloud providers' own calculators count.
pub(crate) const HOURS_PER_MONTH: Dec = Dec::int(730);
pub(crate) const MONTHS_PER_YEAR: usize = 12;

/// For a base of zero or more. It is good to 14 digits, and spares the module the 3 KB of `libm::pow`.
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    libm::exp(libm::log(base) * exponent)
}
