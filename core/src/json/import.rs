//! The functions of `gpucost/import` by their JavaScript names.

use super::call::{Call, from_text, reply};
use crate::ingest::import;
use crate::issue::{Code, Result, refuse};

/// [`crate::call`], for `readPrices`.
///
/// ```
/// let sheet = b"provider,instance,gpus,hourly\nacme,h100,8,19\n";
/// assert!(gpucost::import::call("readPrices", &[], "", sheet).contains("acme/h100"));
/// ```
pub fn call(function: &str, arguments: &[&str], catalog: &str, file: &[u8]) -> String {
    from_text(answer, function, arguments, catalog, file)
}

/// `{"result": …}`
///
/// # Errors
///
/// Those of the function.
pub fn answer(call: &Call) -> Result<String> {
    match call.function {
        "readPrices" => reply(import::run(call.file, call.read(0), call.catalog)),
        unknown => refuse!("", Code::UnknownValue, "there is no function called \"{unknown}\""),
    }
}
