//! Money, shares, hours, terms and currencies.

mod currency;
mod dec;
mod kinds;
mod months;

pub(crate) use currency::Currency;
pub(crate) use dec::{Dec, Ordered, Overflow};
pub(crate) use kinds::{Amount, Hours, Price, Quantity, Ratio, Units};
pub(crate) use months::{MONTHS_PER_YEAR, Span, Term, year_end, year_of};

/// 8,760 hours a year ÷ 12, as the cloud providers' own calculators count.
pub(crate) const HOURS_PER_MONTH: Hours = Hours::int(730);
pub(crate) const SECONDS_PER_HOUR: Dec = Dec::int(3600);

/// For a base of zero or more, good to 14 digits. Stored figures rest on its last digits, so it cannot be `libm::pow`.
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    libm::exp(libm::log(base) * exponent)
}
