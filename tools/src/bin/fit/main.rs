//! Fits the newest speed model to published runs. It prints the coefficients and the tables of
//! docs/explanation/training-model.md as JSON.

mod pairs;
mod search;

use std::error::Error;
use std::fmt::Write;

use gpucost::fit::{Coefficients, Trial};
use gpucost_tools::minimize::percentile;
use search::{fit_with_range, leave_each_out, unseen_ratios};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Run {
    /// Its source: one benchmark suite, paper or post.
    group: String,
    /// Its model, sequence length and precision.
    job: Value,
    trial: Trial,
    measured: f64,
}

impl Run {
    /// Measured over predicted.
    fn ratio(&self, model: &Coefficients) -> f64 {
        self.measured / self.trial.predict(model)
    }
}

struct Score {
    group: String,
    error: f64,
    flat_error: f64,
    is_in_range: bool,
}

const FLAT_MFU: f64 = 0.4;
/// Most sources of whole runs do not give the cluster's size.
const WHOLE_RUN_GPUS: u32 = 2048;

fn score(runs: &[&Run], model: &Coefficients) -> Vec<Score> {
    let [low, high] = model.range;
    let of = |run: &&Run| Score {
        group: run.group.clone(),
        error: (run.ratio(model).recip() - 1.0).abs(),
        flat_error: (run.trial.at_mfu(FLAT_MFU) / run.measured - 1.0).abs(),
        is_in_range: (low..=high).contains(&run.ratio(model)),
    };
    runs.iter().map(of).collect()
}

fn row(name: &str, scores: &[Score]) -> String {
    let spread = |of: fn(&Score) -> f64| {
        [0.5, 0.9]
            .map(|share| format!("{:.1}%", 100.0 * percentile(scores.iter().map(of).collect(), share)))
            .join(" | ")
    };
    let held = 100.0 * scores.iter().filter(|score| score.is_in_range).count() as f64 / scores.len() as f64;
    format!(
        "| {name} | {} | {} | {held:.0}% | {} |\n",
        scores.len(),
        spread(|score| score.error),
        spread(|score| score.flat_error)
    )
}

fn accuracy(runs: &[&Run], model: &Coefficients) -> String {
    let unseen = leave_each_out(runs, &|held_out, rest| score(held_out, &fit_with_range(rest)));
    let mut table = String::from(
        "| Source left out | Runs | Median error | 90th percentile | In range | Flat 40% MFU: median | 90th percentile |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: |\n",
    );
    table += &row("**Each in turn**", &unseen);
    for scores in unseen.chunk_by(|a, b| a.group == b.group) {
        table += &row(scores.first().map_or("", |score| &score.group), scores);
    }
    table + &row("None: the shipped model, on the runs it was fitted to", &score(runs, model))
}

/// The table, and the least and the most that published hours on H100s are of the predicted.
fn whole_runs(model: &Coefficients) -> Result<(String, [f64; 2])> {
    let mut on_h100 = Vec::new();
    let mut table = String::from(
        "| Model | Accelerator | Published GPU-hours | Predicted | Predicted ÷ published |\n| --- | --- | ---: | ---: | ---: |\n",
    );
    for run in serde_json::from_str::<Vec<Value>>(include_str!("../../../data/whole-runs.json"))? {
        let job: Value = ["parameters", "activeParameters", "precision"]
            .into_iter()
            .filter_map(|key| Some((key, run.get(key)?.clone())))
            .collect();
        let trial = Trial::new(&serde_json::from_value(
            json!({"job": job, "accelerator": text(&run, "accelerator")?, "gpus": WHOLE_RUN_GPUS}),
        )?)?;
        let predicted = number(&run, "tokens")? / trial.predict(model) / 3600.0 * f64::from(WHOLE_RUN_GPUS);
        let published = number(&run, "acceleratorHours")?;
        let (name, accelerator) = (text(&run, "model")?, text(&run, "accelerator")?);
        if accelerator == "h100-sxm" {
            on_h100.push(published / predicted);
        }
        writeln!(
            table,
            "| {name} | {accelerator} | {:.2}M | {:.2}M | {:.2} |",
            published / 1e6,
            predicted / 1e6,
            predicted / published
        )?;
    }
    Ok((table, [0.0, 1.0].map(|share| percentile(on_h100.clone(), share))))
}

fn text<'a>(run: &'a Value, key: &str) -> Result<&'a str> {
    Ok(run.get(key).and_then(Value::as_str).ok_or(key)?)
}

fn number(run: &Value, key: &str) -> Result<f64> {
    Ok(run.get(key).and_then(Value::as_f64).ok_or(key)?)
}

fn main() -> Result<()> {
    let mut runs = Vec::new();
    for run in serde_json::from_str::<Vec<Value>>(include_str!("../../../data/training-runs.json"))? {
        let trial = Trial::new(&serde_json::from_value(run.get("request").cloned().unwrap_or_default())?)?;
        let job =
            json!(["/model", "/request/job/sequenceLength", "/request/job/precision"].map(|key| run.pointer(key)));
        runs.push(Run { group: text(&run, "group")?.into(), job, trial, measured: number(&run, "tokensPerSecond")? });
    }
    let runs: Vec<&Run> = runs.iter().collect();
    let model = fit_with_range(&runs);
    let pairs = pairs::pairs(&unseen_ratios(&runs));
    let (whole_runs_table, whole_runs) = whole_runs(&model)?;
    let model = Coefficients { range_between_chips: pairs::factor_at(&pairs, 0.9), whole_runs, ..model };
    println!(
        "{}",
        json!({
            "coefficients": format!("{model:#?}"),
            "accuracy": accuracy(&runs, &model),
            "betweenChips": pairs::table(&pairs),
            "wholeRuns": whole_runs_table,
        })
    );
    Ok(())
}
