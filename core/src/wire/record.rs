//! The description that an input type gives of itself.

use super::Write;
use crate::units::{Figure, Unit};

/// A view of a value through which it can be read, walked or changed without knowing its type.
pub(crate) enum Shape<'a> {
    Figure(&'a mut Figure, &'static Unit),
    Text(&'a mut String),
    /// A figure whose unit is not known yet.
    Typed(&'a mut String),
    Flag(&'a mut bool),
    Choice(&'a mut dyn Choice),
    List(&'a mut dyn List),
    Map(&'a mut dyn Map),
    Record(&'a mut dyn Record),
}

pub(crate) trait Shaped: Default + Write {
    fn shape(&mut self) -> Shape<'_>;
}

/// An enum whose variants are words.
pub(crate) trait Choice {
    fn words(&self) -> &'static [&'static str];
    fn chosen(&self) -> &'static str;
    fn choose(&mut self, index: usize);
}

pub(crate) trait List {
    fn item(&mut self, index: usize) -> Option<Shape<'_>>;
    fn append(&mut self) -> Option<Shape<'_>>;
}

pub(crate) trait Map {
    fn keys(&self) -> Vec<String>;
    fn entry(&mut self, key: &str) -> Option<Shape<'_>>;
}

/// A field, which may be absent.
pub(crate) trait Slot {
    fn present(&mut self) -> Option<Shape<'_>>;
    fn fill(&mut self) -> Shape<'_>;
    fn clear(&mut self);
}

pub(crate) trait Record {
    fn spec(&self) -> &'static Spec;
    /// In the order of [`Spec::fields`].
    fn slots(&mut self) -> Vec<&mut dyn Slot>;
}

pub(crate) struct Spec {
    pub fields: &'static [Field],
    /// The field that a bare string stands for, or "".
    pub shorthand: &'static str,
}

impl Spec {
    pub fn position(&self, key: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.key == key)
    }
}

pub(crate) struct Field {
    pub key: &'static str,
    /// The constant default as it is written out, or "".
    pub default: &'static str,
    /// The kinds of record that have this field, separated by spaces; "" for all.
    pub only: &'static str,
    /// The longest that a list may be; 0 for no limit.
    pub most: u32,
    pub required: bool,
}

impl Field {
    pub const PLAIN: Field = Field { key: "", default: "", only: "", most: 0, required: false };

    pub fn applies_to(&self, kind: &str) -> bool {
        self.only.is_empty() || self.only.as_bytes().split(|byte| *byte == b' ').any(|word| word == kind.as_bytes())
    }

    /// Says where a figure came from, and so has no bearing on the money.
    pub fn is_provenance(key: &str) -> bool {
        matches!(key, "source" | "asOf" | "grade" | "note" | "rateSource")
    }
}

impl<'a> dyn Record + 'a {
    pub fn slot(&mut self, key: &str) -> Option<&mut dyn Slot> {
        let index = self.spec().position(key)?;
        self.slots().into_iter().nth(index)
    }

    pub fn has(&mut self, key: &str) -> bool {
        self.slot(key).is_some_and(|slot| slot.present().is_some())
    }

    /// The value of a field that holds text or a word.
    pub fn word(&mut self, key: &str) -> Option<&str> {
        match self.slot(key)?.present()? {
            Shape::Text(text) => Some(text),
            Shape::Choice(choice) => Some(choice.chosen()),
            _ => None,
        }
    }
}

impl<T: Shaped> Slot for Option<T> {
    fn present(&mut self) -> Option<Shape<'_>> {
        self.as_mut().map(T::shape)
    }

    fn fill(&mut self) -> Shape<'_> {
        self.get_or_insert_default().shape()
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl Shaped for String {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Text(self)
    }
}

impl Shaped for bool {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Flag(self)
    }
}

impl<T: Shaped> Shaped for Vec<T> {
    fn shape(&mut self) -> Shape<'_> {
        Shape::List(self)
    }
}

impl<T: Shaped> List for Vec<T> {
    fn item(&mut self, index: usize) -> Option<Shape<'_>> {
        self.get_mut(index).map(T::shape)
    }

    fn append(&mut self) -> Option<Shape<'_>> {
        self.push(T::default());
        self.last_mut().map(T::shape)
    }
}

/// An optional list, read as an empty one when absent.
pub(crate) trait Items<T> {
    fn items(&self) -> &[T];
    fn items_mut(&mut self) -> &mut [T];
}

impl<T> Items<T> for Option<Vec<T>> {
    fn items(&self) -> &[T] {
        self.as_deref().unwrap_or_default()
    }

    fn items_mut(&mut self) -> &mut [T] {
        self.as_deref_mut().unwrap_or_default()
    }
}
