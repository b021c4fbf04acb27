//! The fitted constants of the speed model. `npm run fit` makes them; docs/training.md has the method.

/// The constants of the speed model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficients {
    /// The share of peak that a very wide dense model reaches, in the order of `Family`.
    pub efficiency: [f64; 8],
    /// The same for an accelerator with no published run.
    pub unknown_efficiency: f64,
    /// The hidden size at which half of that is reached.
    pub half_width: f64,
    /// How many times faster FP8 makes the weights' multiplications.
    pub fp8_gain: f64,
    /// The time of an attention FLOP over that of any other. Causal masks lower it.
    pub attention_cost: f64,
    /// The work with recomputation over that without.
    pub recompute_cost: f64,
    /// The efficiency of a mixture of experts over a dense model's, on GPUs.
    pub experts_efficiency: f64,
    /// The share of tensor-parallel traffic that is not hidden behind compute.
    pub tensor_exposed: f64,
    /// The share of the textbook pipeline bubble that interleaving leaves.
    pub bubble: f64,
    /// The exponent that joins compute and communication: 1 is no overlap, and infinity is perfect.
    pub overlap: f64,
    /// The share of line rate that training gets from InfiniBand, EFA and plain Ethernet.
    pub bandwidth_share: [f64; 3],
    /// Seconds that a layer's collectives wait for each node, on the same three.
    pub latency: [f64; 3],
    /// Measured over predicted speed, at the 10th and 90th percentiles of runs from sources left out of the fit.
    pub range: [f64; 2],
}

impl Coefficients {
    /// Those of `speedModel: 1`.
    pub const MODEL_1: Coefficients = include!("model-1.in");
}
