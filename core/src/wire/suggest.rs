use std::fmt::{self, Display};

/// Ends a message with the nearest known word, or else with all of them where they are few.
pub(crate) struct DidYouMean<'a> {
    typed: &'a str,
    known: &'a [&'a str],
}

const MOST_LISTED: usize = 40;
const LONGEST_WORD: usize = 80;

impl<'a> DidYouMean<'a> {
    pub fn or_any_of(typed: &'a str, known: &'a [&'a str]) -> Self {
        Self { typed, known }
    }

    fn nearest(&self) -> Option<&str> {
        let typed = self.typed.as_bytes().get(..LONGEST_WORD).unwrap_or(self.typed.as_bytes());
        let (distance, word) =
            self.known.iter().map(|word| (edits(typed, word.as_bytes()), *word)).min_by_key(|pair| pair.0)?;
        let has_typed = |word: &&str| {
            typed.len() > 2 && word.as_bytes().windows(typed.len()).any(|part| part.eq_ignore_ascii_case(typed))
        };
        if distance <= 1 + typed.len() / 4 { Some(word) } else { self.known.iter().copied().find(has_typed) }
    }
}

impl Display for DidYouMean<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(word) = self.nearest() {
            return write!(f, "; did you mean \"{word}\"?");
        }
        let listed = if self.known.len() <= MOST_LISTED { self.known } else { &[] };
        for (index, word) in listed.iter().enumerate() {
            write!(f, "{}{word}", if index == 0 { "; use one of: " } else { ", " })?;
        }
        Ok(())
    }
}

/// The Levenshtein distance, ignoring case.
fn edits(a: &[u8], b: &[u8]) -> usize {
    let mut row: Vec<usize> = (1..=b.len()).collect();
    let mut last = b.len();
    for (index, x) in a.iter().enumerate() {
        let mut diagonal = index;
        last = index + 1;
        for (cell, y) in row.iter_mut().zip(b) {
            last = (diagonal + usize::from(!x.eq_ignore_ascii_case(y))).min(last + 1).min(*cell + 1);
            diagonal = std::mem::replace(cell, last);
        }
    }
    last
}
