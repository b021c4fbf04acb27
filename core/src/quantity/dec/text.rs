//! Writing a [`Dec`].

use std::fmt::{self, Display};

use super::Dec;

impl Dec {
    /// Every decimal place that the value holds, and no separators.
    pub fn plain(self) -> String {
        self.spell(false)
    }

    /// For a message: "62.5%".
    pub fn percent(self) -> String {
        format!("{}%", (self * Dec::int(100)).significant(4))
    }

    fn spell(self, separates_thousands: bool) -> String {
        if self.has_overflowed() {
            return "over 10^28".into();
        }
        let mut buffer = itoa::Buffer::new();
        let digits = match u64::try_from(self.digits()) {
            Ok(small) => buffer.format(small),
            Err(_) => buffer.format(self.digits()),
        };
        let places = self.scale() as usize;
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        let mut text = String::with_capacity(digits.len() + 12);
        text.extend(self.is_negative().then_some('-'));
        text.extend(whole.is_empty().then_some('0'));
        for (index, digit) in whole.char_indices() {
            text.extend((separates_thousands && index > 0 && (whole.len() - index) % 3 == 0).then_some(','));
            text.push(digit);
        }
        if places > 0 {
            text.push('.');
            text.extend(std::iter::repeat_n('0', places - fraction.len()));
            text.push_str(fraction);
        }
        text
    }
}

/// For people: thousands are separated, and a long tail of digits is cut.
impl Display for Dec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&if self.scale() <= 2 { *self } else { self.significant(10) }.spell(true))
    }
}
