//! Energy, circuits and racks.

use crate::quantity::{Hours, Quantity, Ratio, Units};

/// What one server draws, in kW.
#[derive(Clone, Copy)]
pub(crate) struct Draw {
    pub peak: Units,
    pub idle: Units,
}

impl Draw {
    /// `kWh = (busy node-hours × peak + idle node-hours × idle power) × PUE`
    ///
    /// 100 of 730 hours at 10 kW and the rest at 2 kW are 2,260 kWh, or 3,390 at a PUE of 1.5.
    pub fn energy(self, busy: Hours, held: Hours, pue: Ratio) -> Units {
        let kwh = |hours: Hours, kw: Units| Units::new(hours.get() * kw.get());
        (kwh(busy, self.peak) + kwh((held - busy).at_least_zero(), self.idle)) * pue
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Phases {
    One,
    ThreeBetweenLines,
    ThreeToNeutral,
}

/// A power circuit to a rack.
#[derive(Clone, Copy)]
pub(crate) struct Feed {
    pub volts: Units,
    pub amps: Units,
    pub phases: Phases,
    pub usable_share: Ratio,
    /// Each has a twin, which is billed and adds no power.
    pub is_redundant: bool,
}

const ROOT_OF_THREE: Ratio = Ratio::scaled(1_732_050_807_568_877, 15);

impl Feed {
    /// `rated kW = volts × amps ÷ 1,000`, times √3 for three phases, or 3 where the volts are those to neutral.
    ///
    /// 208 V at 20 A is 4.16 kW.
    pub fn rated(&self) -> Units {
        let phases = match self.phases {
            Phases::One => Ratio::ONE,
            Phases::ThreeBetweenLines => ROOT_OF_THREE,
            Phases::ThreeToNeutral => Ratio::int(3),
        };
        self.volts * self.amps * phases / Ratio::int(1000)
    }

    /// `usable kW = rated kW × usable share`
    pub fn usable(&self) -> Units {
        self.rated() * self.usable_share
    }

    /// `circuits = ⌈a rack's kW ÷ usable kW⌉`, doubled for A and B feeds.
    ///
    /// A rack of 7 kW takes 3 of those at 80%.
    pub fn count_for(&self, kw: Units) -> Units {
        kw.in_groups_of(self.usable()).ceil() * Ratio::int(if self.is_redundant { 2 } else { 1 })
    }
}

/// `racks = ⌈nodes ÷ whole servers that fit a rack⌉`, or one rack where nothing limits them.
///
/// 10 servers at 4 a rack take 3.
pub(crate) fn racks(nodes: Units, per_rack: Option<Units>) -> Units {
    per_rack.map_or(nodes.min(Units::ONE), |per_rack| nodes.in_groups_of(per_rack).ceil())
}

/// Full racks and the last one are fed separately.
pub(crate) fn circuits(nodes: Units, per_rack: Option<Units>, draw: Draw, feed: &Feed) -> Units {
    let for_rack_of = |nodes: Units| feed.count_for(nodes * draw.peak);
    let Some(per_rack) = per_rack else { return for_rack_of(nodes) };
    let full = nodes.in_groups_of(per_rack).floor();
    full * for_rack_of(per_rack) + for_rack_of(nodes - full * per_rack)
}
