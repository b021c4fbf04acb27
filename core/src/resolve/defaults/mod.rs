//! The defaults of the current format. The rules are those of docs/reference/defaults.md.
//!
//! These need no catalog, and give the same scenario when they are applied again. So a what-if can apply them after it
//! has changed a figure.

mod assumed;
mod table;

pub(crate) use assumed::Assumes;
pub use table::AssumptionKind;
pub(crate) use table::{Country, DefaultRow, ProviderLimits};

use crate::document::{Accelerator, Alternative, FinancingKind, Plan, PlanKind, Scenario, Workload, WorkloadKind};
use crate::quantity::{Dec, Quantity};
use crate::reflect::Items;
use crate::units::{Count, Stated};

/// The platform that the workload is written for, unless its accelerator has another.
const USUAL_PLATFORM: &str = "cuda";

pub(crate) fn apply(scenario: &mut Scenario) {
    if scenario.is_format_1() {
        return;
    }
    scenario.default_if(true, AssumptionKind::DiscountRate);
    let is_ongoing = scenario.workload.as_ref().is_some_and(is_ongoing);
    scenario.default_if(false, AssumptionKind::AtHorizon);
    scenario.assume_row_if(true, DefaultRow::variant(AssumptionKind::AtHorizon, if is_ongoing { "" } else { "done" }));
    let Scenario { workload: Some(workload), options, accelerators, .. } = scenario else { return };
    demand(workload);
    live_traffic(workload, options.items_mut());
    for option in options.items_mut() {
        port(option, workload, accelerators.items());
        for piece in option.parts_or_self_mut() {
            resale(piece);
            failures_and_interruptions(piece, workload);
            host(piece);
            block(piece, workload);
            let is_alone = workload.is_runs_or_batch() && piece.is_committed() && piece.utilization.is_none();
            piece.default_if(is_alone, AssumptionKind::Shared);
        }
    }
}

/// Whether the value at `path` can decide which defaults apply. For any other figure, only its presence matters.
pub(crate) fn depend_on(path: &str) -> bool {
    ["/shrink/share", "/offer/gpus", "/largestJob"].iter().any(|key| path.ends_with(key))
        || path.contains("/hourlyGpus/")
}

/// Whether the workload continues after the horizon: it is not done once, and does not shrink to nothing.
fn is_ongoing(workload: &Workload) -> bool {
    let stops = workload.shrink.as_ref().is_some_and(|shrink| !shrink.share.number().is_some_and(Dec::is_positive));
    !workload.is_done_once() && !stops
}

fn demand(workload: &mut Workload) {
    let kind = workload.shape_of_work();
    workload.default_if(kind == WorkloadKind::Steady, AssumptionKind::Utilization);
    workload.default_if(workload.peak_requests_per_second.is_some(), AssumptionKind::Scaling);
    workload.default_if(false, AssumptionKind::Level);
    workload.default_if(false, AssumptionKind::JobSize);
    if kind != WorkloadKind::Trace {
        return;
    }
    workload.default_if(workload.drift().is_some_and(|drift| drift.latest.is_positive()), AssumptionKind::Level);
    if let (None, Some(largest)) = (workload.job_gpus, workload.largest_job.number().filter(|gpus| gpus.is_positive()))
    {
        workload.job_gpus = Some(Count::of(largest.ceil()));
        workload.remember("jobGpus");
    }
}

/// A stated rate is taken as it is, so where one option has such a rate, each of the others gets the target load.
fn live_traffic(workload: &mut Workload, options: &mut [Alternative]) {
    let has_target = workload.is_live_traffic() && workload.saturated != Some(true);
    let hosted = || options.iter().flat_map(Alternative::parts_or_self).filter(|piece| piece.api.is_none());
    let applies = has_target && hosted().any(Alternative::has_modelled_rate);
    workload.default_if(applies, AssumptionKind::LatencyTarget);
    workload.default_if(applies && hosted().all(Alternative::has_modelled_rate), AssumptionKind::TargetLoad);
    for piece in options.iter_mut().flat_map(Alternative::parts_or_self_mut) {
        piece.default_if(
            applies && workload.target_load.is_none() && piece.has_modelled_rate(),
            AssumptionKind::TargetLoad,
        );
    }
}

fn resale(piece: &mut Alternative) {
    let is_leased = piece.financing.as_ref().is_some_and(|financing| financing.kind == Some(FinancingKind::Lease));
    let has_no_residual = piece.server.is_some() && piece.residual_value.is_none() && piece.residual_share.is_none();
    // A stated life with no residual value means straight-line depreciation to zero.
    let loses_value = piece.life_months.is_none() || piece.value_loss.is_some() || is_leased;
    piece.default_if(has_no_residual && loses_value, AssumptionKind::ValueLoss);
    piece.default_if(has_no_residual && piece.value_loss.is_some() && !is_leased, AssumptionKind::Life);
    if piece.spare_nodes.is_some() {
        piece.default_if(false, AssumptionKind::Spares);
    }
}

/// Fills in the default overhead, failures and spot interruptions. A measured run already includes the user's overhead,
/// but no failures.
fn failures_and_interruptions(piece: &mut Alternative, workload: &Workload) {
    let has_modelled_hours = workload.tokens.is_some() && workload.machines.is_none() && piece.has_modelled_rate();
    piece.default_if(has_modelled_hours && workload.measured.is_none(), AssumptionKind::Overhead);
    piece.default_if(has_modelled_hours, AssumptionKind::Failures);
    piece.default_if(piece.plan_kind() == Some(PlanKind::Spot), AssumptionKind::Interruptions);
}

fn host(piece: &mut Alternative) {
    let is_one_of_eight = piece.offer.as_ref().is_some_and(|offer| {
        offer.gpus.is(Dec::ONE) && offer.accelerator.as_deref().is_some_and(table::comes_eight_to_a_board)
    });
    piece.default_if(is_one_of_eight, AssumptionKind::GpusPerHost);
}

fn block(piece: &mut Alternative, workload: &Workload) {
    let rule = piece.provider().and_then(ProviderLimits::of).and_then(|limits| limits.block_by_the_day_up_to);
    let is_a_block = |plan: &&mut Plan| plan.kind == Some(PlanKind::CapacityBlock) && workload.is_runs_or_batch();
    if let Some(plan) = piece.plan.as_mut().filter(is_a_block) {
        plan.by_the_day_up_to = plan.by_the_day_up_to.or(rule);
    }
}

/// Whether the accelerator of an option or a part runs other software than the work is written for.
pub(crate) fn needs_a_port(piece: &Alternative, workload: &Workload, accelerators: &[Accelerator]) -> bool {
    foreign_platform(piece, workload, accelerators).is_some()
}

/// The platform of the option's accelerator, in lower case, if it differs from the workload's.
fn foreign_platform(piece: &Alternative, workload: &Workload, accelerators: &[Accelerator]) -> Option<String> {
    let platform = |id: Option<&str>| {
        let is_it = |known: &&Accelerator| {
            known.id.as_deref().zip(id).is_some_and(|(known, id)| known.eq_ignore_ascii_case(id))
        };
        accelerators.iter().find(is_it)?.platform.as_deref()
    };
    let written_for = platform(workload.accelerator.as_deref()).unwrap_or(USUAL_PLATFORM);
    let own = platform(piece.accelerator()).filter(|own| !own.eq_ignore_ascii_case(written_for))?;
    workload.machines.is_none().then(|| own.to_ascii_lowercase())
}

/// Fills in one default porting effort per platform. The mix pays for it if several parts need that same port.
/// Otherwise the first part on each platform pays, if that part is used.
fn port(option: &mut Alternative, workload: &Workload, accelerators: &[Accelerator]) {
    let variant = if workload.shape_of_work() == WorkloadKind::Inference { "serving" } else { "" };
    let usual = DefaultRow::variant(AssumptionKind::Port, variant);
    let platforms: Vec<_> =
        option.parts_or_self().iter().map(|piece| foreign_platform(piece, workload, accelerators)).collect();
    let foreign: Vec<&String> = platforms.iter().flatten().collect();
    let is_one_port =
        foreign.len() >= platforms.len().clamp(1, 2) && foreign.windows(2).all(|pair| pair.first() == pair.last());
    let is_stated_on_a_part = option.parts.items().iter().any(|part| part.porting.is_some());
    option.assume_row_if(is_one_port && !is_stated_on_a_part, usual);
    let mut ported: Vec<&String> = if option.porting.is_some() { foreign } else { Vec::new() };
    let parts = option.parts.items().iter().zip(&platforms);
    let is_stated = |part: &Alternative| part.porting.is_some() && !part.assumes("porting/engineerWeeks");
    ported.extend(parts.filter(|(part, _)| is_stated(part)).filter_map(|(_, platform)| platform.as_ref()));
    for (part, platform) in option.parts.items_mut().iter_mut().zip(&platforms) {
        part.assume_row_if(platform.as_ref().is_some_and(|platform| !ported.contains(&platform)), usual);
        ported.extend(platform);
    }
}
