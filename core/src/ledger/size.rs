//! How many nodes steady work, a trace or a service takes on one option.

use super::book::Span;
use super::evaluate::{Context, Part};
use super::usage::{Level, Period, Usage};
use super::{year_end, year_of};

use crate::document::{Alternative, WorkloadKind};
use crate::issue::{Code, Result, refuse};
use crate::units::{Dec, Stated};

pub(super) const MOST_NODES: Dec = Dec::int(1_000_000);

/// Months with the same demand.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub span: Span,
    /// The demand over that of the first month.
    pub scale: Dec,
    /// The share of the work that is left after it has shrunk.
    pub left: Dec,
}

impl Context<'_> {
    pub fn segments(&self) -> Vec<Segment> {
        let (workload, mut segments, mut from) = (self.workload, Vec::new(), 1);
        let (shrinks_in, share) = workload
            .shrink
            .as_ref()
            .map_or((usize::MAX, Dec::ONE), |shrink| (shrink.month.count_or(1), shrink.share.value()));
        while from <= self.basis.horizon {
            let (left, last) = if from < shrinks_in { (Dec::ONE, shrinks_in - 1) } else { (share, usize::MAX) };
            let (left, last) = match self.setback {
                Some((month, _)) if from < month => (left, last.min(month - 1)),
                Some((_, share)) => (left * share, last),
                None => (left, last),
            };
            let span = Span { from, to: year_end(from).min(self.basis.horizon).min(last) };
            segments.push(Segment { span, scale: workload.growth.or_zero().compounded(year_of(from)) * left, left });
            from = span.to + 1;
        }
        segments
    }

    /// The whole nodes that the workload's accelerators or machines come to on that option.
    pub fn whole_nodes(&self, option: &Alternative, scale: Dec) -> Dec {
        match self.workload.machines {
            Some(machines) => machines.value() * scale,
            None => self.workload.gpus.value() * scale / option.gpus_per_node(),
        }
        .ceil()
    }

    /// Gives a period its share of the workload's egress and storage.
    pub fn with_data(&self, period: Period, share_of_work: Dec) -> Period {
        Period {
            egress: self.workload.egress.or_zero() * share_of_work,
            storage: self.workload.storage.or_zero() * share_of_work,
            ..period
        }
    }
}

impl Part<'_> {
    /// The usage of an option that does all the work.
    pub fn size(&self, context: &Context) -> Result<Usage> {
        let mut needs = Vec::new();
        for segment in context.segments() {
            let (least, mut period) = match context.workload.kind {
                Some(WorkloadKind::Inference) => self.serve(context, &segment),
                Some(WorkloadKind::Trace) => self.follow(context, &segment),
                _ => self.keep_up(context, &segment),
            };
            let stated = self.option.nodes.value();
            if stated < least && segment.span.from == 1 {
                refuse!(
                    self.at().key("nodes"),
                    Code::TooFewNodes,
                    "{stated} nodes cannot do the work, which needs {least}"
                );
            }
            if stated.is_defined() {
                period.nodes = (stated * segment.left).ceil().max(least);
            }
            if context.workload.kind == Some(WorkloadKind::Steady) && !self.option.holds_nodes() {
                period.levels = vec![Level { nodes: period.nodes, hours: (period.busy / period.nodes).or(Dec::ZERO) }];
            }
            needs.push(context.with_data(period, segment.left));
        }
        self.usage_for(needs, context)
    }

    /// Adds the spares, and buys or reserves what has to be held.
    pub fn usage_for(&self, mut needs: Vec<Period>, context: &Context) -> Result<Usage> {
        let option = self.option;
        for need in &mut needs {
            if option.spare_nodes.is_some() && need.nodes.is_positive() {
                need.nodes += option.spare_nodes.value();
                need.levels.iter_mut().for_each(|level| level.nodes += option.spare_nodes.value());
            }
            if need.nodes.partial_cmp(&MOST_NODES).is_none_or(|order| order.is_gt()) {
                refuse!(self.at(), Code::Limit, "the limit is {MOST_NODES} nodes, and the work needs more");
            }
        }
        let sells =
            option.sell_unneeded == Some(true) || option.plan.as_ref().is_some_and(|plan| plan.resale.is_some());
        let usage = if option.holds_nodes() {
            Usage::held(&needs, option.term(context.basis.horizon), sells)
        } else {
            Usage::as_needed(needs)
        };
        Ok(Usage { side_effects: self.pace.side_effects, ..usage })
    }

    /// A slower option runs longer, and takes more nodes only when the hours run out. Each returns the fewest nodes
    /// that can do the work as well.
    fn keep_up(&self, context: &Context, segment: &Segment) -> (Dec, Period) {
        let (whole, speed) = (context.whole_nodes(self.option, segment.scale), self.pace.net());
        let load = whole * context.utilization / speed;
        let nodes = load.ceil().max(whole.min((whole / speed).ceil()));
        (load.ceil(), Period::new(segment.span, nodes, load * context.basis.hours_per_month))
    }

    fn follow(&self, context: &Context, segment: &Segment) -> (Dec, Period) {
        let nodes = (context.prepared.curve.peak() * segment.scale / self.capacity()).ceil();
        (nodes, self.serve_band(context, &context.prepared.curve, segment, Dec::ZERO, nodes, Dec::ONE).0)
    }

    fn serve(&self, context: &Context, segment: &Segment) -> (Dec, Period) {
        let (workload, hours) = (context.workload, context.basis.hours_per_month);
        let nodes_for = |requests: Dec| {
            requests * segment.scale * workload.tokens_per_request.value()
                / (self.option.tokens_per_second_per_node.value() * self.pace.net())
        };
        let mean = workload.requests_per_second.value();
        let (load, peak) = (nodes_for(mean), nodes_for(workload.peak_requests_per_second.value_or(mean)).ceil());
        let nodes = if self.option.holds_nodes() { peak } else { load.ceil() };
        let levels =
            vec![Level { nodes: (self.option.nodes.value() * segment.left).ceil().max(nodes).or(nodes), hours }];
        (nodes, Period { levels, ..Period::new(segment.span, nodes, load * hours) })
    }
}
