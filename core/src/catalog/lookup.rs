//! Filling a record from its catalog entry.

use super::entries::Offer;
use super::{Catalog, Layer, Section};
use crate::error::Issues;
use crate::wire::{Field, Path, Record, inherit};

/// The ways to state a record's price. One stated hides all of them, and the source, in the entries below.
const PRICE_KEYS: &[&str] = &["hourly", "perGpuHour", "monthly", "price", "pricePerGpu", "amount", "share", "tiers"];

impl Catalog {
    /// Replaces a record's `use` with what it names, and returns the entries that were used.
    pub(crate) fn fill(
        &self,
        section: Section,
        record: &mut dyn Record,
        at: &Path,
        issues: &mut Issues,
    ) -> Vec<Layer<'_>> {
        let Some(id) = record.word("use").map(String::from) else { return Vec::new() };
        let layers = self.find(section, &id);
        if layers.is_empty() {
            self.report_unknown(section, &id, at, issues);
        } else if let Some(slot) = record.slot("use") {
            slot.clear();
        }
        // The other plans' rates stay behind: the one in use is written into the plan.
        lay_under(record, &layers, &["spot", "spotSource", "capacityBlock", "capacityBlockSource", "commitments"]);
        layers
    }
}

pub(crate) fn lay_under(record: &mut dyn Record, layers: &[Layer], left_out: &[&str]) {
    let states_price = |layer: &Layer| PRICE_KEYS.iter().any(|key| layer.entry.get(key).is_some());
    let has_any_price = layers.iter().any(states_price);
    for layer in layers {
        let is_priced = PRICE_KEYS.iter().any(|key| record.has(key));
        let gives_source = !is_priced && (states_price(layer) || !has_any_price);
        inherit(record, layer.entry, Some(layer.currency), &|key| {
            key == "use"
                || left_out.contains(&key)
                || (is_priced && PRICE_KEYS.contains(&key))
                || (Field::is_provenance(key) && !gives_source)
        });
    }
}

impl Offer {
    /// Takes the provider, instance and region from the id, where they are not stated.
    pub(crate) fn spell_out_id(&mut self, layers: &[Layer]) {
        let mut ids = self.id.as_deref().into_iter().chain(layers.iter().map(Layer::id));
        if let Some(words) = ids.find(|id| id.contains('/')).map(|id| id.split('/')) {
            for (field, word) in [&mut self.provider, &mut self.instance, &mut self.region].into_iter().zip(words) {
                field.get_or_insert_with(|| word.into());
            }
        }
    }
}
