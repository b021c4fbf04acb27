//! Text files as spreadsheets and dashboards save them: encodings, separators, title rows and decimal commas.

use std::borrow::Cow;
use std::io::Read;

use csv::{Reader, ReaderBuilder, StringRecord};
use yore::code_pages::CP1252;

use crate::issue::{Code, Result, refuse};
use crate::quantity::Dec;
use crate::units::Num;

pub(crate) const MOST_BYTES: usize = 256 << 20;
/// The first bytes of a ZIP file, which an .xlsx workbook is.
pub(crate) const ZIP_START: &[u8] = b"PK\x03\x04";
/// The header is sought among this many lines.
pub(crate) const MOST_TITLE_LINES: usize = 20;
pub(crate) const MOST_COLUMNS: usize = 4096;

/// UTF-8 or UTF-16, or else the Windows code page that Excel uses for plain CSV.
///
/// Any decoder of `encoding_rs` would link its Chinese, Japanese and Korean tables, which are 125 KB gzipped.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(match bytes {
        _ if bytes.len() > MOST_BYTES => refuse!("", Code::Limit, "the limit is 256 MB of text"),
        _ if bytes.trim_ascii().is_empty() => refuse!("", Code::Missing, "the file is empty"),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            refuse!("", Code::UnknownFormat, "this is a workbook or a compressed file; save or unpack it as CSV")
        }
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map_or_else(|_| CP1252.decode(rest), Cow::from),
    })
}

/// Refuses the option `sheet` for a file that is no workbook.
pub(crate) fn check_no_sheet(sheet: Option<&str>) -> Result<()> {
    if sheet.is_some() {
        refuse!("/sheet", Code::NotApplicable, "applies only to a workbook");
    }
    Ok(())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// A column's name without case, spaces or punctuation.
pub(crate) fn column_key(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// The first column that has one of these keys, which are separated by spaces and in order of preference.
pub(crate) fn find_column(keys: &[String], wanted: &str) -> Option<usize> {
    wanted.split_ascii_whitespace().find_map(|wanted| keys.iter().position(|key| key == wanted))
}

/// A CSV or similar table in memory, from its header on.
pub(crate) struct Sheet<'a> {
    /// The lines above the header.
    #[cfg_attr(not(feature = "import"), expect(dead_code))]
    pub title: &'a str,
    text: &'a str,
    pub separator: u8,
    /// Whether a cell that starts with a quote runs to the next one.
    pub has_quoting: bool,
    /// The header's line, from 1.
    line: usize,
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
                title: text.strip_suffix(rest).unwrap_or_default(),
                text: rest,
                separator,
                has_quoting: true,
                line,
                keys: names_in(first, separator).iter().map(|name| column_key(name)).collect(),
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

    /// The header's cells as they are written, one for each key.
    pub fn names(&self) -> Vec<String> {
        names_in(self.text.split(['\n', '\r']).next().unwrap_or_default(), self.separator)
    }

    /// The rows under the header that are not blank. A row may be longer than the header, as Azure's are.
    pub fn rows(&self) -> impl Iterator<Item = CsvRow> {
        // Text in memory, in rows of any length, leaves the reader no way to fail.
        let records = reader(self.text.as_bytes(), self.separator, self.has_quoting)
            .into_records()
            .map_while(|record| record.ok());
        (self.line..).zip(records).skip(1).map(|(line, cells)| CsvRow { line, cells }).filter(|row| row.length() > 0)
    }

    /// Whether the numbers in those columns have a decimal comma.
    #[cfg(feature = "import")]
    pub fn has_decimal_comma(&self, columns: &[Option<usize>]) -> Result<bool> {
        let mut mark = DecimalMark::default();
        for row in self.rows() {
            columns.iter().for_each(|column| mark.observe(row.cell(*column)));
        }
        mark.is_comma(self.separator)
    }
}

pub(super) fn reader<R: Read>(text: R, separator: u8, has_quoting: bool) -> Reader<R> {
    ReaderBuilder::new().delimiter(separator).quoting(has_quoting).has_headers(false).flexible(true).from_reader(text)
}

fn names_in(line: &str, separator: u8) -> Vec<String> {
    let names = reader(line.as_bytes(), separator, true).into_records().find_map(|record| record.ok());
    names.iter().flatten().take(MOST_COLUMNS).map(|name| name.trim().to_owned()).collect()
}

/// One row of a CSV or similar file.
pub(crate) struct CsvRow {
    /// Its line in the file, where no line above it is empty and no cell spans lines.
    pub line: usize,
    pub(super) cells: StringRecord,
}

impl CsvRow {
    /// Empty where the column or the cell is absent.
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", str::trim)
    }

    /// The number of cells, not counting empty ones at the row's end.
    pub fn length(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
    }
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
                Code::Ambiguous,
                "some numbers have a decimal point and others a decimal comma; use one throughout"
            );
        }
        if separator == b';' && self.has_unclear_point && !self.has_point && !self.has_comma {
            refuse!("", Code::Ambiguous, "a number such as 2.499 could mean 2.499 or 2499; write it as 2,499 or 2499");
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
    // Most cells that are asked for are blank or absent, and the parser would write a refusal for each.
    if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Num::UNIT.parse(&with_point(cell, is_comma)).ok().map(|figure| figure.value)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_windows_code_page_keeps_its_signs() {
        assert_eq!(super::decode(b"\x8030;\xa325;\x96").as_deref(), Ok("€30;£25;–"));
    }
}
