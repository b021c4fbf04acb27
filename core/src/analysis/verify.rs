//! Checking a quote that came from someone else's machine.

use super::quote::{self, Order, Quote};
use crate::catalog::Catalog;
use crate::catalog::entries::RateCard;
use crate::error::{Issues, is_within, refuse, report};
use crate::units::{Date, Positive};
use crate::wire::{Named, Path, Shaped, Tree, apply, input, output, read, read_into, to_json, to_tree, validated};
use crate::{Issue, Result};

/// What the verifier knows beside its card.
#[apply(input)]
pub struct VerifyOptions {
    /// As 2027-01-31; required when the card has dates.
    pub today: Option<String>,
    /// The verifier's own: those in the quote are not trusted.
    pub exchange_rates: Option<Named<Positive>>,
}

/// Whether a quote is what the card gives for its order.
#[apply(output)]
pub struct Verification {
    /// There is no difference.
    pub valid: bool,
    /// Each has a path into the quote.
    pub differences: Vec<Issue>,
}

/// Computes a quote again from its order and the verifier's own card, and lists what differs.
pub fn verify(quote: &Quote, card: &RateCard, options: &VerifyOptions) -> Result<Verification> {
    verify_json(&to_json(quote), card, options)
}

/// [`verify`], for a quote as a browser sent it.
pub fn verify_json(quote: &str, card: &RateCard, options: &VerifyOptions) -> Result<Verification> {
    match Tree::parse(quote) {
        Ok(quote) => run(&quote, &to_tree(card)?, &to_tree(options)?, &Catalog::built_in()),
        Err(error) => Ok(Verification { valid: false, differences: error.issues }),
    }
}

/// A fault in the card is the verifier's own, and an error. A fault in the quote is a difference.
pub(crate) fn run(quote: &Tree, card: &Tree, options: &Tree, catalog: &Catalog) -> Result<Verification> {
    let (options, mut issues): (VerifyOptions, _) = (validated(options)?, Issues::default());
    let today = options.today.as_deref().and_then(|today| Date::read(today, &Path::Start(&"/today"), &mut issues));
    let mut order: Order = read(quote.get("order").unwrap_or(&Tree::Null), &mut issues);
    issues.0.retain(|issue| !is_within(&issue.path, "/rateCard"));
    read_into(order.rate_card.insert(RateCard::default()).shape(), card, &Path::Start(&"/rateCard"), &mut issues);
    order.exchange_rates = options.exchange_rates;

    let mut differences = Issues::default();
    match quote::price(order, catalog, issues) {
        Ok(expected) => {
            compare(quote, &to_tree(&expected)?, &Path::ROOT, &mut differences);
            if let Some(server) = &expected.order.server {
                let (mut entry, mut issues) =
                    (crate::Server { based_on: server.id.clone(), ..crate::Server::default() }, Issues::default());
                catalog.fill(crate::Section::Servers, &mut entry, &Path::ROOT, &mut issues);
                let (stated, listed) = (to_tree(server)?, to_tree(&entry)?);
                for key in ["gpus", "peakPower", "idlePower", "rackUnits", "cooling"]
                    .into_iter()
                    .filter(|key| listed.get(key).is_some() && listed.get(key) != stated.get(key))
                {
                    let given = stated.get(key).and_then(Tree::text).unwrap_or("none");
                    report!(
                        differences,
                        format_args!("/order/server/{key}"),
                        "server-differs",
                        "the order has {given}, and the catalog's {} has {}",
                        listed.word("id"),
                        listed.word(key)
                    );
                }
            }
            let (first, last) = (expected.card.valid_from.as_deref(), expected.card.valid_until.as_deref());
            if today.is_none() && first.or(last).is_some() {
                refuse!("/today", "missing", "the card has dates, so \"today\" is required");
            }
            if let Some(last) = last.filter(|last| Date::parse(last) < today) {
                report!(differences, "/card/validUntil", "expired", "the card's prices expired after {last}");
            }
            if let Some(first) = first.filter(|first| Date::parse(first) > today) {
                report!(differences, "/card/validFrom", "not-yet-valid", "the card's prices start on {first}");
            }
        }
        Err(error) if error.issues.iter().any(is_verifiers_fault) => return Err(error),
        Err(error) => {
            for Issue { path, code, message } in error.issues {
                report!(differences, format_args!("/order{path}"), code, "{message}");
            }
        }
    }
    Ok(Verification { valid: differences.0.is_empty(), differences: differences.0 })
}

fn is_verifiers_fault(issue: &Issue) -> bool {
    issue.path == "/today" || (is_within(&issue.path, "/rateCard") && issue.code != "beyond-tiers")
}

fn compare(given: &Tree, expected: &Tree, at: &Path, differences: &mut Issues) {
    match (given, expected) {
        (Tree::Object(given_entries), Tree::Object(entries)) => {
            // The wording of these may change from one release to the next.
            let is_line = expected.get("formula").is_some();
            let is_wording =
                |key: &str| key == "warnings" || (is_line && matches!(key, "name" | "category" | "formula"));
            let required: &[&str] = match at {
                Path::Start(_) => &[
                    "currency",
                    "order",
                    "lines",
                    "oneTime",
                    "monthly",
                    "subtotal",
                    "taxes",
                    "tax",
                    "total",
                    "fingerprint",
                ],
                Path::Index(..) if is_line => &["id", "total"],
                Path::Index(..) => &["total"],
                Path::Key(..) => &[],
            };
            let is_compared = |key: &str| !is_wording(key) && (given.get(key).is_some() || required.contains(&key));
            for (key, value) in entries.iter().filter(|(key, _)| is_compared(key)) {
                compare(given.get(key).unwrap_or(&Tree::Null), value, &at.key(key), differences);
            }
            let is_extra = |(key, value): &&(String, Tree)| {
                expected.get(key).is_none() || given.get(key).is_some_and(|first| !std::ptr::eq(first, value))
            };
            for (key, _) in given_entries.iter().take(entries.len() + 1).filter(is_extra) {
                report!(differences, at.key(key), "altered", "the card gives no such key, or gives it once");
            }
        }
        (Tree::List(given), Tree::List(expected)) if given.len() == expected.len() => {
            for (index, (given, expected)) in given.iter().zip(expected).enumerate() {
                compare(given, expected, &at.index(index), differences);
            }
        }
        (_, Tree::List(expected)) => report!(differences, at, "altered", "the card gives a list of {}", expected.len()),
        _ if to_json(given) == to_json(expected) => {}
        _ => {
            let [given, expected] = [given, expected].map(|tree| tree.text().unwrap_or(tree.description()));
            report!(differences, at, "altered", "the quote has {given}, and the card gives {expected}");
        }
    }
}
