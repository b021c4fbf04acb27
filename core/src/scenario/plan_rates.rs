//! A plan with no price of its own takes the offer's.

use super::option::{Plan, PlanKind};
use crate::catalog::Layer;
use crate::catalog::entries::{Commitment, Offer};
use crate::units::{Currency, Dec, Fraction, Months, Stated};
use crate::wire::{Field, Items, Record, Tree, inherit, to_tree};

pub(super) const PRICE_KEYS: &[&str] = &["hourly", "perGpuHour", "monthly", "discount"];

impl Plan {
    pub(super) fn take_rates(&mut self, offer: &Offer, local: Currency, layers: &[Layer]) {
        if let Some(kind @ (PlanKind::Reserved1y | PlanKind::Reserved3y)) = self.kind {
            self.kind = Some(PlanKind::Reserved);
            self.months.get_or_insert(Months::of(Dec::int(if kind == PlanKind::Reserved1y { 12 } else { 36 })));
        }
        let record: &mut dyn Record = self;
        if PRICE_KEYS.iter().any(|key| record.has(key))
            || self.upfront.is_some()
            || self.kind == Some(PlanKind::OnDemand)
        {
            return;
        }
        // The offer's own keys come first, and their amounts stay as they were typed.
        let stated = to_tree(offer).unwrap_or(Tree::Null);
        let versions = layers.iter().map(|layer| (layer.entry, Some(layer.currency)));
        for (entry, currency) in std::iter::once((&stated, None)).chain(versions) {
            if self.take_rate(entry, currency, offer, local) {
                return;
            }
        }
    }

    fn take_rate(&mut self, entry: &Tree, currency: Option<Currency>, offer: &Offer, local: Currency) -> bool {
        let mut rates = Offer::default();
        inherit(&mut rates, entry, currency, &|key| {
            !matches!(key, "hourly" | "spot" | "capacityBlock" | "commitments")
        });
        let (hourly, source) = match self.kind {
            Some(PlanKind::Spot) => (rates.spot, entry.get("spotSource")),
            Some(PlanKind::CapacityBlock) => (rates.capacity_block, entry.get("capacityBlockSource")),
            _ => {
                let is_eligible = |rate: &Commitment| {
                    rate.months.value() == self.months.value()
                        && rate.hourly.is_some()
                        && rate.upfront.or_zero().is_zero()
                        && (self.kind == Some(PlanKind::Reserved) || (self.scope.is_some() && rate.scope == self.scope))
                };
                let eligible = rates
                    .commitments
                    .items()
                    .iter()
                    .zip(entry.list("commitments"))
                    .filter(|(rate, _)| is_eligible(rate));
                let cheapest = eligible
                    .reduce(|best, next| if next.0.hourly.value() < best.0.hourly.value() { next } else { best });
                let Some((rate, tree)) = cheapest else { return false };
                self.name = self.name.take().or(rate.name.clone());
                (rate.hourly, Some(tree).filter(|tree| tree.get("source").is_some()))
            }
        };
        let Some(hourly) = hourly else { return false };
        if self.kind == Some(PlanKind::SavingsPlan) {
            let list_price = [offer.hourly, rates.hourly]
                .into_iter()
                .flatten()
                .find(|price| {
                    local.named_by(price.0.mark) == local.named_by(hourly.0.mark) && price.value() > hourly.value()
                })
                .value();
            self.discount = Some((hourly.value() / list_price).complement().significant(12))
                .filter(|share| share.is_positive())
                .map(Fraction::of);
        } else {
            self.hourly = Some(hourly);
        }
        inherit(self, source.unwrap_or(entry), None, &|key| !Field::is_provenance(key));
        true
    }
}
