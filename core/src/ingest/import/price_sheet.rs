//! A user's own prices, one offer a row.

use super::collect::{Collector, money, price};
use super::hardware::accelerator_id;
use crate::ingest::sheet::{Sheet, find_column, number, with_point};

use crate::document::Commitment;
use crate::figure::{Figure, Mark, Money, Months};
use crate::issue::{Code, Result, refuse, report};
use crate::quantity::{Currency, Dec, HOURS_PER_MONTH, Quantity};

const INSTANCE_KEYS: &str = "instance instancetype instancename id sku name machine type";
/// On demand in its three forms, spot, and the rates for one year and three.
const PRICE_KEYS: [&str; 6] = [
    "hourly hourlyprice hourlyrate priceperhour pricehour pricehr perhour ondemand ondemandhourly ondemandprice price",
    "pergpuhour pricepergpuhour gpuhour pricegpuhour",
    "monthly monthlyprice pricepermonth permonth",
    "spot spothourly spotprice",
    "reserved1y reserved1year",
    "reserved3y reserved3years reserved3year",
];

/// A price's column, whose name may end in a currency, as "Hourly (EUR)" does.
fn price_column(keys: &[String], wanted: &str) -> Option<(usize, Option<Currency>)> {
    let with_currency = |(column, key): (usize, &String)| {
        let (name, code) = key.split_at_checked(key.len().checked_sub(3)?)?;
        wanted.split(' ').any(|wanted| wanted == name).then_some((column, Some(Currency::parse(code)?)))
    };
    find_column(keys, wanted).map(|column| (column, None)).or_else(|| keys.iter().enumerate().find_map(with_currency))
}

pub(super) fn is_header(keys: &[String]) -> bool {
    find_column(keys, INSTANCE_KEYS).is_some() && PRICE_KEYS.iter().any(|wanted| price_column(keys, wanted).is_some())
}

pub(super) fn read(sheet: &Sheet, stated_provider: Option<&str>, offers: &mut Collector) -> Result<()> {
    let named = [
        "provider cloud vendor",
        INSTANCE_KEYS,
        "region location",
        "gpus gpucount numgpus acceleratorcount",
        "accelerator gpu gputype gpumodel gpuname",
        "currency",
        "asof date",
        "source",
    ];
    let columns = named.map(|wanted| find_column(&sheet.keys, wanted));
    let [provider, instance, region, gpus, accelerator, currency, as_of, source] = columns;
    let prices = PRICE_KEYS.map(|wanted| price_column(&sheet.keys, wanted));
    let numeric: Vec<Option<usize>> =
        prices.iter().map(|found| found.map(|(column, _)| column)).chain([gpus]).collect();
    let unread =
        sheet.keys.iter().enumerate().filter(|(column, key)| {
            !key.is_empty() && !columns.iter().chain(&numeric).any(|read| *read == Some(*column))
        });
    let unread: Vec<&str> = unread.map(|(_, key)| key.as_str()).collect();
    if !unread.is_empty() {
        report!(offers.warnings, "", Code::UnreadColumns, "these columns were not read: {}", unread.join(", "));
    }
    let is_comma = sheet.has_decimal_comma(&numeric)?;

    for row in sheet.rows() {
        let line = row.line;
        if row.length() > sheet.keys.len() {
            refuse!(
                "",
                Code::UnknownFormat,
                "line {line} has more cells than the header; put a number that holds a comma in quotes"
            );
        }
        let code = row.cell(currency);
        let Some(local) = Currency::parse(code).or(code.is_empty().then_some(Currency::USD)) else {
            refuse!("", Code::UnknownValue, "line {line}: \"{code}\" is no ISO 4217 code, such as USD");
        };
        let mut faults = Vec::new();
        let [hourly, per_gpu_hour, monthly, spot, one_year, three_years] = prices.map(|found| {
            let (cell, local) = (row.cell(Some(found?.0)), found?.1.unwrap_or(local));
            let figure = Money::UNIT
                .parse(&with_point(cell, is_comma))
                .map_err(|_| faults.extend((!is_blank(cell)).then_some(cell)))
                .ok()?;
            Some(money(
                price(Some(figure.value))?,
                if let Mark::Currency(currency) = figure.mark { currency } else { local },
            ))
        });
        let count = number(row.cell(gpus), is_comma);
        faults.extend((count.is_none() && !row.cell(gpus).is_empty()).then_some(row.cell(gpus)));
        let has_price = [hourly, per_gpu_hour, monthly, spot, one_year, three_years].iter().any(Option::is_some);
        match faults.first() {
            Some(cell) => report!(
                offers.warnings,
                "",
                Code::SkippedRows,
                "line {line} was skipped, as \"{cell}\" is not a number of zero or more"
            ),
            None if row.cell(instance).is_empty() => offers.skip("they name no instance"),
            None if !has_price => offers.skip("they have no price"),
            None => {
                let text = |column| Some(row.cell(column)).filter(|text| !text.is_empty());
                let (provider, name, region) = match row.cell(instance).split('/').collect::<Vec<_>>().as_slice() {
                    [provider, name, place] => (*provider, *name, *place),
                    [provider, name] => (*provider, *name, text(region).unwrap_or("global")),
                    _ => (
                        text(provider).or(stated_provider).unwrap_or("custom"),
                        row.cell(instance),
                        text(region).unwrap_or("global"),
                    ),
                };
                let draft = offers.offer(provider, name, region);
                let is_repeated = draft.offer.gpus.is_some() || draft.offer.hourly.is_some();
                draft.set_hardware(accelerator_id(row.cell(accelerator), name), count);
                let offer = &mut draft.offer;
                // Spot and reserved prices are in the unit of the row's on-demand price.
                let to_node_hour = match (hourly, per_gpu_hour, monthly) {
                    (None, Some(_), _) => count,
                    (None, None, Some(_)) => Some(Dec::ONE / HOURS_PER_MONTH.get()),
                    _ => Some(Dec::ONE),
                };
                let [spot, one_year, three_years] = [spot, one_year, three_years].map(|stated| {
                    let figure = stated?.0?;
                    let value = price(Some((figure.value * to_node_hour?).significant(13)))?;
                    Some(Money(Some(Figure { value, ..figure })))
                });
                (offer.hourly, offer.spot) = (hourly, spot);
                offer.per_gpu_hour = per_gpu_hour.filter(|_| hourly.is_none());
                offer.monthly = monthly.filter(|_| hourly.or(per_gpu_hour).is_none());
                (offer.as_of, offer.source) = (text(as_of).map(String::from), text(source).map(String::from));
                for (months, hourly) in
                    [(12, one_year), (36, three_years)].into_iter().filter(|(_, hourly)| hourly.is_some())
                {
                    draft.commit(Commitment { hourly, ..Commitment::new().months(Months::of(Dec::int(months))) });
                }
                if is_repeated {
                    offers.skip("a later row prices the same offer");
                }
            }
        }
    }
    Ok(())
}

fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "n/a", "na"].iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}
