//! Writing a [`Dec`].

use std::fmt::{self, Display};

use super::Dec;

/// 29 digits, their separators, a point and a sign.
type Buffer = [u8; 48];

impl Dec {
    /// Every decimal place that the value holds, written backwards from the buffer's end.
    #[inline(never)]
    fn spell(self, has_separators: bool, buffer: &mut Buffer) -> &str {
        if !self.is_defined() {
            return "NaN";
        }
        let (mut rest, mut position, mut start) = (self.digits(), -(self.scale() as i32), buffer.len());
        let mut put = |byte: u8| {
            start -= 1;
            if let Some(place) = buffer.get_mut(start) {
                *place = byte;
            }
        };
        while rest > 0 || position <= 0 {
            if position == 0 && self.scale() > 0 {
                put(b'.');
            } else if has_separators && position > 0 && position % 3 == 0 {
                put(b',');
            }
            let tens = if rest >> 64 == 0 { u128::from(rest as u64 / 10) } else { rest / 10 };
            put(b'0' + (rest as u8).wrapping_sub((tens as u8).wrapping_mul(10)));
            (rest, position) = (tens, position + 1);
        }
        if self.is_negative() {
            put(b'-');
        }
        std::str::from_utf8(buffer.get(start..).unwrap_or_default()).unwrap_or_default()
    }

    /// The plain digits.
    pub fn plain(self, buffer: &mut Buffer) -> &str {
        self.spell(false, buffer)
    }

    /// Appends the plain digits.
    pub fn push_to(self, text: &mut String) {
        text.push_str(self.spell(false, &mut [0; 48]));
    }

    /// For a message: "62.5%".
    pub fn percent(self) -> String {
        format!("{}%", (self * Dec::int(100)).significant(4))
    }
}

/// For people: thousands are separated, and a long tail of digits is cut.
impl Display for Dec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.scale() <= 2 { *self } else { self.significant(10) }.spell(true, &mut [0; 48]))
    }
}
