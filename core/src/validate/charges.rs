//! Charges.

use crate::document::{Charge, Tier};
use crate::formulas::ranks::{percentile, sorted};
use crate::formulas::tariff::{Band, Rates, Tariff, TierMode};
use crate::issue::{Code, Issues, Path, report};
use crate::model::{Base, ChargeList, ChargeModel, Checkpointing, Driver, Meter, Repeats};
use crate::quantity::{Dec, Quantity, Ratio, Span, Units};
use crate::reflect::{Named, at_most_one, stated};
use crate::units::{Exchange, Num, Stated};

pub(super) const MOST_CHARGES: usize = 256;
/// Bandwidth is billed at this percentile.
const BILLED_PERCENTILE: usize = 95;

/// What a list of charges comes under.
#[derive(Clone, Copy)]
pub(super) struct ChargeTerms<'a> {
    pub list: ChargeList,
    pub exchange: Exchange<'a>,
    pub selections: Option<&'a Named<Num>>,
}

/// A charge that is priced on its own, at the root of its input.
pub(crate) fn charge_alone(charge: &Charge, exchange: Exchange, issues: &mut Issues) -> Option<ChargeModel> {
    ChargeTerms { list: ChargeList::Own, exchange, selections: None }.charge(charge, 0, &Path::ROOT, issues)
}

/// The highest reading left once the top 5% are dropped.
pub(super) fn bandwidth(readings: &[Num]) -> Option<Units> {
    percentile(&sorted(readings.iter().filter_map(Stated::number).collect()), BILLED_PERCENTILE).map(Units::new)
}

impl ChargeTerms<'_> {
    /// `at` holds the list.
    pub fn validate(&self, stated: &[Charge], at: &Path, issues: &mut Issues) -> Option<Vec<ChargeModel>> {
        let at = at.key("charges");
        let mut charges = Vec::with_capacity(stated.len());
        for (index, charge) in stated.iter().enumerate() {
            charges.extend(self.charge(charge, index, &at.index(index), issues));
        }
        (charges.len() == stated.len()).then_some(charges)
    }

    pub fn charge(&self, charge: &Charge, index: usize, at: &Path, issues: &mut Issues) -> Option<ChargeModel> {
        // One that still names an entry names an unknown one.
        if charge.based_on.is_some() {
            return None;
        }
        check_price(charge, at, issues);
        let meter = meter(charge, at, issues);
        if charge.to_month.is_below(&charge.from_month) {
            report!(issues, at.key("toMonth"), Code::OutOfRange, "must not be before fromMonth");
        }
        if charge.provider.is_some() {
            report!(
                issues,
                at.key("provider"),
                Code::NotApplicable,
                "chooses among the options, so it belongs on a charge of the scenario"
            );
        }
        for (key, is_stated) in stated!(charge: whole_units, max_units) {
            if is_stated && charge.optional != Some(true) {
                report!(issues, at.key(key), Code::NotApplicable, "limits a selection, so it needs \"optional\": true");
            }
        }
        let rates = match &charge.tiers {
            Some(tiers) => {
                let bands = self.bands(charge, tiers, &at.key("tiers"), issues)?;
                Rates::Tiered(charge.tier_mode.unwrap_or(TierMode::Graduated), bands)
            }
            None if charge.of.is_some() => Rates::Flat(charge.share.quantity()?),
            None => Rates::Flat(self.exchange.convert(&charge.amount)?),
        };
        let selection = self.selections.and_then(|chosen| chosen.get(charge.title())).copied();
        Some(ChargeModel {
            list: self.list,
            index,
            name: charge.title().into(),
            category: charge.group().into(),
            per: charge.driver(),
            unit: charge.per.unwrap_or(Driver::Month),
            scale: charge.units_in_a_gb(),
            meter: meter?,
            tariff: Tariff { included: charge.included.quantity(), rates },
            minimum: self.exchange.convert(&charge.minimum),
            repeats: match charge.repeats_on_nodes() {
                true => Repeats::OnEachNode,
                false => Repeats::Times(charge.times.quantity().unwrap_or(Ratio::ONE)),
            },
            selected: if charge.optional == Some(true) { selection.or_nothing() } else { Ratio::ONE },
            escalator: charge.escalator.or_nothing(),
            months: Span {
                from: charge.from_month.whole().unwrap_or(1),
                to: charge.to_month.whole().unwrap_or(usize::MAX),
            },
            when: charge.when,
            is_discountable: charge.discountable != Some(false),
            is_tax: charge.is_tax(),
        })
    }

    fn bands(&self, charge: &Charge, tiers: &[Tier], at: &Path, issues: &mut Issues) -> Option<Vec<Band>> {
        if tiers.is_empty() {
            report!(issues, at, Code::Missing, "give at least one tier");
        }
        let mut start = Some(Dec::ZERO);
        for (index, tier) in tiers.iter().enumerate() {
            let at = at.index(index);
            let [amount, share] = stated!(tier: amount, share);
            if let (key, false) = if charge.of.is_some() { share } else { amount } {
                report!(issues, at.key(key), Code::Missing, "\"{key}\" is required", key);
            }
            at_most_one(&[amount, share], &at, issues);
            if let Some(start) = start.filter(|start| tier.up_to.number().is_some_and(|end| end <= *start)) {
                report!(
                    issues,
                    at.key("upTo"),
                    Code::OutOfRange,
                    "must be above the end of the tier before, {start}",
                    start
                );
            } else if tier.up_to.is_none() && index + 1 < tiers.len() {
                report!(issues, at.key("upTo"), Code::Missing, "only the last tier may leave out \"upTo\"");
            }
            start = tier.up_to.number();
        }
        let band = |tier: &Tier| match charge.of {
            Some(_) => Some(Band { up_to: self.exchange.convert(&tier.up_to), rate: tier.share.quantity()? }),
            None => Some(Band { up_to: tier.up_to.quantity(), rate: self.exchange.convert(&tier.amount)? }),
        };
        tiers.iter().map(band).collect()
    }
}

fn check_price(charge: &Charge, at: &Path, issues: &mut Issues) {
    let [amount, share, included, quantity, tiers] = stated!(charge: amount, share, included, quantity, tiers);
    let (price, misplaced) = match charge.of {
        Some(_) => (share, &[amount, included, quantity][..]),
        None => (amount, &[share][..]),
    };
    for (key, _) in misplaced.iter().filter(|(_, is_stated)| *is_stated) {
        report!(
            issues,
            at.key(key),
            Code::NotApplicable,
            "\"share\" goes with \"of\", and \"amount\" with \"per\" alone"
        );
    }
    if !at_most_one(&[price, tiers], at, issues) {
        report!(issues, at.key(price.0), Code::Missing, "give \"{key}\" or \"tiers\"", key = price.0);
    }
}

fn meter(charge: &Charge, at: &Path, issues: &mut Issues) -> Option<Meter> {
    at_most_one(&stated!(charge: quantity, traffic, checkpoints), at, issues);
    let fault = match (charge.of, charge.per) {
        (None, None) => Some((Code::Missing, "say what it is charged \"per\", or what it is a share \"of\"")),
        (Some(Base::Hardware), None) => Some((Code::Missing, "a share of hardware needs \"per\": once or year")),
        (Some(Base::Hardware), Some(Driver::Once | Driver::Year)) | (None, _) | (_, None) => None,
        _ => Some((Code::NotApplicable, "only a share of hardware takes \"per\", which is once or year")),
    };
    if let Some((code, message)) = fault {
        report!(issues, at.key("per"), code, "{message}");
    }
    for ((key, is_stated), driver) in
        stated!(charge: traffic, checkpoints).into_iter().zip([Driver::Gb, Driver::GbMonth])
    {
        if is_stated && charge.per.map(Driver::base) != Some(driver) {
            report!(issues, at.key(key), Code::NotApplicable, "needs \"per\": \"{per}\"", per = driver.as_str());
        }
    }
    if let Some(tier) = &charge.checkpoints {
        if tier.every.is(Dec::ZERO) {
            report!(issues, at.key("checkpoints").key("every"), Code::OutOfRange, "must be above zero");
        }
        return Some(Meter::Checkpoints(Checkpointing {
            every: tier.every.quantity()?,
            keep_for: tier.keep_for.quantity()?,
            compression: tier.compression.quantity()?,
            bytes_per_parameter: tier.bytes_per_parameter.quantity()?,
        }));
    }
    let stated = [
        charge.of.map(Meter::Share),
        charge.quantity.quantity().map(Meter::Stated),
        charge.traffic.map(Meter::Traffic),
    ];
    Some(stated.into_iter().flatten().next().unwrap_or(Meter::Driver))
}
