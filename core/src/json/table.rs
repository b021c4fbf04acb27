//! The table of functions. The dispatcher, the JSON Schema, the JavaScript functions and each module's contents come from it.

use crate::analysis::calculators::{
    amortization, cash_flows, circuit, goodput, loan, porting, reserved_rate, savings_plan, tariff, transfer,
};
use crate::analysis::checked;
use crate::analysis::comparing::{breakdown, compare, export, finance, price_to_beat, shortlist};
use crate::analysis::planning::{advice, mix, routing};
use crate::analysis::quoting::{order_choices, quote, verify};
use crate::analysis::selling::margin;
use crate::analysis::serving::{latency_curves, replica};
use crate::analysis::training::{pipeline, port_case, right_size, throughput};
use crate::analysis::what_ifs::{flexibility, inputs, sensitivity, simulate, solve, sweep};
use crate::catalog::Catalog;
use crate::function::{Function, reply};
use crate::ingest::demand;

/// The functions of `gpucost/quote` and the quote widget.
pub(crate) const QUOTE: &[Function] =
    &[quote::FUNCTION, order_choices::FUNCTION, verify::FUNCTION, export::TO_CSV, export::TO_MARKDOWN];

/// The functions of `gpucost/compare` and the comparison widget.
pub(crate) const COMPARE: &[Function] = &[
    compare::FUNCTION,
    checked::FUNCTION,
    price_to_beat::FUNCTION,
    breakdown::FUNCTION,
    sweep::FUNCTION,
    inputs::FUNCTION,
    Function::by_hand("loadCatalog", |call| reply(Catalog::checked_entries(call.tree(0).clone()))),
];

/// The functions that only the main module has.
pub(crate) const MAIN: &[Function] = &[
    shortlist::FUNCTION,
    finance::FUNCTION,
    margin::FUNCTION,
    solve::FUNCTION,
    sensitivity::FUNCTION,
    simulate::FUNCTION,
    flexibility::FUNCTION,
    mix::FUNCTION,
    routing::FUNCTION,
    advice::FUNCTION,
    throughput::FUNCTION,
    right_size::FUNCTION,
    port_case::FUNCTION,
    pipeline::FUNCTION,
    replica::FUNCTION,
    latency_curves::FUNCTION,
    amortization::FUNCTION,
    cash_flows::FUNCTION,
    circuit::FUNCTION,
    goodput::FUNCTION,
    loan::FUNCTION,
    porting::FUNCTION,
    reserved_rate::FUNCTION,
    savings_plan::FUNCTION,
    tariff::FUNCTION,
    transfer::FUNCTION,
    demand::shapes::FUNCTION,
    Function::by_hand("readDemand", |call| reply(demand::read_text(call.file, call.read(0), &mut Default::default()))),
    Function::by_hand("inspectDemand", |call| {
        reply(Ok(demand::inspect(&|found| demand::read_text(call.file, call.read(0), found))))
    }),
    Function::by_hand("catalog.list", |call| reply(call.catalog.search(call.read(0)))),
    Function::by_hand("catalog.get", |call| reply(call.catalog.get(call.tree(0).text().unwrap_or_default()))),
];
