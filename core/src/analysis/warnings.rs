//! What could mislead a reader of a comparison.

use crate::ledger::evaluate::{Context, Outcome, SizedPart};

use crate::document::{Alternative, Charge, Driver, FabricKind, PlanKind, WorkloadKind};
use crate::issue::{Code, Issues, Path, report};
use crate::units::{Currency, Dec, Stated};

/// The catalog's extremes with a wide margin, in USD or kW for one accelerator. A figure outside is likely a slip.
const PLAUSIBLE_PRICE: (Dec, Dec) = (Dec::int(1000), Dec::int(150_000));
const PLAUSIBLE_HOURLY: (Dec, Dec) = (Dec::scaled(1, 1), Dec::int(40));
const PLAUSIBLE_POWER: (Dec, Dec) = (Dec::scaled(5, 2), Dec::int(4));
const PLAUSIBLE_KWH_PRICE: (Dec, Dec) = (Dec::scaled(1, 2), Dec::ONE);
const PLAUSIBLE_PUE: (Dec, Dec) = (Dec::ONE, Dec::scaled(25, 1));
const HALF: Dec = Dec::scaled(5, 1);

pub(super) fn collect(context: &Context, outcomes: &[Outcome], warnings: &mut Issues) {
    for (index, outcome) in outcomes.iter().enumerate() {
        for sized in outcome.parts.iter().filter(|sized| !sized.usage.periods.is_empty()) {
            let mut review = Review { context, sized, option: sized.part.option, at: sized.part.at(), warnings };
            review.absent_costs();
            review.figures();
            review.waste(outcome);
            review.speed();
            review.terms(outcome);
        }
        let Some(option) = context.options().get(index) else { continue };
        let takes_all =
            |part: &Alternative| !part.holds_nodes() && part.nodes.is_none() && part.share.or_one() == Dec::ONE;
        if let Some((first, part)) = option.pieces().iter().enumerate().find(|(_, part)| takes_all(part)) {
            for later in first + 1..option.pieces().len() {
                report!(
                    warnings,
                    format_args!("/options/{index}/parts/{later}"),
                    Code::UnusedPart,
                    "it never gets work, as \"{}\" before it takes all that is left; give that part \"nodes\" or a \"share\"",
                    part.title()
                );
            }
        }
        let wait = option.wait() + option.migration.or_zero();
        if outcome.run.is_none() && option.bridge.is_none() && wait.is_positive() {
            report!(
                warnings,
                format_args!("/options/{index}/bridge"),
                Code::NoBridge,
                "the work has to run somewhere for the first {} hours, and that is not priced; name a \"bridge\" option",
                wait.ceil()
            );
        }
        let unported = outcomes.iter().zip(context.options()).filter(|(_, other)| other.porting.is_none());
        if option.porting.is_some()
            && unported.into_iter().any(|(other, _)| other.present_value <= outcome.present_value)
        {
            report!(
                warnings,
                format_args!("/options/{index}/porting"),
                Code::NeverPays,
                "the port does not pay on this much work"
            );
        }
    }
}

struct Review<'a> {
    context: &'a Context<'a>,
    sized: &'a SizedPart<'a>,
    option: &'a Alternative,
    at: Path<'a>,
    warnings: &'a mut Issues,
}

impl Review<'_> {
    fn has(&self, holds: &dyn Fn(&Charge) -> bool) -> bool {
        self.option.any_charge(holds) || self.sized.part.whole.any_charge(holds)
    }

    fn absent_costs(&mut self) {
        let (option, workload, at) = (self.option, self.context.workload, self.at);
        if option.server.is_some() {
            for (code, what, groups) in
                [(Code::NoPower, "power or colocation", ["power", "facility"]), (Code::NoStaff, "staff", ["staff"; 2])]
            {
                if !self.has(&|charge| groups.contains(&charge.group())) {
                    report!(
                        self.warnings,
                        at,
                        code,
                        "nothing is charged for {what}, which flatters owning; add a charge"
                    );
                }
            }
            let [(_, of_server), _, (_, own)] = option.charge_lists();
            for preset in of_server.iter().filter(|preset| preset.id.is_some()) {
                if let Some(other) = own.iter().find(|other| other.group() == preset.group()) {
                    report!(
                        self.warnings,
                        at.key("charges"),
                        Code::CountedTwice,
                        "\"{}\" is added to the server's \"{}\"; give it that name to replace it",
                        other.title(),
                        preset.title()
                    );
                }
            }
        }
        for (code, what, driver, stated) in [
            (Code::NoEgress, "egress", Driver::Gb, workload.egress),
            (Code::NoStorage, "storage", Driver::GbMonth, workload.storage),
        ] {
            let is_priced = self.has(&|charge| charge.counts_workload(driver));
            if stated.value().is_positive() && !is_priced {
                report!(
                    self.warnings,
                    at,
                    code,
                    "the workload's {what} is not priced here; add a charge per \"{}\"",
                    driver.as_str()
                );
            } else if stated.is_none() && is_priced {
                report!(self.warnings, at, code, "a charge counts {what}, but the workload states no \"{what}\"");
            } else if stated.is_none()
                && driver == Driver::Gb
                && option.offer.as_ref().is_some_and(|offer| offer.id.is_some())
                && !self.warnings.0.iter().any(|warning| warning.path == "/workload/egress")
            {
                report!(
                    self.warnings,
                    "/workload/egress",
                    code,
                    "no \"egress\" or other cloud fee is counted, which flatters renting"
                );
            }
        }
        if option.bandwidth.is_none() && self.has(&|charge| charge.counts() == Some(Driver::MbpsMonth)) {
            report!(
                self.warnings,
                at.key("bandwidth"),
                Code::NoBandwidth,
                "a charge counts Mbps, but no \"bandwidth\" is stated"
            );
        }
        if let Some(plan) = option.plan.as_ref().filter(|plan| plan.kind == Some(PlanKind::Spot)) {
            if workload.kind == Some(WorkloadKind::Inference) {
                report!(
                    self.warnings,
                    at.key("plan"),
                    Code::ServingOnSpot,
                    "spot nodes can all be taken away at once, and requests fail when they are"
                );
            }
            if plan.interruptions.is_none() {
                report!(
                    self.warnings,
                    at.key("plan"),
                    Code::NoInterruptions,
                    "spot is priced as if it were never interrupted; state its \"interruptions\""
                );
            }
        }
    }

    fn figures(&mut self) {
        let (option, basis, at) = (self.option, &self.context.basis, self.at);
        let (gpus, per_dollar) = (option.gpus_per_node(), basis.exchange.price_of(Currency::USD));
        let (machine, facility) = (at.key(option.machine_key()), at.key("facility"));
        let (list_rate, plan_rate) = (option.list_rate(basis), option.plan_rate(basis));
        let mut check =
            |at: &dyn std::fmt::Display, code, figure: Dec, scale: Dec, (low, high): (Dec, Dec), what: &str| {
                if figure < low * scale || figure > high * scale {
                    report!(
                        self.warnings,
                        at,
                        code,
                        "{} {what} is outside the usual {} to {}; check it and its unit",
                        figure.significant(4),
                        low * scale,
                        high * scale
                    );
                }
            };
        check(
            &machine,
            Code::ImplausiblePrice,
            option.server_price(basis) / gpus,
            per_dollar,
            PLAUSIBLE_PRICE,
            "a GPU",
        );
        check(
            &machine,
            Code::ImplausiblePrice,
            list_rate.or(plan_rate) / gpus,
            per_dollar,
            PLAUSIBLE_HOURLY,
            "a GPU-hour",
        );
        let power = option.server.as_ref().and_then(|server| server.peak_power).value();
        check(&machine.key("peakPower"), Code::ImplausiblePower, power / gpus, Dec::ONE, PLAUSIBLE_POWER, "kW a GPU");
        check(
            &facility.key("pue"),
            Code::ImplausiblePower,
            option.facility.as_ref().and_then(|card| card.pue).value(),
            Dec::ONE,
            PLAUSIBLE_PUE,
            "for the PUE",
        );
        for (key, charges) in option.charge_lists() {
            let exchange = basis.exchange.of_record(
                option
                    .facility
                    .as_ref()
                    .filter(|_| key == "facility/charges")
                    .and_then(|card| card.currency.as_deref()),
            );
            for (index, charge) in charges.iter().enumerate().filter(|(_, charge)| charge.per == Some(Driver::Kwh)) {
                check(
                    &format_args!("{at}/{key}/{index}"),
                    Code::ImplausiblePrice,
                    charge.flat_rate(&exchange),
                    per_dollar,
                    PLAUSIBLE_KWH_PRICE,
                    "a kWh",
                );
            }
        }
        if self
            .sized
            .usage
            .batches
            .iter()
            .any(|batch| basis.exchange.convert(&option.residual_value) > option.batch_price(batch, basis))
        {
            report!(
                self.warnings,
                at.key("residualValue"),
                Code::ImplausiblePrice,
                "a node sells for more than it cost"
            );
        }
        if let Some(plan) = &option.plan {
            let effective = plan_rate
                + basis.exchange.convert_or_zero(&plan.upfront) / (basis.hours_per_month * option.term(1).into());
            if effective > list_rate {
                let premium = (effective / list_rate - Dec::ONE).or(Dec::ONE).percent();
                report!(
                    self.warnings,
                    at.key("plan"),
                    Code::DearerThanOnDemand,
                    "this plan costs {premium} more an hour than on demand"
                );
            }
        }
    }

    fn waste(&mut self, outcome: &Outcome) {
        let (context, option, at) = (self.context, self.option, self.at);
        let (workload, is_alone) = (context.workload, self.sized.part.whole.parts.is_none());
        let whole = context.whole_nodes(option, Dec::ONE);
        let unused = outcome.run.map_or(whole * option.gpus_per_node() - workload.gpus.value(), |run| {
            run.nodes * option.gpus_per_node() - run.gpus
        });
        let used = self.sized.utilization(context);
        if is_alone && workload.machines.is_none() && unused.is_positive() {
            report!(
                self.warnings,
                at,
                Code::UnusedGpus,
                "nodes come whole, so {unused} GPUs are paid for and not used"
            );
        }
        if option.holds_nodes() && outcome.run.is_none() && used < HALF {
            report!(
                self.warnings,
                at,
                Code::MostlyIdle,
                "its GPUs are paid for all the time, and work {} of it",
                used.significant(2).percent()
            );
        }
        let load = whole * context.utilization / self.sized.part.pace.net();
        if is_alone
            && workload.kind == Some(WorkloadKind::Steady)
            && option.nodes.is_none()
            && load > whole
            && load.ceil() - load > Dec::scaled(9, 1)
        {
            report!(
                self.warnings,
                at,
                Code::BarelyUsedNode,
                "a node is added for {} of its capacity",
                (load - load.floor()).significant(2).percent()
            );
        }
        let (horizon, term) = (context.basis.horizon, option.term(1));
        let outlasts = match option.holds_nodes() {
            true => self.sized.usage.batches.iter().any(|batch| batch.end == horizon && batch.start + term > horizon),
            false => option.is_committed() && !horizon.is_multiple_of(term),
        };
        if outlasts && (option.offer.is_some() || option.lease().is_some()) {
            report!(
                self.warnings,
                at.key(if option.offer.is_some() { "plan" } else { "financing" }),
                Code::OutlastsHorizon,
                "the commitment runs past the horizon, and what it still owes is charged"
            );
        }
        if outcome.run.is_some() && option.is_committed() && option.utilization.is_none() {
            report!(
                self.warnings,
                at.key("utilization"),
                Code::AssumesFullUse,
                "the run bears only its share, as if other work filled every other hour; state the \"utilization\""
            );
        }
        if workload.kind == Some(WorkloadKind::Inference) && !option.holds_nodes() {
            report!(
                self.warnings,
                at,
                Code::AssumesAutoscaling,
                "following the mean load assumes autoscaling, with nodes to be had at the peak"
            );
        }
    }

    /// What the seller would not agree to.
    fn terms(&mut self, outcome: &Outcome) {
        let (option, at) = (self.option, self.at);
        if let Some(card) = &option.facility {
            let nodes = self.sized.usage.most_nodes();
            let power = nodes * option.server.as_ref().and_then(|server| server.peak_power).value();
            for (key, asked, limit, unit) in [
                ("maxNodes", nodes, card.max_nodes.value(), "servers"),
                ("maxPower", power, card.max_power.value(), "kW"),
            ] {
                if asked > limit {
                    report!(
                        self.warnings,
                        at.key("facility").key(key),
                        Code::ContactSales,
                        "this card's prices hold up to {limit} {unit}, and this takes {}",
                        asked.trimmed()
                    );
                }
            }
            if card.min_months.value() > self.context.basis.horizon.into() {
                report!(
                    self.warnings,
                    at.key("facility").key("minMonths"),
                    Code::TermTooShort,
                    "this card's shortest term is {} months, and the months after the horizon are not charged",
                    card.min_months.value()
                );
            }
        }
        for (key, charges) in option.charge_lists().into_iter().filter(|_| outcome.run.is_some()) {
            for (index, charge) in charges
                .iter()
                .enumerate()
                .filter(|(_, charge)| charge.per == Some(Driver::Gb) && charge.quantity.is_some())
            {
                report!(
                    self.warnings,
                    format_args!("{at}/{key}/{index}/quantity"),
                    Code::MonthlyQuantity,
                    "the GB of \"{}\" are a month's, so the run bears its share of them, where \"egress\" is a run's; for data moved once use \"moveOut\"",
                    charge.title()
                );
            }
        }
        let Some(plan) = &option.plan else { return };
        let is_aws = option
            .offer
            .as_ref()
            .and_then(|offer| offer.provider.as_deref())
            .is_some_and(|name| name.eq_ignore_ascii_case("aws"));
        if is_aws && plan.resale.is_some() {
            report!(
                self.warnings,
                at.key("plan").key("resale"),
                Code::ResaleLimits,
                "AWS resells only Standard Reserved Instances, never a Savings Plan, and takes its fee from the upfront price alone; check that this credit can be had"
            );
        }
        if let Some(run) = outcome.run.filter(|_| is_aws && plan.kind == Some(PlanKind::CapacityBlock)) {
            let days = (run.held / Dec::int(24)).ceil().count();
            if days > 182 || (days > 14 && !days.is_multiple_of(7)) {
                report!(
                    self.warnings,
                    at.key("plan"),
                    Code::BlockLength,
                    "{days} days are priced, but AWS sells a block by the day up to 14 days, and then by the week up to 182"
                );
            }
        }
    }

    fn speed(&mut self) {
        let (context, option, part, at) = (self.context, self.option, &self.sized.part, self.at);
        let workload = context.workload;
        if option.rate_source.is_some() {
            report!(
                self.warnings,
                at.key("tokensPerSecondPerNode"),
                Code::PublishedRate,
                "the published rate is a ceiling, measured at saturating load with no latency limit"
            );
        }
        let is_modelled = option.speed.or(part.whole.speed).is_none()
            && option.mfu.is_none()
            && option.tokens_per_second_per_node.is_none();
        if !is_modelled || workload.machines.is_some() {
            return;
        }
        // The pace was found once already, so this cannot fail.
        let _ = context.pace(option, part.whole, &part.address, part.gpus, Some(self.warnings));
        let (machine, is_spread) = (at.key(option.machine_key()), part.gpus > option.gpus_per_node());
        match option.fabric().and_then(|fabric| fabric.kind) {
            None if is_spread && (workload.job.is_some() || option.accelerator().is_some()) => {
                report!(
                    self.warnings,
                    machine.key("fabric"),
                    Code::UnknownFabric,
                    "its fabric is not known, and counts as InfiniBand"
                );
            }
            Some(FabricKind::Ethernet) if is_spread && workload.job.is_none() => {
                report!(
                    self.warnings,
                    machine.key("fabric"),
                    Code::FabricNotCounted,
                    "plain Ethernet can slow training many times over; state the workload's \"job\" to count that"
                );
            }
            _ => {}
        }
        if workload.job.is_none()
            && option.accelerator().is_some_and(|own| Some(own) != context.scenario.reference_accelerator())
        {
            report!(
                self.warnings,
                at.key("speed"),
                Code::SpeedFromPeak,
                "its speed of {} comes from the accelerators' peaks alone; state a \"job\", or a measured \"speed\"",
                part.pace.speed.significant(3)
            );
        }
    }
}
