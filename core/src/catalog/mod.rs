//! Dated, sourced prices and specifications, and a user's own laid over them.

pub(crate) mod entries;
pub(crate) mod lookup;
pub(crate) mod search;

use std::sync::OnceLock;

use entries::CatalogData;

use crate::Result;
use crate::error::{Issues, report};
use crate::units::Currency;
use crate::wire::{DidYouMean, Path, Shaped, Tree, apply, choice, read_into, to_tree};

/// A part of a catalog.
#[apply(choice)]
pub enum Section {
    Offers = "offers",
    Servers = "servers",
    Facilities = "facilities",
    Tariffs = "tariffs",
    Accelerators = "accelerators",
    Models = "models",
    Inference = "inference",
}

/// In the order of [`Section`].
const FILES: [&str; 7] = [
    include_str!("../../data/offers.json"),
    include_str!("../../data/servers.json"),
    include_str!("../../data/facilities.json"),
    include_str!("../../data/tariffs.json"),
    include_str!("../../data/accelerators.json"),
    include_str!("../../data/models.json"),
    include_str!("../../data/inference.json"),
];

/// Where an id without a region points, in order of preference. After these comes any other region.
const MAIN_REGIONS: &[&str] = &[
    "us-east-1",
    "eastus",
    "us-central1",
    "global",
    "us-east-2",
    "eastus2",
    "us-east",
    "us-west",
    "westus",
    "centralus",
    "us-",
];

/// Where the ids in a scenario are looked up. The default is the built-in catalog.
#[derive(Debug, Default)]
pub struct Catalog {
    own: Option<Tree>,
    hides_built_in: bool,
}

/// One catalog's version of an entry.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub entry: &'a Tree,
    /// What its bare amounts are in.
    pub currency: Currency,
}

impl Catalog {
    /// The prices that ship with this release.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// One that knows no id.
    pub fn empty() -> Self {
        Self { own: None, hides_built_in: true }
    }

    /// The built-in catalog with these entries laid over it.
    pub fn with(entries: &CatalogData) -> Result<Self> {
        Self::from_tree(to_tree(entries)?)
    }

    /// The same, from JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_tree(Tree::parse(text)?)
    }

    pub(crate) fn from_tree(mut tree: Tree) -> Result<Self> {
        if let Tree::Object(entries) = &mut tree {
            // What a price import reports beside its entries.
            entries.retain(|(key, _)| !matches!(key.as_str(), "warnings" | "changes" | "format"));
        }
        let (mut data, mut issues) = (CatalogData::default(), Issues::default());
        let at = Path::Start(&"/catalog");
        read_into(data.shape(), &tree, &at, &mut issues);
        if data.currency.as_deref().is_some_and(|code| Currency::parse(code).is_none()) {
            report!(issues, at.key("currency"), "unknown-value", "must be an ISO 4217 code, such as USD");
        }
        for section in Section::ALL {
            for (index, _) in
                tree.list(section.as_str()).iter().enumerate().filter(|(_, entry)| entry.word("id").is_empty())
            {
                report!(
                    issues,
                    at.key(section.as_str()).index(index).key("id"),
                    "missing",
                    "a catalog entry needs an \"id\""
                );
            }
        }
        issues.finish()?;
        Ok(Self { own: Some(tree), hides_built_in: data.replace == Some(true) })
    }

    /// The user's entries first.
    pub(crate) fn entries(&self, section: Section) -> Vec<Layer<'_>> {
        static BUILT_IN: [OnceLock<Tree>; 7] = [const { OnceLock::new() }; 7];
        let mut layers = Vec::new();
        if let Some(own) = &self.own {
            let shared = Currency::or_usd(Some(own.word("currency")));
            for entry in own.list(section.as_str()) {
                layers.push(Layer { entry, currency: Currency::parse(entry.word("currency")).unwrap_or(shared) });
            }
        }
        if let Some((parsed, text)) = BUILT_IN.iter().zip(FILES).nth(section as usize).filter(|_| !self.hides_built_in)
        {
            for entry in parsed.get_or_init(|| Tree::parse(text).unwrap_or(Tree::Null)).items() {
                layers.push(Layer { entry, currency: Currency::USD });
            }
        }
        layers
    }

    /// Every version of an entry, the one that wins first, and then those of the entries that it uses. Empty where
    /// one of those is unknown.
    pub(crate) fn find(&self, section: Section, id: &str) -> Vec<Layer<'_>> {
        let mut layers = self.versions(section, id);
        let mut next = 0;
        while let Some(layer) = layers.get(next) {
            next += 1;
            if let Some(base) = layer.entry.get("use").and_then(Tree::text) {
                let mut more = self.versions(section, base);
                if more.is_empty() {
                    return more;
                }
                more.retain(|new| !layers.iter().any(|known| std::ptr::eq(known.entry, new.entry)));
                layers.append(&mut more);
            }
        }
        layers
    }

    fn versions(&self, section: Section, id: &str) -> Vec<Layer<'_>> {
        let id = id.trim();
        let mut layers = self.entries(section);
        layers.retain(|layer| layer.region_after(id).is_some());
        let rank = |layer: &&Layer| match layer.region_after(id).unwrap_or_default() {
            "" => usize::MAX,
            region => {
                let exact = MAIN_REGIONS.iter().position(|main| *main == region);
                let near =
                    || MAIN_REGIONS.iter().position(|main| region.starts_with(main)).map_or(999, |index| 99 + index);
                exact.unwrap_or_else(near)
            }
        };
        let chosen = layers.iter().min_by_key(rank).map(Layer::id).unwrap_or_default();
        layers.retain(|layer| layer.id().eq_ignore_ascii_case(chosen) || layer.id().len() == id.len());
        layers
    }

    pub(crate) fn report_unknown(&self, section: Section, id: &str, at: &Path, issues: &mut Issues) {
        if !self.versions(section, id).is_empty() {
            return report!(
                issues,
                at,
                "unknown-id",
                "the \"use\" of \"{id}\" leads to an id that is not in the catalog"
            );
        }
        let mut known: Vec<&str> = self.entries(section).iter().map(Layer::id).collect();
        let depth = id.bytes().filter(|byte| *byte == b'/').count();
        for known_id in &mut known {
            if depth < 2 && known_id.bytes().filter(|byte| *byte == b'/').count() == 2 {
                *known_id = known_id.rsplit_once('/').unwrap_or_default().0;
            }
        }
        let hint = DidYouMean::or_any_of(id, &known);
        report!(issues, at, "unknown-id", "\"{id}\" is not among the catalog's {}{hint}", section.as_str());
    }
}

impl<'a> Layer<'a> {
    pub fn id(&self) -> &'a str {
        self.entry.word("id")
    }

    /// "" when `id` is this entry's, and the region when it lacks only that.
    fn region_after(&self, id: &str) -> Option<&'a str> {
        let (start, rest) = self.id().split_at_checked(id.len()).filter(|(start, _)| start.eq_ignore_ascii_case(id))?;
        match rest.strip_prefix('/') {
            Some(region) if start.contains('/') && !region.contains('/') => Some(region),
            _ => rest.is_empty().then_some(""),
        }
    }
}
