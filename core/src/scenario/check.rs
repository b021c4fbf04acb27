//! What no single figure can show to be wrong.

use super::facility::{check_charges, check_drivers};
use crate::formulas::throughput::MODEL_VERSION;

use crate::document::{
    Alternative, AlternativeKind, Driver, FinancingKind, Offer, Plan, PlanKind, Scenario, Traffic, Workload,
    WorkloadKind,
};
use crate::issue::{Code, Issues, Path, report};
use crate::record::{Items, Record, at_most_one};
use crate::units::{Currency, Dec, Stated};

const MOST_CHARGES: usize = 256;

impl Scenario {
    pub(super) fn check(&mut self, issues: &mut Issues) {
        for (path, stated, newest) in
            [("/version", &self.version, 1), ("/speedModel", &self.speed_model, MODEL_VERSION)]
        {
            if stated.value() > newest.into() {
                report!(issues, path, Code::UnknownVersion, "this release reads up to {newest}; upgrade gpucost");
            }
        }
        for (code, _) in self.exchange_rates.iter().flat_map(|rates| rates.iter()) {
            if Currency::parse(code).is_none() {
                report!(
                    issues,
                    Path::Start(&"/exchangeRates").key(code),
                    Code::UnknownKey,
                    "\"{code}\" is no ISO 4217 code, such as USD"
                );
            }
        }
        let mut absent = Workload::default();
        let workload = self.workload.as_mut().unwrap_or(&mut absent);
        workload.check(&Path::Start(&"/workload"), issues);
        if let Some(options) = &mut self.options {
            check_options(options, workload, false, &Path::Start(&"/options"), issues);
        }
        let counts_accelerators = workload.kind != Some(WorkloadKind::Inference) && workload.machines.is_none();
        let is_unstated = counts_accelerators && workload.accelerator.is_none();
        let first = self.reference_accelerator().unwrap_or_default();
        let mut named = self.options.items().iter().flat_map(Alternative::pieces).filter_map(Alternative::accelerator);
        if let Some(other) = named.find(|other| is_unstated && *other != first) {
            report!(
                issues,
                "/workload/accelerator",
                Code::Missing,
                "the options have {first} and {other}; say which \"accelerator\" the work is counted in"
            );
        }
        self.check_bridges(issues);
    }

    fn check_bridges(&self, issues: &mut Issues) {
        let options = self.options.items();
        for (index, option) in options.iter().enumerate() {
            let Some(name) = &option.bridge else { continue };
            let at = format!("/options/{index}/bridge");
            let bridge = issues.absorb(self.find_option(name, &at)).and_then(|index| options.get(index));
            if bridge.is_some_and(|bridge| bridge.offer.is_none() || bridge.is_committed() || bridge.bridge.is_some()) {
                report!(
                    issues,
                    at,
                    Code::NotApplicable,
                    "a bridge must be rented on demand or on spot, and have no bridge itself"
                );
            }
        }
    }
}

impl Workload {
    fn check(&mut self, at: &Path, issues: &mut Issues) {
        let kind = self.shape_of_work();
        if matches!(kind, WorkloadKind::Steady | WorkloadKind::Training)
            && !at_most_one(self, &["gpus", "machines"], at, issues)
        {
            report!(issues, at.key("gpus"), Code::Missing, "\"gpus\" is required");
        }
        if kind == WorkloadKind::Training {
            if self.gpus.value().is_zero() {
                report!(issues, at.key("gpus"), Code::OutOfRange, "must be above zero");
            }
            if !at_most_one(self, &["duration", "tokens"], at, issues) {
                report!(
                    issues,
                    at.key("duration"),
                    Code::Missing,
                    "give a \"duration\", or a \"job\" and its \"tokens\""
                );
            }
        }
        match &self.job {
            Some(job) => job.check(&at.key("job"), issues),
            None if self.tokens.is_some() || self.measured.is_some() => {
                report!(
                    issues,
                    at.key("job"),
                    Code::Missing,
                    "\"tokens\" and \"measured\" need a \"job\", such as {{\"parameters\": \"70B\"}}"
                );
            }
            None => {}
        }
        if let Some(measured) = &mut self.measured {
            measured.check(&at.key("measured"), issues);
        }
        if self.hourly_gpus.as_ref().is_some_and(Vec::is_empty) {
            report!(issues, at.key("hourlyGpus"), Code::Missing, "give at least one hour");
        }
        if self.peak_requests_per_second.value() < self.requests_per_second.value() {
            report!(issues, at.key("peakRequestsPerSecond"), Code::OutOfRange, "must be at least the mean");
        }
        if self.data_stall.value() == Dec::ONE {
            report!(issues, at.key("dataStall"), Code::OutOfRange, "must be below 100%");
        }
    }
}

fn check_options(options: &mut [Alternative], workload: &Workload, are_parts: bool, at: &Path, issues: &mut Issues) {
    if options.is_empty() {
        report!(issues, at, Code::Missing, "give at least one, such as {{\"offer\": \"aws/p5.48xlarge\"}}");
    }
    let mut names: Vec<String> = Vec::new();
    for (index, option) in options.iter_mut().enumerate() {
        let at = at.index(index);
        if names.iter().any(|name| name == option.title()) {
            report!(
                issues,
                at.key("name"),
                Code::Duplicate,
                "another is called \"{}\"; give each its own name",
                option.title()
            );
        }
        names.push(option.title().into());
        option.check(workload, &at, issues);
        let misplaced: &[&str] =
            if are_parts { &["parts", "leadTime", "migration", "bridge", "moveIn", "moveOut"] } else { &["share"] };
        refuse_keys(
            option,
            misplaced,
            if are_parts { "belongs on the mix, not on a part" } else { "belongs on a part of a mix" },
            &at,
            issues,
        );
    }
}

fn refuse_keys(record: &mut dyn Record, keys: &[&str], reason: &str, at: &Path, issues: &mut Issues) {
    for key in keys.iter().filter(|key| record.has(key)) {
        report!(issues, at.key(key), Code::NotApplicable, "{reason}");
    }
}

impl Alternative {
    fn check(&mut self, workload: &Workload, at: &Path, issues: &mut Issues) {
        if self.kind.is_none() {
            report!(issues, at, Code::Missing, "give a \"server\" to own, an \"offer\" to rent, or \"parts\" to mix");
        }
        at_most_one(self, &["residualValue", "residualShare"], at, issues);
        at_most_one(self, &["speed", "mfu", "tokensPerSecondPerNode"], at, issues);
        check_charges(&mut self.charges, at, issues);
        if let Some(server) = &mut self.server
            && !server.check(&at.key("server"), issues)
            && server.based_on.is_none()
        {
            report!(
                issues,
                at.key("server").key("price"),
                Code::Missing,
                "give \"price\" or \"pricePerGpu\": an unknown price is never zero"
            );
        }
        if let Some(card) = &mut self.facility {
            card.check(&at.key("facility"), issues);
        }
        if let Some((plan, offer)) = self.plan.as_mut().zip(self.offer.as_mut()) {
            plan.check(offer, at, issues);
        }
        if let Some(failures) = &self.failures {
            failures.check(&at.key("failures"), issues);
        }
        for (key, is_impossible) in [
            ("mfu", self.mfu.value().is_zero()),
            ("utilization", self.utilization.value().is_zero()),
            ("overhead", self.overhead.value() == Dec::ONE),
        ] {
            if is_impossible {
                report!(issues, at.key(key), Code::OutOfRange, "leaves no time for the work");
            }
        }
        if self.gpus_per_node().is_zero() && workload.machines.is_none() {
            report!(
                issues,
                at.key(self.machine_key()).key("gpus"),
                Code::OutOfRange,
                "must be above zero, unless the workload counts \"machines\""
            );
        }
        if let Some(lease) = self.financing.as_ref().filter(|financing| financing.kind == Some(FinancingKind::Lease))
            && self.life_months.is_some_and(|life| life.value() != lease.months.value())
        {
            report!(
                issues,
                at.key("lifeMonths"),
                Code::Conflict,
                "leased hardware goes back when the lease ends; leave this out"
            );
        }
        if self.lease().is_some() && self.sell_unneeded == Some(true) {
            report!(issues, at.key("sellUnneeded"), Code::Conflict, "leased servers cannot be sold; leave this out");
        }
        let lists = self.charge_lists();
        if lists.iter().map(|(_, charges)| charges.len()).sum::<usize>() > MOST_CHARGES {
            report!(issues, at.key("charges"), Code::Limit, "the limit is {MOST_CHARGES} charges an option");
        }
        check_drivers(&lists, self.server.as_ref(), self.facility.as_ref(), self.selections.as_ref(), at, issues);
        self.check_against(workload, at, issues);
        if self.kind == Some(AlternativeKind::Mix) {
            self.check_mix(workload, at, issues);
        }
    }

    fn check_against(&mut self, workload: &Workload, at: &Path, issues: &mut Issues) {
        let kind = workload.shape_of_work();
        if kind == WorkloadKind::Training {
            refuse_keys(self, &["bridge", "migration"], "a training run waits; it has no bridge", at, issues);
        } else {
            refuse_keys(
                self,
                &["utilization"],
                "is for training runs; other work states /workload/utilization",
                at,
                issues,
            );
        }
        if kind == WorkloadKind::Inference {
            refuse_keys(self, &["mfu", "job"], "is for training; give \"tokensPerSecondPerNode\"", at, issues);
            if self.tokens_per_second_per_node.is_none() && self.parts.is_none() && workload.model.is_none() {
                report!(
                    issues,
                    at.key("tokensPerSecondPerNode"),
                    Code::Missing,
                    "give a measured rate, or name the workload's \"model\" for a published one; none is guessed"
                );
            }
        } else if workload.job.is_none() {
            refuse_keys(self, &["job", "tokensPerSecondPerNode"], "needs the workload's \"job\"", at, issues);
        }
        for (key, charges) in self.charge_lists() {
            for (index, charge) in charges.iter().enumerate() {
                let needs = match charge.traffic {
                    Some(Traffic::Dataset) if workload.dataset.is_none() => "a training workload with a \"dataset\"",
                    Some(Traffic::Gradients) if workload.job.is_none() || self.zones.is_none() => {
                        "the workload's \"job\" and the option's \"zones\""
                    }
                    _ if charge.checkpoints.is_some() && workload.job.is_none() => {
                        "the workload's \"job\", for their size"
                    }
                    _ => continue,
                };
                report!(
                    issues,
                    format_args!("{at}/{key}/{index}"),
                    Code::Missing,
                    "\"{}\" needs {needs}",
                    charge.title()
                );
            }
        }
    }

    fn check_mix(&mut self, workload: &Workload, at: &Path, issues: &mut Issues) {
        if !matches!(workload.shape_of_work(), WorkloadKind::Steady | WorkloadKind::Trace) {
            report!(
                issues,
                at,
                Code::NotApplicable,
                "a mix takes steady or trace work; one training run or service is never spread over it"
            );
        }
        for (index, charge) in self.charges.items().iter().enumerate() {
            let is_fixed = matches!(
                charge.counts(),
                None | Some(
                    Driver::Once
                        | Driver::Month
                        | Driver::Year
                        | Driver::Hour
                        | Driver::Gb
                        | Driver::GbMonth
                        | Driver::MbpsMonth
                )
            );
            if !is_fixed
                || charge.of.is_some()
                || charge.repeats_on_nodes()
                || charge.when.is_some()
                || charge.traffic.is_some()
                || charge.checkpoints.is_some()
            {
                report!(
                    issues,
                    at.key("charges").index(index),
                    Code::NotApplicable,
                    "depends on a part's nodes or bill; put it on that part"
                );
            }
        }
        let at = at.key("parts");
        let Some(parts) = &mut self.parts else { return };
        check_options(parts, workload, true, &at, issues);
        let (mut unsized_parts, mut is_shared) = (0, false);
        for (index, part) in parts.iter().enumerate() {
            unsized_parts += usize::from(part.holds_nodes() && part.nodes.is_none());
            if part.holds_nodes() && part.nodes.is_none() && unsized_parts > 2 {
                report!(
                    issues,
                    at.index(index).key("nodes"),
                    Code::Missing,
                    "at most two committed parts are sized; give this one's \"nodes\""
                );
            }
            is_shared |= part.share.is_some();
            if is_shared && (part.holds_nodes() || part.nodes.is_some()) {
                report!(
                    issues,
                    at.index(index),
                    Code::NotApplicable,
                    "a part with a \"share\", and those after it, must be pay-as-you-go with no \"nodes\""
                );
            }
        }
    }
}

impl Plan {
    /// `at` is the option.
    fn check(&mut self, offer: &mut Offer, at: &Path, issues: &mut Issues) {
        let has_list_price = at_most_one(offer, &["hourly", "perGpuHour", "monthly"], &at.key("offer"), issues);
        let (offer_at, at) = (at.key("offer"), at.key("plan"));
        let has_price = at_most_one(self, Plan::PRICE_KEYS, &at, issues) || self.upfront.is_some();
        if let Some(interruptions) = &self.interruptions {
            interruptions.check(&at.key("interruptions"), issues);
        }
        let mut start = Dec::ZERO;
        for (index, band) in self.sustained_use.items().iter().enumerate() {
            if band.up_to.value() <= start {
                report!(
                    issues,
                    at.key("sustainedUse").index(index),
                    Code::OutOfRange,
                    "must end after the band before"
                );
            }
            start = band.up_to.value();
        }
        let Some(kind) = self.kind.filter(|_| offer.based_on.is_none()) else { return };
        let name = offer.id.as_deref().unwrap_or("this offer");
        if !has_list_price && (kind == PlanKind::OnDemand || self.discount.is_some()) {
            report!(
                issues,
                offer_at.key("hourly"),
                Code::Missing,
                "no on-demand price is known for {name}; give \"hourly\", or choose another plan or region"
            );
        } else if kind == PlanKind::SavingsPlan && !has_price {
            report!(
                issues,
                at.key("discount"),
                Code::Missing,
                "give its \"discount\", or the \"scope\" of a plan that {name} has for that term"
            );
        } else if kind != PlanKind::OnDemand && !has_price {
            report!(
                issues,
                at,
                Code::Missing,
                "no such {} price is known for {name}; give the plan's \"hourly\"",
                kind.as_str()
            );
        }
        if kind == PlanKind::SavingsPlan && self.discount.value() == Dec::ONE {
            report!(issues, at.key("discount"), Code::OutOfRange, "must be below 100%");
        }
    }
}
