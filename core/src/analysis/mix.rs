//! Why a mix has the size that it has.

use rust_decimal::Decimal;

use super::compare::{OptionResult, describe};
use super::what_if::Model;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, Items, input, output};
use crate::units::{Dec, Nodes, Stated};

/// What `analyzeMix` takes beside the scenario.
#[apply(input)]
pub struct MixRequest {
    /// The name of a mix; the first unless given.
    pub option: Option<String>,
}

/// The mix with its first committed part at another size.
#[apply(output)]
pub struct MixPoint {
    /// Of that part.
    pub nodes: u32,
    /// Over the horizon.
    pub total: Decimal,
    /// The same, discounted.
    pub present_value: Decimal,
    /// How much less the mix costs, by present value.
    pub saving: Decimal,
}

/// A mix beside its alternatives. One that cannot meet the demand is null.
#[apply(output)]
pub struct MixAnalysis {
    /// Of every amount.
    pub currency: String,
    /// As `compare` gives it.
    pub mix: OptionResult,
    /// For each part, the demand in GPUs that it and the parts before it can meet.
    pub ceilings: Vec<Decimal>,
    /// Over the size of the first committed part, with the second sized anew at each.
    pub curve: Vec<MixPoint>,
    /// That part does all the work, and grows with it, as it would alone.
    pub own_all: Option<MixPoint>,
    /// Nothing is committed.
    pub rent_all: Option<MixPoint>,
    /// That part holds 75% of each year's peak, and nothing else is committed.
    pub own_three_quarters: Option<MixPoint>,
}

super::scenario_function! {
    /// The cost of a mix over its owned size, and its saving over owning all, renting all and owning 75% of the peak.
    analyze_mix(MixRequest) -> MixAnalysis
}

const MOST_CURVE_STEPS: usize = 32;

impl Model {
    pub fn find_mix(&self, name: &Option<String>) -> Result<usize> {
        let named = name.as_ref().map(|name| self.scenario.find_option(name, "/option")).transpose()?;
        let mut options = self.scenario.options.items().iter().enumerate();
        match options.position(|(index, option)| option.parts.is_some() && named.is_none_or(|named| named == index)) {
            Some(index) => Ok(index),
            None => refuse!("/option", Code::NotApplicable, "this needs a mix: an option with \"parts\""),
        }
    }
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<MixRequest>, catalog: &Catalog) -> Result<MixAnalysis> {
    let (mut model, request): (_, MixRequest) = (Model::load(scenario, catalog)?, request.settled()?);
    let (index, context) = (model.find_mix(&request.option)?, model.context()?);
    let mut outcome = context.evaluate(index, true)?;
    let mut result = MixAnalysis {
        currency: model.currency(),
        mix: describe(&context, index, &mut outcome)?,
        ..MixAnalysis::default()
    };
    let demand = context.workload.gpus.value_or(context.workload.machines.value_or(context.prepared.curve.peak()));
    let peak = context.segments().iter().fold(Dec::ZERO, |peak, segment| peak.max(demand * segment.scale));
    let (mut ceiling, mut first) = (Dec::ZERO, None);
    for sized in &outcome.parts {
        let option = sized.part.option;
        let nodes = sized.working_nodes();
        ceiling = if option.holds_nodes() || option.nodes.is_some() {
            ceiling + nodes * sized.part.capacity()
        } else {
            ceiling.max(peak)
        };
        result.ceilings.push(ceiling.figure());
        first = first.or(option.holds_nodes().then_some((nodes, peak / sized.part.capacity())));
    }
    let Some((chosen, all)) = first else { return Ok(result) };
    let (best, decimals) = (outcome.present_value, context.basis.exchange.decimals);

    let mut point = |nodes: Dec, is_alone: bool| {
        model.change_option(index, &mut |mix| {
            for (position, part) in mix.parts.items_mut().iter_mut().filter(|part| part.holds_nodes()).enumerate() {
                if position == 0 || is_alone {
                    part.nodes = Some(Nodes::of(if position == 0 { nodes } else { Dec::ZERO }));
                }
            }
        });
        let price = model.price(index).ok()?;
        let saving = (price.present_value - best).round(decimals).amount();
        Some(MixPoint {
            nodes: nodes.count() as u32,
            total: price.total.amount(),
            present_value: price.present_value.amount(),
            saving,
        })
    };
    let steps = all.ceil().count().clamp(1, MOST_CURVE_STEPS);
    let mut sizes: Vec<Dec> =
        (0..=steps).map(|step| (all.ceil() * step.into() / steps.into()).round(0)).chain([chosen]).collect();
    Dec::sort(&mut sizes);
    sizes.dedup();
    result.curve = sizes.into_iter().filter_map(|nodes| point(nodes, false)).collect();
    result.rent_all = point(Dec::ZERO, true);
    model.change_option(index, &mut |mix| {
        if let Some(first) = mix.parts.items_mut().iter_mut().find(|part| part.holds_nodes()) {
            first.nodes = None;
        }
    });
    let context = model.context()?;
    let holding = |share: Dec| {
        let outcome = crate::ledger::evaluate::Context { holds: Some(share), ..context }.evaluate(index, false).ok()?;
        Some(MixPoint {
            nodes: outcome.parts.iter().find(|sized| sized.part.option.holds_nodes())?.working_nodes().count() as u32,
            total: outcome.total.amount(),
            present_value: outcome.present_value.amount(),
            saving: (outcome.present_value - best).round(decimals).amount(),
        })
    };
    (result.own_all, result.own_three_quarters) = (holding(Dec::ONE), holding(Dec::scaled(75, 2)));
    Ok(result)
}
