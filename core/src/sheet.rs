//! Text files as spreadsheets and dashboards save them: encodings, separators, title rows and decimal commas.

use std::borrow::Cow;

use crate::Result;
use crate::error::refuse;
use crate::units::{Dec, Num};

const MOST_BYTES: usize = 256 << 20;
/// The header is sought among this many lines.
const MOST_TITLE_LINES: usize = 20;

/// UTF-8 or UTF-16, or else the Windows code page that Excel uses for plain CSV.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    Ok(match bytes {
        _ if bytes.len() > MOST_BYTES => refuse!("", "limit", "the limit is 256 MB of text"),
        _ if bytes.trim_ascii().is_empty() => refuse!("", "missing", "the file is empty"),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            refuse!("", "unknown-format", "this is a workbook or a compressed file; save or unpack it as CSV")
        }
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => Cow::Owned(from_utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => Cow::Owned(from_utf16(rest, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => Cow::Owned(rest.iter().map(|byte| if *byte == 0x80 { '€' } else { char::from(*byte) }).collect()),
        },
    })
}

/// A column's name without case, spaces or punctuation.
pub(crate) fn column_key(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// The first column that has one of these keys, which are separated by spaces and in order of preference.
pub(crate) fn find_column(keys: &[String], wanted: &str) -> Option<usize> {
    wanted.split_ascii_whitespace().find_map(|wanted| keys.iter().position(|key| key == wanted))
}

/// The part of a file from its header on.
pub(crate) struct Sheet<'a> {
    pub text: &'a str,
    pub separator: u8,
    /// The header's line, from 1.
    pub line: usize,
    /// The [`column_key`] of each column.
    pub keys: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// Finds the first line that `is_header` accepts, under any usual separator.
    pub fn find(text: &'a str, is_header: &dyn Fn(&[String]) -> bool) -> Option<Sheet<'a>> {
        let mut rest = text;
        for line in 1..=MOST_TITLE_LINES {
            let (first, after) = rest
                .split_at_checked(rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len()))?;
            let candidates = [b'|', b'\t', b';', b','].map(|separator| Sheet {
                text: rest,
                separator,
                line,
                keys: keys_of(first, separator),
            });
            let header =
                candidates.into_iter().filter(|sheet| is_header(&sheet.keys)).max_by_key(|sheet| sheet.keys.len());
            if header.is_some() {
                return header;
            }
            rest = after.strip_prefix("\r\n").or(after.get(1..))?;
        }
        None
    }
}

fn keys_of(line: &str, separator: u8) -> Vec<String> {
    let mut is_quoted = false;
    let ends_cell = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && c == char::from(separator)
    };
    line.split(ends_cell).take(4096).map(column_key).collect()
}

/// Learns from a file's numbers whether its decimal mark is a point or a comma.
#[derive(Default)]
pub(crate) struct DecimalMark {
    has_point: bool,
    has_comma: bool,
    /// As in 2.499.
    has_unclear_point: bool,
}

impl DecimalMark {
    /// Only a mark that cannot be separating thousands counts.
    pub fn observe(&mut self, cell: &str) {
        let digits = cell.trim_matches(|c: char| !c.is_ascii_digit()).as_bytes();
        let Some(last) = digits.iter().rposition(|byte| matches!(byte, b'.' | b',')) else { return };
        let (mark, before) = (digits.get(last), digits.get(..last).unwrap_or_default());
        let could_group = digits.len() - last == 4 && (1..=3).contains(&before.len()) && before.first() != Some(&b'0');
        self.has_unclear_point |= could_group && mark == Some(&b'.');
        if !could_group && !before.iter().any(|byte| Some(byte) == mark) {
            *(if mark == Some(&b',') { &mut self.has_comma } else { &mut self.has_point }) = true;
        }
    }

    /// With nothing else to go by, semicolons between cells mean decimal commas.
    pub fn is_comma(&self, separator: u8) -> Result<bool> {
        if self.has_point && self.has_comma {
            refuse!(
                "",
                "ambiguous",
                "some numbers have a decimal point and others a decimal comma; use one throughout"
            );
        }
        if separator == b';' && self.has_unclear_point && !self.has_point && !self.has_comma {
            refuse!("", "ambiguous", "a number such as 2.499 could mean 2.499 or 2499; write it as 2,499 or 2499");
        }
        Ok(self.has_comma || (separator == b';' && !self.has_point))
    }
}

/// The cell with a point as its decimal mark, and commas between its thousands.
pub(crate) fn with_point(cell: &str, is_comma: bool) -> Cow<'_, str> {
    let swap = |c: char| match c {
        ',' => '.',
        '.' => ',',
        _ => c,
    };
    if is_comma { Cow::Owned(cell.chars().map(swap).collect()) } else { Cow::Borrowed(cell) }
}

/// A number of zero or more.
pub(crate) fn number(cell: &str, is_comma: bool) -> Option<Dec> {
    Num::UNIT.parse(&with_point(cell, is_comma)).ok().map(|figure| figure.value)
}
