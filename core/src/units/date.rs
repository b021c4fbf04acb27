//! Days of the calendar.

use crate::error::{Issues, report};
use crate::wire::Path;

/// Days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Date(pub i64);

impl Date {
    pub fn new(year: i64, month: i64, day: i64) -> Option<Date> {
        if !(1..=9999).contains(&year) || !(1..=12).contains(&month) {
            return None;
        }
        let date = first_of(year, month) + day - 1;
        (day >= 1 && date < first_of(year, month + 1)).then_some(Date(date))
    }

    /// `2027-01-31`, with or without a time after it.
    pub fn parse(text: &str) -> Option<Date> {
        let (date, time) = text.split_at_checked(10)?;
        let mut numbers = date.split('-').map(|digits| digits.parse().ok());
        let date = Date::new(numbers.next()??, numbers.next()??, numbers.next()??)?;
        (text.as_bytes().get(4) == Some(&b'-') && (time.is_empty() || time.starts_with('T'))).then_some(date)
    }

    pub fn read(text: &str, at: &Path, issues: &mut Issues) -> Option<Date> {
        let date = Date::parse(text);
        if date.is_none() {
            report!(issues, at, "invalid-value", "must be a date such as 2027-01-31, not \"{text}\"");
        }
        date
    }
}

/// Years start in March here, which puts the leap day last.
fn first_of(year: i64, month: i64) -> i64 {
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 719_468
}
