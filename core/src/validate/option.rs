//! One option.

use super::charges::{ChargeTerms, MOST_CHARGES, bandwidth};
use super::drivers::Hosted;
use super::job::details;
use super::{Validator, cause, data_move, link, port};
use crate::document::{Alternative, AlternativeKind, Sharing, TransferRequest};
use crate::issue::{Code, Path, report};
use crate::model::{
    Capacity, CapacitySource, ChargeList, Machine, Onboarding, OptionModel, Performance, Spares, StatedRate, Supply,
};
use crate::quantity::{Dec, Hours, Quantity, Ratio, Units};
use crate::reflect::{Items, at_most_one, stated};
use crate::units::Stated;

impl Validator<'_> {
    pub(super) fn option(&mut self, option: &Alternative, at: &Path) -> Option<OptionModel> {
        let mut supply = self.supply(option, None, at);
        let mut first_month = 1;
        if let Some(Supply::Single(source)) = &mut supply {
            self.add_later(source, option, at)?;
            first_month = source.months.from;
        }
        self.refuse(&stated!(option: share), "belongs on a part of a mix", at);
        Some(OptionModel {
            name: option.title().into(),
            supply: supply?,
            onboarding: self.onboarding(option, first_month)?,
        })
    }

    /// `mix` is that which the option is a part of.
    pub(super) fn supply(&mut self, option: &Alternative, mix: Option<&Alternative>, at: &Path) -> Option<Supply> {
        if option.kind.is_none() {
            report!(
                self.issues,
                at,
                Code::Missing,
                "give a \"server\" to own, an \"offer\" to rent, \"parts\" to mix, or an \"api\""
            );
        }
        at_most_one(&stated!(option: residual_value, residual_share, value_loss), at, self.issues);
        at_most_one(&stated!(option: spare_nodes, spare_share), at, self.issues);
        if option.sharing == Some(Sharing::Dedicated) && option.utilization.is_some() {
            report!(
                self.issues,
                at.key("sharing"),
                Code::Conflict,
                "a \"utilization\" says that other work shares the nodes; leave one out"
            );
        }
        let terms =
            ChargeTerms { list: ChargeList::Own, exchange: self.exchange, selections: option.selections.as_ref() };
        let charges = terms.validate(option.charges.items(), at, self.issues);
        let owned = self.owned(option, at);
        let rented = self.rented(option, at);
        let api = self.api(option, at);
        let months = self.months_of(option, at);
        let performance = self.performance(option, mix, at);
        self.check_figures(option, at);
        let lists = option.charge_lists();
        if lists.iter().map(|(_, charges)| charges.len()).sum::<usize>() > MOST_CHARGES {
            report!(
                self.issues,
                at.key("charges"),
                Code::Limit,
                "the limit is {limit} charges an option",
                limit = MOST_CHARGES
            );
        }
        let hosted =
            Hosted { server: option.server.as_ref(), card: option.facility.as_ref(), selections: terms.selections };
        hosted.check_drivers(&lists, at, self.issues);
        self.check_against_work(option, at);
        let capacity = match option.kind? {
            AlternativeKind::Mix => return self.mix(option, charges, at).map(Supply::Mix),
            AlternativeKind::Own => Capacity::Own(Box::new(owned?)),
            AlternativeKind::Rent => Capacity::Rent(Box::new(rented?)),
            AlternativeKind::Api => Capacity::Api(Box::new(api?)),
        };
        let machine = match capacity {
            Capacity::Api(_) => Machine::NONE,
            Capacity::Own(_) | Capacity::Rent(_) => Machine {
                gpus: option.gpus_per_node().quantity()?,
                gpus_per_host: option.offer.as_ref().and_then(|offer| offer.gpus_per_host.quantity()),
                chip: self.chip_named(option.accelerator()),
                link: link(option.fabric()),
            },
        };
        Some(Supply::Single(Box::new(CapacitySource {
            capacity,
            machine,
            performance,
            nodes: option.nodes.quantity(),
            spares: option.spare_share.quantity().map_or(Spares::Nodes(option.spare_nodes.or_nothing()), Spares::Share),
            utilization: option
                .utilization
                .quantity()
                .or((option.sharing == Some(Sharing::Shared)).then_some(Ratio::ONE)),
            price_trend: option.price_trend.or(self.scenario.market_trend).or_nothing(),
            charges: charges?,
            bandwidth: bandwidth(option.bandwidth.items()),
            months: months?,
            later: Vec::new(),
        })))
    }

    /// A part takes the speed, overhead and failures of its mix, where it states none.
    fn performance(&mut self, option: &Alternative, mix: Option<&Alternative>, at: &Path) -> Performance {
        at_most_one(&stated!(option: speed, mfu, tokens_per_second_per_node), at, self.issues);
        let own_failures = option.failures.as_ref().and_then(|stated| cause(stated, &at.key("failures"), self.issues));
        // The mix has reported its own issues.
        let shared_failures = || cause(mix?.failures.as_ref()?, at, &mut Default::default());
        let rates = [
            option.speed.quantity().map(StatedRate::Speed),
            option.mfu.quantity().map(StatedRate::Mfu),
            option.tokens_per_second_per_node.quantity().map(StatedRate::TokensPerNode),
            mix.and_then(|mix| mix.speed.quantity()).map(StatedRate::Speed),
        ];
        let stated_overhead = option.overhead.or(mix.and_then(|mix| mix.overhead)).or_nothing();
        let overhead = with_checkpoints(stated_overhead, option);
        Performance {
            stated: rates.into_iter().flatten().next(),
            parameters: option.job.as_ref().and_then(|job| job.parameters.number()),
            details: option.job.as_ref().map(details).unwrap_or_default(),
            overhead,
            pauses_for_checkpoints: overhead != stated_overhead,
            target_load: option.target_load.or(self.workload.target_load).quantity().unwrap_or(Ratio::ONE),
            must_fit: !self.scenario.is_format_1(),
            zones: option.zones.quantity().unwrap_or(Units::ONE),
            failures: own_failures.or_else(shared_failures),
        }
    }

    fn check_figures(&mut self, option: &Alternative, at: &Path) {
        let impossible = [
            ("mfu", option.mfu.is(Dec::ZERO)),
            ("utilization", option.utilization.is(Dec::ZERO)),
            ("targetLoad", option.target_load.is(Dec::ZERO)),
            ("overhead", option.overhead.is(Dec::ONE)),
        ];
        for (key, _) in impossible.into_iter().filter(|(_, holds)| *holds) {
            report!(self.issues, at.key(key), Code::OutOfRange, "leaves no time for the work");
        }
        if option.gpus_per_node().is(Dec::ZERO) && self.workload.machines.is_none() {
            let rule = "must be above zero; for work with no GPUs, let the workload count \"machines\"";
            report!(self.issues, at.key(option.machine_key()).key("gpus"), Code::OutOfRange, "{rule}");
        }
    }

    fn onboarding(&self, option: &Alternative, first_month: usize) -> Option<Onboarding> {
        let until_start = self.hours_per_month()? * Ratio::from(first_month - 1);
        let waits = [option.lead_time.quantity(), until_start.is_positive().then_some(until_start)];
        let moves =
            |list: &[TransferRequest]| list.iter().map(|data| data_move(data, &self.exchange)).collect::<Option<_>>();
        Some(Onboarding {
            lead_time: waits.into_iter().flatten().reduce(Hours::max),
            migration: option.migration.or_nothing(),
            port: option.porting.as_ref().and_then(|porting| port(porting, &self.exchange)),
            moves_in: moves(option.move_in.items())?,
            moves_out: moves(option.move_out.items())?,
            bridge: option.bridge.as_deref().and_then(|name| self.scenario.option_named(name)),
        })
    }
}

/// `1 − (1 − overhead) ÷ (1 + Σ takes ÷ every)`, over the option's tiers of checkpoints.
fn with_checkpoints(overhead: Ratio, option: &Alternative) -> Ratio {
    let tiers = option.charges.items().iter().filter_map(|charge| charge.checkpoints.as_ref());
    let held_up: Ratio =
        tiers.filter_map(|tier| tier.takes.quantity::<Hours>()?.share_of(tier.every.quantity()?)).sum();
    if held_up.is_zero() {
        overhead
    } else {
        (overhead.complement() / held_up.compounded(1)).significant(12).complement()
    }
}
