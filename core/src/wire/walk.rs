//! Visiting the parts of a typed value, and finding one by its path.

use super::{DidYouMean, Path, Shape};
use crate::units::{Figure, Unit};

/// Visits a value and then everything in it.
pub(crate) fn walk(mut shape: Shape, at: &Path, visit: &mut dyn FnMut(&mut Shape, &Path)) {
    visit(&mut shape, at);
    match shape {
        Shape::Record(record) => {
            for (field, slot) in record.spec().fields.iter().zip(record.slots()) {
                if let Some(value) = slot.present() {
                    walk(value, &at.key(field.key), visit);
                }
            }
        }
        Shape::List(list) => {
            let mut index = 0;
            while let Some(item) = list.item(index) {
                walk(item, &at.index(index), visit);
                index += 1;
            }
        }
        Shape::Map(map) => {
            for key in map.keys() {
                if let Some(value) = map.entry(&key) {
                    walk(value, &at.key(&key), visit);
                }
            }
        }
        Shape::Figure(..) | Shape::Text(_) | Shape::Typed(_) | Shape::Flag(_) | Shape::Choice(_) => {}
    }
}

/// The figure that a JSON Pointer names. Keys that are absent are added, so that a derived figure can be set too.
pub(crate) fn locate<'a>(mut shape: Shape<'a>, pointer: &str) -> Result<(&'a mut Figure, &'static Unit), String> {
    let Some(keys) = pointer.strip_prefix('/') else { return Err("it must start with /".into()) };
    for key in keys.split('/') {
        let next = match shape {
            Shape::Record(record) if record.spec().position(key).is_none() => {
                let known: Vec<&str> = record.spec().fields.iter().map(|field| field.key).collect();
                return Err(format!("\"{key}\" is not a key there{}", DidYouMean::or_any_of(key, &known)));
            }
            Shape::Record(record) => record.slot(key).and_then(|slot| slot.fill()),
            Shape::List(list) => key.parse().ok().and_then(|index| list.item(index)),
            Shape::Map(map) => map.entry(&unescaped(key)),
            _ => None,
        };
        shape = next.ok_or_else(|| format!("there is no \"{key}\""))?;
    }
    match shape {
        Shape::Figure(figure, unit) => Ok((figure, unit)),
        _ => Err("it is not a figure".into()),
    }
}

fn unescaped(key: &str) -> String {
    let (mut text, mut chars) = (String::new(), key.chars());
    while let Some(c) = chars.next() {
        text.push(if c == '~' && chars.next() == Some('1') { '/' } else { c });
    }
    text
}
