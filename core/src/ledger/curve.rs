//! A load-duration curve: how many accelerators are wanted, for what share of the hours.

use super::usage::Level;

use crate::units::Dec;

/// One level of demand, with the sums over it and every lower one.
#[derive(Clone, Copy)]
struct Step {
    gpus: Dec,
    weight_so_far: Dec,
    gpus_so_far: Dec,
}

/// Each query takes a binary search, so sizing a mix does not go through the hours again.
#[derive(Default)]
pub(crate) struct Curve(Vec<Step>, Option<Box<Curve>>);

impl Curve {
    pub fn of_hours(hourly: Vec<Dec>) -> Curve {
        let at_peak = |day: &[Dec]| std::iter::repeat_n(day.iter().copied().fold(Dec::ZERO, Dec::max), day.len());
        let by_day = Curve::of_values(hourly.chunks(24).flat_map(at_peak).collect());
        Curve(Curve::of_values(hourly).0, Some(Box::new(by_day)))
    }

    /// With every hour at the peak of its day, where the order of the hours is known.
    pub fn by_day(&self) -> Option<&Curve> {
        self.1.as_deref()
    }

    fn of_values(mut hourly: Vec<Dec>) -> Curve {
        Dec::sort(&mut hourly);
        let mut curve = Curve::default();
        for equal in hourly.chunk_by(|a, b| a == b) {
            curve.push(equal.first().copied().unwrap_or_default(), equal.len().into());
        }
        curve
    }

    pub fn steady(gpus: Dec, utilization: Dec) -> Curve {
        let mut curve = Curve::default();
        curve.push(Dec::ZERO, utilization.complement());
        if utilization.is_positive() {
            curve.push(gpus, utilization);
        }
        curve
    }

    fn push(&mut self, gpus: Dec, weight: Dec) {
        let last = self.last_of(self.0.len());
        self.0.push(Step {
            gpus,
            weight_so_far: last.weight_so_far + weight,
            gpus_so_far: last.gpus_so_far + gpus * weight,
        });
    }

    /// The last of the first `count` steps.
    fn last_of(&self, count: usize) -> Step {
        let none = Step { gpus: Dec::ZERO, weight_so_far: Dec::ZERO, gpus_so_far: Dec::ZERO };
        self.0.get(count.wrapping_sub(1)).copied().unwrap_or(none)
    }

    fn count_up_to(&self, gpus: Dec, scale: Dec) -> usize {
        self.0.partition_point(|step| step.gpus * scale <= gpus)
    }

    pub fn peak(&self) -> Dec {
        self.last_of(self.0.len()).gpus
    }

    pub fn mean(&self) -> Dec {
        self.served(self.peak(), Dec::ONE)
    }

    /// The mean demand that `capacity` meets, when demand is `scale` times the curve's.
    pub fn served(&self, capacity: Dec, scale: Dec) -> Dec {
        let (within, all) = (self.last_of(self.count_up_to(capacity, scale)), self.last_of(self.0.len()));
        (within.gpus_so_far * scale + (all.weight_so_far - within.weight_so_far) * capacity) / all.weight_so_far
    }

    /// The demand above `floor`, rounded up to whole nodes, with the share of `hours` at each number.
    pub fn levels(&self, floor: Dec, scale: Dec, gpus_per_node: Dec, hours: Dec) -> Vec<Level> {
        let (mut done, mut levels) = (self.count_up_to(floor, scale), Vec::new());
        while let Some(step) = self.0.get(done) {
            let nodes = ((step.gpus * scale - floor) / gpus_per_node).ceil();
            let next = self.count_up_to(floor + nodes * gpus_per_node, scale).max(done + 1);
            let weight = self.last_of(next).weight_so_far - self.last_of(done).weight_so_far;
            levels.push(Level { nodes, hours: weight * hours / self.last_of(self.0.len()).weight_so_far });
            done = next;
        }
        levels
    }
}
