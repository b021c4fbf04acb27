//! The demand that a cloud bill paid for.

use super::{Demand, DemandFormat, DemandOptions};
use crate::catalog::Catalog;
use crate::ingest::bill::{self, BillOptions};
use crate::issue::{Code, Result, refuse};
use crate::quantity::Dec;
use crate::reflect::{Draft, Items};

/// The work of the bill's scenario, which counts every type of GPU in one. A bill with no scenario has only their sum.
pub(super) fn read(parts: Vec<&[u8]>, options: &DemandOptions, catalog: &Catalog) -> Result<Demand> {
    check_no_choice(options)?;
    let request = BillOptions { date_order: options.date_order, months: None };
    let bill = bill::read(parts, Draft::faultless(request), catalog)?;
    if bill.hourly_gpus.iter().all(|gpus| gpus.is_zero()) {
        refuse!("", Code::Missing, "this bill shows no hours of GPUs");
    }
    let workload = bill.scenario.and_then(|scenario| scenario.workload).unwrap_or_default();
    let hourly: Vec<Dec> = match workload.hourly_gpus.items() {
        [] => bill.hourly_gpus.iter().copied().map(Dec::from).collect(),
        counted => counted.iter().filter_map(|gpus| gpus.to_decimal()).map(Dec::from).collect(),
    };
    let mut types = Vec::new();
    for accelerator in bill.machines.into_iter().filter_map(|machine| machine.accelerator) {
        if !types.contains(&accelerator) {
            types.push(accelerator);
        }
    }
    // These are about the scenario's options and months, which are no part of the demand.
    let of_the_scenario = [Code::Inferred.as_str(), Code::Period.as_str()];
    Demand {
        warnings: bill.warnings.into_iter().filter(|issue| !of_the_scenario.contains(&issue.code)).collect(),
        from: Some(bill.from),
        to: Some(bill.to),
        gpu_types: Some(types),
        accelerator: workload.accelerator,
        level: workload.level,
        ..Demand::new(DemandFormat::Bill, &hourly, hourly.iter().copied().sum())?
    }
    .with_trend()
}

/// A bill is taken whole.
fn check_no_choice(options: &DemandOptions) -> Result<()> {
    let stated = [
        ("/column", options.column.is_some()),
        ("/gaps", options.gaps.is_some()),
        ("/from", options.from.is_some()),
        ("/to", options.to.is_some()),
        ("/gpuType", options.gpu_type.is_some()),
        ("/unit", options.unit.is_some()),
        ("/fleet", options.fleet.is_some()),
        ("/sheet", options.sheet.is_some()),
    ];
    match stated.into_iter().find(|(_, is_stated)| *is_stated) {
        Some((path, _)) => refuse!(path, Code::NotApplicable, "does not apply to a cloud bill, which is read whole"),
        None => Ok(()),
    }
}
