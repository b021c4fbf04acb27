//! What an option holds and uses, month by month. Pricing sees nothing else of the work.

use super::book::Span;

use crate::units::Dec;

/// So many nodes for so many hours of a month.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub nodes: Dec,
    pub hours: Dec,
}

/// Equal months within one year.
#[derive(Clone)]
pub(crate) struct Period {
    pub span: Span,
    /// The part of each month in which the option is there at all.
    pub share: Dec,
    /// Those held, or on pay-as-you-go capacity the most at once.
    pub nodes: Dec,
    /// Node-hours of work in a month.
    pub busy: Dec,
    /// What pay-as-you-go capacity bills, lowest first.
    pub levels: Vec<Level>,
    /// The levels count whole calendar days already.
    pub is_whole_days: bool,
    pub egress: Dec,
    pub storage: Dec,
    /// What the servers held were bought for.
    pub hardware: Dec,
}

/// Nodes that are bought or reserved together.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub nodes: Dec,
    pub start: usize,
    /// When they go: at the end of their life or term, at the horizon, or when sold.
    pub end: usize,
}

/// What each busy node-hour of training brings with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct SideEffects {
    pub dataset_gb: Dec,
    pub gradient_gb: Dec,
    /// The job's parameters over its nodes.
    pub parameters: Dec,
}

#[derive(Default)]
pub(crate) struct Usage {
    pub periods: Vec<Period>,
    pub batches: Vec<Batch>,
    pub side_effects: SideEffects,
    /// Months until the option is there; absent when it is there from the start.
    pub arrives: Option<Dec>,
}

impl Period {
    pub fn new(span: Span, nodes: Dec, busy: Dec) -> Period {
        Period {
            span,
            share: Dec::ONE,
            nodes,
            busy,
            levels: Vec::new(),
            is_whole_days: false,
            egress: Dec::ZERO,
            storage: Dec::ZERO,
            hardware: Dec::ZERO,
        }
    }

    pub fn over(&self, from: usize, to: usize) -> Period {
        Period { span: Span { from, to }, ..self.clone() }
    }

    pub fn node_hours(&self) -> Dec {
        self.levels.iter().map(|level| level.nodes * level.hours).sum()
    }
}

impl Usage {
    pub fn as_needed(periods: Vec<Period>) -> Usage {
        Usage { periods, ..Usage::default() }
    }

    /// Buys nodes when the periods need them, each batch for `term` months. They stay until then, unless `sells`.
    pub fn held(needs: &[Period], term: usize, sells: bool) -> Usage {
        let (mut usage, mut live) = (Usage::default(), Vec::<Batch>::new());
        let horizon = needs.last().map_or(0, |need| need.span.to);
        for need in needs {
            let mut time = need.span.from - 1;
            while time < need.span.to {
                let mut excess =
                    live.iter().filter(|batch| batch.end > time).map(|batch| batch.nodes).sum::<Dec>() - need.nodes;
                for batch in &mut live {
                    let leaving = match batch.end > time {
                        true if sells => excess.clamp(Dec::ZERO, batch.nodes),
                        true => Dec::ZERO,
                        false => batch.nodes,
                    };
                    if leaving.is_positive() {
                        usage.batches.push(Batch { nodes: leaving, end: time, ..*batch });
                        batch.nodes = batch.nodes - leaving;
                        excess = if batch.end > time { excess - leaving } else { excess };
                    }
                }
                live.retain(|batch| batch.nodes.is_positive());
                if excess.is_negative() {
                    live.push(Batch { nodes: -excess, start: time, end: horizon.min(time + term) });
                }
                let until = live.iter().fold(need.span.to, |until, batch| until.min(batch.end));
                usage.periods.push(Period { nodes: need.nodes + excess.max(Dec::ZERO), ..need.over(time + 1, until) });
                time = until;
            }
        }
        usage.batches.append(&mut live);
        usage
    }

    pub fn most_nodes(&self) -> Dec {
        self.periods.iter().fold(Dec::ZERO, |most, period| most.max(period.nodes))
    }

    /// The sum over every month.
    pub fn total(&self, of: &dyn Fn(&Period) -> Dec) -> Dec {
        self.periods.iter().map(|period| of(period) * period.span.length().into()).sum()
    }

    /// Scales the first `months` months by `shares`: that of the month in which the option is there, and that of the
    /// work which it does.
    pub fn phase(&mut self, months: usize, shares: &dyn Fn(usize) -> (Dec, Dec)) {
        for period in std::mem::take(&mut self.periods) {
            let Span { from, to } = period.span;
            for month in from..=to.min(months) {
                let (mut early, (present, work)) = (period.over(month, month), shares(month));
                (early.share, early.busy, early.egress) = (present, early.busy * work, early.egress * work);
                for level in &mut early.levels {
                    level.hours = level.hours * work;
                }
                self.periods.extend(present.is_positive().then_some(early));
            }
            if to > months {
                self.periods.push(period.over(from.max(months + 1), to));
            }
        }
    }
}
