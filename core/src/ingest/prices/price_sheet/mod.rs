//! A user's own prices and quotes, one a row.

mod cells;
mod columns;
mod contract;
mod machines;
mod quote;
mod title;
mod unit;

use cells::{Cells, Fault};
use columns::Columns;
pub(super) use columns::is_header;
use contract::{Purchase, TermsReader};
use quote::Quote;

use super::offers::{Collector, Gathered, price};
use super::result::FeedFormat;
use crate::catalog::Catalog;
use crate::document::{Commitment, Fabric};
use crate::ingest::hardware;
use crate::ingest::sheet::{Sheet, find_column};
use crate::ingest::time::CalendarMonth;
use crate::issue::{Code, Issues, Result, refuse, report};
use crate::quantity::{Currency, Dec, HOURS_PER_MONTH, Quantity};
use crate::reflect::Items;
use crate::units::{Count, Figure, Money, Months, Stated};

/// What a sheet is read with.
pub(super) struct Setting<'a> {
    pub provider: Option<&'a str>,
    pub today: Option<CalendarMonth>,
    pub catalog: &'a Catalog,
}

pub(super) fn read(sheet: &Sheet, setting: &Setting, offers: &mut Collector) -> Result<()> {
    let mut quotes = read_quotes(sheet, setting, offers)?;
    machines::identify(&mut quotes, setting.catalog, offers);
    let mut contracts = Vec::new();
    for quote in quotes {
        let machine = &quote.machine;
        let draft = offers.offer(&machine.provider, &machine.name, machine.region.as_deref().unwrap_or_default());
        match add(quote, draft) {
            Added::Price => {}
            Added::Contract(contract) => contracts.push(contract),
            Added::InPlaceOfEarlier => offers.skip("a later row prices the same offer"),
            Added::Nothing(reason) => offers.skip(reason),
        }
    }
    report_contracts(&contracts, &mut offers.warnings);
    Ok(())
}

fn read_quotes(sheet: &Sheet, setting: &Setting, offers: &mut Collector) -> Result<Vec<Quote>> {
    let columns = Columns::of(sheet);
    title::check(sheet, &columns)?;
    let unread = columns.unread(&sheet.keys);
    if !unread.is_empty() {
        report!(
            offers.warnings,
            "",
            Code::UnreadColumns,
            "these columns were not read: {columns}",
            columns = unread.join(", ")
        );
    }
    let has_decimal_comma = sheet.has_decimal_comma(&columns.numeric())?;
    let terms = TermsReader::new(sheet, &columns, setting.today);
    let mut quotes = Vec::new();
    for row in sheet.rows() {
        let line = row.line;
        if row.length() > sheet.keys.len() {
            refuse!(
                "",
                Code::UnknownFormat,
                "line {line} has more cells than the header; put a number that holds a comma in quotes",
                line
            );
        }
        let code = row.cell(columns.currency);
        let Some(currency) = Currency::parse(code).or(code.is_empty().then_some(Currency::USD)) else {
            refuse!("", Code::UnknownValue, "line {line}: \"{code}\" is no ISO 4217 code, such as USD", line, code);
        };
        let cells = Cells { row: &row, has_decimal_comma, currency };
        match Quote::read(&cells, &columns, &terms, setting.provider, &mut offers.warnings) {
            Err(Fault::Refused(error)) => return Err(error),
            Err(Fault::Skipped(reason)) => {
                report!(offers.warnings, "", Code::SkippedRows, "line {line} was skipped, as {reason}", line);
            }
            Ok(quote) if quote.machine.name.is_empty() => offers.skip("they name no instance"),
            Ok(quote) if !quote.has_price() => offers.skip("they have no price"),
            Ok(quote) => quotes.push(quote),
        }
    }
    let mut dates = quotes.iter().filter_map(|quote| quote.as_of.as_deref());
    if let Some(date) = dates.find(|date| !date.bytes().take(4).all(|byte| byte.is_ascii_digit())) {
        report!(
            offers.warnings,
            "",
            Code::MayHaveExpired,
            "\"{date}\" is not clearly one date, so no verdict can say how old that price is; write it as 2027-01-31",
            date
        );
    }
    let bare = find_column(&sheet.keys, "price")
        .filter(|_| !unread.contains(&"price") && find_column(&sheet.keys, "unit").is_none());
    let is_of_a_node = |quote: &Quote| quote.hourly.is_some() && quote.machine.gpus.is_some_and(|gpus| gpus > Dec::ONE);
    if bare.is_some() && quotes.iter().any(is_of_a_node) && sheet.rows().all(|row| !row.cell(bare).contains('/')) {
        report!(
            offers.warnings,
            "",
            Code::Inferred,
            "\"Price\" is read as a whole machine's, by the hour; call it \"perGpuHour\" if it is a GPU's"
        );
    }
    Ok(quotes)
}

enum Added {
    Price,
    Contract(Summary),
    InPlaceOfEarlier,
    /// The reason completes "skipped, as …".
    Nothing(&'static str),
}

/// What the warning says of a contract.
struct Summary {
    months: usize,
    has_upfront: bool,
}

fn add(quote: Quote, draft: &mut Gathered) -> Added {
    let Quote { machine, purchase, hourly, per_gpu_hour, monthly, per_gpu_month, as_of, source, .. } = quote;
    draft.set_hardware(hardware::Machine { accelerator: machine.accelerator, gpus: machine.gpus });
    draft.offer.min_gpus = machine.cluster_gpus.map(Count::of).or(draft.offer.min_gpus);
    draft.offer.fabric = machine.fabric.map(Fabric::from).or(draft.offer.fabric.take());
    // Spot and reserved prices are in the unit of the row's main price.
    let to_node_hour = match (hourly, per_gpu_hour, monthly) {
        (None, Some(_), _) => machine.gpus,
        (None, None, Some(_)) => Some(Dec::ONE / HOURS_PER_MONTH.get()),
        (None, None, None) if per_gpu_month.is_some() => machine.gpus.map(|gpus| gpus / HOURS_PER_MONTH.get()),
        _ => Some(Dec::ONE),
    };
    let [main, spot, one_year, three_years] =
        [hourly.or(per_gpu_hour).or(monthly).or(per_gpu_month), quote.spot, quote.one_year, quote.three_years]
            .map(|stated| times(stated, to_node_hour));
    let monthly = monthly.or(times(per_gpu_month, machine.gpus));
    for (months, hourly) in [(12, one_year), (36, three_years)].into_iter().filter(|(_, hourly)| hourly.is_some()) {
        draft.commit(Commitment { hourly, ..Commitment::new().months(Months::of(Dec::int(months))) });
    }
    let offer = &mut draft.offer;
    let replaces = match purchase {
        Purchase::Contract(terms) => {
            offer.spot = spot.or(offer.spot);
            let source = source.or(Some(FeedFormat::PriceSheet.source().into()));
            return add_contract(Commitment { hourly: main, source, as_of, ..*terms }, draft);
        }
        Purchase::Spot => std::mem::replace(&mut offer.spot, main.or(spot)).is_some(),
        Purchase::OnDemand => {
            let replaces = std::mem::replace(&mut draft.has_on_demand_row, true);
            offer.spot = spot.or(offer.spot.filter(|_| !replaces));
            offer.hourly = hourly;
            offer.per_gpu_hour = per_gpu_hour.filter(|_| hourly.is_none());
            offer.monthly = monthly.filter(|_| hourly.or(per_gpu_hour).is_none());
            (offer.as_of, offer.source) = (as_of, source);
            replaces
        }
    };
    if replaces { Added::InPlaceOfEarlier } else { Added::Price }
}

fn times(stated: Option<Money>, factor: Option<Dec>) -> Option<Money> {
    let figure = stated?.0?;
    let value = price(Some((figure.value * factor?).significant(13)))?;
    Some(Money(Some(Figure { value, ..figure })))
}

/// Quotes for one term stand side by side where they differ in what is paid at signing, or in their start.
fn add_contract(contract: Commitment, draft: &mut Gathered) -> Added {
    if contract.hourly.or(contract.upfront).is_none() {
        return Added::Nothing("they have a term and no price for it");
    }
    let terms_of = |rate: &Commitment| (rate.months, rate.prepay, rate.upfront, rate.start_month);
    let summary =
        Summary { months: contract.months.whole().unwrap_or_default(), has_upfront: contract.upfront.is_some() };
    if let Some(earlier) =
        draft.offer.commitments.items_mut().iter_mut().find(|rate| terms_of(rate) == terms_of(&contract))
    {
        *earlier = contract;
        return Added::InPlaceOfEarlier;
    }
    if draft.is_full() {
        return Added::Nothing("an offer holds at most 64 contracts");
    }
    draft.offer.commitments.get_or_insert_default().push(contract);
    Added::Contract(summary)
}

fn report_contracts(contracts: &[Summary], warnings: &mut Issues) {
    let Some(Summary { months, .. }) = contracts.first() else { return };
    let upfront = if contracts.iter().any(|contract| contract.has_upfront) {
        ". An upfront amount was read as one node's, on top of its hourly price; to use such a contract, copy both into the plan"
    } else {
        ""
    };
    report!(
        warnings,
        "",
        Code::ReadAsContracts,
        "rows read as contracts, and not as on-demand prices: {count}. To use one, give an option its offer and its term, as in \"plan\": {{\"kind\": \"reserved\", \"months\": {months}}}{upfront}",
        count = contracts.len(),
        months,
        upfront
    );
}
