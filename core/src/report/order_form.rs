//! A quote as a provider's order form: what is billed at the start, in a usual month and in each year.

use rust_decimal::Decimal;

use super::figures::figure_of;
use super::formula::unit_of;
use super::lines::Line;
use crate::choice::{apply, choice};
use crate::engine::{Account, Entry, Item, Ledger, Operand, Origin, Role, Working};
use crate::issue::Word;
use crate::model::{Basis, ChargeModel, Driver, FacilityModel};
use crate::quantity::{Amount, Dec, MONTHS_PER_YEAR, Overflow, Quantity, Ratio, Units};
use crate::reflect::output;

/// When an item of an order form is billed.
#[apply(choice)]
pub enum Billed {
    /// Billed once, at the start of the term.
    AtStart = "at-start",
    /// Billed monthly, including in the quote's first full month.
    Monthly = "monthly",
    /// Billed monthly, but not in the quote's first full month.
    InOtherMonths = "in-other-months",
    /// Billed once, at the start of a later month.
    OnceLater = "once-later",
}

/// A number of units that are billed at one unit price, such as one tier of a tariff.
#[apply(output)]
pub struct PricedUnits {
    /// The number of units billed at this price.
    pub quantity: Decimal,
    /// The price of one unit, before the term discount. Where the units are money, this is a fraction of that money.
    pub unit_price: Decimal,
}

/// One charge on an order form, as billed in the first full month, or else in the first month in which it is billed.
#[apply(output)]
pub struct FormItem {
    /// The `id` of the quote's line for this charge. That line has the charge's name.
    pub line: String,
    /// When the charge is billed: once or monthly, and from the start or later.
    pub billed: Billed,
    /// The first month in which the charge is billed, counted from 1.
    pub from_month: u32,
    /// The last month in which the charge is billed, counted from 1.
    pub to_month: u32,
    /// The quantity of the charge on one invoice, counted in `unit`.
    pub quantity: Decimal,
    /// The unit of `quantity`, such as `"rack-month"` or `"kwh"`.
    pub unit: Word,
    /// The quantity and unit price in each tier that is reached, without the included units. Empty when a minimum is
    /// billed.
    pub prices: Vec<PricedUnits>,
    /// The number of units that are included free. Absent when the charge has no allowance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub included: Option<Decimal>,
    /// The charge's amount before the term discount, in the quote's currency. For a yearly price, this is one month's
    /// part.
    pub amount: Decimal,
    /// Whether the term discount, the free months and the ramp apply to this charge.
    pub is_discounted: bool,
    /// The escalator: the fraction by which the price rises every 12 months. Absent for a one-time charge or a flat
    /// price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yearly_rise: Option<Decimal>,
    /// True when the charge is metered, such as energy or data, so that its amount is an estimate. Absent otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_estimate: Option<bool>,
}

/// The price of a metered charge that the order does not use beyond its allowance, such as burst bandwidth.
#[apply(output)]
pub struct UsageRate {
    /// The charge's name.
    pub name: String,
    /// The unit that the charge counts, such as `"mbps-month"`.
    pub unit: Word,
    /// The list price of the first unit beyond the allowance.
    pub unit_price: Decimal,
    /// The number of units that are included free. Absent when the charge has no allowance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub included: Option<Decimal>,
}

/// Consecutive months whose invoices are equal.
#[apply(output)]
pub struct FormPeriod {
    /// The first of the months, counted from 1.
    pub from_month: u32,
    /// The last of the months, counted from 1.
    pub to_month: u32,
    /// The amount of each month's invoice, before tax.
    pub subtotal: Decimal,
    /// The tax on each month's invoice.
    pub tax: Decimal,
    /// The amount of each month's invoice, including tax.
    pub total: Decimal,
}

/// The totals of a group of order form items, in the quote's currency.
#[apply(output)]
pub struct Invoice {
    /// The sum of the items' amounts at list price.
    pub list: Decimal,
    /// The amount that the term discount takes off.
    pub discount: Decimal,
    /// The amount that the ramp takes off, when the term ends before the ramp does.
    pub ramp: Decimal,
    /// The amount due after discounts and before tax.
    pub subtotal: Decimal,
    /// The amount of each tax, in the order of the quote's `taxes`.
    pub taxes: Vec<Decimal>,
    /// The amount due, including tax.
    pub total: Decimal,
}

/// The amounts billed in one year of a quote's term. The last year may be shorter than 12 months.
#[apply(output)]
pub struct FormYear {
    /// The year's first month, counted from 1 at the start of the term.
    pub from_month: u32,
    /// The year's last month, counted from 1 at the start of the term.
    pub to_month: u32,
    /// The recurring charges in the year's last month, before tax.
    pub last_month: Decimal,
    /// The year's one-time charges, before tax. The first year includes those billed at the start.
    pub one_time: Decimal,
    /// The recurring charges of all the year's months, before tax.
    pub recurring: Decimal,
    /// The tax on the year's one-time and recurring charges.
    pub tax: Decimal,
    /// The year's total, including tax.
    pub total: Decimal,
}

/// One step of a billing ramp: early months in which only part of the recurring charges is billed.
#[apply(output)]
pub struct FormRamp {
    /// The last month of this ramp step, counted from 1.
    pub to_month: u32,
    /// The fraction of the recurring charges that is billed during this step.
    pub share: Decimal,
}

/// A quote as a provider's order form sets it out.
#[apply(output)]
pub struct OrderForm {
    /// The charges on the form, in the order of the quote's lines.
    pub items: Vec<FormItem>,
    /// The invoice for the items that are billed at the start.
    pub at_start: Invoice,
    /// The invoice for the items that are billed monthly, in the first full month.
    pub monthly: Invoice,
    /// The discount that the term's length earns, as a fraction of 1.
    pub term_discount: Decimal,
    /// The number of months at the start in which the discounted charges are not billed.
    pub free_months: u32,
    /// The steps of the billing ramp that follow the free months.
    pub ramp: Vec<FormRamp>,
    /// The monthly minimum for the recurring charges, in the quote's currency. Absent when the rate card has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<Decimal>,
    /// The recurring charges of the most expensive month, before tax.
    pub highest_monthly: Decimal,
    /// The first month whose recurring charges reach `highestMonthly`, counted from 1.
    pub highest_month: u32,
    /// The amounts billed in each year of the term, which add up to the quote's total.
    pub years: Vec<FormYear>,
    /// Every monthly invoice of the term. With `atStart`, they add up to the quote's total.
    pub periods: Vec<FormPeriod>,
    /// The prices of the metered charges that bill nothing at the order's usage.
    pub usage_rates: Vec<UsageRate>,
}

/// A facility's ledger, with the rate card's terms that an order form also needs.
pub(crate) struct Billing<'a, 'm> {
    pub ledger: &'a Ledger<'m>,
    /// The result lines that were made from `ledger`.
    pub lines: &'a [Line],
    pub basis: &'a Basis,
    pub facility: &'a FacilityModel,
    pub tax_rates: &'a [Ratio],
    pub first_full_month: usize,
}

/// An item with three amounts: at list price, after the term discount, and after the ramp.
struct Priced {
    item: FormItem,
    amounts: [Amount; 3],
}

impl Billing<'_, '_> {
    pub fn order_form(&self) -> Result<OrderForm, Overflow> {
        let Self { ledger, basis, facility, .. } = self;
        let mut priced = Vec::new();
        for (line, (account, cells)) in self.lines.iter().zip(ledger.lines()) {
            let cash = ledger.cash_of(cells, basis.end());
            let is_one_time = line.one_time == Some(true);
            for (entry, billed) in self.shown_entries(account, is_one_time) {
                let time = if billed == Billed::Monthly { self.first_full_month } else { entry.span.from };
                let paid = cash.get(time).copied().unwrap_or(Amount::ZERO);
                priced.push(self.item(line, account, entry, billed, paid)?);
            }
        }
        let recurring = ledger.cash(basis.end(), &|cell| cell.role != Role::OneTime && cell.span.from > 0);
        let highest = recurring.iter().copied().fold(Amount::ZERO, Amount::max);
        let steps = facility.ramp.steps.iter().filter(|(last, _)| *last > facility.ramp.free_months);
        let step = |(last, share): &(usize, Ratio)| Ok(FormRamp { to_month: *last as u32, share: share.figure()? });
        Ok(OrderForm {
            at_start: self.invoice(&priced, Billed::AtStart)?,
            monthly: self.invoice(&priced, Billed::Monthly)?,
            items: priced.into_iter().map(|priced| priced.item).collect(),
            term_discount: facility.term_discount(basis.horizon).figure()?,
            free_months: facility.ramp.free_months as u32,
            ramp: steps.map(step).collect::<Result<_, Overflow>>()?,
            minimum: facility.minimum.map(|minimum| basis.round(minimum).checked()).transpose()?,
            highest_monthly: basis.round(highest).checked()?,
            highest_month: recurring.iter().skip(1).position(|amount| *amount == highest).unwrap_or(0) as u32 + 1,
            years: self.years(&recurring)?,
            periods: self.periods()?,
            usage_rates: self.usage_rates()?,
        })
    }

    fn periods(&self) -> Result<Vec<FormPeriod>, Overflow> {
        let money = |amount: Amount| self.basis.round(amount).checked();
        let mut periods: Vec<FormPeriod> = Vec::new();
        for (month, invoice) in (0..).zip(self.ledger.cash(self.basis.end(), &|_| true)).skip(1) {
            let (subtotal, tax) = (money(invoice)?, self.taxes_on(invoice).sum());
            match periods.last_mut().filter(|last| last.subtotal == subtotal) {
                Some(last) => last.to_month = month,
                None => periods.push(FormPeriod {
                    from_month: month,
                    to_month: month,
                    subtotal,
                    tax: money(tax)?,
                    total: money(invoice + tax)?,
                }),
            }
        }
        Ok(periods)
    }

    fn usage_rates(&self) -> Result<Vec<UsageRate>, Overflow> {
        let mut rates = Vec::new();
        for account in &self.ledger.accounts {
            let Item::Charge(charge) = account.item else { continue };
            let is_billed = account.entries.iter().any(|entry| entry.posting.amount(&[]).is_positive());
            if is_billed || !is_estimate(charge) {
                continue;
            }
            let (included, mut first) = (charge.tariff.included, None);
            _ = charge.tariff.each_band(included.unwrap_or(Units::ZERO) + Units::ONE, |_, rate| first = Some(rate));
            if let Some(rate) = first {
                let (name, unit) = (charge.name.clone(), charge.unit.as_str());
                rates.push(UsageRate { name, unit, unit_price: rate.figure()?, included: figure_of(included)? });
            }
        }
        Ok(rates)
    }

    /// The entries of a line that the form shows. A charge that is a share of the bill has two: one at the start, and
    /// one monthly.
    fn shown_entries<'e, 'm>(
        &self,
        account: &'e Account<'m>,
        is_one_time: bool,
    ) -> impl Iterator<Item = (&'e Entry<'m>, Billed)> {
        let at_start = account.entries.iter().find(|entry| entry.span.from == 0);
        let mut later = account.entries.iter().filter(|entry| entry.span.from > 0);
        let is_usual = |entry: &&Entry| (entry.span.from..=entry.span.to).contains(&self.first_full_month);
        let shown = match later.clone().find(is_usual) {
            Some(usual) if !is_one_time => Some((usual, Billed::Monthly)),
            _ => later.next().map(|first| (first, if is_one_time { Billed::OnceLater } else { Billed::InOtherMonths })),
        };
        at_start.map(|entry| (entry, Billed::AtStart)).into_iter().chain(shown)
    }

    fn item(
        &self,
        line: &Line,
        account: &Account,
        entry: &Entry,
        billed: Billed,
        paid: Amount,
    ) -> Result<Priced, Overflow> {
        let without = |left_out: &[Origin]| {
            let is_kept = |factor: &Operand| factor.value.is_one() || !left_out.contains(&factor.origin);
            let factors: Vec<Operand> = entry.factors.iter().copied().filter(is_kept).collect();
            let parts = Ratio::from(if entry.is_yearly { MONTHS_PER_YEAR } else { 1 });
            // What was paid has the cent that spreading a yearly price leaves over.
            let is_as_paid = factors.len() == entry.factors.len();
            if is_as_paid { paid } else { self.basis.round(entry.posting.amount(&factors) / parts) }
        };
        let amounts = [without(&[Origin::TermDiscount, Origin::Ramp]), without(&[Origin::Ramp]), paid];
        let [list, ..] = amounts;
        let charge = if let Item::Charge(charge) = account.item { Some(charge) } else { None };
        let mut months = account.entries.iter().filter(|entry| entry.span.from > 0).map(|entry| entry.span);
        let (from_month, to_month) = match billed {
            Billed::AtStart | Billed::OnceLater => (entry.span.from + 1, entry.span.from + 1),
            Billed::Monthly | Billed::InOtherMonths => {
                (months.clone().next().map_or(1, |span| span.from), months.next_back().map_or(1, |span| span.to))
            }
        };
        let is_recurring = matches!(billed, Billed::Monthly | Billed::InOtherMonths);
        let unit = unit_of(entry.posting.quantity.origin);
        let item = FormItem {
            line: line.id.clone(),
            billed,
            from_month: from_month as u32,
            to_month: to_month as u32,
            quantity: entry.posting.quantity.value.figure()?,
            unit,
            prices: prices(entry)?,
            included: figure_of(charge.and_then(|charge| charge.tariff.included))?,
            amount: list.checked()?,
            is_discounted: is_recurring
                && charge.is_some_and(|charge| charge.is_discountable && charge.has_own_price()),
            yearly_rise: figure_of(
                charge.map(|charge| charge.escalator).filter(|rise| is_recurring && !rise.is_zero()),
            )?,
            is_estimate: charge.is_some_and(is_estimate).then_some(true),
        };
        Ok(Priced { item, amounts })
    }

    fn taxes_on(&self, subtotal: Amount) -> impl Iterator<Item = Amount> {
        self.tax_rates.iter().map(move |rate| self.basis.round(subtotal * *rate))
    }

    fn invoice(&self, priced: &[Priced], billed: Billed) -> Result<Invoice, Overflow> {
        let amounts = priced.iter().filter(|priced| priced.item.billed == billed).map(|priced| priced.amounts);
        let [list, discounted, subtotal] =
            amounts.fold([Amount::ZERO; 3], |[a, b, c], [list, discounted, paid]| [a + list, b + discounted, c + paid]);
        let money = |amount: Amount| self.basis.round(amount).checked();
        Ok(Invoice {
            list: money(list)?,
            discount: money(list - discounted)?,
            ramp: money(discounted - subtotal)?,
            subtotal: money(subtotal)?,
            taxes: self.taxes_on(subtotal).map(money).collect::<Result<_, _>>()?,
            total: money(subtotal + self.taxes_on(subtotal).sum())?,
        })
    }

    /// The totals of each year. `recurring` holds the recurring charges at the start and in each month.
    fn years(&self, recurring: &[Amount]) -> Result<Vec<FormYear>, Overflow> {
        let end = self.basis.end();
        let invoices = self.ledger.cash(end, &|_| true);
        let money = |amount: Amount| self.basis.round(amount).checked();
        let year = |from: usize| {
            let to = (from + MONTHS_PER_YEAR - 1).min(end);
            let times = if from == 1 { 0..=to } else { from..=to };
            let invoices = invoices.get(times.clone()).unwrap_or_default().iter().copied();
            let monthly: Amount = recurring.get(times).unwrap_or_default().iter().copied().sum();
            let subtotal: Amount = invoices.clone().sum();
            let tax: Amount = invoices.flat_map(|invoice| self.taxes_on(invoice)).sum();
            Ok(FormYear {
                from_month: from as u32,
                to_month: to as u32,
                last_month: money(recurring.get(to).copied().unwrap_or(Amount::ZERO))?,
                one_time: money(subtotal - monthly)?,
                recurring: money(monthly)?,
                tax: money(tax)?,
                total: money(subtotal + tax)?,
            })
        };
        (1..=end).step_by(MONTHS_PER_YEAR).map(year).collect()
    }
}

/// Whether the charge's quantity is read from a meter after each month.
fn is_estimate(charge: &ChargeModel) -> bool {
    matches!(charge.counts(), Some(Driver::Kwh | Driver::Gb | Driver::GbMonth | Driver::MbpsMonth))
}

fn prices(entry: &Entry) -> Result<Vec<PricedUnits>, Overflow> {
    let factor = |origin: Origin| {
        Ratio::new(entry.factors.iter().find(|factor| factor.origin == origin).map_or(Ratio::ONE.get(), |f| f.value))
    };
    let mut bands = Vec::new();
    match entry.posting.working {
        Working::Rate(rate) => bands.push((entry.posting.quantity.value, rate.value)),
        // These units were priced, so they are within the tiers.
        Working::Tariff { tariff, units, .. } => {
            _ = tariff.each_band(units, |units, rate| bands.push(((units * factor(Origin::Times)).get(), rate.get())));
        }
        _ => {}
    }
    let rise = factor(Origin::Escalator).get();
    let band = |(quantity, rate): (Dec, Dec)| {
        Ok(PricedUnits { quantity: quantity.figure()?, unit_price: (rate * rise).figure()? })
    };
    bands.into_iter().map(band).collect()
}
