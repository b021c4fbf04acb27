//! The public items, by topic. Each is at the root as well.

/// Scenarios: a workload, and the options for running it.
pub mod scenarios {
    pub use crate::analysis::checked::resolve;
    pub use crate::document::{
        Alternative, AlternativeKind, Api, Charge, Checkpoints, Financing, FinancingKind, Interruptions,
        LongPromptTier, Offer, Plan, PlanKind, Porting, Refresh, Resale, Scaling, Scenario, Scope, Server, Sharing,
        Shrink, Tier, TraceLevel, UseBand, Workload, WorkloadKind,
    };
    pub use crate::formulas::tariff::TierMode;
    pub use crate::model::{AfterTerm, AtHorizon, Base, Condition, Cooling, Driver, PrepayCredit, Traffic};
}

/// Money, shares, durations and the like, each with its unit and range.
pub mod figures {
    pub use crate::reflect::{Named, Typed};
    pub use crate::units::{
        Change, Count, Fraction, Gb, Gbps, Gpus, Hours, Kw, Measure, Money, Months, Nodes, Num, Positive, Seconds,
        Signed, Speed, Times, Whole,
    };
}

/// What each option costs, and which is cheapest.
pub mod comparisons {
    pub use crate::analysis::comparing::break_even::BreakEven;
    pub use crate::analysis::comparing::breakdown::{Breakdown, CategoryTotal};
    pub use crate::analysis::comparing::compare::{Comparison, compare};
    pub use crate::analysis::comparing::finance::*;
    pub use crate::analysis::comparing::model_range::Bounds;
    pub use crate::analysis::comparing::option_result::{OptionResult, PartResult, ScheduleStep};
    pub use crate::analysis::comparing::price_to_beat::{PriceToBeat, price_to_beat};
    pub use crate::analysis::comparing::shortlist::*;
    pub use crate::report::csv::{CsvOptions, CsvTable};
    pub use crate::report::lines::Line;
    pub use crate::report::sources::Source;
    pub use crate::report::verdict::{Assumption, Lead, LeftOut, PriceDates};
    pub use crate::resolve::defaults::AssumptionKind;
    #[cfg(feature = "workbook")]
    pub use crate::workbook::to_workbook;
}

/// Catalogs of dated, sourced prices and specifications, which your own entries can extend or override.
pub mod catalogs {
    pub use crate::catalog::{Catalog, CatalogFilter, Section};
    pub use crate::document::{CatalogData, Commitment, Provenance, ReferenceRates, ServingRate, ServingRates};
    pub use crate::reflect::Grade;
}

/// Rate cards, quotes for an order, and verification of a stored quote.
pub mod quotes {
    pub use crate::analysis::quoting::order_choices::*;
    pub use crate::analysis::quoting::quote::*;
    pub use crate::analysis::quoting::quoted_option::QuotedOption;
    pub use crate::analysis::quoting::verify::*;
    pub use crate::document::{Circuit, Order, RampStep, RateCard, Tax, TermDiscount};
    pub use crate::report::order_form::{
        Billed, FormItem, FormPeriod, FormRamp, FormYear, Invoice, OrderForm, PricedUnits, UsageRate,
    };
}

/// A GPU provider's margin, floor price and return.
pub mod selling {
    pub use crate::analysis::selling::margin::*;
    pub use crate::analysis::selling::years::MarginYear;
}

/// Training throughput, cluster sizing, multi-stage pipelines and the business case for porting.
pub mod training {
    pub use crate::analysis::training::pipeline::*;
    pub use crate::analysis::training::port_case::*;
    pub use crate::analysis::training::right_size::*;
    pub use crate::analysis::training::throughput::{Throughput, ThroughputRequest, throughput};
    pub use crate::document::{Accelerator, Fabric, Job, Measurement};
    pub use crate::speed::{FabricKind, Family, Precision, Strategy, TrainingMethod};
}

/// Serving throughput and latency, and the cost of self-hosting against a per-token API.
pub mod inference {
    pub use crate::analysis::serving::latency_curves::*;
    pub use crate::analysis::serving::replica::{Serving, ServingRequest, serving};
    pub use crate::analysis::serving::token_costs::ReplicaResult;
    pub use crate::speed::serving::{KvPrecision, WeightPrecision};
}

/// What-if analyses: how a comparison changes with its inputs.
pub mod what_ifs {
    pub use crate::analysis::what_ifs::Range;
    pub use crate::analysis::what_ifs::flexibility::*;
    pub use crate::analysis::what_ifs::inputs::*;
    pub use crate::analysis::what_ifs::prepare::*;
    pub use crate::analysis::what_ifs::sensitivity::*;
    pub use crate::analysis::what_ifs::simulate::*;
    pub use crate::analysis::what_ifs::solve::*;
    pub use crate::analysis::what_ifs::sweep::*;
}

/// The cheapest mix of capacity, routing policies, and advice on which option to choose.
pub mod decisions {
    pub use crate::analysis::planning::advice::*;
    pub use crate::analysis::planning::mix::*;
    pub use crate::analysis::planning::routing::*;
}

/// Reading a team's GPU usage records as hourly demand.
pub mod demand {
    pub use crate::ingest::demand::shapes::{DemandShape, ShapeKind, demand_shape};
    pub use crate::ingest::demand::{
        DateOrder, Demand, DemandFormat, DemandInspection, DemandOptions, DemandUnit, Gaps, JobRecord, inspect_demand,
        read_demand,
    };
    pub use crate::report::trend::Trend;
}

/// Standalone calculators, such as for loans, depreciation and tariffs.
pub mod calculators {
    pub use crate::analysis::calculators::amortization::*;
    pub use crate::analysis::calculators::cash_flows::*;
    pub use crate::analysis::calculators::circuit::*;
    pub use crate::analysis::calculators::goodput::*;
    pub use crate::analysis::calculators::loan::*;
    pub use crate::analysis::calculators::porting::*;
    pub use crate::analysis::calculators::reserved_rate::*;
    pub use crate::analysis::calculators::savings_plan::*;
    pub use crate::analysis::calculators::tariff::*;
    pub use crate::analysis::calculators::transfer::*;
    pub use crate::document::TransferRequest;
    pub use crate::formulas::depreciation::MethodKind;
}

/// Readers of price feeds, price sheets, cloud bills, serving benchmarks and request logs.
#[cfg(feature = "import")]
pub mod import {
    pub use crate::ingest::benchmark::*;
    pub use crate::ingest::bill::*;
    pub use crate::ingest::model::{ModelImport, read_model};
    pub use crate::ingest::prices::*;
    pub use crate::ingest::requests::*;
    pub use crate::json::import::call;
}
