//! What the built-in catalog charges for the costs that are most often left out. The user's catalog plays no part, so a
//! resolved scenario has the same doubts anywhere.

use std::sync::LazyLock;

use crate::analysis::study::Study;
use crate::catalog::Catalog;
use crate::document::{Alternative, Charge, Scenario, Workload};
use crate::formulas::power::Draw;
use crate::model::{Capacity, Fee, Site, Source};
use crate::quantity::{Ratio, Units};
use crate::record::Draft;

const HOSTING: &str = "power or colocation";

/// What the fee is for. One rate often covers both rent and power.
pub(super) fn topic(fee: &Fee) -> &str {
    match fee.category.as_str() {
        "power" | "facility" => HOSTING,
        other => other,
    }
}

pub(super) fn is_data(fee: &Fee) -> bool {
    matches!(topic(fee), "storage" | "egress")
}

/// An HGX H100's staff and its US facility, and AWS's storage and egress, in dollars.
pub(super) struct UsualCosts {
    pub fees: Vec<Fee>,
    /// With no fees.
    site: Site,
    /// Of one GPU's share of the server.
    draw: Draw,
}

impl UsualCosts {
    pub fn get() -> Option<&'static UsualCosts> {
        static COSTS: LazyLock<Option<UsualCosts>> = LazyLock::new(UsualCosts::read);
        COSTS.as_ref()
    }

    fn read() -> Option<UsualCosts> {
        let data = ["aws/s3-standard", "aws/internet-egress"].map(Charge::from);
        let option = Alternative::new().server("hgx-h100").facility("us-colo").charges(data);
        let scenario = Scenario::new().workload(Workload::new().gpus(1)).options([option]);
        let study = Study::load(Draft::of(&scenario), &Catalog::built_in()).ok()?;
        let source = *study.model.options.first()?.supply.sources().first()?;
        let owned = source.owned()?;
        let Draw { peak, idle } = owned.hardware.draw?;
        let [peak, idle] = [peak, idle].map(|kw: Units| kw.in_groups_of(source.machine.gpus));
        let is_usual = |fee: &&Fee| is_data(fee) || [HOSTING, "staff"].contains(&topic(fee));
        Some(UsualCosts {
            fees: source.all_fees().filter(is_usual).cloned().collect(),
            site: Site { fees: Vec::new(), ..owned.site.clone()? },
            draw: Draw { peak, idle },
        })
    }

    /// Rented nodes take only those on the data.
    pub fn add(&self, fees: &[&Fee], dollar: Ratio, source: &mut Source) {
        let gpus = source.machine.gpus;
        for fee in fees {
            let mut fee = Fee { minimum: fee.minimum.map(|minimum| minimum * dollar), ..(*fee).clone() };
            fee.tariff.scale_rates(dollar);
            match &mut source.capacity {
                Capacity::Own(owned) if topic(&fee) == HOSTING => {
                    owned
                        .hardware
                        .draw
                        .get_or_insert(Draw { peak: self.draw.peak * gpus, idle: self.draw.idle * gpus });
                    owned.site.get_or_insert_with(|| self.site.clone()).fees.push(fee);
                }
                Capacity::Rent(_) if !is_data(&fee) => {}
                _ => source.fees.push(fee),
            }
        }
    }
}
