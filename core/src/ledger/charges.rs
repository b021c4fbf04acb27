//! Pricing an option's charges on its usage.

use super::book::{Cell, Factor, Heading, Ledger, Role, Span, product};
use super::racks::Fit;
use super::usage::{Period, Usage};
use super::{Basis, year_end, year_of};
use crate::formulas::tariff::ninety_fifth_percentile;

use crate::document::{Alternative, Base, Charge, Condition, Cooling, Driver, RateCard, Traffic};
use crate::issue::{Code, Path, Result, refuse};
use crate::record::Items;
use crate::units::{Dec, Exchange, MONTHS_PER_YEAR, Stated};

const BYTES_PER_GB: Dec = Dec::int(1 << 30);

pub(crate) struct Billing<'a> {
    pub basis: &'a Basis<'a>,
    pub option: &'a Alternative,
    pub usage: &'a Usage,
    pub fit: Fit<'a>,
    /// The option's first cell in the ledger.
    pub start: usize,
    /// Which charges are priced now.
    pub wants: &'a dyn Fn(&Charge) -> bool,
    pub at: &'a Path<'a>,
}

/// A list of charges, and the terms that it comes under.
#[derive(Clone, Copy)]
struct List<'a> {
    key: &'a str,
    charges: &'a [Charge],
    card: Option<&'a RateCard>,
    exchange: Exchange<'a>,
}

/// One charge while it is priced.
struct Entry<'a> {
    charge: &'a Charge,
    list: &'a List<'a>,
    index: usize,
    months: Span,
    selected: Dec,
    /// Undefined under tiers.
    rate: Dec,
    /// The card, where its discounts apply.
    discounts: Option<&'a RateCard>,
}

impl Billing<'_> {
    /// Shares of the bill come last, and a facility's are shares of its own bill.
    pub fn price(&self, ledger: &mut Ledger) -> Result<()> {
        let [of_server, of_facility, own] = self.option.charge_lists();
        let [of_server, own] =
            [of_server, own].map(|(key, charges)| List { key, charges, card: None, exchange: self.basis.exchange });
        self.price_list(&of_server, None, ledger)?;
        self.price_facility(of_facility.0, ledger)?;
        self.price_list(&own, None, ledger)?;
        self.price_list(&of_server, Some(self.start), ledger)?;
        self.price_list(&own, Some(self.start), ledger)
    }

    pub fn price_facility(&self, key: &str, ledger: &mut Ledger) -> Result<()> {
        let Some(card) = &self.option.facility else { return Ok(()) };
        let exchange = self.basis.exchange.of_record(card.currency.as_deref());
        let (list, start) =
            (List { key, charges: card.charges.items(), card: Some(card), exchange }, ledger.cells.len());
        self.price_list(&list, None, ledger)?;
        // The minimum is a fixed cost, so it is priced with the fixed charges.
        if card.minimum.is_some() && (self.wants)(&Charge::default()) {
            let billed = ledger.cash(start, self.basis.horizon, &|cell| cell.role == Role::Recurring);
            let key = format_args!("{}minimum", key.strip_suffix("charges").unwrap_or_default());
            let name = "Top-up to the monthly minimum";
            ledger.open(&Heading {
                role: Role::Recurring,
                id: &key,
                key: &key,
                name,
                category: "facility",
                unit: "month",
            });
            for period in &self.usage.periods {
                for_equal_months(period.span, Some(card), self.usage.arrives, &billed, &mut |span, billed| {
                    let minimum = exchange.convert(&card.minimum)
                        * ramp_at(Some(card), self.usage.arrives, span.from).0
                        * period.share;
                    if billed < minimum {
                        ledger.post_worked(
                            span,
                            Dec::ONE,
                            minimum - billed,
                            &format_args!("{minimum} − {billed}"),
                            &[],
                        );
                    }
                });
            }
        }
        self.price_list(&list, Some(start), ledger)
    }

    /// Prices the shares of the bill that starts at that cell, or with `None` every other charge.
    fn price_list(&self, list: &List, bill_start: Option<usize>, ledger: &mut Ledger) -> Result<()> {
        for (index, charge) in list.charges.iter().enumerate() {
            if matches!(charge.of, Some(Base::Bill)) != bill_start.is_some() {
                continue;
            }
            let selection = || self.option.selections.as_ref()?.get(charge.title()).copied();
            let selected = if charge.optional == Some(true) { selection().or_zero() } else { Dec::ONE };
            if selected.is_zero() || !(self.wants)(charge) {
                continue;
            }
            let months = Span {
                from: charge.from_month.count_or(1),
                to: charge.to_month.count_or(usize::MAX).min(self.basis.horizon),
            };
            let discounts = list.card.filter(|_| charge.discountable != Some(false));
            let entry =
                Entry { charge, list, index, months, selected, rate: charge.flat_rate(&list.exchange), discounts };
            let first = ledger.cells.len();
            entry.open(self.option.server.is_some(), ledger);
            match charge.of {
                Some(Base::Bill | Base::Compute) => self.price_share(&entry, bill_start, ledger),
                _ if charge.driver().is_one_time() => self.price_one_time(&entry, ledger),
                _ => self.price_recurring(&entry, ledger),
            }
            if charge.tiers.items().last().is_some_and(|tier| tier.up_to.is_some())
                && ledger.cells.iter().skip(first).any(|cell| !cell.amount.is_defined())
            {
                let at = format_args!("{}/{}/{index}/tiers", self.at, list.key);
                refuse!(
                    at,
                    Code::BeyondTiers,
                    "the quantity passes the last tier of \"{}\"; add one with no \"upTo\"",
                    charge.title()
                );
            }
        }
        Ok(())
    }

    fn applies(&self, charge: &Charge, period: &Period) -> bool {
        let is_liquid = || self.option.server.as_ref().is_some_and(|server| server.cooling == Some(Cooling::Liquid));
        match charge.when {
            None => true,
            Some(Condition::MultiNode) => period.nodes > Dec::ONE,
            Some(Condition::AirCooled) => !is_liquid(),
            Some(Condition::LiquidCooled) => is_liquid(),
        }
    }

    fn price_one_time(&self, entry: &Entry, ledger: &mut Ledger) {
        let (charge, mut so_far, mut last_purchase) = (entry.charge, Dec::ZERO, 0);
        for period in self.usage.periods.iter().filter(|period| self.applies(charge, period)) {
            // What is there when the option arrives is ordered at the start.
            let is_first = self.usage.periods.first().is_some_and(|first| first.span == period.span);
            let month = if is_first { 1 } else { period.span.from }.max(entry.months.from);
            if month > period.span.to.min(entry.months.to) {
                continue;
            }
            let count = match charge.of {
                Some(_) => super::own::purchases_by(month, self.basis, self.option, self.usage),
                None => self.quantity(charge, period),
            };
            if count > so_far {
                let times = if charge.repeats_on_nodes() { period.nodes } else { charge.times.or_one() };
                let added = count - so_far;
                let before = match charge.of {
                    Some(_) => super::own::kept_since(last_purchase, month, self.basis, self.option, self.usage),
                    None => so_far,
                };
                let (at, factors) = (Span::at(month - 1), [entry.escalation(month)]);
                if before.is_positive() && (charge.tiers.is_some() || charge.included.is_some()) {
                    entry.post_addition(at, before, added, times, &factors, ledger);
                } else {
                    entry.post(at, added, times, Dec::ONE, Dec::ONE, &factors, ledger);
                }
                ledger.accrue(month, self.usage.periods.last().map_or(month, |last| last.span.to));
                (so_far, last_purchase) = (count, month);
            }
        }
    }

    fn price_recurring(&self, entry: &Entry, ledger: &mut Ledger) {
        let charge = entry.charge;
        let is_metered = charge.counts().is_some_and(Driver::is_metered) || charge.checkpoints.is_some();
        for period in self.usage.periods.iter().filter(|period| self.applies(charge, period)) {
            let quantity = self.quantity(charge, period);
            if quantity.is_zero()
                && charge.minimum.is_none()
                && matches!(charge.driver(), Driver::Gb | Driver::GbMonth | Driver::MbpsMonth)
            {
                continue;
            }
            // A metered quantity is already that of the part of the month.
            let (prorated, least) = if is_metered { (Dec::ONE, period.share) } else { (period.share, Dec::ONE) };
            for_equal_months(entry.within(period.span), entry.discounts, self.usage.arrives, &[], &mut |span, _| {
                let factors = entry.recurring_factors(span.from, self.usage.arrives, self.basis.horizon);
                entry.post(span, quantity, self.times(charge, period), prorated, least, &factors, ledger);
            });
        }
    }

    fn price_share(&self, entry: &Entry, bill_start: Option<usize>, ledger: &mut Ledger) {
        let counts = |cell: &Cell| match cell.role {
            Role::Compute => true,
            Role::OneTime | Role::Equipment | Role::Recurring => bill_start.is_some(),
            _ => false,
        };
        let mut base = ledger.cash(bill_start.unwrap_or(self.start), self.basis.horizon, &counts);
        // Tiers and a minimum apply once a month, so what is paid at the start joins the first month's bill.
        if let Some((upfront, monthly)) = base.split_first_mut().filter(|_| !entry.charge.is_linear())
            && let Some(first) = self.usage.periods.first().and_then(|period| monthly.get_mut(period.span.from - 1))
        {
            *first += std::mem::replace(upfront, Dec::ZERO);
        }
        if let Some(upfront) = base.first().filter(|upfront| entry.months.from == 1 && upfront.is_positive()) {
            entry.post(Span::at(0), *upfront, entry.charge.times.or_one(), Dec::ONE, Dec::ONE, &[], ledger);
        }
        for period in self.usage.periods.iter().filter(|period| self.applies(entry.charge, period)) {
            for_equal_months(
                entry.within(period.span),
                entry.discounts,
                self.usage.arrives,
                &base,
                &mut |span, base| {
                    // The lines that it is a share of have had the card's discounts already.
                    let factors = [entry.escalation(span.from)];
                    entry.post(span, base, self.times(entry.charge, period), Dec::ONE, period.share, &factors, ledger);
                },
            );
        }
    }

    fn times(&self, charge: &Charge, period: &Period) -> Dec {
        if charge.repeats_on_nodes() { self.mean_nodes(period) } else { charge.times.or_one() }
    }

    fn mean_nodes(&self, period: &Period) -> Dec {
        if self.option.holds_nodes() {
            period.nodes
        } else {
            period.node_hours() / (self.basis.hours_per_month * period.share)
        }
    }

    /// What is held, or what flows in a month.
    fn quantity(&self, charge: &Charge, period: &Period) -> Dec {
        if charge.quantity.is_some() {
            return charge.quantity.value();
        }
        let (nodes, hours, server) =
            (period.nodes, || self.basis.hours_per_month * period.share, self.option.server.as_ref());
        let peak = || server.map_or(Dec::UNDEFINED, |server| server.peak_power.value());
        let billed = || match server {
            Some(_) => period.busy,
            None if self.option.holds_nodes() => nodes * hours(),
            None => period.node_hours(),
        };
        let side = &self.usage.side_effects;
        match charge.driver() {
            _ if charge.of.is_some() => period.hardware,
            Driver::Once | Driver::Month | Driver::Year => Dec::ONE,
            Driver::Hour => hours(),
            Driver::Node => nodes,
            Driver::NodeMonth => self.mean_nodes(period),
            Driver::NodeHour => billed(),
            Driver::Gpu => nodes * self.option.gpus_per_node(),
            Driver::GpuHour => billed() * self.option.gpus_per_node(),
            Driver::Rack | Driver::RackMonth => self.fit.racks(nodes),
            Driver::Circuit | Driver::CircuitMonth => self.fit.circuits(nodes),
            Driver::Kw | Driver::KwMonth => nodes * peak(),
            Driver::Kwh => {
                let idle = server.and_then(|server| server.idle_power).value_or(peak());
                let pue = self.option.facility.as_ref().and_then(|card| card.pue).or_one();
                (period.busy * peak() + (nodes * hours() - period.busy).max(Dec::ZERO) * idle) * pue
            }
            Driver::Gb => match charge.traffic {
                None => period.egress,
                Some(Traffic::Dataset) => period.busy * side.dataset_gb,
                Some(Traffic::Gradients) => period.busy * side.gradient_gb,
            },
            Driver::GbMonth => charge.checkpoints.as_ref().map_or(period.storage, |tier| {
                let bytes_written =
                    period.busy * side.parameters * tier.bytes_per_parameter.value() / tier.every.value();
                bytes_written / tier.compression.value() / BYTES_PER_GB * tier.keep_for.value()
                    / self.basis.hours_per_month
            }),
            Driver::MbpsMonth => ninety_fifth_percentile(self.option.bandwidth.items()),
        }
    }
}

impl Entry<'_> {
    fn open(&self, is_owned: bool, ledger: &mut Ledger) {
        let charge = self.charge;
        let role = match charge.of {
            Some(Base::Bill) => Role::ShareOfBill,
            _ if charge.driver().is_one_time() && is_owned && self.list.card.is_none() && charge.is_equipment() => {
                Role::Equipment
            }
            _ if charge.driver().is_one_time() => Role::OneTime,
            _ => Role::Recurring,
        };
        let key = format_args!("{}/{}", self.list.key, self.index);
        let category = if ledger.explanation.is_some() { charge.group() } else { "" };
        let unit = if charge.of.is_some() { "amount" } else { charge.driver().as_str() };
        ledger.open(&Heading { role, id: &key, key: &key, name: charge.title(), category, unit });
    }

    fn within(&self, span: Span) -> Span {
        Span { from: span.from.max(self.months.from), to: span.to.min(self.months.to) }
    }

    fn escalation(&self, month: usize) -> Factor {
        (self.charge.escalator.or_zero().compounded(year_of(month)), "escalator")
    }

    fn recurring_factors(&self, month: usize, arrives: Option<Dec>, term: usize) -> [Factor; 3] {
        let (discount, ramp) = match self.discounts {
            Some(card) => (card.term_discount(term).complement(), ramp_at(Some(card), arrives, month).0),
            None => (Dec::ONE, Dec::ONE),
        };
        [self.escalation(month), (discount, "term discount"), (ramp, "ramp")]
    }

    /// What is held already has used up the allowance and the first tiers.
    fn post_addition(&self, span: Span, before: Dec, added: Dec, times: Dec, factors: &[Factor], ledger: &mut Ledger) {
        let (charge, exchange) = (self.charge, &self.list.exchange);
        let mut working = String::new();
        let all = charge.cost_of((before + added) * self.selected, exchange, Some(&mut working));
        let billed = charge.cost_of(before * self.selected, exchange, None);
        let (cost, minimum) = (all - billed, exchange.convert(&charge.minimum));
        let working = match charge.included {
            _ if cost < minimum => format!("the minimum of {minimum}"),
            Some(included) => format!("({working}, after {} included, − {billed} billed before)", included.value()),
            None => format!("({working} − {billed} billed before)"),
        };
        let units = product(added, &[(self.selected, ""), (times, "")]);
        let factors = [&[(times, "times")], factors].concat();
        ledger.post_worked(span, units, if cost < minimum { minimum } else { cost }, &working, &factors);
    }

    /// The order is the allowance, tiers, minimum, `times`, then `factors`. `least` scales the minimum.
    #[allow(clippy::too_many_arguments, reason = "each is one operand of the formula")]
    fn post(
        &self,
        span: Span,
        quantity: Dec,
        times: Dec,
        prorated: Dec,
        least: Dec,
        factors: &[Factor],
        ledger: &mut Ledger,
    ) {
        let (charge, exchange) = (self.charge, &self.list.exchange);
        let repeats = [(self.selected, ""), (times, "times"), (prorated, "of the month")];
        let (units, is_yearly) = (product(quantity, &repeats), matches!(charge.per, Some(Driver::Year)));
        let is_plain = charge.tiers.is_none() && charge.included.is_none() && !is_yearly;
        let minimum = if charge.minimum.is_some() { exchange.convert(&charge.minimum) * least } else { Dec::ZERO };
        if is_plain && (minimum.is_zero() || quantity * self.selected * self.rate >= minimum) {
            ledger.post(span, units, self.rate, factors);
            return;
        }
        let mut working = String::new();
        let cost =
            charge.cost_of(quantity * self.selected, exchange, ledger.explanation.is_some().then_some(&mut working));
        let is_under_minimum = cost < minimum;
        if ledger.explanation.is_some() {
            working = match charge.included {
                _ if is_under_minimum => format!("the minimum of {minimum}"),
                Some(included) => format!("({working}, after {} included)", included.value()),
                None if is_yearly => working,
                None => format!("({working})"),
            };
        }
        let all = [&repeats[1..], factors].concat();
        let cost = if is_under_minimum { minimum } else { cost };
        if is_yearly {
            let year_start = self.months.from.max(year_of(span.from) * MONTHS_PER_YEAR + 1);
            ledger.post_yearly(span, span.from - year_start, units, cost, &working, &all);
        } else {
            ledger.post_worked(span, units, cost, &working, &all);
        }
    }
}

impl RateCard {
    pub(crate) fn term_discount(&self, term: usize) -> Dec {
        let reached = self.term_discounts.items().iter().filter(|step| step.months.count_or(0) <= term);
        reached.max_by_key(|step| step.months.count_or(0)).map_or(Dec::ZERO, |step| step.discount.value())
    }
}

/// The share of recurring charges billed in that month, and the last month with the same.
fn ramp_at(card: Option<&RateCard>, arrives: Option<Dec>, month: usize) -> (Dec, usize) {
    let waited = arrives.unwrap_or(Dec::ZERO);
    let (whole, part) = (waited.floor().count(), waited - waited.floor());
    let since_delivery = month.saturating_sub(whole).max(1);
    let (share, last) = ramp_step(card, since_delivery);
    let before = ramp_step(card, (since_delivery - 1).max(1)).0;
    if part.is_zero() || before == share {
        (share, last.saturating_add(whole))
    } else {
        (before * part + share * part.complement(), month)
    }
}

/// The same, by the months since delivery.
fn ramp_step(card: Option<&RateCard>, month: usize) -> (Dec, usize) {
    let Some(card) = card else { return (Dec::ONE, usize::MAX) };
    let free_months = card.free_months.count_or(0);
    match card.ramp.items().iter().find(|step| month <= step.to_month.count_or(0)) {
        _ if month <= free_months => (Dec::ZERO, free_months),
        Some(step) => (step.share.value(), step.to_month.count_or(0)),
        None => (Dec::ONE, usize::MAX),
    }
}

/// Splits a span where the year, the card's ramp or the amount in `by_time` changes.
fn for_equal_months(
    span: Span,
    card: Option<&RateCard>,
    arrives: Option<Dec>,
    by_time: &[Dec],
    each: &mut dyn FnMut(Span, Dec),
) {
    let mut from = span.from;
    while from <= span.to {
        let mut to = span.to.min(year_end(from)).min(ramp_at(card, arrives, from).1);
        let amount = by_time.get(from).copied().unwrap_or_default();
        if let Some(equal) =
            by_time.get(from..=to).and_then(|amounts| amounts.iter().position(|other| *other != amount))
        {
            to = from + equal.saturating_sub(1);
        }
        each(Span { from, to }, amount);
        from = to + 1;
    }
}
