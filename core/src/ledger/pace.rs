//! How much work an option's accelerators do in an hour.

use super::usage::SideEffects;
use crate::formulas::goodput::{NEVER_FINISHES, NEVER_FINISHES_MESSAGE, Risk};
use crate::formulas::throughput::{Cluster, Coefficients, Layout};

use crate::document::{Accelerator, Alternative, Fabric, Job, Measurement, Scenario, Workload, WorkloadKind};
use crate::issue::{Code, Issues, Path, Result, refuse};
use crate::units::{Count, Dec, Positive, Stated};

pub(crate) const USUAL_GPUS_PER_NODE: Dec = Dec::int(8);
/// Gives an `mfu` its meaning when the workload has no job.
const TYPICAL_PARAMETERS: Dec = Dec::int(70_000_000_000);
const MODEL: &Coefficients = &Coefficients::FITTED;

#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub speed: Dec,
    pub goodput: Dec,
    /// Of one accelerator, while it runs; undefined without a job.
    pub tokens_per_second: Dec,
    pub interruptions_per_hour: Dec,
    pub side_effects: SideEffects,
    /// False where the model finds too little memory for the job.
    pub fits: bool,
}

impl Pace {
    pub fn net(&self) -> Dec {
        self.speed * self.goodput
    }
}

/// An option, or a part of a mix, running a job on so many accelerators.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub scenario: &'a Scenario,
    pub workload: &'a Workload,
    pub option: &'a Alternative,
    /// The mix that it is part of, or itself.
    pub whole: &'a Alternative,
    /// The job's size at speed 1.
    pub reference_gpus: Dec,
    pub gpus: Dec,
    pub at: &'a Path<'a>,
}

impl Runner<'_> {
    /// The model's warnings go to `warnings`, where that is given.
    pub fn pace(&self, warnings: Option<&mut Issues>) -> Result<Pace> {
        let (option, at) = (self.option, self.at);
        let (mut side_effects, mut fits) = (SideEffects::default(), true);
        let (speed, tokens_per_second) = self.speed(&mut side_effects, &mut fits, warnings)?;
        let overhead = option.overhead.or(self.whole.overhead).or_zero().complement();
        let failures = option.failures.as_ref().or(self.whole.failures.as_ref());
        let spot = option.plan.as_ref().and_then(|plan| plan.interruptions.as_ref());
        let (mut goodput, mut interruptions_per_hour) = (Dec::ONE, Dec::ZERO);
        if failures.or(spot).is_some() {
            let risk = Risk::of(&[failures, spot], self.gpus, option.spare_nodes.count_or(0));
            (goodput, interruptions_per_hour) = (risk.best().0, Dec::from_f64(risk.rate));
        }
        if goodput < NEVER_FINISHES {
            refuse!(
                at.key(if failures.is_some() { "failures" } else { "plan" }),
                Code::NeverFinishes,
                "{NEVER_FINISHES_MESSAGE}"
            );
        }
        if !speed.is_positive() {
            refuse!(
                at.key("speed"),
                Code::OutOfRange,
                "no speed can be modelled from these figures; check the job, or state \"speed\""
            );
        }
        side_effects.gradient_gb = side_effects.gradient_gb * tokens_per_second * overhead * goodput;
        Ok(Pace {
            speed: speed * overhead,
            goodput,
            tokens_per_second: tokens_per_second * overhead,
            interruptions_per_hour,
            side_effects,
            fits,
        })
    }

    fn speed(
        &self,
        side_effects: &mut SideEffects,
        fits: &mut bool,
        warnings: Option<&mut Issues>,
    ) -> Result<(Dec, Dec)> {
        let (option, workload) = (self.option, self.workload);
        let stated = option
            .speed
            .or(self.whole.speed.filter(|_| option.mfu.is_none() && option.tokens_per_second_per_node.is_none()))
            .value();
        if workload.kind == Some(WorkloadKind::Inference) || workload.machines.is_some() {
            return Ok((stated.or(Dec::ONE), Dec::UNDEFINED));
        }
        let reference = self.scenario.reference_accelerator();
        let own = option.accelerator().or(reference);
        let typical;
        let job = match &workload.job {
            Some(job) => job,
            None if option.mfu.is_some() => {
                typical = Job::new().parameters(Positive::of(TYPICAL_PARAMETERS));
                &typical
            }
            None if stated.is_defined() || own == reference => {
                return Ok((self.after_stalls(stated.or(Dec::ONE)), Dec::UNDEFINED));
            }
            None => {
                let rate = |id| {
                    self.cluster(id, Dec::ONE, Dec::ONE, None).map(|one| one.peak * MODEL.efficiency_of(one.family))
                };
                return Ok((self.after_stalls(Dec::from_f64(rate(own)? / rate(reference)?)), Dec::UNDEFINED));
            }
        };
        let measured = option.tokens_per_second_per_node.value() / option.gpus_per_node();
        if reference.is_none()
            && option.mfu.is_none()
            && (measured.is_defined() == workload.tokens.is_some())
            && option.fabric().is_none()
        {
            // No accelerator is named, and none is needed: the speed is stated, or the tokens' rate is.
            side_effects.parameters = job.parameters.value() / (self.gpus / option.gpus_per_node()).ceil();
            return Ok((self.after_stalls(stated.or(Dec::ONE)), measured));
        }

        let baseline =
            self.rate_on(job, None, &self.cluster(reference, self.reference_gpus, USUAL_GPUS_PER_NODE, None)?);
        let unit_rate = match &workload.measured {
            Some(run) => {
                let cluster = self.cluster(
                    run.accelerator.as_deref().or(reference),
                    run.gpus.value(),
                    run.node_size(),
                    run.fabric.as_ref(),
                )?;
                run.tokens_per_gpu_second(&Layout::new(job, None, &cluster), &cluster)
                    / self.after_stalls(self.rate_on(job, None, &cluster) / baseline)
            }
            None => baseline * workload.data_stall.or_zero().complement(),
        };
        let host = option.offer.as_ref().and_then(|offer| offer.gpus_per_host);
        let node_size =
            if option.fabric().is_some() { host.value_or(option.gpus_per_node()) } else { USUAL_GPUS_PER_NODE };
        let is_modelled = !stated.is_defined() && !measured.is_defined();
        let cluster = self.cluster(if is_modelled { own } else { reference }, self.gpus, node_size, option.fabric())?;
        let layout = Layout::new(job, option.job.as_ref(), &cluster);
        let measured = measured.or(option.mfu.value() * Dec::from_f64(cluster.peak / layout.model_flops()));
        *fits = !is_modelled || layout.fits(&cluster);
        if let Some(warnings) = warnings.filter(|_| is_modelled && option.mfu.is_none()) {
            MODEL.predict(&layout, &cluster).warn(&layout, &cluster, self.at, warnings);
        }
        // Each zone sends its share of the model to each of the others.
        let gb_per_token = layout.exchanged_bytes() / layout.batch / f64::from(1 << 30);
        side_effects.gradient_gb =
            Dec::from_f64(gb_per_token * 3600.0) * (option.zones.or_one() - Dec::ONE) * option.gpus_per_node();
        side_effects.parameters = Dec::from_f64(layout.parameters) / (self.gpus / option.gpus_per_node()).ceil();
        if measured.is_defined() {
            return Ok(((measured / unit_rate).significant(12), measured));
        }
        let speed = self.after_stalls(stated.or(self.rate_on(job, option.job.as_ref(), &cluster) / baseline));
        Ok((speed, speed * unit_rate))
    }

    /// Only the time that is not spent waiting for data gets shorter.
    fn after_stalls(&self, speed: Dec) -> Dec {
        let stall = self.workload.data_stall.or_zero();
        if stall.is_zero() && speed.is_one() {
            speed
        } else {
            (speed / (stall.complement() + stall * speed)).significant(12)
        }
    }

    fn rate_on(&self, job: &Job, own: Option<&Job>, cluster: &Cluster) -> Dec {
        Dec::from_f64(MODEL.predict(&Layout::new(job, own, cluster), cluster).tokens_per_second / cluster.gpus)
    }

    fn cluster(&self, id: Option<&str>, gpus: Dec, gpus_per_node: Dec, fabric: Option<&Fabric>) -> Result<Cluster> {
        let Some(id) = id else {
            refuse!(
                "/workload/accelerator",
                Code::Missing,
                "modelling a job needs the \"accelerator\", such as \"h100-sxm\""
            )
        };
        cluster_of(self.scenario.accelerator(id), gpus, gpus_per_node, fabric, self.at)
    }
}

pub(crate) fn cluster_of(
    accelerator: Option<&Accelerator>,
    gpus: Dec,
    gpus_per_node: Dec,
    fabric: Option<&Fabric>,
    at: &Path,
) -> Result<Cluster> {
    match accelerator.and_then(|known| Cluster::new(known, gpus, gpus_per_node, fabric)) {
        Some(cluster) => Ok(cluster),
        None => {
            let id = accelerator.and_then(|known| known.id.as_deref()).unwrap_or_default();
            refuse!(
                at,
                Code::UnknownSpeed,
                "the TFLOPS of {id} are not known; state the option's \"speed\", or describe it under \"accelerators\""
            )
        }
    }
}

impl Measurement {
    pub(crate) fn node_size(&self) -> Dec {
        self.gpus_per_node.unwrap_or(Count::of(USUAL_GPUS_PER_NODE)).value()
    }

    pub(crate) fn tokens_per_gpu_second(&self, layout: &Layout, cluster: &Cluster) -> Dec {
        (self.tokens_per_second.value() / self.gpus.value())
            .or(self.mfu.value() * Dec::from_f64(cluster.peak / layout.model_flops()))
    }
}
