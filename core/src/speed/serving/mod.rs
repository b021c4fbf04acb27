//! How fast a replica of a language model serves requests. docs/serving.md has the equations and their errors.

mod inputs;
mod replica;

pub(crate) use inputs::{Architecture, Configuration, Deployment, Load};
pub use inputs::{KvPrecision, WeightPrecision};
pub(crate) use replica::{Replica, Served, Thin, Unserved};

/// The fitted constants of the serving model. `npm run fit` makes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ServingCoefficients {
    /// The share of the memory's bandwidth that is reached on NVIDIA, AMD and Neuron. Others count as NVIDIA.
    pub bandwidth: [f64; 3],
    /// The share of the peak that multiplying by weights reaches: on any but AMD, and on AMD.
    pub arithmetic: [f64; 2],
    /// What a mixture of experts keeps of that.
    pub mixture: f64,
    /// What FP4 keeps of that, against its own peak.
    pub fp4: f64,
    /// The time of an attention FLOP over that of a 16-bit one on weights: for a prompt, and for a generated token.
    pub attention: [f64; 2],
    /// The exponent that joins reading the weights and arithmetic: 1 is no overlap, and infinity is perfect.
    pub overlap: f64,
    /// The share of the links' rate that an all-reduce gets.
    pub link: f64,
    /// Seconds that a layer takes whatever the tokens: always, for routing to experts, and for each doubling of the chips.
    pub layer: [f64; 3],
    /// Seconds that a step takes for each request, to schedule and sample.
    pub sequence: f64,
    /// The share of the memory left by the weights that holds keys and values.
    pub kv_room: f64,
    /// The prompts that a new request waits for, for each e-fold of the batch.
    pub waiting: f64,
    /// Multiplies every time: midway between tuned software and its default settings.
    pub software: f64,
    /// Measured over predicted speed, at the ends of the range.
    pub range: [f64; 2],
    /// The same, once a run on the same accelerator has been measured.
    pub calibrated_range: [f64; 2],
}

/// A resolved scenario names the version that it was made with, so a version's figures never change.
#[derive(Clone, Copy)]
pub(crate) enum ServingModel {
    One,
}

impl ServingCoefficients {
    /// Those of `servingModel: 1`.
    pub const MODEL_1: ServingCoefficients = include!("model-1.in");
}

impl ServingModel {
    pub const NEWEST: usize = 1;

    pub fn of_version(version: usize) -> Option<ServingModel> {
        (version == 1).then_some(ServingModel::One)
    }
}

/// The model, scaled to a measured run where there is one.
#[derive(Clone)]
pub(crate) struct Predictor {
    coefficients: &'static ServingCoefficients,
    /// Measured over predicted time.
    slowdown: f64,
    /// The accelerator of that run.
    measured_on: Option<String>,
}

impl Predictor {
    pub fn new(ServingModel::One: ServingModel) -> Predictor {
        Predictor { coefficients: &ServingCoefficients::MODEL_1, slowdown: 1.0, measured_on: None }
    }

    /// `load` is no target.
    pub fn calibrated(self, replica: &Replica, load: Load, tokens_per_second: f64) -> Predictor {
        let slowdown = self.serve(replica, load, 1.0).tokens_per_second / tokens_per_second;
        Predictor { slowdown, measured_on: Some(replica.chip.clone()), ..self }
    }

    /// Measured over predicted time, where a run was measured.
    pub fn calibration(&self) -> Option<f64> {
        self.measured_on.as_ref().map(|_| self.slowdown)
    }

    /// With every time multiplied by `effort`. A target that one request at a time misses gives that one.
    pub fn serve(&self, replica: &Replica, load: Load, effort: f64) -> Served {
        let software = self.coefficients.software * self.slowdown * effort;
        replica.serve(&ServingCoefficients { software, ..*self.coefficients }, load)
    }

    /// What the times are multiplied by at the fast end of the range and at the slow end.
    pub fn efforts(&self, replica: &Replica) -> [f64; 2] {
        let is_measured = self.measured_on.as_ref() == Some(&replica.chip);
        let [slow, fast] = if is_measured { self.coefficients.calibrated_range } else { self.coefficients.range };
        [1.0 / fast, 1.0 / slow]
    }
}
