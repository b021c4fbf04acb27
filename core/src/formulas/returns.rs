//! Internal rates of return.

use crate::quantity::{Amount, Dec, Quantity, Ratio};

/// Rates are sought where a period multiplies money by e^-4 to e^4, in steps of half a percent.
const SEARCH_STEPS: i32 = 800;
const SEARCH_STEP: f64 = 0.005;
const BISECTIONS: usize = 48;

/// Every rate at which `Σ amount ÷ (1 + rate)^period = 0`, lowest first, compounded over `periods` of them.
///
/// −100 and then 110 return 10% a period.
pub(crate) fn rates_of_return(flows: &[Amount], periods: usize) -> Vec<Ratio> {
    let flows: Vec<f64> = flows.iter().map(|flow| flow.get().to_f64()).collect();
    // Zeros at either end move no rate, and would only let the sum fade away.
    let first = flows.iter().position(|flow| *flow != 0.0);
    let last = flows.iter().rposition(|flow| *flow != 0.0);
    let Some(flows) = first.zip(last).and_then(|(first, last)| flows.get(first..=last)) else { return Vec::new() };
    let growth_at = |step: i32| f64::from(step) * SEARCH_STEP;
    let flows = Flows { amounts: flows, largest: flows.iter().fold(0.0, |most, flow| flow.abs().max(most)) };
    let mut rates = Vec::new();
    let mut was_gain = flows.is_gain(growth_at(-SEARCH_STEPS));
    for step in -SEARCH_STEPS..SEARCH_STEPS {
        let is_gain = flows.is_gain(growth_at(step + 1));
        if is_gain != was_gain {
            let growth = flows.bisect(growth_at(step), growth_at(step + 1));
            rates.push(Ratio::new(Dec::from_f64(libm::exp(growth * periods as f64) - 1.0).round(10)));
        }
        was_gain = is_gain;
    }
    rates
}

struct Flows<'a> {
    amounts: &'a [f64],
    largest: f64,
}

impl Flows<'_> {
    /// Whether the present value is above zero when a period multiplies money by e^`growth`. The sum is scaled so that
    /// the powers stay under 1, and nothing overflows.
    fn is_gain(&self, growth: f64) -> bool {
        let factor = libm::exp(-growth.abs());
        match growth > 0.0 {
            true => self.is_sum_positive(self.amounts.iter(), factor),
            false => self.is_sum_positive(self.amounts.iter().rev(), factor),
        }
    }

    /// Of `Σ amount × factor^index`. It stops once all the later amounts together could not change the sign.
    fn is_sum_positive<'a>(&self, amounts: impl Iterator<Item = &'a f64>, factor: f64) -> bool {
        let most_to_come = self.largest / (1.0 - factor);
        let mut weight = 1.0;
        let mut sum = 0.0;
        for amount in amounts {
            sum += amount * weight;
            weight *= factor;
            if sum.abs() > most_to_come * weight {
                break;
            }
        }
        sum > 0.0
    }

    /// The same by Horner's rule, on which the last digit of a rate rests.
    fn is_gain_in_full(&self, growth: f64) -> bool {
        let factor = libm::exp(-growth.abs());
        let step = |sum: f64, amount: &f64| sum * factor + amount;
        (if growth > 0.0 { self.amounts.iter().rfold(0.0, step) } else { self.amounts.iter().fold(0.0, step) }) > 0.0
    }

    fn bisect(&self, mut low: f64, mut high: f64) -> f64 {
        let at_low = self.is_gain(low);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            if self.is_gain_in_full(middle) == at_low {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}
