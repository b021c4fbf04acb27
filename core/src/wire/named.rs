use super::record::Map;
use super::{Shape, Shaped, Write, Writer};

/// Values by name: a JSON object whose keys are the user's. It is kept sorted, so that order changes no result.
///
/// ```
/// let rates = gpucost::Named::<gpucost::Positive>::from([("USD", 84)]);
/// assert_eq!(rates.get("USD"), Some(&84.into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Named<T>(Vec<(String, T)>);

impl<T> Named<T> {
    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// Every name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }
}

impl<T: Default> Named<T> {
    fn value_mut(&mut self, name: &str) -> Option<&mut T> {
        let index = self.0.partition_point(|(key, _)| key.as_str() < name);
        if self.0.get(index).is_none_or(|(key, _)| key != name) {
            self.0.insert(index, (name.into(), T::default()));
        }
        self.0.get_mut(index).map(|(_, value)| value)
    }

    /// Sets the value of that name.
    pub fn insert(&mut self, name: &str, value: impl Into<T>) {
        if let Some(slot) = self.value_mut(name) {
            *slot = value.into();
        }
    }
}

impl<T: Default, V: Into<T>, const N: usize> From<[(&str, V); N]> for Named<T> {
    fn from(entries: [(&str, V); N]) -> Self {
        let mut named = Self::default();
        for (name, value) in entries {
            named.insert(name, value);
        }
        named
    }
}

impl<T: Shaped> Shaped for Named<T> {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Map(self)
    }
}

impl<T: Shaped> Map for Named<T> {
    fn keys(&self) -> Vec<String> {
        self.iter().map(|(key, _)| key.into()).collect()
    }

    fn entry(&mut self, key: &str) -> Option<Shape<'_>> {
        self.value_mut(key).map(T::shape)
    }
}

impl<T: Write> Write for Named<T> {
    fn write(&self, out: &mut Writer) {
        out.text.push('{');
        for (key, value) in self.iter() {
            out.entry(key, value);
        }
        out.close('}');
    }
}
