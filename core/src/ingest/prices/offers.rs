//! Gathers the prices of each offer and API, and makes the import's result of them.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::PriceOptions;
use super::changes::{Changes, names};
use super::doubts::{Doubt, Doubts};
use super::result::{FeedFormat, PriceImport};
use crate::catalog::{Catalog, Entry, lay_under, preference};
use crate::document::{Accelerator, Api, Commitment, Offer};
use crate::formulas::ranks::{percentile, sorted};
use crate::ingest::hardware::{Machine, machine};
use crate::issue::{Code, Issues, Result, is_control, refuse, report};
use crate::quantity::{Currency, Dec};
use crate::reflect::Items;
use crate::units::{Figure, Gpus, Mark, Money, Stated};

/// The limit on one offer's committed rates.
const MOST_COMMITMENTS: usize = 64;
const MOST_NAME_BYTES: usize = 200;
pub(super) const TOO_LONG: &str = "a name has over 200 characters";

#[derive(Default)]
pub(super) struct Collector {
    /// Boxed, as the nodes of a tree stand half empty.
    offers: BTreeMap<String, Box<Gathered>>,
    /// By id.
    pub apis: BTreeMap<String, Api>,
    skipped: BTreeMap<&'static str, usize>,
    pub warnings: Issues,
    pub doubts: Doubts,
    /// Accelerators whose variant was assumed, by the name that was given.
    assumed: BTreeMap<String, String>,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub offer: Offer,
    /// The on-demand price in each availability zone.
    pub hourly: Vec<Dec>,
    pub spot: Vec<Dec>,
    /// Whether a price sheet has given an on-demand row, which a second one replaces.
    pub has_on_demand_row: bool,
}

/// The id of a provider, an instance and perhaps a region.
pub(super) fn id_of(words: &[&str]) -> String {
    // The command line separates ids with commas.
    let is_break = |c: char| matches!(c, '/' | ',') || c.is_whitespace();
    let part = |word: &&str| as_it_looks(word).trim().to_lowercase().replace(", ", ",").replace(is_break, "-");
    words.iter().map(part).collect::<Vec<_>>().join("/")
}

/// One spelling for names that look the same: Unicode's NFKC, without the characters that do not show.
pub(super) fn as_it_looks(name: &str) -> String {
    let is_unseen =
        |c: &char| matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}') || is_control(*c) && !c.is_whitespace();
    if name.is_ascii() { name.to_owned() } else { name.chars().filter(|c| !is_unseen(c)).nfkc().collect() }
}

/// Whether any name passes the limit that bounds the memory kept from a stream.
pub(super) fn is_too_long(names: &[&str]) -> bool {
    names.iter().any(|name| name.len() > MOST_NAME_BYTES)
}

/// An empty or zero price is never a price.
pub(super) fn price(value: Option<Dec>) -> Option<Dec> {
    value.filter(|value| value.is_positive())
}

/// A price as the catalog writes it, with no currency mark for US dollars.
pub(super) fn money(value: Dec, currency: Currency) -> Money {
    let mark = if currency == Currency::USD { Mark::None } else { Mark::Currency(currency) };
    Money(Some(Figure::marked(value.trimmed(), mark)))
}

/// What a cloud's machine holds, going by its name.
pub(super) fn hardware_of(instance: &str) -> Machine {
    machine(instance).unwrap_or(Machine { accelerator: None, gpus: Some(Dec::ZERO) })
}

impl Gathered {
    pub fn commit(&mut self, commitment: Commitment) {
        let known = self.offer.commitments.get_or_insert_default();
        known.retain(|other| (&other.name, other.months) != (&commitment.name, commitment.months));
        // A feed has thousands of offers, each with a few of these.
        known.reserve_exact(1);
        known.push(commitment);
    }

    pub fn is_full(&self) -> bool {
        self.offer.commitments.items().len() >= MOST_COMMITMENTS
    }

    pub fn set_hardware(&mut self, Machine { accelerator, gpus }: Machine) {
        (self.offer.accelerator, self.offer.gpus) = (accelerator, gpus.map(Gpus::of));
    }
}

impl Collector {
    pub fn offer(&mut self, provider: &str, instance: &str, region: &str) -> &mut Gathered {
        self.offers.entry(id_of(&[provider, instance, region])).or_insert_with(|| {
            let offer = Offer::new().provider(provider.to_lowercase()).instance(instance).region(region.to_lowercase());
            Box::new(Gathered { offer, ..Gathered::default() })
        })
    }

    pub fn count(&self) -> usize {
        self.offers.len()
    }

    pub fn assume_variant(&mut self, name: &str, accelerator: &str) {
        self.assumed.insert(name.to_uppercase(), accelerator.into());
    }

    /// `reason` completes "skipped, as …".
    pub fn skip(&mut self, reason: &'static str) {
        *self.skipped.entry(reason).or_default() += 1;
    }

    pub fn finish(mut self, format: FeedFormat, catalog: &Catalog, options: &PriceOptions) -> Result<PriceImport> {
        let (accepted, as_of) = (options.accept.items(), options.as_of.as_deref().and_then(|day| day.get(..10)));
        for (index, name) in accepted.iter().enumerate() {
            if !self.offers.keys().chain(self.apis.keys()).any(|id| names(name, id)) {
                report!(
                    self.warnings,
                    format!("/accept/{index}"),
                    Code::UnknownId,
                    "the file has no price for \"{name}\"",
                    name
                );
            }
        }
        let mut changes = Changes::new(accepted);
        let mut has_a_price = !self.apis.is_empty();
        let mut known: BTreeMap<String, Vec<&Offer>> = BTreeMap::new();
        for layer in catalog.entries::<Offer>() {
            known
                .entry(layer.key().split('/').take(2).collect::<Vec<_>>().join("/").to_lowercase())
                .or_default()
                .push(layer);
        }
        let (mut result, mut doubts) =
            (PriceImport { format, ..PriceImport::default() }, std::mem::take(&mut self.doubts));
        result.offers.reserve_exact(self.offers.len());
        for (id, draft) in std::mem::take(&mut self.offers) {
            let Some(mut offer) = draft.into_offer(format) else {
                self.skip("they have no price");
                continue;
            };
            has_a_price = true;
            // Azure dates a current price by the day on which it began, which can be years before the download.
            let own_date = offer.as_of.take().filter(|_| as_of.is_none() || format != FeedFormat::AzureRetailPrices);
            (offer.id, offer.as_of) = (Some(id.clone()), own_date.or(as_of.map(String::from)));
            let same_machine = known.get(id.rsplit_once('/').unwrap_or_default().0).map_or(&[][..], Vec::as_slice);
            offer.take_hardware(same_machine);
            let is_same_offer = |layer: &&&Offer| {
                layer.key().eq_ignore_ascii_case(&id)
                    || layer.key().ends_with("/global")
                    || layer.key().split('/').count() == 2
            };
            let layers: Vec<&Offer> = same_machine.iter().filter(is_same_offer).copied().collect();
            changes.of_offer(&mut offer, &layers, &mut doubts)?;
            if !offer.has_any_price() {
                self.skip("the catalog has their price from a better or later source");
                continue;
            }
            let is_spot_dear =
                offer.spot.number().zip(offer.hourly.number()).is_some_and(|(spot, hourly)| spot >= hourly);
            doubts.add(is_spot_dear, Doubt::SpotNotCheaper, &id);
            doubts.add(offer.gpus.is_none(), Doubt::UnknownGpus, &id);
            let is_unnamed = offer.accelerator.is_none() && offer.gpus.number() != Some(Dec::ZERO);
            doubts.add(is_unnamed && format != FeedFormat::PriceSheet, Doubt::UnknownAccelerator, &id);
            result.offers.push(offer);
        }
        for (id, api) in std::mem::take(&mut self.apis) {
            let api = Api { as_of: as_of.map(String::from), ..api };
            let taken = changes.of_api(api, &catalog.find(&id), &mut doubts)?;
            if taken.is_none() {
                self.skip("the catalog has their price from a better or later source");
            }
            result.apis.get_or_insert_default().extend(taken);
        }
        if result.apis.is_some() && as_of.is_none() {
            report!(
                self.warnings,
                "/asOf",
                Code::MayHaveExpired,
                "the table has no date, so no verdict can say how old its prices are; give the day of its download (--as-of)"
            );
        }
        for (reason, count) in &self.skipped {
            report!(self.warnings, "", Code::SkippedRows, "rows skipped, as {reason}: {count}", count);
        }
        if !has_a_price {
            let why: String = self.warnings.0.iter().flat_map(|warning| ["; ", &warning.message]).collect();
            refuse!("", Code::Missing, "the file holds no usable price{why}");
        }
        for (name, accelerator) in &self.assumed {
            doubts.add(true, Doubt::AssumedVariant, &format!("{name} was read as {accelerator}"));
        }
        let accelerators: BTreeSet<_> = result.offers.iter().filter_map(|offer| offer.accelerator.as_deref()).collect();
        for id in accelerators {
            doubts.add(catalog.find::<Accelerator>(id).is_empty(), Doubt::NoFigures, id);
        }
        doubt_use(&result.offers, &known, &mut doubts);
        doubts.report(&mut self.warnings);
        Ok(PriceImport { changes: changes.found, warnings: self.warnings.0, ..result })
    }
}

/// Warns of imported offers that a scenario will not get by the id that it uses for the catalog's offer.
fn doubt_use(offers: &[Offer], known: &BTreeMap<String, Vec<&Offer>>, doubts: &mut Doubts) {
    let machine_of = |id: &str| id.rsplit_once('/').unwrap_or_default().0.to_owned();
    let rank = |offer: &Offer| offer.key().splitn(3, '/').nth(2).map(|region| preference(&region.to_lowercase()));
    let instances: BTreeSet<&str> = known.keys().filter_map(|id| Some(id.split_once('/')?.1)).collect();
    for regions in offers.chunk_by(|one, other| machine_of(one.key()) == machine_of(other.key())) {
        let Some(main) = regions.iter().min_by_key(|offer| rank(offer)) else { continue };
        let id = machine_of(main.key());
        let instance = id.split_once('/').unwrap_or_default().1;
        match known.get(&id) {
            Some(listed) => {
                let is_outranked = listed.iter().any(|other| rank(other).is_some() && rank(other) < rank(main));
                doubts.add(is_outranked, Doubt::OtherRegion, main.key());
            }
            None => doubts.add(instances.contains(instance) && machine(instance).is_some(), Doubt::OtherId, main.key()),
        }
    }
}

impl Gathered {
    fn into_offer(self, format: FeedFormat) -> Option<Offer> {
        let lower_median =
            |prices: Vec<Dec>| price(percentile(&sorted(prices), 50)).map(|median| money(median, Currency::USD));
        let mut offer = self.offer;
        (offer.hourly, offer.spot) =
            (offer.hourly.or(lower_median(self.hourly)), offer.spot.or(lower_median(self.spot)));
        offer.source.get_or_insert_with(|| format.source().into());
        offer.grade = format.grade();
        offer.has_any_price().then_some(offer)
    }
}

impl Offer {
    fn has_any_price(&self) -> bool {
        self.has_list_price() || self.spot.is_some() || !self.commitments.items().is_empty()
    }

    /// Feeds say little of the hardware, and the catalog may know the same machine from another region.
    fn take_hardware(&mut self, same_machine: &[&Offer]) {
        let mut known = Offer::default();
        lay_under(&mut known, same_machine, &["commitments"]);
        if self.gpus.is_none() || self.gpus == known.gpus {
            self.accelerator = known.accelerator.or(self.accelerator.take());
            (self.gpus, self.gpus_per_host, self.fabric) =
                (known.gpus, known.gpus_per_host, self.fabric.take().or(known.fabric));
        }
    }
}
