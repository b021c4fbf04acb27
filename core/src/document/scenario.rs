//! The question: some work, and the ways of getting it done.

use super::{Accelerator, Alternative, Workload};
use crate::choice::apply;
use crate::record::{Named, input};
use crate::units::{Count, Fraction, Months, Positive};

/// Some work, and the ways of getting it done.
#[apply(input)]
pub struct Scenario {
    /// The format.
    #[field(default = "1")]
    pub version: Option<Count>,
    /// ISO 4217.
    #[field(default = "USD")]
    pub currency: Option<String>,
    /// How many of `currency` one unit of each other currency buys.
    pub exchange_rates: Option<Named<Positive>>,
    /// The horizon.
    #[field(default = "36")]
    pub months: Option<Months>,
    /// Hours in a month.
    #[field(default = "730")]
    pub hours_per_month: Option<Positive>,
    /// A year.
    #[field(default = "0")]
    pub discount_rate: Option<Fraction>,
    /// What has to be done.
    #[field(required)]
    pub workload: Option<Workload>,
    /// The ways to do it.
    #[field(required, most = 64)]
    pub options: Option<Vec<Alternative>>,
    /// Accelerators that the catalog lacks, or figures that override it.
    #[field(most = 256)]
    pub accelerators: Option<Vec<Accelerator>>,
    /// The version of the speed model.
    #[field(default = "1")]
    pub speed_model: Option<Count>,
}
