//! A charge's quantities may be typed with a unit, which must be that of what it counts. It is dropped once checked.

use crate::document::{Alternative, Charge};
use crate::figure::{Dimension, Figure, Mark, Measure};
use crate::issue::{Code, Issues, Path, report};
use crate::model::Driver;
use crate::quantity::Dec;
use crate::record::Items;

pub(super) fn drop_units_of_options(options: &mut [Alternative], at: &Path, issues: &mut Issues) {
    for (index, option) in options.iter_mut().enumerate() {
        let at = at.index(index);
        drop_units_of_list(&mut option.charges, &at, issues);
        if let Some(server) = &mut option.server {
            drop_units_of_list(&mut server.charges, &at.key("server"), issues);
        }
        if let Some(card) = &mut option.facility {
            drop_units_of_list(&mut card.charges, &at.key("facility"), issues);
        }
        drop_units_of_options(option.parts.items_mut(), &at.key("parts"), issues);
    }
}

/// `at` holds the list.
pub(super) fn drop_units_of_list(charges: &mut Option<Vec<Charge>>, at: &Path, issues: &mut Issues) {
    for (index, charge) in charges.items_mut().iter_mut().enumerate() {
        drop_units(charge, &at.key("charges").index(index), issues);
    }
}

pub(crate) fn drop_units(charge: &mut Charge, at: &Path, issues: &mut Issues) {
    if charge.based_on.is_some() {
        return;
    }
    let wanted = if charge.of.is_some() { Dimension::Money } else { dimension_of(charge.driver()) };
    drop_unit(&mut charge.included, wanted, &at.key("included"), issues);
    drop_unit(&mut charge.quantity, wanted, &at.key("quantity"), issues);
    for (index, tier) in charge.tiers.items_mut().iter_mut().enumerate() {
        drop_unit(&mut tier.up_to, wanted, &at.key("tiers").index(index).key("upTo"), issues);
    }
}

fn dimension_of(driver: Driver) -> Dimension {
    match driver {
        Driver::Hour | Driver::NodeHour | Driver::GpuHour => Dimension::Time,
        Driver::Kw | Driver::KwMonth => Dimension::Power,
        Driver::Kwh => Dimension::Energy,
        Driver::Gb | Driver::GbMonth => Dimension::Size,
        Driver::MbpsMonth => Dimension::Bandwidth,
        _ => Dimension::Number,
    }
}

fn drop_unit(measure: &mut Option<Measure>, wanted: Dimension, at: &Path, issues: &mut Issues) {
    let Some(Measure(Some(figure))) = measure else { return };
    match figure.mark {
        Mark::None => {}
        Mark::Currency(_) if wanted == Dimension::Money => {}
        Mark::Unit(dimension) if dimension == wanted => {
            // Bandwidth is held in Gbps, and billed in Mbps.
            let factor = Dec::int(if wanted == Dimension::Bandwidth { 1000 } else { 1 });
            *figure = Figure::plain((figure.value * factor).trimmed());
        }
        _ => report!(issues, at, Code::InvalidValue, "its unit does not suit what this charge counts"),
    }
}
