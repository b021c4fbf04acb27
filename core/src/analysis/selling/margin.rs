//! What a fleet earns at a price, and the least that it can charge.

use rust_decimal::Decimal;

use super::occupancy::{Point, break_even};
use super::sales::{Terms, check_fleet, for_sale, months_before_sales};
use super::years::{MarginYear, years};
use crate::analysis::calculators::cash_flows::{RateCount, Returns};
use crate::analysis::checked::CheckedScenario;
use crate::analysis::comparing::break_even::{is_before_final_resale, payback};
use crate::analysis::comparing::finance::difference;
use crate::analysis::comparing::warnings;
use crate::catalog::Catalog;
use crate::choice::{apply, choice};
use crate::document::Scenario;
use crate::engine::{Cell, Detail, Outcome, Place, Role};
use crate::formulas::instalments::Instalments;
use crate::formulas::returns::rates_of_return;
use crate::function::function;
use crate::issue::{Code, Issue, Issues, Path, Result, refuse, report, required};
use crate::quantity::{Amount, MONTHS_PER_YEAR, Price, Quantity, Ratio};
use crate::reflect::{Conventions, Draft, Value, input, output, settle};
use crate::report::figures::{amounts, figure_of};
use crate::report::refusals::At;
use crate::report::verdict::{Assumption, PriceDates};
use crate::resolve::defaults::AssumptionKind;
use crate::units::{Change, Fraction, Money, Stated};

/// The price and the terms that `margin` takes in addition to the scenario.
#[apply(input)]
pub struct MarginRequest {
    /// The price that customers pay for a GPU-hour in the first year, before tax, such as `2.4` or `"EUR 2.10"`.
    #[field(required)]
    pub per_gpu_hour: Option<Money>,
    /// The name of the scenario's option that is the seller's fleet. Default: the first option.
    pub option: Option<String>,
    /// The share of all the revenue that customers pay at the start, and that is then taken off each month's bill. It
    /// moves cash, and no total. Default: 0.
    pub prepay: Option<Fraction>,
    /// The yearly change in `perGpuHour`, such as `"-15%"`, applied once every 12 months. Give 0 for a contract at a
    /// fixed price. Default: the scenario's `marketTrend`.
    pub price_trend: Option<Change>,
}

/// Whose cash an internal rate of return (IRR) is on.
#[apply(choice)]
pub enum IrrBasis {
    /// All of the fleet's cash, as there is no loan or lease: an unlevered return.
    Project = "project",
    /// The owner's cash, after a loan or lease: a levered return.
    Equity = "equity",
}

/// When cash is taken to move, in an internal rate of return (IRR).
#[apply(choice)]
pub enum IrrTiming {
    /// Cash moves at the start and at each month's end, and the monthly rate is compounded to a year.
    MonthEnd = "month-end",
}

/// The result of `margin`: what a fleet earns at a price, before tax on profit. It is not for customers to see.
#[apply(output)]
pub struct Margin {
    /// The currency of every amount in the result, as a code such as `"USD"`.
    pub currency: String,
    /// The name of the option that is the fleet.
    pub option: String,
    /// The price of a GPU-hour in the first year, in the result's currency.
    pub per_gpu_hour: Decimal,
    /// The yearly change in the price that was used, as a fraction of 1.
    pub price_trend: Decimal,
    /// The fraction of the GPUs' hours that is sold, which is the workload's `utilization`.
    pub occupancy: Decimal,
    /// The GPU-hours that are sold over the horizon. Spares sell none.
    pub gpu_hours: Decimal,
    /// The undiscounted revenue over the horizon, in the result's currency.
    pub revenue: Decimal,
    /// The fleet's undiscounted total cost (TCO), with interest and less resale: its `total` in `compare`.
    pub cost: Decimal,
    /// The undiscounted profit over the horizon: `revenue` less `cost`.
    pub profit: Decimal,
    /// The profit margin: `profit` as a fraction of `revenue`. It can be positive while `presentValue` is negative.
    pub margin: Decimal,
    /// The floor price: the first year's price of a GPU-hour at which `presentValue` is zero, on the same terms.
    pub floor_per_gpu_hour: Decimal,
    /// The occupancy, as a fraction of 1, at which `presentValue` is zero at this price. Null when the fleet loses both
    /// at its occupancy and when full, or with the warning `break-even-skipped`.
    pub break_even_occupancy: Option<Decimal>,
    /// The net present value (NPV) of `cash`, at the scenario's discount rate.
    pub present_value: Decimal,
    /// The yearly internal rate of return (IRR) of `cash`, as a fraction of 1, on `irrBasis` and with `irrTiming`. Null
    /// unless the seller pays before it is paid, and there is exactly one such rate.
    pub irr: Option<Decimal>,
    /// Whether there is no internal rate of return, one or several, which says why `irr` is null.
    pub irr_count: RateCount,
    /// Whether `irr` is on the project, or on the equity that a loan or lease leaves.
    pub irr_basis: IrrBasis,
    /// When cash is taken to move in `irr` and `projectIrr`.
    pub irr_timing: IrrTiming,
    /// The yearly internal rate of return without the loan, as a fraction of 1. Absent unless there is a loan and
    /// exactly one such rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_irr: Option<Decimal>,
    /// The payback period in months: when receipts pass payments for good, leaving out any loan and the final resale.
    /// Null when that is not within the horizon.
    pub payback_months: Option<Decimal>,
    /// The seller's net cash at the start and then at each month's end, which adds up to `profit`. Money paid out is
    /// negative.
    pub cash: Vec<Decimal>,
    /// The revenue, operating cost and debt cover for each 12 months of the horizon.
    pub years: Vec<MarginYear>,
    /// What the result rests on and the input does not state. Each `swing` is how far the range moves `presentValue`,
    /// and the largest is first.
    pub assumptions: Vec<Assumption>,
    /// Warnings about likely mistakes in the fleet's inputs.
    pub warnings: Vec<Issue>,
    /// The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price was used.
    pub prices_as_of: Option<PriceDates>,
}

function! {
    /// Gives a GPU provider's revenue, margin, floor price, break-even occupancy, payback, internal rate of return (IRR)
    /// and debt cover. An option of the scenario is the fleet, and the workload's `utilization` is the share that is sold.
    ///
    /// # Errors
    ///
    /// As for [`compare`](crate::compare), and when nothing is sold, the workload is not a steady number of GPUs, or
    /// the fleet is a mix, has a speed other than 1, or states other `nodes` than the workload fills.
    ///
    /// ```
    /// let scenario = gpucost::Scenario::from_json(r#"{"months": 12, "workload": {"gpus": 8, "utilization": "50%"},
    ///     "options": [{"server": {"price": 43800, "gpus": 8}, "residualValue": 0}]}"#)?;
    /// let result = gpucost::margin(&scenario, &gpucost::MarginRequest::new().per_gpu_hour(2))?;
    /// assert_eq!(result.profit, (8 * 8760 / 2 * 2 - 43_800).into());
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn Catalog::margin(scenario: Scenario, request: MarginRequest) -> Margin
}

fn run(scenario: Draft<Scenario>, request: Draft<MarginRequest>, catalog: &Catalog) -> Result<Margin> {
    let checked = CheckedScenario::load(scenario, catalog)?;
    let terms = terms_of(request, &checked)?;
    let basis = &checked.model.basis;
    let (_, gpus, occupancy) = for_sale(&checked.model)?;
    let outcome = checked.engine().evaluate(terms.fleet, Detail::Operands)?;
    check_fleet(&outcome, gpus)?;
    let sales = terms.sales(&checked, None)?;
    let earned: Amount = sales.revenue.iter().copied().sum();
    if earned.is_zero() {
        refuse!(
            if occupancy.is_zero() { "/workload/utilization" } else { "/workload" },
            Code::OutOfRange,
            "nothing is sold within the horizon; give \"gpus\" and a \"utilization\" above zero, and \"months\" that outlast any wait"
        );
    }

    let revenue = basis.round(earned);
    let receipts = in_whole_cents(sales.receipts, revenue, basis.decimals)?;
    let paid = |counts: &dyn Fn(&Cell) -> bool| outcome.ledger.cash(basis.end(), counts);
    let owned = required(outcome.parts.first())?.part.source.owned().filter(|owned| owned.is_financed());
    let has_loan = owned.is_some_and(|owned| !owned.is_leased());
    let is_of_project = |cell: &Cell| !has_loan || cell.role != Role::Financing;
    let cash = difference(&receipts, &paid(&|_| true));
    let returns = returns_on(&cash)?;
    let to_recover = paid(&|cell| is_of_project(cell) && is_before_final_resale(cell, basis.end()));

    let mut warnings = warnings_of(&checked, &outcome)?;
    let stated = Point { occupancy, worth: sales.worth - outcome.present_value };
    let break_even = break_even(&checked, &terms, stated).unwrap_or_else(|error| {
        let reason = error.issues.first().map_or("", |issue| &issue.message);
        report!(warnings, "/workload/utilization", Code::BreakEvenSkipped, "at another occupancy, {reason}");
        None
    });
    let profit = revenue - outcome.total;
    let mut result = Margin {
        currency: checked.currency(),
        option: outcome.option.name.clone(),
        per_gpu_hour: terms.price.figure()?,
        price_trend: terms.trend_in(&checked).figure()?,
        occupancy: occupancy.figure()?,
        gpu_hours: sales.gpu_hours.figure()?,
        revenue: revenue.checked()?,
        cost: outcome.total.checked()?,
        profit: profit.checked()?,
        margin: (profit / if revenue.is_zero() { earned } else { revenue }).figure()?,
        // The receipts are proportional to the price, and no cost depends on it.
        floor_per_gpu_hour: (terms.price * (outcome.present_value / sales.worth)).figure()?,
        break_even_occupancy: figure_of(break_even)?,
        present_value: basis.round(stated.worth).checked()?,
        irr: returns.irr,
        irr_count: returns.irr_count,
        irr_basis: if owned.is_some() { IrrBasis::Equity } else { IrrBasis::Project },
        irr_timing: IrrTiming::MonthEnd,
        project_irr: if has_loan { returns_on(&difference(&receipts, &paid(&is_of_project)))?.irr } else { None },
        payback_months: figure_of(payback(&to_recover, &receipts))?,
        cash: amounts(cash)?,
        years: years(basis, &outcome, &sales.revenue, terms.prepay)?,
        assumptions: Vec::new(),
        warnings: warnings.0,
        prices_as_of: None,
    };
    let income = move |changed: &CheckedScenario| Some(terms.sales(changed, None).ok()?.worth);
    (result.assumptions, result.prices_as_of) = checked.grounds_of_profit(outcome, Box::new(income))?;
    if terms.trend.is_none() {
        result.assumptions.push(follows_the_market(terms.trend_in(&checked)));
    }
    Ok(result)
}

/// The price is converted at the scenario's exchange rates.
fn terms_of(mut request: Draft<MarginRequest>, checked: &CheckedScenario) -> Result<Terms> {
    let exchange = checked.scenario.exchange();
    settle(request.value.shape(), &Path::ROOT, &Conventions::usual(exchange), &mut request.issues);
    let request = request.whole()?;
    let price: Price = required(exchange.convert(&request.per_gpu_hour))?;
    if price.is_zero() {
        refuse!("/perGpuHour", Code::OutOfRange, "the price must be above zero; any price gives the floor price");
    }
    Ok(Terms {
        fleet: request.option.as_deref().map_or(Ok(0), |name| checked.scenario.find_option(name, "/option"))?,
        price,
        trend: request.price_trend.quantity(),
        prepay: request.prepay.or_nothing(),
    })
}

/// Rounds each receipt to the currency's minor unit, so that they add up to `total`.
fn in_whole_cents(mut receipts: Vec<Amount>, total: Amount, decimals: u32) -> Result<Vec<Amount>> {
    let mut instalments = Instalments::new(decimals);
    let mut unpaid = total;
    for receipt in &mut receipts {
        *receipt = instalments.next(*receipt);
        unpaid = unpaid - *receipt;
    }
    // Two sums of 28 digits can round apart at half a cent.
    *required(receipts.last_mut())? += unpaid;
    Ok(receipts)
}

/// The warnings of `compare` about the fleet. A seller needs no bridge, so the one about a wait is put in its terms.
fn warnings_of(checked: &CheckedScenario, outcome: &Outcome) -> Result<Issues> {
    let mut found = checked.warnings.clone();
    warnings::collect(checked, std::slice::from_ref(outcome), &mut found);
    found.0.retain(|warning| !warning.is(Code::NoBridge));
    let wait = months_before_sales(&checked.model, outcome.index)?;
    if wait.is_positive() {
        report!(
            found,
            At(Place::Option(outcome.index)),
            Code::BilledWhileWaiting,
            "nothing is sold in the first {months} months, but running costs are charged from the start, unless they have a \"fromMonth\"",
            months = wait.significant(3)
        );
    }
    Ok(found)
}

/// Where money comes in before any goes out, a rate is the cost of borrowing it, and would be misread as a return.
fn returns_on(cash: &[Amount]) -> Result<Returns> {
    let invests = cash.iter().find(|amount| !amount.is_zero()).is_some_and(|first| first.is_negative());
    Returns::new(Amount::ZERO, &if invests { rates_of_return(cash, MONTHS_PER_YEAR) } else { Vec::new() })
}

fn follows_the_market(trend: Ratio) -> Assumption {
    Assumption {
        path: "/priceTrend".into(),
        kind: AssumptionKind::MarketTrend,
        name: "the yearly change in the price charged".into(),
        value: trend.to_string(),
        shown: trend.percent(),
        source:
            "An assumption: the price follows the scenario's marketTrend. State a priceTrend of 0 for a fixed price."
                .into(),
        ..Assumption::default()
    }
}
