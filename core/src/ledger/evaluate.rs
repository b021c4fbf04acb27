//! Sizes and prices one option of a resolved scenario.

use std::fmt::{self, Display};

use super::book::{Ledger, Role, Span};
use super::charges::Billing;
use super::curve::Curve;
use super::mix::Mix;
use super::onboarding::{self, Handover};
use super::pace::{Pace, Runner};
use super::racks::Fit;
use super::training::Run;
use super::usage::{Period, Usage};
use super::{Basis, own, rent};
use crate::formulas::finance::Discounting;

use crate::document::{Alternative, Charge, Driver, Scenario, Workload, WorkloadKind};
use crate::issue::{Code, Issues, Path, Result, refuse};
use crate::record::Items;
use crate::units::{Dec, Exchange, Stated};

/// What takes long to work out, and seldom changes from one evaluation to the next.
pub(crate) struct Prepared {
    pub discounting: Discounting,
    pub curve: Curve,
    exchange: Exchange<'static>,
}

impl Prepared {
    pub fn new(scenario: &Scenario) -> Prepared {
        let hourly = scenario.workload.iter().flat_map(|workload| workload.hourly_gpus.items());
        Prepared {
            exchange: scenario.exchange().with_rates(None),
            discounting: Prepared::discounting(scenario),
            curve: Curve::of_hours(hourly.map(Stated::value).collect()),
        }
    }

    pub fn discounting(scenario: &Scenario) -> Discounting {
        Discounting::new(scenario.discount_rate.or_zero(), scenario.months.count_or(1))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub scenario: &'a Scenario,
    pub workload: &'a Workload,
    pub basis: Basis<'a>,
    pub prepared: &'a Prepared,
    /// The workload's, unless a break-even is being sought.
    pub utilization: Dec,
    /// Multiplies a run's hours, for the ends of the speed model's range.
    pub effort: Dec,
    /// The demand on each part of a mix in each segment, where a routing policy has shared it out already.
    pub lanes: Option<&'a [Vec<Curve>]>,
    /// The first committed part of a mix holds this share of each year's peak, where it is not to be sized by cost.
    pub holds: Option<Dec>,
    /// A month, and the share of the planned work that is left from then on.
    pub setback: Option<(usize, Dec)>,
}

/// Where a part stands in the scenario.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    option: usize,
    part: Option<usize>,
}

/// An option that is not a mix, or one part of a mix.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub option: &'a Alternative,
    /// The mix, or the option itself.
    pub whole: &'a Alternative,
    pub address: Address,
    pub pace: Pace,
    /// The size of the job that the pace is for.
    pub gpus: Dec,
    /// The accelerators of a node, or 1 where the work counts machines.
    pub node_size: Dec,
}

pub(crate) struct SizedPart<'a> {
    pub part: Part<'a>,
    pub usage: Usage,
    /// Its weight among the parts.
    pub work: Dec,
}

impl SizedPart<'_> {
    /// The most that it holds, without spares.
    pub fn working_nodes(&self) -> Dec {
        (self.usage.most_nodes() - self.part.option.spare_nodes.or_zero()).max(Dec::ZERO)
    }
}

pub(crate) struct Outcome<'a> {
    pub ledger: Ledger,
    pub parts: Vec<SizedPart<'a>>,
    pub run: Option<Run>,
    pub total: Dec,
    pub present_value: Dec,
}

impl<'a> Context<'a> {
    pub fn new(scenario: &'a Scenario, prepared: &'a Prepared) -> Result<Context<'a>> {
        let Some(workload) = &scenario.workload else {
            refuse!("/workload", Code::Missing, "\"workload\" is required")
        };
        let basis = Basis {
            exchange: prepared.exchange.with_rates(scenario.exchange_rates.as_ref()),
            hours_per_month: scenario.hours_per_month.value(),
            horizon: scenario.months.count_or(1),
        };
        Ok(Context {
            scenario,
            workload,
            basis,
            prepared,
            utilization: workload.utilization.or_one(),
            effort: Dec::ONE,
            lanes: None,
            holds: None,
            setback: None,
        })
    }

    pub fn options(&self) -> &'a [Alternative] {
        self.scenario.options.items()
    }

    /// The size of the job at speed 1.
    pub fn reference_gpus(&self) -> Dec {
        let Workload { job_gpus, gpus, machines, .. } = self.workload;
        job_gpus.or(*machines).value_or(gpus.value_or(self.prepared.curve.peak().ceil()))
    }

    /// `indexes` are the option's and, in a mix, the part's.
    pub fn part(
        &self,
        option: &'a Alternative,
        whole: &'a Alternative,
        indexes: [usize; 2],
        gpus: Dec,
    ) -> Result<Part<'a>> {
        let [index, part] = indexes;
        let address = Address { option: index, part: whole.parts.is_some().then_some(part) };
        let node_size = if self.workload.machines.is_some() { Dec::ONE } else { option.gpus_per_node() };
        Ok(Part { option, whole, address, gpus, node_size, pace: self.pace(option, whole, &address, gpus, None)? })
    }

    pub fn pace(
        &self,
        option: &Alternative,
        whole: &Alternative,
        address: &Address,
        gpus: Dec,
        warnings: Option<&mut Issues>,
    ) -> Result<Pace> {
        let (scenario, workload, at) = (self.scenario, self.workload, &Path::Start(address));
        Runner { scenario, workload, option, whole, reference_gpus: self.reference_gpus(), gpus, at }.pace(warnings)
    }

    pub fn evaluate(&self, index: usize, explains: bool) -> Result<Outcome<'a>> {
        let at = format_args!("/options/{index}");
        let Some(option) = self.options().get(index) else { refuse!(at, Code::Missing, "there is no such option") };
        let (basis, mut ledger) = (&self.basis, Ledger::new(self.basis.exchange.decimals, explains));
        let (mut parts, mut run, mut months) = (Vec::new(), None, Dec::from(basis.horizon));
        ledger.enter(&at, &"", "");
        if self.workload.kind == Some(WorkloadKind::Training) {
            let (part, planned) = self.plan_run(option, index)?;
            parts.push(SizedPart { part, usage: planned.price(self, &part, &mut ledger)?, work: Dec::ONE });
            (run, months) = (Some(planned), planned.held / basis.hours_per_month);
        } else if option.parts.is_some() {
            parts = self.price_mix(option, index, &mut ledger)?;
        } else {
            let part = self.part(option, option, [index, 0], self.reference_gpus())?;
            let mut usage = part.size(self)?;
            part.price_phased(self, &mut usage, &mut ledger)?;
            parts.push(SizedPart { part, usage, work: Dec::ONE });
        }
        onboarding::price(basis, option, months, &mut ledger);
        self.price_bridge(option, &mut ledger)?;
        let (total, present_value) = ledger.sums(&self.prepared.discounting, basis.horizon);
        if !(total.is_within_limit() && present_value.is_within_limit())
            || (explains && !ledger.cells.iter().all(|cell| cell.amount.is_within_limit()))
        {
            refuse!(at, Code::Limit, "a computed amount passes the limit of 10^24; check the sizes, rates and growth");
        }
        Ok(Outcome {
            ledger,
            parts,
            run,
            total: basis.exchange.round(total),
            present_value: basis.exchange.round(present_value),
        })
    }

    fn price_mix(&self, whole: &'a Alternative, index: usize, ledger: &mut Ledger) -> Result<Vec<SizedPart<'a>>> {
        let mut parts = Vec::new();
        for (position, option) in whole.pieces().iter().enumerate() {
            parts.push(self.part(option, whole, [index, position], self.reference_gpus())?);
        }
        let steady = Curve::steady(self.workload.gpus.value_or(self.workload.machines.value()), self.utilization);
        let curve = if self.workload.kind == Some(WorkloadKind::Trace) { &self.prepared.curve } else { &steady };
        let (mix, at) = (Mix::new(self, &parts, curve), Address { option: index, part: None });
        let mut sized = Vec::new();
        let slots = match self.holds {
            _ if self.lanes.is_some() => vec![mix.side_by_side()],
            Some(share) => mix.following(share, &Path::Start(&at))?,
            None => vec![mix.cheapest(&Path::Start(&at))?],
        };
        let alone = parts.iter().position(|part| part.option.holds_nodes()).filter(|_| self.holds == Some(Dec::ONE));
        for (position, part) in parts.iter().enumerate() {
            let slot_in = |segment: usize| {
                slots.get(segment).or(slots.last()).and_then(|slots| slots.get(position)).copied().unwrap_or_default()
            };
            let lane = self.lanes.and_then(|lanes| lanes.get(position));
            let (mut usage, work) = match alone {
                Some(only) if only == position => (part.size(self)?, Dec::ONE),
                Some(_) => (Usage::default(), Dec::ZERO),
                None => mix.usage(part, &|segment| {
                    (slot_in(segment), lane.and_then(|lane| lane.get(segment).or(lane.last())).unwrap_or(curve))
                })?,
            };
            if !usage.periods.is_empty() {
                ledger.enter(&part.address, &format_args!("parts/{position}/"), part.option.title());
                part.price_phased(self, &mut usage, ledger)?;
            }
            sized.push(SizedPart { part: *part, usage, work });
        }
        ledger.enter(&at, &"", "");
        let periods = mix
            .segments
            .iter()
            .map(|segment| self.with_data(Period::new(segment.span, Dec::ZERO, Dec::ZERO), segment.left));
        let usage = Usage::as_needed(periods.collect());
        Billing {
            basis: &self.basis,
            option: whole,
            usage: &usage,
            fit: Fit::default(),
            start: 0,
            wants: &|_| true,
            at: &Path::Start(&at),
        }
        .price(ledger)?;
        Ok(sized)
    }

    fn price_bridge(&self, option: &Alternative, ledger: &mut Ledger) -> Result<()> {
        let Some(handover) = Handover::of(option, &self.basis) else { return Ok(()) };
        let index = self.scenario.option_named(option.bridge.as_deref().unwrap_or_default());
        let months = handover.months(self.basis.horizon);
        let Some((index, bridge)) =
            index.and_then(|index| Some((index, self.options().get(index)?))).filter(|_| months > 0)
        else {
            return Ok(());
        };
        let meanwhile = Context { basis: Basis { horizon: months, ..self.basis }, ..*self };
        let part = meanwhile.part(bridge, bridge, [index, 0], self.reference_gpus())?;
        let mut usage = part.size(&meanwhile)?;
        usage.phase(months, &|month| handover.on_bridge(month));
        ledger.enter(&part.address, &"bridge/", "Bridge");
        part.price(&meanwhile, &mut usage, &|_| true, ledger)
    }

    pub fn commits(&self, outcome: &Outcome) -> Result<bool> {
        Ok(outcome.parts.iter().any(|sized| sized.part.option.is_committed()) || self.committed(outcome)?.is_positive())
    }

    /// What choosing the option obliges you to pay: its first nodes, left unused to the end of their first term,
    /// before any resale. Pay-as-you-go capacity obliges only what is paid at the start.
    pub fn committed(&self, outcome: &Outcome) -> Result<Dec> {
        let decimals = self.basis.exchange.decimals;
        let is_any_committed = outcome.parts.iter().any(|sized| sized.part.option.is_committed());
        let paid_at_start = outcome.ledger.cash(0, 0, &|cell| !is_any_committed || cell.role == Role::Porting);
        let mut sum = paid_at_start.first().copied().unwrap_or_default();
        for SizedPart { part, usage, .. } in outcome.parts.iter().filter(|sized| sized.part.option.is_committed()) {
            let Some(nodes) = usage.periods.first().map(|period| period.nodes) else { continue };
            let term = part.option.term(self.basis.horizon);
            let horizon = term.min(self.basis.horizon);
            let first_term = Context { basis: Basis { horizon, ..self.basis }, ..*self };
            let idle = [Period::new(Span { from: 1, to: horizon }, nodes, Dec::ZERO)];
            let (mut usage, mut ledger) = (Usage::held(&idle, term, false), Ledger::new(decimals, false));
            let is_fixed =
                |charge: &Charge| !matches!(charge.counts(), Some(Driver::Kwh | Driver::Gb | Driver::GbMonth));
            part.price(&first_term, &mut usage, &is_fixed, &mut ledger)?;
            sum += ledger.cash(0, horizon, &|cell| cell.role != Role::Resale).into_iter().sum();
        }
        Ok(sum.round(decimals))
    }
}

impl Part<'_> {
    pub fn at(&self) -> Path<'_> {
        Path::Start(&self.address)
    }

    /// Prices work that goes on over the horizon, and moves here from a bridge where there is one.
    pub fn price_phased(&self, context: &Context, usage: &mut Usage, ledger: &mut Ledger) -> Result<()> {
        if let Some(handover) = Handover::of(self.whole, &context.basis) {
            usage.phase(handover.months(context.basis.horizon), &|month| handover.on_option(month));
            usage.arrives = Some(handover.arrives);
        }
        self.price(context, usage, &|_| true, ledger)?;
        if self.address.part.is_some() {
            onboarding::price(&context.basis, self.option, context.basis.horizon.into(), ledger);
        }
        Ok(())
    }

    pub fn price(
        &self,
        context: &Context,
        usage: &mut Usage,
        wants: &dyn Fn(&Charge) -> bool,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let start = ledger.cells.len();
        if self.option.server.is_some() {
            own::price(&context.basis, self.option, usage, ledger);
        } else {
            rent::price(
                &context.basis,
                self.option,
                usage,
                context.workload.kind == Some(WorkloadKind::Training),
                ledger,
            );
        }
        self.price_charges(context, usage, start, wants, ledger)
    }

    pub fn price_charges(
        &self,
        context: &Context,
        usage: &Usage,
        start: usize,
        wants: &dyn Fn(&Charge) -> bool,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let (option, at) = (self.option, &self.at());
        let fit = Fit::new(option.server.as_ref(), option.facility.as_ref(), at)?;
        Billing { basis: &context.basis, option, usage, fit, start, wants, at }.price(ledger)
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "/options/{}", self.option)?;
        self.part.map_or(Ok(()), |part| write!(f, "/parts/{part}"))
    }
}
