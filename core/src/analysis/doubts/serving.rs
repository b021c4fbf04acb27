//! Whether the winner changes within the range of a modelled serving rate, or below a published one.

use std::collections::BTreeSet;

use super::Contest;
use crate::analysis::ranges::efforts;
use crate::engine::{Detail, Engine, Outcome};
use crate::issue::{Code, report};
use crate::model::{Source, StatedRate};
use crate::quantity::{Amount, Dec, Quantity, Ratio};
use crate::speed::serving::ServingCoefficients;

fn modelled_chips<'a>(outcome: &'a Outcome) -> BTreeSet<&'a str> {
    outcome.in_use().filter_map(|sized| Some(sized.part.pace.serving.as_ref()?.replica.chip.as_str())).collect()
}

impl Contest<'_, '_> {
    pub(super) fn serving(&mut self) {
        if !self.engine.model.work.is_serving() {
            return;
        }
        let found = self.too_few_nodes().or_else(|| self.rivals.iter().find_map(|rival| self.overtaken_by(rival)));
        if let Some(message) = found.or_else(|| self.below_the_ceiling()) {
            let is_measured = self.study.scenario.workload.as_ref().is_some_and(|workload| workload.measured.is_some());
            let remedy = match is_measured {
                true => "Measure that option itself, and state its \"tokensPerSecondPerNode\".",
                false => "Give the workload a \"measured\" run.",
            };
            report!(self.doubts, "/workload/measured", Code::Speed, "{message} {remedy}");
        }
    }

    /// A vendor's best rate is taken to be as far from what is reached as the model's can be.
    fn below_the_ceiling(&self) -> Option<String> {
        let is_published =
            |outcome: &Outcome| self.study.pieces(outcome).any(|(stated, _)| stated.rate_source.is_some());
        let share = Ratio::new(Dec::from_f64(ServingCoefficients::MODEL_1.range[0])).significant(2);
        let slow_down = |source: &mut Source| {
            if let Some(StatedRate::TokensPerNode(rate)) = &mut source.performance.stated {
                *rate = *rate * share;
            }
        };
        let cost_of = |outcome: &Outcome| match is_published(outcome) {
            true => self.cost_after(outcome, &|proposal| proposal.supply.change(&slow_down)),
            false => Some(outcome.present_value),
        };
        let upset = is_published(self.winner).then(|| self.upset(&cost_of))??;
        Some(format!(
            "The rate of {} is a vendor's best. At {} of published rates, {upset}.",
            self.winner.name(),
            share.get().percent()
        ))
    }

    fn cost_at(&self, outcome: &Outcome, effort: Ratio) -> Option<Amount> {
        Some(Engine { effort, ..self.engine }.evaluate(outcome.index, Detail::Sums).ok()?.present_value)
    }

    fn too_few_nodes(&self) -> Option<String> {
        let [_, slow] = efforts(self.engine.model, self.winner)?;
        let at_slow_end = Engine { effort: slow, ..self.engine }.evaluate(self.winner.index, Detail::Sums);
        let load = self.engine.model.work.service.as_ref()?.modelled.as_ref()?.load;
        let fault = match at_slow_end {
            Ok(outcome) => outcome.misses(load).then_some("misses the latency target")?,
            Err(_) => (!self.engine.budget.is_spent() && self.winner.run.is_none()).then_some("has too few nodes")?,
        };
        Some(format!("The rate of {} is modelled, and at the slow end of its range it {fault}.", self.winner.name()))
    }

    /// On the same accelerators the two rates err together. On others, either may err alone.
    fn overtaken_by(&self, rival: &Outcome) -> Option<String> {
        let [own, theirs] = [self.winner, rival].map(|outcome| efforts(self.engine.model, outcome));
        let say = |whose: &Outcome, end: &str, upset: String| {
            format!("The rate of {} is modelled. At the {end} end of its range, {upset}.", whose.name())
        };
        if modelled_chips(self.winner) == modelled_chips(rival) {
            let together = |(end, effort)| {
                let upset = self.reversal(rival, self.cost_at(rival, effort)?, self.cost_at(self.winner, effort)?)?;
                Some(say(self.winner, end, upset))
            };
            return ["fast", "slow"].into_iter().zip(own?).find_map(together);
        }
        let if_slower = || self.reversal(rival, rival.present_value, self.cost_at(self.winner, own?[1])?);
        let if_faster = || self.reversal(rival, self.cost_at(rival, theirs?[0])?, self.winner.present_value);
        if_slower().map(|upset| say(self.winner, "slow", upset)).or_else(|| Some(say(rival, "fast", if_faster()?)))
    }
}
