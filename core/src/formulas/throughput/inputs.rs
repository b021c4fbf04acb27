//! What the speed model is told.

use crate::choice::{apply, choice};
use crate::document::{Job, Measurement};
use crate::issue::{Code, Issues, Path, report};
use crate::record::at_most_one;
use crate::units::Stated;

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

impl Job {
    pub(crate) fn check(&self, at: &Path, issues: &mut Issues) {
        if self.parameters.is_none() && self.based_on.is_none() {
            report!(issues, at.key("parameters"), Code::Missing, "\"parameters\" is required, such as \"70B\"");
        } else if self.parameters.value() < 100_000u32.into() {
            report!(
                issues,
                at.key("parameters"),
                Code::OutOfRange,
                "is too few for a model; did you mean \"{}B\"?",
                self.parameters.value()
            );
        }
        if self.active_parameters.value() > self.parameters.value() {
            report!(issues, at.key("activeParameters"), Code::OutOfRange, "must be at most \"parameters\"");
        }
    }
}

impl Measurement {
    pub(crate) fn check(&mut self, at: &Path, issues: &mut Issues) {
        if !at_most_one(self, &["tokensPerSecond", "mfu"], at, issues) || self.mfu.value().is_zero() {
            report!(
                issues,
                at.key("tokensPerSecond"),
                Code::Missing,
                "give \"tokensPerSecond\", or an \"mfu\" above zero"
            );
        }
    }
}
