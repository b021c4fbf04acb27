//! Why a mix has the size that it has.

use rust_decimal::Decimal;

use crate::analysis::checked::CheckedScenario;
use crate::analysis::comparing::option_result::{OptionResult, describe};
use crate::analysis::comparing::verdict::{VerdictCheck, judged};
use crate::analysis::comparing::warnings;
use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Scenario, Workload};
use crate::engine::{Detail, Engine, SizedPart, Sizing, segments};
use crate::formulas::ranks::distinct;
use crate::function::function;
use crate::issue::{Issue, Result, required};
use crate::model::{Demand, MixPart, Model, OptionModel, Shape, Supply};
use crate::quantity::{Amount, Quantity, Ratio, Units, year_of};
use crate::reflect::{Draft, input, output};
use crate::report::trend::Trend;

/// The settings that `analyzeMix` takes in addition to the scenario.
#[apply(input)]
pub struct MixRequest {
    /// The name of the mix to analyze. Default: the first option that is a mix.
    pub option: Option<String>,
}

/// The cost of a mix when its first committed (owned or reserved) part has a given size.
#[apply(output)]
pub struct MixPoint {
    /// The number of nodes in the mix's first committed part.
    pub nodes: u32,
    /// The total cost over the horizon at this size, in the result's currency.
    pub total: Decimal,
    /// The present value of the cost at this size.
    pub present_value: Decimal,
    /// How much less the analyzed mix costs than this alternative, in present value.
    pub saving: Decimal,
}

/// The result of `analyzeMix`: a mix compared with other splits between committed and rented capacity.
#[apply(judged)]
pub struct MixAnalysis {
    /// The currency of every amount in the result, as a code such as `"USD"`.
    pub currency: String,
    /// The cost of the mix, as `compare` gives it.
    pub mix: OptionResult,
    /// For each part, the demand that the part and those before it can meet together, in GPUs or in requests per
    /// second, with the most nodes that each holds at any time.
    pub ceilings: Vec<Decimal>,
    /// The same as `ceilings`, with the nodes that are held in the first year, when the demand is as it was stated.
    pub first_year_ceilings: Vec<Decimal>,
    /// The mix's cost at a series of sizes of its first committed part, with the second committed part sized again at
    /// each. When demand grows, nodes are not bought before the year whose peak needs them, so the curve ends at
    /// `ownAll`.
    pub curve: Vec<MixPoint>,
    /// The cost when the first committed part covers all of each year's peak. Null when the mix has no committed part,
    /// or cannot meet the demand that way.
    pub own_all: Option<MixPoint>,
    /// The cost when nothing is owned or reserved. Null when the mix has no committed part, or cannot meet the demand
    /// without one.
    pub rent_all: Option<MixPoint>,
    /// The cost when the first committed part covers 75% of each year's peak and nothing else is committed. Null when
    /// the mix has no committed part, or cannot meet the demand that way.
    pub own_three_quarters: Option<MixPoint>,
    /// The trend in the demand trace, absent unless the trace grows or falls. The mix is sized on the hours that the
    /// workload's `level` selects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
    /// Warnings about likely mistakes in the scenario.
    pub warnings: Vec<Issue>,
}

function! {
    /// Gives a mix's cost at each size of its owned or reserved part, and its saving over owning everything, renting
    /// everything and owning 75% of the peak.
    ///
    /// # Errors
    ///
    /// As for [`compare`](crate::compare), and when no option is a mix.
    ///
    /// ```
    /// let scenario = gpucost::Scenario::from_json(r#"{"discountRate": 0, "months": 12, "workload": {"hourlyGpus": [8, 16]}, "options": [{"parts": [
    ///     {"server": {"price": 60000, "gpus": 8}, "residualValue": 0}, {"offer": {"hourly": 10, "gpus": 8}}]}]}"#)?;
    /// let analysis = gpucost::analyze_mix(&scenario, &gpucost::MixRequest::new())?;
    /// assert_eq!(analysis.mix.total, (60_000 + 12 * 365 * 10).into());
    /// assert_eq!(analysis.own_all.unwrap().total, 120_000.into());
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn Catalog::analyze_mix(scenario: Scenario, request: MixRequest) -> MixAnalysis
}

const MOST_CURVE_STEPS: usize = 32;
const THREE_QUARTERS: Ratio = Ratio::scaled(75, 2);

fn run(scenario: Draft<Scenario>, request: Draft<MixRequest>, catalog: &Catalog) -> Result<MixAnalysis> {
    let checked = CheckedScenario::load(scenario, catalog)?;
    let index = checked.find_mix(request.settled()?.option.as_deref())?;
    let engine = checked.engine();
    let outcome = engine.evaluate(index, Detail::Operands)?;
    let peaks = required(peaks_so_far(&checked.model))?;
    let peak = *required(peaks.last())?;
    let mut warnings = checked.warnings.clone();
    warnings::collect(&checked, std::slice::from_ref(&outcome), &mut warnings);
    let mut result = MixAnalysis {
        warnings: warnings.0,
        currency: checked.currency(),
        mix: describe(&engine, &outcome)?,
        ceilings: ceilings(&outcome.parts, peak, |sized| sized.working_nodes())?,
        first_year_ceilings: ceilings(&outcome.parts, *required(peaks.first())?, |sized| {
            sized.yearly_nodes(1).first().copied().unwrap_or(Units::ZERO)
        })?,
        trend: checked.scenario.workload.as_ref().and_then(Workload::drift).map(|drift| drift.trend()).transpose()?,
        ..MixAnalysis::default()
    }
    .with_verdict(VerdictCheck::new(&checked, &outcome, &mut std::iter::empty()).verdict()?);
    let Some(first) = outcome.parts.iter().find(|sized| sized.part.source.holds_nodes()) else { return Ok(result) };
    let mut trials = Trials { checked: checked.clone(), index, best: outcome.present_value };
    let all = peak.in_groups_of(first.part.capacity()).ceil();
    let steps = all.count().clamp(1, MOST_CURVE_STEPS);
    let even = (0..=steps).map(|step| (all * Ratio::from(step) / Ratio::from(steps)).round(0) * first.part.group());
    for nodes in distinct(even.chain([first.working_nodes()]).map(Units::count).collect()) {
        let needed =
            |peak: &Units| (peak.in_groups_of(first.part.capacity()).ceil() * first.part.group()).min(nodes.into());
        let yearly: Vec<Units> = peaks.iter().map(needed).collect();
        let is_the_mix = Units::from(nodes) == first.working_nodes();
        match yearly.first().is_some_and(|at_first| Some(at_first) != yearly.last()) {
            true if is_the_mix => trials.state(first.part.source.nodes, None),
            true => trials.plan(yearly),
            false => trials.state(Some(nodes.into()), None),
        }
        result.curve.extend(trials.point(Sizing::Cheapest)?);
    }
    trials.state(Some(Units::ZERO), Some(Units::ZERO));
    result.rent_all = trials.point(Sizing::Cheapest)?;
    trials.state(None, Some(Units::ZERO));
    result.own_all = trials.point(Sizing::Following(Ratio::ONE))?;
    result.own_three_quarters = trials.point(Sizing::Following(THREE_QUARTERS))?;
    Ok(result)
}

/// For each year, the highest demand in any month up to that year's end.
fn peaks_so_far(model: &Model) -> Option<Vec<Units>> {
    let Shape::Ongoing(ongoing) = &model.work.shape else { return None };
    let stated = match &ongoing.demand {
        Demand::Steady { size, .. } => size.units(),
        Demand::Trace(curve) => curve.peak(),
        Demand::Requests(requests) => requests.peak,
    };
    let segments = segments(ongoing, model.basis.horizon);
    let by_end_of = |year: usize| {
        let so_far = segments.iter().filter(|segment| year_of(segment.span.from) <= year);
        so_far.map(|segment| stated * segment.scale).reduce(Units::max)
    };
    (0..=year_of(model.basis.end())).map(by_end_of).collect()
}

fn ceilings(parts: &[SizedPart], peak: Units, nodes: fn(&SizedPart) -> Units) -> Result<Vec<Decimal>> {
    let mut ceiling = Units::ZERO;
    let mut ceilings = Vec::new();
    for sized in parts {
        ceiling = match sized.part.source.follows_load() {
            true => ceiling.max(peak),
            false => ceiling + sized.part.in_groups(nodes(sized)) * sized.part.capacity(),
        };
        ceilings.push(ceiling.figure()?);
    }
    Ok(ceilings)
}

/// Prices the mix at other sizes.
struct Trials {
    checked: CheckedScenario,
    index: usize,
    /// The present value of the mix as it is.
    best: Amount,
}

impl Trials {
    /// Sets the nodes of the first committed part, and of the other committed parts where `others` is given.
    fn state(&mut self, first: Option<Units>, others: Option<Units>) {
        for (position, part) in self.committed_parts().enumerate() {
            part.source.nodes = if position == 0 { first } else { others.or(part.source.nodes) };
            part.yearly_nodes.clear();
        }
    }

    /// Sets the nodes of the first committed part in each year.
    fn plan(&mut self, yearly: Vec<Units>) {
        if let Some(part) = self.committed_parts().next() {
            (part.source.nodes, part.yearly_nodes) = (None, yearly);
        }
    }

    fn committed_parts(&mut self) -> impl Iterator<Item = &mut MixPart> {
        let parts = match self.checked.model.options.get_mut(self.index) {
            Some(OptionModel { supply: Supply::Mix(mix), .. }) => &mut mix.parts[..],
            _ => &mut [],
        };
        parts.iter_mut().filter(|part| part.source.holds_nodes())
    }

    /// Prices the mix at the sizes that are set. `None` where it cannot do the work.
    fn point(&self, sizing: Sizing) -> Result<Option<MixPoint>> {
        let engine = Engine { sizing, ..self.checked.engine() };
        let Ok(outcome) = engine.evaluate(self.index, Detail::Sums) else { return Ok(None) };
        let first = required(outcome.parts.iter().find(|sized| sized.part.source.holds_nodes()))?;
        Ok(Some(MixPoint {
            nodes: first.part.source.nodes.unwrap_or(first.working_nodes()).count() as u32,
            total: outcome.total.checked()?,
            present_value: outcome.present_value.checked()?,
            saving: engine.basis.round(outcome.present_value - self.best).checked()?,
        }))
    }
}
