//! Where a result's figures came from, and its fingerprint.

use sha2::{Digest, Sha256};

use crate::error::{Issues, report};
use crate::units::Grade;
use crate::wire::{Path, Shape, Write, Writer, apply, output, walk};

/// Where the figures at a path came from.
#[apply(output)]
pub struct Source {
    /// Into the resolved scenario.
    pub path: String,
    /// An address, or a description.
    pub source: String,
    /// The source's date, to the precision known, or "undated".
    pub as_of: String,
    /// How far it can be trusted.
    pub grade: Option<&'static str>,
    /// What else a reader should know.
    pub note: Option<String>,
}

/// Lists the sources, and warns of the weak ones.
pub(crate) fn sources(input: Shape, warnings: &mut Issues) -> Vec<Source> {
    let mut sources = Vec::new();
    walk(input, &Path::ROOT, &mut |shape, at| {
        let Shape::Record(record) = shape else { return };
        let Some(source) = record.word("source").map(String::from) else { return };
        let grade = Grade::ALL.iter().map(|grade| grade.as_str()).find(|grade| record.word("grade") == Some(grade));
        let mut text = |key| record.word(key).map(String::from);
        let (note, as_of, name) =
            (text("note"), text("asOf").unwrap_or("undated".into()), text("name").or_else(|| text("id")));
        if let Some(grade @ ("weak" | "assumption")) = grade {
            let what = if grade == "weak" { "rests on a weak source" } else { "is an assumption" };
            report!(
                warnings,
                at,
                "weak-source",
                "the figure for {} {what}; replace it with your own",
                name.as_deref().unwrap_or("this")
            );
        }
        sources.push(Source { path: at.to_string(), source, as_of, grade, note });
    });
    sources
}

/// The SHA-256 of the values in canonical form, in hexadecimal.
pub(crate) fn fingerprint(values: &[&dyn Write]) -> String {
    let mut out = Writer { canonical: true, ..Writer::default() };
    for value in values {
        out.item(*value);
    }
    let digits = Sha256::digest(out.text).into_iter().flat_map(|byte| [byte / 16, byte % 16]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
