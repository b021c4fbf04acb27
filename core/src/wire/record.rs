//! The description that an input type gives of itself.

use std::sync::OnceLock;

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
    /// With no index, a new last one.
    fn access(&mut self, index: Option<usize>) -> Option<Shape<'_>>;
}

impl<'a> dyn List + 'a {
    pub fn item(&mut self, index: usize) -> Option<Shape<'_>> {
        self.access(Some(index))
    }

    pub fn append(&mut self) -> Option<Shape<'_>> {
        self.access(None)
    }
}

pub(crate) trait Map {
    fn keys(&self) -> Vec<String>;
    fn entry(&mut self, key: &str) -> Option<Shape<'_>>;
}

/// A field, which may be absent. It has one method, as each is compiled for every type of field.
pub(crate) trait Slot {
    fn access(&mut self, how: Access) -> Option<Shape<'_>>;
}

pub(crate) enum Access {
    IfPresent,
    Fill,
    Clear,
}

impl<'a> dyn Slot + 'a {
    #[inline(never)]
    pub fn present(&mut self) -> Option<Shape<'_>> {
        self.access(Access::IfPresent)
    }

    /// Never `None`.
    #[inline(never)]
    pub fn fill(&mut self) -> Option<Shape<'_>> {
        self.access(Access::Fill)
    }

    pub fn clear(&mut self) {
        self.access(Access::Clear);
    }
}

pub(crate) trait Record {
    fn spec(&self) -> &'static Spec;
    /// In the order of [`Spec::fields`].
    fn slots(&mut self) -> Vec<&mut dyn Slot>;
}

pub(crate) struct Spec {
    pub fields: Vec<Field>,
    /// The field that a bare string stands for, or "".
    pub shorthand: &'static str,
}

impl Spec {
    /// `text` is `shorthand;key,setting=value;key…`. Text takes a third of the space that a table of pointers would.
    #[inline(never)]
    pub fn parsed(cell: &'static OnceLock<Spec>, text: &'static str) -> &'static Spec {
        cell.get_or_init(|| {
            let mut entries = text.split(';');
            Spec { shorthand: entries.next().unwrap_or_default(), fields: entries.map(Field::parse).collect() }
        })
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.key == key)
    }
}

#[derive(Default)]
pub(crate) struct Field {
    pub key: &'static str,
    /// The constant default as it is written out, or "".
    pub default: &'static str,
    /// The kinds of record that have this field, separated by spaces; "" for all.
    pub only: &'static str,
    /// The longest that a list may be; 0 for no limit.
    pub most: usize,
    pub required: bool,
}

impl Field {
    fn parse(entry: &'static str) -> Field {
        let mut field = Field::default();
        for setting in entry.split(',') {
            match setting.split_once('=').unwrap_or(("key", setting)) {
                ("default", value) => field.default = value,
                ("only", kinds) => field.only = kinds,
                ("most", count) => field.most = count.parse().unwrap_or_default(),
                ("required", _) => field.required = true,
                (_, key) => field.key = key,
            }
        }
        field
    }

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
    fn access(&mut self, how: Access) -> Option<Shape<'_>> {
        if !matches!((&how, &self), (Access::IfPresent, _) | (Access::Fill, Some(_))) {
            *self = matches!(how, Access::Fill).then(T::default);
        }
        self.as_mut().map(T::shape)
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
    fn access(&mut self, index: Option<usize>) -> Option<Shape<'_>> {
        let length = self.len();
        if index.is_none() {
            self.push(T::default());
        }
        self.get_mut(index.unwrap_or(length)).map(T::shape)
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
