//! Filling demand part by part.

use super::band::{Served, Slot};
use super::{MOST_NODES, Segment, search, segments};
use crate::engine::usage::Usage;
use crate::engine::{Attempt, Engine, Part, Place, Refusal, SizedPart};
use crate::formulas::yearly_factor;
use crate::model::{Curve, Demand, Ongoing};
use crate::quantity::{Quantity, Ratio, Units};

/// How the committed parts of a mix that state no nodes get theirs.
#[derive(Clone, Copy)]
pub(crate) enum Sizing<'a> {
    /// The sizes with the lowest present value, fixed over the horizon.
    Cheapest,
    /// The first holds that share of the highest demand so far.
    Following(Ratio),
    /// A routing policy has shared the demand out: for each part, one curve, or one for each segment.
    Routed(&'a [Vec<Curve>]),
}

/// The nodes of the committed parts that are to be sized.
pub(super) type Sizes = [usize; 2];

pub(super) struct Filling<'a, 'm> {
    pub engine: &'a Engine<'m>,
    pub parts: &'a [Part<'m>],
    pub curve: &'a Curve,
    ongoing: &'a Ongoing,
    segments: Vec<Segment>,
    /// The most demand in any month.
    pub peak: Units,
    pub place: Place,
}

impl<'m> Engine<'m> {
    pub(in crate::engine) fn size_mix(
        &self,
        ongoing: &Ongoing,
        parts: Vec<Part<'m>>,
        place: Place,
    ) -> Attempt<Vec<SizedPart<'m>>> {
        let steady;
        let curve = match &ongoing.demand {
            Demand::Trace(curve) => curve,
            Demand::Steady { size, utilization } => {
                steady = Curve::steady(size.units(), self.utilization.unwrap_or(*utilization));
                &steady
            }
            Demand::Requests(_) => return Err(Refusal::Unsuited.at(place)),
        };
        let segments = segments(ongoing, self.basis.horizon);
        let peak = segments.iter().map(|segment| curve.peak() * segment.scale).fold(Units::ZERO, Units::max);
        let usages = Filling { engine: self, parts: &parts, curve, ongoing, segments, peak, place }.usages()?;
        Ok(parts.into_iter().zip(usages).map(|(part, (usage, work))| SizedPart { part, usage, work }).collect())
    }
}

impl<'a> Filling<'a, '_> {
    /// Each part's, with the demand that it meets.
    fn usages(&self) -> Attempt<Vec<(Usage, Units)>> {
        let numbered = self.parts.iter().enumerate();
        match self.engine.sizing {
            Sizing::Cheapest => {
                let sizes = search::cheapest(self)?;
                let slots = self.slots(self.peak, sizes, sizes).ok_or_else(|| self.unmet(self.peak))?;
                self.parts
                    .iter()
                    .zip(slots)
                    .map(|(part, slot)| self.usage(part, &|_| Some((slot, self.curve))))
                    .collect()
            }
            Sizing::Following(share) => {
                let by_segment = self.following(share)?;
                let task =
                    |position: usize, segment: usize| Some((*by_segment.get(segment)?.get(position)?, self.curve));
                numbered.map(|(position, part)| self.usage(part, &|segment| task(position, segment))).collect()
            }
            Sizing::Routed(lanes) => {
                let usage_of = |(part, lane): (&Part, &Vec<Curve>)| {
                    let nodes = part.source.nodes.unwrap_or(MOST_NODES);
                    let slot = Slot { floor: Units::ZERO, nodes, share: Ratio::ONE };
                    self.usage(part, &|segment| Some((slot, lane.get(segment).or(lane.last())?)))
                };
                self.parts.iter().zip(lanes).map(usage_of).collect()
            }
        }
    }

    /// Each part has the nodes of `own`, and comes after parts that have those of `others`. `None` leaves demand unmet.
    pub fn slots(&self, peak: Units, own: Sizes, others: Sizes) -> Option<Vec<Slot>> {
        let mut sizes = own.into_iter().zip(others);
        let mut floor = Units::ZERO;
        let mut left = Ratio::ONE;
        let mut slots = Vec::new();
        for part in self.parts {
            let share = left * part.in_mix?.share;
            let (nodes, ahead) = match part.source.nodes {
                Some(nodes) => (nodes, nodes),
                None if part.source.holds_nodes() => sizes.next().map(|(own, ahead)| (own.into(), ahead.into()))?,
                None => {
                    left = left - share;
                    (self.peak.in_groups_of(part.capacity()).ceil(), Units::ZERO)
                }
            };
            slots.push(Slot { floor, nodes, share });
            floor += ahead * part.capacity();
        }
        (left.is_zero() || floor >= peak).then_some(slots)
    }

    /// The slots of each segment.
    fn following(&self, share: Ratio) -> Attempt<Vec<Vec<Slot>>> {
        let first = self.parts.iter().find(|part| part.source.holds_nodes());
        let mut peak = Units::ZERO;
        let slots_in = |segment: &Segment| {
            peak = peak.max(self.curve.peak() * segment.scale);
            let sizes = [first.map_or(0, |part| (peak.in_groups_of(part.capacity()) * share).ceil().count()), 0];
            self.slots(peak, sizes, sizes).ok_or_else(|| self.unmet(peak))
        };
        self.segments.iter().map(slots_in).collect()
    }

    /// Then it does not matter how much work the parts before it leave.
    pub fn costs_the_same_idle(&self, part: &Part) -> bool {
        part.source.holds_nodes() && part.source.all_fees().next().is_none() && self.ongoing.declines.is_empty()
    }

    pub fn unmet(&self, peak: Units) -> Box<crate::engine::Fault> {
        Refusal::UnmetDemand { peak }.at(self.place)
    }

    /// `task_in` gives a segment's slot and demand. A part with no nodes has no usage, and so costs nothing. Returns the
    /// demand met, in GPU-months, as well.
    pub fn usage<'c>(
        &self,
        part: &Part,
        task_in: &dyn Fn(usize) -> Option<(Slot, &'c Curve)>,
    ) -> Attempt<(Usage, Units)> {
        let mut needs = Vec::new();
        let mut work = Units::ZERO;
        let mean = self.curve.mean();
        for (index, segment) in self.segments.iter().enumerate() {
            let Some((slot, curve)) = task_in(index).filter(|(slot, _)| !slot.share.is_zero()) else { continue };
            let Served { mut period, demand } = self.engine.serve_band(part, curve, segment, slot)?;
            if segment.left < Ratio::ONE {
                period.nodes = period.nodes.min(self.nodes_after_decline(part, slot, segment));
            }
            let share_of_work = demand.share_of(mean * segment.scale).unwrap_or(Ratio::ZERO);
            needs.push(self.engine.with_data(period, share_of_work * segment.left));
            work += demand * segment.span.times();
        }
        self.engine.budget.spend(8 * self.segments.len(), part.place)?;
        if needs.iter().all(|need| need.nodes.is_zero()) {
            needs.clear();
        }
        Ok((self.engine.usage_for(part, needs)?, work))
    }

    /// Those that the work still needs, and its share of any stated ones beyond what it ever needed.
    fn nodes_after_decline(&self, part: &Part, slot: Slot, segment: &Segment) -> Units {
        let nodes_at =
            |scale: Ratio| (self.curve.peak() * scale - slot.floor).at_least_zero().in_groups_of(part.capacity());
        let full_growth = yearly_factor(self.ongoing.growth, self.engine.basis.end()).max(Ratio::ONE);
        let headroom =
            part.source.nodes.map_or(Units::ZERO, |stated| (stated - nodes_at(full_growth).ceil()).at_least_zero());
        (nodes_at(segment.scale) + headroom * segment.left).ceil()
    }
}
