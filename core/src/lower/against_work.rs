//! Whether an option's keys suit the workload.

use super::Lowering;
use crate::document::{Alternative, Charge, WorkloadKind};
use crate::issue::{Code, Path, report};
use crate::model::{Driver, Traffic};
use crate::record::stated;

impl Lowering<'_> {
    pub(super) fn check_against_work(&mut self, option: &Alternative, at: &Path) {
        let workload = self.workload;
        let kind = workload.shape_of_work();
        if kind == WorkloadKind::Training {
            self.refuse(&stated!(option: bridge, migration), "a training run waits; it has no bridge", at);
        } else {
            self.refuse(
                &stated!(option: utilization),
                "is for training runs; other work states /workload/utilization",
                at,
            );
        }
        if kind == WorkloadKind::Inference {
            self.refuse(&stated!(option: mfu, job), "is for training; give \"tokensPerSecondPerNode\"", at);
            if option.tokens_per_second_per_node.is_none() && option.parts.is_none() && workload.model.is_none() {
                let remedy =
                    "give a measured rate, or name the workload's \"model\" for a published one; none is guessed";
                report!(self.issues, at.key("tokensPerSecondPerNode"), Code::Missing, "{remedy}");
            }
        } else if workload.job.is_none() {
            self.refuse(&stated!(option: job, tokens_per_second_per_node), "needs the workload's \"job\"", at);
        }
        for (key, charges) in option.charge_lists() {
            for (index, charge) in charges.iter().enumerate() {
                if let Some(needs) = self.what_is_lacking(charge, option) {
                    let name = charge.title();
                    report!(self.issues, format_args!("{at}/{key}/{index}"), Code::Missing, "\"{name}\" needs {needs}");
                }
            }
        }
    }

    fn what_is_lacking(&self, charge: &Charge, option: &Alternative) -> Option<&'static str> {
        let has_job = self.workload.job.is_some();
        match charge.traffic {
            Some(Traffic::Dataset) if self.workload.dataset.is_none() => Some("a training workload with a \"dataset\""),
            Some(Traffic::Gradients) if !has_job || option.zones.is_none() => {
                Some("the workload's \"job\" and the option's \"zones\"")
            }
            _ if charge.checkpoints.is_some() && !has_job => Some("the workload's \"job\", for their size"),
            _ if charge.counts() == Some(Driver::Failure) && option.failures.is_none() => {
                Some("\"failures\" beside it")
            }
            _ => None,
        }
    }
}
