//! Whether the cheaper option's lead is safe. Each test returns true where it is not.

use crate::analysis::what_ifs::flexibility::{half_way, keep_sizes, with_less_work};
use crate::analysis::what_ifs::simulate::{self, SimulateRequest};

use super::{AdviceRequest, Candidate, Reasons, because};
use crate::analysis::checked::CheckedScenario;
use crate::catalog::Catalog;
use crate::document::Scenario;
use crate::issue::{ReasonCode, Result, required};
use crate::model::Decline;
use crate::quantity::{Dec, Quantity, Ratio};
use crate::reflect::Draft;

/// The share of wins below which a lead is not safe. It is an assumption, which docs/guides/capacity-mix.md lists.
const CLEAR_WIN_SHARE: Ratio = Ratio::scaled(7, 1);
const HALF: Ratio = Ratio::scaled(5, 1);

impl AdviceRequest {
    pub(super) fn weigh_less_work(
        &self,
        checked: &CheckedScenario,
        best: &Candidate,
        rival: &Candidate,
        reasons: &mut Reasons,
    ) -> bool {
        let month = half_way(checked.model.basis.end());
        let Some(lead) = lead_at_half_the_work(checked, month, best, rival) else { return false };
        let is_unsure = self.predictable_demand == Some(false);
        let (ahead, behind) = if lead.is_negative() { (rival, best) } else { (best, rival) };
        because!(
            reasons,
            ReasonCode::IfDemandHalves,
            is_unsure.then_some(ahead.venue),
            "If demand halves in month {month}, {} costs {} {} less than {}.",
            ahead.name,
            checked.model.basis.currency,
            lead.abs().round(0),
            behind.name
        );
        is_unsure && lead.is_negative()
    }

    pub(super) fn weigh_ranges(
        &self,
        scenario: Draft<Scenario>,
        catalog: &Catalog,
        best: &Candidate,
        rival: &Candidate,
        reasons: &mut Reasons,
    ) -> Result<bool> {
        let Some(ranges) = self.ranges.clone() else { return Ok(false) };
        let simulation =
            simulate::run(scenario, Draft::faultless(SimulateRequest::new().ranges(ranges).verdict(false)), catalog)?;
        let wins = |candidate: &Candidate| {
            required(simulation.options.iter().find(|spread| spread.name == candidate.name))
                .map(|spread| Ratio::new(spread.win_share.into()))
        };
        let own = wins(best)?;
        let theirs = wins(rival)?;
        because!(
            reasons,
            ReasonCode::Risk,
            None,
            "Within your ranges, {} is cheapest in {} of the draws and {} in {}.",
            best.name,
            own.percent(),
            rival.name,
            theirs.percent()
        );
        Ok(own.share_of(own + theirs).is_some_and(|share| share < CLEAR_WIN_SHARE))
    }
}

/// The lead of `best` if demand halves in `month`. `None` for training runs, which do not shrink, and where an option
/// cannot be priced then.
fn lead_at_half_the_work(checked: &CheckedScenario, month: usize, best: &Candidate, rival: &Candidate) -> Option<Dec> {
    checked.model.work.demand()?;
    let mut checked = checked.clone();
    keep_sizes(&mut checked).ok()?;
    let future = with_less_work(checked, Decline { month, share: HALF }).ok()?;
    let cost = |candidate: &Candidate| {
        future.options.iter().find(|option| option.name == candidate.name).map(|option| Dec::from(option.present_value))
    };
    Some(cost(rival)? - cost(best)?)
}
