//! Which inputs move the decision most.

use rust_decimal::Decimal;

use super::{Input, Model, Range};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Path, Result, is_within};
use crate::record::{Draft, Named, Value, View, input, output, walk};
use crate::units::{Dec, Fraction, Stated};

/// What `sensitivity` takes beside the scenario.
#[apply(input)]
pub struct SensitivityRequest {
    /// By path. Unless given, each figure that bears on the two options moves by `swing`.
    pub ranges: Option<Named<Range>>,
    /// Down and up.
    #[field(default = "0.2")]
    pub swing: Option<Fraction>,
    /// The cheapest unless given.
    pub option: Option<String>,
    /// The next cheapest unless given.
    pub against: Option<String>,
}

/// One bar of a tornado chart.
#[apply(output)]
pub struct SensitivityBar {
    /// The input.
    pub path: String,
    /// Its low value.
    pub low: Decimal,
    /// Its high value.
    pub high: Decimal,
    /// The saving at the low value.
    pub saving_at_low: Decimal,
    /// The saving at the high value.
    pub saving_at_high: Decimal,
    /// How far apart those are.
    pub swing: Decimal,
    /// Whether the other option is cheaper at one end and not in the scenario, or the reverse.
    pub flips: bool,
}

/// Inputs ranked by their effect on a saving.
#[apply(output)]
pub struct Sensitivity {
    /// Of every amount.
    pub currency: String,
    /// The option whose saving is measured.
    pub option: String,
    /// Null for a scenario of one option, whose saving is then its cost, negated.
    pub against: Option<String>,
    /// The present value of `against` less that of `option`.
    pub saving: Decimal,
    /// The widest first. An input with no effect, or with an end that cannot be priced, is left out.
    pub bars: Vec<SensitivityBar>,
}

crate::analysis::scenario_function! {
    /// Ranks inputs by how far each moves the saving of one option over another.
    sensitivity(SensitivityRequest) -> Sensitivity
}

/// Keys whose figures are facts of a product or conventions, not estimates.
const NOT_ESTIMATES: &[&str] = &[
    "version",
    "months",
    "speedModel",
    "hoursPerMonth",
    "accelerators",
    "hourlyGpus",
    "bandwidth",
    "job",
    "fabric",
    "upTo",
    "gpusPerHost",
    "rackUnits",
];

fn estimates(model: &mut Model, options: [usize; 2]) -> Vec<String> {
    let (mut paths, options) = (Vec::new(), options.map(|index| format!("/options/{index}")));
    walk(model.scenario.view(), &Path::ROOT, &mut |shape, at| {
        if matches!(shape, View::Figure(figure, _) if !figure.value.is_zero()) {
            let path = at.to_string();
            let is_of_option = is_within(&path, "/options");
            let is_fact = path.split('/').any(|key| NOT_ESTIMATES.contains(&key) || (is_of_option && key == "gpus"));
            if !is_fact && (!is_of_option || options.iter().any(|option| is_within(&path, option))) {
                paths.push(path);
            }
        }
    });
    paths
}

pub(crate) fn run(
    scenario: Draft<Scenario>,
    request: Draft<SensitivityRequest>,
    catalog: &Catalog,
) -> Result<Sensitivity> {
    let request: SensitivityRequest = request.settled()?;
    let range_of = |path: &str| request.ranges.as_ref()?.get(path);
    let load = || Model::load_for(scenario.clone(), catalog, &|path| range_of(path).is_some());
    let mut model = load()?;
    let costs: Vec<Dec> = model.context()?.evaluate_all(false)?.iter().map(|outcome| outcome.present_value).collect();
    let choose = |name: &Option<String>, at, but: usize| match name {
        Some(name) => model.scenario.find_option(name, at),
        None => Ok(Dec::least_of(
            &mut costs.iter().enumerate().map(|(index, cost)| if index == but { Dec::UNDEFINED } else { *cost }),
        )),
    };
    let option = choose(&request.option, "/option", usize::MAX)?;
    let against = choose(&request.against, "/against", option)?;
    let saving_now = |model: &mut Model| {
        let other = if against == option { Dec::ZERO } else { model.present_value(against) };
        model.scenario.exchange().round(other) - model.present_value(option)
    };
    let saving = saving_now(&mut model);
    let paths = match &request.ranges {
        Some(ranges) => ranges.iter().map(|(path, _)| path.into()).collect(),
        None => estimates(&mut model, [option, against]),
    };

    let mut bars = Vec::new();
    for path in &paths {
        let at = Path::Start(&"/ranges");
        let (mut input, at) = (model.input(path, &at.key(path))?, at.key(path));
        let original = model.get(&input);
        let [low, high] = match range_of(path) {
            Some(range) => model.read_range(&mut input, [&range.low, &range.high], &at)?,
            None => [-request.swing.value(), request.swing.value()]
                .map(|change| input.nearest(original.value * change.compounded(1))),
        };
        let [at_low, at_high] = [low, high].map(|value| {
            model.set(&input, value);
            saving_now(&mut model)
        });
        if original.value.is_defined() {
            model.set(&Input { mark: original.mark, ..input }, original.value);
        } else {
            // The figure was absent, and setting it added keys.
            model = load()?;
        }
        let (swing, flips) =
            ((at_high - at_low).abs(), [at_low, at_high].iter().any(|end| end.is_negative() != saving.is_negative()));
        if swing.is_positive() {
            let (low, high, saving_at_low, saving_at_high) =
                (low.figure(), high.figure(), at_low.amount(), at_high.amount());
            bars.push(SensitivityBar {
                path: path.clone(),
                low,
                high,
                saving_at_low,
                saving_at_high,
                swing: swing.amount(),
                flips,
            });
        }
    }
    bars.sort_by(|a, b| (b.swing, &a.path).cmp(&(a.swing, &b.path)));
    let context = model.context()?;
    let against = (against != option).then(|| context.name_of(against));
    Ok(Sensitivity {
        currency: model.currency(),
        option: context.name_of(option),
        against,
        saving: saving.amount(),
        bars,
    })
}
