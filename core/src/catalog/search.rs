//! Listing and searching a catalog.

use super::entries::{CatalogData, Offer};
use super::lookup::lay_under;
use super::{Catalog, Layer, Section};
use crate::Result;
use crate::error::{Issues, refuse};
use crate::units::{Currency, Mark};
use crate::wire::{Path, Record, Shape, Tree, apply, input, to_tree, validated, walk};

/// Which entries to list. All that is stated must hold, in any letter case.
#[apply(input)]
#[shorthand = "search"]
pub struct CatalogFilter {
    /// Every section unless given.
    pub section: Option<Section>,
    /// Words that the id, name or accelerator holds.
    pub search: Option<String>,
    /// Such as "aws".
    pub provider: Option<String>,
    /// Such as "us-east-1".
    pub region: Option<String>,
    /// An id or its start, such as "h100".
    pub accelerator: Option<String>,
}

impl Catalog {
    /// The entries that match, with their sources.
    ///
    /// ```
    /// let found = gpucost::Catalog::built_in().list(&gpucost::CatalogFilter::new().search("p5.48xlarge"))?;
    /// assert!(found.offers.is_some_and(|offers| offers.len() > 1));
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn list(&self, filter: &CatalogFilter) -> Result<CatalogData> {
        self.search(&to_tree(filter)?)
    }

    /// The one entry that an id names, in its section.
    pub fn get(&self, id: &str) -> Result<CatalogData> {
        let mut found = CatalogData::default();
        for section in Section::ALL {
            let layers = self.find(*section, id);
            if !layers.is_empty() {
                append(&mut found, *section, &layers);
                return Ok(found);
            }
        }
        let mut issues = Issues::default();
        if id.contains('/') {
            self.report_unknown(Section::Offers, id, &Path::ROOT, &mut issues);
        }
        issues.finish()?;
        refuse!("", "unknown-id", "\"{id}\" is not in the catalog; list it to see what is")
    }

    pub(crate) fn search(&self, filter: &Tree) -> Result<CatalogData> {
        let filter: CatalogFilter = validated(filter)?;
        let mut found = CatalogData::default();
        for section in Section::ALL.iter().filter(|section| filter.section.is_none_or(|wanted| wanted == **section)) {
            let mut entries: Vec<(String, Layer)> = Vec::new();
            for (index, layer) in self.entries(*section).into_iter().enumerate() {
                // The index keeps the user's entry ahead of the built-in one.
                entries.push((format!("{} {index:9}", layer.id().to_ascii_lowercase()), layer));
            }
            crate::sort::by(&mut entries, &|a, b| a.0 < b.0);
            for versions in entries.chunk_by(|a, b| a.1.id().eq_ignore_ascii_case(b.1.id())) {
                let mut layers: Vec<Layer> = versions.iter().map(|(_, layer)| *layer).collect();
                if let Some(base) = layers.iter().find_map(|layer| layer.entry.get("use")?.text()) {
                    layers.extend(self.find(*section, base));
                }
                if filter.matches(&layers) {
                    append(&mut found, *section, &layers);
                }
            }
        }
        Ok(found)
    }
}

impl CatalogFilter {
    fn matches(&self, layers: &[Layer]) -> bool {
        let word = |key: &str| {
            layers.iter().map(|layer| layer.entry.word(key)).find(|word| !word.is_empty()).unwrap_or_default()
        };
        let holds = |text: &str, part: &str| {
            text.as_bytes().windows(part.len().max(1)).any(|bytes| bytes.eq_ignore_ascii_case(part.as_bytes()))
        };
        let is = |wanted: &Option<String>, key: &str, position: usize| {
            let in_id = word("id").split('/').nth(position).unwrap_or_default();
            wanted
                .as_ref()
                .is_none_or(|wanted| wanted.eq_ignore_ascii_case(word(key)) || wanted.eq_ignore_ascii_case(in_id))
        };
        let mut words = self.search.as_deref().unwrap_or_default().split_ascii_whitespace();
        is(&self.provider, "provider", 0)
            && is(&self.region, "region", 2)
            && self
                .accelerator
                .as_ref()
                .is_none_or(|wanted| word("accelerator").get(..wanted.len()).is_some_and(|start| holds(start, wanted)))
            && words.all(|part| ["id", "name", "accelerator"].iter().any(|key| holds(word(key), part)))
    }
}

fn append(found: &mut CatalogData, section: Section, layers: &[Layer]) {
    let record: &mut dyn Record = found;
    if let Some(Shape::List(list)) = record.slot(section.as_str()).and_then(|slot| slot.fill())
        && let Some(Shape::Record(entry)) = list.append()
    {
        lay_under(entry, layers, &[]);
        // A listing is itself a catalog, whose bare amounts are dollars.
        let is_in_dollars = !entry.has("currency");
        walk(Shape::Record(entry), &Path::ROOT, &mut |shape, _| match shape {
            Shape::Figure(figure, unit)
                if is_in_dollars && unit.is_money() && figure.mark == Mark::Currency(Currency::USD) =>
            {
                figure.mark = Mark::None;
            }
            _ => {}
        });
    }
    if let Some(offer) =
        found.offers.as_mut().and_then(|offers| offers.last_mut()).filter(|_| section == Section::Offers)
    {
        Offer::spell_out_id(offer, layers);
    }
}
