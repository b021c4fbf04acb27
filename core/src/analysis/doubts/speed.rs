//! Whether the winner changes within the range of a modelled difference in speed.

use super::Contest;
use crate::engine::{Outcome, Place, SizedPart};
use crate::issue::{Code, report};
use crate::model::{Source, StatedRate};
use crate::quantity::{Dec, Ordered, Quantity, Ratio};
use crate::report::refusals::At;
use crate::speed::Chip;

/// What is known of the speed of the nodes that do most of an option's work.
#[derive(Clone, Copy)]
struct Footing<'a> {
    source: &'a Source,
    place: Place,
    /// The reference, where a `speed` is stated against that.
    chip: Option<&'a Chip>,
    /// Before overhead; 1 where it is stated.
    modelled: Ratio,
    /// It has a measured rate of its own, which says nothing of the reference's.
    is_absolute: bool,
}

impl Footing<'_> {
    fn is_modelled(&self) -> bool {
        self.source.performance.stated.is_none()
    }

    fn chip_id(&self) -> Option<&str> {
        self.chip.map(|chip| chip.id.as_str())
    }
}

impl Contest<'_, '_> {
    pub(super) fn speed(&mut self) {
        let work = &self.engine.model.work;
        if work.is_serving() || work.counts_machines() {
            return;
        }
        let found = self.rivals.iter().find_map(|rival| {
            let mut pairs =
                self.footings(self.winner).flat_map(|own| self.footings(rival).map(move |theirs| (own, theirs)));
            pairs.find_map(|(own, theirs)| self.within_range(&own, rival, &theirs))
        });
        if let Some((path, message)) = found {
            report!(self.doubts, path, Code::Speed, "{message} State a measured \"speed\" there.");
        }
    }

    /// Of the part that does most of the work, and of each that takes over from it.
    fn footings<'o>(&'o self, outcome: &'o Outcome) -> impl Iterator<Item = Footing<'o>> {
        let reference = self.engine.model.work.profile.reference.as_ref();
        let main = outcome.parts.iter().max_by_key(|sized| Ordered(sized.work.get()));
        main.into_iter().flat_map(SizedPart::stints).map(move |stint| {
            let source = stint.part.source;
            let stated = source.performance.stated;
            let modelled = stint.part.pace.speed / source.performance.overhead.complement();
            Footing {
                source,
                place: stint.part.place,
                chip: source.machine.chip.as_ref().filter(|_| stated.is_none()).or(reference),
                modelled: if stated.is_none() { modelled.significant(6) } else { Ratio::ONE },
                is_absolute: matches!(stated, Some(StatedRate::Mfu(_) | StatedRate::TokensPerNode(_))),
            }
        })
    }

    /// The factor by which the ratio of two speeds may be off. Within a family, a difference may be nothing or twice as
    /// large.
    fn range(&self, own: &Footing, theirs: &Footing) -> Option<Ratio> {
        let widest = Ratio::new(Dec::from_f64(self.engine.model.speed_model.range_between_chips()));
        let family = |footing: &Footing| footing.chip.and_then(|chip| chip.family);
        let are_kin = own.chip_id() == theirs.chip_id() || (family(own).is_some() && family(own) == family(theirs));
        let gap = (own.modelled / theirs.modelled).max(theirs.modelled / own.modelled);
        let range = if are_kin && !own.is_absolute && !theirs.is_absolute { gap.min(widest) } else { widest };
        ((own.is_modelled() || theirs.is_modelled()) && range > Ratio::ONE).then_some(range)
    }

    fn within_range(&self, own: &Footing, rival: &Outcome, theirs: &Footing) -> Option<(String, String)> {
        let range = self.range(own, theirs)?;
        // The one that lies further from the workload's own accelerator is the one that is uncertain.
        let reference = self.engine.model.work.profile.reference.as_ref().map(|chip| chip.id.as_str());
        let distance = |footing: &Footing| {
            let off = footing.modelled.max(Ratio::ONE / footing.modelled);
            (footing.is_modelled(), footing.chip_id() != reference, Ordered(off.get()))
        };
        let is_winners = distance(own) >= distance(theirs);
        let (outcome, footing, factor) =
            if is_winners { (self.winner, own, Ratio::ONE / range) } else { (rival, theirs, range) };
        let moved = self.cost_after(outcome, &|proposal| {
            proposal.supply.change(&|source| {
                let is_same_chip = source.machine.chip.as_ref().map(|chip| &chip.id)
                    == footing.source.machine.chip.as_ref().map(|chip| &chip.id);
                if is_same_chip && source.performance.stated.is_none() {
                    source.performance.overhead =
                        (source.performance.overhead.complement() * factor).significant(6).complement();
                }
            });
        })?;
        let reversal = match is_winners {
            true => self.reversal(rival, rival.present_value, moved)?,
            false => self.reversal(rival, moved, self.winner.present_value)?,
        };
        let [modelled, other] =
            [footing.modelled, footing.modelled * factor].map(|speed| speed.significant(3).get().trimmed());
        let whose = match footing.place {
            Place::Refresh(_, position) => format!("refresh {} of ", position + 1),
            Place::Part(_, position) => format!("part {} of ", position + 1),
            Place::Root | Place::Option(_) => String::new(),
        };
        let message = format!(
            "The speed of {whose}{} is modelled at {modelled}, and may well be {other}. Then {reversal}.",
            outcome.name()
        );
        Some((format!("{}/speed", At(footing.place)), message))
    }
}
