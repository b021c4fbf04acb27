//! One charge, for one month.

use rust_decimal::Decimal;

use crate::formulas::within_limit;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Charge, Driver};
use crate::issue::{Code, Path, Result, report};
use crate::record::{Conventions, Draft, Items, Value, output, settle};
use crate::units::{Currency, Dec, Exchange, HOURS_PER_MONTH, MONTHS_PER_YEAR, Mark, Stated};

/// What a charge comes to.
#[apply(output)]
pub struct TariffCost {
    /// For one month.
    pub total: Decimal,
    /// That of its price.
    pub currency: String,
}

/// Prices a charge with a `quantity` for one month. For a share, the quantity is the amount that it is a share of.
///
/// ```
/// use gpucost::{Charge, Driver};
/// let charge = Charge::new().name("hands").per(Driver::Hour).amount(150).quantity(2);
/// assert_eq!(gpucost::tariff(&charge)?.total.to_string(), "300.00");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn tariff(charge: &Charge) -> Result<TariffCost> {
    tariff_with(charge, &Catalog::built_in())
}

/// [`tariff`], on another catalog.
pub fn tariff_with(charge: &Charge, catalog: &Catalog) -> Result<TariffCost> {
    run(Draft::of(charge), catalog)
}

pub(crate) fn run(draft: Draft<Charge>, catalog: &Catalog) -> Result<TariffCost> {
    let (Draft { value: mut charge, mut issues }, at) = (draft, Path::ROOT);
    catalog.fill(&mut charge, &at, &mut issues);
    charge.name.get_or_insert_default();
    let price = charge.amount.or(charge.tiers.items().first().and_then(|tier| tier.amount));
    let currency =
        if let Some(Mark::Currency(currency)) = price.map(|price| price.0.mark) { currency } else { Currency::USD };
    let exchange = Exchange::new(currency, None);
    settle(charge.shape(), &at, &Conventions { exchange, hours_per_month: HOURS_PER_MONTH }, &mut issues);
    let base = if charge.of.is_some() { charge.quantity.take() } else { None };
    charge.check(&at, &mut issues);
    let quantity = base.or(charge.quantity).value();
    if base.or(charge.quantity).is_none() {
        report!(issues, "/quantity", Code::Missing, "\"quantity\" is required");
    }
    if charge.repeats_on_nodes() {
        report!(issues, "/times", Code::NotApplicable, "there are no nodes here; give a number");
    }
    let cost = charge.cost_of(quantity, &exchange, None);
    if issues.0.is_empty() && charge.tiers.is_some() && !cost.is_defined() {
        report!(issues, "/tiers", Code::BeyondTiers, "the quantity passes the last tier; add one with no \"upTo\"");
    }
    issues.finish()?;
    let months = Dec::from(if charge.per == Some(Driver::Year) { MONTHS_PER_YEAR } else { 1 });
    let total = cost.max(charge.minimum.or_zero()) * charge.times.or_one() / months;
    Ok(TariffCost { total: within_limit(exchange.round(total))?, currency: currency.to_string() })
}
