//! The utilization at which two options cost the same, and the month in which one pays back.

use rust_decimal::Decimal;

use super::crossings::Crossings;
use super::option_result::OptionResult;
use crate::analysis::serving::token_costs::break_even_traffic;
use crate::choice::apply;
use crate::engine::{Budget, Cell, Engine, Outcome, Role};
use crate::issue::{Code, Issues, Result, report};
use crate::quantity::{Amount, Dec, Quantity, Ratio};
use crate::reflect::output;
use crate::report::figures::figure_of;

/// The break-even points of an option that commits money against another option, or of self-hosting against an API.
#[apply(output)]
pub struct BreakEven {
    /// The name of the option that commits money, or that hosts the model.
    pub option: String,
    /// The name of the option that `option` is compared with.
    pub against: String,
    /// The highest utilization, as a fraction of 1, at which the two options have the same present value. Null when the
    /// work is not steady or no such utilization was found.
    pub utilization: Option<Decimal>,
    /// The payback period in months: when the cumulative cash of `option` falls below that of `against` for good,
    /// leaving out the final resale. Null when `option` is the more expensive, commits no money or never pays back, and
    /// for a training run or a batch.
    pub months: Option<Decimal>,
    /// The discounted payback period in months: `months`, computed on present values. Absent when there is no discount
    /// rate or no such payback.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discounted_months: Option<Decimal>,
    /// The lowest mean traffic, in requests per second with the same pattern, at which self-hosting costs no more than
    /// the API, idle hours included; each further replica may make self-hosting more expensive again. Absent unless
    /// `against` is an API and self-hosting breaks even.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requests_per_second: Option<Decimal>,
    /// A mean traffic, in requests per second, above which self-hosting never again costs more than the API; it is the
    /// lowest such traffic unless the two costs are within a few percent at any scale. Absent when none is found within
    /// 1,000 times `requestsPerSecond`, as when a stated number of nodes runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lasting_requests_per_second: Option<Decimal>,
}

pub(crate) fn pairs<'m>(
    engine: &Engine<'m>,
    outcomes: &[Outcome<'m>],
    results: &[OptionResult],
    warnings: &mut Issues,
) -> Result<Vec<BreakEven>> {
    let spent: Vec<Vec<Amount>> =
        outcomes.iter().map(|outcome| cash_before_final_resale(outcome, engine.basis.end())).collect();
    let commits: Vec<bool> = outcomes
        .iter()
        .zip(results)
        .map(|(outcome, result)| outcome.has_commitment() || result.committed > Decimal::ZERO)
        .collect();
    let has_pairs = outcomes.len() > 1 && commits.contains(&true);
    let mut crossings =
        engine.steady_utilization().filter(|_| has_pairs).map(|stated| Crossings::new(engine, outcomes, stated));
    let options = || outcomes.iter().zip(&spent).enumerate();
    let discounting = &engine.model.discounting;
    let mut pairs = Vec::new();
    for ((index, (outcome, own)), commits) in options().zip(commits) {
        let is_rival = |rival: &Outcome| commits || (rival.is_api() && !outcome.is_api() && outcome.run.is_none());
        for (_, (rival, theirs)) in options().filter(|(other, (rival, _))| *other != index && is_rival(rival)) {
            let utilization = crossings.as_mut().and_then(|crossings| crossings.highest(outcome.index, rival.index));
            let is_ongoing = outcome.run.is_none() || engine.model.work.every.is_some();
            let can_pay_back = commits && is_ongoing && outcome.present_value <= rival.present_value;
            let by_present_value = || payback(&discounting.each(own), &discounting.each(theirs));
            let traffic = break_even_traffic(engine, outcome, rival).unwrap_or_default();
            pairs.push(BreakEven {
                option: outcome.option.name.clone(),
                against: rival.option.name.clone(),
                utilization: figure_of(utilization.filter(|_| !engine.budget.is_spent()))?,
                months: figure_of(payback(own, theirs).filter(|_| can_pay_back))?,
                requests_per_second: figure_of(traffic.first)?,
                lasting_requests_per_second: figure_of(traffic.lasting)?,
                discounted_months: figure_of(
                    (can_pay_back && discounting.has_rate()).then(by_present_value).flatten(),
                )?,
            });
        }
    }
    if engine.budget.is_spent() {
        report!(
            warnings,
            "/options",
            Code::BreakEvenSkipped,
            "the break-evens that are null or absent were not sought, as that would pass the limit of {limit} steps of pricing; sweep the utilization or the traffic to see them",
            limit = Dec::from(Budget::STEPS)
        );
    }
    Ok(pairs)
}

fn cash_before_final_resale(outcome: &Outcome, end: usize) -> Vec<Amount> {
    outcome.ledger.cash(end, &|cell| is_before_final_resale(cell, end))
}

/// Whether an amount counts toward a payback, which leaves out what is sold or credited at the horizon's `end`.
pub(crate) fn is_before_final_resale(cell: &Cell, end: usize) -> bool {
    !matches!(cell.role, Role::Resale | Role::Carried | Role::CarriedCompute) || cell.span.from < end
}

/// The payback period of `own` against `theirs`, in months, interpolated linearly within a month.
pub(crate) fn payback(own: &[Amount], theirs: &[Amount]) -> Option<Ratio> {
    let mut excess = Amount::ZERO;
    let mut last_crossing = None;
    for (time, (own, theirs)) in own.iter().zip(theirs).enumerate() {
        let step = *own - *theirs;
        let before = excess;
        excess += step;
        if time > 0 && !before.is_negative() && excess.is_negative() {
            last_crossing = Some((time, before, step));
        }
    }
    let month = last_crossing.map_or(Ratio::ZERO, |(time, before, step)| Ratio::from(time - 1) - before / step);
    excess.is_negative().then_some(month)
}
