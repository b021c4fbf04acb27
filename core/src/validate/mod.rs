//! A resolved document to the model. What no single figure can show to be wrong is found on the way, and every issue is
//! collected. A step gives `None` only where an issue says why, so it stays quiet about a value that has failed already.

mod against_work;
mod api;
mod charges;
mod delays;
mod drivers;
mod job;
mod later;
mod mix;
mod option;
mod order;
mod owned;
mod recurring;
mod rental;
mod rented;
pub(crate) mod serving;
mod units;
mod work;

pub(crate) use charges::charge_alone;
pub(crate) use delays::{cause, data_move, port};
pub(crate) use job::{chip, link, timed, training};
pub(crate) use order::tenant;
pub(crate) use owned::feed;
pub(crate) use rented::node_rate;
pub(crate) use units::drop_units;

use crate::catalog::{Catalog, Entry};
use crate::document::{Alternative, Scenario, Workload, WorkloadKind};
use crate::formulas::discounting::Discounting;
use crate::issue::{Code, Issues, Path, report};
use crate::model::{Basis, Model, OptionModel, Work};
use crate::quantity::{Currency, HOURS_PER_MONTH, Hours, Term};
use crate::reflect::{Conventions, Items, Value, settle};
use crate::resolve::FORMAT;
use crate::resolve::defaults::Assumes;
use crate::speed::{Chip, SpeedModel};
use crate::units::{Count, Exchange, Stated};

const OPTIONS: Path = Path::Start(&"/options");

/// Checks a scenario that has been settled, and gives its model. `previous` has the same trace, whose curve is slow to
/// work out.
pub(crate) fn model(scenario: &Scenario, previous: Option<&Work>, issues: &mut Issues) -> Option<Model> {
    Validator::new(scenario, issues).model(previous)
}

/// Writes out the constant defaults and the currencies.
pub(crate) fn settle_scenario(scenario: &mut Scenario, issues: &mut Issues) {
    let rates = scenario.exchange_rates.clone();
    let conventions = Conventions {
        exchange: Exchange::new(scenario.exchange().currency, rates.as_ref()),
        hours_per_month: scenario.hours_per_month.quantity().unwrap_or(HOURS_PER_MONTH),
    };
    let assumes_runs = |work: &Workload| work.assumes("runs") || (work.every.is_some() && work.runs.is_none());
    let assumes_runs = scenario.workload.as_ref().is_some_and(assumes_runs);
    settle(scenario.shape(), &Path::ROOT, &conventions, issues);
    if assumes_runs {
        recurring::assume_runs(scenario);
    }
    for issue in
        issues.0.iter_mut().filter(|issue| issue.is(Code::NoExchangeRate) && scenario.reference_rates.is_none())
    {
        let table = Catalog::latest_rates().map(Entry::key).unwrap_or_default();
        issue.add_to_remedy(&format!(", or \"referenceRates\": \"{table}\""));
    }
    units::drop_units_of_options(scenario.options.items_mut(), &OPTIONS, issues);
}

/// The newest unless one is stated.
pub(crate) fn speed_model(stated: Option<Count>, issues: &mut Issues) -> Option<SpeedModel> {
    let known = stated.whole().map_or(Some(SpeedModel::NEWEST), SpeedModel::of_version);
    if known.is_none() {
        let newest = SpeedModel::NEWEST.version();
        report!(
            issues,
            "/speedModel",
            Code::UnknownVersion,
            "this release reads up to {newest}; upgrade gpucost",
            newest
        );
    }
    known
}

/// What a model holds beside its work and its options.
pub(crate) struct Settings {
    pub basis: Basis,
    pub discounting: Discounting,
    pub speed_model: SpeedModel,
}

/// For a scenario that has been settled.
pub(crate) struct Validator<'a> {
    scenario: &'a Scenario,
    workload: &'a Workload,
    exchange: Exchange<'a>,
    issues: &'a mut Issues,
}

impl<'a> Validator<'a> {
    pub fn new(scenario: &'a Scenario, issues: &'a mut Issues) -> Self {
        static ABSENT: std::sync::LazyLock<Workload> = std::sync::LazyLock::new(Workload::default);
        let workload = scenario.workload.as_ref().unwrap_or_else(|| &ABSENT);
        Self { scenario, workload, exchange: scenario.exchange(), issues }
    }

    fn model(&mut self, previous: Option<&Work>) -> Option<Model> {
        let settings = self.settings();
        self.check_exchange_rates();
        let work = self.work(previous);
        let options = self.scenario.options.as_deref().map(|options| self.options(options));
        self.check_accelerators();
        self.check_bridges();
        let Settings { basis, discounting, speed_model } = settings?;
        Some(Model {
            basis,
            discounting,
            speed_model,
            work: work?,
            options: options??,
            leaves_out: !self.scenario.is_format_1(),
            paid_before: Vec::new(),
        })
    }

    pub fn settings(&mut self) -> Option<Settings> {
        if self.scenario.version.whole().is_some_and(|version| version > FORMAT) {
            report!(
                self.issues,
                "/version",
                Code::UnknownVersion,
                "this release reads up to {newest}; upgrade gpucost",
                newest = FORMAT
            );
        }
        let speed_model = speed_model(self.scenario.speed_model, self.issues)?;
        let horizon = self.horizon()?;
        let currency = self.exchange.currency;
        Some(Settings {
            basis: Basis {
                currency,
                decimals: currency.decimals(),
                hours_per_month: self.hours_per_month()?,
                horizon,
                at_horizon: self.scenario.at_horizon.unwrap_or_default(),
            },
            discounting: Discounting::new(self.scenario.discount_rate.quantity()?, horizon),
            speed_model,
        })
    }

    /// One option, after a figure of it has changed.
    pub fn option_at(&mut self, index: usize) -> Option<OptionModel> {
        self.option(self.scenario.options.items().get(index)?, &OPTIONS.index(index))
    }

    fn options(&mut self, options: &[Alternative]) -> Option<Vec<OptionModel>> {
        self.each_option(options, &OPTIONS, Self::option)
    }

    /// Lowers every one, so that the issues of all are found.
    fn each_option<T>(
        &mut self,
        options: &[Alternative],
        at: &Path,
        mut validate: impl FnMut(&mut Self, &Alternative, &Path) -> Option<T>,
    ) -> Option<Vec<T>> {
        if options.is_empty() {
            report!(self.issues, at, Code::Missing, "give at least one, such as {{\"offer\": \"aws/p5.48xlarge\"}}");
        }
        let mut validated = Vec::new();
        for (index, option) in options.iter().enumerate() {
            let at = at.index(index);
            let name = option.title();
            if options.iter().take(index).any(|earlier| earlier.title() == name) {
                report!(
                    self.issues,
                    at.key("name"),
                    Code::Duplicate,
                    "another is called \"{name}\"; give each its own name",
                    name
                );
            }
            validated.push(validate(self, option, &at));
        }
        validated.into_iter().collect()
    }

    fn check_exchange_rates(&mut self) {
        let codes = self.scenario.exchange_rates.iter().flat_map(|rates| rates.iter()).map(|(code, _)| code);
        for code in codes.filter(|code| Currency::parse(code).is_none()) {
            let at = Path::Start(&"/exchangeRates");
            report!(self.issues, at.key(code), Code::UnknownKey, "\"{code}\" is no ISO 4217 code, such as USD", code);
        }
    }

    fn check_accelerators(&mut self) {
        let Workload { kind, machines, accelerator, .. } = self.workload;
        if *kind == Some(WorkloadKind::Inference) || machines.is_some() || accelerator.is_some() {
            return;
        }
        let first = self.scenario.reference_accelerator().unwrap_or_default();
        let pieces = self.scenario.options.items().iter().flat_map(Alternative::parts_or_self);
        if let Some(other) = pieces.filter_map(Alternative::accelerator).find(|other| *other != first) {
            report!(
                self.issues,
                "/workload/accelerator",
                Code::Missing,
                "the options have {first} and {other}; say which \"accelerator\" the work is counted in",
                first,
                other
            );
        }
    }

    fn check_bridges(&mut self) {
        let options = self.scenario.options.items();
        for (index, option) in options.iter().enumerate() {
            let Some(name) = &option.bridge else { continue };
            let at = format!("/options/{index}/bridge");
            let bridge = self.issues.absorb(self.scenario.find_option(name, &at)).and_then(|index| options.get(index));
            if bridge.is_some_and(|bridge| {
                (bridge.offer.is_none() && bridge.api.is_none()) || bridge.is_committed() || bridge.bridge.is_some()
            }) {
                let rule = "a bridge must be an API, or rented on demand or on spot, and have no bridge itself";
                report!(self.issues, at, Code::NotApplicable, "{rule}");
            }
        }
    }

    fn horizon(&self) -> Option<Term> {
        self.scenario.months.term()
    }

    fn hours_per_month(&self) -> Option<Hours> {
        self.scenario.hours_per_month.quantity()
    }

    fn chip_named(&self, id: Option<&str>) -> Option<Chip> {
        self.scenario.accelerator(id?).map(chip)
    }

    /// Refuses those of the keys that are stated.
    fn refuse(&mut self, keys: &[(&str, bool)], reason: &str, at: &Path) {
        for (key, _) in keys.iter().filter(|(_, is_stated)| *is_stated) {
            report!(self.issues, at.key(key), Code::NotApplicable, "{reason}");
        }
    }
}
