//! A rate card's offers, and an order that rents one of them.

use super::charges::ChargeTerms;
use super::drivers::Hosted;
use super::units::drop_units;
use crate::document::{Charge, Offer, Order, RateCard};
use crate::issue::{Code, Issues, Path, did_you_mean, report};
use crate::model::{Base, ChargeModel, Driver, FacilityModel};
use crate::quantity::{Dec, Quantity, Units};
use crate::reflect::{Items, stated};
use crate::units::Stated;

/// The GPUs of an order.
pub(super) struct Rental {
    pub rent: ChargeModel,
    pub gpus_per_node: Units,
    pub nodes: Units,
}

/// The rent of each of the card's offers as a charge, to which the card's discounts apply as to any other.
pub(super) fn rents(card: &RateCard, terms: ChargeTerms, at: &Path, issues: &mut Issues) -> Vec<Option<ChargeModel>> {
    let (offers, list) = (card.offers.items(), at.key("offers"));
    let mut rents = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let at = list.index(index);
        if offer.id.is_none() {
            report!(issues, at.key("id"), Code::Missing, "an order names its offer, so \"id\" is required");
        } else if offers.iter().take(index).any(|earlier| earlier.id == offer.id) {
            report!(issues, at.key("id"), Code::Duplicate, "an earlier offer has this id");
        }
        if offer.gpus.is(Dec::ZERO) {
            report!(issues, at.key("gpus"), Code::OutOfRange, "must be above zero");
        }
        if offer.max_gpus.is_below(&offer.min_gpus) {
            report!(issues, at.key("maxGpus"), Code::OutOfRange, "must not be below \"minGpus\"");
        }
        let others =
            stated!(offer: spot, capacity_block, commitments).into_iter().chain([("use", offer.based_on.is_some())]);
        for (key, _) in others.filter(|(_, is_stated)| *is_stated) {
            let remedy = "give the offer its own list price, and the card its \"termDiscounts\"";
            report!(issues, at.key(key), Code::NotApplicable, "is not for a rate card's offer; {remedy}");
        }
        rents.push(rent_of(offer, &at, issues).and_then(|rent| terms.charge(&rent, index, &at, issues)));
    }
    rents
}

fn rent_of(offer: &Offer, at: &Path, issues: &mut Issues) -> Option<Charge> {
    let ways =
        [(offer.per_gpu_hour, Driver::GpuHour), (offer.hourly, Driver::NodeHour), (offer.monthly, Driver::NodeMonth)];
    let mut prices = ways.into_iter().filter(|(price, _)| price.is_some());
    let (Some((amount, per)), None) = (prices.next(), prices.next()) else {
        report!(issues, at, Code::Missing, "give one of \"perGpuHour\", \"hourly\" and \"monthly\"");
        return None;
    };
    let mut rent = Charge { amount, ..Charge::new().name("GPU rental").category("compute").per(per) };
    drop_units(&mut rent, at, issues);
    Some(rent)
}

pub(super) fn rental(
    order: &Order,
    card: &RateCard,
    rents: Vec<Option<ChargeModel>>,
    issues: &mut Issues,
) -> Option<Rental> {
    let (id, offers) = (order.offer.as_deref()?, card.offers.items());
    let Some((offer, rent)) = offers.iter().zip(rents).find(|(offer, _)| offer.id.as_deref() == Some(id)) else {
        let ids: Vec<&str> = offers.iter().filter_map(|offer| offer.id.as_deref()).collect();
        let hint = did_you_mean(id, &ids);
        report!(issues, "/offer", Code::UnknownId, "the rate card has no offer \"{id}\"{hint}", id);
        return None;
    };
    if !order.utilization.is(Dec::ONE) {
        report!(issues, "/utilization", Code::NotApplicable, "every hour of rented GPUs is billed, used or not");
    }
    let charges: Vec<Charge> = card.charges.items().iter().filter(|charge| !charge.needs_a_server()).cloned().collect();
    let hosted = Hosted { server: None, card: Some(card), selections: order.selections.as_ref() };
    hosted.check_drivers(&[("rateCard/charges", &charges)], &Path::ROOT, issues);
    if let Some(index) = card.charges.items().iter().position(|charge| charge.of == Some(Base::Compute)) {
        let at = format_args!("/rateCard/charges/{index}/of");
        report!(issues, at, Code::NotApplicable, "a card's charge is no share of \"compute\"; write \"bill\"");
    }
    let (gpus, gpus_per_node): (Units, Units) = (order.gpus.quantity()?, offer.gpus.quantity()?);
    let nodes = gpus.get().over(gpus_per_node.get())?;
    let (asked, each) = (gpus.get(), gpus_per_node.get());
    if nodes != nodes.floor() {
        report!(issues, "/gpus", Code::OutOfRange, "must be a multiple of {each}, which is one node", each);
    } else if let Some(least) = offer.min_gpus.number().filter(|least| asked < *least) {
        report!(issues, "/gpus", Code::OutOfRange, "must be at least {least}", least);
    } else if let Some(most) = card.most_gpus_of(offer).filter(|most| asked > *most) {
        report!(
            issues,
            "/gpus",
            Code::ContactSales,
            "this card quotes up to {most} GPUs; for {asked}, contact sales",
            most,
            asked
        );
    }
    Some(Rental { rent: rent?, gpus_per_node, nodes: Units::new(nodes.floor()) })
}

/// The rent comes first. The card's charges for a hosted server are left out, as the provider's own servers have those.
pub(super) fn with_rent(mut facility: FacilityModel, card: &RateCard, rent: ChargeModel) -> FacilityModel {
    facility.charges.retain(|charge| !card.charges.items().get(charge.index).is_some_and(Charge::needs_a_server));
    facility.charges.insert(0, rent);
    facility
}
