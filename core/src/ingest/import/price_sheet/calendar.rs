//! The month that a typed date falls in.

use time::{Date, Month};

const MONTH_NAMES: &str = "january february march april may june july august september october november december";

/// Months since the start of year 0.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ingest::import) struct CalendarMonth(i32);

pub(super) enum Unread {
    NoDate,
    /// As 03/04/2027 has, and Mar-27.
    TwoReadings,
}

impl CalendarMonth {
    /// The month of a date that is known to be valid.
    pub fn of(date: &str) -> Option<Self> {
        Self::read(date).ok()
    }

    /// 2027-03-01, 2027-03, 1 March 2027, Mar 2027, 1.3.2027 or 3/15/2027. A time after it is ignored.
    pub(super) fn read(text: &str) -> Result<Self, Unread> {
        let text = text.split_once('T').filter(|(_, time)| time.contains(':')).map_or(text, |(day, _)| day);
        let parts = text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty());
        let parts: Vec<&str> = parts.take_while(|part| !part.contains(':')).take(4).collect();
        let is_year = |part: &str| part.len() == 4 && part.parse::<u16>().is_ok();
        let is_name = |part: &str| month_named(part).is_some();
        let found = match *parts.as_slice() {
            [year, month] | [month, year] if is_year(year) => Self::new(year, month, "1"),
            [name, number] | [number, name] if is_name(name) && number.parse::<u8>().is_ok() => {
                return Err(Unread::TwoReadings);
            }
            [year, month, day] if is_year(year) => Self::new(year, month, day),
            [day, month, year] | [month, day, year] if is_name(month) => Self::new(year, month, day),
            [day, month, year] if text.contains('.') => Self::new(year, month, day),
            [first, second, year] => match (Self::new(year, first, second), Self::new(year, second, first)) {
                (Some(one), Some(other)) if one != other => return Err(Unread::TwoReadings),
                (one, other) => one.or(other),
            },
            _ => None,
        };
        found.ok_or(Unread::NoDate)
    }

    fn new(year: &str, month: &str, day: &str) -> Option<Self> {
        let century = if year.len() == 2 { 2000 } else { 0 };
        let year = i32::from(year.parse::<u16>().ok()?) + century;
        let month = month.parse().ok().or(month_named(month))?;
        let day = day.trim_end_matches(['s', 't', 'n', 'r', 'd', 'h']).parse().ok()?;
        Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;
        Some(Self(year * 12 + i32::from(month) - 1))
    }

    /// Its place where `first` is month 1. `None` when it is earlier.
    pub(super) fn counted_from(self, first: Self) -> Option<u32> {
        u32::try_from(self.0 - first.0).ok().map(|later| later + 1)
    }
}

fn month_named(word: &str) -> Option<u8> {
    let word = word.to_ascii_lowercase();
    (1..).zip(MONTH_NAMES.split(' ')).find(|(_, name)| word.len() >= 3 && name.starts_with(&word)).map(|(n, _)| n)
}
