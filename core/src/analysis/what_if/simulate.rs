//! Costs under uncertain inputs.

use rust_decimal::Decimal;

use super::{Model, Range};
use crate::formulas::amounts;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Code, Issue, Issues, Path, Result, refuse, report};
use crate::record::{Draft, Named, input, output};
use crate::units::{Count, Dec, Stated, Whole};

/// What `simulate` takes beside the scenario.
#[apply(input)]
pub struct SimulateRequest {
    /// By path: independent normals with those 5th and 95th percentiles, clipped to what is valid.
    #[field(required)]
    pub ranges: Option<Named<Range>>,
    /// How many.
    #[field(default = "1000")]
    pub draws: Option<Count>,
    /// One seed gives the same draws on every platform.
    #[field(default = "0")]
    pub seed: Option<Whole>,
    /// Starts at this draw, and lists each draw's result, so that a long simulation can be run in pieces.
    pub first_draw: Option<Whole>,
}

/// How one option fares. The percentiles are of its present value.
#[apply(output)]
pub struct Spread {
    /// As in the resolved scenario.
    pub name: String,
    /// A tenth of the draws cost less.
    pub p10: Decimal,
    /// The median.
    pub p50: Decimal,
    /// A tenth cost more.
    pub p90: Decimal,
    /// The share of the draws in which it is cheapest.
    pub win_share: Decimal,
    /// With `firstDraw`: those of every draw, lowest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub present_values: Option<Vec<Decimal>>,
}

/// The result of a simulation.
#[apply(output)]
pub struct Simulation {
    /// Of every amount.
    pub currency: String,
    /// In the order given.
    pub options: Vec<Spread>,
    /// Says where an option could not do the work in some draws.
    pub warnings: Vec<Issue>,
}

crate::analysis::scenario_function! {
    /// Draws uncertain inputs, and gives each option's percentiles and its chance of being cheapest.
    simulate(SimulateRequest) -> Simulation
}

/// The 95th percentile of the standard normal distribution.
const Z_95: f64 = 1.644_853_626_951_472_2;

/// SplitMix64 (Steele, Lea and Flood, 2014).
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Marsaglia's polar method.
    fn normal(&mut self) -> f64 {
        loop {
            let [x, y] = [self.next(), self.next()].map(|bits| (bits >> 11) as f64 / (1u64 << 52) as f64 - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<SimulateRequest>, catalog: &Catalog) -> Result<Simulation> {
    let request: SimulateRequest = request.settled()?;
    let varies = |path: &str| request.ranges.as_ref().is_some_and(|ranges| ranges.get(path).is_some());
    draw(&mut Model::load_for(scenario, catalog, &varies)?, &request)
}

pub(crate) fn draw(model: &mut Model, request: &SimulateRequest) -> Result<Simulation> {
    model.check_work(request.draws.value(), "/draws")?;
    let (mut inputs, at) = (Vec::new(), Path::Start(&"/ranges"));
    for (path, range) in request.ranges.iter().flat_map(Named::iter) {
        let mut input = model.input(path, &at.key(path))?;
        let [low, high] = model.read_range(&mut input, [&range.low, &range.high], &at.key(path))?;
        if low > high {
            refuse!(at.key(path), Code::OutOfRange, "\"low\" must not be above \"high\"");
        }
        let mean = (low + high) / Dec::int(2);
        model.set(&input, input.nearest(mean));
        inputs.push((input, mean, (high - mean).to_f64() / Z_95));
    }
    model.context()?.evaluate_all(false)?;

    let mut tallies: Vec<(Vec<Dec>, usize)> = vec![(Vec::new(), 0); model.prices.len()];
    let (seed, first, draws) =
        (Random(request.seed.value().whole()).next(), request.first_draw.or_zero().whole(), request.draws.count_or(1));
    for draw in first..first + draws as u64 {
        // Each draw has a stream of its own, so it does not depend on where the run starts.
        let mut random = Random(Random(seed.wrapping_add(draw)).next());
        for (input, mean, deviation) in &inputs {
            model.set(input, input.nearest((*mean + Dec::from_f64(deviation * random.normal())).significant(9)));
        }
        let mut best = (usize::MAX, Dec::UNDEFINED);
        for (index, (costs, _)) in tallies.iter_mut().enumerate() {
            let cost = model.present_value(index);
            costs.extend(cost.is_defined().then_some(cost));
            best = if cost < best.1 || (cost.is_defined() && !best.1.is_defined()) { (index, cost) } else { best };
        }
        if let Some((_, wins)) = tallies.get_mut(best.0) {
            *wins += 1;
        }
    }

    let (mut options, mut warnings) = (Vec::new(), Issues::default());
    for (index, (name, (mut costs, wins))) in model.names().zip(tallies).enumerate() {
        let at = format_args!("/options/{index}");
        if costs.is_empty() {
            refuse!(at, Code::CannotDoTheWork, "it cannot do the work in any draw");
        } else if costs.len() < draws {
            report!(
                warnings,
                at,
                Code::CannotDoTheWork,
                "it cannot do the work in {} of the draws, which its percentiles leave out",
                draws - costs.len()
            );
        }
        Dec::sort(&mut costs);
        let [p10, p50, p90] = [2, 10, 18].map(|twentieths| Dec::percentile(&costs, twentieths).amount());
        let present_values = request.first_draw.map(|_| amounts(&costs));
        options.push(Spread {
            name,
            p10,
            p50,
            p90,
            win_share: (Dec::from(wins) / draws.into()).figure(),
            present_values,
        });
    }
    Ok(Simulation { currency: model.currency(), options, warnings: warnings.0 })
}
