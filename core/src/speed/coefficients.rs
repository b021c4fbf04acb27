//! The fitted constants of the speed model. `npm run fit` makes them; docs/training.md has the method.

use Form::{One, Two};

/// Which version's equations apply, with the constants that only they have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Those of `speedModel: 1`.
    One {
        /// The efficiency of a mixture of experts over a dense model's, on GPUs.
        experts_efficiency: f64,
    },
    /// Those of `speedModel: 2`.
    Two {
        /// The time to take one activation to one expert and back, in FLOPs.
        routing_flops: f64,
    },
}

/// The constants of the speed model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficients {
    /// The equations that they belong to.
    pub form: Form,
    /// The share of peak that a very wide dense model reaches, in the order of `Family`.
    pub efficiency: [f64; 8],
    /// The same for an accelerator with no published run.
    pub unknown_efficiency: f64,
    /// The hidden size at which half of that is reached. In model 2, that on an accelerator of 1,000 TFLOPS.
    pub half_width: f64,
    /// How many times faster FP8 makes the weights' multiplications.
    pub fp8_gain: f64,
    /// The time of an attention FLOP over that of any other. Causal masks lower it.
    pub attention_cost: f64,
    /// The work with recomputation over that without.
    pub recompute_cost: f64,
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
    /// The factor by which the ratio of two families' speeds is off, at the 90th percentile, on the same runs.
    pub range_between_chips: f64,
    /// Published over predicted hours of whole runs on H100s: the least and the most.
    pub whole_runs: [f64; 2],
}

impl Coefficients {
    /// Those of `speedModel: 1`, which are never fitted again. Its `range_between_chips` is assumed to be model 2's.
    pub const MODEL_1: Coefficients = include!("model-1.in");
    /// Those of `speedModel: 2`.
    pub const MODEL_2: Coefficients = include!("model-2.in");
}
