//! One hour of mixed usage under savings plans, in the order that AWS applies them.

use rust_decimal::Decimal;

use crate::choice::apply;
use crate::issue::Result;
use crate::record::{Draft, Items, input, output};
use crate::units::{Dec, Money, Num, Stated};

/// One kind of usage in the hour.
#[apply(input)]
pub struct PlanUsage {
    /// For the reader.
    pub name: Option<String>,
    /// How many units.
    #[field(required)]
    pub quantity: Option<Num>,
    /// Units that reservations cover first, and pay for.
    pub reserved: Option<Num>,
    /// The price of a unit without a plan.
    #[field(required)]
    pub on_demand: Option<Money>,
    /// Its price under the instance plan; absent outside that plan's family and region.
    pub instance_plan: Option<Money>,
    /// Its price under the compute plan.
    pub compute_plan: Option<Money>,
}

/// What `savingsPlan` takes.
#[apply(input)]
pub struct SavingsPlanRequest {
    /// The hour's usage.
    #[field(required, most = 256)]
    pub usage: Option<Vec<PlanUsage>>,
    /// The instance plan's hourly commitment, which is applied first.
    pub instance_commitment: Option<Money>,
    /// The compute plan's.
    pub compute_commitment: Option<Money>,
    /// ISO 4217; USD unless given.
    pub currency: Option<String>,
}

/// The hour's bill. These are hourly rates, so they are not rounded to the cent.
#[apply(output)]
pub struct SavingsPlanHour {
    /// Commitment spent on usage.
    pub used: Decimal,
    /// Commitment that is lost.
    pub unused: Decimal,
    /// Usage beyond it, at on-demand prices.
    pub on_demand: Decimal,
    /// The three together.
    pub total: Decimal,
    /// All the usage at on-demand prices.
    pub without_plans: Decimal,
}

/// Applies savings plans to one hour: the deepest discount first, and on a tie the lower rate.
///
/// ```
/// use gpucost::{PlanUsage, SavingsPlanRequest};
/// let usage = PlanUsage::new().quantity(2).on_demand(50).compute_plan(35);
/// let hour = gpucost::savings_plan(&SavingsPlanRequest::new().usage([usage]).compute_commitment(35))?;
/// assert_eq!(hour.total.to_string(), "85");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn savings_plan(request: &SavingsPlanRequest) -> Result<SavingsPlanHour> {
    run(Draft::of(request))
}

pub(crate) fn run(draft: Draft<SavingsPlanRequest>) -> Result<SavingsPlanHour> {
    let request: SavingsPlanRequest = draft.settled()?;
    let mut uncovered: Vec<(&PlanUsage, Dec)> = Vec::new();
    let mut without_plans = Dec::ZERO;
    for item in request.usage.items() {
        uncovered.push((item, (item.quantity.value() - item.reserved.or_zero()).max(Dec::ZERO)));
        without_plans += item.quantity.value() * item.on_demand.value();
    }
    let (instance, compute) = (request.instance_commitment.or_zero(), request.compute_commitment.or_zero());
    let unused = cover(&mut uncovered, instance, |item| item.instance_plan.value())
        + cover(&mut uncovered, compute, |item| item.compute_plan.value());
    let on_demand: Dec = uncovered.iter().map(|(item, units)| *units * item.on_demand.value()).sum();
    super::within_limit(without_plans + on_demand)?;
    Ok(SavingsPlanHour {
        used: (instance + compute - unused).figure(),
        unused: unused.figure(),
        on_demand: on_demand.figure(),
        total: (instance + compute + on_demand).figure(),
        without_plans: without_plans.figure(),
    })
}

/// Returns what is left of the commitment.
fn cover(uncovered: &mut [(&PlanUsage, Dec)], mut commitment: Dec, rate_of: fn(&PlanUsage) -> Dec) -> Dec {
    let rank = |item: &PlanUsage| (rate_of(item) / item.on_demand.value(), rate_of(item));
    while commitment.is_positive() {
        let eligible = uncovered.iter_mut().filter(|(item, units)| units.is_positive() && rank(item).0.is_defined());
        let Some((item, units)) = eligible.reduce(|best, next| if rank(next.0) < rank(best.0) { next } else { best })
        else {
            break;
        };
        let cost = *units * rate_of(item);
        (*units, commitment) = if cost <= commitment {
            (Dec::ZERO, commitment - cost)
        } else {
            (*units - commitment / rate_of(item), Dec::ZERO)
        };
    }
    commitment
}
