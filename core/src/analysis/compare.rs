//! What each option costs, and which is cheapest.

use rust_decimal::Decimal;

use super::break_even::{self, BreakEven};
use super::warnings;
use crate::formulas::throughput::Coefficients;
use crate::formulas::{amounts, within_limit};
use crate::ledger::evaluate::{Context, Outcome, Prepared, SizedPart};
use crate::ledger::explain::Line;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Scenario, WorkloadKind};
use crate::format1::Fingerprint;
use crate::issue::{Issue, Issues, Result};
use crate::record::{Draft, Value, output};
use crate::report::sources::{Source, sources};
use crate::units::{Dec, Stated};

/// One part of a mix.
#[apply(output)]
pub struct PartResult {
    /// As in the resolved scenario.
    pub name: String,
    /// Those held, or on pay-as-you-go capacity the most at once.
    pub nodes: u32,
    /// The share of those nodes' hours in which they work.
    pub utilization: Decimal,
}

/// Bounds that hold 8 times in 10.
#[apply(output)]
pub struct Bounds {
    /// The 10th percentile.
    pub low: Decimal,
    /// The 90th.
    pub high: Decimal,
}

/// What one option costs.
#[apply(output)]
pub struct OptionResult {
    /// As in the resolved scenario.
    pub name: String,
    /// The most that it holds or runs at once, with spares.
    pub nodes: u32,
    /// Work per accelerator-hour.
    pub speed: Decimal,
    /// The share of paid time that makes progress.
    pub goodput: Decimal,
    /// Over the horizon, or for all the runs.
    pub total: Decimal,
    /// The same, discounted.
    pub present_value: Decimal,
    /// What choosing it obliges you to pay, even for one short run.
    pub committed: Decimal,
    /// The total over the workload's GPU-hours; null when there is no work.
    pub per_gpu_hour: Option<Decimal>,
    /// Cash at the start.
    pub upfront: Decimal,
    /// Cash at each month's end. With `upfront`, they make the total.
    pub monthly: Vec<Decimal>,
    /// These make the total too.
    pub lines: Vec<Line>,
    /// The hours of one training run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<Decimal>,
    /// The hours until the last run is done, with the wait for the option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<Decimal>,
    /// The speed model's range for `duration`, where tokens set it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_range: Option<Bounds>,
    /// The same for `total`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_range: Option<Bounds>,
    /// For training.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_run: Option<Decimal>,
    /// For training with `epochs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_epoch: Option<Decimal>,
    /// For inference, and for training with `tokens`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_million_tokens: Option<Decimal>,
    /// For inference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_request: Option<Decimal>,
    /// For a mix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<PartResult>>,
}

/// The answer to a scenario.
#[apply(output)]
pub struct Comparison {
    /// Of every amount.
    pub currency: String,
    /// The option with the lowest present value; the first on a tie.
    pub cheapest: String,
    /// In the order given.
    pub options: Vec<OptionResult>,
    /// Each option that commits money, against each other one.
    pub break_even: Vec<BreakEven>,
    /// What could mislead.
    pub warnings: Vec<Issue>,
    /// Resolved: it gives the same figures with any catalog.
    pub scenario: Scenario,
    /// Of the catalog's figures, and any that the scenario names.
    pub sources: Vec<Source>,
    /// SHA-256 of the canonical inputs and the money.
    pub fingerprint: String,
}

/// Prices every option of a scenario, on the built-in catalog.
///
/// ```
/// let text = r#"{"workload": {"gpus": 8}, "months": 1, "options": [{"offer": {"hourly": 10, "gpus": 8}}]}"#;
/// let comparison = gpucost::compare(&gpucost::Scenario::from_json(text)?)?;
/// assert_eq!(comparison.options[0].total.to_string(), "7300.00");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn compare(scenario: &Scenario) -> Result<Comparison> {
    compare_with(scenario, &Catalog::built_in())
}

/// [`compare`], on another catalog.
pub fn compare_with(scenario: &Scenario, catalog: &Catalog) -> Result<Comparison> {
    run(Draft::of(scenario), catalog)
}

pub(crate) fn run(draft: Draft<Scenario>, catalog: &Catalog) -> Result<Comparison> {
    let (scenario, mut warnings) = Scenario::load(draft, catalog)?;
    let prepared = Prepared::new(&scenario);
    let context = Context::new(&scenario, &prepared)?;
    let mut outcomes = context.evaluate_all(true)?;
    let mut options = Vec::new();
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        options.push(describe(&context, index, outcome)?);
    }
    warnings::collect(&context, &outcomes, &mut warnings);
    let break_even = break_even::pairs(&context, &outcomes);
    let cheapest = context.name_of(cheapest(&outcomes));

    let mut hashed = Fingerprint::default();
    hashed.input(&scenario);
    for option in &options {
        [option.total, option.present_value, option.upfront].into_iter().for_each(|amount| hashed.amount(amount));
        hashed.amounts(&option.monthly);
    }
    let (fingerprint, currency) = (hashed.finish(), context.basis.exchange.currency.to_string());
    let sources = sources(scenario.view(), &mut warnings);
    Ok(Comparison { currency, cheapest, options, break_even, warnings: warnings.0, scenario, sources, fingerprint })
}

pub(crate) fn cheapest(outcomes: &[Outcome]) -> usize {
    Dec::least_of(&mut outcomes.iter().map(|outcome| outcome.present_value))
}

impl<'a> Context<'a> {
    /// Reports every option that cannot be priced, not only the first.
    pub fn evaluate_all(&self, explains: bool) -> Result<Vec<Outcome<'a>>> {
        let (mut issues, mut outcomes) = (Issues::default(), Vec::new());
        for index in 0..self.options().len() {
            outcomes.extend(issues.absorb(self.evaluate(index, explains)));
        }
        issues.0.dedup();
        issues.finish().map(|()| outcomes)
    }

    pub fn name_of(&self, index: usize) -> String {
        self.options().get(index).map_or("", |option| option.title()).into()
    }

    /// The months of the horizon, each weighted by its demand over that of the first.
    fn months_of_demand(&self) -> Dec {
        self.segments().iter().map(|segment| segment.scale * segment.span.length().into()).sum()
    }
}

pub(super) fn describe(context: &Context, index: usize, outcome: &mut Outcome) -> Result<OptionResult> {
    let (workload, basis, total) = (context.workload, &context.basis, outcome.total);
    let cash = amounts(&outcome.ledger.cash(0, basis.horizon, &|_| true));
    let (upfront, monthly) = cash.split_first().unwrap_or((&Decimal::ZERO, &[]));
    let mean = |of: fn(&SizedPart) -> Dec| {
        let (sum, weight) = outcome
            .parts
            .iter()
            .fold((Dec::ZERO, Dec::ZERO), |(sum, weight), sized| (sum + of(sized) * sized.work, weight + sized.work));
        (sum / weight).or(outcome.parts.first().map_or(Dec::ONE, of)).figure()
    };
    let mut result = OptionResult {
        name: context.name_of(index),
        nodes: outcome.parts.iter().map(|sized| sized.usage.most_nodes()).sum::<Dec>().count() as u32,
        speed: mean(|sized| sized.part.pace.speed),
        goodput: mean(|sized| sized.part.pace.goodput),
        total: total.amount(),
        present_value: outcome.present_value.amount(),
        committed: within_limit(context.committed(outcome)?)?,
        upfront: *upfront,
        monthly: monthly.into(),
        lines: outcome.ledger.take_lines(),
        ..OptionResult::default()
    };
    let Some(first) = outcome.parts.first() else { return Ok(result) };
    let (hours, million) = (basis.hours_per_month * context.months_of_demand(), Dec::int(1_000_000));
    let gpu_hours = match (outcome.run, workload.shape_of_work()) {
        (Some(run), _) => {
            let (runs, per_run) = (workload.runs.or_one(), total / workload.runs.or_one());
            (result.duration, result.finish) = (run.hours.ratio(), run.finish.ratio());
            result.per_run = basis.exchange.round(per_run).decimal();
            result.per_epoch = basis.exchange.round(per_run / workload.epochs.value()).decimal();
            result.per_million_tokens = (per_run * million / workload.tokens.value()).ratio();
            let option = first.part.option;
            if workload.tokens.is_some() && option.mfu.is_none() && option.tokens_per_second_per_node.is_none() {
                add_ranges(context, index, run.hours, &mut result);
            }
            workload.gpus.value()
                * workload.duration.value_or(run.hours * run.gpus * first.part.pace.net() / context.reference_gpus())
                * runs
        }
        (_, WorkloadKind::Inference) => {
            let requests = workload.requests_per_second.value() * hours * Dec::int(3600);
            result.per_request = (total / requests).ratio();
            result.per_million_tokens = (total * million / requests / workload.tokens_per_request.value()).ratio();
            first.usage.total(&|period| period.busy) * first.part.option.gpus_per_node()
        }
        (_, WorkloadKind::Trace) => context.prepared.curve.mean() * hours,
        _ => workload.gpus.value() * context.utilization * hours,
    };
    result.per_gpu_hour = (total / gpu_hours).ratio();
    if first.part.whole.parts.is_some() {
        let part_result = |sized: &SizedPart| PartResult {
            name: sized.part.option.title().into(),
            nodes: sized.usage.most_nodes().count() as u32,
            utilization: sized.utilization(context).or(Dec::ZERO).figure(),
        };
        result.parts = Some(outcome.parts.iter().map(part_result).collect());
    }
    Ok(result)
}

impl SizedPart<'_> {
    pub fn utilization(&self, context: &Context) -> Dec {
        let held = if self.part.option.holds_nodes() {
            self.usage.total(&|period| period.nodes)
        } else {
            self.usage.most_nodes() * context.basis.horizon.into()
        };
        (self.usage.total(&|period| period.busy) / (held * context.basis.hours_per_month)).min(Dec::ONE)
    }
}

fn add_ranges(context: &Context, index: usize, hours: Dec, result: &mut OptionResult) {
    let [slow, fast] = Coefficients::FITTED.range.map(|speed| Dec::ONE / Dec::from_f64(speed));
    result.duration_range = Some(Bounds { low: (hours * fast).figure(), high: (hours * slow).figure() });
    let total_at =
        |effort: Dec| Context { effort, ..*context }.evaluate(index, false).ok().map(|outcome| outcome.total.amount());
    result.total_range = total_at(fast).zip(total_at(slow)).map(|(low, high)| Bounds { low, high });
}
