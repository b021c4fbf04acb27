//! Enums whose variants are words in JSON.

pub(crate) use macro_rules_attribute::apply;

pub(crate) trait Choice: Copy + 'static {
    const ALL: &[Self];
    /// In the order of [`Choice::ALL`].
    const WORDS: &[&str];
    /// The type's name and its documentation.
    #[cfg(feature = "schema")]
    const DESCRIPTION: (&str, &str);

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|known| known.word() == word)
    }
}

/// `#[apply(choice)]`. The first variant is the default.
macro_rules! choice {
    (
        $(#[doc = $doc:literal])*
        $visibility:vis enum $name:ident { $($(#[doc = $variant_doc:literal])* $variant:ident = $word:literal,)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        $visibility enum $name {
            $(#[doc = concat!("`\"", $word, "\"`.")] $(#[doc = $variant_doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// The word that stands for it in JSON.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                let [first, ..] = [$(Self::$variant),*];
                first
            }
        }

        impl $crate::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const WORDS: &[&str] = &[$($word),*];
            #[cfg(feature = "schema")]
            const DESCRIPTION: (&str, &str) = (stringify!($name), concat!($($doc),*));

            fn word(self) -> &'static str {
                self.as_str()
            }
        }
    };
}

pub(crate) use choice;
