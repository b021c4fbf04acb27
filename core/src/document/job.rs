//! A training job, and what it runs on.

use crate::choice::apply;
use crate::figure::{Count, Fraction, Gb, Gbps, Kw, Positive};
use crate::record::{input, sourced};
use crate::speed::{FabricKind, Family, Precision, Strategy};

/// A training job. Only `parameters` is required; a usual value is inferred for the rest.
#[apply(sourced)]
#[shorthand = "use"]
pub struct Job {
    /// A catalog model, such as "llama-3.1-70b".
    #[key = "use"]
    pub based_on: Option<String>,
    /// Its id in a catalog.
    pub id: Option<String>,
    /// All the model's parameters.
    pub parameters: Option<Positive>,
    /// Those that one token uses, in a mixture of experts.
    pub active_parameters: Option<Positive>,
    /// Transformer layers.
    pub layers: Option<Count>,
    /// The model's width.
    pub hidden_size: Option<Count>,
    /// Tokens in a sequence.
    pub sequence_length: Option<Count>,
    /// The share of full attention that is computed, for sparse or windowed attention.
    pub attention_share: Option<Fraction>,
    /// Tokens in one step of the whole cluster.
    pub batch_tokens: Option<Positive>,
    /// BF16 unless given.
    pub precision: Option<Precision>,
    /// FSDP unless given, or 3D where either kind of parallelism is.
    pub strategy: Option<Strategy>,
    /// Accelerators that share each layer.
    pub tensor_parallel: Option<Count>,
    /// Stages.
    pub pipeline_parallel: Option<Count>,
    /// Whole layers are computed again in the backward pass.
    pub recompute: Option<bool>,
}

/// The catalog entry with that id.
impl From<&str> for Job {
    fn from(id: &str) -> Self {
        Self::new().based_on(id)
    }
}

/// The network between nodes.
#[apply(input)]
#[shorthand = "kind"]
pub struct Fabric {
    /// Which.
    #[field(required)]
    pub kind: Option<FabricKind>,
    /// A usual figure for the kind unless given.
    pub gbps_per_node: Option<Gbps>,
}

impl From<FabricKind> for Fabric {
    fn from(kind: FabricKind) -> Self {
        Self::new().kind(kind)
    }
}

/// A GPU or other accelerator.
#[apply(sourced)]
pub struct Accelerator {
    /// Such as "h100-sxm".
    #[field(required)]
    pub id: Option<String>,
    /// Absent where no training run of its kind is known.
    pub family: Option<Family>,
    /// Dense 16-bit TFLOPS.
    pub tflops: Option<Positive>,
    /// Dense FP8 TFLOPS.
    pub fp8_tflops: Option<Positive>,
    /// Its memory.
    pub memory: Option<Gb>,
    /// Its links to its neighbours, both directions summed.
    pub link_gbps: Option<Gbps>,
    /// Its rated power.
    pub power: Option<Kw>,
    /// The software that it runs, such as "cuda", "rocm" or "neuron". Work needs a port to move to another.
    pub platform: Option<String>,
}

/// One run of the job that was timed. It calibrates the model for every other cluster.
#[apply(input)]
pub struct Measurement {
    /// What it ran on; the workload's accelerator unless given.
    pub accelerator: Option<String>,
    /// How many.
    #[field(required)]
    pub gpus: Option<Count>,
    /// 8 unless given.
    pub gpus_per_node: Option<Count>,
    /// InfiniBand unless given.
    pub fabric: Option<Fabric>,
    /// Of the whole cluster.
    pub tokens_per_second: Option<Positive>,
    /// In place of `tokensPerSecond`.
    pub mfu: Option<Fraction>,
}
