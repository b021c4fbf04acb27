//! Present value and rates of return.

use rust_decimal::Decimal;

use super::{exchange_of, within_limit};

use crate::choice::{apply, choice};
use crate::issue::Result;
use crate::record::{Draft, Items, input, output};
use crate::units::{Dec, Fraction, MONTHS_PER_YEAR, Signed, Stated};

/// Discount factors for the months of a horizon, worked out once.
pub(crate) struct Discounting {
    /// For each time from 0, the sum of the factors from then to the horizon.
    remaining: Vec<Dec>,
}

/// Enough to be right to the cent on 10^14, and few enough that a product with an amount seldom needs rounding.
const FACTOR_PLACES: u32 = 18;

impl Discounting {
    pub fn new(yearly_rate: Dec, months: usize) -> Self {
        let step =
            if yearly_rate.is_zero() { Dec::ONE } else { Dec::ONE / (Dec::ONE + yearly_rate).root(MONTHS_PER_YEAR) };
        let mut factor = Dec::ONE;
        let mut remaining = Vec::new();
        for _ in 0..=months {
            remaining.push(if factor.is_one() { factor } else { factor.round(FACTOR_PLACES) });
            factor = factor * step;
        }
        let mut sum = Dec::ZERO;
        for factor in remaining.iter_mut().rev() {
            sum += *factor;
            *factor = sum;
        }
        Self { remaining }
    }

    /// The present value of paying 1 at that time and at every later one.
    pub fn from(&self, time: usize) -> Dec {
        self.remaining.get(time).copied().unwrap_or(Dec::ZERO)
    }

    /// Of amounts at times 0, 1, 2…
    pub fn present_value(&self, flows: &[Dec]) -> Dec {
        flows.iter().enumerate().map(|(time, flow)| *flow * (self.from(time) - self.from(time + 1))).sum()
    }
}

/// How many rates make a present value zero.
#[apply(choice)]
pub enum RateCount {
    None = "none",
    One = "one",
    /// The flows change sign more than once; decide by present value.
    Several = "several",
}

/// What `cashFlows` takes.
#[apply(input)]
pub struct CashFlowsRequest {
    /// One a period, the first at time 0. What is paid out is negative.
    #[field(required, most = 601)]
    pub flows: Option<Vec<Signed>>,
    /// The discount rate a period.
    #[field(default = "0")]
    pub rate: Option<Fraction>,
    /// ISO 4217; USD unless given.
    pub currency: Option<String>,
}

/// What a series of cash flows returns.
#[apply(output)]
pub struct Returns {
    /// The net present value.
    pub npv: Decimal,
    /// The internal rate of return, where there is exactly one.
    pub irr: Option<Decimal>,
    /// Why `irr` is null, where it is.
    pub irr_count: RateCount,
    /// Every rate found, lowest first.
    pub rates: Vec<Decimal>,
}

/// The net present value and internal rate of return of cash flows.
///
/// ```
/// let request = gpucost::CashFlowsRequest::new().flows([(-100).into(), 110.into()]);
/// assert_eq!(gpucost::cash_flows(&request)?.rates[0].to_string(), "0.1");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn cash_flows(request: &CashFlowsRequest) -> Result<Returns> {
    run(Draft::of(request))
}

pub(crate) fn run(draft: Draft<CashFlowsRequest>) -> Result<Returns> {
    let request: CashFlowsRequest = draft.settled()?;
    let flows: Vec<Dec> = request.flows.items().iter().map(Stated::value).collect();
    let npv = flows.iter().rfold(Dec::ZERO, |later, flow| *flow + later / request.rate.value().compounded(1));
    Ok(Returns::new(within_limit(exchange_of(&request.currency).round(npv))?, &flows, 1))
}

/// Rates are sought where a period multiplies money by e^-4 to e^4, in steps of half a percent.
const SEARCH_STEPS: i32 = 800;
const SEARCH_STEP: f64 = 0.005;

impl Returns {
    /// The rates are those over `periods` of the flows' periods.
    pub(crate) fn new(npv: Decimal, flows: &[Dec], periods: usize) -> Self {
        let flows: Vec<f64> = flows.iter().map(|flow| flow.to_f64()).collect();
        let is_gain = |growth: f64| {
            // Horner's rule from the end that keeps the powers under 1, so that nothing overflows.
            let (factor, mut sum) = (libm::exp(-growth.abs()), 0.0);
            let mut ordered = flows.iter();
            while let Some(flow) = if growth > 0.0 { ordered.next_back() } else { ordered.next() } {
                sum = if *flow == 0.0 && (sum * factor).abs() < 1e-200 { sum } else { sum * factor + flow };
            }
            sum > 0.0
        };
        let mut rates = Vec::new();
        for step in -SEARCH_STEPS..SEARCH_STEPS {
            let (mut low, mut high) = (f64::from(step) * SEARCH_STEP, f64::from(step + 1) * SEARCH_STEP);
            let at_low = is_gain(low);
            if at_low != is_gain(high) {
                for _ in 0..48 {
                    let middle = (low + high) / 2.0;
                    *(if is_gain(middle) == at_low { &mut low } else { &mut high }) = middle;
                }
                rates.extend(Dec::from_f64(libm::exp(low * periods as f64) - 1.0).round(10).ratio());
            }
        }
        let (irr, irr_count) = match rates.as_slice() {
            [] => (None, RateCount::None),
            [rate] => (Some(*rate), RateCount::One),
            _ => (None, RateCount::Several),
        };
        Self { npv, irr, irr_count, rates }
    }
}
