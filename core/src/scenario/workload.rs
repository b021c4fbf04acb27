//! The work to be done.

use crate::formulas::throughput::{Job, Measurement};
use crate::units::{Change, Count, Fraction, Gb, Gpus, Hours, Months, Num, Positive};
use crate::wire::{apply, choice, input};

/// The shape of the work.
#[apply(choice)]
pub enum WorkloadKind {
    /// All the GPUs, for a share of the hours.
    Steady = "steady",
    /// Every month behaves as a trace does on average.
    Trace = "trace",
    Training = "training",
    Inference = "inference",
}

/// Work that stops or shrinks.
#[apply(input)]
pub struct Shrink {
    /// The first month with less work.
    #[field(required = true)]
    pub month: Option<Months>,
    /// The share of the work that is left.
    #[field(default = "0")]
    pub share: Option<Fraction>,
}

/// The work that every option has to do.
#[apply(input)]
pub struct Workload {
    /// Told by the other keys unless given.
    pub kind: Option<WorkloadKind>,
    /// What `gpus` counts, such as "h100-sxm"; required when the options' accelerators differ.
    pub accelerator: Option<String>,
    /// How many accelerators.
    #[field(only = "steady training")]
    pub gpus: Option<Gpus>,
    /// In place of `gpus`, for work on CPUs: how many machines.
    #[field(only = "steady training")]
    pub machines: Option<Count>,
    /// The share of the hours in which they are all busy.
    #[field(only = "steady", default = "1")]
    pub utilization: Option<Fraction>,
    /// Accelerators in use, hour by hour.
    #[field(only = "trace", required = true, most = 87_672)]
    pub hourly_gpus: Option<Vec<Num>>,
    /// The change in demand each 12 months.
    #[field(only = "steady trace inference")]
    pub growth: Option<Change>,
    /// Less work from some month on.
    #[field(only = "steady trace inference")]
    pub shrink: Option<Shrink>,
    /// The (typical) training job, from which each option's speed is modelled.
    #[field(only = "steady trace training")]
    pub job: Option<Job>,
    /// The size of that job; the whole cluster unless given.
    #[field(only = "steady trace")]
    pub job_gpus: Option<Count>,
    /// One timed run of the job, which calibrates every option.
    #[field(only = "steady trace training")]
    pub measured: Option<Measurement>,
    /// The share of the time, at speed 1, that is spent waiting for data. A faster accelerator does not shorten it.
    #[field(only = "steady trace training")]
    pub data_stall: Option<Fraction>,
    /// Of one run, at speed 1.
    #[field(only = "training")]
    pub duration: Option<Hours>,
    /// Of one run, over all its epochs; with `job`, in place of `duration`.
    #[field(only = "training")]
    pub tokens: Option<Positive>,
    /// Passes over the data in one run.
    #[field(only = "training")]
    pub epochs: Option<Positive>,
    /// Runs, one after another.
    #[field(only = "training", default = "1")]
    pub runs: Option<Count>,
    /// Hours for which the nodes are held between two runs.
    #[field(only = "training")]
    pub idle_between_runs: Option<Hours>,
    /// The time by which every run must be done. Each option takes the fewest nodes that meet it.
    #[field(only = "training")]
    pub deadline: Option<Hours>,
    /// The size of the training data, for a charge on `traffic: "dataset"`.
    #[field(only = "training")]
    pub dataset: Option<Gb>,
    /// The mean.
    #[field(only = "inference", required = true)]
    pub requests_per_second: Option<Num>,
    /// The mean unless given.
    #[field(only = "inference")]
    pub peak_requests_per_second: Option<Num>,
    /// Counted as the rate counts them: published rates count generated tokens.
    #[field(only = "inference", required = true)]
    pub tokens_per_request: Option<Positive>,
    /// A model with published serving rates, such as "llama-3.3-70b".
    #[field(only = "inference")]
    pub model: Option<String>,
    /// Tokens read for each request, to choose among those rates.
    #[field(only = "inference")]
    pub prompt_tokens: Option<Positive>,
    /// A month, or a run for training.
    pub egress: Option<Gb>,
    /// Held throughout.
    pub storage: Option<Gb>,
}

impl Workload {
    pub(crate) fn shape_of_work(&self) -> WorkloadKind {
        self.kind.unwrap_or(if self.hourly_gpus.is_some() {
            WorkloadKind::Trace
        } else if self.duration.is_some() || self.tokens.is_some() {
            WorkloadKind::Training
        } else if self.requests_per_second.is_some() {
            WorkloadKind::Inference
        } else {
            WorkloadKind::Steady
        })
    }
}
