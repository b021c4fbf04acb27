//! The question: some work, and the ways of getting it done.

mod check;
pub(crate) mod facility;

use crate::catalog::Catalog;
use crate::document::{Accelerator, Alternative, Scenario, Workload};
use crate::issue::{Code, Issues, Path, Result, did_you_mean, refuse};
use crate::record::{Conventions, Draft, Items, Tree, Value, settle};
use crate::resolve::resolve;
use crate::units::{Currency, Exchange, HOURS_PER_MONTH, Stated};

impl Scenario {
    /// Reads a scenario, and reports every issue that can be found without a catalog.
    pub fn from_json(text: &str) -> Result<Scenario> {
        let Draft { value: stated, mut issues } = Draft::<Scenario>::read(&Tree::parse(text)?);
        let mut scenario = stated.clone();
        resolve(&mut scenario, &Catalog::empty(), &mut issues);
        scenario.validate(&mut issues);
        issues.0.retain(|issue| !issue.is(Code::UnknownId));
        issues.finish().map(|()| stated)
    }

    /// Resolves and checks. Returns the warnings as well.
    pub(crate) fn load(draft: Draft<Scenario>, catalog: &Catalog) -> Result<(Scenario, Issues)> {
        let Draft { value: mut scenario, mut issues } = draft;
        let warnings = resolve(&mut scenario, catalog, &mut issues);
        scenario.validate(&mut issues);
        issues.finish().map(|()| (scenario, warnings))
    }

    /// The same, with a change made before anything is looked up.
    pub(crate) fn load_changed(
        mut draft: Draft<Scenario>,
        catalog: &Catalog,
        change: &dyn Fn(&mut Workload),
    ) -> Result<Scenario> {
        change(draft.value.workload.get_or_insert_default());
        Ok(Scenario::load(draft, catalog)?.0)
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
                refuse!(at, Code::UnknownValue, "no option is called \"{name}\"{}", did_you_mean(name, &names))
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
