//! Training runs: how long they take on an option, and what share of its costs they bear.

use super::book::{Ledger, Span};
use super::evaluate::{Context, Part};
use super::usage::{Level, Period, Usage};
use super::{Basis, year_end};

use crate::document::{Alternative, Charge, Driver};
use crate::issue::{Code, Result, refuse};
use crate::units::{Dec, Stated};

#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Without spares.
    pub nodes: Dec,
    /// The accelerators that it uses.
    pub gpus: Dec,
    /// Of one run.
    pub hours: Dec,
    /// From the first run's start to the last one's end.
    pub held: Dec,
    /// That, after the wait for the option.
    pub finish: Dec,
}

const SECONDS_PER_HOUR: Dec = Dec::int(3600);
const MOST_NODES: usize = 1_000_000;

impl<'a> Context<'a> {
    pub fn plan_run(&self, option: &'a Alternative, index: usize) -> Result<(Part<'a>, Run)> {
        let node_size = if self.workload.machines.is_some() { Dec::ONE } else { option.gpus_per_node() };
        let on_nodes = |nodes: Dec| self.run_on(option, index, nodes, nodes * node_size);
        let (deadline, at) = (self.workload.deadline.value(), format_args!("/options/{index}"));
        if option.nodes.value().is_zero() {
            refuse!(format_args!("{at}/nodes"), Code::TooFewNodes, "no nodes cannot do the work");
        }
        if option.nodes.is_some() {
            let (part, run) = on_nodes(option.nodes.value())?;
            if run.finish > deadline {
                refuse!(
                    format_args!("{at}/nodes"),
                    Code::TooFewNodes,
                    "on {} nodes it ends after {} hours, past the deadline of {deadline}",
                    run.nodes,
                    run.finish.round(1)
                );
            }
            return Ok((part, run));
        }
        if !deadline.is_defined() {
            return self.run_on(option, index, self.whole_nodes(option, Dec::ONE), self.reference_gpus());
        }
        let horizon_hours = self.basis.hours_per_month * self.basis.horizon.into();
        // Failures grow with the cluster, so more nodes are not always faster: go up in small steps, then bisect.
        let meets =
            |nodes: usize| match on_nodes(nodes.into()) {
                Err(error) if error.issues.iter().all(|issue| issue.code != "never-finishes") => Err(error),
                planned => Ok(planned
                    .is_ok_and(|(part, run)| part.pace.fits && run.finish <= deadline && run.held <= horizon_hours)),
            };
        let (mut low, mut high) = (0, 1);
        while !meets(high)? {
            if high == MOST_NODES {
                refuse!(
                    at,
                    Code::MissesDeadline,
                    "no number of nodes meets the deadline of {deadline} hours within the horizon"
                );
            }
            (low, high) = (high, (high + 1 + high / 8).min(MOST_NODES));
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if meets(middle)? { &mut high } else { &mut low }) = middle;
        }
        on_nodes(high.into())
    }

    fn run_on(&self, option: &'a Alternative, index: usize, nodes: Dec, gpus: Dec) -> Result<(Part<'a>, Run)> {
        let (workload, part) = (self.workload, self.part(option, option, [index, 0], gpus)?);
        let hours = self.effort
            * match workload.tokens {
                Some(tokens) => {
                    tokens.value() / (part.pace.tokens_per_second * part.pace.goodput * gpus * SECONDS_PER_HOUR)
                }
                None => workload.duration.value() * self.reference_gpus() / (gpus * part.pace.net()),
            };
        let runs = workload.runs.or_one();
        let held = hours * runs + workload.idle_between_runs.or_zero() * (runs - Dec::ONE);
        Ok((part, Run { nodes, gpus, hours, held, finish: option.wait() + held }))
    }
}

/// Egress and storage are the run's own, on any capacity.
fn follows_the_run(charge: &Charge) -> bool {
    matches!(charge.counts(), Some(Driver::Gb | Driver::GbMonth))
}

impl Run {
    pub fn price(&self, context: &Context, part: &Part, ledger: &mut Ledger) -> Result<Usage> {
        let (option, Basis { hours_per_month, horizon, .. }) = (part.option, context.basis);
        let (horizon_hours, held) = (hours_per_month * horizon.into(), self.held.round(1));
        if self.held.significant(20).partial_cmp(&horizon_hours).is_none_or(|order| order.is_gt()) {
            refuse!(
                part.at(),
                Code::LongerThanHorizon,
                "the work takes {held} hours, and the horizon has {horizon_hours}; add nodes, or raise \"months\""
            );
        }
        let mut usage = Usage::as_needed(self.months(context));
        usage.side_effects = part.pace.side_effects;
        let reads = context.workload.epochs.or_one() / self.hours + part.pace.interruptions_per_hour;
        usage.side_effects.dataset_gb = (context.workload.dataset.value() * reads / self.nodes).or(Dec::ZERO);
        if !option.is_committed() {
            usage = Usage { side_effects: usage.side_effects, ..part.usage_for(usage.periods, context)? };
            part.price(context, &mut usage, &|_| true, ledger)?;
            return Ok(usage);
        }

        let busy_hours = hours_per_month * option.utilization.or_one();
        let share = self.held / (busy_hours * horizon.into());
        if share.significant(20) > Dec::ONE {
            refuse!(
                part.at().key("utilization"),
                Code::OutOfRange,
                "these runs alone keep it {} busy",
                (self.held / horizon_hours).percent()
            );
        }
        let years = (1..=horizon).step_by(12).map(|from| Span { from, to: year_end(from).min(horizon) });
        let levels = vec![Level { nodes: self.nodes, hours: busy_hours }];
        let needs = years
            .map(|span| Period { levels: levels.clone(), ..Period::new(span, self.nodes, self.nodes * busy_hours) });
        let mut all_work = part.usage_for(needs.collect(), context)?;
        part.price(context, &mut all_work, &|charge| !follows_the_run(charge), ledger)?;
        let shares: Vec<Dec> = usage.periods.iter().map(|month| month.share / option.utilization.or_one()).collect();
        ledger.keep_shares(&shares, horizon);
        part.price_charges(context, &usage, ledger.cells.len(), &follows_the_run, ledger)?;
        Ok(all_work)
    }

    /// One period for each month that the runs last. A run's egress falls in the month in which it ends.
    fn months(&self, context: &Context) -> Vec<Period> {
        let (workload, hours_per_month) = (context.workload, context.basis.hours_per_month);
        let (runs, idle) = (workload.runs.or_one(), workload.idle_between_runs.or_zero());
        let count = (self.held / hours_per_month).ceil().count().clamp(1, context.basis.horizon);
        let (mut periods, mut done) = (Vec::new(), Dec::ZERO);
        for month in 1..=count {
            let hours = (self.held - hours_per_month * (month - 1).into()).min(hours_per_month);
            let ended = if month == count {
                runs
            } else {
                ((hours_per_month * month.into() + idle) / (self.hours + idle)).floor()
            };
            let busy = (self.nodes * hours * (self.hours * runs / self.held)).or(Dec::ZERO);
            let mut period = context.with_data(Period::new(Span::at(month), self.nodes, busy), Dec::ONE);
            (period.share, period.egress, done) = (hours / hours_per_month, period.egress * (ended - done), ended);
            period.levels = vec![Level { nodes: self.nodes, hours }];
            periods.extend(hours.is_positive().then_some(period));
        }
        periods
    }
}
