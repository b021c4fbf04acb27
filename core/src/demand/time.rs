//! Times as people's files write them, in seconds since 1970.

use super::DateOrder;
use crate::units::Date;

const MONTH_NAMES: &[u8] = b"janfebmaraprmayjunjulaugsepoctnovdec";
const SECONDS_PER_DAY: i64 = 86_400;
/// Spreadsheets count days from 1899-12-30.
const SPREADSHEET_DAYS_TO_1970: f64 = 25_569.0;

/// A plain number is Unix time in seconds or finer, or a spreadsheet's day.
pub(super) fn from_number(number: f64) -> Option<i64> {
    match number {
        20_000.0..80_000.0 => Some(((number - SPREADSHEET_DAYS_TO_1970) * SECONDS_PER_DAY as f64 + 0.5) as i64),
        1e8..1e11 => Some(number as i64),
        1e11..1e14 => Some((number / 1e3) as i64),
        _ => None,
    }
}

/// A time with no zone is taken as it stands. `order` matters only for a date of numbers with its year last.
pub(super) fn parse(text: &str, order: DateOrder) -> Option<i64> {
    // Each number, with its length and the mark before it.
    let mut numbers: Vec<(i64, usize, u8)> = Vec::new();
    let (mut named_month, mut is_afternoon, mut mark, mut summer) = (None, None, b' ', 0);
    for token in text
        .as_bytes()
        .chunk_by(|a, b| {
            (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
        })
        .take(40)
    {
        match token {
            [b'0'..=b'9', ..] => numbers.push((
                token.iter().take(9).fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0')),
                token.len(),
                mark,
            )),
            [half @ (b'a' | b'A' | b'p' | b'P'), b'm' | b'M'] => is_afternoon = Some(half.eq_ignore_ascii_case(&b'p')),
            // Summer time, such as PDT or CEST. Which zone it is does not matter, as long as it is the same throughout.
            [_, b'D', b'T'] | [_, b'E', b'S', b'T'] | b"BST" => summer = 60,
            [_, _, _, ..] => {
                named_month = named_month.or(MONTH_NAMES
                    .chunks(3)
                    .position(|name| token.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name))))
            }
            _ => {}
        }
        mark = token.first().copied()?;
    }
    let (year, month, day, clock) = match (named_month, numbers.as_slice()) {
        (Some(month), [(year, 4, _), (day, ..), clock @ ..] | [(day, ..), (year, ..), clock @ ..]) => {
            (*year, month as i64 + 1, *day, clock)
        }
        (None, [(year, 4, _), (month, ..), (day, ..), clock @ ..]) => (*year, *month, *day, clock),
        (None, [(first, ..), (second, _, mark @ (b'/' | b'.' | b'-')), (year, 2 | 4, _), clock @ ..]) => {
            if order == DateOrder::DayFirst || *mark == b'.' {
                (*year, *second, *first, clock)
            } else {
                (*year, *first, *second, clock)
            }
        }
        _ => return None,
    };
    let date = Date::new(if year < 100 { year + 2000 } else { year }, month, day)?;
    let zone_start =
        clock.iter().skip(1).position(|(.., mark)| matches!(mark, b'+' | b'-')).map_or(clock.len(), |index| index + 1);
    let (clock, zone) = clock.split_at_checked(zone_start)?;
    let [hour, minute, second] = [0, 1, 2].map(|index| clock.get(index).map_or(0, |number| number.0));
    let offset = match zone {
        [] => summer,
        [(packed, 4, _)] => packed / 100 * 60 + packed % 100,
        [(hours, ..), minutes @ ..] => hours * 60 + minutes.first().map_or(0, |minutes| minutes.0),
    } * if zone.first().is_some_and(|(.., mark)| *mark == b'-') { -1 } else { 1 };
    let hour = is_afternoon.map_or(hour, |is_afternoon| hour % 12 + 12 * i64::from(is_afternoon));
    (hour <= 24 && minute < 60 && second <= 60 && offset.abs() <= 15 * 60)
        .then_some(date.0 * SECONDS_PER_DAY + (hour * 60 + minute - offset) * 60 + second)
}
