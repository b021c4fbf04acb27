//! The utilization at which two options cost the same, and the month in which one pays back.

use rust_decimal::Decimal;

use crate::ledger::book::Role;
use crate::ledger::evaluate::{Context, Outcome};

use crate::choice::apply;
use crate::document::{Driver, PlanKind, WorkloadKind};
use crate::record::output;
use crate::units::{Dec, Stated};

/// Where an option that commits money draws level with another.
#[apply(output)]
pub struct BreakEven {
    /// The one that commits money.
    pub option: String,
    /// The other.
    pub against: String,
    /// For steady work, the highest at which the two have the same present value.
    pub utilization: Option<Decimal>,
    /// When its cash spent falls below the other's for good, leaving out the final resale.
    pub months: Option<Decimal>,
}

const GRID_STEPS: usize = 16;
/// Past this many, the utilizations at which nodes are added lie too close to matter.
const MOST_NODE_STEPS: usize = 64;
/// The cells that refining all the crossings may price.
const REFINING_BUDGET: usize = 20_000_000;
const MOST_REFINEMENTS: usize = 40;

pub(super) fn pairs(context: &Context, outcomes: &[Outcome]) -> Vec<BreakEven> {
    let horizon = context.basis.horizon;
    let spent: Vec<Vec<Dec>> = outcomes.iter().map(|outcome| cash_before_final_resale(outcome, horizon)).collect();
    let (mut curves, mut pairs) = (None, Vec::new());
    for (index, (outcome, own)) in outcomes.iter().zip(&spent).enumerate() {
        if context.commits(outcome) != Ok(true) {
            continue;
        }
        for (other, theirs) in spent.iter().enumerate().filter(|(other, _)| *other != index) {
            let utilization = match context.workload.kind {
                Some(WorkloadKind::Steady) => {
                    curves.get_or_insert_with(|| Curves::new(context, outcomes)).crossing(index, other)
                }
                _ => Dec::UNDEFINED,
            };
            let months = if outcome.run.is_some() { Dec::UNDEFINED } else { payback(own, theirs) };
            pairs.push(BreakEven {
                option: context.name_of(index),
                against: context.name_of(other),
                utilization: utilization.ratio(),
                months: months.ratio(),
            });
        }
    }
    pairs
}

fn cash_before_final_resale(outcome: &Outcome, horizon: usize) -> Vec<Dec> {
    outcome.ledger.cash(0, horizon, &|cell| cell.role != Role::Resale || cell.span.from < horizon)
}

fn payback(own: &[Dec], theirs: &[Dec]) -> Dec {
    let (mut excess, mut month) = (Dec::ZERO, Dec::ZERO);
    for (time, (own, theirs)) in own.iter().zip(theirs).enumerate() {
        let step = *own - *theirs;
        let before = excess;
        excess += step;
        if time > 0 && !before.is_negative() && excess.is_negative() {
            month = Dec::from(time - 1) - before / step;
        }
    }
    if excess.is_negative() { month } else { Dec::UNDEFINED }
}

/// Each option's present value at a number of utilizations, highest first.
struct Curves<'a> {
    context: &'a Context<'a>,
    points: Vec<(Dec, Vec<Dec>)>,
    refinements: usize,
}

impl<'a> Curves<'a> {
    fn new(context: &'a Context<'a>, outcomes: &[Outcome]) -> Self {
        let are_straight = outcomes.iter().all(is_straight);
        let steps = if are_straight { 1 } else { GRID_STEPS };
        let mut grid: Vec<Dec> = (0..=steps).map(|step| Dec::from(step) / steps.into()).collect();
        if !are_straight {
            add_node_steps(context, outcomes, &mut grid);
        }
        grid.sort_by(|a, b| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
        let cells: usize = outcomes.iter().map(|outcome| outcome.ledger.cells.len() + 1).sum();
        let refinements =
            if are_straight { 0 } else { (REFINING_BUDGET / (2 * cells) / outcomes.len()).min(MOST_REFINEMENTS) };
        let mut curves = Curves { context, points: Vec::new(), refinements };
        for utilization in grid {
            let known = |outcome: &Outcome| Some(outcome.present_value).filter(|_| utilization == context.utilization);
            let values = outcomes
                .iter()
                .enumerate()
                .map(|(index, outcome)| known(outcome).unwrap_or_else(|| curves.value(index, utilization)));
            curves.points.push((utilization, values.collect()));
        }
        curves
    }

    /// Undefined where the option cannot do that much work.
    fn value(&self, index: usize, utilization: Dec) -> Dec {
        Context { utilization, ..*self.context }
            .evaluate(index, false)
            .map_or(Dec::UNDEFINED, |outcome| outcome.present_value)
    }

    fn crossing(&self, option: usize, other: usize) -> Dec {
        let mut above: Option<(Dec, Dec)> = None;
        for (utilization, values) in &self.points {
            let gap = values.get(option).zip(values.get(other)).map_or(Dec::UNDEFINED, |(own, theirs)| *own - *theirs);
            match above {
                _ if gap.is_zero() => return *utilization,
                _ if !gap.is_defined() => {}
                Some(high) if high.1.is_negative() != gap.is_negative() => {
                    let gap_at = |utilization: Dec| self.value(option, utilization) - self.value(other, utilization);
                    return refine((*utilization, gap), high, self.refinements, &gap_at);
                }
                _ => above = Some((*utilization, gap)),
            }
        }
        Dec::UNDEFINED
    }
}

/// Narrows a change of sign between two points, each an input and its gap. It alternates the secant, which lands on
/// a straight stretch at once, with bisection, which finds a step.
fn refine(mut near: (Dec, Dec), mut far: (Dec, Dec), rounds: usize, gap_at: &dyn Fn(Dec) -> Dec) -> Dec {
    let secant = |near: (Dec, Dec), far: (Dec, Dec)| near.0 + (far.0 - near.0) * (near.1 / (near.1 - far.1));
    let noise = (near.1 - far.1).abs() * Dec::scaled(1, 7);
    for round in 0..rounds {
        let input = if round < 2 { secant(near, far) } else { (near.0 + far.0) / Dec::int(2) }.significant(14);
        let gap = gap_at(input);
        if !gap.is_defined() || gap.abs() <= noise {
            return input;
        }
        *(if gap.is_negative() == near.1.is_negative() { &mut near } else { &mut far }) = (input, gap);
    }
    secant(near, far)
}

/// Whether the cost rises in a straight line with utilization.
fn is_straight(outcome: &Outcome) -> bool {
    outcome.parts.iter().all(|sized| {
        let (part, option) = (&sized.part, sized.part.option);
        let bends = option.any_charge(&|charge| {
            let follows_use = match charge.counts() {
                Some(Driver::NodeHour | Driver::GpuHour | Driver::Kwh) => true,
                Some(Driver::NodeMonth) => !option.holds_nodes(),
                _ => {
                    charge.traffic.is_some()
                        || charge.checkpoints.is_some()
                        || (charge.of.is_some() && charge.per.is_none())
                }
            };
            follows_use && !charge.is_linear()
        });
        let has_plain_plan =
            matches!(option.plan_kind(), None | Some(PlanKind::OnDemand | PlanKind::Spot | PlanKind::Reserved))
                && option.plan.as_ref().is_none_or(|plan| plan.sustained_use.is_none());
        let has_minimum = option.facility.as_ref().is_some_and(|card| card.minimum.is_some());
        part.whole.parts.is_none()
            && option.nodes.is_none()
            && part.pace.net() >= Dec::ONE
            && has_plain_plan
            && !has_minimum
            && !bends
    })
}

/// A cost jumps where a node is added, so both sides of each such step are looked at.
fn add_node_steps(context: &Context, outcomes: &[Outcome], grid: &mut Vec<Dec>) {
    let (start, hair) = (grid.len(), Dec::scaled(1, 11));
    for sized in outcomes.iter().flat_map(|outcome| &outcome.parts).filter(|sized| sized.part.whole.parts.is_none()) {
        let (option, speed) = (sized.part.option, sized.part.pace.net());
        for segment in context.segments() {
            let whole = context.whole_nodes(option, segment.scale);
            let first = option.nodes.value_or(whole).count();
            for nodes in (first..(whole / speed).ceil().count()).rev().take(MOST_NODE_STEPS) {
                let step = (Dec::from(nodes) * speed / whole / hair).floor() * hair;
                if (option.holds_nodes() || option.nodes.is_some())
                    && !grid.contains(&step)
                    && grid.len() - start < 2 * MOST_NODE_STEPS
                {
                    grid.extend([step, (step + hair).min(Dec::ONE)]);
                }
            }
        }
    }
}
