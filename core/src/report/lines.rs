//! The lines of a result.

use std::borrow::Cow;

use rust_decimal::Decimal;

use super::formula::{formula, unit_of};
use crate::choice::apply;
use crate::engine::{Account, Cell, Entry, Item, Ledger, Owner};
use crate::formulas::tokens::Tokens;
use crate::issue::Word;
use crate::model::{ChargeList, PlanModel, Rented, TokenLine, TokenPrice};
use crate::quantity::{Amount, Dec, MONTHS_PER_YEAR, Overflow, Quantity};
use crate::reflect::output;

/// One itemized cost of an option or a quote, over the whole horizon.
#[apply(output)]
pub struct Line {
    /// The line's id, which is stable, and unique within its option.
    pub id: String,
    /// A JSON Pointer to the input that the cost comes from.
    pub path: String,
    /// The line's display name.
    pub name: String,
    /// The cost category, such as hardware, compute, facility, power, network, staff or egress.
    pub category: String,
    /// The line's amount over the horizon, in the result's currency. Negative for money received.
    pub total: Decimal,
    /// The quantity billed over the horizon, counted in `unit`.
    pub quantity: Decimal,
    /// The unit of `quantity`, such as `"node-hour"` or `"kwh"`.
    pub unit: Word,
    /// The price of one `unit`, in the result's currency. Null when the line has no single unit price.
    pub rate: Option<Decimal>,
    /// The calculation behind `total`, as text.
    pub formula: String,
    /// Whether the line is billed once rather than monthly. Present only in a quote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_time: Option<bool>,
    /// The line's amount in each month. Present only in a quote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monthly: Option<Vec<Decimal>>,
}

/// A result line for each line of the ledger that has a cell.
pub(crate) fn lines(ledger: &Ledger) -> Result<Vec<Line>, Overflow> {
    ledger.lines().map(|(account, cells)| line(account, cells, ledger.decimals)).collect()
}

/// What a line is called, and where it comes from.
pub(crate) struct Title<'a> {
    pub id: String,
    pub path: String,
    pub name: String,
    pub category: &'a str,
}

impl<'a> Title<'a> {
    pub fn of(account: &Account<'a>) -> Self {
        let Heading { id, key, name, category } = heading(account);
        let (id, path) = match account.owner {
            Owner::Order => (id, format!("/{key}")),
            Owner::Option(index) => (id, format!("/options/{index}/{key}")),
            Owner::Bridge(index) => (format!("bridge/{id}"), format!("/options/{index}/{key}")),
            Owner::AfterTerm(index) => (format!("after-term/{id}"), format!("/options/{index}/{key}")),
            Owner::Refresh(index, position) => {
                let holder = if key.starts_with("server") { format!("refresh/{position}/") } else { String::new() };
                (format!("refresh/{position}/{id}"), format!("/options/{index}/{holder}{key}"))
            }
            Owner::Part { option, position, .. } => {
                (format!("parts/{position}/{id}"), format!("/options/{option}/parts/{position}/{key}"))
            }
        };
        Title { id, path, name: owned_name(account.owner, &name), category }
    }
}

/// A line's name, prefixed with its bridge, part or later phase where it does not belong to the option itself.
pub(crate) fn owned_name(owner: Owner, name: &str) -> String {
    match owner {
        Owner::Order | Owner::Option(_) | Owner::Part { name: "", .. } => name.into(),
        Owner::Bridge(_) => format!("Bridge: {name}"),
        Owner::AfterTerm(_) => format!("After the term: {name}"),
        Owner::Refresh(_, position) => format!("Refresh {}: {name}", position + 1),
        Owner::Part { name: part, .. } => format!("{part}: {name}"),
    }
}

fn unit_counted(account: &Account) -> &'static str {
    account.entries.first().map_or("", |entry| unit_of(entry.posting.quantity.origin))
}

fn line(account: &Account, cells: &[Cell], decimals: u32) -> Result<Line, Overflow> {
    let Title { id, path, name, category } = Title::of(account);
    let total: Amount = cells.iter().map(|cell| cell.amount * cell.span.times()).sum();
    let quantity: Dec = account.entries.iter().map(quantity_of).sum();
    Ok(Line {
        id,
        path,
        name,
        category: category.into(),
        total: total.round(decimals).checked()?,
        quantity: account.share.map_or(quantity, |share| quantity * share.get()).figure()?,
        unit: unit_counted(account),
        rate: only_rate(&account.entries).map(Dec::figure).transpose()?,
        formula: formula(account),
        one_time: None,
        monthly: None,
    })
}

fn quantity_of(entry: &Entry) -> Dec {
    let stated = entry.posting.quantity.value;
    let monthly = if entry.is_yearly { stated / MONTHS_PER_YEAR.into() } else { stated };
    monthly * entry.span.length().into()
}

fn only_rate(entries: &[Entry]) -> Option<Dec> {
    let mut rates = entries.iter().map(|entry| entry.posting.rate(&entry.factors));
    let first = rates.next()??;
    rates.all(|rate| rate == Some(first)).then_some(first)
}

struct Heading<'a> {
    id: String,
    /// The path of the input that the line comes from, within its option.
    key: String,
    name: Cow<'a, str>,
    category: &'a str,
}

fn heading<'a>(account: &Account<'a>) -> Heading<'a> {
    let fixed = |id: &str, key: &str, name: &'a str, category| Heading {
        id: id.into(),
        key: key.into(),
        name: name.into(),
        category,
    };
    let keyed = |key: String, name: &'a str, category| Heading { id: key.clone(), key, name: name.into(), category };
    let (card, prepay) =
        if let Owner::Order = account.owner { ("rateCard", "prepay") } else { ("facility", "plan/prepay") };
    match account.item {
        Item::Servers => fixed("hardware", "server", "Servers", "hardware"),
        Item::Loan => fixed("financing", "financing", "Loan", "financing"),
        Item::Lease => fixed("financing", "financing", "Lease", "financing"),
        Item::LeaseOwed => fixed("owed", "financing", "Still owed on the lease", "financing"),
        Item::ServersSold => fixed("resale", "server", "Resale", "resale"),
        Item::EquipmentSold(charge) => {
            let key = charge_key(charge.list, charge.index, card);
            Heading {
                id: format!("resale/{key}"),
                key,
                name: format!("Resale: {}", charge.name).into(),
                category: "resale",
            }
        }
        Item::Compute(rented @ Rented { plan: PlanModel::OnDemand { .. }, .. }) => {
            fixed("compute", "offer", plan_name(rented), "compute")
        }
        Item::Compute(rented) => fixed("compute", "plan", plan_name(rented), "compute"),
        Item::Tokens(TokenLine { tokens, tier, price: TokenPrice { key, .. }, .. }) => {
            let (id, name) = match tokens {
                Tokens::Prompt => ("prompt-tokens", "Prompt tokens"),
                Tokens::Written => ("cache-writes", "Prompt tokens written to the cache"),
                Tokens::Cached => ("cached-tokens", "Cached prompt tokens"),
                Tokens::Generated => ("generated-tokens", "Generated tokens"),
            };
            let (record, length) = match tier.checked_sub(1) {
                Some(index) => (format!("api/longPrompts/{index}"), ", for long prompts"),
                None => ("api".into(), ""),
            };
            let batch = if key.starts_with("batch") { ", at the batch price" } else { "" };
            Heading {
                name: format!("{name}{length}{batch}").into(),
                ..fixed(id, &format!("{record}/{key}"), "", "compute")
            }
        }
        Item::SustainedUse => fixed("sustained-use", "plan/sustainedUse", "Sustained-use discount", "compute"),
        Item::Upfront => fixed("upfront", "plan/upfront", "Reservation, paid upfront", "compute"),
        Item::CommitmentOwed => fixed("owed", "plan", "Still owed on the commitment", "compute"),
        Item::ReservationSold => fixed("resale", "plan/resale", "Reservation sold", "resale"),
        Item::Prepayment => fixed("prepay", prepay, "Prepayment", "compute"),
        Item::PrepaymentCredited => fixed("prepay-credit", prepay, "Prepayment, credited", "compute"),
        Item::PrepaymentCarried => {
            fixed("prepay-carried", "plan/prepay", "Prepaid for months after the horizon", "compute")
        }
        Item::UpfrontCarried => fixed("carried", "plan/upfront", "Paid for months after the horizon", "compute"),
        Item::DownPaymentCarried => {
            fixed("carried", "financing/downPayment", "Paid for months after the horizon", "financing")
        }
        Item::SpendTopUp => fixed("top-up", "plan/minimum", "Top-up to the monthly minimum", "compute"),
        Item::SpendShortfall => fixed("shortfall", "plan/commitment", "Commitment, not spent", "compute"),
        Item::CommitmentUnused => fixed("unused", "plan/commitment", "Savings plan, unused", "compute"),
        Item::Excess => fixed("excess", "offer", "On-demand excess", "compute"),
        Item::PaidBefore => fixed("paid-before", "sharing", "Paid for by an earlier stage", "credit"),
        Item::Porting => fixed("porting", "porting", "Porting", "porting"),
        Item::Upkeep => fixed("upkeep", "porting/upkeepPerMonth", "Upkeep of the port", "porting"),
        Item::MoveIn(index) => keyed(format!("moveIn/{index}"), "Moving data in", "egress"),
        Item::MoveOut(index) => keyed(format!("moveOut/{index}"), "Moving data out", "egress"),
        Item::MinimumTopUp => keyed(format!("{card}/minimum"), "Top-up to the monthly minimum", "facility"),
        Item::Charge(charge) => keyed(charge_key(charge.list, charge.index, card), &charge.name, &charge.category),
    }
}

/// The path of a charge within its option or order, which holds its facility under `card`.
pub(crate) fn charge_key(list: ChargeList, index: usize, card: &str) -> String {
    match list {
        ChargeList::Server => format!("server/charges/{index}"),
        ChargeList::Facility => format!("{card}/charges/{index}"),
        ChargeList::Own => format!("charges/{index}"),
    }
}

fn plan_name(rented: &Rented) -> &str {
    rented.plan_name.as_deref().unwrap_or(match rented.plan {
        PlanModel::OnDemand { .. } => "On-demand compute",
        PlanModel::Spot { .. } => "Spot compute",
        PlanModel::CapacityBlock { .. } => "Capacity block",
        PlanModel::Reserved(_) => "Reserved compute",
        PlanModel::SavingsPlan(_) => "Savings plan, used",
        PlanModel::SpendCommitment(_) => "Committed compute",
    })
}
