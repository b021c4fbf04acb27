//! What counts in a close call.

use super::{AdviceRequest, Candidate, Reasons, Venue, because};
use crate::engine::SizedPart;
use crate::issue::ReasonCode;
use crate::quantity::{Term, Units};
use crate::units::Stated;

// Assumptions, which docs/guides/capacity-mix.md lists.
const SHORT_HORIZON: usize = 18;
const HARDWARE_GENERATION: usize = 24;
const SMALL_CLUSTER: Units = Units::int(16);

const CLOUD: Option<Venue> = Some(Venue::Cloud);
const OWN: Option<Venue> = Some(Venue::Own);

impl AdviceRequest {
    pub(super) fn weigh_factors(
        &self,
        horizon: Term,
        best: &Candidate,
        rival: Option<&Candidate>,
        reasons: &mut Reasons,
    ) {
        if horizon.months() < SHORT_HORIZON {
            because!(
                reasons,
                ReasonCode::Horizon,
                CLOUD,
                "Over only {horizon} months, owning rests on what used servers will fetch."
            );
        }
        if self.predictable_demand == Some(true) {
            because!(
                reasons,
                ReasonCode::PredictableDemand,
                OWN,
                "Demand is predictable, so what is committed is likely to be used."
            );
        }
        if let Some(venue) = self.data_location {
            let side = venue.as_str();
            because!(
                reasons,
                ReasonCode::DataLocation,
                Some(venue),
                "The data is on the {side} side already; \"moveIn\" prices moving it."
            );
        }
        if let Some(limit) = self.latency_limit.number().filter(|_| self.cloud_latency.is_none()) {
            because!(
                reasons,
                ReasonCode::Latency,
                OWN,
                "The latency limit is {limit} ms; measure \"cloudLatency\" to see whether a cloud meets it."
            );
        }
        let parts = best.outcome.parts.iter().chain(rival.into_iter().flat_map(|rival| &rival.outcome.parts));
        let mut in_use = parts.filter(|sized| sized.is_used());
        if let Some((sized, owned)) = in_use.find_map(|sized| Some((sized, sized.part.source.owned()?))) {
            self.weigh_owning(sized, owned.life(), reasons);
        }
    }

    fn weigh_owning(&self, owned: &SizedPart, life: Term, reasons: &mut Reasons) {
        let gpus = owned.usage.most_nodes() * owned.part.source.machine.gpus;
        let is_managed = self.managed_colocation == Some(true);
        if gpus < SMALL_CLUSTER && !is_managed {
            because!(
                reasons,
                ReasonCode::SmallScale,
                CLOUD,
                "{gpus} GPUs are few to run yourself: one failed server stops all the work."
            );
        }
        if self.newest_hardware == Some(true) && life.months() > HARDWARE_GENERATION {
            because!(
                reasons,
                ReasonCode::NewestHardware,
                CLOUD,
                "Owned servers are kept for {life} months, and you need each new generation."
            );
        }
        if let Some(hours) = self.needed_within.number().filter(|_| owned.part.option.onboarding.lead_time.is_none()) {
            because!(
                reasons,
                ReasonCode::TimeToFirstGpu,
                CLOUD,
                "GPUs are needed within {hours} hours, and the servers' \"leadTime\" is not stated."
            );
        }
        if self.operations_team == Some(true) {
            because!(reasons, ReasonCode::Operations, OWN, "You have a team to run {gpus} GPUs.");
        } else if is_managed {
            because!(
                reasons,
                ReasonCode::Operations,
                None,
                "A provider would run the {gpus} GPUs; make sure that its fee is among the charges."
            );
        }
    }
}
