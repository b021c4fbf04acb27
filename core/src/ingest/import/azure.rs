//! Items of the Azure Retail Prices API.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::collect::{Collector, hardware_of, money, price};
use super::json::{Parsed, Text};
use crate::ingest::sheet::number;

use crate::document::{Commitment, Scope};
use crate::figure::{Date, Months};
use crate::issue::{Code, report};
use crate::quantity::{Currency, Dec, HOURS_PER_MONTH, Quantity};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Item<'a> {
    #[serde(borrow)]
    retail_price: Option<&'a RawValue>,
    tier_minimum_units: Option<&'a RawValue>,
    currency_code: Text<'a>,
    arm_sku_name: Text<'a>,
    arm_region_name: Text<'a>,
    service_name: Text<'a>,
    product_name: Text<'a>,
    sku_name: Text<'a>,
    unit_of_measure: Text<'a>,
    r#type: Text<'a>,
    reservation_term: Option<Text<'a>>,
    effective_start_date: Text<'a>,
    effective_end_date: Option<Text<'a>>,
    savings_plan: Option<Vec<PlanRate<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PlanRate<'a> {
    #[serde(borrow)]
    retail_price: Option<&'a RawValue>,
    term: Text<'a>,
}

pub(super) struct Reader {
    today: Option<Date>,
    /// Items with an end date that were kept for want of `today`.
    undecided: usize,
    is_estimated: bool,
}

/// Read from its text, so that it never passes through a float.
fn amount(raw: Option<&RawValue>) -> Option<Dec> {
    price(number(raw?.get().trim_matches('"'), false))
}

/// "1 Year", "3 Years" or "1 Month".
fn months_of(term: &str) -> Option<Dec> {
    Months::UNIT.parse(term).ok().map(|months| months.value)
}

impl Reader {
    pub fn new(today: Option<Date>) -> Self {
        Self { today, undecided: 0, is_estimated: false }
    }

    pub fn read(&mut self, text: &str, offers: &mut Collector) -> Parsed<()> {
        if let Err(reason) = self.add(&serde_json::from_str(text)?, offers) {
            offers.skip(reason);
        }
        Ok(())
    }

    fn add(&mut self, item: &Item, offers: &mut Collector) -> Result<(), &'static str> {
        let (start, end) =
            (Date::parse(&item.effective_start_date), item.effective_end_date.as_deref().and_then(Date::parse));
        if *item.service_name != *"Virtual Machines"
            || item.arm_sku_name.is_empty()
            || item.product_name.contains("Cloud Services")
        {
            return Err("they are not virtual machines");
        } else if item.product_name.contains("Windows")
            || item.sku_name.contains("Low Priority")
            || !matches!(&*item.r#type, "Consumption" | "Reservation")
        {
            return Err("they are for Windows, low priority or dev and test");
        } else if self.today.is_some() && ((end.is_some() && end < self.today) || start > self.today) {
            return Err("their price has expired or not yet begun");
        } else if *item.unit_of_measure != *"1 Hour" || amount(item.tier_minimum_units).is_some() {
            return Err("they are not priced by the hour");
        }
        let (stated, currency) =
            amount(item.retail_price).zip(Currency::parse(&item.currency_code)).ok_or("they have no price")?;
        let term = if *item.r#type == *"Reservation" {
            Some(item.reservation_term.as_deref().and_then(months_of).ok_or("their term cannot be read")?)
        } else {
            None
        };
        self.undecided += usize::from(end.is_some() && self.today.is_none());
        self.is_estimated |= currency != Currency::USD;

        let draft = offers.offer("azure", &item.arm_sku_name, &item.arm_region_name);
        draft.set_hardware(hardware_of(&item.arm_sku_name));
        let commitment = |name: &str, months: Dec, hourly: Dec| {
            Commitment::new().name(name).months(Months::of(months)).hourly(money(hourly, currency))
        };
        let since = item.effective_start_date.get(..10).map(String::from);
        match term {
            // Its unit says "1 Hour", but the price is that of the whole term.
            Some(months) => draft.commit(commitment(
                "Reservation",
                months,
                (stated / (months * HOURS_PER_MONTH.get())).significant(13),
            )),
            None if item.sku_name.contains("Spot") => draft.offer.spot = Some(money(stated, currency)),
            None if since < draft.offer.as_of => return Err("a later price replaces them"),
            None => (draft.offer.hourly, draft.offer.as_of) = (Some(money(stated, currency)), since),
        }
        for plan in item.savings_plan.iter().flatten() {
            if let Some((months, hourly)) = months_of(&plan.term).zip(amount(plan.retail_price)) {
                draft.commit(commitment("Savings plan", months, hourly).scope(Scope::Compute));
            }
        }
        Ok(())
    }

    pub fn finish(&self, offers: &mut Collector) {
        if self.undecided > 0 {
            report!(
                offers.warnings,
                "/today",
                Code::MayHaveExpired,
                "{} prices have an end date; give \"today\" to drop those that have passed it",
                self.undecided
            );
        }
        if self.is_estimated {
            report!(
                offers.warnings,
                "",
                Code::EstimatedPrices,
                "Azure's prices in currencies other than USD are estimates"
            );
        }
    }
}
