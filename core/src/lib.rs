#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod call;
mod catalog;
mod demand;
mod error;
mod formulas;
#[cfg(feature = "import")]
pub mod import;
mod ledger;
mod scenario;
#[cfg(feature = "schema")]
mod schema;
mod sheet;
mod sort;
mod units;
mod wire;

pub use analysis::advice::*;
pub use analysis::break_even::BreakEven;
pub use analysis::breakdown::{Breakdown, CategoryTotal};
pub use analysis::compare::{Bounds, Comparison, OptionResult, PartResult, compare, compare_with};
pub use analysis::export::{CsvOptions, CsvTable};
pub use analysis::finance::*;
pub use analysis::mix::*;
pub use analysis::pipeline::*;
pub use analysis::provenance::Source;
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
pub use call::call;
pub use catalog::entries::*;
pub use catalog::search::CatalogFilter;
pub use catalog::{Catalog, Section};
pub use demand::shapes::{DemandShape, ShapeKind, demand_shape};
pub use demand::{DateOrder, Demand, DemandFormat, DemandOptions, Gaps, JobRecord, read_demand};
pub use error::{Error, Issue, Result};
pub use formulas::amortization::{Amortization, AmortizeRequest, Method, MethodKind, amortize};
pub use formulas::charge::{Base, Charge, Checkpoints, Condition, Driver, Tier, TierMode, Traffic};
pub use formulas::circuit::{Circuit, CircuitPower, circuit_power};
pub use formulas::commitment::{ReservedRate, ReservedRateRequest, reserved_rate};
pub use formulas::finance::{CashFlowsRequest, RateCount, Returns, cash_flows};
pub use formulas::goodput::{Goodput, Interruptions, goodput};
pub use formulas::loan::{Loan, LoanRequest, loan};
pub use formulas::porting::{Porting, PortingPayback, PortingRequest, PortingSide, porting};
pub use formulas::savings_plan::{PlanUsage, SavingsPlanHour, SavingsPlanRequest, savings_plan};
pub use formulas::throughput::{Accelerator, Fabric, FabricKind, Family, Job, Measurement, Precision, Strategy};
pub use formulas::transfer::{Transfer, TransferRequest, transfer};
pub use ledger::explain::Line;
pub use rust_decimal::Decimal;
pub use scenario::Scenario;
pub use scenario::option::*;
pub use scenario::workload::*;
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use units::{
    Change, Count, Fraction, Gb, Gbps, Gpus, Grade, Hours, Kw, Measure, Money, Months, Nodes, Num, Positive,
    Provenance, Signed, Speed, Times, Whole,
};
pub use wire::{Named, Typed};

/// What the program that fits the speed model needs. It is not covered by the promise of compatibility.
#[cfg(feature = "fit")]
#[doc(hidden)]
pub mod fit {
    pub use crate::analysis::throughput::Trial;
    pub use crate::formulas::throughput::Coefficients;
}
