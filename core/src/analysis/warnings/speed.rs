//! What an option's speed rests on.

use super::Review;
use crate::issue::{Code, report};
use crate::model::Model;
use crate::quantity::Quantity;
use crate::report::refusals::warn_of_caveats;
use crate::speed::FabricKind;

impl Review<'_, '_> {
    pub(super) fn speed(&mut self) {
        let part = &self.sized.part;
        let machine = &part.source.machine;
        let Model { work, speed_model, .. } = &self.study.model;
        let at = self.at;
        if self.stated.rate_source.is_some() {
            report!(
                self.warnings,
                at.key("tokensPerSecondPerNode"),
                Code::PublishedRate,
                "the published rate is a ceiling, measured at saturating load with no latency limit"
            );
        }
        if part.source.performance.stated.is_some() || work.counts_machines() {
            return;
        }
        warn_of_caveats(&part.pace.caveats(speed_model.coefficients()), &at, self.warnings);
        let has_job = work.profile.job.is_some();
        let holder = at.key(self.stated.machine_key());
        match machine.link.map(|link| link.kind) {
            _ if part.job_size <= machine.gpus => {}
            None if has_job || machine.chip.is_some() => {
                report!(
                    self.warnings,
                    holder.key("fabric"),
                    Code::UnknownFabric,
                    "its fabric is not known, and counts as InfiniBand"
                );
            }
            Some(FabricKind::Ethernet) if !has_job => report!(
                self.warnings,
                holder.key("fabric"),
                Code::FabricNotCounted,
                "plain Ethernet can slow training many times over; state the workload's \"job\" to count that"
            ),
            _ => {}
        }
        if !has_job
            && self.stated.accelerator().is_some_and(|own| Some(own) != self.study.scenario.reference_accelerator())
        {
            report!(
                self.warnings,
                at.key("speed"),
                Code::SpeedFromPeak,
                "its speed of {} comes from the accelerators' peaks alone; state a \"job\", or a measured \"speed\"",
                part.pace.speed.significant(3)
            );
        }
    }
}
