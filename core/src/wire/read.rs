//! A [`Tree`] to typed values, collecting every issue on the way.

use super::{DidYouMean, Path, Record, Shape, Shaped, Slot, Tree, walk};
use crate::Result;
use crate::error::{Issues, report};
use crate::units::{Currency, Dec, Figure, Mark};

const MOST_NAMES: usize = 256;

/// Reads as much as can be read. A bad figure is left undefined, so that later checks pass over it.
pub(crate) fn read<T: Shaped>(tree: &Tree, issues: &mut Issues) -> T {
    let mut value = T::default();
    read_into(value.shape(), tree, &Path::ROOT, issues);
    value
}

pub(crate) fn read_whole<T: Shaped>(tree: &Tree) -> Result<T> {
    let mut issues = Issues::default();
    let value = read(tree, &mut issues);
    issues.finish().map(|()| value)
}

/// Fills the fields that `own` leaves out from `base`, but for those that `skip` names. Bare amounts are taken to be in
/// `currency`, where one is given.
pub(crate) fn inherit(own: &mut dyn Record, base: &Tree, currency: Option<Currency>, skip: &dyn Fn(&str) -> bool) {
    for (field, slot) in own.spec().fields.iter().zip(own.slots()) {
        if let Some(value) = base.get(field.key)
            && slot.present().is_none()
            && !skip(field.key)
        {
            read_slot(slot, value, &Path::ROOT, &mut Issues::default());
            let Some(filled) = slot.present() else { continue };
            walk(filled, &Path::ROOT, &mut |shape, _| {
                if let Shape::Figure(figure, unit) = shape
                    && let Some(currency) = currency
                    && unit.is_money()
                    && matches!(figure.mark, Mark::None | Mark::Dollar)
                {
                    figure.mark = Mark::Currency(currency);
                }
            });
        }
    }
}

pub(super) fn read_slot(slot: &mut dyn Slot, tree: &Tree, at: &Path, issues: &mut Issues) -> bool {
    slot.fill().is_some_and(|shape| read_into(shape, tree, at, issues))
}

/// Returns whether the value can be kept.
pub(crate) fn read_into(shape: Shape, tree: &Tree, at: &Path, issues: &mut Issues) -> bool {
    match (shape, tree) {
        (Shape::Figure(figure, unit), Tree::Number(text) | Tree::Text(text)) => {
            *figure = unit.parse(text).unwrap_or_else(|fault| {
                report!(issues, at, fault.code, "{}", fault.message);
                Figure::default()
            });
        }
        (Shape::Text(target), Tree::Text(text)) | (Shape::Typed(target), Tree::Text(text) | Tree::Number(text)) => {
            target.clone_from(text)
        }
        (Shape::Flag(target), Tree::Flag(flag)) => *target = *flag,
        (Shape::Choice(choice), Tree::Text(text)) => {
            let Some(index) = choice.words().iter().position(|word| word.eq_ignore_ascii_case(text.trim())) else {
                let hint = DidYouMean::or_any_of(text, choice.words());
                report!(issues, at, "unknown-value", "\"{text}\" is not known here{hint}");
                return false;
            };
            choice.choose(index);
        }
        (Shape::List(list), Tree::List(items)) => {
            for (index, item) in items.iter().enumerate() {
                list.append().map(|shape| read_into(shape, item, &at.index(index), issues));
            }
        }
        (Shape::Map(_), Tree::Object(entries)) if entries.len() > MOST_NAMES => {
            report!(issues, at, "limit", "the limit is {MOST_NAMES} entries");
        }
        (Shape::Map(map), Tree::Object(entries)) => {
            for (key, value) in entries {
                map.entry(key).map(|shape| read_into(shape, value, &at.key(key), issues));
            }
        }
        (Shape::Record(record), Tree::Object(entries)) => read_record(record, entries, at, issues),
        (Shape::Record(record), Tree::Text(_)) if !record.spec().shorthand.is_empty() => {
            let shorthand = record.spec().shorthand;
            return record.slot(shorthand).is_some_and(|slot| read_slot(slot, tree, at, issues));
        }
        (shape, _) => {
            let remedy = if matches!(tree, Tree::Null) { "; give a value, or leave the key out" } else { "" };
            report!(issues, at, "wrong-type", "must be {}, not {}{remedy}", expectation(&shape), tree.description());
            return matches!(shape, Shape::Figure(..));
        }
    }
    true
}

fn expectation(shape: &Shape) -> &'static str {
    match shape {
        Shape::Figure(_, unit) => unit.example,
        Shape::Text(_) | Shape::Choice(_) => "text",
        Shape::Typed(_) => "a figure",
        Shape::Flag(_) => "true or false",
        Shape::List(_) => "a list",
        Shape::Record(record) if !record.spec().shorthand.is_empty() => "a name or an object",
        Shape::Map(_) | Shape::Record(_) => "an object",
    }
}

fn read_record(record: &mut dyn Record, entries: &[(String, Tree)], at: &Path, issues: &mut Issues) {
    let spec = record.spec();
    let mut slots = record.slots();
    for (key, value) in entries {
        let at = at.key(key);
        let found = spec.position(key).and_then(|index| spec.fields.get(index).zip(slots.get_mut(index)));
        if let Some((field, slot)) = found {
            read_field(&mut **slot, field.most, value, &at, issues);
        } else if key != "$schema" && !issues.is_full() {
            let keys: Vec<&str> = spec.fields.iter().map(|field| field.key).collect();
            report!(issues, at, "unknown-key", "\"{key}\" is not a key here{}", DidYouMean::or_any_of(key, &keys));
        }
    }
}

fn read_field(slot: &mut dyn Slot, most: usize, value: &Tree, at: &Path, issues: &mut Issues) {
    let length = Dec::from(value.items().len());
    if slot.present().is_some() {
        report!(issues, at, "duplicate", "this key is given twice; keep one");
    } else if most > 0 && length > most.into() {
        report!(issues, at, "limit", "the limit is {} entries, and this has {length}", Dec::from(most));
    } else if !read_slot(slot, value, at, issues) {
        slot.clear();
    }
}
