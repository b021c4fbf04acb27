//! Remedies for a misspelt word.

const MOST_LISTED: usize = 40;
const LONGEST_WORD: usize = 80;

/// Ends a message with the nearest known word, or else with all of them where they are few.
pub(crate) fn did_you_mean(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known) {
        Some(word) => format!("; did you mean \"{word}\"?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => format!("; use one of: {}", known.join(", ")),
        None => String::new(),
    }
}

fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let simplified = |word: &str| word.chars().take(LONGEST_WORD).collect::<String>().to_ascii_lowercase();
    let typed = simplified(typed);
    // An id with a part too many or too few is nearer than one that is spelt alike: "h100" is no slip for "h200".
    let extends =
        |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    let shorter = known.iter().copied().filter(|word| extends(&typed, word)).max_by_key(|word| word.len());
    if let Some(word) = shorter.or_else(|| known.iter().copied().find(|word| extends(word, &typed))) {
        return Some(word);
    }
    let distances = known.iter().map(|word| (strsim::levenshtein(&typed, &simplified(word)), *word));
    let (distance, word) = distances.min_by_key(|(distance, _)| *distance)?;
    if distance <= 1 + typed.len() / 4 {
        return Some(word);
    }
    known.iter().copied().find(|word| typed.len() > 2 && simplified(word).contains(&typed))
}
