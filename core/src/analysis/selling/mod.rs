//! What should a provider charge for its GPUs? Nothing here may be linked into the quote's module.

pub(crate) mod margin;
mod occupancy;
mod sales;
pub(crate) mod years;
