#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod catalog;
mod choice;
mod demand;
mod document;
mod format1;
mod formulas;
#[cfg(feature = "import")]
pub mod import;
mod issue;
mod json;
mod ledger;
mod record;
mod report;
mod resolve;
mod scenario;
mod sheet;
mod units;

pub use analysis::advice::*;
pub use analysis::break_even::BreakEven;
pub use analysis::breakdown::{Breakdown, CategoryTotal};
pub use analysis::compare::{Bounds, Comparison, OptionResult, PartResult, compare, compare_with};
pub use analysis::finance::*;
pub use analysis::mix::*;
pub use analysis::pipeline::*;
pub use analysis::quote::*;
pub use analysis::right_size::*;
pub use analysis::routing::*;
pub use analysis::tariff::{TariffCost, tariff, tariff_with};
pub use analysis::throughput::{Throughput, ThroughputRequest, throughput, throughput_with};
pub use analysis::verify::*;
pub use analysis::what_if::Range;
pub use analysis::what_if::flexibility::*;
pub use analysis::what_if::sensitivity::*;
pub use analysis::what_if::simulate::*;
pub use analysis::what_if::solve::*;
pub use analysis::what_if::sweep::*;
pub use catalog::CatalogFilter;
pub use catalog::{Catalog, Section};
pub use demand::shapes::{DemandShape, ShapeKind, demand_shape};
pub use demand::{DateOrder, Demand, DemandFormat, DemandOptions, Gaps, JobRecord, read_demand};
pub use document::*;
pub use formulas::amortization::{Amortization, AmortizeRequest, Method, MethodKind, amortize};
pub use formulas::circuit::{CircuitPower, circuit_power};
pub use formulas::commitment::{ReservedRate, ReservedRateRequest, reserved_rate};
pub use formulas::finance::{CashFlowsRequest, RateCount, Returns, cash_flows};
pub use formulas::goodput::{Goodput, goodput};
pub use formulas::loan::{Loan, LoanRequest, loan};
pub use formulas::porting::{PortingPayback, PortingRequest, PortingSide, porting};
pub use formulas::savings_plan::{PlanUsage, SavingsPlanHour, SavingsPlanRequest, savings_plan};
pub use formulas::transfer::{Transfer, transfer};
pub use issue::{Error, Issue, Result};
pub use json::call::call;
#[cfg(feature = "schema")]
pub use json::schema::json_schema;
pub use ledger::explain::Line;
pub use record::{Named, Typed};
pub use report::csv::{CsvOptions, CsvTable};
pub use report::sources::Source;
pub use rust_decimal::Decimal;
pub use units::{
    Change, Count, Fraction, Gb, Gbps, Gpus, Grade, Hours, Kw, Measure, Money, Months, Nodes, Num, Positive,
    Provenance, Signed, Speed, Times, Whole,
};

/// What the program that fits the speed model needs. It is not covered by the promise of compatibility.
#[cfg(feature = "fit")]
#[doc(hidden)]
pub mod fit {
    pub use crate::analysis::throughput::Trial;
    pub use crate::formulas::throughput::Coefficients;
}

/// What the WebAssembly boundary needs. It is not covered by the promise of compatibility.
#[doc(hidden)]
pub mod host {
    pub use crate::json::call::{Call, answer, refusal};
    pub use crate::record::Tree;

    /// Reads and checks a catalog.
    pub fn load_catalog(entries: Tree) -> crate::Result<crate::Catalog> {
        crate::Catalog::from_tree(entries)
    }
}
