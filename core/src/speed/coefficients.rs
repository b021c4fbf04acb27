//! The fitted constants of the speed model. `npm run fit` makes them; docs/explanation/training-model.md has the
//! method.

use Form::{One, Two};

/// The version of the training speed model's equations, with the constants that only that version has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The equations of `speedModel: 1`.
    One {
        /// The efficiency of a mixture of experts on GPUs, relative to a dense model's.
        experts_efficiency: f64,
    },
    /// The equations of `speedModel: 2`.
    Two {
        /// The time to take one activation to one expert and back, in FLOPs.
        routing_flops: f64,
    },
}

/// The fitted constants of the training speed model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficients {
    /// The version of the equations that these constants were fitted for.
    pub form: Form,
    /// The share of peak FLOPS that a very wide dense model reaches on each family, in the order of `Family`.
    pub efficiency: [f64; 8],
    /// The share of peak FLOPS that is assumed for an accelerator with no published run.
    pub unknown_efficiency: f64,
    /// The hidden size at which a model reaches half of `efficiency`. In model 2, it is stated for an accelerator of
    /// 1,000 TFLOPS.
    pub half_width: f64,
    /// How many times faster FP8 makes the weights' multiplications.
    pub fp8_gain: f64,
    /// The time of an attention FLOP, relative to any other FLOP. Causal masks reduce it.
    pub attention_cost: f64,
    /// The compute time with activation recomputation, relative to the time without.
    pub recompute_cost: f64,
    /// The share of tensor-parallel traffic that is not hidden behind compute.
    pub tensor_exposed: f64,
    /// The share of the textbook pipeline bubble that interleaving leaves.
    pub bubble: f64,
    /// The exponent that joins compute and communication: 1 is no overlap, and infinity is perfect.
    pub overlap: f64,
    /// The share of line rate that training achieves on InfiniBand, EFA and plain Ethernet.
    pub bandwidth_share: [f64; 3],
    /// The latency of a layer's collectives on InfiniBand, EFA and plain Ethernet, in seconds. It is multiplied by the
    /// square root of the number of other nodes that take part.
    pub latency: [f64; 3],
    /// Measured over predicted speed, at the 10th and 90th percentiles of runs from sources left out of the fit.
    pub range: [f64; 2],
    /// The factor by which the modelled ratio of two families' speeds is off, at the 90th percentile of runs from
    /// sources left out of the fit.
    pub range_between_chips: f64,
    /// The lowest and highest ratio of published to predicted hours, for whole training runs on H100s.
    pub whole_runs: [f64; 2],
}

impl Coefficients {
    /// The constants of `speedModel: 1`, which are never fitted again. Its `range_between_chips` is assumed to be model
    /// 2's.
    pub const MODEL_1: Coefficients = include!("model-1.in");
    /// The constants of `speedModel: 2`.
    pub const MODEL_2: Coefficients = include!("model-2.in");
}
