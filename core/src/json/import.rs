//! The functions of `gpucost/import` by their JavaScript names.

use std::io::{self, Read};

use super::call::from_text;
use crate::function::{Call, reply};
use crate::ingest::demand::any_file;
use crate::ingest::{benchmark, bill, demand, prices, requests};
use crate::issue::{Code, Result, refuse};

/// [`crate::call`], for the readers of `gpucost/import`, such as `readPrices`.
///
/// ```
/// let sheet = b"provider,instance,gpus,hourly\nacme,h100,8,19\n";
/// assert!(gpucost::import::call("readPrices", &[], "", sheet).contains("acme/h100"));
/// ```
pub fn call(function: &str, arguments: &[&str], catalog: &str, file: &[u8]) -> String {
    from_text(|call| answer(call, vec![Box::new(call.file)]), function, arguments, catalog, file)
}

/// `{"result": …}`, with `files` read as streams in place of the call's own file.
///
/// # Errors
///
/// Those of the function.
pub fn answer(call: &Call, mut files: Vec<Box<dyn Read + '_>>) -> Result<String> {
    let mut file = || files.pop().unwrap_or(Box::new(io::empty()));
    match call.function {
        "readPrices" => reply(prices::run(file(), call.read(0), call.catalog)),
        "readBill" => reply(bill::read(files, call.read(0), call.catalog)),
        "readModel" => reply(call.catalog.read_model(files)),
        "readBenchmark" => reply(benchmark::read(file(), call.read(0))),
        "readRequests" => reply(requests::read(file(), call.read(0))),
        "readDemand" => {
            reply(any_file::read(&any_file::whole(files)?, call.read(0), call.catalog, &mut Default::default()))
        }
        "inspectDemand" => {
            let files = any_file::whole(files)?;
            reply(Ok(demand::inspect(&|found| any_file::read(&files, call.read(0), call.catalog, found))))
        }
        unknown => refuse!("", Code::UnknownValue, "there is no function called \"{unknown}\"", unknown),
    }
}
