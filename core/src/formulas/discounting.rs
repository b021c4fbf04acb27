//! Present value.

use crate::quantity::{Amount, MONTHS_PER_YEAR, Quantity, Ratio, Term};

/// Enough to be right to the cent on 10^14, and few enough that a product with an amount seldom needs rounding.
const FACTOR_PLACES: u32 = 18;

/// `factor = (1 + yearly rate)^(−time ÷ 12)`, worked out once for every time of a horizon.
///
/// At 10% a year, 110 paid at the end of month 12 is worth 100 now.
#[derive(Clone)]
pub(crate) struct Discounting {
    pub horizon: Term,
    /// For each time from 0, the sum of the factors from then to the horizon.
    remaining: Vec<Ratio>,
}

impl Discounting {
    pub fn new(yearly_rate: Ratio, horizon: Term) -> Self {
        let step = match yearly_rate.is_zero() {
            true => Ratio::ONE,
            false => Ratio::ONE / Ratio::new(yearly_rate.compounded(1).get().root(MONTHS_PER_YEAR)),
        };
        let factors = std::iter::successors(Some(Ratio::ONE), |factor| Some(*factor * step));
        let rounded = factors.map(|factor| if factor.get().is_one() { factor } else { factor.round(FACTOR_PLACES) });
        let mut remaining: Vec<Ratio> = rounded.take(horizon.months() + 1).collect();
        let mut sum = Ratio::ZERO;
        for factor in remaining.iter_mut().rev() {
            sum += *factor;
            *factor = sum;
        }
        Self { horizon, remaining }
    }

    /// The present value of paying 1 at that time and at every later one.
    pub fn from(&self, time: usize) -> Ratio {
        self.remaining.get(time).copied().unwrap_or(Ratio::ZERO)
    }

    /// `present value = Σ amount × factor`, for amounts at times 0, 1, 2…
    pub fn present_value(&self, flows: &[Amount]) -> Amount {
        self.each(flows).into_iter().sum()
    }

    /// The terms of that sum.
    pub fn each(&self, flows: &[Amount]) -> Vec<Amount> {
        flows.iter().enumerate().map(|(time, flow)| *flow * (self.from(time) - self.from(time + 1))).collect()
    }

    pub fn has_rate(&self) -> bool {
        self.from(0) != Ratio::from(self.remaining.len())
    }
}

/// `net present value = Σ amount ÷ (1 + rate)^period`, for periods of any length.
///
/// At 10% a period, −100 and then 110 are worth nothing.
pub(crate) fn net_present_value(flows: &[Amount], rate: Ratio) -> Amount {
    flows.iter().rfold(Amount::ZERO, |later, flow| *flow + later / rate.compounded(1))
}
