//! Times as people's files write them, in seconds since 1970.

use time::format_description::BorrowedFormatItem as Item;
use time::macros::format_description;
use time::parsing::Parsed;
use time::{Date, UtcOffset};

use crate::choice::{apply, choice};
use crate::ingest::hourly::SECONDS_PER_HOUR;

/// How a date such as 03/04/2026 is read.
#[apply(choice)]
pub enum DateOrder {
    DayFirst = "dmy",
    MonthFirst = "mdy",
}

/// A part of a format, in the notation of the `time` crate.
macro_rules! part {
    ($description:tt) => {
        Item::Compound(format_description!(version = 2, $description))
    };
}

const YEAR: Item = part!("[year]");
const LAST_YEAR: Item = part!("[first [[year]] [[year repr:last_two]]]");
const MONTH: Item = part!("[month padding:none]");
const MONTH_NAME: Item =
    part!("[first [[month repr:long case_sensitive:false]] [[month repr:short case_sensitive:false][optional [t]]]]");
const DAY: Item = part!("[day padding:none]");
const NTH_DAY: Item = part!("[day padding:none][optional [[first [st] [nd] [rd] [th]][optional [ of]]]]");
const WEEKDAY: Item = part!(
    "[first [[weekday case_sensitive:false]] [Tues] [Thurs] [Thur] [[weekday repr:short case_sensitive:false]]][optional [,]] "
);
const MARK: Item = part!("[first [-] [/] [. ] [.] [_] [ ]]");
const SLASH_OR_DASH: Item = part!("[first [/] [-]]");
const DOT: Item = part!(".[optional [ ]]");
const GAP: Item = part!("[first [-] [/] [.] [,] [ ]][optional [ ]]");
const OPTIONAL_GAP: Item = Item::Optional(&GAP);

/// The dates that read only one way.
const DATES: [&[Item]; 6] = [
    // 2026-01-31
    &[YEAR, MARK, MONTH, MARK, DAY],
    // 31.01.2026
    &[DAY, DOT, MONTH, DOT, LAST_YEAR],
    // 31 Jan 2026
    &[NTH_DAY, OPTIONAL_GAP, MONTH_NAME, OPTIONAL_GAP, LAST_YEAR],
    // January 31st, 2026
    &[MONTH_NAME, GAP, NTH_DAY, GAP, LAST_YEAR],
    // 2026-Jan-31
    &[YEAR, OPTIONAL_GAP, MONTH_NAME, OPTIONAL_GAP, DAY],
    // 2026年1月31日
    &[YEAR, part!("年"), MONTH, part!("月"), DAY, part!("日")],
];
const DAY_FIRST: &[Item] = &[DAY, SLASH_OR_DASH, MONTH, SLASH_OR_DASH, LAST_YEAR];
const MONTH_FIRST: &[Item] = &[MONTH, SLASH_OR_DASH, DAY, SLASH_OR_DASH, LAST_YEAR];

const HOUR: Item = part!("[hour padding:none]");
const MINUTE: Item = part!("[first [:] [.] [h]][minute padding:none]");
const SECOND: Item = part!("[first [:] [.]][second padding:none][optional [[first [.] [,] [:]][subsecond]]]");
/// From 9 to 09:30:15.250.
const CLOCK: &[Item] = &[HOUR, Item::Optional(&Item::Compound(&[MINUTE, Item::Optional(&SECOND)]))];
const END_OF_DAY: Item = part!("24[optional [:00]][optional [:00]][optional [.000]]");
/// +05:30, +0530 or +5.
const OFFSET: Item = part!("[offset_hour sign:mandatory padding:none][optional [[optional [:]][offset_minute]]]");

const SECONDS_PER_MINUTE: i64 = 60;
const SECONDS_PER_DAY: i64 = 86_400;
const LARGEST_OFFSET: i64 = 15 * SECONDS_PER_HOUR;
/// Spreadsheets count days from 1899-12-30.
const SPREADSHEET_DAYS_TO_1970: f64 = 25_569.0;

/// A plain number is Unix time in seconds or finer, or a spreadsheet's day.
pub(crate) fn from_number(number: f64) -> Option<i64> {
    match number {
        20_000.0..80_000.0 => Some(((number - SPREADSHEET_DAYS_TO_1970) * SECONDS_PER_DAY as f64 + 0.5) as i64),
        1e8..1e11 => Some(number as i64),
        1e11..1e14 => Some((number / 1e3) as i64),
        _ => None,
    }
}

/// A date in one of the formats above, perhaps with a clock and a zone. A time with no zone is taken as it stands.
pub(crate) fn parse(text: &str, order: DateOrder) -> Option<i64> {
    let (date, after_date) = date(skip_marks(text.as_bytes()), order)?;
    let (seconds, after_clock) = clock(after_date).unwrap_or((0, after_date));
    Some(date.midnight().as_utc().unix_timestamp() + seconds - zone_offset(after_clock)?)
}

/// The date at the start of the text, and what follows it.
fn date(text: &[u8], order: DateOrder) -> Option<(Date, &[u8])> {
    let text = Parsed::new().parse_item(text, &WEEKDAY).unwrap_or(text);
    let ordered = match order {
        DateOrder::DayFirst => DAY_FIRST,
        DateOrder::MonthFirst => MONTH_FIRST,
    };
    DATES.into_iter().chain([ordered]).find_map(|format| {
        let mut parsed = Parsed::new();
        let rest = parsed.parse_items(text, format).ok()?;
        let year = parsed.year().or(parsed.year_last_two().map(|year| 2000 + i32::from(year)))?;
        let date = Date::from_calendar_date(year, parsed.month()?, parsed.day()?.get()).ok()?;
        (year >= 1 && !rest.first().is_some_and(u8::is_ascii_digit)).then_some((date, rest))
    })
}

/// The seconds since midnight, and what follows the clock.
fn clock(after_date: &[u8]) -> Option<(i64, &[u8])> {
    let text = skip_marks(after_date);
    let text = Parsed::new().parse_item(text, &WEEKDAY).unwrap_or(text);
    let text = skip_marks(Parsed::new().parse_item(text, &part!("[first [T] [t] [at]]")).unwrap_or(text));
    let mut parsed = Parsed::new();
    if let Ok(rest) = parsed.parse_item(text, &END_OF_DAY) {
        return Some((SECONDS_PER_DAY, rest));
    }
    let rest = parsed.parse_items(text, CLOCK).ok()?;
    let stated_hour = i64::from(parsed.hour_24()?);
    let hour = match words(rest).next() {
        Some([b'a' | b'A'] | [b'a' | b'A', b'm' | b'M']) => stated_hour % 12,
        Some([b'p' | b'P'] | [b'p' | b'P', b'm' | b'M']) => stated_hour % 12 + 12,
        _ => stated_hour,
    };
    let minute = parsed.minute().map_or(0, i64::from);
    let second = parsed.second().map_or(0, i64::from);
    Some((hour * SECONDS_PER_HOUR + minute * SECONDS_PER_MINUTE + second, rest))
}

/// Seconds ahead of UTC. Which zone a name stands for does not matter, as long as it is the same throughout.
fn zone_offset(zone: &[u8]) -> Option<i64> {
    let Some(first_digit) = zone.iter().position(u8::is_ascii_digit) else {
        let is_summer_time = words(zone).any(|name| matches!(name, [_, b'D', b'T'] | [_, b'E', b'S', b'T'] | b"BST"));
        return Some(if is_summer_time { SECONDS_PER_HOUR } else { 0 });
    };
    let mut parsed = Parsed::new();
    let rest = parsed.parse_item(zone.get(first_digit.checked_sub(1)?..)?, &OFFSET).ok()?;
    let offset = i64::from(UtcOffset::try_from(parsed).ok()?.whole_seconds());
    (offset.abs() <= LARGEST_OFFSET && !rest.first().is_some_and(u8::is_ascii_digit)).then_some(offset)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// From the first letter or digit on.
fn skip_marks(text: &[u8]) -> &[u8] {
    text.iter().position(u8::is_ascii_alphanumeric).and_then(|start| text.get(start..)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 2026-01-31 14:30 UTC, from `date --utc --date "2026-01-31 14:30" +%s`.
    const AFTERNOON: i64 = 1_769_869_800;

    #[test]
    fn every_format_gives_the_same_time() {
        for text in [
            "2026-01-31T14:30:00.250Z",
            "2026/1/31 14:30",
            "2026-01-31 20:00+05:30",
            "2026-01-31 09:30:00 -0500 EST",
            "2026-01-31 15:30 CEST",
            "2026-01-31 14:30 America/New_York",
            "31.01.26 14.30",
            "31/01/2026, 2:30 pm",
            "31/Jan/2026:14:30:00 +0000",
            "Sat, 31 Jan 2026 14:30:00 GMT",
            "Sat Jan 31 2026 15:30:00 GMT+0100 (Central European Standard Time)",
            "Saturday, January 31st, 2026 at 2:30 p.m.",
            "31st of January 2026 14:30",
            "2026-01-31 Sat 14:30",
            "2026-JAN-31 14h30",
            "2026年1月31日 14:30",
        ] {
            assert_eq!(parse(text, DateOrder::DayFirst), Some(AFTERNOON), "{text}");
        }
        assert_eq!(parse("1/31/26 2:30 PM", DateOrder::MonthFirst), Some(AFTERNOON));
    }

    #[test]
    fn a_day_ends_where_the_next_begins() {
        assert_eq!(parse("2026-01-31 24:00", DateOrder::DayFirst), parse("2026-02-01", DateOrder::DayFirst));
    }

    #[test]
    fn other_text_is_no_time() {
        for text in ["2026-02-29", "2026-01-31 25:00", "2026-01-31 14:60", "2026-01-311", "Jan 2026", "1769869800"] {
            assert_eq!(parse(text, DateOrder::DayFirst), None, "{text}");
        }
    }
}
