//! Usual costs that are left out, or counted twice.

use super::Review;
use crate::document::{Charge, Server};
use crate::figure::{Gb, Stated};
use crate::issue::{Code, report};
use crate::model::{Driver, Tenure};
use crate::quantity::Dec;
use crate::record::Items;

impl Review<'_, '_> {
    pub(super) fn absent_costs(&mut self) {
        if let Some(server) = &self.stated.server {
            self.costs_of_owning(server);
        }
        self.data("egress", Driver::Gb, self.workload.egress, Code::NoEgress);
        self.cloud_fees();
        self.data("storage", Driver::GbMonth, self.workload.storage, Code::NoStorage);
        if self.stated.bandwidth.is_none() && self.has(&|charge| charge.counts() == Some(Driver::MbpsMonth)) {
            report!(
                self.warnings,
                self.at.key("bandwidth"),
                Code::NoBandwidth,
                "a charge counts Mbps, but no \"bandwidth\" is stated"
            );
        }
        let Some(Tenure::Spot { interruptions, .. }) = self.sized.part.source.tenure() else { return };
        let plan = self.at.key("plan");
        if self.study.model.work.is_serving() {
            report!(
                self.warnings,
                plan,
                Code::ServingOnSpot,
                "spot nodes can all be taken away at once, and requests fail when they are"
            );
        }
        if interruptions.is_none() {
            report!(
                self.warnings,
                plan,
                Code::NoInterruptions,
                "spot is priced as if it were never interrupted; state its \"interruptions\""
            );
        }
    }

    fn has(&self, holds: &dyn Fn(&Charge) -> bool) -> bool {
        self.stated.any_charge(holds) || self.whole.any_charge(holds)
    }

    fn costs_of_owning(&mut self, server: &Server) {
        let usual =
            [(Code::NoPower, "power or colocation", &["power", "facility"][..]), (Code::NoStaff, "staff", &["staff"])];
        for (code, what, categories) in usual {
            if !self.has(&|charge| categories.contains(&charge.group())) {
                report!(
                    self.warnings,
                    self.at,
                    code,
                    "nothing is charged for {what}, which flatters owning; add a charge"
                );
            }
        }
        if server.id.is_some() {
            self.left_out_of_preset();
        }
        for preset in server.charges.items().iter().filter(|preset| preset.id.is_some()) {
            let category = preset.group();
            if let Some(other) = self.sized.part.source.fees.iter().find(|other| other.category == category) {
                report!(
                    self.warnings,
                    self.at.key("charges"),
                    Code::CountedTwice,
                    "\"{}\" is added to the server's \"{}\"; give it that name to replace it",
                    other.name,
                    preset.title()
                );
            }
        }
    }

    fn left_out_of_preset(&mut self) {
        let names = |words: &[&str]| {
            let is_named = |charge: &Charge| {
                charge
                    .title()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
            };
            self.has(&is_named)
        };
        let usual = [
            ("spares (\"spareNodes\")", self.stated.spare_nodes.is_some() || names(&["spare", "spares"])),
            ("the wait for delivery (\"leadTime\")", self.whole.lead_time.is_some()),
            ("sales tax or duty on the hardware (a charge)", names(&["tax", "duty", "vat", "gst"])),
        ];
        let absent: Vec<&str> = usual.into_iter().filter(|(_, is_counted)| !is_counted).map(|(what, _)| what).collect();
        if !absent.is_empty() {
            report!(self.warnings, self.at.key("server"), Code::LeftOut, "the preset leaves out {}", absent.join(", "));
        }
    }

    fn data(&mut self, what: &str, driver: Driver, size: Option<Gb>, code: Code) {
        let is_priced = self.has(&|charge| charge.counts_workload(driver));
        if size.number().is_some_and(Dec::is_positive) && !is_priced {
            let per = driver.as_str();
            report!(
                self.warnings,
                self.at,
                code,
                "the workload's {what} is not priced here; add a charge per \"{per}\""
            );
        } else if size.is_none() && is_priced {
            report!(self.warnings, self.at, code, "a charge counts {what}, but the workload states no \"{what}\"");
        }
    }

    /// It is said once for the whole scenario.
    fn cloud_fees(&mut self) {
        const AT: &str = "/workload/egress";
        let is_of_a_provider = self.stated.offer.as_ref().is_some_and(|offer| offer.id.is_some());
        if is_of_a_provider
            && self.workload.egress.is_none()
            && !self.has(&|charge| charge.counts_workload(Driver::Gb))
            && !self.warnings.0.iter().any(|warning| warning.path == AT)
        {
            report!(
                self.warnings,
                AT,
                Code::NoEgress,
                "no \"egress\" or other cloud fee is counted, which flatters renting"
            );
        }
    }
}
