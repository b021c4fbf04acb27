//! Jobs one after another, through a queue for the committed GPUs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::RouteRequest;
use crate::figure::Stated;
use crate::ingest::hourly::{Hourly, MOST_HOURS, to_millionths};
use crate::issue::{Code, Result, refuse, required};
use crate::quantity::{Dec, Quantity, Ratio, SECONDS_PER_HOUR, Units};
use crate::record::Items;

/// In seconds, and millionths of a GPU.
#[derive(Clone, Copy)]
struct Task {
    submit: i64,
    length: i64,
    gpus: i64,
    is_urgent: bool,
}

#[derive(Default)]
pub(super) struct Track {
    pub demand: Hourly,
    pub jobs: u32,
}

impl Track {
    /// Its GPUs in each hour, for at least that many.
    pub fn hourly(&self, hours: usize) -> Vec<Units> {
        let mut means: Vec<Units> = self.demand.means().into_iter().map(Units::new).collect();
        means.resize(means.len().max(hours), Units::ZERO);
        means
    }

    fn run(&mut self, task: Task) {
        self.demand.add(task.submit, task.submit + task.length, task.gpus);
        self.jobs += 1;
    }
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

/// The jobs, and where each kind goes.
pub(super) struct Policy {
    /// In order of submission.
    tasks: Vec<Task>,
    /// Seconds.
    spot_under: i64,
    /// The demand that they make with no waiting.
    pub unhindered: Hourly,
}

#[derive(Default)]
pub(super) struct Replay {
    pub committed: Track,
    pub on_demand: Track,
    pub spot: Track,
    /// Seconds, of each job that queued.
    pub waits: Vec<Dec>,
    /// Jobs that need more GPUs than are committed.
    pub too_large: usize,
}

impl Policy {
    pub fn new(request: &RouteRequest) -> Result<Policy> {
        let mut tasks = Vec::new();
        let mut unhindered = Hourly::default();
        for job in request.jobs.items() {
            let has_priority = job.priority.is_some() && !job.priority.is_below(&request.urgent_priority);
            let task = Task {
                submit: seconds(required(job.submit.number())?),
                length: seconds(required(job.hours.number())?),
                gpus: to_millionths(required(job.gpus.number())?),
                is_urgent: has_priority || job.hours.is_below(&request.urgent_under),
            };
            unhindered.add(task.submit, task.submit + task.length, task.gpus);
            tasks.push(task);
        }
        if !(1..=MOST_HOURS).contains(&unhindered.hours()) {
            refuse!("/jobs", Code::Limit, "give at least one job, and at most 10 years of them");
        }
        tasks.sort_by_key(|task| task.submit);
        Ok(Policy { tasks, spot_under: request.spot_under.number().map_or(0, seconds), unhindered })
    }

    pub fn replay(&self, committed_gpus: Units, speed: Ratio) -> Replay {
        let capacity = to_millionths(committed_gpus.get());
        let mut pool = Pool { free: capacity, speed: speed.get().to_f64(), ..Pool::default() };
        let mut replay = Replay::default();
        for task in self.tasks.iter().copied() {
            pool.advance(task.submit);
            if task.length < self.spot_under {
                replay.spot.run(task);
            } else if task.gpus > capacity || (task.is_urgent && task.gpus > pool.free) {
                replay.too_large += usize::from(task.gpus > capacity);
                replay.on_demand.run(task);
            } else {
                match task.is_urgent {
                    true => pool.start(task, task.submit),
                    false => pool.queue.push_back(task),
                }
                pool.admit(task.submit);
            }
        }
        pool.advance(i64::MAX);
        Replay { committed: pool.track, waits: pool.waits, ..replay }
    }
}

/// Held to 35,000 years, so that sums stay within 64 bits.
fn seconds(hours: Dec) -> i64 {
    (hours * SECONDS_PER_HOUR).round(0).whole().min(1 << 40) as i64
}
