//! Answers: comparisons, quotes, what-ifs and advice.

pub(crate) mod break_even;
pub(crate) mod compare;
pub(crate) mod provenance;
pub(crate) mod tariff;
pub(crate) mod throughput;
mod warnings;
