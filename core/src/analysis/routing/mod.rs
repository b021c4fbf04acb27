//! Replaying jobs through a hybrid policy.

mod replay;

use replay::{Policy, Replay, Track};
use rust_decimal::Decimal;

use super::option_result::{OptionResult, describe};
use super::scenario_function;
use super::study::Study;
use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::engine::{Detail, Engine, Part, Segment, Sizing, segments};
use crate::figure::{Hours, Num};
use crate::formulas::ranks::{percentile, sorted};
use crate::ingest::demand::JobRecord;
use crate::ingest::hourly::MOST_HOURS;
use crate::issue::{Code, Issue, Issues, Result, refuse, report, required};
use crate::model::{Curve, Shape, Tenure};
use crate::quantity::{Dec, Quantity, Ratio, SECONDS_PER_HOUR, Units};
use crate::record::{Draft, input, output};
use crate::report::refusals::At;

/// What `route` takes beside the scenario, whose demand is made from the jobs.
#[apply(input)]
pub struct RouteRequest {
    /// As `readDemand` gives them with `keepJobs`.
    #[field(required)]
    pub jobs: Option<Vec<JobRecord>>,
    /// The name of a mix of one committed part, an on-demand part and perhaps a spot part; the first unless given.
    pub option: Option<String>,
    /// A shorter job goes to spot.
    pub spot_under: Option<Hours>,
    /// Another job that is shorter than this is urgent.
    pub urgent_under: Option<Hours>,
    /// So is one with at least this priority.
    #[field(default = "1")]
    pub urgent_priority: Option<Num>,
}

/// The jobs that one part ran.
#[apply(output)]
pub struct Lane {
    /// The part's.
    pub name: String,
    /// How many.
    pub jobs: u32,
    /// Their work.
    pub gpu_hours: Decimal,
}

/// Hours in the queue, of the jobs that went to it.
#[apply(output)]
pub struct Waits {
    /// Over those jobs.
    pub mean: Decimal,
    /// Half waited no longer.
    pub p50: Decimal,
    /// All but a twentieth waited no longer.
    pub p95: Decimal,
    /// The longest.
    pub most: Decimal,
}

/// What a policy costs, and what it makes people wait.
#[apply(output)]
pub struct Routing {
    /// Of every amount.
    pub currency: String,
    /// Over the horizon, with each part's utilization.
    pub cost: OptionResult,
    /// In the order of the parts.
    pub lanes: Vec<Lane>,
    /// In the queue for the committed nodes.
    pub waits: Waits,
    /// What could mislead.
    pub warnings: Vec<Issue>,
}

scenario_function! {
    /// Replays jobs: short ones to spot, urgent ones to committed nodes if free and else on demand, the rest to the queue.
    ///
    /// # Errors
    ///
    /// As for [`compare`](crate::compare), and when the mix is not one committed part, one on-demand part and perhaps a
    /// spot part, or the queue never clears.
    ///
    /// ```
    /// use gpucost::{Alternative, Scenario};
    /// let parts = [Alternative::new().server("hgx-h100").nodes(1), Alternative::new().offer("aws/p5.48xlarge")];
    /// let scenario = Scenario::new().options([Alternative::new().parts(parts)]);
    /// let job = gpucost::JobRecord::new().submit(0).hours(2).gpus(8);
    /// let routing = gpucost::route(&scenario, &gpucost::RouteRequest::new().jobs([job.clone(), job]))?;
    /// assert_eq!(routing.waits.most, 2.into());
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    route(RouteRequest) -> Routing
}

#[derive(Clone, Copy, PartialEq)]
enum LaneKind {
    Committed,
    OnDemand,
    Spot,
}

impl LaneKind {
    fn of(part: &Part) -> LaneKind {
        match part.source.tenure() {
            None | Some(Tenure::Reserved(_)) => LaneKind::Committed,
            Some(Tenure::Spot { .. }) => LaneKind::Spot,
            Some(_) => LaneKind::OnDemand,
        }
    }

    fn track(self, replay: &Replay) -> &Track {
        match self {
            LaneKind::Committed => &replay.committed,
            LaneKind::OnDemand => &replay.on_demand,
            LaneKind::Spot => &replay.spot,
        }
    }
}

/// A queue that outlasts the jobs by more than this share of their span cannot keep up.
const TOLERATED_OVERRUN: usize = 20;

pub(crate) fn run(mut scenario: Draft<Scenario>, request: Draft<RouteRequest>, catalog: &Catalog) -> Result<Routing> {
    let request = request.settled()?;
    let policy = Policy::new(&request)?;
    let hours = policy.unhindered.hours();
    let hourly = policy.unhindered.means().into_iter().map(Num::of).collect();
    scenario.value.workload.get_or_insert_default().hourly_gpus = Some(hourly);
    let mut study = Study::load(scenario, catalog)?;
    let index = study.find_mix(request.option.as_deref())?;
    study.keep_mix_sizes(index)?;
    let parts: Vec<Part> =
        study.engine().evaluate(index, Detail::Sums)?.parts.into_iter().map(|sized| sized.part).collect();
    let held = committed_part(&parts, request.spot_under.is_some(), index)?;
    let nodes = required(held.source.nodes)?;
    let replay = policy.replay(nodes * held.source.machine.gpus, held.pace.net());

    let mut warnings = Issues::default();
    let at = At(held.place);
    let overrun = replay.committed.demand.hours().saturating_sub(hours);
    if replay.committed.demand.hours() > MOST_HOURS {
        refuse!(at, Code::TooFewNodes, "the queue would take over 10 years to clear; add nodes");
    } else if overrun * TOLERATED_OVERRUN > hours {
        report!(
            warnings,
            at,
            Code::QueueGrows,
            "the queue clears {overrun} hours after the last job would have ended, so these nodes cannot keep up"
        );
    }
    if replay.too_large > 0 {
        report!(
            warnings,
            at,
            Code::JobsTooLarge,
            "{} jobs need more GPUs than it has, and run on demand",
            replay.too_large
        );
    }
    let Shape::Ongoing(ongoing) = &study.model.work.shape else { return required(None) };
    let growth = Growth {
        segments: segments(ongoing, study.model.basis.horizon),
        on_committed: replay.committed.hourly(hours),
        ceiling: nodes * held.capacity(),
    };
    if let Some(segment) = growth.first_spill() {
        report!(
            warnings,
            at,
            Code::GrowthSpills,
            "from month {} the grown work does not fit, and the excess is priced on demand; the waits are those of the first year",
            segment.span.from
        );
    }
    let mut curves = Vec::new();
    let mut lanes = Vec::new();
    for part in &parts {
        let track = LaneKind::of(part).track(&replay);
        curves.push(growth.curves(part, track.hourly(hours))?);
        lanes.push(Lane {
            name: required(part.in_mix)?.name.clone(),
            jobs: track.jobs,
            gpu_hours: track.demand.total().figure()?,
        });
    }
    let routed = Engine { sizing: Sizing::Routed(&curves), ..study.engine() };
    let cost = describe(&routed, index, &routed.evaluate(index, Detail::Operands)?)?;
    Ok(Routing { currency: study.currency(), cost, lanes, waits: Waits::of(replay.waits)?, warnings: warnings.0 })
}

fn committed_part<'a, 'm>(parts: &'a [Part<'m>], needs_spot: bool, index: usize) -> Result<&'a Part<'m>> {
    let of_kind = |kind: LaneKind| parts.iter().filter(move |part| LaneKind::of(part) == kind);
    let counts = [LaneKind::Committed, LaneKind::OnDemand, LaneKind::Spot].map(|kind| of_kind(kind).count());
    match of_kind(LaneKind::Committed).next() {
        Some(held) if counts == [1, 1, 1] || (counts == [1, 1, 0] && !needs_spot) => Ok(held),
        _ => refuse!(
            format_args!("/options/{index}/parts"),
            Code::NotApplicable,
            "routing needs one committed part, one on-demand part and, for \"spotUnder\", one spot part"
        ),
    }
}

/// Grown work that no longer fits the committed nodes runs on demand.
struct Growth {
    segments: Vec<Segment>,
    on_committed: Vec<Units>,
    /// The demand that those nodes meet.
    ceiling: Units,
}

impl Growth {
    fn spills(&self, segment: &Segment) -> bool {
        segment.scale > Ratio::ONE && self.on_committed.iter().any(|gpus| *gpus * segment.scale > self.ceiling)
    }

    fn first_spill(&self) -> Option<&Segment> {
        self.segments.iter().find(|segment| self.spills(segment))
    }

    /// The demand on a part: one curve, or one for each segment.
    fn curves(&self, part: &Part, own: Vec<Units>) -> Result<Vec<Curve>> {
        let kind = LaneKind::of(part);
        let curves = match kind == LaneKind::OnDemand && self.first_spill().is_some() {
            true => {
                self.segments.iter().map(|segment| Curve::of_hours(&self.with_spill(own.clone(), segment))).collect()
            }
            false => vec![Curve::of_hours(&own)],
        };
        let Some(nodes) = part.source.nodes.filter(|_| kind != LaneKind::Committed) else { return Ok(curves) };
        for (segment, curve) in self.segments.iter().zip(curves.iter().cycle()) {
            let peak = curve.peak() * segment.scale;
            if peak.in_groups_of(part.capacity()).ceil() > nodes {
                let at = format_args!("{}/nodes", At(part.place));
                refuse!(at, Code::TooFewNodes, "its jobs need {peak} GPUs at once; add nodes, or leave this out");
            }
        }
        Ok(curves)
    }

    fn with_spill(&self, mut hourly: Vec<Units>, segment: &Segment) -> Vec<Units> {
        if self.spills(segment) {
            hourly.resize(hourly.len().max(self.on_committed.len()), Units::ZERO);
            for (gpus, wanted) in hourly.iter_mut().zip(&self.on_committed) {
                *gpus += (*wanted - self.ceiling / segment.scale).at_least_zero();
            }
        }
        hourly
    }
}

impl Waits {
    fn of(seconds: Vec<Dec>) -> Result<Waits> {
        let seconds = sorted(seconds);
        // With no job in the queue, nobody waited.
        let hours =
            |seconds: Option<Dec>| seconds.map_or(Ok(Decimal::ZERO), |seconds| (seconds / SECONDS_PER_HOUR).figure());
        Ok(Waits {
            mean: hours(seconds.iter().copied().sum::<Dec>().over(seconds.len().into()))?,
            p50: hours(percentile(&seconds, 50))?,
            p95: hours(percentile(&seconds, 95))?,
            most: hours(seconds.last().copied())?,
        })
    }
}
