//! Checks on a server, a rate card and the charges that go with them, shared by scenarios and quotes.

use crate::document::{Base, Charge, Condition, Driver, RateCard, Server};
use crate::issue::{Code, Issues, Path, did_you_mean, report};
use crate::record::{Items, Named, at_most_one};
use crate::units::{Date, Dec, Num, Stated};

pub(crate) fn check_charges(charges: &mut Option<Vec<Charge>>, at: &Path, issues: &mut Issues) {
    for (index, charge) in charges.items_mut().iter_mut().enumerate() {
        charge.check(&at.key("charges").index(index), issues);
    }
}

impl Server {
    /// Returns whether it has a price.
    pub(crate) fn check(&mut self, at: &Path, issues: &mut Issues) -> bool {
        check_charges(&mut self.charges, at, issues);
        if self.idle_power.value() > self.peak_power.value() {
            report!(
                issues,
                at.key("idlePower"),
                Code::OutOfRange,
                "must be at most peakPower, {} kW",
                self.peak_power.value()
            );
        }
        at_most_one(self, &["price", "pricePerGpu"], at, issues)
    }
}

impl RateCard {
    pub(crate) fn check(&mut self, at: &Path, issues: &mut Issues) {
        check_charges(&mut self.charges, at, issues);
        if self.pue.value() < Dec::ONE {
            report!(
                issues,
                at.key("pue"),
                Code::OutOfRange,
                "must be 1 or more: it is all the energy over the servers' own"
            );
        }
        if let Some(circuit) = &self.circuit {
            circuit.check(&at.key("circuit"), issues);
        }
        let mut date = |text: &Option<String>, key| Date::read(text.as_deref()?, &at.key(key), issues);
        if let Some((first, last)) = date(&self.valid_from, "validFrom").zip(date(&self.valid_until, "validUntil"))
            && last < first
        {
            report!(issues, at.key("validUntil"), Code::OutOfRange, "must not be before validFrom");
        }
        for (index, pair) in self.ramp.items().windows(2).enumerate() {
            if matches!(pair, [before, step] if step.to_month.value() <= before.to_month.value()) {
                report!(issues, at.key("ramp").index(index + 1), Code::OutOfRange, "must end after the step before");
            }
        }
    }
}

/// Checks that what the charges count is known, and that each selection names one.
pub(crate) fn check_drivers(
    lists: &[(&str, &[Charge])],
    server: Option<&Server>,
    card: Option<&RateCard>,
    selections: Option<&Named<Num>>,
    at: &Path,
    issues: &mut Issues,
) {
    let is_resolved = lists.iter().flat_map(|(_, charges)| *charges).all(|charge| charge.based_on.is_none())
        && server.is_none_or(|server| server.based_on.is_none())
        && card.is_none_or(|card| card.based_on.is_none());
    let has_power = server.is_some_and(|server| server.peak_power.is_some());
    let mut optional = Vec::new();
    for (key, charges) in lists {
        for (index, charge) in charges.iter().enumerate().filter(|_| is_resolved) {
            let name = charge.title();
            if charge.optional == Some(true) {
                optional.push(name);
                if !selections.and_then(|chosen| chosen.get(name)).is_some_and(|count| count.value().is_positive()) {
                    continue;
                }
            }
            let here = format_args!("{at}/{key}/{index}");
            let needs_server = matches!(charge.counts(), Some(Driver::Rack | Driver::RackMonth))
                || charge.counts().is_some_and(Driver::needs_power)
                || charge.of == Some(Base::Hardware)
                || matches!(charge.when, Some(Condition::AirCooled | Condition::LiquidCooled));
            match charge.counts() {
                _ if needs_server && server.is_none() => {
                    report!(
                        issues,
                        here,
                        Code::NotApplicable,
                        "\"{name}\" counts what only an owned server has; state its \"quantity\""
                    );
                }
                Some(Driver::Circuit | Driver::CircuitMonth) if card.is_none_or(|card| card.circuit.is_none()) => {
                    report!(
                        issues,
                        here,
                        Code::Missing,
                        "\"{name}\" counts circuits, so the rate card needs a \"circuit\""
                    );
                }
                _ => {}
            }
            if charge.counts().is_some_and(Driver::needs_power) && server.is_some() && !has_power {
                report!(
                    issues,
                    at.key("server").key("peakPower"),
                    Code::Missing,
                    "\"{name}\" counts power, so the server needs a \"peakPower\""
                );
            }
        }
    }
    for (name, _) in
        selections.iter().flat_map(|chosen| chosen.iter()).filter(|(name, _)| is_resolved && !optional.contains(name))
    {
        let hint = did_you_mean(name, &optional);
        report!(
            issues,
            at.key("selections").key(name),
            Code::UnknownKey,
            "no optional charge is called \"{name}\"{hint}"
        );
    }
}
