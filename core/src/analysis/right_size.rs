//! Cost against time for a training run, over node counts and offers.

use rust_decimal::Decimal;

use super::what_if::Model;

use crate::catalog::{Catalog, CatalogFilter, Section};
use crate::choice::apply;
use crate::document::{Alternative, Offer, Scenario, WorkloadKind};
use crate::issue::{Code, Issues, Result, refuse};
use crate::record::{Draft, Items, input, output};
use crate::resolve::resolve;
use crate::units::{Count, Dec, Nodes, Stated};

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

super::scenario_function! {
    /// Prices a training workload on several sizes of each option, and finds the cheapest that meets its deadline.
    right_size(RightSizeRequest) -> RightSize
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<RightSizeRequest>, catalog: &Catalog) -> Result<RightSize> {
    let (mut scenario, request): (_, RightSizeRequest) = (Scenario::load(scenario, catalog)?.0, request.settled()?);
    if scenario.workload.as_ref().and_then(|workload| workload.kind) != Some(WorkloadKind::Training) {
        refuse!("/workload", Code::NotApplicable, "right-sizing takes a training workload");
    }
    let stated = scenario.options.items().len();
    if let Some(filter) = request.offers {
        add_offers(&mut scenario, filter, catalog)?;
    }
    let mut model = Model::new(scenario);
    let deadline = model.workload().deadline;
    let (mut points, mut costs) = (Vec::new(), Vec::new());
    for index in 0..model.scenario.options.items().len() {
        // With the deadline and no nodes, the engine finds the fewest that meet it.
        model.workload().deadline = deadline;
        let fewest = model.context()?.evaluate(index, false).ok().and_then(|outcome| outcome.run).map(|run| run.nodes);
        model.workload().deadline = None;
        let context = model.context()?;
        let usual = context.options().get(index).map_or(Dec::ONE, |option| context.whole_nodes(option, Dec::int(4)));
        let doubling =
            (0..20).map(|power| Dec::int(1 << power)).filter(|nodes| request.nodes.is_none() && *nodes <= usual);
        let mut counts: Vec<Dec> = request.nodes.items().iter().map(Stated::value).chain(doubling).collect();
        counts.extend(fewest.filter(|nodes| request.nodes.is_none() && !counts.contains(nodes)));
        Dec::sort(&mut counts);
        for nodes in counts {
            model.change_option(index, &mut |option| option.nodes = Some(Nodes::of(nodes)));
            let context = model.context()?;
            let outcome = match context.evaluate(index, false) {
                Err(error)
                    if index < stated
                        && error.issues.iter().all(|issue| {
                            ![Code::LongerThanHorizon, Code::NeverFinishes, Code::OutOfRange]
                                .iter()
                                .any(|code| issue.is(*code))
                        }) =>
                {
                    return Err(error);
                }
                outcome => outcome.ok(),
            };
            let Some((run, outcome)) = outcome.and_then(|outcome| Some((outcome.run?, outcome))) else { continue };
            let (fits, meets_deadline) =
                (outcome.parts.iter().all(|sized| sized.part.pace.fits), run.finish <= deadline.value_or(run.finish));
            costs.push(if fits && meets_deadline { outcome.present_value } else { Dec::UNDEFINED });
            let (option, total, present_value) =
                (context.name_of(index), outcome.total.amount(), outcome.present_value.amount());
            points.push(SizePoint {
                option,
                nodes: nodes.count() as u32,
                finish: run.finish.figure(),
                total,
                present_value,
                fits,
                meets_deadline,
            });
        }
    }
    let cheapest =
        points.get(Dec::least_of(&mut costs.into_iter())).filter(|point| point.fits && point.meets_deadline).cloned();
    Ok(RightSize { currency: model.currency(), points, cheapest })
}

fn add_offers(scenario: &mut Scenario, filter: CatalogFilter, catalog: &Catalog) -> Result<()> {
    let reference = scenario.reference_accelerator().map(String::from);
    scenario.workload.get_or_insert_default().accelerator = reference;
    let found = catalog.search(Draft::faultless(filter.section(Section::Offers)))?;
    for offer in found.offers.items().iter().filter(|offer| offer.hourly.is_some() && offer.accelerator.is_some()) {
        let offer = Offer { based_on: offer.id.clone(), ..Offer::default() };
        scenario.options.get_or_insert_default().push(Alternative::new().offer(offer));
    }
    let mut issues = Issues::default();
    resolve(scenario, catalog, &mut issues);
    scenario.validate(&mut issues);
    issues.finish()
}
