//! The pass after reading: constant defaults, required fields, and figures that depend on the currency or the month.

use super::read::read_slot;
use super::{Field, Path, Record, Shape, Shaped, Tree, read};
use crate::Result;
use crate::error::{Issues, report};
use crate::units::{Currency, Dec, Exchange, Figure, HOURS_PER_MONTH, Mark};

#[derive(Clone, Copy)]
pub(crate) struct Conventions<'a> {
    pub exchange: Exchange<'a>,
    pub hours_per_month: Dec,
}

/// Reads and settles the input of a formula that stands alone.
pub(crate) fn validated<T: Shaped>(tree: &Tree) -> Result<T> {
    let mut issues = Issues::default();
    let mut value: T = read(tree, &mut issues);
    settle(value.shape(), &Path::ROOT, &Conventions::alone(tree), &mut issues);
    issues.finish().map(|()| value)
}

impl Conventions<'_> {
    /// Those of an input that has at most a `currency`.
    pub fn alone(tree: &Tree) -> Self {
        let currency = Currency::or_usd(tree.get("currency").and_then(Tree::text));
        Self { exchange: Exchange::new(currency, None), hours_per_month: HOURS_PER_MONTH }
    }
}

pub(crate) fn settle(shape: Shape, at: &Path, conventions: &Conventions, issues: &mut Issues) {
    match shape {
        Shape::Figure(figure, unit) => settle_figure(figure, unit.is_money(), at, conventions, issues),
        Shape::Record(record) => settle_record(record, at, *conventions, issues),
        Shape::List(list) => {
            let mut index = 0;
            while let Some(item) = list.item(index) {
                settle(item, &at.index(index), conventions, issues);
                index += 1;
            }
        }
        Shape::Map(map) => {
            for key in map.keys() {
                if let Some(value) = map.entry(&key) {
                    settle(value, &at.key(&key), conventions, issues);
                }
            }
        }
        Shape::Text(_) | Shape::Typed(_) | Shape::Flag(_) | Shape::Choice(_) => {}
    }
}

fn settle_record(record: &mut dyn Record, at: &Path, mut conventions: Conventions, issues: &mut Issues) {
    if let Some(Shape::Text(code)) = record.slot("currency").and_then(|slot| slot.present()) {
        match Currency::parse(code) {
            Some(currency) => {
                conventions.exchange = conventions.exchange.within(currency);
                code.make_ascii_uppercase();
            }
            None => report!(issues, at.key("currency"), "unknown-value", "\"{code}\" is no ISO 4217 code, such as USD"),
        }
    }
    // What an unknown catalog entry would have brought is not missing as well.
    let is_whole = !record.has("use");
    let kind = record.word("kind").map(String::from).unwrap_or_default();
    for (field, slot) in record.spec().fields.iter().zip(record.slots()) {
        let at = at.key(field.key);
        let applies = field.applies_to(&kind);
        match slot.present() {
            Some(_) if !applies && !kind.is_empty() => {
                report!(issues, at, "not-applicable", "has no meaning when the kind is \"{kind}\"; leave it out");
            }
            Some(value) => settle(value, &at, &conventions, issues),
            None if applies && !field.default.is_empty() => {
                read_slot(slot, &default_of(field), &at, issues);
            }
            None if applies && field.required && is_whole => {
                report!(issues, at, "missing", "\"{}\" is required", field.key)
            }
            None => {}
        }
    }
}

fn default_of(field: &Field) -> Tree {
    Tree::Text(field.default.into())
}

fn settle_figure(figure: &mut Figure, is_money: bool, at: &Path, conventions: &Conventions, issues: &mut Issues) {
    match figure.mark {
        Mark::Months => *figure = Figure::plain(figure.value * conventions.hours_per_month),
        Mark::Dollar | Mark::Yen | Mark::Currency(_) => conventions.exchange.settle(figure, is_money, at, issues),
        Mark::None if is_money => conventions.exchange.settle(figure, is_money, at, issues),
        _ => {}
    }
}

/// Refuses a record that states one thing in two ways, and returns whether it states it at all.
pub(crate) fn at_most_one(record: &mut dyn Record, keys: &[&str], at: &Path, issues: &mut Issues) -> bool {
    let mut first = None;
    for key in keys.iter().filter(|key| record.has(key)) {
        match first {
            Some(first) => report!(issues, at.key(key), "conflict", "give \"{first}\" or \"{key}\", not both"),
            None => first = Some(key),
        }
    }
    first.is_some()
}
