//! Published serving rates that are not alike.

use crate::analysis::study::Study;
use crate::engine::{Outcome, Place};
use crate::issue::{Code, Issues, Path, report};
use crate::report::refusals::At;

/// Coarsest first.
const PRECISIONS: &[&str] = &["FP4", "FP8", "BF16"];

pub(super) fn precisions(study: &Study, outcomes: &[Outcome], warnings: &mut Issues) {
    let measured = |outcome: &Outcome| {
        let note = study.pieces(outcome).next()?.0.rate_source.as_ref()?.note.as_deref()?;
        Some((outcome.index, PRECISIONS.iter().position(|precision| note.contains(precision))?))
    };
    let Some(finest) = outcomes.iter().filter_map(measured).map(|(_, rank)| rank).max() else { return };
    for (index, rank) in outcomes.iter().filter_map(measured).filter(|(_, rank)| *rank < finest) {
        let [own, other] = [rank, finest].map(|rank| PRECISIONS.get(rank).copied().unwrap_or_default());
        report!(
            warnings,
            Path::Start(&At(Place::Option(index))).key("tokensPerSecondPerNode"),
            Code::MixedPrecision,
            "its published rate is in {own}, and another option's in {other}, which is slower and more accurate"
        );
    }
}
