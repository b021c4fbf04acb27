//! The occupancy at which a fleet's present value is zero.

use super::sales::Terms;
use crate::analysis::checked::CheckedScenario;
use crate::engine::{Detail, Engine};
use crate::issue::Result;
use crate::quantity::{Amount, Quantity, Ratio};

/// Half of the rounds are bisections, which narrow a jump in cost to about a millionth.
const MOST_ROUNDS: usize = 40;
/// A present value within this share of the first two points' difference counts as zero.
const NOISE: Ratio = Ratio::scaled(1, 7);
const PLACES: u32 = 10;

/// An occupancy, and the present value of the profit there.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub occupancy: Ratio,
    pub worth: Amount,
}

/// Searches below an occupancy that gains, and above one that loses. The fleet is priced again at each step, as its
/// power and any pay-as-you-go rent follow its use. `None` where it loses when full too.
pub(super) fn break_even(checked: &CheckedScenario, terms: &Terms, stated: Point) -> Result<Option<Ratio>> {
    let engine = checked.engine();
    let at = |occupancy: Ratio| -> Result<Point> {
        let outcome = Engine { utilization: Some(occupancy), ..engine }.evaluate(terms.fleet, Detail::Sums)?;
        Ok(Point { occupancy, worth: terms.sales(checked, Some(occupancy))?.worth - outcome.present_value })
    };
    let (mut loses, mut gains) =
        if stated.worth.is_negative() { (stated, at(Ratio::ONE)?) } else { (at(Ratio::ZERO)?, stated) };
    if gains.worth.is_negative() {
        return Ok(None);
    }
    if !loses.worth.is_negative() {
        return Ok(Some(Ratio::ZERO));
    }
    let noise = (gains.worth - loses.worth) * NOISE;
    for round in 0..MOST_ROUNDS {
        // The secant is exact where costs are linear, and bisection finds a jump.
        let share = if round % 2 == 0 { loses.worth / (loses.worth - gains.worth) } else { Ratio::scaled(5, 1) };
        let guess = at((loses.occupancy + (gains.occupancy - loses.occupancy) * share).round(PLACES))?;
        if guess.worth.max(-guess.worth) <= noise {
            return Ok(Some(guess.occupancy));
        }
        if guess.worth.is_negative() { loses = guess } else { gains = guess }
    }
    Ok(Some(gains.occupancy))
}
