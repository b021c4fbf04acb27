//! The sums that a chart of a comparison needs, so that no page has to add up money itself.

use rust_decimal::Decimal;

use super::compare::Comparison;
use crate::Result;
use crate::error::refuse;
use crate::formulas::within_limit;
use crate::units::{Currency, Dec, Signed};
use crate::wire::{Tree, apply, output, to_tree};

/// The lines of one category.
#[apply(output)]
pub struct CategoryTotal {
    /// Resale is netted against what was sold: hardware, or compute.
    pub category: String,
    /// Over the horizon.
    pub total: Decimal,
}

/// One option, summed up.
#[apply(output)]
pub struct Breakdown {
    /// The cash spent by the start, and by each month's end.
    pub cumulative: Vec<Decimal>,
    /// In the order of their first lines.
    pub categories: Vec<CategoryTotal>,
    /// How much less the cheapest option costs, by present value.
    pub excess: Decimal,
    /// That, as a share of this option's present value.
    pub excess_share: Decimal,
}

impl Comparison {
    /// Each option's cumulative cash, its totals by category, and its distance from the cheapest.
    pub fn breakdown(&self) -> Result<Vec<Breakdown>> {
        run(&to_tree(self)?)
    }
}

fn amount(tree: Option<&Tree>) -> Dec {
    tree.and_then(Tree::text)
        .and_then(|text| Signed::UNIT.read(text).ok())
        .map_or(Dec::UNDEFINED, |figure| figure.value)
}

pub(crate) fn run(comparison: &Tree) -> Result<Vec<Breakdown>> {
    let (options, decimals) =
        (comparison.list("options"), Currency::or_usd(Some(comparison.word("currency"))).decimals());
    let Some(cheapest) = options.iter().find(|option| option.get("name") == comparison.get("cheapest")) else {
        refuse!("", "wrong-type", "must be the result of compare");
    };
    let mut results = Vec::new();
    for option in options {
        let (present_value, mut result, mut spent) =
            (amount(option.get("presentValue")), Breakdown::default(), Dec::ZERO);
        let excess = present_value - amount(cheapest.get("presentValue"));
        (result.excess, result.excess_share) =
            (within_limit(excess.round(decimals))?, (excess / present_value).figure());
        for cash in option.get("upfront").into_iter().chain(option.list("monthly")) {
            spent += amount(Some(cash));
            result.cumulative.push(within_limit(spent.round(decimals))?);
        }
        for line in option.list("lines") {
            let category = match line.word("category") {
                "resale" if line.word("unit") == "node" => "hardware",
                "resale" => "compute",
                other => other,
            };
            if !result.categories.iter().any(|known| known.category == category) {
                result.categories.push(CategoryTotal { category: category.into(), total: Decimal::ZERO });
            }
            for known in result.categories.iter_mut().filter(|known| known.category == category) {
                known.total = within_limit((amount(line.get("total")) + known.total.into()).round(decimals))?;
            }
        }
        results.push(result);
    }
    Ok(results)
}
