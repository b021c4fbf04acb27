//! The GPU-hours that a fleet sells, and when they are paid for.

use crate::analysis::checked::CheckedScenario;
use crate::engine::{Outcome, Place, segments};
use crate::formulas::yearly_factor;
use crate::issue::{Code, Result, refuse, required};
use crate::model::{Demand, Model, Ongoing, Shape, Size, Supply};
use crate::quantity::{Amount, Hours, Price, Quantity, Ratio, Units};
use crate::report::refusals::At;
use crate::units::Stated;

/// What customers pay for the GPUs of one option.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// The option's index.
    pub fleet: usize,
    /// The price of a GPU-hour in the first year.
    pub price: Price,
    /// The yearly change in the price. `None` follows the scenario's `marketTrend`.
    pub trend: Option<Ratio>,
    pub prepay: Ratio,
}

/// What is sold at some terms and occupancy. Amounts are unrounded, and are at each time from 0 to the horizon.
pub(super) struct Sales {
    pub gpu_hours: Hours,
    /// What is earned.
    pub revenue: Vec<Amount>,
    /// What is paid: the prepayment at the start, and the rest of each month's revenue at its end.
    pub receipts: Vec<Amount>,
    /// The present value of the receipts.
    pub worth: Amount,
}

impl Terms {
    pub fn trend_in(&self, checked: &CheckedScenario) -> Ratio {
        self.trend.or(checked.scenario.market_trend.quantity()).unwrap_or(Ratio::ZERO)
    }

    /// `revenue = GPUs × occupancy × hours × price × (1 + trend)^year`, in each month from the first sale. The
    /// occupancy is the workload's utilization unless given.
    pub fn sales(&self, checked: &CheckedScenario, occupancy: Option<Ratio>) -> Result<Sales> {
        let model = &checked.model;
        let (ongoing, gpus, utilization) = for_sale(model)?;
        let (wait, trend) = (months_before_sales(model, self.fleet)?, self.trend_in(checked));
        let in_a_month = gpus * occupancy.unwrap_or(utilization) * model.basis.hours_per_month;
        let (mut gpu_hours, mut revenue, mut receipts) = (Hours::ZERO, vec![Amount::ZERO], vec![Amount::ZERO]);
        let mut prepaid = Amount::ZERO;
        for segment in segments(ongoing, model.basis.horizon) {
            let factor = yearly_factor(trend, segment.span.from);
            for month in segment.span.from..=segment.span.to {
                let sold = in_a_month * segment.scale * (Ratio::from(month) - wait).as_share();
                let earned = sold * self.price * factor;
                gpu_hours += sold;
                prepaid += earned * self.prepay;
                revenue.push(earned);
                receipts.push(earned * self.prepay.complement());
            }
        }
        *required(receipts.first_mut())? = prepaid;
        Ok(Sales { gpu_hours, revenue, worth: model.discounting.present_value(&receipts), receipts })
    }
}

/// The workload, the GPUs that are for sale at first, and the share of their hours that is sold.
pub(super) fn for_sale(model: &Model) -> Result<(&Ongoing, Units, Ratio)> {
    match &model.work.shape {
        Shape::Ongoing(ongoing @ Ongoing { demand: Demand::Steady { size: Size::Gpus(gpus), utilization }, .. }) => {
            Ok((ongoing, *gpus, *utilization))
        }
        _ => refuse!(
            "/workload",
            Code::NotApplicable,
            "a margin needs a steady workload; give the \"gpus\" for sale, and the share that is sold as \"utilization\""
        ),
    }
}

/// The months before the fleet sells anything. With a bridge there are none, as customers run there meanwhile.
pub(super) fn months_before_sales(model: &Model, fleet: usize) -> Result<Ratio> {
    let onboarding = &required(model.options.get(fleet))?.onboarding;
    let hours = if onboarding.bridge.is_some() { Hours::ZERO } else { onboarding.wait() + onboarding.migration };
    Ok(hours / model.basis.hours_per_month)
}

/// Refuses a fleet whose GPUs are not the ones that the workload puts on sale.
pub(super) fn check_fleet(outcome: &Outcome, gpus: Units) -> Result<()> {
    let at = At(Place::Option(outcome.index));
    let Supply::Single(source) = &outcome.option.supply else {
        refuse!(
            format!("{at}/parts"),
            Code::NotApplicable,
            "a mix has no one occupancy; price each part as an option of its own"
        );
    };
    let filled = gpus.in_groups_of(source.machine.gpus).ceil();
    if source.nodes.is_some_and(|stated| stated != filled) {
        refuse!(
            format!("{at}/nodes"),
            Code::Conflict,
            "the workload's \"gpus\" are for sale, and need {nodes} of these nodes; leave out \"nodes\", and give any others as \"spareNodes\"",
            nodes = filled
        );
    }
    for sized in outcome.in_use() {
        if sized.part.pace.speed != Ratio::ONE {
            refuse!(
                format!("{}/speed", At(sized.part.place)),
                Code::NotApplicable,
                "a GPU-hour is sold whatever its speed, and this speed is {speed}; state a \"speed\" of 1",
                speed = sized.part.pace.speed.significant(3)
            );
        }
    }
    Ok(())
}
