//! Fits the newest serving model to published runs. It prints the coefficients and the tables of
//! docs/explanation/serving-model.md as JSON.

mod memory;
mod search;

use std::error::Error;

use gpucost::fit::{Bench, ServingCoefficients};
use gpucost_tools::minimize::percentile;
use memory::Log;
use search::{fit_with_ranges, folds};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Run {
    /// Its source: one benchmark suite.
    group: String,
    /// Its source, engine, model, accelerator and precision.
    deployment: Value,
    bench: Bench,
    sent_once: bool,
    is_untuned: bool,
    /// From 2025 on.
    is_recent: bool,
    has_old_scheduler: bool,
    /// Tokens a second, seconds a token, and seconds to the first.
    measured: [Option<f64>; 3],
}

impl Run {
    fn read(run: &Value) -> Result<Run> {
        let text = |key: &str| run.get(key).and_then(Value::as_str).unwrap_or_default();
        let is_recent = text("date") >= "2025";
        Ok(Run {
            group: text("group").into(),
            deployment: json!(
                ["/group", "/engine", "/request/model", "/request/accelerator", "/request/precision"]
                    .map(|key| run.pointer(key))
            ),
            bench: Bench::new(&serde_json::from_value(run.get("request").cloned().unwrap_or_default())?)?,
            sent_once: run.get("sentOnce").is_some(),
            is_untuned: run.get("untuned").is_some(),
            is_recent,
            has_old_scheduler: !is_recent && text("engine").starts_with("vllm"),
            measured: ["tokensPerSecond", "secondsPerToken", "secondsToFirstToken"].map(|key| run.get(key)?.as_f64()),
        })
    }

    fn predict(&self, model: &ServingCoefficients) -> [f64; 3] {
        self.bench.predict(model, self.sent_once)
    }

    /// Measured over predicted tokens a second.
    fn ratio(&self, model: &ServingCoefficients) -> f64 {
        self.over(self.predict(model))
    }

    fn over(&self, [predicted, ..]: [f64; 3]) -> f64 {
        self.measured[0].unwrap_or(f64::NAN) / predicted
    }

    fn roofline_ratio(&self) -> f64 {
        self.over(self.bench.roofline(self.sent_once))
    }
}

struct Score<'r> {
    run: &'r Run,
    /// Of tokens a second, the time a token and the time to the first.
    errors: [Option<f64>; 3],
    roofline_error: f64,
    is_in_range: bool,
}

/// The roofline is scaled by the median share of it that the `known` runs reach.
fn score<'r>(runs: &[&'r Run], known: &[&Run], model: &ServingCoefficients) -> Vec<Score<'r>> {
    let scale = percentile(known.iter().map(|run| run.roofline_ratio()).collect(), 0.5);
    let [low, high] = model.range;
    let of = |run: &&'r Run| {
        let mut predicted = run.predict(model).into_iter();
        Score {
            run,
            errors: run.measured.map(|measured| Some((predicted.next()? / measured? - 1.0).abs())),
            roofline_error: (scale / run.roofline_ratio() - 1.0).abs(),
            is_in_range: (low..=high).contains(&run.ratio(model)),
        }
    };
    runs.iter().map(of).collect()
}

fn row(name: &str, scores: &[&Score]) -> String {
    let spread = |of: &dyn Fn(&Score) -> Option<f64>| {
        let errors: Vec<f64> = scores.iter().filter_map(|score| of(score)).collect();
        let [median, high] = [0.5, 0.9].map(|share| 100.0 * percentile(errors.clone(), share));
        if errors.is_empty() { String::new() } else { format!("{median:.0}%, {high:.0}%") }
    };
    let held = 100.0 * scores.iter().filter(|score| score.is_in_range).count() as f64 / scores.len() as f64;
    let [rate, each, first] = [0, 1, 2].map(|figure| spread(&|score| *score.errors.get(figure)?));
    let roofline = spread(&|score| Some(score.roofline_error));
    format!("| {name} | {} | {rate} | {roofline} | {held:.0}% | {each} | {first} |\n", scores.len())
}

fn accuracy(runs: &[&Run], model: &ServingCoefficients) -> String {
    let mut table = "| Source left out | Runs | Tokens a second | The same, by a scaled roofline | In range | Time a token | Time to the first |\n\
        | --- | ---: | ---: | ---: | ---: | ---: | ---: |\n"
        .to_string();
    let mut unseen = Vec::new();
    for (held_out, rest) in folds(runs) {
        let scores = score(&held_out, &rest, &fit_with_ranges(&rest, model.overhead));
        table += &row(held_out.first().map_or("", |run| &run.group), &Vec::from_iter(&scores));
        unseen.extend(scores);
    }
    table += &row("**Each in turn**", &Vec::from_iter(&unseen));
    table += &row("Of those, runs from 2025 on", &Vec::from_iter(unseen.iter().filter(|score| score.run.is_recent)));
    table + row("None: the runs that were fitted", &Vec::from_iter(&score(runs, runs, model))).trim_end()
}

fn main() -> Result<()> {
    let listed: Vec<Value> = serde_json::from_str(include_str!("../../../data/serving-runs.json"))?;
    let runs: Vec<Run> = listed.iter().map(Run::read).collect::<Result<_>>()?;
    let runs: Vec<&Run> = runs.iter().collect();
    let listed: Vec<Value> = serde_json::from_str(include_str!("../../../data/kv-logs.json"))?;
    let logs: Vec<Log> = listed.iter().map(Log::read).collect::<Result<_>>()?;
    let logs: Vec<&Log> = logs.iter().collect();
    let model = fit_with_ranges(&runs, memory::fit(&logs));
    let (speed, cache) = (accuracy(&runs, &model), memory::accuracy(&logs));
    println!("{}", json!({ "coefficients": format!("{model:#?}"), "accuracy": speed, "memoryAccuracy": cache }));
    Ok(())
}
