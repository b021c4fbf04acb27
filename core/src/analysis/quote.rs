//! What a facility bills for an order.

use rust_decimal::Decimal;

use crate::formulas::{amounts, within_limit};
use crate::ledger::Basis;
use crate::ledger::book::{Ledger, Role, Span};
use crate::ledger::charges::Billing;
use crate::ledger::explain::Line;
use crate::ledger::racks::Fit;
use crate::ledger::usage::{Period, Usage};
use crate::scenario::facility::check_drivers;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Alternative, Base, Driver, Order, RateCard};
use crate::format1::Fingerprint;
use crate::issue::{Code, Issue, Issues, Path, Result, report};
use crate::record::{Conventions, Draft, Items, Named, Value, output, settle};
use crate::resolve::Resolver;
use crate::units::{Currency, Dec, Exchange, HOURS_PER_MONTH, Positive, Stated};

/// Which card a quote was made from.
#[apply(output)]
pub struct CardEdition {
    /// As on the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// As on the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// As on the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_from: Option<String>,
    /// As on the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_until: Option<String>,
}

/// One sales tax, rounded on each invoice.
#[apply(output)]
pub struct TaxLine {
    /// As on the card.
    pub name: String,
    /// As on the card.
    pub rate: Decimal,
    /// Over the term.
    pub total: Decimal,
}

/// What a facility bills. Only `total` includes tax.
#[apply(output)]
pub struct Quote {
    /// The card's.
    pub currency: String,
    /// Its name, version and validity.
    pub card: CardEdition,
    /// What it is for; `verify` computes it again from this.
    pub order: Order,
    /// They make the subtotal.
    pub lines: Vec<Line>,
    /// Each holds whole servers.
    pub racks: u32,
    /// With both feeds of a pair, where the card has a `circuit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub circuits: Option<u32>,
    /// The servers' peak, in kW.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<Decimal>,
    /// Billed at the start.
    pub one_time: Decimal,
    /// Billed at each month's end.
    pub monthly: Vec<Decimal>,
    /// The first month after any free months and ramp, counted from 1.
    pub first_full_month: u32,
    /// Before tax.
    pub subtotal: Decimal,
    /// Each tax.
    pub taxes: Vec<TaxLine>,
    /// All of them.
    pub tax: Decimal,
    /// With tax.
    pub total: Decimal,
    /// What the card counts and the order does not state.
    pub warnings: Vec<Issue>,
    /// SHA-256 of the card, the order and the money. It is not a signature.
    pub fingerprint: String,
}

/// What a facility would bill for an order.
///
/// ```
/// use gpucost::{Charge, Driver, Order, RateCard, Server};
/// let card = RateCard::new().charges([Charge::new().name("Power").per(Driver::KwMonth).amount(150)]);
/// let order = Order::new().rate_card(card).server(Server::new().gpus(8).peak_power(10)).nodes(2).months(12);
/// assert_eq!(gpucost::quote(&order)?.total.to_string(), "36000.00");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn quote(order: &Order) -> Result<Quote> {
    quote_with(order, &Catalog::built_in())
}

/// [`quote`], on another catalog.
pub fn quote_with(order: &Order, catalog: &Catalog) -> Result<Quote> {
    run(Draft::of(order), catalog)
}

pub(crate) fn run(draft: Draft<Order>, catalog: &Catalog) -> Result<Quote> {
    let Draft { value: mut order, mut issues } = draft;
    let (rates, at) = (order.exchange_rates.clone(), &Path::ROOT);
    let exchange = order.prepare(rates.as_ref(), catalog, &mut issues);
    issues.finish()?;
    let (nodes, horizon, decimals) = (order.nodes.value(), order.months.count_or(1), exchange.decimals);
    let basis = Basis { exchange, hours_per_month: HOURS_PER_MONTH, horizon };
    let (server, facility) = (order.server.take(), order.rate_card.take());
    let hosted = Alternative {
        server,
        facility,
        selections: order.selections.take(),
        bandwidth: order.bandwidth.take(),
        ..Alternative::default()
    };

    let mut period =
        Period::new(Span { from: 1, to: horizon }, nodes, nodes * order.utilization.value() * HOURS_PER_MONTH);
    (period.egress, period.storage) = (order.egress.or_zero(), order.storage.or_zero());
    period.hardware = exchange.round(nodes * hosted.server_price(&basis));
    let (usage, fit) =
        (Usage::held(&[period], horizon, false), Fit::new(hosted.server.as_ref(), hosted.facility.as_ref(), at)?);
    let mut ledger = Ledger::new(decimals, true);
    Billing { basis: &basis, option: &hosted, usage: &usage, fit, start: 0, wants: &|_| true, at }
        .price_facility("rateCard/charges", &mut ledger)?;
    let (racks, circuits) =
        (fit.racks(nodes).count() as u32, fit.circuits(nodes).decimal().map(|count| Dec::from(count).count() as u32));

    let mut warnings = Issues::default();
    for (key, driver, is_stated) in [
        ("egress", Driver::Gb, order.egress.is_some()),
        ("storage", Driver::GbMonth, order.storage.is_some()),
        ("bandwidth", Driver::MbpsMonth, hosted.bandwidth.is_some()),
    ] {
        if !is_stated && hosted.any_charge(&|charge| charge.counts_workload(driver) && charge.optional != Some(true)) {
            report!(warnings, at.key(key), Code::NotStated, "the card charges for {key}, and the order states none");
        }
    }
    let power = (nodes * hosted.server.as_ref().and_then(|server| server.peak_power).value()).ratio();
    let Alternative { server, facility, selections, bandwidth, .. } = hosted;
    let (order, card) = (Order { server, selections, bandwidth, ..order }, facility.unwrap_or_default());
    let mut quote = Quote {
        currency: exchange.currency.to_string(),
        order,
        racks,
        circuits,
        power,
        warnings: warnings.0,
        ..Quote::default()
    };
    quote.add_amounts(&card, &mut ledger, horizon)?;
    let mut hashed = Fingerprint::default();
    hashed.input(&card);
    hashed.input(&quote.order);
    hashed.amount(quote.one_time);
    hashed.amounts(&quote.monthly);
    hashed.amount(quote.total);
    quote.fingerprint = hashed.finish();
    let RateCard { name, version, valid_from, valid_until, .. } = card;
    quote.card = CardEdition { name, version, valid_from, valid_until };
    Ok(quote)
}

impl Order {
    /// Resolves and checks it.
    fn prepare<'a>(
        &mut self,
        rates: Option<&'a Named<Positive>>,
        catalog: &Catalog,
        issues: &mut Issues,
    ) -> Exchange<'a> {
        let (at, mut resolver) = (&Path::ROOT, Resolver::new(catalog, issues));
        if let Some(card) = &mut self.rate_card {
            resolver.facility(card, &[], &at.key("rateCard"));
        }
        let charges = self.rate_card.as_ref().map_or(&[][..], |card| card.charges.items());
        let needs_price = charges.iter().any(|charge| charge.of == Some(Base::Hardware));
        if let Some(server) = &mut self.server {
            resolver.server(server, &[], &at.key("server"));
            server.charges = None;
            if !needs_price {
                (server.price, server.price_per_gpu, server.source, server.as_of, server.grade) =
                    (None, None, None, None, None);
            }
        }
        let exchange =
            Exchange::new(Currency::or_usd(self.rate_card.as_ref().and_then(|card| card.currency.as_deref())), rates);
        settle(self.shape(), at, &Conventions { exchange, hours_per_month: HOURS_PER_MONTH }, issues);
        if self.server.as_mut().is_some_and(|server| !server.check(&at.key("server"), issues)) && needs_price {
            report!(
                issues,
                "/server/price",
                Code::Missing,
                "the card charges a share of the hardware, so the server needs a \"price\""
            );
        }
        if self.nodes.value().is_zero() {
            report!(issues, "/nodes", Code::OutOfRange, "must be 1 or more");
        }
        let Some(card) = &mut self.rate_card else {
            report!(issues, "/rateCard", Code::Missing, "\"rateCard\" is required");
            return exchange;
        };
        card.check(&at.key("rateCard"), issues);
        if let Some(server) = &self.server {
            check_drivers(
                &[("rateCard/charges", card.charges.items())],
                Some(server),
                Some(card),
                self.selections.as_ref(),
                at,
                issues,
            );
            for (asked, limit, unit) in [
                (self.nodes.value(), card.max_nodes.value(), "servers"),
                (self.nodes.value() * server.peak_power.value(), card.max_power.value(), "kW"),
            ] {
                if asked > limit {
                    report!(
                        issues,
                        "/nodes",
                        Code::ContactSales,
                        "this card quotes up to {limit} {unit}; for {}, contact sales",
                        asked.trimmed()
                    );
                }
            }
        }
        if self.months.value() < card.min_months.value() {
            report!(issues, "/months", Code::TermTooShort, "the shortest term is {} months", card.min_months.value());
        }
        exchange
    }
}

impl Quote {
    fn add_amounts(&mut self, card: &RateCard, ledger: &mut Ledger, horizon: usize) -> Result<()> {
        let (invoices, decimals) = (ledger.cash(0, horizon, &|_| true), ledger.decimals);
        let sum_at =
            |rate: Dec| invoices.iter().map(|amount| (*amount * rate).round(decimals)).sum::<Dec>().round(decimals);
        let (subtotal, mut tax) = (sum_at(Dec::ONE), Dec::ZERO);
        for levy in card.taxes.items() {
            let total = sum_at(levy.rate.value());
            tax += total;
            self.taxes.push(TaxLine {
                name: levy.name.clone().unwrap_or_default(),
                rate: levy.rate.value().figure(),
                total: total.amount(),
            });
        }
        (self.subtotal, self.tax, self.total) =
            (subtotal.amount(), tax.round(decimals).amount(), within_limit((subtotal + tax).round(decimals))?);
        self.monthly = amounts(&invoices);
        self.one_time = self.monthly.drain(..1).next().unwrap_or_default();
        let reduced_months =
            card.ramp.items().last().map_or(0, |step| step.to_month.count_or(0)).max(card.free_months.count_or(0));
        self.first_full_month = (reduced_months + 1).min(horizon) as u32;
        self.lines = ledger.take_lines();
        for (line, cells) in self.lines.iter_mut().zip(ledger.cells.chunk_by(|a, b| a.line == b.line)) {
            let Some(first) = cells.first() else { continue };
            line.one_time = Some(first.role == Role::OneTime);
            line.monthly = ledger.cash(0, horizon, &|cell| cell.line == first.line).get(1..).map(amounts);
        }
        Ok(())
    }
}
