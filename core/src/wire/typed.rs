use rust_decimal::Decimal;

use super::{Shape, Shaped, Write, Writer};

/// A figure as it was typed. It is read in the unit of the path that it is for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed(pub(crate) String);

macro_rules! typed_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Typed {
            fn from(value: $source) -> Self {
                Self(value.to_string())
            }
        }
    )*};
}

typed_from!(&str, i64, Decimal);

impl Shaped for Typed {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Typed(&mut self.0)
    }
}

impl Write for Typed {
    fn write(&self, out: &mut Writer) {
        out.string(&self.0);
    }
}

#[cfg(feature = "schema")]
impl super::schema::Schema for Typed {
    fn schema(definitions: &mut super::schema::Definitions) -> serde_json::Value {
        let schema = serde_json::json!({ "anyOf": [{ "type": "number" }, { "type": "string" }] });
        definitions.define("Typed", "A figure in the unit of the path that it is for.", |_| schema)
    }
}
