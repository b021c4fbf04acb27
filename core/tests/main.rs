//! The crate's tests, as one program, which is compiled and linked once.
#![cfg(test)]

mod api;
mod assumptions;
#[cfg(feature = "import")]
mod benchmarks;
#[cfg(feature = "import")]
mod bill_rules;
mod bills;
mod cases;
mod catalog;
mod changelog;
#[cfg(feature = "import")]
mod cloud_bills;
mod corrections;
mod income_tax;
mod layers;
mod margin;
#[cfg(feature = "import")]
mod model_configs;
mod models;
#[cfg(feature = "import")]
mod price_feeds;
#[cfg(feature = "import")]
mod price_lists;
#[cfg(feature = "import")]
mod price_sheets;
mod properties;
#[cfg(feature = "import")]
mod request_logs;
mod resize;
mod short_inputs;
mod shortlist;
mod support;
mod usage;
mod usage_of_clusters;
mod verdicts;
#[cfg(all(feature = "import", feature = "workbook"))]
mod xlsx;
