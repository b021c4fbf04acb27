//! What each column of a price sheet holds, going by its name.

use super::unit::{Unit, unit_in};
use crate::ingest::sheet::{CsvRow, Sheet, find_column};
use crate::quantity::Currency;
use crate::units::{Mark, Money};

const INSTANCE_KEYS: &str = "instance instancetype instancename id sku name machine type product offer";
const ACCELERATOR_KEYS: &str = "accelerator gpu gputype gpumodel gpuname";
const GPUS_KEYS: &str = "gpus gpucount numgpus acceleratorcount ofgpus numberofgpus totalgpus gpuqty clustersize";
const TERM_KEYS: &str = "term termlength commitment commit commitmentterm commitmentlength commitmentperiod contract \
    contractlength contractterm contractduration contractperiod minterm minimumterm duration tenure";
const PREPAY_KEYS: &str = "prepay prepayment prepaid deposit downpayment advance";
const UPFRONT_KEYS: &str = "upfront upfrontpayment upfrontfee upfrontcost upfrontamount";
const START_KEYS: &str = "start startmonth startdate starts starting contractstart availablefrom delivery deliverydate";

/// What a price is for.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    NodeHour,
    GpuHour,
    NodeMonth,
    GpuMonth,
    Spot,
    OneYear,
    ThreeYears,
}

/// The usual names of each price, in order of preference.
const PRICE_KEYS: [(Basis, &str); 7] = [
    (
        Basis::NodeHour,
        "hourly hourlyprice hourlyrate priceperhour pricehour pricehr perhour ondemand ondemandhourly ondemandprice price",
    ),
    (Basis::GpuHour, "pergpuhour pricepergpuhour gpuhour pricegpuhour"),
    (Basis::NodeMonth, "monthly monthlyprice pricepermonth permonth"),
    (Basis::GpuMonth, "pergpumonth pricepergpumonth gpumonth pricegpumonth"),
    (Basis::Spot, "spot spothourly spotprice"),
    (Basis::OneYear, "reserved1y reserved1year"),
    (Basis::ThreeYears, "reserved3y reserved3years reserved3year"),
];

/// What other names of a price are made of, as "Rate (USD/GPU-hr)" is. A word comes before those that start it.
const PRICE_WORDS: &str =
    "price rate cost quoted quote per us gpu node server instance hourly hour hr h monthly month mo";

#[derive(Clone, Copy)]
pub(super) struct PriceColumn {
    pub index: usize,
    pub currency: Option<Currency>,
    /// What its name says.
    pub unit: Unit,
    /// Some cell is in another unit than a bare one would be.
    pub has_other_units: bool,
}

#[derive(Clone, Copy)]
pub(super) struct TermColumn {
    pub index: usize,
    /// What a bare number counts, where the name says.
    pub months_per_unit: Option<u32>,
}

/// A payment at signing.
#[derive(Clone, Copy)]
pub(super) struct PaymentColumn {
    pub index: usize,
    pub is_percent: bool,
    pub has_currency_sign: bool,
    pub currency: Option<Currency>,
}

pub(super) struct Columns {
    pub provider: Option<usize>,
    pub instance: Option<usize>,
    pub region: Option<usize>,
    pub gpus: Option<usize>,
    pub gpus_per_node: Option<usize>,
    pub accelerator: Option<usize>,
    pub fabric: Option<usize>,
    pub currency: Option<usize>,
    pub as_of: Option<usize>,
    pub source: Option<usize>,
    /// In the order of [`PRICE_KEYS`].
    pub prices: [Option<PriceColumn>; 7],
    pub unit: Option<usize>,
    pub term: Option<TermColumn>,
    pub prepay: Option<PaymentColumn>,
    pub upfront: Option<PaymentColumn>,
    pub start: Option<usize>,
}

pub(in crate::ingest::prices) fn is_header(keys: &[String]) -> bool {
    let names_machine = find_column(keys, INSTANCE_KEYS).or(find_column(keys, ACCELERATOR_KEYS)).is_some();
    names_machine && PRICE_KEYS.iter().any(|(basis, usual)| price_column(keys, *basis, usual).is_some())
}

impl Columns {
    pub fn of(sheet: &Sheet) -> Columns {
        // The keys have lost the signs, such as % and €, that say what a column counts.
        let (keys, names) = (&sheet.keys, sheet.names());
        let name = |index: usize| names.get(index).map_or("", String::as_str);
        let find = |wanted| find_column(keys, wanted);
        let unit_column = find("unit priceunit pricingunit billingunit per");
        let prices = PRICE_KEYS.map(|(basis, usual)| {
            let (index, currency) = price_column(keys, basis, usual)?;
            // "$/month" is a price, and "Month" is none.
            let is_date = name(index).trim().eq_ignore_ascii_case("month");
            let unit = match basis {
                Basis::NodeHour => Unit::named_by(keys.get(index)?),
                Basis::GpuHour => Unit { is_per_gpu: Some(true), is_monthly: Some(false) },
                Basis::NodeMonth | Basis::GpuMonth => {
                    Unit { is_monthly: Some(true), ..Unit::named_by(keys.get(index)?) }
                }
                Basis::Spot | Basis::OneYear | Basis::ThreeYears => Unit::default(),
            };
            let stated = |row: CsvRow| unit.with(Unit::parse(&unit_in(row.cell(Some(index)), row.cell(unit_column))?)?);
            let has_other_units = sheet.rows().filter_map(stated).any(|stated| stated.settled() != unit.settled());
            let currency = currency.or(currency_sign(name(index)));
            (!is_date).then_some(PriceColumn { index, currency, unit, has_other_units })
        });
        let term = term_column(keys);
        let payment = |wanted| {
            let (index, suffix) = with_suffix(keys, wanted, |suffix| {
                ["", "pct", "percent", "percentage"].contains(&suffix) || Currency::parse(suffix).is_some()
            })?;
            let currency = Currency::parse(suffix).or(currency_sign(name(index)));
            let is_percent = name(index).contains('%') || (currency.is_none() && !suffix.is_empty());
            let has_currency_sign = currency.is_some() || name(index).contains('$');
            term.and(Some(PaymentColumn { index, is_percent, has_currency_sign, currency }))
        };
        Columns {
            provider: find("provider cloud vendor supplier seller"),
            instance: find(INSTANCE_KEYS),
            region: find("region location"),
            gpus: find(GPUS_KEYS),
            gpus_per_node: find("gpuspernode gpusnode gpusperserver gpusserver"),
            accelerator: find(ACCELERATOR_KEYS),
            fabric: find("fabric interconnect"),
            currency: find("currency"),
            as_of: find("asof date quotedate"),
            source: find("source"),
            prices,
            unit: unit_column,
            term,
            prepay: payment(PREPAY_KEYS),
            upfront: payment(UPFRONT_KEYS),
            start: term.and(find(START_KEYS)),
        }
    }

    /// Those that show whether the sheet has decimal commas.
    pub fn numeric(&self) -> Vec<Option<usize>> {
        let prices = self.prices.map(|price| Some(price?.index));
        let payments = [self.prepay, self.upfront].map(|payment| Some(payment?.index));
        prices.into_iter().chain(payments).chain([self.gpus, self.gpus_per_node]).collect()
    }

    pub fn unread<'a>(&self, keys: &'a [String]) -> Vec<&'a str> {
        let mut read = self.numeric();
        read.extend([self.provider, self.instance, self.region, self.accelerator, self.fabric, self.currency]);
        read.extend([self.as_of, self.source, self.term.map(|term| term.index), self.start, self.unit]);
        let unread = keys.iter().enumerate().filter(|(index, key)| !key.is_empty() && !read.contains(&Some(*index)));
        unread.map(|(_, key)| key.as_str()).collect()
    }
}

pub(super) fn currency_sign(name: &str) -> Option<Currency> {
    name.chars().filter(|sign| !sign.is_ascii()).find_map(|sign| {
        match Money::UNIT.parse(&format!("{sign}1")).ok()?.mark {
            Mark::Currency(currency) => Some(currency),
            _ => None,
        }
    })
}

/// The first column whose key is a wanted one and then a suffix that is allowed, with that suffix.
fn with_suffix<'a>(keys: &'a [String], wanted: &str, is_allowed: fn(&str) -> bool) -> Option<(usize, &'a str)> {
    wanted.split_ascii_whitespace().find_map(|wanted| {
        let mut suffixes = keys.iter().enumerate().filter_map(|(index, key)| Some((index, key.strip_prefix(wanted)?)));
        suffixes.find(|(_, suffix)| is_allowed(suffix))
    })
}

fn price_column(keys: &[String], basis: Basis, usual: &str) -> Option<(usize, Option<Currency>)> {
    let plain = || Some((find_column(keys, usual)?, None));
    let with_code = || {
        let (index, code) = with_suffix(keys, usual, |code| Currency::parse(code).is_some())?;
        Some((index, Currency::parse(code)))
    };
    let in_words = |(index, key): (usize, &String)| {
        let (found, currency) = read_price_name(key)?;
        (found == basis).then_some((index, currency))
    };
    plain().or_else(with_code).or_else(|| keys.iter().enumerate().find_map(in_words))
}

/// `None` unless the key is all [`PRICE_WORDS`] and currency codes, and names an hour or a month.
fn read_price_name(mut key: &str) -> Option<(Basis, Option<Currency>)> {
    let (mut words, mut currency) = (Vec::new(), None);
    while !key.is_empty() {
        if let Some(code) = key.get(..3).and_then(Currency::parse) {
            (currency, key) = (Some(code), key.get(3..)?);
        } else {
            let word = PRICE_WORDS.split(' ').find(|word| key.starts_with(word))?;
            words.push(word);
            key = key.strip_prefix(word)?;
        }
    }
    let has = |start: &str| words.iter().any(|word| word.starts_with(start));
    let basis = match (has("gpu"), has("h"), has("mo")) {
        (true, true, false) => Basis::GpuHour,
        (false, true, false) => Basis::NodeHour,
        (false, false, true) => Basis::NodeMonth,
        (true, false, true) => Basis::GpuMonth,
        _ => return None,
    };
    Some((basis, currency))
}

fn term_column(keys: &[String]) -> Option<TermColumn> {
    let (index, unit) = with_suffix(keys, TERM_KEYS, |unit| unit.is_empty() || months_in(unit).is_some())
        .or_else(|| Some((find_column(keys, "months")?, "months")))
        .or_else(|| Some((find_column(keys, "years")?, "years")))?;
    Some(TermColumn { index, months_per_unit: months_in(unit) })
}

/// The months in a unit of a term, which is in lower case.
pub(super) fn months_in(unit: &str) -> Option<u32> {
    match unit.strip_prefix("in").unwrap_or(unit) {
        "m" | "mo" | "mos" | "mth" | "mths" | "month" | "months" => Some(1),
        "y" | "yr" | "yrs" | "year" | "years" => Some(12),
        _ => None,
    }
}
