//! Checked decimal arithmetic that reads like the formula.

use rust_decimal::Decimal;

mod operators;
mod text;

/// A decimal, or undefined after an overflow, a division by zero or a figure that was never stated.
///
/// Like NaN, undefined spreads through every operation and fails every comparison. So an unknown never turns into
/// zero, and one check where a result leaves the crate covers all the arithmetic behind it.
///
/// It holds a [`Decimal`]'s bits in two words. Those travel in registers, where an `Option<Decimal>` is copied through
/// memory at every operator, and that makes the WebAssembly module a good deal smaller.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dec {
    /// The low 64 bits of the digits.
    low: u64,
    /// Their high 32 bits, then the scale, [`DEFINED`] and [`NEGATIVE`].
    high: u64,
}

const SCALE_SHIFT: u32 = 32;
const DEFINED: u64 = 1 << 62;
const NEGATIVE: u64 = 1 << 63;

const SIGNIFICANT_DIGITS: u32 = 12;

impl Dec {
    pub const UNDEFINED: Dec = Dec { low: 0, high: 0 };
    pub const ZERO: Dec = Dec::int(0);
    pub const ONE: Dec = Dec::int(1);
    pub const MINUS_ONE: Dec = Dec { low: 1, high: DEFINED | NEGATIVE };
    /// The limit on a computed amount, 10^24.
    const LARGEST: Dec = Dec::scaled(10u128.pow(24), 0);

    pub const fn int(value: u64) -> Dec {
        Dec::scaled(value as u128, 0)
    }

    /// `digits` ÷ 10^`places`.
    pub const fn scaled(digits: u128, places: u32) -> Dec {
        if digits >> 96 != 0 || places > Decimal::MAX_SCALE {
            return Dec::UNDEFINED;
        }
        Dec { low: digits as u64, high: (digits >> 64) as u64 | (places as u64) << SCALE_SHIFT | DEFINED }
    }

    pub const fn negated(self) -> Dec {
        if self.digits() == 0 { self } else { Dec { high: self.high ^ NEGATIVE, ..self } }
    }

    const fn digits(self) -> u128 {
        (self.high as u32 as u128) << 64 | self.low as u128
    }

    /// Defined, with digits that fit in 64 bits.
    #[inline(always)]
    fn is_small(self) -> bool {
        self.high & (DEFINED | u64::from(u32::MAX)) == DEFINED
    }

    #[inline(always)]
    fn scale(self) -> u32 {
        u32::from((self.high >> SCALE_SHIFT) as u8)
    }

    pub fn is_negative(self) -> bool {
        self.high & NEGATIVE != 0
    }

    /// Written as exactly `1`: the factor that most products can skip.
    #[inline(always)]
    pub fn is_one(self) -> bool {
        self.low == 1 && self.high == DEFINED
    }

    pub fn is_defined(self) -> bool {
        self.high & DEFINED != 0
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.low == 0 && self.is_small()
    }

    #[inline(never)]
    pub fn is_positive(self) -> bool {
        self.is_defined() && !self.is_negative() && self.digits() > 0
    }

    pub fn is_within_limit(self) -> bool {
        self.abs() <= Dec::LARGEST
    }

    pub fn abs(self) -> Dec {
        Dec { high: self.high & !NEGATIVE, ..self }
    }

    #[inline(never)]
    pub fn min(self, other: Dec) -> Dec {
        self.partial_cmp(&other).map_or(Dec::UNDEFINED, |order| if order.is_le() { self } else { other })
    }

    #[inline(never)]
    pub fn max(self, other: Dec) -> Dec {
        self.partial_cmp(&other).map_or(Dec::UNDEFINED, |order| if order.is_ge() { self } else { other })
    }

    /// Held between two bounds.
    #[inline(never)]
    pub fn clamp(self, least: Dec, most: Dec) -> Dec {
        self.min(most).max(least)
    }

    /// `otherwise` where this is undefined.
    #[inline(never)]
    pub fn or(self, otherwise: Dec) -> Dec {
        if self.is_defined() { self } else { otherwise }
    }

    /// 1 − self.
    #[inline(never)]
    pub fn complement(self) -> Dec {
        Dec::ONE - self
    }

    #[inline(never)]
    pub fn pow(self, exponent: usize) -> Dec {
        match exponent {
            0 => Dec::ONE,
            1 => self,
            _ if exponent % 2 == 1 => self * self.pow(exponent - 1),
            _ => (self * self).pow(exponent / 2),
        }
    }

    /// (1 + self)^`steps`.
    #[inline(never)]
    pub fn compounded(self, steps: usize) -> Dec {
        if steps == 0 || self.is_zero() { Dec::ONE } else { (Dec::ONE + self).pow(steps) }
    }

    /// Newton's method from a float's 12 digits: each step doubles them.
    pub fn root(self, degree: usize) -> Dec {
        let mut root = Dec::from_f64(super::power(self.to_f64(), 1.0 / degree as f64));
        for _ in 0..2 {
            if root.is_positive() {
                root += (self / root.pow(degree.saturating_sub(1)) - root) / degree.into();
            }
        }
        root
    }

    /// Rounds half away from zero, and pads to exactly that many places.
    pub fn round(self, places: u32) -> Dec {
        self.round_by(places, |remainder, unit, noise| 2 * (remainder + noise) >= unit)
    }

    /// Rounds away from zero to a whole number.
    pub fn ceil(self) -> Dec {
        self.round_by(0, |remainder, _, noise| remainder > noise)
    }

    /// Rounds toward zero to a whole number.
    pub fn floor(self) -> Dec {
        self.round_by(0, |remainder, unit, noise| remainder + noise >= unit)
    }

    /// A quotient such as 20,000 ÷ 730 is cut off at 28 digits, so multiplying it back can miss an exact half cent or
    /// whole node by a hair. Anything below the 22nd digit counts as that noise.
    #[inline(never)]
    fn round_by(self, places: u32, goes_up: fn(u128, u128, u128) -> bool) -> Dec {
        let digits = self.digits();
        let rounded = match self.scale().checked_sub(places) {
            _ if !self.is_defined() => return self,
            Some(0) => return self,
            // 128-bit division is slow in WebAssembly, and few figures need it.
            Some(dropped @ ..=18) if self.is_small() => {
                let unit = power_of_ten(dropped) as u64;
                u128::from(self.low / unit + u64::from(goes_up((self.low % unit).into(), unit.into(), 0)))
            }
            Some(dropped) => {
                let unit = power_of_ten(dropped);
                let kept = digits / unit;
                kept + u128::from(goes_up(digits - kept * unit, unit, (digits >> 72).min(unit >> 10)))
            }
            None => digits.saturating_mul(power_of_ten(places - self.scale())),
        };
        let magnitude = Dec::scaled(rounded, places);
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// Rounds to that many significant digits, without trailing zeros.
    #[inline(never)]
    pub fn significant(self, count: u32) -> Dec {
        let length = POWERS_OF_TEN.partition_point(|power| *power <= self.digits()) as u32;
        let excess = length.saturating_sub(count);
        match self.scale().checked_sub(excess) {
            Some(places) => self.round(places).trimmed(),
            None => {
                let unit = Dec::scaled(power_of_ten(excess - self.scale()), 0);
                (self / unit).round(0) * unit
            }
        }
    }

    #[inline(never)]
    pub fn trimmed(self) -> Dec {
        let mut trimmed = self;
        while trimmed.is_small() && trimmed.scale() > 0 && trimmed.low.is_multiple_of(10) {
            trimmed = Dec { low: trimmed.low / 10, high: trimmed.high - (1 << SCALE_SHIFT) };
        }
        if self.is_small() { trimmed } else { self.decimal().map(|value| value.normalize()).into() }
    }

    /// An amount, already rounded, for a result. The caller has checked that it is defined.
    pub fn amount(self) -> Decimal {
        self.decimal().unwrap_or_default()
    }

    /// A rate or ratio for a result, to 12 significant digits.
    #[inline(never)]
    pub fn ratio(self) -> Option<Decimal> {
        self.significant(SIGNIFICANT_DIGITS).decimal()
    }

    /// A rate or ratio that the caller knows to be defined.
    #[inline(never)]
    pub fn figure(self) -> Decimal {
        self.ratio().unwrap_or_default()
    }

    #[inline(never)]
    pub fn decimal(self) -> Option<Decimal> {
        let (low, middle, high) = (self.low as u32, (self.low >> 32) as u32, self.high as u32);
        let scale = self.scale().min(Decimal::MAX_SCALE);
        self.is_defined().then(|| Decimal::from_parts(low, middle, high, self.is_negative(), scale))
    }

    /// The whole part of a figure that is known to be in range.
    #[inline(never)]
    pub fn whole(self) -> u64 {
        if self.is_negative() { 0 } else { u64::try_from(self.floor().digits()).unwrap_or(u64::MAX) }
    }

    pub fn count(self) -> usize {
        self.whole().min(u32::MAX.into()) as usize
    }

    #[inline(never)]
    pub fn to_f64(self) -> f64 {
        self.decimal().map_or(f64::NAN, |value| value.mantissa() as f64 / power_of_ten(self.scale()) as f64)
    }

    /// To 12 significant digits: the precision at which physical models meet money.
    #[inline(never)]
    pub fn from_f64(value: f64) -> Dec {
        if !value.is_finite() {
            return Dec::UNDEFINED;
        }
        let scaled = |places: u32| value.abs() * power_of_ten(places) as f64;
        let places = (0..28).find(|places| scaled(*places) >= 1e11).unwrap_or(28);
        let magnitude = Dec::scaled((scaled(places) + 0.5) as u128, places).trimmed();
        if value < 0.0 { -magnitude } else { magnitude }
    }

    /// The index of the lowest; the first on a tie.
    #[inline(never)]
    pub fn least_of(values: &mut dyn Iterator<Item = Dec>) -> usize {
        let is_lower = |next: Dec, best: Dec| next < best || (next.is_defined() && !best.is_defined());
        values
            .enumerate()
            .reduce(|best, next| if is_lower(next.1, best.1) { next } else { best })
            .map_or(0, |(index, _)| index)
    }

    /// By nearest rank: an actual value, with no interpolation. Zero when there is none.
    pub fn percentile(sorted: &[Dec], twentieths: usize) -> Dec {
        sorted.get((sorted.len() * twentieths).div_ceil(20).wrapping_sub(1)).copied().unwrap_or(Dec::ZERO)
    }

    pub fn sort(values: &mut [Dec]) {
        values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(a.is_defined().cmp(&b.is_defined())));
    }
}

static POWERS_OF_TEN: [u128; 29] = {
    let mut powers = [1; 29];
    let mut rest: &mut [u128] = &mut powers;
    let mut power = 1;
    while let [first, others @ ..] = rest {
        (*first, power, rest) = (power, power * 10, others);
    }
    powers
};

#[inline(always)]
fn power_of_ten(exponent: u32) -> u128 {
    POWERS_OF_TEN.get(exponent as usize).copied().unwrap_or(u128::MAX)
}

impl From<Decimal> for Dec {
    #[inline(never)]
    fn from(value: Decimal) -> Dec {
        let magnitude = Dec::scaled(value.mantissa().unsigned_abs(), value.scale());
        if value.is_sign_negative() { -magnitude } else { magnitude }
    }
}

impl From<Option<Decimal>> for Dec {
    fn from(value: Option<Decimal>) -> Dec {
        value.map_or(Dec::UNDEFINED, Dec::from)
    }
}

impl From<usize> for Dec {
    fn from(value: usize) -> Dec {
        Dec::int(value as u64)
    }
}

impl From<u32> for Dec {
    fn from(value: u32) -> Dec {
        Dec::int(value.into())
    }
}
