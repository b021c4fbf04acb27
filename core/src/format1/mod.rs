//! What was stored in format 1 rests on this folder, so nothing in it changes: the canonical text, the fingerprint and
//! the keys that `verify` compares.

mod canonical;
mod keys;
mod quote;

pub(crate) use canonical::Fingerprint;
pub(crate) use quote::{SERVER_KEYS, compare_quotes};
