//! Filling demand part by part, and the sizes of committed parts that cost least.

use super::book::Ledger;
use super::curve::Curve;
use super::evaluate::{Context, Part};
use super::size::Segment;
use super::usage::{Level, Period, Usage};

use crate::document::{Alternative, PlanKind, TierMode};
use crate::issue::{Code, Path, Result, refuse};
use crate::units::{Dec, Stated};

impl Part<'_> {
    /// The demand that one node meets. Pay-as-you-go nodes make up for their speed by running longer, unless a mix
    /// limits how many there are.
    pub fn capacity(&self) -> Dec {
        let is_fixed = self.option.holds_nodes() || (self.whole.parts.is_some() && self.option.nodes.is_some());
        self.node_size * if is_fixed { self.pace.net() } else { Dec::ONE }
    }

    /// Takes `share` of the demand above `floor`, on up to `nodes`. Returns the mean demand met as well.
    pub fn serve_band(
        &self,
        context: &Context,
        curve: &Curve,
        segment: &Segment,
        floor: Dec,
        nodes: Dec,
        share: Dec,
    ) -> (Period, Dec) {
        let (hours, speed, scale) = (context.basis.hours_per_month, self.pace.net(), segment.scale);
        let served = (curve.served(floor + nodes * self.capacity(), scale) - curve.served(floor, scale)) * share;
        if self.option.holds_nodes() {
            return (Period::new(segment.span, nodes, served / self.capacity() * hours), served);
        }
        let mut period = Period::new(segment.span, Dec::ZERO, Dec::ZERO);
        period.levels = curve.levels(floor, scale, self.node_size, hours * share);
        let most = nodes * self.capacity() / self.node_size;
        for level in &mut period.levels {
            period.nodes = level.nodes.min(nodes);
            level.nodes = level.nodes.min(most) / speed;
        }
        period.busy = period.node_hours();
        if speed != Dec::ONE && self.option.plan.as_ref().is_some_and(|plan| plan.sustained_use.is_some()) {
            period.levels = on_whole_nodes(&period.levels, speed, hours);
        }
        if let Some(days) = curve.by_day().filter(|_| self.option.plan_kind() == Some(PlanKind::CapacityBlock)) {
            period.levels = days.levels(floor, scale, self.node_size * speed, hours * share);
            for level in &mut period.levels {
                level.nodes = level.nodes.min((most / speed).ceil());
                period.nodes = level.nodes;
            }
            period.is_whole_days = true;
        }
        (period, served)
    }
}

/// The same node-hours on the nodes that steady work would take: slow ones run longer, until the hours run out.
fn on_whole_nodes(levels: &[Level], speed: Dec, month: Dec) -> Vec<Level> {
    let mut hours: Dec = levels.iter().map(|level| level.hours).sum();
    // Nodes that run equally long, and their node-hours.
    let mut groups: Vec<(Dec, Dec)> = Vec::new();
    let (mut below, mut all_work, mut all_nodes) = (Dec::ZERO, Dec::ZERO, Dec::ZERO);
    for level in levels {
        let mut work = (level.nodes - below) * hours;
        all_work += work;
        let wanted = (all_work / month).ceil().max((level.nodes * speed).min(level.nodes).ceil());
        let mut nodes = wanted - all_nodes;
        while let Some((more_nodes, more_work)) = groups.pop_if(|last| work * last.0 >= last.1 * nodes) {
            (nodes, work) = (nodes + more_nodes, work + more_work);
        }
        groups.extend(nodes.is_positive().then_some((nodes, work)));
        (below, hours, all_nodes) = (level.nodes, hours - level.hours, wanted);
    }
    let (mut stacked, mut shorter) = (Vec::new(), Dec::ZERO);
    for (nodes, work) in groups.into_iter().rev() {
        stacked.push(Level { nodes: all_nodes, hours: work / nodes - shorter });
        (all_nodes, shorter) = (all_nodes - nodes, work / nodes);
    }
    stacked.reverse();
    stacked
}

pub(crate) struct Mix<'a> {
    pub context: &'a Context<'a>,
    pub parts: &'a [Part<'a>],
    pub curve: &'a Curve,
    pub segments: Vec<Segment>,
    /// The most demand in any month.
    pub peak: Dec,
}

/// What a part is left to do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    /// The demand that the parts before it meet.
    floor: Dec,
    nodes: Dec,
    share: Dec,
}

/// The nodes of the committed parts that are to be sized.
type Sizes = [usize; 2];

/// Bounds the search where no bound on the cost can prune it.
const MOST_TRIALS: usize = 2_000_000;
const MOST_REMEMBERED: usize = 10_000;

impl<'a> Mix<'a> {
    pub fn new(context: &'a Context<'a>, parts: &'a [Part<'a>], curve: &'a Curve) -> Self {
        let segments = context.segments();
        let peak = segments.iter().fold(Dec::ZERO, |peak, segment| peak.max(curve.peak() * segment.scale));
        Self { context, parts, curve, segments, peak }
    }

    /// Each part has the nodes of `own`, and comes after parts that have those of `others`. `None` leaves demand unmet.
    fn slots(&self, own: Sizes, others: Sizes) -> Option<Vec<Slot>> {
        self.slots_for(self.peak, own, others)
    }

    /// For each segment, with the one unsized part at that share of the highest demand so far.
    pub fn following(&self, share: Dec, at: &Path) -> Result<Vec<Vec<Slot>>> {
        let first = self.parts.iter().find(|part| part.option.holds_nodes());
        let (capacity, mut peak, mut slots) = (first.map_or(Dec::ONE, Part::capacity), Dec::ZERO, Vec::new());
        for segment in &self.segments {
            peak = peak.max(self.curve.peak() * segment.scale);
            let sizes = [(peak / capacity * share).ceil().count(), 0];
            let Some(found) = self.slots_for(peak, sizes, sizes) else {
                refuse!(at.key("parts"), Code::UnmetDemand, "the parts cannot meet the peak of {peak} GPUs")
            };
            slots.push(found);
        }
        Ok(slots)
    }

    fn slots_for(&self, peak: Dec, own: Sizes, others: Sizes) -> Option<Vec<Slot>> {
        let (mut floor, mut left, mut slots) = (Dec::ZERO, Dec::ONE, Vec::new());
        let mut sizes = own.into_iter().zip(others);
        for part in self.parts {
            let (nodes, ahead) = match part.option.nodes {
                Some(nodes) => (nodes.value(), nodes.value()),
                None if part.option.holds_nodes() => sizes.next().map(|(own, ahead)| (own.into(), ahead.into()))?,
                None => ((self.peak / part.capacity()).ceil(), Dec::ZERO),
            };
            let is_unlimited = !part.option.holds_nodes() && part.option.nodes.is_none();
            let share = left * part.option.share.or_one();
            slots.push(Slot { floor, nodes, share });
            floor += ahead * part.capacity();
            left = if is_unlimited { left - share } else { left };
        }
        (left.is_zero() || floor >= peak).then_some(slots)
    }

    /// Each part takes all of a demand of its own.
    pub fn side_by_side(&self) -> Vec<Slot> {
        let slot = |part: &Part| Slot {
            floor: Dec::ZERO,
            nodes: part.option.nodes.value_or(super::size::MOST_NODES),
            share: Dec::ONE,
        };
        self.parts.iter().map(slot).collect()
    }

    /// A part with no nodes has no usage, and so costs nothing. Returns the demand met, in GPU-months, as well.
    pub fn usage(&self, part: &Part, task_in: &dyn Fn(usize) -> (Slot, &'a Curve)) -> Result<(Usage, Dec)> {
        let (mut needs, mut work) = (Vec::new(), Dec::ZERO);
        for (index, segment) in self.segments.iter().enumerate() {
            let (slot, curve) = task_in(index);
            let (mut period, served) =
                part.serve_band(self.context, curve, segment, slot.floor, slot.nodes, slot.share);
            if segment.left < Dec::ONE {
                let wanted = (self.curve.peak() * segment.scale - slot.floor).max(Dec::ZERO) / part.capacity();
                let headroom = (part.option.nodes.or_zero() - self.nodes_at_full_work(part, slot.floor)).max(Dec::ZERO);
                period.nodes = period.nodes.min((wanted + headroom * segment.left).ceil());
            }
            let share_of_work = (served / (self.curve.mean() * segment.scale)).or(Dec::ZERO);
            needs.push(self.context.with_data(period, share_of_work * segment.left));
            work += served * segment.span.length().into();
        }
        if task_in(0).0.share.is_zero() || needs.iter().all(|need| need.nodes.is_zero()) {
            needs.clear();
        }
        Ok((part.usage_for(needs, self.context)?, work))
    }

    /// The most that the part would need if the work never shrank.
    fn nodes_at_full_work(&self, part: &Part, floor: Dec) -> Dec {
        let years = super::year_of(self.context.basis.horizon);
        let growth = self.context.workload.growth.or_zero().compounded(years).max(Dec::ONE);
        ((self.curve.peak() * growth - floor).max(Dec::ZERO) / part.capacity()).ceil()
    }

    fn present_value(&self, part: &Part, slot: &Slot) -> Result<Dec> {
        let (basis, mut ledger) = (&self.context.basis, Ledger::new(self.context.basis.exchange.decimals, false));
        let (mut usage, _) = self.usage(part, &|_| (*slot, self.curve))?;
        if !usage.periods.is_empty() {
            part.price_phased(self.context, &mut usage, &mut ledger)?;
        }
        Ok(ledger.sums(&self.context.prepared.discounting, basis.horizon).1)
    }

    /// Branch and bound. A part costs no less with more nodes of its own, and no more with more nodes ahead of it, so
    /// a range of sizes costs at least what its smallest nodes do behind its largest. A tie goes to fewer nodes.
    pub fn cheapest(&self, at: &Path) -> Result<Vec<Slot>> {
        let mut most = self
            .parts
            .iter()
            .filter(|part| part.option.holds_nodes() && part.option.nodes.is_none())
            .map(|part| (self.peak / part.capacity()).ceil().count());
        let mut search = Search { mix: self, known: vec![Vec::new(); self.parts.len()] };
        let can_prune = !self.parts.iter().any(|part| can_cost_less_with_more(part.option, self.context));
        let mut best: Option<(Dec, Sizes)> = None;
        let mut open = Vec::new();
        open.extend(search.bound([0, 0], [most.next().unwrap_or(0), most.next().unwrap_or(0)])?);
        for _ in 0..MOST_TRIALS {
            let Some((bound, low, high)) = open.pop() else {
                match best.and_then(|(_, sizes)| self.slots(sizes, sizes)) {
                    Some(slots) => return Ok(slots),
                    None => refuse!(
                        at.key("parts"),
                        Code::UnmetDemand,
                        "the parts cannot meet the peak of {} GPUs; end with an on-demand part that has no \"nodes\" or \"share\"",
                        self.peak
                    ),
                }
            };
            let count = |[first, second]: Sizes| first + second;
            let is_beaten =
                best.is_some_and(|(cost, sizes)| bound > cost || (bound == cost && count(low) >= count(sizes)));
            if low == high && !is_beaten {
                best = Some((bound, low));
            } else if low != high && !(is_beaten && can_prune) {
                let ([low_1, low_2], [high_1, high_2]) = (low, high);
                let (middle_1, middle_2) = (low_1.midpoint(high_1), low_2.midpoint(high_2));
                let (lower_end, upper_start) = if high_1 - low_1 >= high_2 - low_2 {
                    ([middle_1, high_2], [middle_1 + 1, low_2])
                } else {
                    ([high_1, middle_2], [low_1, middle_2 + 1])
                };
                let (lower, upper) = (search.bound(low, lower_end)?, search.bound(upper_start, high)?);
                let is_upper_better = lower.zip(upper).is_some_and(|(lower, upper)| upper.0 < lower.0);
                open.extend(if is_upper_better { [lower, upper] } else { [upper, lower] }.into_iter().flatten());
            }
        }
        refuse!(
            at.key("parts"),
            Code::Limit,
            "there are too many sizes to try; state the \"nodes\" of one committed part"
        )
    }
}

fn can_cost_less_with_more(option: &Alternative, context: &Context) -> bool {
    context.basis.exchange.convert(&option.residual_value)
        > option.server_price(&context.basis) * option.trend(context.basis.horizon).min(Dec::ONE)
        || option.any_charge(&|charge| charge.tier_mode == Some(TierMode::Volume))
}

struct Search<'a> {
    mix: &'a Mix<'a>,
    /// For each part, the present values found so far, ordered by floor and nodes.
    known: Vec<Vec<((Dec, Dec), Dec)>>,
}

impl Search<'_> {
    /// The least that sizes from `low` to `high` can cost; `None` where none of them meets the demand.
    fn bound(&mut self, low: Sizes, high: Sizes) -> Result<Option<(Dec, Sizes, Sizes)>> {
        let Some(slots) = self.mix.slots(low, high) else { return Ok(None) };
        let mut sum = Dec::ZERO;
        for ((part, slot), known) in self.mix.parts.iter().zip(&slots).zip(&mut self.known) {
            let key = (slot.floor.min(self.mix.peak), slot.nodes);
            let index = known.partition_point(|(other, _)| *other < key);
            sum += match known.get(index) {
                Some((other, cost)) if *other == key => *cost,
                _ => {
                    let cost = self.mix.present_value(part, slot)?;
                    if known.len() < MOST_REMEMBERED {
                        known.insert(index, (key, cost));
                    }
                    cost
                }
            };
        }
        crate::formulas::within_limit(sum)?;
        Ok(Some((sum, low, high)))
    }
}
