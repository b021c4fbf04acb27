//! How fast a job trains on one cluster.

use rust_decimal::Decimal;

use crate::formulas::throughput::{Cluster, Coefficients, Layout};
use crate::ledger::pace::{USUAL_GPUS_PER_NODE, cluster_of};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{Accelerator, Fabric, Job, Measurement, Strategy};
use crate::issue::{Code, Issue, Issues, Path, Result, refuse, report};
use crate::record::{Conventions, Draft, Value, input, output, settle};
use crate::resolve::{Resolver, Unknown};
use crate::units::{Count, Currency, Dec, Fraction, Positive, Stated};

/// What `throughput` takes.
#[apply(input)]
pub struct ThroughputRequest {
    /// What is trained.
    #[field(required)]
    pub job: Option<Job>,
    /// A catalog id, such as "h100-sxm".
    #[field(required)]
    pub accelerator: Option<String>,
    /// How many.
    #[field(required)]
    pub gpus: Option<Count>,
    /// 8 unless given.
    pub gpus_per_node: Option<Count>,
    /// InfiniBand at 400 Gbps a GPU unless given.
    pub fabric: Option<Fabric>,
    /// The share of the time that Kubernetes, a scheduler or the data loader takes.
    pub overhead: Option<Fraction>,
    /// One timed run of the job, which calibrates the prediction.
    pub measured: Option<Measurement>,
}

/// A prediction, at steady state, before failures and checkpoints.
#[apply(output)]
pub struct Throughput {
    /// Of the whole cluster.
    pub tokens_per_second: Decimal,
    /// Model FLOPs, with full attention and no recomputation, over the dense 16-bit peak.
    pub mfu: Decimal,
    /// The share of a step that is spent waiting for other accelerators.
    pub communication_share: Decimal,
    /// With `high`, bounds `tokensPerSecond` 8 times in 10.
    pub low: Decimal,
    /// See `low`.
    pub high: Decimal,
    /// The job with what was inferred written out.
    pub job: Job,
    /// What was inferred, and what could mislead.
    pub warnings: Vec<Issue>,
}

/// Predicts the tokens a second of a training job.
///
/// ```
/// use gpucost::{Job, ThroughputRequest};
/// let request = ThroughputRequest::new().job(Job::new().based_on("llama-3.1-70b")).accelerator("h100-sxm").gpus(256);
/// let predicted = gpucost::throughput(&request)?;
/// assert!(predicted.low < predicted.tokens_per_second && predicted.tokens_per_second < predicted.high);
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn throughput(request: &ThroughputRequest) -> Result<Throughput> {
    throughput_with(request, &Catalog::built_in())
}

/// [`throughput`], on another catalog.
pub fn throughput_with(request: &ThroughputRequest, catalog: &Catalog) -> Result<Throughput> {
    run(Draft::of(request), catalog)
}

/// A request with its accelerators looked up.
pub struct Trial {
    request: ThroughputRequest,
    accelerators: Vec<Accelerator>,
    cluster: Cluster,
    layout: Layout,
}

impl Trial {
    fn load(draft: Draft<ThroughputRequest>, catalog: &Catalog) -> Result<Trial> {
        let (Draft { value: mut request, mut issues }, at) = (draft, Path::ROOT);
        let mut resolver = Resolver::new(catalog, &mut issues);
        resolver.job(&mut request.job, &at);
        resolver.accelerator(&mut request.accelerator, Unknown::Refused, &at);
        if let Some(measured) = &mut request.measured {
            resolver.accelerator(&mut measured.accelerator, Unknown::Refused, &at.key("measured"));
            measured.check(&at.key("measured"), resolver.issues);
        }
        let accelerators = resolver.accelerators;
        settle(request.shape(), &at, &Conventions::alone(Currency::USD), &mut issues);
        let job = request.job.get_or_insert_default();
        job.check(&at.key("job"), &mut issues);
        issues.finish()?;
        let node_size = request.gpus_per_node.value_or(USUAL_GPUS_PER_NODE);
        let cluster = cluster_of(
            accelerators.first(),
            request.gpus.value(),
            node_size,
            request.fabric.as_ref(),
            &at.key("accelerator"),
        )?;
        Ok(Trial { layout: Layout::new(job, None, &cluster), request, accelerators, cluster })
    }

    /// For the program that fits the model.
    #[cfg(feature = "fit")]
    pub fn new(request: &ThroughputRequest) -> Result<Trial> {
        Trial::load(Draft::of(request), &Catalog::built_in())
    }

    /// Tokens a second under those coefficients.
    #[cfg(feature = "fit")]
    pub fn predict(&self, model: &Coefficients) -> f64 {
        model.predict(&self.layout, &self.cluster).tokens_per_second
    }

    /// Tokens a second at that MFU.
    pub fn at_mfu(&self, mfu: f64) -> f64 {
        mfu * self.cluster.peak * self.cluster.gpus / self.layout.model_flops()
    }
}

pub(crate) fn run(draft: Draft<ThroughputRequest>, catalog: &Catalog) -> Result<Throughput> {
    let (trial, model) = (Trial::load(draft, catalog)?, &Coefficients::FITTED);
    let full_speed = trial.at_mfu(1.0);
    let Trial { request, accelerators, cluster, layout } = trial;
    let (mut job, predicted) = (request.job.unwrap_or_default(), model.predict(&layout, &cluster));
    let mut rate = predicted.tokens_per_second * request.overhead.or_zero().complement().to_f64();
    if let Some(run) = &request.measured {
        let timed = cluster_of(
            accelerators.last(),
            run.gpus.value(),
            run.node_size(),
            run.fabric.as_ref(),
            &Path::Start(&"/measured"),
        )?;
        let timed_layout = Layout::new(&job, None, &timed);
        rate *= run.tokens_per_gpu_second(&timed_layout, &timed).to_f64() * timed.gpus
            / model.predict(&timed_layout, &timed).tokens_per_second;
    }
    if !Dec::from_f64(rate).is_within_limit() {
        refuse!("/job", Code::OutOfRange, "no speed can be modelled from these figures");
    }
    let mut warnings = Issues::default();
    write_out(&mut job, &layout, &mut warnings);
    predicted.warn(&layout, &cluster, &Path::Start(&"/job"), &mut warnings);
    let ([low, high], figure) = (model.range, |value: f64| Dec::from_f64(value).figure());
    Ok(Throughput {
        tokens_per_second: figure(rate),
        mfu: figure(rate / full_speed),
        communication_share: Dec::from_f64(predicted.communication_share).round(12).figure(),
        low: figure(rate * low),
        high: figure(rate * high),
        job,
        warnings: warnings.0,
    })
}

fn write_out(job: &mut Job, layout: &Layout, warnings: &mut Issues) {
    let mut inferred = String::new();
    let mut note = |key: &str, value: &dyn std::fmt::Display| inferred += &format!(", {key} {value}");
    let is_split = layout.strategy == Strategy::ThreeD;
    for (key, field, value, matters) in [
        ("layers", &mut job.layers, layout.layers, true),
        ("hiddenSize", &mut job.hidden_size, layout.hidden, true),
        ("sequenceLength", &mut job.sequence_length, layout.sequence, true),
        ("tensorParallel", &mut job.tensor_parallel, layout.tensor, is_split),
        ("pipelineParallel", &mut job.pipeline_parallel, layout.stages, is_split),
    ] {
        if field.is_none() && matters {
            note(key, &field.insert(Count::of(Dec::from_f64(value))).value());
        }
    }
    if job.batch_tokens.is_none() {
        note("batchTokens", &job.batch_tokens.insert(Positive::of(Dec::from_f64(layout.batch))).value());
    }
    if job.strategy.is_none() {
        note("strategy", &job.strategy.insert(layout.strategy).as_str());
    }
    if let Some(list) = inferred.strip_prefix(", ") {
        report!(warnings, "/job", Code::Inferred, "usual values were inferred: {list}");
    }
}
