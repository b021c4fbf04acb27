//! Whether moving work to another accelerator pays.

use rust_decimal::Decimal;

use super::{exchange_of, within_limit};

use crate::choice::apply;
use crate::issue::{Code, Issue, Issues, Result, refuse, report};
use crate::record::{Draft, input, output};
use crate::units::{Dec, HOURS_PER_MONTH, Hours, Money, Months, Num, Positive, Speed, Stated};

/// One side of a port.
#[apply(input)]
pub struct PortingSide {
    /// The price of a node.
    #[field(required)]
    pub hourly: Option<Money>,
    /// Accelerators in a node; as many as on the other side unless given.
    pub gpus: Option<Positive>,
    /// Work per accelerator-hour. Required on `to`; 1 on `from` unless given.
    pub speed: Option<Speed>,
}

/// What `porting` takes.
#[apply(input)]
pub struct PortingRequest {
    /// Where the work runs now.
    #[field(required)]
    pub from: Option<PortingSide>,
    /// Where it would run.
    #[field(required)]
    pub to: Option<PortingSide>,
    /// The volume, in hours of `from`'s nodes.
    #[field(required)]
    pub node_hours_per_month: Option<Num>,
    /// The horizon.
    #[field(required)]
    pub months: Option<Months>,
    /// The effort.
    #[field(required)]
    pub engineer_weeks: Option<Num>,
    /// What a week of an engineer costs.
    #[field(required)]
    pub weekly_cost: Option<Money>,
    /// Keeping the port working, once the work has moved.
    pub upkeep_per_month: Option<Money>,
    /// The time until the work moves.
    pub delay: Option<Hours>,
    /// The last part of that time, in which the work runs on both.
    pub double_running: Option<Hours>,
    /// ISO 4217; USD unless given.
    pub currency: Option<String>,
}

/// What a port saves. Null means never.
#[apply(output)]
pub struct PortingPayback {
    /// Once the work has moved, after upkeep.
    pub monthly_saving: Decimal,
    /// Over the horizon, after the port itself.
    pub net_saving: Decimal,
    /// Counted from the start of the port; it may lie beyond the horizon.
    pub payback_months: Option<Decimal>,
    /// The speed at which the net saving is zero.
    pub break_even_speed: Option<Decimal>,
    /// The volume at which it is.
    pub break_even_node_hours_per_month: Option<Decimal>,
    /// Says when the port never pays, or not within the horizon.
    pub warnings: Vec<Issue>,
}

/// The saving, payback and break-even speed of a port.
///
/// ```
/// use gpucost::{PortingRequest, PortingSide};
/// let request = PortingRequest::new()
///     .from(PortingSide::new().hourly(40))
///     .to(PortingSide::new().hourly(30).speed(1))
///     .node_hours_per_month(1000).months(12).engineer_weeks(4).weekly_cost(5000);
/// assert_eq!(gpucost::porting(&request)?.payback_months, Some(2.into()));
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn porting(request: &PortingRequest) -> Result<PortingPayback> {
    run(Draft::of(request))
}

pub(crate) fn run(draft: Draft<PortingRequest>) -> Result<PortingPayback> {
    let request: PortingRequest = draft.settled()?;
    let exchange = exchange_of(&request.currency);
    let (from, to) = (request.from.unwrap_or_default(), request.to.unwrap_or_default());
    if to.speed.is_none() {
        refuse!(
            "/to/speed",
            Code::Missing,
            "\"speed\" is required: the work per accelerator-hour, where 1 is that of \"from\""
        );
    }
    let (volume, speed) = (request.node_hours_per_month.value(), to.speed.value());
    let overlap = request.double_running.or_zero() / HOURS_PER_MONTH;
    let delay = (request.delay.or_zero() / HOURS_PER_MONTH).max(overlap);
    let months_moved = (request.months.value() - delay).max(Dec::ZERO);
    let (effort, upkeep) =
        (request.engineer_weeks.value() * request.weekly_cost.value(), request.upkeep_per_month.or_zero());

    // Both are prices of an hour of `from`'s work; the second is at speed 1.
    let old_rate = from.hourly.value();
    let new_rate = to.hourly.value() * (from.gpus.value() / to.gpus.value()).or(Dec::ONE) * from.speed.or_one();
    let new_bill = exchange.round(volume * new_rate / speed);
    let monthly_saving = exchange.round(volume * old_rate) - new_bill - exchange.round(upkeep);
    let outlay = exchange.round(effort) + exchange.round(new_bill * overlap);
    let net_saving = exchange.round(monthly_saving * months_moved - outlay);

    let (fixed, months_billed) = (effort + upkeep * months_moved, months_moved + overlap);
    let if_positive =
        |dividend: Dec, divisor: Dec| if divisor.is_positive() { dividend / divisor } else { Dec::UNDEFINED };
    let payback = delay + if_positive(outlay, monthly_saving);
    let mut warnings = Issues::default();
    if !payback.is_defined() {
        report!(warnings, "/to", Code::NeverPays, "the port never pays: the same work costs no less afterwards");
    } else if net_saving.is_negative() {
        report!(warnings, "/months", Code::PaysAfterHorizon, "the port pays only after {} months", payback.round(1));
    }
    Ok(PortingPayback {
        monthly_saving: within_limit(monthly_saving)?,
        net_saving: within_limit(net_saving)?,
        payback_months: payback.ratio(),
        break_even_speed: if_positive(volume * new_rate * months_billed, volume * old_rate * months_moved - fixed)
            .ratio(),
        break_even_node_hours_per_month: if_positive(fixed, old_rate * months_moved - new_rate * months_billed / speed)
            .ratio(),
        warnings: warnings.0,
    })
}
