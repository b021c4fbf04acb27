//! How typed values cross to and from JSON.
//!
//! Each input type describes its fields in a table (see [`record`]). One reader, one writer and one path lookup
//! serve all of them, which collects every issue at once and keeps the WebAssembly module small.

mod json;
mod macros;
mod named;
mod path;
mod read;
mod record;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod serde_bridge;
mod settle;
mod suggest;
mod tree;
mod typed;
mod walk;
mod write;

pub(crate) use macro_rules_attribute::apply;
pub(crate) use macros::{choice, default_out_of_line, input, output, serialize_as_written, sourced};
pub use named::Named;
pub(crate) use path::Path;
pub(crate) use read::{inherit, read, read_into, read_whole};
pub(crate) use record::{Choice, Field, Items, Record, Shape, Shaped, Slot, Spec};
pub(crate) use serde_bridge::{deserialize, serialize};
pub(crate) use settle::{Conventions, at_most_one, settle, validated};
pub(crate) use suggest::DidYouMean;
pub(crate) use tree::Tree;
pub use typed::Typed;
pub(crate) use walk::{locate, walk};
pub(crate) use write::{Write, Writer, to_json, to_tree};
