//! An order for a quote.

use super::charges::{ChargeTerms, bandwidth};
use super::drivers::Hosted;
use super::owned::{facility, hardware, has_price, price};
use super::rental::{rental, rents, with_rent};
use super::units::drop_units_of_list;
use crate::document::{Order, RateCard};
use crate::engine::{Occupant, Tenant};
use crate::issue::{Code, Issues, Path, report};
use crate::model::{AtHorizon, Basis, ChargeList};
use crate::quantity::{Currency, Dec, HOURS_PER_MONTH, Quantity, Ratio, Units};
use crate::reflect::{Conventions, Items, Value, settle, stated};
use crate::units::{Exchange, Stated};

const SERVER: Path = Path::Start(&"/server");
const CARD: Path = Path::Start(&"/rateCard");

/// Writes out defaults and currencies, and checks the order, which has been resolved.
pub(crate) fn tenant(order: &mut Order, issues: &mut Issues) -> Option<Tenant> {
    let rates = order.exchange_rates.clone();
    let currency = Currency::or_usd(order.rate_card.as_ref().and_then(|card| card.currency.as_deref()));
    let exchange = Exchange::new(currency, rates.as_ref());
    settle(order.shape(), &Path::ROOT, &Conventions::usual(exchange), issues);
    if let Some(card) = &mut order.rate_card {
        drop_units_of_list(&mut card.charges, &CARD, issues);
    }
    let is_rental = check_kind(order, issues);

    let server = order.server.as_ref();
    let hardware = server.map(|server| hardware(server, &SERVER, issues));
    let needs_price = order.rate_card.as_ref().is_some_and(RateCard::charges_a_share_of_hardware);
    if server.is_some_and(|server| !has_price(server, &SERVER, issues)) && needs_price {
        let reason = "the card charges a share of the hardware, so the server needs a \"price\"";
        report!(issues, "/server/price", Code::Missing, "{reason}");
    }
    if order.nodes.is(Dec::ZERO) {
        report!(issues, "/nodes", Code::OutOfRange, "must be 1 or more");
    }
    let Some(card) = &order.rate_card else {
        report!(issues, CARD, Code::Missing, "\"rateCard\" is required");
        return None;
    };
    let selections = order.selections.as_ref();
    let terms = ChargeTerms { list: ChargeList::Facility, exchange, selections };
    let facility = facility(card, terms, &CARD, issues);
    let rents = rents(card, terms, &CARD, issues);
    if server.is_some() && card.only_rents() {
        let reason = "this rate card rents out GPUs, and has no charge for a hosted server's racks or power";
        report!(issues, SERVER, Code::NotApplicable, "{reason}; order one of its offers");
    } else if server.is_some() {
        let lists = [("rateCard/charges", card.charges.items())];
        Hosted { server, card: Some(card), selections }.check_drivers(&lists, &Path::ROOT, issues);
        check_size(order, card, issues);
    }
    if let Some(shortest) = card.min_months.term().filter(|_| order.months.is_below(&card.min_months)) {
        report!(issues, "/months", Code::TermTooShort, "the shortest term is {shortest} months", shortest);
    }
    let (facility, occupant, gpus_per_node, nodes) = if is_rental {
        let rental = rental(order, card, rents, issues)?;
        let occupant = Occupant::Rented { prepay: order.prepay.quantity().unwrap_or(Ratio::ZERO) };
        (with_rent(facility?, card, rental.rent), occupant, rental.gpus_per_node, rental.nodes)
    } else {
        let occupant = Occupant::Hosted { hardware: hardware?, price: price(server?, &exchange) };
        (facility?, occupant, server?.gpus.quantity()?, order.nodes.quantity()?)
    };
    Some(Tenant {
        basis: Basis {
            currency,
            decimals: currency.decimals(),
            hours_per_month: HOURS_PER_MONTH,
            horizon: order.months.term()?,
            at_horizon: AtHorizon::WorkEnds,
        },
        facility,
        occupant,
        gpus_per_node,
        nodes,
        utilization: order.utilization.quantity()?,
        egress: order.egress.quantity(),
        storage: order.storage.quantity(),
        bandwidth: bandwidth(order.bandwidth.items()),
    })
}

/// Whether the order rents GPUs. It has the keys of a rental or those of colocation, and not both.
fn check_kind(order: &Order, issues: &mut Issues) -> bool {
    let is_rental = order.offer.is_some() || (order.server.is_none() && order.gpus.is_some());
    let (hosted, rented) = (stated!(order: server, nodes), stated!(order: offer, gpus, prepay));
    let (needed, others, kind) = if is_rental {
        (rented.get(..2), &hosted[..], "rented GPUs")
    } else {
        (Some(&hosted[..]), &rented[..], "colocation")
    };
    for (key, _) in needed.unwrap_or_default().iter().filter(|(_, is_stated)| !is_stated) {
        report!(issues, Path::ROOT.key(key), Code::Missing, "\"{key}\" is required");
    }
    for (key, _) in others.iter().filter(|(_, is_stated)| *is_stated) {
        report!(issues, Path::ROOT.key(key), Code::NotApplicable, "is not for an order of {kind}");
    }
    is_rental
}

fn check_size(order: &Order, card: &RateCard, issues: &mut Issues) {
    let Some(nodes) = order.nodes.quantity::<Units>() else { return };
    let peak: Option<Units> = order.server.as_ref().and_then(|server| server.peak_power.quantity());
    for excess in card.excesses(nodes, peak) {
        let asked = excess.asked.get().trimmed();
        report!(
            issues,
            "/nodes",
            Code::ContactSales,
            "this card quotes up to {most} {unit}; for {asked}, contact sales",
            most = excess.most,
            unit = excess.unit,
            asked
        );
    }
}
