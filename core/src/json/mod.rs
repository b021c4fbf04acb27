//! The edge at which JSON comes in and goes out.

pub(crate) mod call;
mod results;
#[cfg(feature = "schema")]
pub(crate) mod schema;
