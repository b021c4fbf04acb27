//! What a provider bills for an order.

use rust_decimal::Decimal;

use super::quoted_option::{QuotedOption, RENT};
use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Charge, Order, RateCard, Server};
use crate::engine::{Ledger, Role, Tenant};
use crate::format1::Fingerprint;
use crate::function::function;
use crate::issue::{Code, Issue, Issues, Path, Result, report, required};
use crate::model::Driver;
use crate::quantity::{Amount, Quantity, Ratio};
use crate::reflect::{Draft, Items, output, stated};
use crate::report::figures::{amounts, figure_of};
use crate::report::lines::{Line, lines};
use crate::report::order_form::{Billing, OrderForm};
use crate::resolve::Resolver;
use crate::units::Stated;
use crate::validate;

/// The edition of the rate card that a quote was made from.
#[apply(output)]
pub struct CardEdition {
    /// The rate card's name. Absent when the card has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The rate card's version. Absent when the card has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The first day on which the rate card's prices are valid, such as `"2027-01-01"`. Absent when the card states
    /// none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_from: Option<String>,
    /// The last day on which the rate card's prices are valid, such as `"2027-01-31"`. Absent when the card states
    /// none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_until: Option<String>,
}

/// One sales tax on a quote. The tax is rounded on each invoice.
#[apply(output)]
pub struct TaxLine {
    /// The tax's name, as on the rate card.
    pub name: String,
    /// The tax rate, as a fraction of 1.
    pub rate: Decimal,
    /// The amount of this tax over the term, in the quote's currency.
    pub total: Decimal,
}

/// What a provider bills for an order of colocation or of rented GPUs. Amounts are before tax, except `total` and the totals in `form`.
#[apply(output)]
pub struct Quote {
    /// The currency of every amount in the quote, which is the rate card's, as a code such as `"USD"`.
    pub currency: String,
    /// The rate card's name, version and validity dates.
    pub card: CardEdition,
    /// The order that is quoted. `verify` computes the quote again from this order.
    pub order: Order,
    /// The itemized charges over the term, which add up to `subtotal`.
    pub lines: Vec<Line>,
    /// The number of racks that the order needs. Each rack holds whole servers. It is 0 for rented GPUs.
    pub racks: u32,
    /// The number of power circuits, counting both feeds of a redundant pair. Absent unless the rate card has a
    /// `circuit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub circuits: Option<u32>,
    /// The peak power of all the servers, in kW. Absent when the server states no power.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<Decimal>,
    /// The amount billed at the start of the term, before tax.
    pub one_time: Decimal,
    /// The amount billed at the end of each month, before tax.
    pub monthly: Vec<Decimal>,
    /// The first month after any free months and billing ramp, counted from 1.
    pub first_full_month: u32,
    /// The amount billed over the term, before tax.
    pub subtotal: Decimal,
    /// Each sales tax on the rate card, with its amount over the term.
    pub taxes: Vec<TaxLine>,
    /// The sum of all taxes over the term.
    pub tax: Decimal,
    /// The amount billed over the term, including tax.
    pub total: Decimal,
    /// Warnings about usage that the rate card charges for and the order does not state.
    pub warnings: Vec<Issue>,
    /// The SHA-256 hash of the rate card, the order and the amounts. It is not a signature.
    pub fingerprint: String,
    /// The quote's amounts, set out as an order form. Absent in a quote that version 0.1.0 stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<OrderForm>,
    /// The rented GPUs as an option of a scenario, for `compare`. Absent for colocation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<QuotedOption>,
}

function! {
    /// Computes what a provider would bill for an order of colocation or of rented GPUs.
    ///
    /// # Errors
    ///
    /// When the order or its card is not valid, the servers do not fit the facility, or the order is outside the card's
    /// limits.
    ///
    /// ```
    /// use gpucost::{Charge, Driver, Order, RateCard, Server};
    /// let card = RateCard::new().charges([Charge::new().name("Power").per(Driver::KwMonth).amount(150)]);
    /// let order = Order::new().rate_card(card).server(Server::new().gpus(8).peak_power(10)).nodes(2).months(12);
    /// assert_eq!(gpucost::quote(&order)?.total.to_string(), "36000.00");
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn Catalog::quote(order: Order) -> Quote
}

pub(crate) fn run(draft: Draft<Order>, catalog: &Catalog) -> Result<Quote> {
    let (mut order, tenant, issues) = validate_order(draft, catalog);
    let tenant = issues.finish_with(tenant)?;
    let hosted = tenant.bill()?;
    let card = required(order.rate_card.take())?;
    let basis = &tenant.basis;
    let invoices = hosted.ledger.cash(basis.end(), &|_| true);
    let sum_at = |rate: Ratio| basis.round(invoices.iter().map(|amount| basis.round(*amount * rate)).sum());
    let mut taxes = Vec::new();
    let mut tax_rates = Vec::new();
    let mut tax = Amount::ZERO;
    for levy in card.taxes.items() {
        let (name, rate): (_, Ratio) = required(levy.name.clone().zip(levy.rate.quantity()))?;
        tax += sum_at(rate);
        tax_rates.push(rate);
        taxes.push(TaxLine { name, rate: rate.figure()?, total: sum_at(rate).checked()? });
    }
    let subtotal = sum_at(Ratio::ONE);
    let mut lines = lines_by_month(&hosted.ledger, basis.end())?;
    if let Some(rent) = lines.first_mut().filter(|_| order.offer.is_some()) {
        (rent.id, rent.path) = (RENT.into(), "/offer".into());
    }
    let first_full_month = tenant.facility.ramp.first_full_month().min(basis.end());
    let billing = Billing {
        ledger: &hosted.ledger,
        lines: &lines,
        basis,
        facility: &tenant.facility,
        tax_rates: &tax_rates,
        first_full_month,
    };
    let mut quote = Quote {
        form: Some(billing.order_form()?),
        option: QuotedOption::of(&order, &card, &tenant, &lines)?,
        currency: basis.currency.to_string(),
        total: basis.round(subtotal + tax).checked()?,
        subtotal: subtotal.checked()?,
        tax: basis.round(tax).checked()?,
        taxes,
        lines,
        racks: hosted.racks.count() as u32,
        circuits: hosted.circuits.map(|count| count.count() as u32),
        power: figure_of(hosted.power)?,
        one_time: required(invoices.first())?.checked()?,
        monthly: amounts(invoices.iter().copied().skip(1))?,
        first_full_month: first_full_month as u32,
        warnings: what_is_not_stated(&order, &card).0,
        order,
        ..Quote::default()
    };
    quote.fingerprint = quote.fingerprint_with(&card);
    Ok(Quote { card: card.edition(), ..quote })
}

/// Resolves and validates an order. Returns the resolved order, its model, and its issues.
pub(crate) fn validate_order(draft: Draft<Order>, catalog: &Catalog) -> (Order, Option<Tenant>, Issues) {
    let Draft { value: mut order, mut issues } = draft;
    resolve_order(&mut order, catalog, &mut issues);
    let tenant = validate::tenant(&mut order, &mut issues);
    (order, tenant, issues)
}

/// Moves an issue of an order's server to that server's path in the list that it came from. `None` for any other issue.
pub(crate) fn of_listed_server(issue: Issue, index: usize) -> Option<Issue> {
    Some(Issue { path: format!("/servers/{index}{}", issue.path.strip_prefix("/server")?), ..issue })
}

/// Resolves an order. A quote carries its order, so the order keeps nothing of a catalog server that the rate card does
/// not charge for.
fn resolve_order(order: &mut Order, catalog: &Catalog, issues: &mut Issues) {
    let mut resolver = Resolver::new(catalog, issues);
    if let Some(card) = &mut order.rate_card {
        resolver.facility(card, &[], &Path::Start(&"/rateCard"));
    }
    let Some(server) = &mut order.server else { return };
    resolver.server(server, &[], &Path::Start(&"/server"));
    server.charges = None;
    if !order.rate_card.as_ref().is_some_and(RateCard::charges_a_share_of_hardware) {
        *server = Server { price: None, price_per_gpu: None, source: None, as_of: None, grade: None, ..server.clone() };
    }
}

fn lines_by_month(ledger: &Ledger, end: usize) -> Result<Vec<Line>> {
    let mut lines = lines(ledger)?;
    for (line, (_, cells)) in lines.iter_mut().zip(ledger.lines()) {
        let first = required(cells.first())?;
        line.one_time = Some(first.role == Role::OneTime);
        line.monthly = Some(amounts(ledger.cash_of(cells, end).into_iter().skip(1))?);
    }
    Ok(lines)
}

fn what_is_not_stated(order: &Order, card: &RateCard) -> Issues {
    let mut warnings = Issues::default();
    let drivers = [Driver::Gb, Driver::GbMonth, Driver::MbpsMonth];
    for ((key, is_stated), driver) in stated!(order: egress, storage, bandwidth).into_iter().zip(drivers) {
        let counts_it = |charge: &Charge| charge.counts_workload(driver) && charge.is_billed(order.selections.as_ref());
        if !is_stated && card.charges.items().iter().any(counts_it) {
            report!(
                warnings,
                Path::ROOT.key(key),
                Code::NotStated,
                "the card charges for {key}, and the order states none",
                key
            );
        }
    }
    warnings
}

impl RateCard {
    pub(crate) fn edition(self) -> CardEdition {
        let RateCard { name, version, valid_from, valid_until, .. } = self;
        CardEdition { name, version, valid_from, valid_until }
    }
}

impl Quote {
    fn fingerprint_with(&self, card: &RateCard) -> String {
        let mut fingerprint = Fingerprint::default();
        fingerprint.input(card);
        fingerprint.input(&self.order);
        fingerprint.amount(self.one_time);
        fingerprint.amounts(&self.monthly);
        fingerprint.amount(self.total);
        fingerprint.finish()
    }
}
