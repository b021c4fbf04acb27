//! The question: some work, and the ways of getting it done.

mod check;
pub(crate) mod facility;
pub(crate) mod option;
mod plan_rates;
pub(crate) mod resolve;
pub(crate) mod workload;

use option::Alternative;
use workload::Workload;

use crate::Result;
use crate::catalog::Catalog;
use crate::error::{Issues, refuse};
use crate::formulas::throughput::Accelerator;
use crate::units::{Count, Currency, Exchange, Fraction, HOURS_PER_MONTH, Months, Positive, Stated};
use crate::wire::{Conventions, DidYouMean, Items, Named, Path, Shaped, Tree, apply, input, read, read_whole, settle};

/// Some work, and the ways of getting it done.
#[apply(input)]
pub struct Scenario {
    /// The format.
    #[field(default = "1")]
    pub version: Option<Count>,
    /// ISO 4217.
    #[field(default = "USD")]
    pub currency: Option<String>,
    /// How many of `currency` one unit of each other currency buys.
    pub exchange_rates: Option<Named<Positive>>,
    /// The horizon.
    #[field(default = "36")]
    pub months: Option<Months>,
    /// Hours in a month.
    #[field(default = "730")]
    pub hours_per_month: Option<Positive>,
    /// A year.
    #[field(default = "0")]
    pub discount_rate: Option<Fraction>,
    /// What has to be done.
    #[field(required = true)]
    pub workload: Option<Workload>,
    /// The ways to do it.
    #[field(required = true, most = 64)]
    pub options: Option<Vec<Alternative>>,
    /// Accelerators that the catalog lacks, or figures that override it.
    #[field(most = 256)]
    pub accelerators: Option<Vec<Accelerator>>,
    /// The version of the speed model.
    #[field(default = "1")]
    pub speed_model: Option<Count>,
}

impl Scenario {
    /// Reads a scenario, and reports every issue that can be found without a catalog.
    pub fn from_json(text: &str) -> Result<Scenario> {
        let tree = Tree::parse(text)?;
        let mut issues = Issues::default();
        Scenario::load_into(&tree, &Catalog::empty(), &mut issues);
        issues.0.retain(|issue| issue.code != "unknown-id");
        issues.finish()?;
        read_whole(&tree)
    }

    /// Reads, resolves and checks.
    pub(crate) fn load(tree: &Tree, catalog: &Catalog) -> Result<Scenario> {
        let mut issues = Issues::default();
        let scenario = Scenario::load_into(tree, catalog, &mut issues);
        issues.finish().map(|()| scenario)
    }

    /// The same, with a change made before anything is looked up.
    pub(crate) fn load_changed(tree: &Tree, catalog: &Catalog, change: &dyn Fn(&mut Workload)) -> Result<Scenario> {
        let mut issues = Issues::default();
        let mut scenario: Scenario = read(tree, &mut issues);
        change(scenario.workload.get_or_insert_default());
        scenario.resolve(catalog, &mut issues);
        scenario.validate(&mut issues);
        issues.finish().map(|()| scenario)
    }

    fn load_into(tree: &Tree, catalog: &Catalog, issues: &mut Issues) -> Scenario {
        let mut scenario: Scenario = read(tree, issues);
        scenario.resolve(catalog, issues);
        scenario.validate(issues);
        scenario
    }

    pub(crate) fn validate(&mut self, issues: &mut Issues) {
        let rates = self.exchange_rates.clone();
        let conventions = Conventions {
            exchange: Exchange::new(self.exchange().currency, rates.as_ref()),
            hours_per_month: self.hours_per_month.value_or(HOURS_PER_MONTH),
        };
        settle(self.shape(), &Path::ROOT, &conventions, issues);
        self.check(issues);
    }

    pub(crate) fn exchange(&self) -> Exchange<'_> {
        Exchange::new(Currency::or_usd(self.currency.as_deref()), self.exchange_rates.as_ref())
    }

    pub(crate) fn accelerator(&self, id: &str) -> Option<&Accelerator> {
        self.accelerators
            .items()
            .iter()
            .find(|known| known.id.as_deref().is_some_and(|known| known.eq_ignore_ascii_case(id)))
    }

    /// For the name at `at` in a request.
    pub(crate) fn find_option(&self, name: &str, at: &str) -> Result<usize> {
        let names: Vec<&str> = self.options.items().iter().map(Alternative::title).collect();
        match self.option_named(name) {
            Some(index) => Ok(index),
            None => {
                refuse!(at, "unknown-value", "no option is called \"{name}\"{}", DidYouMean::or_any_of(name, &names))
            }
        }
    }

    pub(crate) fn option_named(&self, name: &str) -> Option<usize> {
        self.options.items().iter().position(|option| option.title() == name)
    }

    /// What the workload's `gpus` counts: that stated, or else the first that an option names.
    pub(crate) fn reference_accelerator(&self) -> Option<&str> {
        let named = || self.options.items().iter().flat_map(Alternative::pieces).find_map(Alternative::accelerator);
        self.workload.as_ref()?.accelerator.as_deref().or_else(named)
    }
}
