//! What does a provider bill for an order?

pub(crate) mod order_choices;
pub(crate) mod quote;
pub(crate) mod quoted_option;
pub(crate) mod verify;
