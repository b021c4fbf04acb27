//! Pricing a scenario again with some keys changed. Every cost that a threshold or an assumption's doubt quotes comes
//! from here, so it is what `compare` gives on that input.

use super::{Reach, WhatIf};
use crate::analysis::checked::CheckedScenario;
use crate::engine::{Outcome, Place};
use crate::quantity::Amount;
use crate::reflect::{Tree, Value, View, clear, find, write};

/// A path into the resolved scenario, and the figure or the word to state there.
pub(crate) type Restated = (String, String);

/// Validating an option again takes about as long as this many steps of pricing.
const STEPS_TO_VALIDATE: usize = 200;

/// The present value of what an option earns in a scenario.
pub(crate) type Income = Box<dyn Fn(&CheckedScenario) -> Option<Amount>>;

pub(crate) struct Reruns {
    what_if: WhatIf,
    /// For an option that is sold on: what is taken off each cost that is priced again.
    pub income: Option<Income>,
}

impl Reruns {
    /// `outcomes` are the options as priced in the unchanged scenario.
    pub fn new<'a, 'm: 'a>(checked: &CheckedScenario, outcomes: impl Iterator<Item = &'a Outcome<'m>>) -> Reruns {
        let mut what_if = WhatIf::new(checked.for_a_search());
        for outcome in outcomes {
            what_if.prices.get_mut(outcome.index).into_iter().for_each(|price| *price = Some(outcome.into()));
        }
        Reruns { what_if, income: None }
    }

    pub fn is_spent(&self) -> bool {
        self.what_if.checked.budget.is_spent()
    }

    /// The present value of each of `options` after the changes, or `None` for one that cannot do the work then. There
    /// is no answer once the limit on steps has been reached.
    pub fn costs(&mut self, changes: &[Restated], options: &[usize]) -> Option<Vec<Option<Amount>>> {
        let as_they_were = self.what_if.prices.clone();
        let replaced: Vec<_> = changes.iter().map(|(path, value)| self.restate(path, Some(value.clone()))).collect();
        let costs = options.iter().map(|index| (!self.is_spent()).then(|| self.cost_of(*index))).collect();
        for ((path, _), value) in changes.iter().zip(replaced).rev() {
            self.restate(path, value);
        }
        self.what_if.prices = as_they_were;
        if self.is_spent() { None } else { costs }
    }

    fn cost_of(&mut self, index: usize) -> Option<Amount> {
        if let Some(Some(priced)) = self.what_if.prices.get(index) {
            return Some(priced.present_value);
        }
        self.what_if.checked.budget.spend(STEPS_TO_VALIDATE, Place::Root).ok()?;
        let cost = self.what_if.present_value(index)?;
        self.income.as_ref().map_or(Some(cost), |income| Some(cost - income(&self.what_if.checked)?))
    }

    /// States a value at a path, or clears it, and returns the value that was there.
    fn restate(&mut self, path: &str, value: Option<String>) -> Option<String> {
        let scenario = &mut self.what_if.checked.scenario;
        let keys = path.trim_start_matches('/');
        let replaced = find(scenario.view(), keys).and_then(View::text);
        match value {
            Some(value) => write(scenario.shape(), keys, &Tree::Text(value)),
            None => clear(scenario.shape(), keys),
        }
        self.what_if.outdate(Reach::of(path));
        replaced
    }
}
