//! The value of an input at which the cheaper of two options changes.

use rust_decimal::Decimal;

use super::{Input, Model};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, Typed, input, output};
use crate::units::Dec;

/// What `solve` takes beside the scenario.
#[apply(input)]
pub struct SolveRequest {
    /// A figure of the resolved scenario.
    #[field(required)]
    pub path: Option<String>,
    /// The name of one option.
    #[field(required)]
    pub option: Option<String>,
    /// The name of the other.
    #[field(required)]
    pub against: Option<String>,
    /// Where the search starts.
    #[field(required)]
    pub from: Option<Typed>,
    /// Where it ends, above or below.
    #[field(required)]
    pub to: Option<Typed>,
}

/// Where the cheaper of two options changes.
#[apply(output)]
pub struct Solution {
    /// The first such value from `from`; null means never.
    pub value: Option<Decimal>,
    /// The option that is cheaper until then.
    pub cheaper_at_first: String,
}

crate::analysis::scenario_function! {
    /// Finds the first value of an input at which the cheaper of two options changes.
    solve(SolveRequest) -> Solution
}

/// The range is halved this often everywhere, more often where a node is added, and most where the answer changes.
const EVERYWHERE: u32 = 7;
const AT_NODE_STEPS: u32 = 14;
const AT_THE_CHANGE: u32 = 64;

#[derive(Clone, Copy)]
struct Probe {
    value: Dec,
    /// An option that cannot do the work is not the cheaper.
    cheaper: usize,
    nodes: [Dec; 2],
}

struct Search<'a> {
    model: Model,
    input: Input<'a>,
    /// In the order given, so that a tie goes to the first.
    pair: [usize; 2],
}

impl Search<'_> {
    fn probe(&mut self, value: Dec) -> Probe {
        self.model.set(&self.input, value);
        let prices = self.pair.map(|index| self.model.price(index).unwrap_or_default());
        Probe {
            value,
            cheaper: Dec::least_of(&mut prices.iter().map(|price| price.present_value)),
            nodes: prices.map(|price| price.nodes),
        }
    }

    fn first_change(&mut self, start: Probe, end: Probe, depth: u32) -> Option<Dec> {
        let changes = start.cheaper != end.cheaper;
        let most = match (changes, start.nodes == end.nodes) {
            (true, _) => AT_THE_CHANGE,
            (_, false) if start.nodes.iter().chain(&end.nodes).all(|nodes| nodes.is_defined()) => AT_NODE_STEPS,
            _ => EVERYWHERE,
        };
        let middle = self.input.between([start.value, end.value], 1, 2);
        if depth >= most || middle == start.value || middle == end.value {
            return changes.then_some(end.value);
        }
        let middle = self.probe(middle);
        self.first_change(start, middle, depth + 1).or_else(|| self.first_change(middle, end, depth + 1))
    }
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<SolveRequest>, catalog: &Catalog) -> Result<Solution> {
    let request: SolveRequest = request.settled()?;
    let path = request.path.as_deref().unwrap_or_default();
    let mut model = Model::load_for(scenario, catalog, &|varied| varied == path)?;
    let option = model.scenario.find_option(request.option.as_deref().unwrap_or_default(), "/option")?;
    let against = model.scenario.find_option(request.against.as_deref().unwrap_or_default(), "/against")?;
    if option == against {
        refuse!("/against", Code::Conflict, "must differ from \"option\"");
    }
    let mut input = model.input(path, &"/path")?;
    let [from, to] = model.read_range(&mut input, [&request.from, &request.to], &"/from")?;
    let mut search = Search { model, input, pair: [option.min(against), option.max(against)] };
    let (end, start) = (search.probe(to), search.probe(from));
    for (index, (at_start, at_end)) in search.pair.into_iter().zip(start.nodes.into_iter().zip(end.nodes)) {
        if !at_start.is_defined() && !at_end.is_defined() {
            search.model.price(index)?;
        }
    }
    let value = search.first_change(start, end, 0).and_then(|value| value.round(12).significant(10).decimal());
    let cheaper_at_first = search.model.context()?.name_of(search.pair.get(start.cheaper).copied().unwrap_or(option));
    Ok(Solution { value, cheaper_at_first })
}
