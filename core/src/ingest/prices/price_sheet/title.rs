//! A title above the header may state a currency or a unit that the columns do not.

use super::columns::{Columns, currency_sign};
use crate::ingest::sheet::Sheet;
use crate::issue::{Code, Result, refuse};
use crate::quantity::Currency;

/// Refuses a sheet whose bare prices would be read as a node's or in dollars, though its title says otherwise.
pub(super) fn check(sheet: &Sheet, columns: &Columns) -> Result<()> {
    let is_bare = |cell: &str| !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || ".,' ".contains(c));
    let has_bare_price = |index: usize| sheet.rows().any(|row| is_bare(row.cell(Some(index))));
    // The other columns take the unit of the row's main price.
    let Some(main) = columns.prices.iter().flatten().next().filter(|main| has_bare_price(main.index)) else {
        return Ok(());
    };
    let title = sheet.title.to_lowercase();
    let is_per_gpu = title.contains("per gpu") || title.contains("/gpu");
    if is_per_gpu && main.unit.is_per_gpu.is_none() && columns.unit.is_none() {
        refuse!(
            "",
            Code::UnknownFormat,
            "the title says that prices are per GPU, and their column does not; call it \"Price per GPU-hour\" or \"Price per node-hour\""
        );
    }
    let mut words = sheet.title.split(|c: char| !c.is_ascii_alphabetic());
    let named = words.find_map(|word| Currency::parse(word).filter(|_| is_named_as_currency(sheet.title, word)));
    let currency = named.or(currency_sign(sheet.title)).filter(|currency| *currency != Currency::USD);
    if let Some(currency) = currency.filter(|_| main.currency.is_none() && columns.currency.is_none()) {
        refuse!(
            "",
            Code::UnknownFormat,
            "the title says that prices are in {currency}, and no column does; add a column \"Currency\", or end the name of each price's column with {currency}",
            currency
        );
    }
    Ok(())
}

/// Whether a word stands as in "prices in EUR", "(EUR)" or "EUR/hour". AMD and ALL are currency codes too.
fn is_named_as_currency(title: &str, word: &str) -> bool {
    let ways = [format!("in {word}"), format!("({word})"), format!("{word}/"), format!("{word} per ")];
    word.bytes().all(|byte| byte.is_ascii_uppercase()) && ways.iter().any(|way| title.contains(way))
}
