//! Whether the winner's lead comes from a cost that it leaves out.

use std::sync::LazyLock;

use super::Contest;
use crate::analysis::study::Study;
use crate::catalog::Catalog;
use crate::document::{Alternative, Scenario, Workload};
use crate::engine::Outcome;
use crate::formulas::power::Draw;
use crate::issue::{Code, report};
use crate::model::{Capacity, Driver, Fee, Meter, Site, Source};
use crate::quantity::{Quantity, Ratio, Units};
use crate::record::Draft;

const HOSTING: &str = "power or colocation";
const STAFF: &str = "staff";

/// What the fee is for. One rate often covers both rent and power.
fn topic(fee: &Fee) -> &str {
    match fee.category.as_str() {
        "power" | "facility" => HOSTING,
        other => other,
    }
}

/// Each fee that is billed, and whether it is on owned nodes.
fn fees_of<'a>(outcome: &'a Outcome) -> impl Iterator<Item = (&'a Fee, Option<bool>)> {
    let sources = outcome.in_use().map(|sized| sized.part.source);
    let of_parts = sources.flat_map(|source| source.all_fees().map(|fee| (fee, Some(source.owned().is_some()))));
    let shared = outcome.proposal.supply.shared_fees().iter().map(|fee| (fee, None));
    of_parts.chain(shared).filter(|(fee, _)| !fee.selected.is_zero())
}

impl Contest<'_, '_> {
    pub(super) fn unpriced(&mut self) {
        let doubt = self.rivals.iter().find_map(|rival| self.borne_by(rival)).or_else(|| self.usual_for_owners());
        if let Some(doubt) = doubt {
            report!(self.doubts, self.at("charges"), Code::Unpriced, "{doubt} Add a charge, at 0 if it is free.");
        }
    }

    /// Rent includes power and staff, so owning and renting are held to the same only on the data.
    fn borne_by(&self, rival: &Outcome) -> Option<String> {
        let is_alike =
            |is_owned: bool| self.winner.in_use().any(|sized| sized.part.source.owned().is_some() == is_owned);
        let applies = |(fee, is_owned): &(&Fee, Option<bool>)| match topic(fee) {
            "storage" | "egress" => true,
            "other" => false,
            _ => is_owned.is_some_and(is_alike),
        };
        let mut topics: Vec<&str> = Vec::new();
        for (fee, _) in fees_of(rival).filter(applies).filter(|(fee, _)| !self.has_one_like(fee)) {
            topics.extend(Some(topic(fee)).filter(|topic| !topics.contains(topic)));
        }
        topics.first()?;
        let is_kept = |fee: &Fee| !topics.contains(&topic(fee)) || self.has_one_like(fee);
        let without = self.cost_after(rival, &|proposal| proposal.supply.change_fees(&|fees| fees.retain(is_kept)))?;
        (without < self.winner.present_value).then(|| {
            format!(
                "{} is charged nothing for {}, where {} pays {}. That is more than its lead of {}.",
                self.winner.name(),
                topics.join(" and "),
                rival.name(),
                self.money(rival.present_value - without),
                (rival.present_value - self.winner.present_value).round(0)
            )
        })
    }

    /// A charge on a few boot disks does not price the workload's storage.
    fn has_one_like(&self, theirs: &Fee) -> bool {
        let work = &self.engine.model.work;
        let counted = match (theirs.meter, theirs.per) {
            (Meter::Driver, Driver::GbMonth) => work.storage,
            (Meter::Driver, Driver::Gb) => work.egress,
            _ => None,
        };
        let is_enough = |own: &Fee| match (own.meter, counted) {
            (Meter::Stated(quantity), Some(gb)) if own.per == theirs.per => quantity + quantity >= gb * own.scale,
            (Meter::Checkpoints(_), Some(_)) => false,
            _ => true,
        };
        let counts_the_same =
            |own: &Fee| counted.is_some() && matches!(own.meter, Meter::Driver) && own.per == theirs.per;
        fees_of(self.winner).any(|(own, _)| counts_the_same(own) || (topic(own) == topic(theirs) && is_enough(own)))
    }

    fn usual_for_owners(&self) -> Option<String> {
        let rival = self.rivals.first()?;
        self.winner.in_use().find_map(|sized| sized.part.source.owned())?;
        let is_absent = |wanted: &&str| !fees_of(self.winner).any(|(fee, _)| topic(fee) == *wanted);
        let absent: Vec<&str> = [HOSTING, STAFF].into_iter().filter(is_absent).collect();
        absent.first()?;
        let dollar = self.study.dollar()?;
        let preset = PRESET.as_ref()?;
        // A rival that leaves the same out gets the same added.
        let cost_of = |outcome: &Outcome| {
            let lacks = |wanted: &&str| !fees_of(outcome).any(|(fee, _)| topic(fee) == *wanted);
            let absent: Vec<&str> = absent.iter().copied().filter(lacks).collect();
            match absent.is_empty() || outcome.in_use().all(|sized| sized.part.source.owned().is_none()) {
                true => Some(outcome.present_value),
                false => self.cost_after(outcome, &|proposal| {
                    proposal.supply.change(&|source| preset.add(&absent, dollar, source))
                }),
            }
        };
        let own = cost_of(self.winner).filter(|own| *own > rival.present_value)?;
        let upset =
            self.upset(&|outcome| if outcome.index == self.winner.index { Some(own) } else { cost_of(outcome) })?;
        Some(format!(
            "{} is charged nothing for {}. At the catalog's prices for the US, {upset}.",
            self.winner.name(),
            absent.join(", or for ")
        ))
    }

    pub(super) fn port(&mut self) {
        let Some(platform) = self.study.unported_platform(self.winner) else { return };
        let Some(rival) = self.rivals.iter().find(|rival| self.study.unported_platform(rival).is_none()) else {
            return;
        };
        report!(
            self.doubts,
            self.at("porting"),
            Code::Unpriced,
            "{} needs a port to {platform}, which is not priced. If that costs over {}, {} is cheaper. State \"porting\".",
            self.winner.name(),
            self.money(rival.present_value - self.winner.present_value),
            rival.name()
        );
    }
}

/// The catalog's HGX H100 in its US facility, in dollars.
struct Preset {
    site: Site,
    staff: Vec<Fee>,
    /// Of one GPU's share of the server.
    draw: Draw,
}

static PRESET: LazyLock<Option<Preset>> = LazyLock::new(|| {
    let option = Alternative::new().server("hgx-h100").facility("us-colo");
    let scenario = Scenario::new().workload(Workload::new().gpus(1)).options([option]);
    let study = Study::load(Draft::of(&scenario), &Catalog::built_in()).ok()?;
    let source = *study.model.options.first()?.supply.sources().first()?;
    let owned = source.owned()?;
    let Draw { peak, idle } = owned.hardware.draw?;
    let [peak, idle] = [peak, idle].map(|kw: Units| kw.in_groups_of(source.machine.gpus));
    let staff = owned.fees.iter().filter(|fee| topic(fee) == STAFF).cloned().collect();
    Some(Preset { site: owned.site.clone()?, staff, draw: Draw { peak, idle } })
});

impl Preset {
    fn add(&self, topics: &[&str], dollar: Ratio, source: &mut Source) {
        let Capacity::Own(owned) = &mut source.capacity else { return };
        let converted = |fee: &Fee| {
            let mut fee = Fee { minimum: fee.minimum.map(|minimum| minimum * dollar), ..fee.clone() };
            fee.tariff.scale_rates(dollar);
            fee
        };
        if topics.contains(&STAFF) {
            owned.fees.extend(self.staff.iter().map(converted));
        }
        if topics.contains(&HOSTING) {
            let gpus = source.machine.gpus;
            owned.hardware.draw.get_or_insert(Draw { peak: self.draw.peak * gpus, idle: self.draw.idle * gpus });
            let site = owned.site.get_or_insert_with(|| Site { fees: Vec::new(), ..self.site.clone() });
            site.fees.extend(self.site.fees.iter().filter(|fee| topic(fee) == HOSTING).map(converted));
        }
    }
}
