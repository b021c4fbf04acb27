//! Changing figures of a resolved scenario and pricing it again, without reading it again or building any text.

pub(crate) mod flexibility;
pub(crate) mod sensitivity;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod sweep;

use std::fmt::Display;

use crate::ledger::evaluate::{Context, Prepared};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Alternative, Scenario, Workload};
use crate::issue::{Code, Issues, Result, is_within, refuse};
use crate::record::{Draft, Items, Typed, Value, input, locate};
use crate::units::{Dec, Figure, Gb, Mark, Unit};

/// Two values of one figure.
#[apply(input)]
pub struct Range {
    /// For `simulate`, its 5th percentile.
    #[field(required)]
    pub low: Option<Typed>,
    /// For `simulate`, its 95th.
    #[field(required)]
    pub high: Option<Typed>,
}

/// What an option comes to. The amounts are undefined where it cannot do the work.
#[derive(Clone, Copy, Default)]
pub(crate) struct Price {
    pub total: Dec,
    pub present_value: Dec,
    pub nodes: Dec,
    is_current: bool,
}

pub(crate) struct Model {
    pub scenario: Scenario,
    prepared: Prepared,
    /// Kept for the options that a change does not touch.
    prices: Vec<Price>,
}

/// A figure that is being varied.
pub(crate) struct Input<'a> {
    pub path: &'a str,
    pub unit: &'static Unit,
    /// The currency of its values.
    pub mark: Mark,
    /// The only option that it bears on.
    option: Option<usize>,
}

const MOST_WORK: Dec = Dec::int(1_000_000_000);
/// Bounds the memory of a result.
const MOST_RESULTS: usize = 4_000_000;

impl Model {
    pub fn new(scenario: Scenario) -> Model {
        Model {
            prepared: Prepared::new(&scenario),
            prices: vec![Price::default(); scenario.options.items().len()],
            scenario,
        }
    }

    pub fn load(scenario: Draft<Scenario>, catalog: &Catalog) -> Result<Model> {
        Model::load_for(scenario, catalog, &|_| false)
    }

    /// A provider's tariff is looked up only for egress or storage that is stated, so what is `varied` is stated first.
    pub fn load_for(scenario: Draft<Scenario>, catalog: &Catalog, varies: &dyn Fn(&str) -> bool) -> Result<Model> {
        let state = |workload: &mut Workload| {
            for (path, size) in
                [("/workload/egress", &mut workload.egress), ("/workload/storage", &mut workload.storage)]
            {
                *size = size.or(varies(path).then_some(Gb::of(Dec::ZERO)));
            }
        };
        Scenario::load_changed(scenario, catalog, &state).map(Model::new)
    }

    pub fn context(&self) -> Result<Context<'_>> {
        Context::new(&self.scenario, &self.prepared)
    }

    pub fn currency(&self) -> String {
        self.scenario.exchange().currency.to_string()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.scenario.options.items().iter().map(|option| option.title().into())
    }

    pub fn workload(&mut self) -> &mut Workload {
        self.outdate(None);
        self.scenario.workload.get_or_insert_default()
    }

    pub fn change_option(&mut self, index: usize, change: &mut dyn FnMut(&mut Alternative)) {
        self.outdate(Some(index));
        self.scenario.options.items_mut().get_mut(index).map(change);
    }

    /// An option with a bridge depends on another.
    fn outdate(&mut self, only: Option<usize>) {
        for (index, (price, option)) in self.prices.iter_mut().zip(self.scenario.options.items()).enumerate() {
            price.is_current &= only.is_some_and(|only| only != index) && option.bridge.is_none();
        }
    }

    /// `at` is where the request names the path.
    pub fn input<'a>(&mut self, path: &'a str, at: &dyn Display) -> Result<Input<'a>> {
        let option = path.strip_prefix("/options/").and_then(|rest| rest.split('/').next()?.parse().ok());
        match locate(self.scenario.shape(), path) {
            Ok((figure, unit)) => Ok(Input { path, unit, mark: figure.mark, option }),
            Err(reason) => {
                refuse!(at, Code::UnknownPath, "\"{path}\" names no figure of the resolved scenario: {reason}")
            }
        }
    }

    pub fn get(&mut self, input: &Input) -> Figure {
        locate(self.scenario.shape(), input.path).map_or(Figure::default(), |(figure, _)| *figure)
    }

    pub fn set(&mut self, input: &Input, value: Dec) {
        if let Ok((figure, _)) = locate(self.scenario.shape(), input.path) {
            *figure = Figure { value, mark: input.mark };
        }
        self.outdate(input.option);
        if matches!(input.path, "/discountRate" | "/months") {
            self.prepared.discounting = Prepared::discounting(&self.scenario);
        } else if input.path.starts_with("/workload/hourlyGpus") {
            self.prepared = Prepared::new(&self.scenario);
        }
    }

    /// Checks the scenario as `compare` would.
    pub fn validate(&mut self) -> Result<()> {
        let mut issues = Issues::default();
        self.scenario.validate(&mut issues);
        issues.finish()
    }

    /// Reads values as they would be read at the input's path, and checks the scenario at the least and the greatest.
    pub fn read(&mut self, input: &mut Input, typed: &[&Typed], at: &dyn Display) -> Result<Vec<Dec>> {
        let mut values = Vec::new();
        for Typed(text) in typed {
            let mut figure = match input.unit.parse(text) {
                Ok(figure) => figure,
                Err(fault) => refuse!(at, fault.code, "for {}: {}", input.path, fault.message),
            };
            if figure.mark != Mark::None {
                self.set(&Input { mark: figure.mark, ..*input }, figure.value);
                self.validate()?;
                figure = self.get(input);
            }
            if !values.is_empty() && figure.mark != input.mark {
                refuse!(at, Code::Conflict, "give every value of {} in one currency", input.path);
            }
            input.mark = figure.mark;
            values.push(figure.value);
        }
        for extreme in [Dec::min, Dec::max] {
            self.set(input, values.iter().copied().reduce(extreme).unwrap_or_default());
            self.validate()?;
        }
        Ok(values)
    }

    pub fn read_range(&mut self, input: &mut Input, ends: [&Option<Typed>; 2], at: &dyn Display) -> Result<[Dec; 2]> {
        let [Some(first), Some(second)] = ends else {
            refuse!(at, Code::Missing, "give both ends of the range of {}", input.path)
        };
        Ok(self.read(input, &[first, second], at)?.try_into().unwrap_or_default())
    }

    pub fn price(&mut self, index: usize) -> Result<Price> {
        if self.prices.get(index).is_some_and(|price| !price.is_current) {
            let (mut issues, own) = (Issues::default(), format!("/options/{index}"));
            self.scenario.validate(&mut issues);
            issues.0.retain(|issue| !is_within(&issue.path, "/options") || is_within(&issue.path, &own));
            issues.finish()?;
        }
        let Some(price) = self.prices.get_mut(index) else { return Ok(Price::default()) };
        if !price.is_current {
            let outcome = Context::new(&self.scenario, &self.prepared)?.evaluate(index, false)?;
            let nodes = outcome.parts.iter().map(|sized| sized.usage.most_nodes()).sum();
            *price = Price { total: outcome.total, present_value: outcome.present_value, nodes, is_current: true };
        }
        Ok(*price)
    }

    /// Undefined where the option cannot do the work.
    pub fn present_value(&mut self, index: usize) -> Dec {
        self.price(index).unwrap_or_default().present_value
    }

    /// Refuses, before any of it is done, more work than the limit.
    pub fn check_work(&self, points: Dec, at: &str) -> Result<()> {
        let context = self.context()?;
        let lines_of =
            |option: &Alternative| option.charge_lists().iter().map(|(_, charges)| charges.len()).sum::<usize>() + 1;
        let lines: usize = context.options().iter().flat_map(Alternative::pieces).map(lines_of).sum();
        if points * lines.into() * context.basis.horizon.into() > MOST_WORK
            || points * self.prices.len().into() > MOST_RESULTS.into()
        {
            refuse!(
                at,
                Code::Limit,
                "the limits are 10^9 for draws or points × lines × months, and 4,000,000 for draws or points × options"
            );
        }
        Ok(())
    }
}

impl Input<'_> {
    /// The nearest value that the figure can take.
    pub fn nearest(&self, value: Dec) -> Dec {
        let least = if self.path.ends_with("/pue") { Dec::ONE } else { self.unit.least };
        if self.unit.whole { value.round(0) } else { value }.clamp(least, self.unit.most)
    }

    /// The value that lies `step` of `steps` of the way between two.
    pub fn between(&self, [from, to]: [Dec; 2], step: usize, steps: usize) -> Dec {
        match step {
            0 => from,
            _ if step == steps => to,
            _ => self.nearest((from + (to - from) * step.into() / steps.into()).significant(12)),
        }
    }
}
