//! Replaying jobs through a hybrid policy.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rust_decimal::Decimal;

use super::compare::{OptionResult, describe};
use super::what_if::Model;
use crate::demand::JobRecord;
use crate::demand::hourly::{Hourly, MOST_HOURS, SECONDS_PER_HOUR, to_millionths};
use crate::ledger::curve::Curve;
use crate::ledger::evaluate::{Context, SizedPart};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::{PlanKind, Scenario};
use crate::issue::{Code, Issue, Issues, Result, refuse, report};
use crate::record::{Draft, Items, input, output};
use crate::units::{Dec, Hours, Num, Stated};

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

super::scenario_function! {
    /// Replays jobs: short ones to spot, urgent ones to committed nodes if free and else on demand, the rest to the queue.
    route(RouteRequest) -> Routing
}

/// In seconds, and millionths of a GPU.
#[derive(Clone, Copy)]
struct Task {
    submit: i64,
    length: i64,
    gpus: i64,
    is_urgent: bool,
}

#[derive(Default)]
struct Track {
    demand: Hourly,
    jobs: u32,
}

/// Committed GPUs as one pool, with a first-come queue.
#[derive(Default)]
struct Pool {
    free: i64,
    /// Work a second over that at speed 1.
    speed: f64,
    running: BinaryHeap<Reverse<(i64, i64)>>,
    queue: VecDeque<Task>,
    waits: Vec<Dec>,
    track: Track,
}

impl Pool {
    fn start(&mut self, task: Task, now: i64) {
        let end = now.saturating_add((task.length as f64 / self.speed) as i64);
        self.free -= task.gpus;
        self.running.push(Reverse((end, task.gpus)));
        self.track.demand.add(now, end, (task.gpus as f64 * self.speed) as i64);
        self.track.jobs += 1;
    }

    fn admit(&mut self, now: i64) {
        while let Some(task) = self.queue.front().copied().filter(|task| task.gpus <= self.free) {
            self.queue.pop_front();
            self.waits.push(Dec::int((now - task.submit).unsigned_abs()));
            self.start(task, now);
        }
    }

    fn advance(&mut self, until: i64) {
        while let Some(&Reverse((end, gpus))) = self.running.peek().filter(|Reverse((end, _))| *end <= until) {
            self.running.pop();
            self.free += gpus;
            self.admit(end);
        }
    }
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<RouteRequest>, catalog: &Catalog) -> Result<Routing> {
    let request: RouteRequest = request.settled()?;
    let (tasks, all) = tasks_of(&request)?;
    let hourly: Vec<Num> = all.means().into_iter().map(Num::of).collect();
    let mut model =
        Model::new(Scenario::load_changed(scenario, catalog, &|workload| workload.hourly_gpus = Some(hourly.clone()))?);
    let index = model.find_mix(&request.option)?;
    model.keep_mix_sizes(index)?;
    let context = model.context()?;
    let parts = context.evaluate(index, false)?.parts;
    let role = |sized: &SizedPart| {
        if sized.part.option.holds_nodes() {
            0
        } else {
            1 + usize::from(sized.part.option.plan_kind() == Some(PlanKind::Spot))
        }
    };
    let count = |wanted: usize| parts.iter().filter(|sized| role(sized) == wanted).count();
    let has_spot = (usize::from(request.spot_under.is_some())..=1).contains(&count(2));
    let Some(SizedPart { part: held, .. }) =
        parts.iter().find(|sized| role(sized) == 0).filter(|_| count(0) == 1 && count(1) == 1 && has_spot)
    else {
        refuse!(
            format_args!("/options/{index}/parts"),
            Code::NotApplicable,
            "routing needs one committed part, one on-demand part and, for \"spotUnder\", one spot part"
        );
    };

    let capacity = to_millionths(held.option.nodes.value() * held.option.gpus_per_node());
    let mut pool = Pool { free: capacity, speed: held.pace.net().to_f64(), ..Pool::default() };
    let (mut on_demand, mut spot, mut too_large) = (Track::default(), Track::default(), 0usize);
    let spot_under = seconds(request.spot_under.or_zero());
    for task in tasks {
        pool.advance(task.submit);
        let track = match task {
            _ if task.length < spot_under => &mut spot,
            _ if task.gpus > capacity || (task.is_urgent && task.gpus > pool.free) => &mut on_demand,
            _ => {
                if task.is_urgent {
                    pool.start(task, task.submit)
                } else {
                    pool.queue.push_back(task)
                }
                pool.admit(task.submit);
                continue;
            }
        };
        too_large += usize::from(task.gpus > capacity && task.length >= spot_under);
        track.demand.add(task.submit, task.submit + task.length, task.gpus);
        track.jobs += 1;
    }
    pool.advance(i64::MAX);

    let (mut warnings, overrun) = (Issues::default(), pool.track.demand.hours().saturating_sub(all.hours()));
    if pool.track.demand.hours() > MOST_HOURS {
        refuse!(held.at(), Code::TooFewNodes, "the queue would take over 10 years to clear; add nodes");
    } else if overrun * 20 > all.hours() {
        report!(
            warnings,
            held.at(),
            Code::QueueGrows,
            "the queue clears {overrun} hours after the last job would have ended, so these nodes cannot keep up"
        );
    }
    if too_large > 0 {
        report!(
            warnings,
            held.at(),
            Code::JobsTooLarge,
            "{too_large} jobs need more GPUs than it has, and run on demand"
        );
    }
    let (mut curves, mut lanes) = (Vec::new(), Vec::new());
    let means_of = |track: &Track| {
        let mut means = track.demand.means();
        means.resize(means.len().max(all.hours()), Dec::ZERO);
        means
    };
    let (segments, on_held) = (context.segments(), means_of(&pool.track));
    let (ceiling, held_peak) =
        (held.option.nodes.value() * held.capacity(), on_held.iter().copied().fold(Dec::ZERO, Dec::max));
    let spills = |scale: Dec| scale > Dec::ONE && held_peak * scale > ceiling;
    if let Some(segment) = segments.iter().find(|segment| spills(segment.scale)) {
        report!(
            warnings,
            held.at(),
            Code::GrowthSpills,
            "from month {} the grown work does not fit, and the excess is priced on demand; the waits are those of the first year",
            segment.span.from
        );
    }
    for sized in &parts {
        let track = [&pool.track, &on_demand, &spot].into_iter().nth(role(sized)).unwrap_or(&spot);
        let varies = role(sized) == 1 && segments.iter().any(|segment| spills(segment.scale));
        let curve_at = |scale: Dec| {
            let mut means = means_of(track);
            if varies && spills(scale) {
                means.resize(means.len().max(on_held.len()), Dec::ZERO);
                for (mean, wanted) in means.iter_mut().zip(&on_held) {
                    *mean += (*wanted - ceiling / scale).max(Dec::ZERO);
                }
            }
            Curve::of_hours(means)
        };
        let lane: Vec<Curve> = segments
            .iter()
            .take(if varies { segments.len() } else { 1 })
            .map(|segment| curve_at(segment.scale))
            .collect();
        for (index, segment) in segments.iter().enumerate().filter(|_| role(sized) > 0) {
            let peak = lane.get(index).or(lane.last()).map_or(Dec::ZERO, Curve::peak) * segment.scale;
            if (peak / sized.part.capacity()).ceil() > sized.part.option.nodes.value() {
                refuse!(
                    sized.part.at().key("nodes"),
                    Code::TooFewNodes,
                    "its jobs need {peak} GPUs at once; add nodes, or leave this out"
                );
            }
        }
        curves.push(lane);
        lanes.push(Lane {
            name: sized.part.option.title().into(),
            jobs: track.jobs,
            gpu_hours: track.demand.total().figure(),
        });
    }
    let routed = Context { lanes: Some(&curves), ..context };
    let cost = describe(&routed, index, &mut routed.evaluate(index, true)?)?;
    Ok(Routing { currency: model.currency(), cost, lanes, waits: Waits::of(pool.waits), warnings: warnings.0 })
}

fn seconds(hours: Dec) -> i64 {
    (hours * Dec::int(SECONDS_PER_HOUR.unsigned_abs())).round(0).whole().min(1 << 40) as i64
}

/// In order of submission, and the demand that they make with no waiting.
fn tasks_of(request: &RouteRequest) -> Result<(Vec<Task>, Hourly)> {
    let (mut tasks, mut all) = (Vec::new(), Hourly::default());
    for (index, job) in request.jobs.items().iter().enumerate() {
        let is_urgent =
            job.hours.value() < request.urgent_under.value() || job.priority.value() >= request.urgent_priority.value();
        let task = Task {
            submit: seconds(job.submit.value()),
            length: seconds(job.hours.value()),
            gpus: to_millionths(job.gpus.value()),
            is_urgent,
        };
        all.add(task.submit, task.submit + task.length, task.gpus);
        tasks.push((index, task));
    }
    if !(1..=MOST_HOURS).contains(&all.hours()) {
        refuse!("/jobs", Code::Limit, "give at least one job, and at most 10 years of them");
    }
    tasks.sort_by_key(|(index, task)| (task.submit, *index));
    Ok((tasks.into_iter().map(|(_, task)| task).collect(), all))
}

impl Waits {
    fn of(mut seconds: Vec<Dec>) -> Waits {
        Dec::sort(&mut seconds);
        let hours = |seconds: Dec| (seconds / Dec::int(SECONDS_PER_HOUR.unsigned_abs())).figure();
        let [p50, p95, most] = [10, 19, 20].map(|twentieths| hours(Dec::percentile(&seconds, twentieths)));
        Waits { mean: hours(seconds.iter().copied().sum::<Dec>() / seconds.len().into()), p50, p95, most }
    }
}
