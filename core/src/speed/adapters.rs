//! LoRA and QLoRA: small trained adapters on a frozen base model. docs/explanation/training-model.md has the method.

use super::{Cluster, Layout, Strategy, Training, TrainingMethod};

/// The rank of 21 of the 23 published runs that state one.
const USUAL_RANK: f64 = 16.0;
/// Adapter parameters ÷ (rank × layers × hidden size), with adapters on every linear layer. Llama 3.1 8B has 20.
const ADAPTER_WIDTHS: f64 = 20.0;
/// The most common global batch of the published runs, in tokens.
pub(super) const USUAL_ADAPTER_BATCH: f64 = 131_072.0;
/// Assumed: the bytes of a 4-bit weight, with its share of the scales and of the embeddings, which stay in 16 bits.
const QUANTIZED_BYTES: f64 = 0.55;
/// The bytes that a layer keeps for the backward pass, per token and unit of hidden size, in 16 bits with no
/// recomputation. It is read from torchtune's runs of Llama 3.2 3B with and without recomputation.
const ACTIVATION_BYTES: f64 = 30.0;

/// The fitted constants of LoRA and QLoRA, which apply on top of those of full training.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AdapterCoefficients {
    /// The speed of the arithmetic, relative to what the constants of full training predict.
    pub efficiency: f64,
    /// The time to convert QLoRA's 4-bit weights to 16 bits, in FLOPs per parameter and token.
    pub dequantize_flops: f64,
    /// The memory for the layer that is being computed and for the logits, in bytes per token and unit of hidden size.
    pub working_bytes: f64,
    /// Measured over predicted speed, at the 10th and 90th percentiles of runs from sources left out of the fit.
    pub range: [f64; 2],
}

impl AdapterCoefficients {
    /// The constants that speed models 1 and 2 share.
    pub const FITTED: AdapterCoefficients = include!("adapters.in");
}

/// The adapters of a LoRA or QLoRA job, and the frozen base model under them.
#[derive(Clone, Copy)]
pub(crate) struct Adapters {
    pub rank: f64,
    /// The number of parameters that are trained.
    pub parameters: f64,
    pub is_quantized: bool,
    pub coefficients: AdapterCoefficients,
}

impl Training {
    /// The job's adapters; `None` for full training.
    pub fn adapters(&self, coefficients: AdapterCoefficients) -> Option<Adapters> {
        let method = self.details.method.filter(|method| method.has_adapters())?;
        let (_, layers, hidden) = self.shape();
        let rank = self.details.rank.unwrap_or(USUAL_RANK);
        let parameters = (ADAPTER_WIDTHS * rank * layers * hidden).min(self.parameters.to_f64());
        Some(Adapters { rank, parameters, is_quantized: method == TrainingMethod::Qlora, coefficients })
    }
}

impl Adapters {
    /// The bytes of the frozen weights, which need no copy in a wider format.
    fn base_bytes(&self, job: &Layout) -> f64 {
        job.parameters * if self.is_quantized { QUANTIZED_BYTES } else { job.bytes_per_value() }
    }

    /// The bytes that one accelerator holds with `sequences` in a micro-batch: its share of the frozen weights, 16
    /// bytes for each adapter parameter with its gradient and optimizer state, and the activations.
    pub fn memory(&self, job: &Layout, cluster: &Cluster, sequences: f64, recompute: bool) -> f64 {
        let kept = if recompute { 2.0 } else { ACTIVATION_BYTES / 2.0 * job.bytes_per_value() };
        let activations = (kept * job.layers + self.coefficients.working_bytes) * job.hidden * job.sequence * sequences;
        (self.base_bytes(job) + 16.0 * self.parameters) / job.weight_shards(cluster) + activations / job.tensor
    }

    /// The bytes of frozen weights that one replica receives in a step. FSDP gathers them for each of the two passes.
    pub fn gathered_bytes(&self, job: &Layout) -> f64 {
        if job.strategy == Strategy::Fsdp { 2.0 * self.base_bytes(job) } else { 0.0 }
    }

    /// The time to dequantize the weights for one token, in FLOPs. Every expert is converted, whether used or not.
    pub fn dequantize_flops(&self, job: &Layout) -> f64 {
        if self.is_quantized { self.coefficients.dequantize_flops * job.parameters } else { 0.0 }
    }
}
