//! Cloud, own or hybrid: the computed costs, weighed with what money does not settle.

use rust_decimal::Decimal;

use super::compare::cheapest;
use super::what_if::flexibility::{self, FlexibilityRequest};
use super::what_if::simulate::{self, SimulateRequest};
use super::what_if::{Model, Range};
use crate::ledger::evaluate::{Context, Outcome};

use crate::catalog::Catalog;
use crate::choice::{apply, choice};
use crate::document::Scenario;
use crate::issue::{Code, Ground, Path, Result, Word, refuse};
use crate::record::{Conventions, Draft, Named, Value, input, output, settle};
use crate::units::{
    Count, Currency, Dec, Fraction, HOURS_PER_MONTH, Hours, MONTHS_PER_YEAR, Money, Num, Stated, Whole,
};

/// Where work runs.
#[apply(choice)]
pub enum Venue {
    Cloud = "cloud",
    Own = "own",
    Hybrid = "hybrid",
}

/// What money does not settle. What is left out is not weighed.
#[apply(input)]
pub struct AdviceRequest {
    /// The data must stay on hardware that you control. Rules out renting.
    pub sovereignty: Option<bool>,
    /// You have people to run a cluster. False rules out owning, but for `managedColocation`.
    pub operations_team: Option<bool>,
    /// A provider would run it for you.
    pub managed_colocation: Option<bool>,
    /// The most that can be paid at the start. Rules out what needs more.
    pub capital: Option<Money>,
    /// In milliseconds. Rules out renting when `cloudLatency` is above it.
    pub latency_limit: Option<Num>,
    /// In milliseconds, as you measured it.
    pub cloud_latency: Option<Num>,
    /// The time to the first GPU. Rules out a longer wait with no bridge.
    pub needed_within: Option<Hours>,
    /// Demand can be foreseen over the horizon.
    pub predictable_demand: Option<bool>,
    /// Each new generation of accelerator is needed.
    pub newest_hardware: Option<bool>,
    /// Where the data is now.
    pub data_location: Option<Venue>,
    /// Uncertain inputs, as for `simulate`.
    pub ranges: Option<Named<Range>>,
    /// Two venues within this share of each other are a close call.
    #[field(default = "0.1")]
    pub close_within: Option<Fraction>,
}

/// One thing that was weighed.
#[apply(output)]
pub struct Reason {
    /// A stable name for it.
    pub code: Word,
    /// Absent where it is only worth knowing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub favours: Option<Venue>,
    /// With the figures.
    pub message: String,
}

/// A recommendation.
#[apply(output)]
pub struct Advice {
    /// Cloud, own or hybrid.
    pub advice: Venue,
    /// The option to take.
    pub option: String,
    /// Money does not settle it, so the other reasons did.
    pub is_close: bool,
    /// Of every amount.
    pub currency: String,
    /// The options that a hard constraint forbids.
    pub ruled_out: Vec<String>,
    /// How much more the cheapest option that is left costs than the cheapest of all.
    pub cost_of_constraints: Decimal,
    /// What was weighed.
    pub reasons: Vec<Reason>,
}

super::scenario_function! {
    /// Advises cloud, own or hybrid, with reasons that quote the figures.
    advise(AdviceRequest) -> Advice
}

// Assumptions, which docs/decisions.md lists.
const SHORT_HORIZON: usize = 18;
const HARDWARE_GENERATION: usize = 24;
const SMALL_CLUSTER: Dec = Dec::int(16);
const SECOND_CLOUD_USD_A_YEAR: Dec = Dec::int(5_000_000);
const CLEAR_WIN_SHARE: Dec = Dec::scaled(7, 1);

#[derive(Default)]
struct Reasons(Vec<Reason>);

impl Reasons {
    fn add(&mut self, code: Ground, favours: Option<Venue>, message: std::fmt::Arguments) {
        self.0.push(Reason { code: code.as_str(), favours, message: std::fmt::format(message) });
    }
}

macro_rules! because {
    ($reasons:expr, $code:expr, $favours:expr, $($message:tt)+) => {
        $reasons.add($code, $favours, format_args!($($message)+))
    };
}

const CLOUD: Option<Venue> = Some(Venue::Cloud);
const OWN: Option<Venue> = Some(Venue::Own);

#[derive(Clone, Copy)]
struct Candidate<'a> {
    index: usize,
    name: &'a str,
    venue: Venue,
    cost: Dec,
    outcome: &'a Outcome<'a>,
}

fn venue_of(outcome: &Outcome) -> Venue {
    let uses = |owned: bool| {
        outcome.parts.iter().any(|sized| !sized.usage.periods.is_empty() && sized.part.option.server.is_some() == owned)
    };
    match (uses(true), uses(false)) {
        (true, true) => Venue::Hybrid,
        (true, false) => Venue::Own,
        _ => Venue::Cloud,
    }
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<AdviceRequest>, catalog: &Catalog) -> Result<Advice> {
    let model = Model::load(scenario.clone(), catalog)?;
    let (context, Draft { value: mut request, mut issues }) = (model.context()?, request);
    let (exchange, currency) = (context.basis.exchange, context.basis.exchange.currency);
    settle(request.shape(), &Path::ROOT, &Conventions { exchange, hours_per_month: HOURS_PER_MONTH }, &mut issues);
    issues.finish()?;

    let (outcomes, mut reasons, mut ruled_out, mut allowed) =
        (context.evaluate_all(false)?, Reasons::default(), Vec::new(), Vec::new());
    for (index, (option, outcome)) in context.options().iter().zip(&outcomes).enumerate() {
        let candidate =
            Candidate { index, name: option.title(), venue: venue_of(outcome), cost: outcome.present_value, outcome };
        match request.forbids(&context, &candidate) {
            Some((code, why)) => {
                because!(reasons, code, None, "{} is ruled out: {why}.", candidate.name);
                ruled_out.push(candidate.name.into());
            }
            None => allowed.push(candidate),
        }
    }
    let cheapest_where = |holds: &dyn Fn(&Candidate) -> bool| {
        let index = Dec::least_of(
            &mut allowed.iter().map(|candidate| if holds(candidate) { candidate.cost } else { Dec::UNDEFINED }),
        );
        allowed.get(index).copied().filter(holds)
    };
    let Some(best) = cheapest_where(&|_| true) else {
        let why: String = reasons.0.iter().flat_map(|reason| [" ", &reason.message]).collect();
        refuse!("/options", Code::AllRuledOut, "no option meets the constraints; add one that does.{why}");
    };
    let (rival, least) = (cheapest_where(&|other| other.venue != best.venue), cheapest(&outcomes));
    let cost_of_constraints =
        exchange.round(best.cost - outcomes.get(least).map_or(best.cost, |outcome| outcome.present_value));
    if cost_of_constraints.is_positive() {
        because!(
            reasons,
            Ground::Constraints,
            None,
            "The constraints cost {currency} {}, as {} would be cheaper.",
            cost_of_constraints.round(0),
            context.name_of(least)
        );
    }

    let (mut is_close, mut chosen) = (false, best);
    request.weigh(&context, &best, rival.as_ref(), &mut reasons);
    if let Some(rival) = rival {
        let (saving, cost) = (rival.cost - best.cost, best.cost.round(0));
        let share = (saving / rival.cost).or(Dec::ZERO);
        because!(
            reasons,
            Ground::Cost,
            Some(best.venue),
            "{} costs {currency} {cost} by present value: {}, or {}, less than {}.",
            best.name,
            saving.round(0),
            share.significant(2).percent(),
            rival.name
        );
        let varies = |path: &str| request.ranges.as_ref().is_some_and(|ranges| ranges.get(path).is_some());
        let is_fragile = request.weigh_risk(
            &|is_drawn| Model::load_for(scenario.clone(), catalog, &|path| is_drawn && varies(path)),
            &best,
            &rival,
            &mut reasons,
        )?;
        is_close = is_fragile || share <= request.close_within.value();
        // A hybrid lies between, so it takes the side that the other candidate does not.
        let side = |own: Venue, other: Venue| match (own, other) {
            (Venue::Hybrid, Venue::Cloud) => Venue::Own,
            (Venue::Hybrid, _) => Venue::Cloud,
            _ => own,
        };
        let votes = |own: Venue, other: Venue| {
            reasons
                .0
                .iter()
                .filter(|reason| reason.favours.is_some_and(|venue| venue == own || venue == side(own, other)))
                .count()
        };
        if is_close {
            chosen = if votes(rival.venue, best.venue) >= votes(best.venue, rival.venue) { rival } else { best };
            because!(
                reasons,
                Ground::CloseCall,
                None,
                "It is a close call between {} and {}; on balance, {}.",
                best.name,
                rival.name,
                chosen.name
            );
        }
    } else {
        because!(
            reasons,
            Ground::Cost,
            Some(best.venue),
            "{} costs {currency} {} by present value, and no other venue is open.",
            best.name,
            best.cost.round(0)
        );
    }
    let yearly = chosen.outcome.total * MONTHS_PER_YEAR.into() / context.basis.horizon.into();
    if chosen.venue == Venue::Cloud && yearly >= SECOND_CLOUD_USD_A_YEAR * exchange.price_of(Currency::USD) {
        because!(
            reasons,
            Ground::SecondCloud,
            None,
            "At {currency} {} a year, a second cloud is worth its upkeep, for capacity and for bargaining.",
            yearly.round(0)
        );
    }
    let cost_of_constraints = cost_of_constraints.amount();
    Ok(Advice {
        advice: chosen.venue,
        option: chosen.name.into(),
        is_close,
        currency: model.currency(),
        ruled_out,
        cost_of_constraints,
        reasons: reasons.0,
    })
}

impl AdviceRequest {
    fn forbids(&self, context: &Context, candidate: &Candidate) -> Option<(Ground, String)> {
        let (option, exchange) = (context.options().get(candidate.index)?, &context.basis.exchange);
        let (rents, owns) = (candidate.venue != Venue::Own || option.bridge.is_some(), candidate.venue != Venue::Cloud);
        let (upfront, capital) = (
            *candidate.outcome.ledger.cash(0, 0, &|_| true).first()? + candidate.outcome.ledger.outlay,
            exchange.convert(&self.capital),
        );
        let (latency, limit, wait) = (self.cloud_latency.value(), self.latency_limit.value(), option.wait());
        Some(if rents && self.sovereignty == Some(true) {
            (Ground::Sovereignty, "the data must stay on your own hardware".into())
        } else if rents && latency > limit {
            (Ground::Latency, format!("the cloud is {latency} ms away, and the limit is {limit}"))
        } else if owns && self.operations_team == Some(false) && self.managed_colocation != Some(true) {
            (Ground::Operations, "no team or managed colocation would run it".into())
        } else if upfront > capital {
            (
                Ground::Capital,
                format!("it needs {} {} at the start, and there is {capital}", exchange.currency, upfront.round(0)),
            )
        } else if option.bridge.is_none() && wait > self.needed_within.value() {
            (
                Ground::TimeToFirstGpu,
                format!("it starts after {} hours, and is needed within {}", wait.ceil(), self.needed_within.value()),
            )
        } else {
            return None;
        })
    }

    fn weigh(&self, context: &Context, best: &Candidate, rival: Option<&Candidate>, reasons: &mut Reasons) {
        let horizon = context.basis.horizon;
        if horizon < SHORT_HORIZON {
            because!(
                reasons,
                Ground::Horizon,
                CLOUD,
                "Over only {horizon} months, owning rests on what used servers will fetch."
            );
        }
        if self.predictable_demand == Some(true) {
            because!(
                reasons,
                Ground::PredictableDemand,
                OWN,
                "Demand is predictable, so what is committed is likely to be used."
            );
        }
        if let Some(venue) = self.data_location {
            because!(
                reasons,
                Ground::DataLocation,
                Some(venue),
                "The data is on the {} side already; \"moveIn\" prices moving it.",
                venue.as_str()
            );
        }
        if self.latency_limit.is_some() && self.cloud_latency.is_none() {
            because!(
                reasons,
                Ground::Latency,
                OWN,
                "The latency limit is {} ms; measure \"cloudLatency\" to see whether a cloud meets it.",
                self.latency_limit.value()
            );
        }
        let candidates = [best].into_iter().chain(rival).flat_map(|candidate| &candidate.outcome.parts);
        let Some(owned) =
            candidates.into_iter().find(|sized| sized.part.option.server.is_some() && !sized.usage.periods.is_empty())
        else {
            return;
        };
        let (gpus, life) =
            (owned.usage.most_nodes() * owned.part.option.gpus_per_node(), owned.part.option.term(horizon));
        if gpus < SMALL_CLUSTER && self.managed_colocation != Some(true) {
            because!(
                reasons,
                Ground::SmallScale,
                CLOUD,
                "{gpus} GPUs are few to run yourself: one failed server stops all the work."
            );
        }
        if self.newest_hardware == Some(true) && life > HARDWARE_GENERATION {
            because!(
                reasons,
                Ground::NewestHardware,
                CLOUD,
                "Owned servers are kept for {life} months, and you need each new generation."
            );
        }
        if self.needed_within.is_some() && owned.part.whole.lead_time.is_none() {
            because!(
                reasons,
                Ground::TimeToFirstGpu,
                CLOUD,
                "GPUs are needed within {} hours, and the servers' \"leadTime\" is not stated.",
                self.needed_within.value()
            );
        }
        match (self.operations_team, self.managed_colocation) {
            (Some(true), _) => because!(reasons, Ground::Operations, OWN, "You have a team to run {gpus} GPUs."),
            (_, Some(true)) => because!(
                reasons,
                Ground::Operations,
                None,
                "A provider would run the {gpus} GPUs; make sure that its fee is among the charges."
            ),
            _ => {}
        }
    }

    /// Returns whether the risk makes the cheaper option's lead unsafe.
    fn weigh_risk(
        &self,
        load: &dyn Fn(bool) -> Result<Model>,
        best: &Candidate,
        rival: &Candidate,
        reasons: &mut Reasons,
    ) -> Result<bool> {
        let mut is_fragile = false;
        let halves = FlexibilityRequest::new().price_trend(0).share(Fraction::of(Dec::scaled(5, 1)));
        if let Ok(futures) = flexibility::assess(load(false)?, &halves) {
            let cost = |candidate: &Candidate| {
                futures
                    .work_shrinks
                    .options
                    .get(candidate.index)
                    .map_or(Dec::UNDEFINED, |option| option.present_value.into())
            };
            let (lead, is_unsure) = (cost(rival) - cost(best), self.predictable_demand == Some(false));
            let (ahead, behind) = if lead.is_negative() { (rival, best) } else { (best, rival) };
            is_fragile = is_unsure && lead.is_negative();
            because!(
                reasons,
                Ground::IfDemandHalves,
                is_unsure.then_some(ahead.venue),
                "If demand halves in month {}, {} costs {} {} less than {}.",
                futures.month,
                ahead.name,
                futures.currency,
                lead.abs().round(0),
                behind.name
            );
        }
        if self.ranges.is_some() {
            let draws = SimulateRequest {
                ranges: self.ranges.clone(),
                ..SimulateRequest::new().draws(Count::of(Dec::int(1000))).seed(Whole::of(Dec::ZERO))
            };
            let simulation = simulate::draw(&mut load(true)?, &draws)?;
            let [own, theirs] = [best, rival].map(|candidate| {
                simulation.options.get(candidate.index).map_or(Dec::ZERO, |spread| spread.win_share.into())
            });
            is_fragile |= own / (own + theirs) < CLEAR_WIN_SHARE;
            because!(
                reasons,
                Ground::Risk,
                None,
                "Within your ranges, {} is cheapest in {} of the draws and {} in {}.",
                best.name,
                own.percent(),
                rival.name,
                theirs.percent()
            );
        }
        Ok(is_fragile)
    }
}
