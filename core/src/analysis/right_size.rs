//! Cost against time for a training run, over node counts and offers.

use rust_decimal::Decimal;

use super::scenario_function;
use super::study::Study;
use crate::catalog::{Catalog, CatalogFilter, Section};
use crate::choice::apply;
use crate::document::{Alternative, Offer, Scenario};
use crate::engine::{Detail, Outcome, Refusal, whole_nodes};
use crate::figure::{Count, Stated};
use crate::formulas::ranks::lowest;
use crate::issue::{Code, Result, refuse, required};
use crate::model::{Runs, Shape};
use crate::quantity::{self, Quantity, Ratio};
use crate::record::{Draft, Items, input, output};

/// What `rightSize` takes beside the scenario.
#[apply(input)]
pub struct RightSizeRequest {
    /// The counts to try; doubling up to four times the workload's size unless given.
    #[field(most = 256)]
    pub nodes: Option<Vec<Count>>,
    /// Adds the catalog's on-demand offers that match.
    pub offers: Option<CatalogFilter>,
}

/// One option on one number of nodes.
#[apply(output)]
pub struct SizePoint {
    /// Its name.
    pub option: String,
    /// Without spares.
    pub nodes: u32,
    /// The hours until the last run is done.
    pub finish: Decimal,
    /// For all the runs.
    pub total: Decimal,
    /// The same, discounted.
    pub present_value: Decimal,
    /// Whether the job fits in memory.
    pub fits: bool,
    /// True where there is none.
    pub meets_deadline: bool,
}

/// Cost against time.
#[apply(output)]
pub struct RightSize {
    /// Of every amount.
    pub currency: String,
    /// Sizes at which the work would outlast the horizon, or never finish, are left out.
    pub points: Vec<SizePoint>,
    /// Of those that fit and meet the deadline.
    pub cheapest: Option<SizePoint>,
}

scenario_function! {
    /// Prices a training workload on several sizes of each option, and finds the cheapest that meets its deadline.
    ///
    /// # Errors
    ///
    /// As for [`compare`](crate::compare), and when the workload is no training run.
    ///
    /// ```
    /// let scenario = gpucost::Scenario::from_json(r#"{"workload": {"gpus": 8, "duration": 100, "deadline": 50},
    ///     "options": [{"offer": {"hourly": 10, "gpus": 8}}]}"#)?;
    /// let sizes = gpucost::right_size(&scenario, &gpucost::RightSizeRequest::new())?;
    /// assert_eq!(sizes.cheapest.unwrap().nodes, 2);
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    right_size(RightSizeRequest) -> RightSize
}

/// Unless counts are given, they double up to this many times the workload's size.
const LARGEST_TRIED: Ratio = Ratio::int(4);
const MOST_DOUBLINGS: usize = 20;

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<RightSizeRequest>, catalog: &Catalog) -> Result<RightSize> {
    let mut study = Study::load(scenario, catalog)?;
    let request = request.settled()?;
    let Shape::Runs(runs) = study.model.work.shape else {
        refuse!("/workload", Code::NotApplicable, "right-sizing takes a training workload");
    };
    let own_options = study.model.options.len();
    if let Some(filter) = request.offers {
        study = with_offers(study.scenario, filter, catalog)?;
    }
    let counts_of = |index: usize| match &request.nodes {
        Some(stated) => stated.iter().filter_map(Stated::whole).collect(),
        None => usual_counts(&study, &runs, index),
    };
    let counts: Vec<Vec<usize>> = (0..study.model.options.len()).map(counts_of).collect();
    study.model.work.shape = Shape::Runs(Runs { deadline: None, ..runs });
    let mut points = Vec::new();
    for (index, mut counts) in counts.into_iter().enumerate() {
        counts.sort_unstable();
        for nodes in counts {
            study.sources_mut(index).into_iter().for_each(|source| source.nodes = Some(nodes.into()));
            match study.engine().evaluate(index, Detail::Sums) {
                Ok(outcome) => points.push(point(&outcome, runs.deadline)?),
                Err(fault) if index < own_options && !depends_on_size(&fault.refusal) => return Err(fault.into()),
                Err(_) => {}
            }
        }
    }
    let costs = points.iter().map(|point| (point.fits && point.meets_deadline).then_some(point.present_value));
    let cheapest = lowest(costs).and_then(|index| points.get(index)).cloned();
    Ok(RightSize { currency: study.currency(), points, cheapest })
}

/// Powers of two, and the fewest nodes that meet the deadline.
fn usual_counts(study: &Study, runs: &Runs, index: usize) -> Vec<usize> {
    let sources = study.model.options.get(index).map(|option| option.supply.sources()).unwrap_or_default();
    let most = sources.first().map_or(1, |source| whole_nodes(runs.size, source, LARGEST_TRIED).count());
    let mut counts: Vec<usize> = (0..MOST_DOUBLINGS).map(|power| 1 << power).filter(|nodes| *nodes <= most).collect();
    let fewest = study.engine().evaluate(index, Detail::Sums).ok().and_then(|outcome| outcome.run);
    counts.extend(fewest.map(|run| run.nodes.count()).filter(|nodes| !counts.contains(nodes)));
    counts
}

fn depends_on_size(refusal: &Refusal) -> bool {
    use Refusal::{LongerThanHorizon, NeverFinishes, NoSpeed, TooBusy, UnknownHours};
    matches!(refusal, LongerThanHorizon { .. } | NeverFinishes { .. } | TooBusy(_) | NoSpeed | UnknownHours)
}

fn point(outcome: &Outcome, deadline: Option<quantity::Hours>) -> Result<SizePoint> {
    let run = required(outcome.run)?;
    Ok(SizePoint {
        option: outcome.proposal.name.clone(),
        nodes: run.nodes.count() as u32,
        finish: run.finish.figure()?,
        total: outcome.total.checked()?,
        present_value: outcome.present_value.checked()?,
        fits: outcome.parts.iter().all(|sized| sized.part.pace.fits()),
        meets_deadline: deadline.is_none_or(|deadline| run.finish <= deadline),
    })
}

fn with_offers(mut scenario: Scenario, filter: CatalogFilter, catalog: &Catalog) -> Result<Study> {
    let reference = scenario.reference_accelerator().map(String::from);
    scenario.workload.get_or_insert_default().accelerator = reference;
    let found = catalog.search(Draft::faultless(filter.section(Section::Offers)))?;
    for offer in found.offers.items().iter().filter(|offer| offer.hourly.is_some() && offer.accelerator.is_some()) {
        let offer = Offer { based_on: offer.id.clone(), ..Offer::default() };
        scenario.options.get_or_insert_default().push(Alternative::new().offer(offer));
    }
    Study::load(Draft::faultless(scenario), catalog)
}
