//! A sheet of an .xlsx workbook as CSV, so that one set of rules reads both.

mod cell_text;
mod formulas;
mod rows;
mod survey;

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use cell_text::NumberFormat;
use rows::Rows;
use survey::Survey;
pub(crate) use survey::is_workbook;

use super::demand::list;
use super::sheet::{MOST_BYTES, MOST_TITLE_LINES, ZIP_START, check_no_sheet, decode};
use crate::issue::{Code, Error, Issues, Result, message, refuse, report};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;
/// A cell's row and column, from 0.
type Position = (u32, u32);

pub(crate) struct Workbook<'a> {
    book: Book<'a>,
    survey: Survey,
    /// The size of the file.
    packed: u64,
    /// By style, once a sheet has been opened.
    formats: Option<Vec<NumberFormat>>,
}

pub(crate) struct Converted {
    /// A line for each row of the sheet.
    pub csv: String,
    pub warnings: Issues,
}

/// The text of a file, or of the sheet that is meant if the file is a workbook. `is_table` is given each sheet's start.
pub(crate) fn decode_any<'a>(
    file: &'a [u8],
    sheet: Option<&str>,
    is_table: &dyn Fn(&str) -> bool,
    warnings: &mut Issues,
) -> Result<Cow<'a, str>> {
    let Some(mut workbook) = Workbook::open(file)? else { return check_no_sheet(sheet).and_then(|()| decode(file)) };
    let tables = workbook.sheets_with(is_table)?;
    let converted = workbook.read(sheet, &tables)?;
    warnings.0.extend(converted.warnings.0);
    Ok(converted.csv.into())
}

impl<'a> Workbook<'a> {
    /// `None` where the file is no ZIP file, as every .xlsx is.
    pub fn open(file: &'a [u8]) -> Result<Option<Self>> {
        if !file.starts_with(ZIP_START) {
            return Ok(None);
        } else if file.len() > MOST_BYTES {
            refuse!("", Code::Limit, "the limit for a workbook is 256 MB");
        }
        let survey = Survey::of(file)?;
        let book = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
        Ok(Some(Workbook { book, survey, packed: file.len() as u64, formats: None }))
    }

    /// The names of the visible sheets whose first rows, as CSV, pass the test.
    pub fn sheets_with(&mut self, is_table: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
        let mut tables = Vec::new();
        for name in self.names(false) {
            let rows = Rows::new(self.packed, &[]);
            if is_table(&self.convert(&name, rows, MOST_TITLE_LINES as u32)?.csv) {
                tables.push(name);
            }
        }
        Ok(tables)
    }

    /// Reads the sheet that is `named`, or else the only one among `tables`.
    pub fn read(&mut self, named: Option<&str>, tables: &[String]) -> Result<Converted> {
        let (name, mut warnings) = (self.choose(named, tables)?, Issues::default());
        let others: Vec<String> = self.names(false).into_iter().filter(|other| *other != name).collect();
        if named.is_none() && !others.is_empty() {
            report!(
                warnings,
                "/sheet",
                Code::Inferred,
                "the sheet \"{name}\" was read, and these have no header that is known: {others}",
                name,
                others = list(others)
            );
        }
        if self.survey.has_formulas {
            formulas::check_results(&mut self.book, &name, &mut warnings)?;
        }
        let merged = match self.survey.has_merged_cells {
            true => self.book.merge_cells_by_sheet_name(&name).map_err(damaged)?,
            false => Vec::new(),
        };
        let converted = self.convert(&name, Rows::new(self.packed, &merged), u32::MAX)?;
        warnings.0.extend(converted.warnings.0);
        Ok(Converted { warnings, ..converted })
    }

    fn names(&self, with_hidden: bool) -> Vec<String> {
        let sheets = self.book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets
            .filter(|sheet| with_hidden || sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    fn choose(&self, named: Option<&str>, tables: &[String]) -> Result<String> {
        let all = self.names(true);
        if let Some(name) = named {
            let is_it = |sheet: &&String| sheet.trim().to_lowercase() == name.trim().to_lowercase();
            let Some(sheet) = all.iter().find(|sheet| *sheet == name).or(all.iter().find(is_it)) else {
                refuse!(
                    "/sheet",
                    Code::UnknownValue,
                    "no sheet is called \"{name}\"; the workbook has {sheets}",
                    name,
                    sheets = list(&all)
                );
            };
            return Ok(sheet.clone());
        }
        match (tables, all.as_slice()) {
            // The reader of a workbook's only sheet can say what that lacks.
            ([only], _) | ([], [only]) => Ok(only.clone()),
            ([], _) => refuse!(
                "",
                Code::UnknownFormat,
                "no header that is known is in the first 20 rows of a visible sheet; name one of {sheets} as the sheet (--sheet) to see what it needs",
                sheets = list(&all)
            ),
            _ => refuse!(
                "/sheet",
                Code::Ambiguous,
                "several sheets could be meant: {sheets}; name a sheet (--sheet)",
                sheets = list(tables)
            ),
        }
    }

    /// Takes the cells one by one, as a whole range would need room for every cell up to the farthest.
    fn convert(&mut self, name: &str, mut rows: Rows, most_rows: u32) -> Result<Converted> {
        let is_1904 = self.book.has_1904_epoch();
        let mut cells = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        let formats = self.formats.get_or_insert_with(|| {
            let codes = cells.styles().iter().map(|style| style.number_format.as_ref());
            codes.map(|format| NumberFormat::parse(format.map_or("", |format| &format.format_code))).collect()
        });
        let plain = NumberFormat::default();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            if cell.get_position().0 >= most_rows {
                break;
            } else if *cell.get_value() != DataRef::Empty {
                let text = cell_text::of(cell.get_value(), formats.get(style).unwrap_or(&plain), is_1904);
                rows.add(cell.get_position(), &text)?;
            }
        }
        rows.finish()
    }
}

fn damaged(fault: impl Display) -> Error {
    let message = message!("the workbook is damaged or cut short: {fault}; save it again, or as CSV", fault);
    Error::new(&"", Code::InvalidValue, message)
}

/// A position as a spreadsheet shows it, such as C7.
fn address((row, column): Position) -> String {
    let places = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(row) + 1)
}
