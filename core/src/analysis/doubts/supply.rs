//! Whether the winner can be had.

use super::Contest;
use crate::analysis::supply::{Lack, shortcoming};
use crate::engine::{Outcome, SizedPart};
use crate::issue::{Code, report};
use crate::model::Tenure;
use crate::quantity::{Quantity, Units};
use crate::report::refusals::At;

impl Contest<'_, '_> {
    pub(super) fn supply(&mut self) {
        self.limits();
        self.spot();
    }

    fn limits(&mut self) {
        let Some(found) = shortcoming(self.study, self.winner) else { return };
        let next = self.rivals.iter().find(|rival| shortcoming(self.study, rival).is_none());
        // A fabric that every option lacks favours none.
        if found.lack == Lack::Fabric && next.is_none() && !self.rivals.is_empty() {
            return;
        }
        let next = next.map_or(String::new(), |next| {
            format!(" The next is {}, at {}.", next.name(), self.money(next.present_value))
        });
        let at = format_args!("{}/{}", At(found.place), found.key);
        report!(self.doubts, at, Code::CannotSupply, "{} {}.{next}", self.winner.name(), found.reason);
    }

    fn spot(&mut self) {
        let Some(spot) = undisturbed_spot(self.winner) else { return };
        let Some(next) = self.rivals.iter().find(|rival| undisturbed_spot(rival).is_none()) else { return };
        report!(
            self.doubts,
            format_args!("{}/plan/interruptions", At(spot.part.place)),
            Code::CannotSupply,
            "{} is priced as if {} GPUs were always to be had on spot, and never taken away. Its lead over {} is {}. State the plan's \"interruptions\".",
            self.winner.name(),
            (spot.usage.nodes_at_peak() * spot.part.source.machine.gpus).get().trimmed(),
            next.name(),
            self.money(next.present_value - self.winner.present_value)
        );
    }
}

/// A cluster on spot, with no interruptions stated. In a mix, other parts stand by.
fn undisturbed_spot<'a, 'm>(outcome: &'a Outcome<'m>) -> Option<&'a SizedPart<'m>> {
    outcome.parts.first().filter(|sized| {
        let is_undisturbed = matches!(sized.part.source.tenure(), Some(Tenure::Spot { interruptions: None, .. }));
        is_undisturbed && sized.part.in_mix.is_none() && sized.usage.nodes_at_peak() > Units::ONE
    })
}
