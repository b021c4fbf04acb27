#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module imports only from the modules before it; tests/layers.rs checks that.
mod choice;

mod quantity;

mod formulas;

mod speed;

mod model;

mod engine;

mod issue;

mod units;

mod reflect;

mod document;

mod format1;

mod catalog;

mod function;

mod resolve;

mod validate;

mod report;

mod ingest;

mod analysis;

#[cfg(feature = "workbook")]
mod workbook;

mod json;

mod api;

#[cfg(feature = "schema")]
mod schema;

pub use api::*;
#[doc(no_inline)]
pub use api::{
    calculators::*, catalogs::*, comparisons::*, decisions::*, demand::*, figures::*, inference::*, quotes::*,
    scenarios::*, selling::*, training::*, what_ifs::*,
};
pub use issue::{Error, Issue, Result};
pub use json::call::call;
pub use rust_decimal::Decimal;
#[cfg(feature = "schema")]
pub use schema::json_schema;

/// What the program that fits the speed models needs. It is not covered by the promise of compatibility.
#[cfg(feature = "fit")]
#[doc(hidden)]
pub mod fit {
    pub use crate::analysis::serving::replica::Bench;
    pub use crate::analysis::training::throughput::Trial;
    pub use crate::speed::serving::ServingCoefficients;
    pub use crate::speed::{AdapterCoefficients, Coefficients, Form};
}

/// What the WebAssembly boundary needs. It is not covered by the promise of compatibility.
#[doc(hidden)]
pub mod host {
    pub use crate::function::{Call, refusal};
    #[cfg(feature = "workbook")]
    pub use crate::json::call::workbook;
    pub use crate::json::call::{answer, answer_compare, answer_quote, load_catalog};
    #[cfg(feature = "import")]
    pub use crate::json::import::answer as answer_import;
    pub use crate::reflect::{Tree, Unreadable};
    #[cfg(feature = "schema")]
    pub use crate::schema::{constants, signatures};
}
