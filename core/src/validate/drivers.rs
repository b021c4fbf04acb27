//! Whether what the charges count is known, and each selection names one.

use crate::document::{Charge, RateCard, Server};
use crate::issue::{Code, Issues, Path, did_you_mean, report};
use crate::model::Driver;
use crate::quantity::Dec;
use crate::reflect::Named;
use crate::units::{Num, Stated};

/// What the charges of an option or an order can count.
pub(super) struct Hosted<'a> {
    pub server: Option<&'a Server>,
    pub card: Option<&'a RateCard>,
    pub selections: Option<&'a Named<Num>>,
}

impl Hosted<'_> {
    /// Each list comes with its path from `at`.
    pub fn check_drivers(&self, lists: &[(&str, &[Charge])], at: &Path, issues: &mut Issues) {
        let charges = || lists.iter().flat_map(|(_, charges)| *charges);
        let names_the_unknown = charges().any(|charge| charge.based_on.is_some())
            || self.server.is_some_and(|server| server.based_on.is_some())
            || self.card.is_some_and(|card| card.based_on.is_some());
        if names_the_unknown {
            return;
        }
        for (key, charges) in lists {
            for (index, charge) in charges.iter().enumerate().filter(|(_, charge)| charge.is_billed(self.selections)) {
                self.check(charge, &Path::Start(&format_args!("{at}/{key}/{index}")), at, issues);
            }
        }
        let Some(selections) = self.selections else { return };
        let optional: Vec<&str> = charges().filter(|charge| charge.optional == Some(true)).map(Charge::title).collect();
        for (name, _) in selections.iter().filter(|(name, _)| !optional.contains(name)) {
            let hint = did_you_mean(name, &optional);
            report!(
                issues,
                at.key("selections").key(name),
                Code::UnknownKey,
                "no optional charge is called \"{name}\"{hint}",
                name
            );
        }
        for charge in charges().filter(|charge| charge.optional == Some(true)) {
            if let Some(chosen) = selections.get(charge.title()).and_then(Stated::number) {
                check_selection(charge, chosen, &at.key("selections").key(charge.title()), issues);
            }
        }
    }

    fn check(&self, charge: &Charge, charge_at: &Path, at: &Path, issues: &mut Issues) {
        let name = charge.title();
        let counted = charge.counts();
        let needs_power = counted.is_some_and(Driver::needs_power);
        let has_circuit = self.card.is_some_and(|card| card.circuit.is_some());
        if charge.needs_a_server() && self.server.is_none() {
            let fault = "counts what only an owned server has; state its \"quantity\"";
            report!(issues, charge_at, Code::NotApplicable, "\"{name}\" {fault}", name);
        } else if matches!(counted, Some(Driver::Circuit | Driver::CircuitMonth)) && !has_circuit {
            report!(
                issues,
                charge_at,
                Code::Missing,
                "\"{name}\" counts circuits, so the rate card needs a \"circuit\"",
                name
            );
        }
        if needs_power && self.server.is_some_and(|server| server.peak_power.is_none()) {
            let fault = "counts power, so the server needs a \"peakPower\"";
            report!(issues, at.key("server").key("peakPower"), Code::Missing, "\"{name}\" {fault}", name);
        }
    }
}

fn check_selection(charge: &Charge, chosen: Dec, at: &Path, issues: &mut Issues) {
    if charge.whole_units == Some(true) && chosen != chosen.floor() {
        report!(issues, at, Code::OutOfRange, "must be a whole number, not {chosen}", chosen);
    } else if let Some(most) = charge.max_units.number().filter(|most| chosen > *most) {
        report!(issues, at, Code::OutOfRange, "must be at most {most}, not {chosen}", most, chosen);
    }
}
