//! Whether the seller is known to provide what an option prices.

use super::study::Study;
use crate::document::{Alternative, Offer, RateCard};
use crate::engine::{Outcome, Place, Run, SizedPart};
use crate::figure::Stated;
use crate::formulas::rental::HOURS_PER_DAY;
use crate::model::Tenure;
use crate::quantity::{Dec, Quantity, Units};
use crate::speed::FabricKind;

/// The days and the instances of AWS's largest capacity block.
pub(super) const LONGEST_BLOCK: usize = 182;
const LARGEST_BLOCK: Units = Units::int(64);

pub(super) struct Shortcoming {
    pub place: Place,
    /// The input that settles it, within that place.
    pub key: &'static str,
    /// Follows the option's name.
    pub reason: String,
    pub is_of_fabric: bool,
}

/// The first of any part's.
pub(super) fn shortcoming(study: &Study, outcome: &Outcome) -> Option<Shortcoming> {
    study.pieces(outcome).find_map(|(stated, sized)| {
        let piece = Piece { study, stated, sized, run: outcome.run };
        let of_offer = |offer| piece.size(offer).or_else(|| piece.block(offer));
        let limit =
            stated.facility.as_ref().and_then(|card| piece.card(card)).or_else(|| of_offer(stated.offer.as_ref()?));
        let is_of_fabric = limit.is_none();
        let (key, reason) = limit.or_else(|| piece.fabric())?;
        Some(Shortcoming { place: sized.part.place, key, reason, is_of_fabric })
    })
}

type Finding = Option<(&'static str, String)>;

struct Piece<'a, 'm> {
    study: &'a Study,
    stated: &'a Alternative,
    sized: &'a SizedPart<'m>,
    run: Option<Run>,
}

impl Piece<'_, '_> {
    fn card(&self, card: &RateCard) -> Finding {
        let excess_of = |stint: &SizedPart| {
            let peak = stint.part.source.owned()?.hardware.draw.map(|draw| draw.peak);
            card.excesses(stint.usage.most_nodes(), peak).next()
        };
        if let Some(excess) = self.sized.stints().find_map(excess_of) {
            let asked = excess.asked.get().trimmed();
            return Some((
                "facility",
                format!("takes {asked} {}, and its rate card holds up to {}", excess.unit, excess.most),
            ));
        }
        let horizon = self.study.model.basis.horizon;
        let shortest = card.min_months.term().filter(|shortest| *shortest > horizon)?;
        Some((
            "facility/minMonths",
            format!("is priced for {horizon} months, and its rate card's shortest term is {shortest}"),
        ))
    }

    fn size(&self, offer: &Offer) -> Finding {
        let gpus = (self.sized.usage.nodes_at_peak() * self.sized.part.source.machine.gpus).get().trimmed();
        match (offer.min_gpus.number(), offer.max_gpus.number()) {
            (_, Some(most)) if gpus > most => Some((
                "offer/maxGpus",
                format!("takes {gpus} GPUs, and is known to provide up to {most} as one cluster"),
            )),
            (Some(least), _) if gpus < least => {
                Some(("offer/minGpus", format!("takes {gpus} GPUs, and is sold from {least} up")))
            }
            _ => None,
        }
    }

    fn block(&self, offer: &Offer) -> Finding {
        let is_of_aws = offer.provider.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("aws"));
        let Tenure::CapacityBlock { .. } = self.sized.part.source.tenure().filter(|_| is_of_aws)? else { return None };
        let basis = &self.study.model.basis;
        let hours = self.run.map_or(basis.hours_per_month * basis.horizon.times(), |run| run.held);
        let days = (hours / HOURS_PER_DAY).ceil().get();
        let nodes = self.sized.usage.most_nodes();
        let reason = format!(
            "takes {nodes} instances over {days} days, and a capacity block holds up to {LARGEST_BLOCK} for up to {LONGEST_BLOCK}"
        );
        (days > Dec::from(LONGEST_BLOCK) || nodes > LARGEST_BLOCK).then_some(("plan", reason))
    }

    /// An offer that the user typed is one that they know, so only a catalog's is doubted for saying nothing.
    fn fabric(&self) -> Finding {
        let source = self.sized.part.source;
        let work = &self.study.model.work;
        let gpus = self.sized.part.job_size.get().trimmed();
        let host = source.machine.gpus_per_host.unwrap_or(source.machine.gpus);
        if work.counts_machines() || gpus <= host.get() || source.performance.stated.is_some() {
            return None;
        }
        let fault = match source.machine.link.map(|link| link.kind) {
            None if self.stated.offer.as_ref()?.id.is_some() => "no fabric is known to join them",
            Some(FabricKind::Ethernet) if work.profile.job.is_none() => "they are joined by plain Ethernet",
            _ => return None,
        };
        let remedy = if self.run.is_some() { "" } else { " (state \"jobGpus\" if jobs are smaller)" };
        let key = if source.owned().is_some() { "server/fabric" } else { "offer/fabric" };
        Some((
            key,
            format!(
                "spreads one job over machines of {host} GPU{}, and {fault}{remedy}",
                if host == Units::ONE { "" } else { "s" }
            ),
        ))
    }
}
