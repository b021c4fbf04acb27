//! From work to usage, and from usage to postings.

mod budget;
mod committed;
mod fault;
mod hosted;
mod ledger;
mod outcome;
mod pace;
mod posting;
mod price;
mod replicas;
mod size;
mod template;
mod usage;

pub(crate) use budget::Budget;
pub(crate) use fault::{Attempt, Fault, LengthLimit, Place, RackLimit, Refusal};
pub(crate) use hosted::{Occupant, Tenant};
pub(crate) use ledger::{Account, Cell, Detail, Energy, Entry, Ledger, Owner, Role};
pub(crate) use outcome::{Outcome, SizedPart};
#[cfg(feature = "workbook")]
pub(crate) use pace::SpeedRule;
pub(crate) use pace::cluster_of;
use pace::{Pace, SpeedEstimator};
pub(crate) use posting::{Item, Operand, Origin, Working};
use price::{Billing, ChargesToPrice, Handover};
use replicas::InMix;
pub(crate) use size::{Run, Segment, Sizing, segments, whole_nodes};
pub(crate) use template::CapacityPhase;
use template::EmptyBatches;
pub(crate) use usage::Period;
use usage::Usage;
#[cfg(feature = "workbook")]
pub(crate) use {price::ramp_in, usage::Batch};

use crate::model::{
    AtHorizon, Basis, CapacitySource, Demand, Mix, MixPart, Model, Ongoing, OptionModel, Shape, Supply, WorkKind,
};
use crate::quantity::{Dec, MONTHS_PER_YEAR, Quantity, Ratio, Term, Units};

const STEPS_FOR_A_YEAR_OF_REPLICAS: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Engine<'m> {
    pub model: &'m Model,
    /// The model's basis, with a shorter horizon while a bridge or a first term is priced.
    pub basis: Basis,
    pub budget: &'m Budget,
    /// Overrides a steady workload's utilization, while a break-even is sought.
    pub utilization: Option<Ratio>,
    /// Multiplies modelled times, for the ends of a model's range.
    pub time_factor: Ratio,
    /// Multiplies the requests, while a break-even is sought.
    pub traffic: Ratio,
    /// The most accelerators of a replica on a mix's committed nodes, once that is chosen.
    pub largest_held: Option<usize>,
    pub sizing: Sizing<'m>,
    pub empty_batches: EmptyBatches,
}

/// An option that is not a mix, or one part of a mix.
#[derive(Clone)]
pub(crate) struct Part<'m> {
    pub source: &'m CapacitySource,
    pub in_mix: Option<&'m MixPart>,
    /// The option, or the mix.
    pub option: &'m OptionModel,
    pub place: Place,
    /// The accelerators of the job that the pace is for.
    pub job_size: Units,
    pub node: NodeOutput,
    pub pace: Pace,
}

/// What one node contributes, in the unit that the workload's demand is counted in.
#[derive(Clone, Copy)]
pub(crate) enum NodeOutput {
    Gpus(Units),
    /// The workload counts whole machines.
    Machine,
    /// The requests per second that one [`group`](Part::group) of nodes serves.
    Requests(Units),
    /// An API has no nodes, and so is counted in single requests per second.
    Api,
}

impl NodeOutput {
    /// The demand that the node meets at speed 1.
    pub fn demand(self) -> Units {
        match self {
            NodeOutput::Gpus(demand) | NodeOutput::Requests(demand) => demand,
            NodeOutput::Machine | NodeOutput::Api => Units::ONE,
        }
    }
}

impl Part<'_> {
    pub fn is_serving(&self) -> bool {
        matches!(self.node, NodeOutput::Requests(_) | NodeOutput::Api)
    }

    /// What a failure rate is multiplied by for one node: its GPUs, or 1 where the workload counts machines.
    fn failing_units(&self) -> Units {
        if matches!(self.node, NodeOutput::Machine) { Units::ONE } else { self.source.machine.gpus }
    }
}

impl<'m> Engine<'m> {
    /// Makes an engine, and refills `budget`.
    pub fn new(model: &'m Model, budget: &'m Budget) -> Self {
        budget.refill();
        Self {
            model,
            basis: model.basis,
            budget,
            utilization: None,
            time_factor: Ratio::ONE,
            traffic: Ratio::ONE,
            largest_held: None,
            sizing: Sizing::Cheapest,
            empty_batches: EmptyBatches::None,
        }
    }

    fn until(&self, horizon: Term) -> Self {
        Self { basis: Basis { horizon, ..self.basis }, ..*self }
    }

    pub fn ending(&self, at_horizon: AtHorizon) -> Self {
        Self { basis: Basis { at_horizon, ..self.basis }, ..*self }
    }

    /// Sizes and prices one option.
    pub fn evaluate(&self, index: usize, detail: Detail) -> Attempt<Outcome<'m>> {
        let option = self.model.options.get(index).ok_or_else(|| Refusal::Unsuited.at(Place::Option(index)))?;
        self.evaluate_as(index, option, detail)
    }

    /// Like `evaluate`, with `option` in place of the model's option at `index`.
    pub fn evaluate_as(&self, index: usize, option: &'m OptionModel, detail: Detail) -> Attempt<Outcome<'m>> {
        if self.largest_held.is_none()
            && let Some(gpus) = self.best_largest_held(index, option)
        {
            return Self { largest_held: Some(gpus), ..*self }.evaluate_as(index, option, detail);
        }
        let place = Place::Option(index);
        let mut ledger = Ledger::new(self.basis.decimals, detail);
        ledger.enter(Owner::Option(index));
        let (parts, run) = match (&self.model.work.shape, &option.supply) {
            (Shape::Runs(runs), Supply::Single(source)) => {
                let (part, run) = self.plan_run(runs, source, option, place)?;
                let usage = self.price_run(runs, &run, &part, &mut ledger)?;
                (vec![SizedPart::new(part, usage, Units::ONE)], Some(run))
            }
            (Shape::Ongoing(ongoing), Supply::Single(source)) => {
                (vec![self.price_single(ongoing, source, option, index, &mut ledger)?], None)
            }
            (Shape::Ongoing(ongoing), Supply::Mix(mix)) => {
                (self.price_mix(ongoing, mix, option, index, &mut ledger)?, None)
            }
            (Shape::Runs(_), Supply::Mix(_)) => return Err(Refusal::Unsuited.at(place)),
        };
        for sized in parts.iter().flat_map(SizedPart::phases).filter(|sized| sized.is_used()) {
            self.check_memory(&sized.part)?;
        }
        let months = run.map_or(self.basis.horizon.times(), |run| run.held / self.basis.hours_per_month);
        price::onboard(&self.basis, &option.onboarding, months, &mut ledger);
        self.price_bridge(option, &mut ledger)?;

        let (total, present_value) = ledger.sums(&self.model.discounting);
        let shown = ledger.cells.iter().filter(|_| detail == Detail::Operands).map(|cell| cell.amount);
        if [total, present_value].into_iter().chain(shown).any(|amount| amount.checked().is_err()) {
            return Err(Refusal::Overflow.at(place));
        }
        let total = self.basis.round(total);
        Ok(Outcome { index, option, ledger, parts, run, total, present_value: self.basis.round(present_value) })
    }

    fn check_memory(&self, part: &Part) -> Attempt<()> {
        let is_too_large = self.model.leaves_out && !part.pace.fits();
        match is_too_large.then(|| part.pace.lack_of_memory(self.model.speed_model.coefficients())).flatten() {
            Some(gb) => Err(Refusal::JobTooLarge { gb_needed: Dec::from_f64(gb) }.at(part.place)),
            None => Ok(()),
        }
    }

    fn part(
        &self,
        source: &'m CapacitySource,
        in_mix: Option<&'m MixPart>,
        option: &'m OptionModel,
        place: Place,
        job_size: Units,
    ) -> Attempt<Part<'m>> {
        self.check_request_length(source).map_err(|refusal| refusal.at(place))?;
        let pace = SpeedEstimator {
            model: self.model,
            source,
            gpus: job_size,
            time_factor: self.time_factor,
            traffic: self.traffic,
            in_mix: in_mix.map(|_| InMix { largest_held: self.largest_held }),
        }
        .pace()
        .map_err(|refusal| refusal.at(place))?;
        // A replica is chosen over each year of the horizon.
        let years = pace.serving.as_ref().map_or(0, |_| self.basis.end().div_ceil(MONTHS_PER_YEAR));
        self.budget.spend(pace.steps_to_find() + STEPS_FOR_A_YEAR_OF_REPLICAS * years, place)?;
        let mut part = Part { source, in_mix, option, place, job_size, node: NodeOutput::Machine, pace };
        part.node = match &self.model.work.kind {
            WorkKind::Compute(_) if self.model.work.counts_machines() => NodeOutput::Machine,
            WorkKind::Compute(_) => NodeOutput::Gpus(source.machine.gpus),
            WorkKind::Serving(_) if source.is_api() => NodeOutput::Api,
            WorkKind::Serving(service) => {
                let rate = part.tokens_per_second().ok_or_else(|| Refusal::NoSpeed.at(place))?;
                NodeOutput::Requests(rate.in_groups_of(service.generated))
            }
        };
        Ok(part)
    }

    fn price_single(
        &self,
        ongoing: &Ongoing,
        source: &'m CapacitySource,
        option: &'m OptionModel,
        index: usize,
        ledger: &mut Ledger<'m>,
    ) -> Attempt<SizedPart<'m>> {
        let size = |source: &'m CapacitySource, place: Place| {
            let part = self.part(source, None, option, place, self.model.work.job_size())?;
            let mut usage = self.size(ongoing, &part)?;
            self.hand_over(&part, &mut usage);
            Ok(SizedPart::new(part, usage, Units::ONE))
        };
        let mut first: SizedPart = size(source, Place::Option(index))?;
        let within_horizon = source.later.iter().take_while(|next| next.months.from <= self.basis.end());
        let place_of =
            |position: usize| source.owned().map_or(Place::Option(index), |_| Place::Refresh(index, position));
        first.later = within_horizon
            .enumerate()
            .map(|(position, next)| size(next, place_of(position)))
            .collect::<Attempt<_>>()?;
        self.price_later(
            &self.price_after(None, &first.part, &first.usage, ChargesToPrice::All, ledger)?,
            &first.later,
            ledger,
        )?;
        ledger.enter(Owner::Option(index));
        self.credit_months_left(&first, ledger)?;
        Ok(first)
    }

    fn price_mix(
        &self,
        ongoing: &Ongoing,
        mix: &'m Mix,
        option: &'m OptionModel,
        index: usize,
        ledger: &mut Ledger<'m>,
    ) -> Attempt<Vec<SizedPart<'m>>> {
        let mut parts = Vec::new();
        for (position, part) in mix.parts.iter().enumerate() {
            let place = Place::Part(index, position);
            parts.push(self.part(&part.source, Some(part), option, place, self.model.work.job_size())?);
        }
        let mut sized = self.size_mix(ongoing, mix, parts, Place::Option(index))?;
        for (position, (SizedPart { part, usage, .. }, named)) in sized.iter_mut().zip(&mix.parts).enumerate() {
            if !usage.periods.is_empty() {
                ledger.enter(Owner::Part { option: index, position, name: &named.name });
                self.price_part(part, usage, ChargesToPrice::All, ledger)?;
            }
        }
        ledger.enter(Owner::Option(index));
        let shared = |segment: Segment| self.with_data(Period::idle(segment.span, Units::ZERO), segment.left);
        let usage = Usage::as_needed(segments(ongoing, self.basis.horizon).into_iter().map(shared).collect());
        ledger.begin(None, &usage, self.basis, false);
        Billing::of_mix(self, mix, &usage, Place::Option(index)).price_own(&mix.charges, ledger)?;
        Ok(sized)
    }

    /// Moves the work here from a bridge, where there is one.
    fn hand_over(&self, part: &Part, usage: &mut Usage) {
        if let Some(handover) = Handover::of(&part.option.onboarding, &self.basis) {
            usage.phase(handover.months(&self.basis), &|month| handover.on_option(month));
            usage.arrives = usage.arrives.max(handover.arrives);
        }
    }

    /// Prices one part of a mix, with its own porting.
    fn price_part(
        &self,
        part: &Part<'m>,
        usage: &mut Usage,
        wanted: ChargesToPrice,
        ledger: &mut Ledger<'m>,
    ) -> Attempt<()> {
        self.hand_over(part, usage);
        self.price(part, usage, wanted, ledger)?;
        if let Some(port) = part.in_mix.and_then(|part| part.port.as_ref()) {
            price::port(&self.basis, port, Ratio::ZERO, self.basis.horizon.times(), ledger);
        }
        Ok(())
    }

    fn price_bridge(&self, option: &OptionModel, ledger: &mut Ledger<'m>) -> Attempt<()> {
        let Some((index, handover)) = option.onboarding.bridge.zip(Handover::of(&option.onboarding, &self.basis))
        else {
            return Ok(());
        };
        let Some(horizon) = Term::new(handover.months(&self.basis)) else { return Ok(()) };
        let place = Place::Option(index);
        let (Some(bridge @ OptionModel { supply: Supply::Single(source), .. }), Shape::Ongoing(ongoing)) =
            (self.model.options.get(index), &self.model.work.shape)
        else {
            return Err(Refusal::Unsuited.at(place));
        };
        let meanwhile = self.until(horizon);
        let part = meanwhile.part(source, None, bridge, place, self.model.work.job_size())?;
        self.check_memory(&part)?;
        let mut usage = meanwhile.size(ongoing, &part)?;
        usage.phase(horizon.months(), &|month| handover.on_bridge(month));
        ledger.enter(Owner::Bridge(index));
        meanwhile.price(&part, &usage, ChargesToPrice::All, ledger)
    }

    /// The utilization of a steady workload; `None` for any other kind.
    pub fn steady_utilization(&self) -> Option<Ratio> {
        match self.model.work.demand()? {
            Demand::Steady { utilization, .. } => self.utilization.or(Some(*utilization)),
            Demand::Trace(_) | Demand::Requests(_) => None,
        }
    }
}
