//! Data that the workload states and an option does not price, or the reverse.

use super::Review;
use crate::analysis::comparing::usual_prices::usual_price;
use crate::document::{Alternative, Charge};
use crate::issue::{Code, report};
use crate::model::Driver;
use crate::quantity::{Amount, Quantity, Ratio, Units};
use crate::units::{Gb, Stated};

const LARGE_PART: Ratio = Ratio::scaled(5, 2);

impl Review<'_, '_> {
    pub(super) fn absent_costs(&mut self) {
        if let Some(server) = &self.stated.server {
            self.costs_of_owning(server);
        }
        self.data("egress", Driver::Gb, self.workload.egress, Code::NoEgress);
        self.data("storage", Driver::GbMonth, self.workload.storage, Code::NoStorage);
        if self.stated.bandwidth.is_none() && self.has(&|charge| charge.counts() == Some(Driver::MbpsMonth)) {
            report!(
                self.warnings,
                self.at.key("bandwidth"),
                Code::NoBandwidth,
                "a charge counts Mbps, but no \"bandwidth\" is stated"
            );
        }
    }

    pub(super) fn has(&self, holds: &dyn Fn(&Charge) -> bool) -> bool {
        self.stated.any_charge(holds) || self.whole.any_charge(holds)
    }

    fn data(&mut self, what: &str, driver: Driver, size: Option<Gb>, code: Code) {
        let covers_it = |charge: &Charge| {
            let amounts = charge.quantity.quantity::<Units>().zip(size.quantity::<Units>());
            charge.driver() == driver && amounts.is_some_and(|(fixed, gb)| fixed >= gb * charge.units_in_a_gb())
        };
        let is_priced = self.has(&|charge| charge.counts_workload(driver) || covers_it(charge));
        if size.quantity().is_some_and(|gb| self.would_matter(gb, driver)) && !is_priced {
            report!(
                self.warnings,
                self.at,
                code,
                "the workload's {what} is not priced here; add a charge per \"{per}\"",
                per = driver.as_str()
            );
        } else if size.is_none() && self.has(&|charge| charge.counts_workload(driver) && charge.id.is_none()) {
            report!(self.warnings, self.at, code, "a charge counts {what}, but the workload states no \"{what}\"");
        }
    }

    /// Whether unpriced data deserves a warning. An option that the user typed should have every charge. A catalog
    /// option may have none because the provider has none, which matters only where the usual price would be a large
    /// part of its cost.
    fn would_matter(&self, gb: Units, driver: Driver) -> bool {
        let Alternative { server, offer, api, .. } = self.stated;
        let ids = [
            server.as_ref().map(|server| &server.id),
            offer.as_ref().map(|offer| &offer.id),
            api.as_ref().map(|api| &api.id),
        ];
        let is_typed = ids.into_iter().flatten().all(Option::is_none);
        let basis = &self.checked.model.basis;
        let times = match (self.run, driver) {
            (Some(_), Driver::Gb) => self.workload.every.and(self.workload.runs).quantity().unwrap_or(Ratio::ONE),
            (Some(run), _) => run.held / basis.hours_per_month,
            (None, _) => basis.horizon.times(),
        };
        let at_usual_price =
            Amount::new(gb.get() * usual_price(driver)) * times * self.checked.dollar().unwrap_or(Ratio::ONE);
        gb.is_positive() && (is_typed || at_usual_price > self.cost * LARGE_PART)
    }
}
