//! Made-up demand, for people without data.

use super::hourly::MOST_HOURS;
use super::{Demand, DemandFormat};
use crate::formulas::amounts;

use crate::choice::{apply, choice};
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, input};
use crate::units::{Dec, Hours, Num, Stated};

/// A pattern of demand.
#[apply(choice)]
pub enum ShapeKind {
    /// The peak from Monday to Friday, for 9 hours a day unless `on` is given.
    OfficeHours = "office-hours",
    /// The peak for 2 weeks and the base for 2, unless `on` and `off` are given.
    WeeksOnAndOff = "weeks-on-and-off",
    /// The peak for 12 hours and the base for 60, unless `on` and `off` are given.
    BaseWithBursts = "base-with-bursts",
}

/// What `demandShape` takes.
#[apply(input)]
pub struct DemandShape {
    /// Which.
    #[field(required)]
    pub kind: Option<ShapeKind>,
    /// GPUs in use while it is on.
    #[field(required)]
    pub peak: Option<Num>,
    /// GPUs in use otherwise.
    #[field(default = "0")]
    pub base: Option<Num>,
    /// The whole hours at the peak.
    pub on: Option<Hours>,
    /// The whole hours between two peaks.
    #[only(ShapeKind::WeeksOnAndOff, ShapeKind::BaseWithBursts)]
    pub off: Option<Hours>,
}

/// One cycle of a pattern of demand, hour by hour.
///
/// ```
/// let week = gpucost::demand_shape(&gpucost::DemandShape::new().kind(gpucost::ShapeKind::OfficeHours).peak(8))?;
/// assert_eq!((week.hourly_gpus.len(), week.gpu_hours), (168, 360.into()));
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn demand_shape(shape: &DemandShape) -> Result<Demand> {
    run(Draft::of(shape))
}

pub(crate) fn run(draft: Draft<DemandShape>) -> Result<Demand> {
    let shape: DemandShape = draft.settled()?;
    let is_office = shape.kind == Some(ShapeKind::OfficeHours);
    let (on, off) = match shape.kind.unwrap_or_default() {
        ShapeKind::OfficeHours => (9, 0),
        ShapeKind::WeeksOnAndOff => (336, 336),
        ShapeKind::BaseWithBursts => (12, 60),
    };
    let (on, off) = (shape.on.count_or(on), shape.off.count_or(off));
    let length = if is_office { 7 * 24 } else { on.saturating_add(off) };
    if on == 0 || length > MOST_HOURS || (is_office && on > 24) {
        refuse!(
            "/on",
            Code::OutOfRange,
            "must be an hour or more, and at most a day for office hours or 10 years with \"off\""
        );
    } else if shape.base.value() > shape.peak.value() {
        refuse!("/base", Code::OutOfRange, "must be at most the peak");
    }
    let is_on = |hour: usize| if is_office { hour < 5 * 24 && (hour + 15) % 24 < on } else { hour < on };
    let hourly: Vec<Dec> =
        (0..length).map(|hour| if is_on(hour) { shape.peak.value() } else { shape.base.value() }).collect();
    let gpu_hours = hourly.iter().copied().sum::<Dec>().trimmed().amount();
    Ok(Demand { format: DemandFormat::Shape, hourly_gpus: amounts(&hourly), gpu_hours, ..Demand::default() }
        .with_summary())
}
