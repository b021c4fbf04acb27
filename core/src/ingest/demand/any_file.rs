//! Tells a cloud bill from a usage file by its content, however it is packed, and reads the demand in either.

use std::io::Read;

use super::{Demand, DemandInspection, DemandOptions, bills, workbooks};
use crate::catalog::Catalog;
use crate::ingest::bill_header;
use crate::ingest::sheet::{MOST_BYTES, ZIP_START, decode};
use crate::ingest::stream::{GZIP_START, Stream, refusal};
use crate::ingest::xlsx::is_workbook;
use crate::issue::{Code, Result, refuse};
use crate::reflect::Draft;

/// Several files are the parts of one bill.
pub(crate) fn read(
    files: &[impl AsRef<[u8]>],
    options: Draft<DemandOptions>,
    catalog: &Catalog,
    found: &mut DemandInspection,
) -> Result<Demand> {
    let files: Vec<&[u8]> = files.iter().map(AsRef::as_ref).collect();
    if files.iter().any(|file| file.len() > MOST_BYTES) {
        refuse!("", Code::Limit, "the limit is 256 MB of text");
    }
    match files[..] {
        [file] if !is_bill(file)? => match file.starts_with(GZIP_START) {
            true => workbooks::read(&Stream::open(file)?.into_bytes()?, options, found),
            false => workbooks::read(file, options, found),
        },
        _ => bills::read(files, &options.settled()?, catalog),
    }
}

/// Of the ZIP files, a workbook holds usage and any other a bill. Only a bill comes as Parquet.
fn is_bill(file: &[u8]) -> Result<bool> {
    if file.starts_with(ZIP_START) {
        return Ok(!is_workbook(file)?);
    }
    let stream = Stream::open(file)?;
    Ok(file.starts_with(b"PAR1") || decode(stream.head()).is_ok_and(|head| bill_header::find(&head).is_some()))
}

/// Each stream's bytes, up to just past the limit on a usage file.
pub(crate) fn whole(files: Vec<impl Read>) -> Result<Vec<Vec<u8>>> {
    let mut contents = Vec::new();
    for file in files {
        let mut bytes = Vec::new();
        file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(refusal)?;
        contents.push(bytes);
    }
    Ok(contents)
}
