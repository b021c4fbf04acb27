//! Cloud, own or hybrid: the computed costs, weighed with what money does not settle.

mod constraints;
mod factors;
mod risk;

use rust_decimal::Decimal;

use crate::analysis::checked::{CheckedScenario, Evaluation, cheapest, evaluate_all};
use crate::analysis::comparing::verdict::{Verdict, VerdictCheck, judged};
use crate::analysis::what_ifs::Range;
use crate::catalog::Catalog;
use crate::choice::{apply, choice};
use crate::document::{Scenario, TraceLevel, Workload};
use crate::engine::{Detail, Outcome};
use crate::formulas::ranks::lowest;
use crate::function::function;
use crate::issue::{Code, Path, ReasonCode, Result, Word, refuse};
use crate::quantity::{Amount, Currency, MONTHS_PER_YEAR, Quantity, Ratio};
use crate::reflect::{Conventions, Draft, Named, Value, input, output, settle};
use crate::units::{Fraction, Hours, Money, Num, Stated};

/// Where a workload runs: on rented cloud capacity, on owned servers, or on a hybrid of the two.
#[apply(choice)]
pub enum Venue {
    Cloud = "cloud",
    Own = "own",
    Hybrid = "hybrid",
}

/// The constraints and preferences, other than cost, that `advise` weighs. A factor that is omitted is not weighed.
#[apply(input)]
pub struct AdviceRequest {
    /// Whether the data must stay on hardware that you control. True rules out renting.
    pub sovereignty: Option<bool>,
    /// Whether you have staff to run a cluster. False rules out owning, unless `managedColocation` is true.
    pub operations_team: Option<bool>,
    /// Whether a colocation provider would run your cluster for you.
    pub managed_colocation: Option<bool>,
    /// The most money that can be paid upfront. An option that needs more is ruled out.
    pub capital: Option<Money>,
    /// The highest acceptable network latency, in milliseconds. Renting is ruled out when `cloudLatency` is above this
    /// limit.
    pub latency_limit: Option<Num>,
    /// Your measured network latency to the cloud, in milliseconds.
    pub cloud_latency: Option<Num>,
    /// The longest acceptable wait for the first GPU, in hours. An option with a longer wait and no bridge is ruled
    /// out.
    pub needed_within: Option<Hours>,
    /// Whether demand can be forecast over the horizon.
    pub predictable_demand: Option<bool>,
    /// Whether you need each new generation of accelerator.
    pub newest_hardware: Option<bool>,
    /// Where the workload's data is stored now.
    pub data_location: Option<Venue>,
    /// The ranges of uncertain inputs, by JSON Pointer, as for `simulate`.
    pub ranges: Option<Named<Range>>,
    /// The cost difference, as a fraction of the higher cost, within which two venues are a close call.
    #[field(default = "0.1")]
    pub close_within: Option<Fraction>,
}

/// One consideration that `advise` weighed.
#[apply(output)]
pub struct Reason {
    /// A stable code for the kind of reason.
    pub code: Word,
    /// The venue that this reason favors. Absent when the reason is only for information.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub favours: Option<Venue>,
    /// The reason in words, with its numbers.
    pub message: String,
}

/// The result of `advise`: a recommendation of cloud, own or hybrid, with its reasons.
#[apply(judged)]
pub struct Advice {
    /// The recommended venue: cloud, own or hybrid.
    pub advice: Venue,
    /// The name of the recommended option.
    pub option: String,
    /// Whether the call is too close for cost to decide, so that the other reasons decided it.
    pub is_close: bool,
    /// The currency of every amount in the result, as a code such as `"USD"`.
    pub currency: String,
    /// The names of the options that a hard constraint rules out.
    pub ruled_out: Vec<String>,
    /// How much more the cheapest allowed option costs than the cheapest of all, in present value.
    pub cost_of_constraints: Decimal,
    /// The considerations that were weighed.
    pub reasons: Vec<Reason>,
}

function! {
    /// Recommends cloud, own or hybrid, with reasons that quote the numbers.
    ///
    /// # Errors
    ///
    /// As for [`compare`](crate::compare), and when the constraints rule out every option.
    ///
    /// ```
    /// let scenario = gpucost::Scenario::from_json(r#"{"discountRate": 0, "months": 12, "workload": {"gpus": 8}, "options": [
    ///     {"name": "Own", "server": {"price": 43800, "gpus": 8}, "residualValue": 0}, {"name": "Rent", "offer": {"hourly": 10, "gpus": 8}}]}"#)?;
    /// let advice = gpucost::advise(&scenario, &gpucost::AdviceRequest::new().capital(10_000))?;
    /// assert_eq!((advice.advice, advice.cost_of_constraints), (gpucost::Venue::Cloud, 43_800.into()));
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn Catalog::advise(scenario: Scenario, request: AdviceRequest) -> Advice
}

/// The yearly cloud spend from which a second cloud is advised. It is an assumption, which docs/guides/capacity-mix.md
/// lists.
const SECOND_CLOUD_USD_A_YEAR: Amount = Amount::int(5_000_000);

#[derive(Default)]
struct Reasons(Vec<Reason>);

impl Reasons {
    fn add(&mut self, ground: ReasonCode, favours: Option<Venue>, message: std::fmt::Arguments) {
        self.0.push(Reason { code: ground.as_str(), favours, message: std::fmt::format(message) });
    }

    /// Counts the reasons that favor `own` over `other`. A hybrid lies between cloud and own, so it also gets the votes
    /// for the side opposite `other`.
    fn votes_for(&self, own: Venue, other: Venue) -> usize {
        let side = match (own, other) {
            (Venue::Hybrid, Venue::Cloud) => Venue::Own,
            (Venue::Hybrid, _) => Venue::Cloud,
            _ => own,
        };
        self.0.iter().filter(|reason| reason.favours.is_some_and(|venue| venue == own || venue == side)).count()
    }
}

macro_rules! because {
    ($reasons:expr, $ground:expr, $favours:expr, $($message:tt)+) => {
        $reasons.add($ground, $favours, format_args!($($message)+))
    };
}

use because;

#[derive(Clone, Copy)]
struct Candidate<'a, 'm> {
    name: &'a str,
    venue: Venue,
    cost: Amount,
    outcome: &'a Outcome<'m>,
}

impl<'a, 'm> Candidate<'a, 'm> {
    fn new(outcome: &'a Outcome<'m>) -> Self {
        let uses = |owned: bool| {
            outcome.parts.iter().any(|sized| sized.is_used() && sized.part.source.owned().is_some() == owned)
        };
        let venue = match (uses(true), uses(false)) {
            (true, true) => Venue::Hybrid,
            (true, false) => Venue::Own,
            _ => Venue::Cloud,
        };
        Self { name: &outcome.option.name, venue, cost: outcome.present_value, outcome }
    }
}

fn run(scenario: Draft<Scenario>, request: Draft<AdviceRequest>, catalog: &Catalog) -> Result<Advice> {
    let mut reasons = Reasons::default();
    let checked = CheckedScenario::load(scenario.clone(), catalog)?;
    state_trend(&checked.scenario, &mut reasons);
    let exchange = checked.scenario.exchange();
    let currency = exchange.currency;
    let Draft { value: mut request, mut issues } = request;
    settle(request.shape(), &Path::ROOT, &Conventions::usual(exchange), &mut issues);
    issues.finish()?;

    let engine = checked.engine();
    let Evaluation { outcomes, left_out } = evaluate_all(&engine, Detail::Sums)?;
    let candidates = outcomes.iter().map(Candidate::new);
    let (allowed, ruled_out): (Vec<_>, Vec<_>) =
        candidates.partition(|candidate| request.allows(candidate, &exchange, &mut reasons));
    let cheapest_but = |venue: Option<Venue>| {
        let costs = allowed.iter().map(|candidate| (Some(candidate.venue) != venue).then_some(candidate.cost));
        allowed.get(lowest(costs)?).copied()
    };
    let Some(best) = cheapest_but(None) else {
        let why: String = reasons.0.iter().flat_map(|reason| [" ", &reason.message]).collect();
        refuse!("/options", Code::AllRuledOut, "no option meets the constraints; add one that does.{why}");
    };
    let least = cheapest(&outcomes)?;
    let cost_of_constraints = checked.model.basis.round(best.cost - least.present_value);
    if cost_of_constraints.is_positive() {
        let cost = cost_of_constraints.round(0);
        because!(
            reasons,
            ReasonCode::Constraints,
            None,
            "The constraints cost {currency} {cost}, as {} would be cheaper.",
            least.option.name
        );
    }

    let rival = cheapest_but(Some(best.venue));
    request.weigh_factors(checked.model.basis.horizon, &best, rival.as_ref(), &mut reasons);
    let lead = state_cost(currency, &best, rival.as_ref(), &mut reasons);
    let mut close_rival = None;
    if let Some(rival) = rival {
        let is_fragile = request.weigh_less_work(&checked, &best, &rival, &mut reasons)
            | request.weigh_ranges(scenario, catalog, &best, &rival, &mut reasons)?;
        close_rival = (is_fragile || lead <= request.close_within.or_nothing()).then_some(rival);
    }
    let chosen = close_rival.map_or(best, |rival| settle_close_call(best, rival, &mut reasons));
    for sized in chosen.outcome.in_use().filter(|sized| sized.part.source.holds_nodes()) {
        let Some(part) = sized.part.in_mix else { continue };
        because!(
            reasons,
            ReasonCode::Size,
            None,
            "{} holds up to {} nodes of {}.",
            chosen.name,
            sized.usage.most_nodes(),
            part.name
        );
    }
    let yearly = chosen.outcome.total * Ratio::from(MONTHS_PER_YEAR) / checked.model.basis.horizon.times();
    let is_large = exchange.price_of(Currency::USD).is_some_and(|rate| yearly >= SECOND_CLOUD_USD_A_YEAR * rate);
    if chosen.venue == Venue::Cloud && is_large {
        because!(
            reasons,
            ReasonCode::SecondCloud,
            None,
            "At {currency} {} a year, a second cloud is worth its upkeep, for capacity and for bargaining.",
            yearly.round(0)
        );
    }
    let verdict = VerdictCheck::new(&checked, chosen.outcome, &mut allowed.iter().map(|candidate| candidate.outcome))
        .verdict()?;
    Ok(Advice {
        advice: chosen.venue,
        option: chosen.name.into(),
        is_close: close_rival.is_some(),
        currency: checked.currency(),
        ruled_out: ruled_out.iter().map(|candidate| candidate.name.into()).collect(),
        cost_of_constraints: cost_of_constraints.checked()?,
        reasons: reasons.0,
        ..Advice::default()
    }
    .with_verdict(Verdict { left_out, ..verdict }))
}

fn state_trend(scenario: &Scenario, reasons: &mut Reasons) {
    let latest = scenario.workload.as_ref().filter(|workload| workload.level == Some(TraceLevel::Latest));
    if let Some(drift) = latest.and_then(Workload::drift) {
        because!(
            reasons,
            ReasonCode::DemandTrend,
            None,
            "Demand {}. Every option is sized on those last days.",
            drift.in_words()
        );
    }
}

/// Adds the cost as a reason, and returns the lead as a share of the rival's cost.
fn state_cost(currency: Currency, best: &Candidate, rival: Option<&Candidate>, reasons: &mut Reasons) -> Ratio {
    let costs = format!("{} costs {currency} {} by present value", best.name, best.cost.round(0));
    let Some(rival) = rival else {
        because!(reasons, ReasonCode::Cost, Some(best.venue), "{costs}, and no other venue is open.");
        return Ratio::ONE;
    };
    let saving = rival.cost - best.cost;
    let lead = saving.share_of(rival.cost).unwrap_or(Ratio::ZERO);
    because!(
        reasons,
        ReasonCode::Cost,
        Some(best.venue),
        "{costs}: {}, or {}, less than {}.",
        saving.round(0),
        lead.significant(2).percent(),
        rival.name
    );
    lead
}

/// Each reason is one vote, and a tie goes against the cheaper option.
fn settle_close_call<'a, 'm>(
    best: Candidate<'a, 'm>,
    rival: Candidate<'a, 'm>,
    reasons: &mut Reasons,
) -> Candidate<'a, 'm> {
    let chosen = if reasons.votes_for(rival.venue, best.venue) >= reasons.votes_for(best.venue, rival.venue) {
        rival
    } else {
        best
    };
    because!(
        reasons,
        ReasonCode::CloseCall,
        None,
        "It is a close call between {} and {}; on balance, {}.",
        best.name,
        rival.name,
        chosen.name
    );
    chosen
}
