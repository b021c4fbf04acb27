//! Fitting servers into racks.

use crate::document::{Cooling, RateCard, Server};
use crate::issue::{Code, Path, Result, refuse};
use crate::units::{Dec, Stated};

#[derive(Clone, Copy, Default)]
pub(crate) struct Fit<'a> {
    /// Servers in a rack; undefined where nothing limits them.
    per_rack: Dec,
    peak_power: Dec,
    card: Option<&'a RateCard>,
}

impl<'a> Fit<'a> {
    /// `at` holds the server.
    pub fn new(server: Option<&Server>, card: Option<&'a RateCard>, at: &Path) -> Result<Fit<'a>> {
        let Some((server, card)) = server.zip(card) else { return Ok(Fit::default()) };
        let (at, is_liquid, peak_power) =
            (at.key("server"), server.cooling == Some(Cooling::Liquid), server.peak_power.value());
        if is_liquid && card.cooling == Some(Cooling::Air) {
            refuse!(
                at.key("cooling"),
                Code::CannotHost,
                "the server needs liquid cooling, and the facility has only air"
            );
        }
        if card.rack_power.is_some() && server.peak_power.is_none() {
            refuse!(
                at.key("peakPower"),
                Code::Missing,
                "racks hold {} kW, so the server needs a \"peakPower\"",
                card.rack_power.value()
            );
        }
        let air_limit = card.air_cooled_rack_power.filter(|_| !is_liquid);
        let mut per_rack = Dec::UNDEFINED;
        for (key, need, limit, unit, what) in [
            ("peakPower", peak_power, card.rack_power.value(), "kW", "a rack's power"),
            ("peakPower", peak_power, air_limit.value(), "kW", "what air can cool in a rack"),
            ("rackUnits", server.rack_units.value(), card.rack_units.value(), "U", "a rack's height"),
        ] {
            if need > limit {
                refuse!(at.key(key), Code::CannotHost, "a server of {need} {unit} exceeds {what}, {limit} {unit}");
            }
            let count = (limit / need).floor();
            per_rack = per_rack.min(count).or(per_rack).or(count);
        }
        Ok(Fit { per_rack, peak_power, card: Some(card) })
    }

    pub fn racks(&self, nodes: Dec) -> Dec {
        (nodes / self.per_rack).ceil().or(nodes.min(Dec::ONE))
    }

    /// Full racks and the last one are fed separately.
    pub fn circuits(&self, nodes: Dec) -> Dec {
        let Some(circuit) = self.card.and_then(|card| card.circuit.as_ref()) else { return Dec::UNDEFINED };
        let (full, feeds) =
            ((nodes / self.per_rack).floor().or(Dec::ZERO), |nodes: Dec| circuit.count_for(nodes * self.peak_power));
        let per_rack = self.per_rack.or(Dec::ZERO);
        full * feeds(per_rack) + feeds(nodes - full * per_rack)
    }
}
