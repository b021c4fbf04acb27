//! Attributes that give a type its JSON form, its builder and its schema. Use them with `#[apply(…)]`.

/// An input: every field is optional in Rust, and `#[field(…)]` sets any part of a [`Field`](super::Field).
macro_rules! input {
    (
        $(#[doc = $doc:literal])*
        $(#[shorthand = $shorthand:literal])?
        pub struct $name:ident {
            $(
                $(#[doc = $field_doc:literal])*
                $(#[field($($setting:ident = $value:literal),*)])?
                pub $field:ident: Option<$ty:ty>,
            )*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: Option<$ty>,)*
        }

        $crate::wire::default_out_of_line!($name: $($field),*);

        impl $name {
            fn described() -> &'static $crate::wire::Spec {
                static SPEC: std::sync::OnceLock<$crate::wire::Spec> = std::sync::OnceLock::new();
                let text = pastey::paste!(concat!(
                    $($shorthand,)?
                    $(";", stringify!([<$field:lower_camel>]), $($(",", stringify!($setting), "=", $value,)*)?)*
                ));
                $crate::wire::Spec::parsed(&SPEC, text)
            }

            /// One with nothing stated yet.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                $(#[doc = $field_doc])*
                #[must_use]
                pub fn $field(mut self, value: impl Into<$ty>) -> Self {
                    self.$field = Some(value.into());
                    self
                }
            )*
        }

        impl $crate::wire::Record for $name {
            fn spec(&self) -> &'static $crate::wire::Spec {
                Self::described()
            }

            fn slots(&mut self) -> Vec<&mut dyn $crate::wire::Slot> {
                vec![$(&mut self.$field),*]
            }
        }

        impl $crate::wire::Shaped for $name {
            fn shape(&mut self) -> $crate::wire::Shape<'_> {
                $crate::wire::Shape::Record(self)
            }
        }

        impl $crate::wire::Write for $name {
            fn write(&self, out: &mut $crate::wire::Writer) {
                out.input(Self::described(), &[$(&self.$field),*]);
            }
        }

        $crate::wire::serialize_as_written!($name);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::wire::deserialize(deserializer)
            }
        }

        #[cfg(feature = "schema")]
        impl $crate::wire::schema::Schema for $name {
            fn schema(definitions: &mut $crate::wire::schema::Definitions) -> serde_json::Value {
                let fields: &[$crate::wire::schema::Member] = &[$((concat!($($field_doc),*), <$ty>::schema)),*];
                definitions.input(stringify!($name), concat!($($doc),*), Self::described(), fields)
            }
        }
    };
}

/// An input that says where its figures came from.
macro_rules! sourced {
    ($(#[$($attribute:tt)*])* pub struct $name:ident { $($fields:tt)* }) => {
        $crate::wire::input! {
            $(#[$($attribute)*])*
            pub struct $name {
                $($fields)*
                /// Where the figures come from.
                pub source: Option<String>,
                /// The date of the source, to the precision known.
                pub as_of: Option<String>,
                /// How far the source can be trusted.
                pub grade: Option<$crate::units::Grade>,
                /// What else a reader should know.
                pub note: Option<String>,
            }
        }
    };
}

/// A result. An absent `Option` is left out of the JSON, or written as `null` where marked `#[null]`.
macro_rules! output {
    (
        $(#[doc = $doc:literal])*
        pub struct $name:ident {
            $($(#[doc = $field_doc:literal])* $(#[null $($null:tt)?])? pub $field:ident: $ty:ty,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $ty,)*
        }

        $crate::wire::default_out_of_line!($name: $($field),*);

        impl $name {
            /// Each key ends in a space, and a `?` before that marks one that may be null.
            const KEYS: &str =
                pastey::paste!(concat!($(stringify!([<$field:lower_camel>]), $("?", $($null,)?)? " ",)*));
        }

        impl $crate::wire::Write for $name {
            fn write(&self, out: &mut $crate::wire::Writer) {
                out.output(Self::KEYS, &[$(&self.$field),*]);
            }
        }

        $crate::wire::serialize_as_written!($name);

        #[cfg(feature = "schema")]
        impl $crate::wire::schema::Schema for $name {
            fn schema(definitions: &mut $crate::wire::schema::Definitions) -> serde_json::Value {
                let fields: &[$crate::wire::schema::Member] = &[$((concat!($($field_doc),*), <$ty>::schema)),*];
                definitions.output(stringify!($name), concat!($($doc),*), Self::KEYS, fields)
            }
        }
    };
}

/// An enum of words. The first variant is only a placeholder while reading.
macro_rules! choice {
    (
        $(#[doc = $doc:literal])*
        pub enum $name:ident { $($(#[doc = $variant_doc:literal])* $variant:ident = $word:literal,)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`\"", $word, "\"`.")] $(#[doc = $variant_doc])* $variant,)*
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
            const WORDS: &[&str] = &[$($word),*];

            /// The word that stands for it in JSON.
            pub fn as_str(self) -> &'static str {
                Self::WORDS.get(self as usize).copied().unwrap_or_default()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                let [first, ..] = [$(Self::$variant),*];
                first
            }
        }

        impl $crate::wire::Choice for $name {
            fn words(&self) -> &'static [&'static str] {
                Self::WORDS
            }

            fn chosen(&self) -> &'static str {
                self.as_str()
            }

            fn choose(&mut self, index: usize) {
                *self = Self::ALL.get(index).copied().unwrap_or(*self);
            }
        }

        impl $crate::wire::Shaped for $name {
            fn shape(&mut self) -> $crate::wire::Shape<'_> {
                $crate::wire::Shape::Choice(self)
            }
        }

        impl $crate::wire::Write for $name {
            fn write(&self, out: &mut $crate::wire::Writer) {
                out.string(self.as_str());
            }
        }

        #[cfg(feature = "schema")]
        impl $crate::wire::schema::Schema for $name {
            fn schema(definitions: &mut $crate::wire::schema::Definitions) -> serde_json::Value {
                definitions.choice(stringify!($name), concat!($($doc),*), Self::WORDS)
            }
        }
    };
}

/// The derived `Default` is inlined wherever it is used, field by field.
macro_rules! default_out_of_line {
    ($name:ident: $($field:ident),*) => {
        impl Default for $name {
            #[inline(never)]
            fn default() -> Self {
                Self { $($field: Default::default()),* }
            }
        }
    };
}

macro_rules! serialize_as_written {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                $crate::wire::serialize(self, serializer)
            }
        }
    };
}

pub(crate) use {choice, default_out_of_line, input, output, serialize_as_written, sourced};
