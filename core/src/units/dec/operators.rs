//! The operators of [`Dec`]. Where the digits fit in 64 bits and the result is exact, they skip `rust_decimal`, whose
//! general routines take several times as long in WebAssembly.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use rust_decimal::Decimal;

use super::{DEFINED, Dec, NEGATIVE, SCALE_SHIFT, power_of_ten};

impl Dec {
    #[inline(never)]
    fn in_general(self, other: Dec, operation: fn(Decimal, Decimal) -> Option<Decimal>) -> Dec {
        self.decimal().zip(other.decimal()).and_then(|(a, b)| operation(a, b)).into()
    }

    #[inline(always)]
    fn small(digits: u64, scale: u32, sign: u64) -> Dec {
        Dec {
            low: digits,
            high: u64::from(scale) << SCALE_SHIFT | DEFINED | if digits == 0 { 0 } else { sign & NEGATIVE },
        }
    }

    /// Its digits at that scale, which is no smaller than its own, where they fit in 63 bits.
    #[inline(always)]
    fn digits_at(self, scale: u32) -> Option<u64> {
        let more = scale - self.scale();
        // Each place takes under 10/3 bits.
        let fits = self.is_small() && self.low.leading_zeros() * 3 > more * 10 + 3;
        if fits { Some(self.low * power_of_ten(more) as u64) } else { None }
    }
}

impl Add for Dec {
    type Output = Dec;

    #[inline(never)]
    fn add(self, other: Dec) -> Dec {
        let scale = if self.scale() > other.scale() { self.scale() } else { other.scale() };
        match (self.digits_at(scale), other.digits_at(scale)) {
            (Some(a), Some(b)) if (self.high ^ other.high) & NEGATIVE == 0 => Dec::small(a + b, scale, self.high),
            (Some(a), Some(b)) => Dec::small(a.abs_diff(b), scale, if a > b { self.high } else { other.high }),
            _ => self.in_general(other, Decimal::checked_add),
        }
    }
}

impl Sub for Dec {
    type Output = Dec;

    #[inline(never)]
    fn sub(self, other: Dec) -> Dec {
        self.add(other.negated())
    }
}

impl Mul for Dec {
    type Output = Dec;

    #[inline(never)]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "scales add, and signs combine")]
    fn mul(self, other: Dec) -> Dec {
        let scale = self.scale() + other.scale();
        let is_short = self.low.leading_zeros() + other.low.leading_zeros() >= u64::BITS && scale <= Decimal::MAX_SCALE;
        if is_short && self.is_small() && other.is_small() {
            Dec::small(self.low * other.low, scale, self.high ^ other.high)
        } else if other.is_one() {
            self
        } else {
            self.in_general(other, Decimal::checked_mul)
        }
    }
}

impl Div for Dec {
    type Output = Dec;

    #[inline(never)]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "scales subtract, and signs combine")]
    fn div(self, other: Dec) -> Dec {
        let is_exact = self.is_small() && other.is_small() && other.low != 0 && self.low.is_multiple_of(other.low);
        match self.scale().checked_sub(other.scale()) {
            Some(scale) if is_exact => Dec::small(self.low / other.low, scale, self.high ^ other.high),
            _ => self.in_general(other, Decimal::checked_div),
        }
    }
}

impl AddAssign for Dec {
    #[inline(never)]
    fn add_assign(&mut self, other: Dec) {
        *self = *self + other;
    }
}

impl Neg for Dec {
    type Output = Dec;

    #[inline(never)]
    fn neg(self) -> Dec {
        self.negated()
    }
}

impl Sum for Dec {
    fn sum<I: Iterator<Item = Dec>>(values: I) -> Dec {
        values.fold(Dec::ZERO, Dec::add)
    }
}

impl PartialEq for Dec {
    #[inline(never)]
    fn eq(&self, other: &Dec) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Dec {
    #[inline(never)]
    fn partial_cmp(&self, other: &Dec) -> Option<Ordering> {
        if self.high & other.high & DEFINED == 0 {
            None
        } else if self.high == other.high {
            Some(if self.is_negative() { other.low.cmp(&self.low) } else { self.low.cmp(&other.low) })
        } else {
            // A difference is rounded only when it is too large for that to change its sign.
            let difference = *self - *other;
            let is_less = if difference.is_defined() { difference } else { *self }.is_negative();
            Some(if difference.is_zero() {
                Ordering::Equal
            } else if is_less {
                Ordering::Less
            } else {
                Ordering::Greater
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rust_decimal::RoundingStrategy::MidpointAwayFromZero;

    use super::*;

    fn decimal() -> impl Strategy<Value = Decimal> {
        (any::<i128>(), 32..128u32, 0..=28u32)
            .prop_map(|(bits, shift, scale)| Decimal::from_i128_with_scale(bits >> shift, scale))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 50_000, rng_seed: RngSeed::Fixed(28), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_short_cuts_agree_with_rust_decimal(a in decimal(), b in decimal(), places in 0..4u32) {
            let (x, y) = (Dec::from(a), Dec::from(b));
            prop_assert_eq!((x + y).decimal(), a.checked_add(b));
            prop_assert_eq!((x - y).decimal(), a.checked_sub(b));
            prop_assert_eq!((x * y).decimal(), a.checked_mul(b));
            prop_assert_eq!((x / y).decimal(), a.checked_div(b));
            prop_assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
            prop_assert_eq!(x.trimmed().amount().to_string(), a.normalize().to_string());
            if x.is_small() {
                prop_assert_eq!(x.round(places).amount(), a.round_dp_with_strategy(places, MidpointAwayFromZero));
            }
        }
    }
}
