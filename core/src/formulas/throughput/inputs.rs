//! What the speed model is told.

use crate::error::{Issues, report};
use crate::units::{Count, Fraction, Gb, Gbps, Kw, Positive, Stated};
use crate::wire::{Path, apply, at_most_one, choice, input, sourced};

/// The number format of the matrix multiplications.
#[apply(choice)]
pub enum Precision {
    Bf16 = "bf16",
    Fp16 = "fp16",
    Fp8 = "fp8",
}

/// How a job is spread over accelerators.
#[apply(choice)]
pub enum Strategy {
    /// Every accelerator holds all the weights.
    Ddp = "ddp",
    /// The weights are sharded.
    Fsdp = "fsdp",
    /// Tensor and pipeline parallelism, with replicas.
    ThreeD = "3d",
}

/// A training job. Only `parameters` is required; a usual value is inferred for the rest.
#[apply(sourced)]
#[shorthand = "use"]
pub struct Job {
    /// A catalog model, such as "llama-3.1-70b".
    #[field(key = "use")]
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

/// A kind of network between nodes.
#[apply(choice)]
pub enum FabricKind {
    Infiniband = "infiniband",
    Efa = "efa",
    Roce = "roce",
    Tcpx = "tcpx",
    /// Plain TCP.
    Ethernet = "ethernet",
    /// The links between TPUs.
    Ici = "ici",
}

/// The network between nodes.
#[apply(input)]
#[shorthand = "kind"]
pub struct Fabric {
    /// Which.
    #[field(required = true)]
    pub kind: Option<FabricKind>,
    /// A usual figure for the kind unless given.
    pub gbps_per_node: Option<Gbps>,
}

/// Accelerators that reach the same share of their peak.
#[apply(choice)]
pub enum Family {
    Ampere = "ampere",
    Hopper = "hopper",
    Blackwell = "blackwell",
    Instinct = "instinct",
    Trainium1 = "trainium1",
    Trainium2 = "trainium2",
    TpuV5 = "tpu-v5",
    TpuV6 = "tpu-v6",
}

/// A GPU or other accelerator.
#[apply(sourced)]
pub struct Accelerator {
    /// Such as "h100-sxm".
    #[field(required = true)]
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
}

/// One run of the job that was timed. It calibrates the model for every other cluster.
#[apply(input)]
pub struct Measurement {
    /// What it ran on; the workload's accelerator unless given.
    pub accelerator: Option<String>,
    /// How many.
    #[field(required = true)]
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

impl Job {
    pub(crate) fn check(&self, at: &Path, issues: &mut Issues) {
        if self.parameters.is_none() && self.based_on.is_none() {
            report!(issues, at.key("parameters"), "missing", "\"parameters\" is required, such as \"70B\"");
        } else if self.parameters.value() < 100_000u32.into() {
            report!(
                issues,
                at.key("parameters"),
                "out-of-range",
                "is too few for a model; did you mean \"{}B\"?",
                self.parameters.value()
            );
        }
        if self.active_parameters.value() > self.parameters.value() {
            report!(issues, at.key("activeParameters"), "out-of-range", "must be at most \"parameters\"");
        }
    }
}

impl Measurement {
    pub(crate) fn check(&mut self, at: &Path, issues: &mut Issues) {
        if !at_most_one(self, &["tokensPerSecond", "mfu"], at, issues) || self.mfu.value().is_zero() {
            report!(issues, at.key("tokensPerSecond"), "missing", "give \"tokensPerSecond\", or an \"mfu\" above zero");
        }
    }
}
