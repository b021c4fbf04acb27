//! How far off the ratio of two families' speeds is, where one source ran one job on both.

use crate::Run;
use gpucost_tools::minimize::percentile;

pub struct Pair<'r> {
    group: &'r str,
    /// The modelled ratio over the measured one, or the inverse, whichever is above 1.
    factor: f64,
}

/// `unseen` has each run's measured over predicted speed. Runs of one job on one family count once, at their mean.
pub fn pairs<'r>(unseen: &[(&'r Run, f64)]) -> Vec<Pair<'r>> {
    let is_same_job = |a: &Run, b: &Run| a.group == b.group && a.job == b.job;
    let mut means: Vec<(&Run, f64)> = Vec::new();
    for (run, _) in unseen {
        let is_alike = |other: &Run| is_same_job(run, other) && run.trial.family() == other.trial.family();
        if !means.iter().any(|(other, _)| is_alike(other)) {
            let logs: Vec<f64> =
                unseen.iter().filter(|(other, _)| is_alike(other)).map(|(_, ratio)| libm::log(*ratio)).collect();
            means.push((run, logs.iter().sum::<f64>() / logs.len() as f64));
        }
    }
    let mut pairs = Vec::new();
    for (index, (run, mean)) in means.iter().enumerate() {
        for (_, other_mean) in means.iter().take(index).filter(|(other, _)| is_same_job(run, other)) {
            pairs.push(Pair { group: &run.group, factor: libm::exp((mean - other_mean).abs()) });
        }
    }
    pairs
}

pub fn factor_at(pairs: &[Pair], share: f64) -> f64 {
    percentile(pairs.iter().map(|pair| pair.factor).collect(), share)
}

pub fn table(pairs: &[Pair]) -> String {
    let row = |name: &str, pairs: &[Pair]| {
        format!("| {name} | {} | {:.2} | {:.2} |\n", pairs.len(), factor_at(pairs, 0.5), factor_at(pairs, 0.9))
    };
    let mut table =
        String::from("| Source left out | Pairs | Median factor | 90th percentile |\n| --- | ---: | ---: | ---: |\n");
    table += &row("**Each in turn**", pairs);
    for pairs in pairs.chunk_by(|a, b| a.group == b.group) {
        table += &row(pairs.first().map_or("", |pair| pair.group), pairs);
    }
    table
}
