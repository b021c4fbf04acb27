//! The order that a quote prices.

use super::{RateCard, Server};
use crate::choice::apply;
use crate::reflect::{Named, input};
use crate::units::{Count, Fraction, Gb, Months, Nodes, Num, Positive};

/// An order: the servers to host or the GPUs to rent, and for how long.
#[apply(input)]
pub struct Order {
    /// The rate card that prices the order. Required by `quote`, and left out of the order that a quote carries.
    pub rate_card: Option<RateCard>,
    /// The server to host. It needs a price only if the rate card charges a share of the hardware.
    pub server: Option<Server>,
    /// The number of servers to host, at least 1.
    pub nodes: Option<Nodes>,
    /// The id of the rate card's offer to rent, in place of `server`.
    pub offer: Option<String>,
    /// The number of GPUs to rent, in place of `nodes`. Every hour of the term is billed, whether it is used or not.
    pub gpus: Option<Count>,
    /// The share of the GPUs' rent that is paid at signing. The same share of each month's rent is then credited.
    pub prepay: Option<Fraction>,
    /// The contract term, in months.
    #[field(required)]
    pub months: Option<Months>,
    /// The share of the hours in which the servers draw their peak power.
    #[field(default = "1")]
    pub utilization: Option<Fraction>,
    /// The data sent out to the internet per month, in GB.
    pub egress: Option<Gb>,
    /// The data stored throughout the term, in GB.
    pub storage: Option<Gb>,
    /// The network bandwidth used, in Mbps: one value, or a month's readings. The 95th percentile is billed.
    #[field(most = 44_640)]
    pub bandwidth: Option<Vec<Num>>,
    /// The quantity selected of each `optional` charge, by the charge's name.
    pub selections: Option<Named<Num>>,
    /// Exchange rates for prices in other currencies: how many units of the rate card's currency one unit of each buys.
    pub exchange_rates: Option<Named<Positive>>,
}
