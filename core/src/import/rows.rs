//! The rows of a CSV file of prices.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::Result;
use crate::error::refuse;
use crate::sheet::{DecimalMark, Sheet};

pub(super) struct Row<'a>(&'a StringRecord);

impl Row<'_> {
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.0.get(column)).unwrap_or_default()
    }

    /// Without empty cells at its end.
    pub fn length(&self) -> usize {
        self.0.len() - self.0.iter().rev().take_while(|cell| cell.is_empty()).count()
    }
}

impl Sheet<'_> {
    /// Visits each row that is not blank, with its line. A row may be longer than the header, as Azure's are.
    pub(super) fn rows(&self, visit: &mut dyn FnMut(&Row, u64) -> Result<()>) -> Result<()> {
        let mut reader = ReaderBuilder::new()
            .delimiter(self.separator)
            .flexible(true)
            .trim(Trim::Fields)
            .from_reader(self.text.as_bytes());
        let mut record = StringRecord::new();
        for line in self.line as u64 + 1.. {
            match reader.read_record(&mut record) {
                Ok(true) if Row(&record).length() > 0 => visit(&Row(&record), line)?,
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => refuse!("", "unknown-format", "cannot read the CSV: {error}"),
            }
        }
        Ok(())
    }

    /// Whether the numbers in those columns have a decimal comma.
    pub(super) fn has_decimal_comma(&self, columns: &[Option<usize>]) -> Result<bool> {
        let mut mark = DecimalMark::default();
        self.rows(&mut |row, _| {
            columns.iter().for_each(|column| mark.observe(row.cell(*column)));
            Ok(())
        })?;
        mark.is_comma(self.separator)
    }
}
