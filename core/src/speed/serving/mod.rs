//! How fast a replica of a language model serves requests. docs/explanation/serving-model.md has the equations and
//! their errors.

mod inputs;
mod memory;
mod replica;

pub(crate) use inputs::{Architecture, Configuration, Deployment, Load};
pub use inputs::{KvPrecision, WeightPrecision};
pub(crate) use memory::USUAL_MEMORY_SHARE;
pub(crate) use replica::{Replica, Served, Thin, Unserved};

/// The fitted constants of the serving model. `npm run fit` makes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ServingCoefficients {
    /// The share of the memory bandwidth that is achieved on NVIDIA, AMD and Neuron. Other makers count as NVIDIA.
    pub bandwidth: [f64; 3],
    /// The share of peak FLOPS that the weights' multiplications achieve: on any maker but AMD, and on AMD.
    pub arithmetic: [f64; 2],
    /// The factor on `arithmetic` for a mixture of experts.
    pub mixture: f64,
    /// The factor on `arithmetic` for FP4, measured against the FP4 peak.
    pub fp4: f64,
    /// The time of an attention FLOP, relative to a 16-bit FLOP on the weights: in prefill, and in decode.
    pub attention: [f64; 2],
    /// The exponent that joins reading the weights and arithmetic: 1 is no overlap, and infinity is perfect.
    pub overlap: f64,
    /// The share of the links' bandwidth that an all-reduce achieves.
    pub link: f64,
    /// The fixed seconds per layer, whatever the number of tokens: the base, the extra for routing to experts, and the
    /// extra for each doubling of the accelerators.
    pub layer: [f64; 3],
    /// The seconds per request in each decode step, for scheduling and sampling.
    pub sequence: f64,
    /// The share of an accelerator's memory that the engine takes for activations and buffers: in a replica of one
    /// accelerator, and of several. Model 1 has none.
    pub overhead: [f64; 2],
    /// The share of the KV cache's memory that running requests fill.
    pub kv_room: f64,
    /// The number of prefills that a new request waits for, per unit of ln(batch size).
    pub waiting: f64,
    /// A multiplier on every modelled time, midway between tuned software and its default settings.
    pub software: f64,
    /// The ratio of measured to predicted speed, at the slow end and the fast end of the range.
    pub range: [f64; 2],
    /// The narrower `range` that applies once a run on the same accelerator has been measured.
    pub calibrated_range: [f64; 2],
}

/// A version of the serving model. A resolved scenario names its version, so a version's results never change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ServingModel {
    One,
    /// Memory is as inference engines have it, and a replica may span a rack.
    Two,
}

impl ServingCoefficients {
    /// The constants of `servingModel: 1`, which are never fitted again.
    pub const MODEL_1: ServingCoefficients = include!("model-1.in");
    /// The constants of `servingModel: 2`.
    pub const MODEL_2: ServingCoefficients = include!("model-2.in");
}

impl ServingModel {
    pub const NEWEST: usize = 2;

    pub fn of_version(version: usize) -> Option<ServingModel> {
        [ServingModel::One, ServingModel::Two].get(version.checked_sub(1)?).copied()
    }

    fn coefficients(self) -> &'static ServingCoefficients {
        match self {
            ServingModel::One => &ServingCoefficients::MODEL_1,
            ServingModel::Two => &ServingCoefficients::MODEL_2,
        }
    }
}

/// The model, scaled to a measured run where there is one.
#[derive(Clone)]
pub(crate) struct Predictor {
    coefficients: &'static ServingCoefficients,
    /// Measured over predicted time.
    slowdown: f64,
    /// The accelerator of the measured run.
    measured_on: Option<String>,
}

impl Predictor {
    pub fn new(version: ServingModel) -> Predictor {
        Predictor { coefficients: version.coefficients(), slowdown: 1.0, measured_on: None }
    }

    /// Scales the model to a measured run of `replica`. `load` must not be a latency target.
    pub fn calibrated(self, replica: &Replica, load: Load, tokens_per_second: f64) -> Predictor {
        let slowdown = self.serve(replica, load, 1.0).tokens_per_second / tokens_per_second;
        Predictor { slowdown, measured_on: Some(replica.chip.clone()), ..self }
    }

    /// Measured over predicted time, where a run was measured.
    pub fn calibration(&self) -> Option<f64> {
        self.measured_on.as_ref().map(|_| self.slowdown)
    }

    /// The replica's throughput and latency, with every time multiplied by `time_factor`. If even a batch size of 1 misses a
    /// latency target, the result is for that batch size.
    pub fn serve(&self, replica: &Replica, load: Load, time_factor: f64) -> Served {
        let software = self.coefficients.software * self.slowdown * time_factor;
        replica.serve(&ServingCoefficients { software, ..*self.coefficients }, load)
    }

    /// The memory that is left for the KV cache on each of the replica's accelerators, in GB.
    pub fn cache_gb(&self, replica: &Replica) -> f64 {
        replica.cache_gb(self.coefficients)
    }

    /// What the times are multiplied by at the fast end of the range and at the slow end.
    pub fn time_factors(&self, replica: &Replica) -> [f64; 2] {
        let is_measured = self.measured_on.as_ref() == Some(&replica.chip);
        let [slow, fast] = if is_measured { self.coefficients.calibrated_range } else { self.coefficients.range };
        [1.0 / fast, 1.0 / slow]
    }
}
