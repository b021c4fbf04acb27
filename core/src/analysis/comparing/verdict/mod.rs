//! The winner, its lead, what that rests on, and why it may be wrong.

mod assumptions;
mod catalog_figures;
mod doubts;
mod phrases;
mod price_dates;
mod ranges;
mod speeds;

use crate::analysis::checked::{CheckedScenario, Evaluation, cheapest, evaluate_all};
use crate::analysis::what_ifs::rerun::{Income, Reruns};
use crate::engine::{Detail, Engine, Outcome};
use crate::formulas::ranks::rank_by;
use crate::issue::{Code, Issue, Issues, Result, report, required};
use crate::quantity::{Amount, Dec, Quantity, Ratio};
use crate::report::verdict::{Assumption, Lead, LeftOut, PriceDates};
use crate::resolve::defaults::Assumes;
use crate::units::Stated;

/// The fields that every result with a winner has.
#[derive(Default)]
pub(crate) struct Verdict {
    pub lead: Option<Lead>,
    pub assumptions: Vec<Assumption>,
    pub doubts: Vec<Issue>,
    pub left_out: Vec<LeftOut>,
    pub prices_as_of: Option<PriceDates>,
}

/// A result that holds a [`Verdict`]. Use it with `#[apply(…)]`.
macro_rules! judged {
    ($(#[doc = $doc:literal])* pub struct $name:ident { $($fields:tt)* }) => {
        $crate::reflect::output! {
            $(#[doc = $doc])*
            pub struct $name {
                $($fields)*
                /// The winning option in the scenario as stated, and its lead over the runner-up. Null when no verdict
                /// was computed, and in a pipeline, where each stage has its own.
                pub lead: Option<$crate::report::verdict::Lead>,
                /// The assumptions that the result rests on and the scenario does not state, ordered by how far each
                /// moves the winner's lead, largest first.
                pub assumptions: Vec<$crate::report::verdict::Assumption>,
                /// Reasons why the cheapest option may be the wrong choice, each with its numbers. Empty when the
                /// verdict is firm.
                pub doubts: Vec<$crate::issue::Issue>,
                /// The options and offers that cannot do the work, or are not ranked for another reason.
                pub left_out: Vec<$crate::report::verdict::LeftOut>,
                /// The dates of the oldest and the newest catalog price that was used. Null when no dated catalog price
                /// was used.
                pub prices_as_of: Option<$crate::report::verdict::PriceDates>,
            }
        }

        impl $name {
            fn with_verdict(self, verdict: $crate::analysis::comparing::verdict::Verdict) -> Self {
                let $crate::analysis::comparing::verdict::Verdict { lead, assumptions, doubts, left_out, prices_as_of } = verdict;
                Self { lead, assumptions, doubts, left_out, prices_as_of, ..self }
            }
        }
    };
}

pub(crate) use judged;

impl CheckedScenario {
    /// Prices all of the scenario's options, and gives the verdict on them.
    pub fn verdict(&self) -> Result<Verdict> {
        self.verdict_on(&evaluate_all(&self.engine(), Detail::Sums)?)
    }

    /// The verdict on options that have already been priced.
    pub fn verdict_on<'m>(&'m self, Evaluation { outcomes, left_out }: &Evaluation<'m>) -> Result<Verdict> {
        let mut check = VerdictCheck::new(self, cheapest(outcomes)?, &mut outcomes.iter());
        check.outsiders = left_out.iter().filter_map(|left| Some(left.index? as usize)).collect();
        Ok(Verdict { left_out: left_out.clone(), ..check.verdict()? })
    }

    /// The assumptions and the price dates of one option that earns `income`. Each swing is of its profit.
    pub fn grounds_of_profit<'m>(
        &'m self,
        mut outcome: Outcome<'m>,
        income: Income,
    ) -> Result<(Vec<Assumption>, Option<PriceDates>)> {
        outcome.present_value = outcome.present_value - required(income(self))?;
        let mut check = VerdictCheck::new(self, &outcome, &mut [].iter());
        check.reruns.income = Some(income);
        Ok((check.test_over_ranges(check.assumptions())?, check.price_dates()))
    }
}

/// A winner, and the options that it beat.
pub(crate) struct VerdictCheck<'a, 'm> {
    checked: &'m CheckedScenario,
    engine: Engine<'m>,
    winner: &'a Outcome<'m>,
    /// The options that the winner beat, cheapest first.
    rivals: Vec<&'a Outcome<'m>>,
    /// The options that cannot do the work, but may under another assumption.
    outsiders: Vec<usize>,
    reruns: Reruns,
    doubts: Issues,
}

impl<'a, 'm> VerdictCheck<'a, 'm> {
    /// Options in `field` that cost less than the winner were passed over for other reasons, and do not count as
    /// rivals.
    pub fn new(
        checked: &'m CheckedScenario,
        winner: &'a Outcome<'m>,
        field: &mut dyn Iterator<Item = &'a Outcome<'m>>,
    ) -> Self {
        let is_rival = |other: &&Outcome| other.index != winner.index && other.present_value >= winner.present_value;
        let mut rivals: Vec<&Outcome> = field.filter(is_rival).collect();
        rank_by(&mut rivals, |rival| rival.present_value.get());
        let reruns = Reruns::new(checked, rivals.iter().copied().chain([winner]));
        Self {
            checked,
            engine: checked.engine(),
            winner,
            rivals,
            outsiders: Vec::new(),
            reruns,
            doubts: Issues::default(),
        }
    }

    pub fn verdict(mut self) -> Result<Verdict> {
        self.find_doubts();
        let assumptions = self.test_over_ranges(self.assumptions())?;
        if self.engine.budget.is_spent() || self.reruns.is_spent() {
            report!(
                self.doubts,
                "/options",
                Code::Limit,
                "Not every assumption and doubt could be tested within the limit on steps.\nState the \"nodes\" of a mix's committed parts, or use fewer options."
            );
        }
        Ok(Verdict {
            lead: Some(self.lead()?),
            assumptions,
            prices_as_of: self.price_dates(),
            doubts: self.doubts.0,
            left_out: Vec::new(),
        })
    }

    fn lead(&self) -> Result<Lead> {
        let runner_up = self.rivals.first();
        let amount = runner_up.map(|rival| self.engine.basis.round(rival.present_value - self.winner.present_value));
        let share =
            runner_up.zip(amount).map(|(rival, amount)| amount.share_of(rival.present_value).unwrap_or(Ratio::ZERO));
        let workload = self.checked.scenario.workload.as_ref().filter(|workload| workload.assumes("utilization"));
        Ok(Lead {
            option: self.winner.option.name.clone(),
            against: runner_up.map(|rival| rival.option.name.clone()),
            amount: amount.map(Amount::checked).transpose()?,
            share: share.map(Ratio::figure).transpose()?,
            utilization: workload.and_then(|workload| workload.utilization.number()).map(Dec::figure).transpose()?,
        })
    }

    /// The winner, and then its rivals.
    fn outcomes(&self) -> impl Iterator<Item = &'a Outcome<'m>> {
        [self.winner].into_iter().chain(self.rivals.iter().copied())
    }

    fn name_of(&self, index: usize) -> &'m str {
        self.checked.model.options.get(index).map_or("", |option| &option.name)
    }
}

impl Verdict {
    /// Rewrites the paths for a caller that has only the first `shown` options. The other options came from the
    /// request's `offers`, so their paths point there.
    pub fn with_paths_of_first(mut self, shown: usize) -> Verdict {
        let is_unseen = |path: &str| {
            let index = path.strip_prefix("/options/").and_then(|rest| rest.split('/').next()?.parse::<usize>().ok());
            index.is_some_and(|index| index >= shown)
        };
        let paths = self.doubts.iter_mut().map(|doubt| &mut doubt.path);
        paths.filter(|path| is_unseen(path)).for_each(|path| *path = "/offers".into());
        for assumed in &mut self.assumptions {
            assumed.shared_with.iter_mut().for_each(|paths| paths.retain(|path| !is_unseen(path)));
            assumed.shared_with.take_if(|paths| paths.is_empty());
            if is_unseen(&assumed.path) {
                assumed.path = "/offers".into();
            }
        }
        self
    }
}
