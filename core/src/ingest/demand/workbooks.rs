//! Usage in a sheet of an .xlsx workbook, which is read as its CSV would be.

use super::{Demand, DemandInspection, DemandOptions, find_table, jobs, read_text, series};
use crate::ingest::sheet::find_column;
use crate::ingest::time::{self, Reading};
use crate::ingest::xlsx::Workbook;
use crate::issue::Result;
use crate::reflect::Draft;

/// Reads a workbook, or else any usage file in text.
pub(super) fn read(file: &[u8], options: Draft<DemandOptions>, found: &mut DemandInspection) -> Result<Demand> {
    let Some(mut workbook) = Workbook::open(file)? else { return read_text(file, options, found) };
    let mut options = options.settled()?;
    let tables = found.sheets.insert(workbook.sheets_with(&holds_usage)?);
    let sheet = workbook.read(options.sheet.take().as_deref(), tables)?;
    let demand = read_text(sheet.csv.as_bytes(), Draft::faultless(options), found)?;
    Ok(Demand { warnings: [sheet.warnings.0, demand.warnings].concat(), ..demand })
}

/// A price sheet names GPUs too, so a table must also have times: under a known name, or in its first column.
fn holds_usage(start: &str) -> bool {
    find_table(start).is_ok_and(|table| {
        let is_time = |cell: &str| !matches!(time::read(cell, None), Reading::NoDate) || table.time(cell).is_some();
        find_column(&table.sheet.keys, series::TIME_KEYS).is_some()
            || jobs::is_header(&table.sheet.keys)
            || table.rows().any(|row| is_time(row.cell(Some(0))))
    })
}
