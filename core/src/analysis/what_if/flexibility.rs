//! What each option costs if the plan turns out wrong.

use rust_decimal::Decimal;

use super::Model;
use crate::analysis::compare::cheapest;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Scenario, WorkloadKind};
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, Items, input, output};
use crate::units::{Change, Dec, Fraction, Months, Nodes, Stated};

/// What `flexibility` takes beside the scenario.
#[apply(input)]
pub struct FlexibilityRequest {
    /// The first month with less work; half-way through the horizon unless given.
    pub month: Option<Months>,
    /// The share of the planned work that is left.
    #[field(default = "0")]
    pub share: Option<Fraction>,
    /// The yearly change in rental prices to try, on top of an option's own `priceTrend`.
    #[field(default = "-0.25")]
    pub price_trend: Option<Change>,
}

/// One option in one future.
#[apply(output)]
pub struct Exposure {
    /// As in the resolved scenario.
    pub name: String,
    /// Over the horizon.
    pub total: Decimal,
    /// The same, discounted.
    pub present_value: Decimal,
    /// How much more that is than the cheapest option's.
    pub regret: Decimal,
}

/// Every option in one future.
#[apply(output)]
pub struct Future {
    /// By present value.
    pub cheapest: String,
    /// In the order given.
    pub options: Vec<Exposure>,
}

/// The price of being tied in.
#[apply(output)]
pub struct Flexibility {
    /// Of every amount.
    pub currency: String,
    /// The first month with less work.
    pub month: u32,
    /// The scenario as it stands.
    pub planned: Future,
    /// With a mix kept at the size that was planned.
    pub work_shrinks: Future,
    /// The same.
    pub prices_fall: Future,
}

crate::analysis::scenario_function! {
    /// Prices each option if the work stops or shrinks at some month, and if rental prices fall.
    flexibility(FlexibilityRequest) -> Flexibility
}

pub(crate) fn run(
    scenario: Draft<Scenario>,
    request: Draft<FlexibilityRequest>,
    catalog: &Catalog,
) -> Result<Flexibility> {
    assess(Model::load(scenario, catalog)?, &request.settled()?)
}

pub(crate) fn assess(mut model: Model, request: &FlexibilityRequest) -> Result<Flexibility> {
    let horizon = model.scenario.months.count_or(1);
    let month = request.month.count_or(horizon / 2 + 1);
    if model.workload().kind == Some(WorkloadKind::Training) {
        refuse!(
            "/workload",
            Code::NotApplicable,
            "a training run does not shrink; each option's \"committed\" is what it ties you to"
        );
    } else if month > horizon {
        refuse!("/month", Code::OutOfRange, "must be within the horizon of {horizon} months");
    }
    let planned = future(&model, None)?;
    for index in 0..model.prices.len() {
        model.keep_mix_sizes(index)?;
    }
    let work_shrinks = future(&model, Some((month, request.share.or_zero())))?;
    let on_top = |stated: Option<Change>| match stated {
        Some(stated) => {
            Some(Change::of(stated.value().compounded(1) * request.price_trend.value().compounded(1) - Dec::ONE))
        }
        None => request.price_trend,
    };
    for option in model.scenario.options.items_mut() {
        option.price_trend = option.offer.as_ref().map_or(option.price_trend, |_| on_top(option.price_trend));
        for part in option.parts.items_mut().iter_mut().filter(|part| part.offer.is_some()) {
            part.price_trend = on_top(part.price_trend);
        }
    }
    Ok(Flexibility {
        currency: model.currency(),
        month: month as u32,
        planned,
        work_shrinks,
        prices_fall: future(&model, None)?,
    })
}

fn future(model: &Model, setback: Option<(usize, Dec)>) -> Result<Future> {
    let context = crate::ledger::evaluate::Context { setback, ..model.context()? };
    let outcomes = context.evaluate_all(false)?;
    let best = cheapest(&outcomes);
    let least = outcomes.get(best).map_or(Dec::ZERO, |outcome| outcome.present_value);
    let mut options = Vec::new();
    for (name, outcome) in model.names().zip(&outcomes) {
        let regret = context.basis.exchange.round(outcome.present_value - least).amount();
        options.push(Exposure {
            name,
            total: outcome.total.amount(),
            present_value: outcome.present_value.amount(),
            regret,
        });
    }
    Ok(Future { cheapest: context.name_of(best), options })
}

impl Model {
    /// States the sizes that the committed parts of a mix have now.
    pub fn keep_mix_sizes(&mut self, index: usize) -> Result<()> {
        let outcome = self.context()?.evaluate(index, false)?;
        let sizes: Vec<Dec> = outcome.parts.iter().map(|sized| sized.working_nodes()).collect();
        self.change_option(index, &mut |mix| {
            for (part, nodes) in mix.parts.items_mut().iter_mut().zip(&sizes).filter(|(part, _)| part.holds_nodes()) {
                part.nodes = Some(Nodes::of(*nodes));
            }
        });
        Ok(())
    }
}
