//! Spreading a cost over time.

use rust_decimal::Decimal;

use super::{Instalments, amounts, exchange_of};

use crate::choice::{apply, choice};
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, input, output};
use crate::units::{Dec, Fraction, MONTHS_PER_YEAR, Money, Months, Stated};

/// A way to depreciate.
#[apply(choice)]
pub enum MethodKind {
    StraightLine = "straight-line",
    /// US tax, five-year property, half-year convention. It ignores the residual value.
    Macrs5 = "macrs-5",
    /// US tax, seven-year property.
    Macrs7 = "macrs-7",
    /// Twice the straight-line rate, on the balance.
    DoubleDeclining = "double-declining",
    /// India's Companies Act: the fixed rate that reaches the residual value.
    WrittenDownValue = "written-down-value",
    SumOfYearsDigits = "sum-of-years-digits",
    /// All in the first year, as bonus depreciation allows.
    FirstYear = "first-year",
}

/// How a cost is depreciated: the name of a method, or a declining rate.
#[apply(input)]
#[shorthand = "kind"]
pub struct Method {
    /// The method.
    pub kind: Option<MethodKind>,
    /// The share of the balance written off each year; India's income tax allows servers 40%.
    pub declining_balance: Option<Fraction>,
    /// Halves the first year of a declining balance, as India does for under 180 days of use.
    pub half_first_year: Option<bool>,
}

impl From<MethodKind> for Method {
    fn from(kind: MethodKind) -> Self {
        Self::new().kind(kind)
    }
}

/// What `amortize` takes.
#[apply(input)]
pub struct AmortizeRequest {
    /// What was paid.
    #[field(required)]
    pub cost: Option<Money>,
    /// The life.
    #[field(required)]
    pub months: Option<Months>,
    /// What it is worth at the end.
    pub residual_value: Option<Money>,
    /// Straight-line unless given.
    pub method: Option<Method>,
    /// ISO 4217; USD unless given.
    pub currency: Option<String>,
}

/// A schedule. Its charges and the book value make the cost exactly.
#[apply(output)]
pub struct Amortization {
    /// The charge in each month.
    pub monthly: Vec<Decimal>,
    /// The charge in each year.
    pub yearly: Vec<Decimal>,
    /// What is left at the end.
    pub book_value: Decimal,
}

/// Hundredths of a percent a year, from IRS Publication 946, Table A-1.
const MACRS_5: &[u16] = &[2000, 3200, 1920, 1152, 1152, 576];
const MACRS_7: &[u16] = &[1429, 2449, 1749, 1249, 893, 892, 893, 446];

/// Depreciates a cost month by month.
///
/// ```
/// let request = gpucost::AmortizeRequest::new().cost(280_000).months(36).residual_value(70_000);
/// assert_eq!(gpucost::amortize(&request)?.yearly[0].to_string(), "70000.00");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn amortize(request: &AmortizeRequest) -> Result<Amortization> {
    run(Draft::of(request))
}

pub(crate) fn run(draft: Draft<AmortizeRequest>) -> Result<Amortization> {
    let request: AmortizeRequest = draft.settled()?;
    let exchange = exchange_of(&request.currency);
    let (cost, residual) = (exchange.round(request.cost.value()), exchange.round(request.residual_value.or_zero()));
    if residual > cost {
        refuse!("/residualValue", Code::OutOfRange, "must be at most the cost, {cost}");
    }
    let method = request.method.unwrap_or_default();
    method.check("/method", residual)?;
    let monthly = method.schedule(cost, residual, request.months.count_or(1), exchange.decimals);
    let total = |charges: &[Dec]| exchange.round(charges.iter().copied().sum());
    Ok(Amortization {
        yearly: monthly.chunks(MONTHS_PER_YEAR).map(|year| total(year).amount()).collect(),
        book_value: exchange.round(cost - total(&monthly)).amount(),
        monthly: amounts(&monthly),
    })
}

impl Method {
    pub(crate) fn check(&self, at: &str, residual: Dec) -> Result<()> {
        match (self.kind, self.declining_balance) {
            (Some(_), Some(_)) => refuse!(at, Code::Conflict, "give \"kind\" or \"decliningBalance\", not both"),
            (_, None) if self.half_first_year.is_some() => {
                refuse!(at, Code::Missing, "halfFirstYear needs \"decliningBalance\"")
            }
            (Some(MethodKind::WrittenDownValue), _) if !residual.is_positive() => {
                refuse!(
                    at,
                    Code::Missing,
                    "no rate reaches a residual value of zero; give one, or {{\"decliningBalance\": \"40%\"}}"
                )
            }
            _ => Ok(()),
        }
    }

    /// Each month's charge.
    pub(crate) fn schedule(&self, cost: Dec, residual: Dec, months: usize, decimals: u32) -> Vec<Dec> {
        let kind = self.kind.unwrap_or_default();
        let table = match kind {
            MethodKind::Macrs5 => MACRS_5,
            MethodKind::Macrs7 => MACRS_7,
            _ => &[],
        };
        let floor = if table.is_empty() { residual } else { Dec::ZERO };
        let years = Dec::from(months) / MONTHS_PER_YEAR.into();
        let (mut book_value, mut monthly) = (cost, Vec::new());
        for year in 0..months.div_ceil(MONTHS_PER_YEAR) {
            let length = (months - monthly.len()).min(MONTHS_PER_YEAR);
            let part = Dec::from(length) / MONTHS_PER_YEAR.into();
            let (is_last, left) = (monthly.len() + length == months, book_value - floor);
            let charge = match kind {
                _ if self.declining_balance.is_some() => {
                    let is_halved = year == 0 && self.half_first_year == Some(true);
                    book_value * self.declining_balance.value() * part / Dec::int(1 + u64::from(is_halved))
                }
                MethodKind::Macrs5 | MethodKind::Macrs7 => match table.get(year..) {
                    Some([share, _, ..]) => cost * Dec::scaled((*share).into(), 4) * part,
                    _ => left * part,
                },
                MethodKind::DoubleDeclining => book_value * Dec::int(2) / years * part,
                MethodKind::FirstYear => left,
                _ if is_last => left,
                MethodKind::StraightLine => (cost - residual) / years,
                MethodKind::WrittenDownValue => {
                    book_value * (residual / cost).root(months).pow(MONTHS_PER_YEAR).complement()
                }
                MethodKind::SumOfYearsDigits => {
                    (cost - residual) * (years - year.into()) * Dec::int(2) / (years * (years + Dec::ONE))
                }
            };
            let charge = charge.round(decimals).min(left);
            book_value = book_value - charge;
            let mut instalments = Instalments::new(decimals);
            for _ in 0..length {
                monthly.push(instalments.next(charge / length.into()));
            }
        }
        monthly
    }
}
