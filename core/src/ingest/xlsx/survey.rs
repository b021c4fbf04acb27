//! A first pass over a workbook, which counts what it unpacks to and checks the figures that calamine takes on trust.

use std::io::{self, BufReader, Cursor, ErrorKind, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{Position, damaged};
use crate::ingest::stream::{check_unpacked, refusal};
use crate::issue::{Code, Error, Result, refuse};

/// Each sheet's start is read in the search for a table.
const MOST_SHEETS: usize = 500;
/// Each style gets a copy of its number format and its font's name.
const MOST_STYLES: usize = 1 << 17;
const MOST_FORMAT_CHARACTERS: usize = 255;
/// The last cell of a sheet, XFD1048576, counted from 1.
const LAST_CELL: Position = (1 << 20, 1 << 14);

/// Whether a ZIP file is an .xlsx workbook.
pub(crate) fn is_workbook(file: &[u8]) -> Result<bool> {
    let archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let is_its_part = |name: &str| name.to_ascii_lowercase().contains("workbook") && name.ends_with(".xml");
    Ok(archive.file_names().flatten().any(|name| is_its_part(&name)))
}

#[derive(Default)]
pub(super) struct Survey {
    pub has_formulas: bool,
    pub has_merged_cells: bool,
    sheets: usize,
    styles: usize,
    /// The number of shared texts, for which calamine makes room before it reads them.
    declared_texts: u64,
}

impl Survey {
    pub fn of(file: &[u8]) -> Result<Survey> {
        if !is_workbook(file)? {
            refuse!(
                "",
                Code::UnknownFormat,
                "this ZIP file is no .xlsx workbook; unpack it, or save the table as .xlsx or CSV"
            );
        }
        let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        let (mut survey, mut unpacked) = (Survey::default(), 0);
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(damaged)?;
            survey.read(Counted { part, unpacked: &mut unpacked, packed: file.len() as u64 })?;
        }
        if survey.sheets > MOST_SHEETS || survey.styles > MOST_STYLES {
            refuse!(
                "",
                Code::Limit,
                "the limit for a workbook is 500 sheets and 131,072 styles; save the table as CSV"
            );
        } else if survey.declared_texts > unpacked {
            return Err(damaged("it declares more texts than it holds"));
        }
        Ok(survey)
    }

    /// A part's name does not say how calamine will read it, so each is taken as XML for as long as it is that.
    fn read(&mut self, part: impl Read) -> Result<()> {
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        xml.config_mut().check_end_names = false;
        xml.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(element)) => self.note(&element)?,
                Err(quick_xml::Error::Io(error)) => return Err(unreadable(&error)),
                Ok(Event::Eof) | Err(_) => break,
                Ok(_) => {}
            }
        }
        io::copy(xml.get_mut(), &mut io::sink()).map(drop).map_err(|error| unreadable(&error))
    }

    fn note(&mut self, element: &BytesStart) -> Result<()> {
        let name = element.local_name();
        match name.as_ref() {
            "sheet" => self.sheets += 1,
            "xf" => self.styles += 1,
            "f" => self.has_formulas = true,
            "mergeCell" => self.has_merged_cells = true,
            "c" | "row" | "dimension" | "sst" | "numFmt" | "name" => {}
            _ => return Ok(()),
        }
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let value: &str = &attribute.value;
            let is_sound = match attribute.key.local_name().as_ref() {
                "r" | "ref" => is_range(value),
                // An entity such as &quot; is one character.
                "formatCode" | "val" => {
                    value.len() <= 6 * MOST_FORMAT_CHARACTERS
                        && value.matches(['[', '&']).count() <= MOST_FORMAT_CHARACTERS
                }
                "uniqueCount" => {
                    self.declared_texts = self.declared_texts.max(value.parse().unwrap_or(0));
                    true
                }
                _ => true,
            };
            if !is_sound {
                return Err(damaged(format_args!("\"{value}\" is out of range")));
            }
        }
        Ok(())
    }
}

/// Whether the text is a row, a cell or a range such as A1:C7, inside a sheet and with its corners in order.
fn is_range(text: &str) -> bool {
    let position = |cell: &str| {
        let digits = cell.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = cell.strip_suffix(digits).filter(|letters| letters.len() <= 3)?;
        let column =
            letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter.to_ascii_uppercase() - b'A') + 1);
        Some((digits.parse::<u32>().ok()?, column))
            .filter(|(row, column)| *row <= LAST_CELL.0 && *column <= LAST_CELL.1)
    };
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    position(first).zip(position(last)).is_some_and(|(first, last)| first.0 <= last.0 && first.1 <= last.1)
}

fn unreadable(error: &io::Error) -> Error {
    match error.kind() {
        ErrorKind::FileTooLarge => refusal(io::Error::new(error.kind(), error.to_string())),
        _ => damaged(error),
    }
}

/// Counts the bytes that a part really gives, whatever size the archive declares for it.
struct Counted<'a, R> {
    part: R,
    /// By all parts so far.
    unpacked: &'a mut u64,
    packed: u64,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.part.read(buffer)?;
        *self.unpacked += count as u64;
        check_unpacked(*self.unpacked, self.packed).map(|()| count)
    }
}
