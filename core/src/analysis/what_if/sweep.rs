//! Every option at each value of one input, or of two.

use rust_decimal::Decimal;

use super::{Input, Model};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, Items, Typed, input, output};
use crate::units::{Count, Dec, Stated};

/// A second input to sweep.
#[apply(input)]
pub struct Axis {
    /// A figure of the resolved scenario.
    #[field(required)]
    pub path: Option<String>,
    /// Its values.
    pub values: Option<Vec<Typed>>,
    /// With `to` and `steps`, in place of `values`.
    pub from: Option<Typed>,
    /// The last value.
    pub to: Option<Typed>,
    /// How many points, both ends included.
    pub steps: Option<Count>,
}

/// What `sweep` takes beside the scenario.
#[apply(input)]
pub struct SweepRequest {
    /// A figure of the resolved scenario.
    #[field(required)]
    pub path: Option<String>,
    /// Its values.
    pub values: Option<Vec<Typed>>,
    /// With `to` and `steps`, in place of `values`.
    pub from: Option<Typed>,
    /// The last value.
    pub to: Option<Typed>,
    /// How many points, both ends included.
    pub steps: Option<Count>,
    /// Repeats the sweep at each value of a second input.
    pub by: Option<Axis>,
}

/// One option at each point.
#[apply(output)]
pub struct SweepSeries {
    /// As in the resolved scenario.
    pub name: String,
    /// One for each of `values`; with `by`, one such row after another.
    pub totals: Vec<Decimal>,
    /// The same, discounted.
    pub present_values: Vec<Decimal>,
}

/// The result of a sweep.
#[apply(output)]
pub struct Sweep {
    /// Of every amount.
    pub currency: String,
    /// In the input's base unit.
    pub values: Vec<Decimal>,
    /// Those of the second input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_values: Option<Vec<Decimal>>,
    /// In the order given.
    pub options: Vec<SweepSeries>,
    /// The index of the cheapest option at each point.
    pub cheapest: Vec<u32>,
}

crate::analysis::scenario_function! {
    /// Prices every option at each value of one input, or of two.
    sweep(SweepRequest) -> Sweep
}

impl Axis {
    fn points(&self) -> Dec {
        self.steps.value_or(self.values.items().len().into())
    }

    fn read(&self, model: &mut Model, at: &str) -> Result<(Input<'_>, Vec<Dec>)> {
        let mut input = model.input(self.path.as_deref().unwrap_or_default(), &format_args!("{at}/path"))?;
        let (listed, steps): (Vec<&Typed>, _) = (self.values.items().iter().collect(), self.steps.count_or(0));
        let values = match (listed.len(), steps) {
            (1.., 0) if self.from.is_none() && self.to.is_none() => {
                model.read(&mut input, &listed, &format_args!("{at}/values"))?
            }
            (0, 2..) => {
                let ends = model.read_range(&mut input, [&self.from, &self.to], &format_args!("{at}/from"))?;
                (0..steps).map(|step| input.between(ends, step, steps - 1)).collect()
            }
            _ => refuse!(
                format_args!("{at}/steps"),
                Code::Missing,
                "give \"values\", or else \"from\", \"to\" and 2 or more \"steps\""
            ),
        };
        Ok((input, values))
    }
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<SweepRequest>, catalog: &Catalog) -> Result<Sweep> {
    let SweepRequest { path, values, from, to, steps, by } = request.settled()?;
    let first = Axis { path, values, from, to, steps };
    let varies = |path: &str| by.iter().chain([&first]).any(|axis| axis.path.as_deref() == Some(path));
    let mut model = Model::load_for(scenario, catalog, &varies)?;
    if by.as_ref().is_some_and(|by| by.path == first.path) {
        refuse!("/by/path", Code::Conflict, "must differ from \"path\"");
    }
    model.check_work(first.points() * by.as_ref().map_or(Dec::ONE, Axis::points), "/steps")?;
    let (input, values) = first.read(&mut model, "")?;
    let second = by.as_ref().map(|axis| axis.read(&mut model, "/by")).transpose()?;

    let mut options: Vec<SweepSeries> =
        model.names().map(|name| SweepSeries { name, ..SweepSeries::default() }).collect();
    let mut cheapest = Vec::new();
    for outer in second.as_ref().map_or(&[Dec::UNDEFINED][..], |(_, values)| values) {
        if let Some((by, _)) = &second {
            model.set(by, *outer);
        }
        for value in &values {
            model.set(&input, *value);
            for (index, series) in options.iter_mut().enumerate() {
                let price = model.price(index).map_err(|mut error| {
                    error
                        .issues
                        .iter_mut()
                        .for_each(|issue| issue.message += &format!(", when {} is {value}", input.path));
                    error
                })?;
                series.totals.push(price.total.amount());
                series.present_values.push(price.present_value.amount());
            }
            cheapest.push(Dec::least_of(&mut model.prices.iter().map(|price| price.present_value)) as u32);
        }
    }
    let exact = crate::formulas::amounts;
    Ok(Sweep {
        currency: model.currency(),
        values: exact(&values),
        by_values: second.map(|(_, values)| exact(&values)),
        options,
        cheapest,
    })
}
