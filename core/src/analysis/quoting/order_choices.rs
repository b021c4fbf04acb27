//! What a customer can choose on a provider's quote page.

use rust_decimal::Decimal;

use super::quote::{CardEdition, of_listed_server, validate_order};
use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Charge, Offer, Order, RateCard, Server};
use crate::formulas::ranks::distinct;
use crate::function::function;
use crate::issue::{Code, Issue, Issues, Result, Word, is_within, refuse, required};
use crate::model::Driver;
use crate::quantity::{Currency, Dec, Quantity, Units};
use crate::reflect::{Draft, Items, Named, input, output};
use crate::report::figures::figure_of;
use crate::units::{Count, Fraction, Months, Nodes, Num, Positive, Stated};

/// The order that a quote page shows when it opens.
#[apply(input)]
pub struct OpeningOrder {
    /// The initial number of servers. Default: 8, or the most that the rate card allows if that is fewer.
    pub nodes: Option<Nodes>,
    /// The initial number of GPUs to rent. Default: 8 nodes' worth, within the offer's limits.
    pub gpus: Option<Count>,
    /// The initial share of the rent that is prepaid. Default: none.
    pub prepay: Option<Fraction>,
    /// The initial term, in months. Default: 36 if that term is offered, and otherwise the shortest term.
    pub months: Option<Months>,
    /// The initial utilization of the servers. Default: 80%.
    pub utilization: Option<Fraction>,
    /// The initial quantity of each optional charge, by name. Default: none of each.
    pub selections: Option<Named<Num>>,
}

/// The input of `orderChoices`: the rate card, servers and terms that a provider offers.
#[apply(input)]
pub struct Offering {
    /// The provider's rate card, with its prices and limits.
    #[field(required)]
    pub rate_card: Option<RateCard>,
    /// The servers that can be ordered. Default: those of the catalog's HGX H100, H200 and B200 that the facility can
    /// host, or none if the card has `offers` and no charge for a hosted server.
    #[field(most = 256)]
    pub servers: Option<Vec<Server>>,
    /// The contract terms on offer, in months. Default: the rate card's shortest term and the terms that earn a
    /// discount, or else 12, 24 and 36 months.
    #[field(most = 600)]
    pub terms: Option<Vec<Months>>,
    /// The order that the quote page shows when it opens.
    pub order: Option<OpeningOrder>,
    /// Exchange rates, by currency code, for prices that are not in the rate card's currency.
    pub exchange_rates: Option<Named<Positive>>,
}

/// A server that can be ordered.
#[apply(output)]
pub struct ServerChoice {
    /// The server's specification, as a quote's order carries it.
    pub server: Server,
    /// The most servers of this kind that the rate card quotes for. Null when the card sets no limit.
    pub most: Option<Decimal>,
    /// The number of servers that the quote page starts with.
    pub nodes: Decimal,
}

/// GPUs that can be rented.
#[apply(output)]
pub struct OfferChoice {
    /// The rate card's offer. An order names its `id`, and takes a multiple of its `gpus`.
    pub offer: Offer,
    /// The fewest GPUs that can be rented.
    pub least: Decimal,
    /// The most GPUs that the rate card quotes for. Null when the card sets no limit.
    pub most: Option<Decimal>,
    /// The number of GPUs that the quote page starts with.
    pub gpus: Decimal,
}

/// An optional charge that a customer can add to an order.
#[apply(output)]
pub struct AddOn {
    /// The add-on's name, which is its key in an order's `selections`.
    pub name: String,
    /// The unit of the order's quantity that a selection multiplies: a selection of 2 on 8 servers is 16 of
    /// "node-month". Null when the selection multiplies no such quantity.
    pub counts: Option<Word>,
    /// The largest quantity of the add-on that can be selected. Null when there is no limit.
    pub most: Option<Decimal>,
    /// The quantity of the add-on that the quote page starts with.
    pub selected: Decimal,
    /// Whether the add-on is for hosted servers alone, and cannot go with rented GPUs.
    pub needs_a_server: bool,
}

/// The result of `orderChoices`: what a customer can choose on a quote page.
#[apply(output)]
pub struct OrderChoices {
    /// The rate card's currency, as a code such as `"USD"`.
    pub currency: String,
    /// The rate card's name, version and validity dates.
    pub card: CardEdition,
    /// The servers that can be ordered, in the order given.
    pub servers: Vec<ServerChoice>,
    /// The GPUs that can be rented, in the rate card's order.
    pub offers: Vec<OfferChoice>,
    /// The contract terms that can be chosen, in months, shortest first. None is below the rate card's `minMonths`.
    pub terms: Vec<u32>,
    /// The term that the quote page starts with, in months.
    pub months: u32,
    /// The utilization that the quote page starts with, as a fraction of 1.
    pub utilization: Decimal,
    /// The prepaid share of the rent that the quote page starts with, as a fraction of 1.
    pub prepay: Decimal,
    /// The optional charges that can be added, in the rate card's order.
    pub add_ons: Vec<AddOn>,
    /// The order's usage fields that the rate card charges for, among "egress", "storage" and "bandwidth".
    pub metered: Vec<String>,
}

function! {
    /// Lists the servers, terms and add-ons that a rate card allows, and an order to start with.
    ///
    /// # Errors
    ///
    /// When the card or a server is not valid, or the card allows none of the servers or none of the terms.
    ///
    /// ```
    /// use gpucost::{Offering, RateCard};
    /// let offering = Offering::new().rate_card(RateCard::from("us-colo").min_months(36));
    /// assert_eq!(gpucost::order_choices(&offering)?.terms, [36]);
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn Catalog::order_choices(offering: Offering) -> OrderChoices
}

const USUAL_SERVERS: [&str; 3] = ["hgx-h100", "hgx-h200", "hgx-b200"];
const USUAL_NODES: Units = Units::int(8);
const USUAL_UTILIZATION: Dec = Dec::scaled(8, 1);
const USUAL_TERM: usize = 36;

fn run(draft: Draft<Offering>, catalog: &Catalog) -> Result<OrderChoices> {
    let Offering { rate_card, servers, terms, order: opening, exchange_rates } = draft.whole()?;
    let opening = opening.unwrap_or_default();
    let are_stated = servers.is_some();
    let mut issues = Issues::default();
    let mut card = None;
    let mut hosted = Vec::new();
    let mut refusal = None;
    let of_card = |fault: &Issue| is_within(&fault.path, "/rateCard") || is_within(&fault.path, "/exchangeRates");
    let blank = Order { rate_card, exchange_rates, ..Order::new().months(600) };
    let first_offer = blank.rate_card.as_ref().and_then(|card| card.offers.items().first());
    if let Some(Offer { id, .. }) = first_offer {
        let (order, _, faults) =
            validate_order(Draft::faultless(Order { offer: id.clone(), ..blank.clone() }), catalog);
        issues.0.extend(faults.0.into_iter().filter(of_card));
        card = order.rate_card;
    }
    let only_rents = card.as_ref().is_some_and(RateCard::only_rents);
    let usual = || if only_rents { Vec::new() } else { USUAL_SERVERS.map(Server::from).into() };
    for (index, server) in servers.unwrap_or_else(usual).into_iter().enumerate() {
        let (order, tenant, faults) = validate_order(Draft::faultless(blank.clone().server(server).nodes(1)), catalog);
        issues.0.extend(faults.0.iter().filter(|fault| card.is_none() && of_card(fault)).cloned());
        issues.0.extend(faults.0.iter().cloned().filter_map(|fault| of_listed_server(fault, index)));
        match faults.finish_with(tenant).and_then(|tenant| Ok(tenant.hosting().map(|_| ())?)) {
            Err(error) if !are_stated => refusal = Some(error),
            _ => hosted.extend(order.server),
        }
        card = order.rate_card;
    }
    issues.finish()?;
    if hosted.is_empty() && first_offer.is_none() {
        return refusal.map_or_else(|| refuse!("/servers", Code::Missing, "give at least one server"), Err);
    }
    let card = required(card)?;
    let terms = offered_terms(&card, terms, opening.months);
    let wanted = opening.months.whole().unwrap_or(USUAL_TERM);
    let Some(months) = terms.iter().find(|term| **term == wanted).or(terms.first()).copied() else {
        refuse!("/terms", Code::TermTooShort, "give a term that the card's \"minMonths\" allows");
    };
    let charges = card.charges.items();
    let meters = [("egress", Driver::Gb), ("storage", Driver::GbMonth), ("bandwidth", Driver::MbpsMonth)];
    let metered = meters.iter().filter(|(_, driver)| charges.iter().any(|charge| charge.counts_workload(*driver)));
    Ok(OrderChoices {
        currency: Currency::or_usd(card.currency.as_deref()).to_string(),
        servers: hosted.into_iter().map(|server| server_choice(server, &card, &opening)).collect::<Result<_>>()?,
        offers: card.offers.items().iter().map(|offer| offer_choice(offer, &card, &opening)).collect::<Result<_>>()?,
        terms: terms.iter().map(|term| *term as u32).collect(),
        months: months as u32,
        utilization: opening.utilization.number().unwrap_or(USUAL_UTILIZATION).figure()?,
        prepay: opening.prepay.number().unwrap_or(Dec::ZERO).figure()?,
        add_ons: add_ons(charges, &opening)?,
        metered: metered.map(|(key, _)| String::from(*key)).collect(),
        card: card.edition(),
    })
}

fn offered_terms(card: &RateCard, stated: Option<Vec<Months>>, opening: Option<Months>) -> Vec<usize> {
    let shortest = card.min_months.whole();
    let mut terms: Vec<usize> = stated.items().iter().filter_map(Stated::whole).collect();
    if stated.is_none() {
        terms.extend(card.term_discounts.items().iter().filter_map(|discount| discount.months.whole()));
        if terms.is_empty() {
            terms.extend([24, USUAL_TERM]);
        }
        terms.extend(opening.whole().into_iter().chain([shortest.unwrap_or(12)]));
    }
    terms.retain(|term| Some(*term) >= shortest);
    distinct(terms)
}

fn server_choice(server: Server, card: &RateCard, opening: &OpeningOrder) -> Result<ServerChoice> {
    let peak = server.peak_power.quantity::<Units>().filter(|peak| peak.is_positive());
    let by_power = card.max_power.quantity::<Units>().zip(peak).map(|(most, peak)| most.in_groups_of(peak).floor());
    let most = [card.max_nodes.quantity(), by_power].into_iter().flatten().reduce(Units::min);
    let usual = most.map_or(USUAL_NODES, |most| most.min(USUAL_NODES).max(Units::ONE));
    Ok(ServerChoice { server, most: figure_of(most)?, nodes: opening.nodes.quantity().unwrap_or(usual).figure()? })
}

fn offer_choice(offer: &Offer, card: &RateCard, opening: &OpeningOrder) -> Result<OfferChoice> {
    let each = required(offer.gpus.number())?;
    let least = offer.min_gpus.number().map_or(each, |least| (least / each).ceil() * each);
    let most = card.most_gpus_of(offer);
    let usual = (each * USUAL_NODES.get()).max(least);
    Ok(OfferChoice {
        offer: offer.clone(),
        least: least.figure()?,
        most: most.map(Dec::figure).transpose()?,
        gpus: opening.gpus.number().unwrap_or(most.map_or(usual, |most| most.min(usual))).figure()?,
    })
}

/// Charges that share a name are chosen together.
fn add_ons(charges: &[Charge], opening: &OpeningOrder) -> Result<Vec<AddOn>> {
    let mut add_ons: Vec<AddOn> = Vec::new();
    for charge in charges.iter().filter(|charge| charge.optional == Some(true)) {
        if add_ons.iter().any(|known| known.name == charge.title()) {
            continue;
        }
        let counted = charge.counts().filter(|driver| !matches!(driver, Driver::Once | Driver::Month | Driver::Year));
        let counts = match (counted, charge.of) {
            (Some(driver), _) => Some(driver.as_str()),
            (None, Some(_)) => Some("amount"),
            (None, None) => charge.repeats_on_nodes().then_some(Driver::Node.as_str()),
        };
        let selected = opening.selections.as_ref().and_then(|selections| selections.get(charge.title())?.number());
        add_ons.push(AddOn {
            name: charge.title().into(),
            counts,
            needs_a_server: charge.needs_a_server(),
            most: charge.max_units.number().map(Dec::figure).transpose()?,
            selected: selected.unwrap_or(Dec::ZERO).figure()?,
        });
    }
    Ok(add_ons)
}
