//! Finds the coefficients that best explain some runs.

use gpucost::fit::Coefficients;

use crate::Run;

/// A prior belief about one coefficient: its likely value, and how far its logarithm may well be off.
type Prior = (f64, f64);

const FAMILIES: usize = 8;
/// Round figures from first principles, and latencies from published all-reduce tests. None comes from the runs.
const PRIORS: [Prior; 15] = [
    (0.55, 0.5),  // efficiency, over all families
    (500.0, 1.0), // half width
    (1.5, 0.2),   // FP8 gain
    (1.0, 0.4),   // attention cost
    (1.333, 0.1), // recompute cost
    (0.5, 0.5),   // experts' efficiency
    (0.5, 0.7),   // tensor traffic exposed
    (0.5, 0.7),   // bubble
    (1.5, 0.4),   // overlap
    (0.8, 0.2),   // InfiniBand's share of line rate
    (0.8, 0.3),   // EFA's, over InfiniBand's
    (0.5, 0.5),   // Ethernet's, over EFA's
    (37e-6, 0.7), // InfiniBand's latency
    (1.9, 0.5),   // EFA's, over InfiniBand's
    (3.0, 0.7),   // Ethernet's, over EFA's
];
/// A family's efficiency, over that of all.
const FAMILY_PRIOR: Prior = (1.0, 0.25);
const UNKNOWNS: usize = PRIORS.len() + FAMILIES;
/// Errors of about this size in the logarithm are usual; larger ones count for less than their square.
const NOISE: f64 = 0.1;

fn prior(index: usize) -> Prior {
    PRIORS.get(index).copied().unwrap_or(FAMILY_PRIOR)
}

/// Each unknown is a number of spreads away from its prior.
fn coefficients(unknowns: &[f64; UNKNOWNS]) -> Coefficients {
    let values: [f64; UNKNOWNS] =
        std::array::from_fn(|index| prior(index).0 * libm::exp(prior(index).1 * unknowns.get(index).unwrap_or(&0.0)));
    let [efficiency, half_width, fp8_gain, attention_cost, recompute_cost, experts, tensor, bubble, overlap, rest @ ..] =
        values;
    let [share, efa_share, ethernet_share, latency, efa_latency, ethernet_latency, families @ ..] = rest;
    let (share, efa_share, efa_latency) =
        (share.min(1.0), share.min(1.0) * efa_share.min(1.0), latency * efa_latency.max(1.0));
    // Trainium2 has one run, and shares its software with Trainium1.
    let [ampere, hopper, blackwell, instinct, trainium1, trainium2, tpu_v5, tpu_v6] = families;
    let families = [ampere, hopper, blackwell, instinct, trainium1, trainium1 * trainium2, tpu_v5, tpu_v6];
    Coefficients {
        efficiency: families.map(|family| efficiency * family),
        unknown_efficiency: efficiency,
        half_width,
        fp8_gain,
        attention_cost,
        recompute_cost,
        experts_efficiency: experts.min(1.0),
        tensor_exposed: tensor.min(1.0),
        bubble: bubble.min(1.0),
        overlap: overlap.max(1.0),
        bandwidth_share: [share, efa_share, efa_share * ethernet_share.min(1.0)],
        latency: [latency, efa_latency, efa_latency * ethernet_latency.max(1.0)],
        range: [1.0; 2],
    }
}

/// Runs from one source share its software, so n of them weigh as much as √n.
pub fn fit(runs: &[&Run]) -> Coefficients {
    let weights: Vec<f64> = runs
        .iter()
        .map(|run| (runs.iter().filter(|other| other.group == run.group).count() as f64).sqrt().recip())
        .collect();
    let loss = |unknowns: &[f64; UNKNOWNS]| {
        let model = coefficients(unknowns);
        let misfit = |run: &Run| libm::hypot(libm::log(run.ratio(&model)) / NOISE, 1.0);
        runs.iter().zip(&weights).map(|(run, weight)| weight * misfit(run)).sum::<f64>()
            + unknowns.iter().map(|z| z * z / 2.0).sum::<f64>()
    };
    let (mut best, mut step) = ([0.0; UNKNOWNS], 1.0);
    let mut least = loss(&best);
    while step > 0.004 {
        let before = least;
        for (index, direction) in (0..UNKNOWNS).flat_map(|index| [(index, step), (index, -step)]) {
            let mut trial = best;
            trial.iter_mut().skip(index).take(1).for_each(|unknown| *unknown += direction);
            let tried = loss(&trial);
            if tried < least {
                (best, least) = (trial, tried);
            }
        }
        step /= if before - least < 1e-4 { 2.0 } else { 1.0 };
    }
    coefficients(&best)
}

type Scorer<'a, T> = &'a dyn Fn(&[&Run], &[&Run]) -> Vec<T>;

/// Gives `score` each source's runs, and the others.
pub fn leave_each_out<T>(runs: &[&Run], score: Scorer<T>) -> Vec<T> {
    let mut groups: Vec<&str> = runs.iter().map(|run| run.group.as_str()).collect();
    groups.sort_unstable();
    groups.dedup();
    let fold = |group: &&str| {
        let (held_out, rest): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.group == *group);
        score(&held_out, &rest)
    };
    groups.iter().flat_map(fold).collect()
}

/// The range comes from how far off the model is on sources that it has not seen.
pub fn fit_with_range(runs: &[&Run]) -> Coefficients {
    let unseen = leave_each_out(runs, &|held_out, rest| {
        let model = fit(rest);
        held_out.iter().map(|run| run.ratio(&model)).collect()
    });
    Coefficients { range: [0.1, 0.9].map(|share| percentile(unseen.clone(), share)), ..fit(runs) }
}

/// By nearest rank.
pub fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(((values.len() as f64 * share).ceil() as usize).saturating_sub(1)).copied().unwrap_or(f64::NAN)
}
