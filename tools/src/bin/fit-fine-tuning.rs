//! Fits the constants of LoRA and QLoRA to published runs, on top of the newest speed model. It prints the constants
//! and the table of docs/explanation/training-model.md as JSON.

use std::error::Error;

use gpucost::fit::{AdapterCoefficients, Trial};
use gpucost_tools::minimize::{FINE_NUDGE, minimize, percentile};
use serde_json::{Value, json};

/// For each constant: its likely value, and how far its logarithm may well be off.
const PRIORS: [(f64, f64); 3] = [
    (1.0, 0.15),  // efficiency: that of full training
    (0.3, 0.3),   // dequantizing: 2.5 bytes moved in each of 3 passes, at 160 FLOPs a byte, over 4,096 tokens
    (100.0, 0.7), // working memory: one layer's activations, and 32-bit logits
];
/// Errors of about this size in the logarithm are usual; larger ones count for less than their square.
const NOISE: f64 = 0.1;

struct Run {
    /// The run's source: one benchmark suite or project.
    group: String,
    method: String,
    trial: Trial,
    tokens_per_second: f64,
    peak_memory_gb: Option<f64>,
}

impl Run {
    fn read(run: &Value) -> Result<Run, Box<dyn Error>> {
        let text = |key| run.pointer(key).and_then(Value::as_str).map(String::from).ok_or(key);
        Ok(Run {
            group: text("/group")?,
            method: text("/request/job/method")?,
            trial: Trial::new(&serde_json::from_value(run.get("request").cloned().unwrap_or_default())?)?,
            tokens_per_second: run.get("tokensPerSecond").and_then(Value::as_f64).ok_or("tokensPerSecond")?,
            peak_memory_gb: run.get("peakMemoryGb").and_then(Value::as_f64),
        })
    }

    /// Measured over predicted speed.
    fn speed_ratio(&self, model: AdapterCoefficients) -> f64 {
        self.tokens_per_second / self.trial.predict_under(model)
    }

    /// Measured over predicted peak memory, for a LoRA or QLoRA run that reports it.
    fn memory_ratio(&self, model: AdapterCoefficients) -> Option<f64> {
        Some(self.peak_memory_gb? / self.trial.peak_memory_under(model)?)
    }
}

/// Each unknown is a number of spreads away from its prior.
fn coefficients(unknowns: &[f64]) -> AdapterCoefficients {
    let mut unknowns = unknowns.iter();
    let [efficiency, dequantize_flops, working_bytes] =
        PRIORS.map(|(likely, spread)| likely * libm::exp(spread * unknowns.next().unwrap_or(&0.0)));
    AdapterCoefficients { efficiency, dequantize_flops, working_bytes, range: [1.0; 2] }
}

fn fit(runs: &[&Run]) -> AdapterCoefficients {
    // Runs from one source are alike in other ways too, so n of them weigh as much as √n.
    let weight = |run: &Run| (runs.iter().filter(|other| other.group == run.group).count() as f64).sqrt().recip();
    let weights: Vec<f64> = runs.iter().flat_map(|run| [weight(run); 2]).collect();
    let misfits = |unknowns: &[f64]| {
        let model = coefficients(unknowns);
        let ratios = runs.iter().flat_map(|run| [run.speed_ratio(model), run.memory_ratio(model).unwrap_or(1.0)]);
        ratios.map(|ratio| libm::log(ratio) / NOISE).collect()
    };
    coefficients(&minimize(PRIORS.len(), FINE_NUDGE, &weights, &misfits))
}

/// A run, and the constants that predict it.
type Prediction<'r> = (&'r Run, AdapterCoefficients);

/// Pairs each run with what `fit` makes of the other sources' runs.
fn leave_each_out<'r>(runs: &[&'r Run], fit: fn(&[&Run]) -> AdapterCoefficients) -> Vec<Prediction<'r>> {
    let of_source = |held_out: &[&'r Run]| {
        let is_other = |run: &&Run| held_out.iter().all(|own| own.group != run.group);
        let model = fit(&runs.iter().copied().filter(is_other).collect::<Vec<_>>());
        held_out.iter().map(|run| (*run, model)).collect::<Vec<_>>()
    };
    runs.chunk_by(|a, b| a.group == b.group).flat_map(of_source).collect()
}

/// The range comes from how far off the model is on sources that it has not seen.
fn fit_with_range(runs: &[&Run]) -> AdapterCoefficients {
    let unseen: Vec<f64> = leave_each_out(runs, fit).iter().map(|(run, model)| run.speed_ratio(*model)).collect();
    AdapterCoefficients { range: [0.1, 0.9].map(|share| percentile(unseen.clone(), share)), ..fit(runs) }
}

/// Three cells: the number of ratios, and the median and the 90th percentile of their errors.
fn errors(ratios: impl Iterator<Item = f64>) -> String {
    let errors: Vec<f64> = ratios.map(|ratio| 100.0 * (ratio.recip() - 1.0).abs()).collect();
    let [median, high] = [0.5, 0.9].map(|share| percentile(errors.clone(), share));
    if errors.is_empty() { "0 | |".into() } else { format!("{} | {median:.1}% | {high:.1}%", errors.len()) }
}

fn row(name: &str, predictions: &[Prediction]) -> String {
    let is_in_range = |(run, model): &&Prediction| {
        let [low, high] = if run.method == "full" { gpucost::fit::Coefficients::MODEL_2.range } else { model.range };
        (low..=high).contains(&run.speed_ratio(*model))
    };
    format!(
        "| {name} | {} | {:.0}% | {} |\n",
        errors(predictions.iter().map(|(run, model)| run.speed_ratio(*model))),
        100.0 * predictions.iter().filter(is_in_range).count() as f64 / predictions.len() as f64,
        errors(predictions.iter().filter_map(|(run, model)| run.memory_ratio(*model)))
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let published: Vec<Value> = serde_json::from_str(include_str!("../../data/fine-tuning-runs.json"))?;
    let mut runs = published.iter().map(Run::read).collect::<Result<Vec<_>, _>>()?;
    runs.sort_by_key(|run| run.group.to_lowercase());
    let (full, adapted): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.method == "full");
    let model = fit_with_range(&adapted);
    let unseen = leave_each_out(&adapted, fit_with_range);

    let mut table = String::from(
        "| Source left out | Runs | Speed: median error | 90th percentile | In range | Runs with memory | Memory: median error | 90th percentile |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n",
    );
    table += &row("**Each in turn**", &unseen);
    for (name, method) in [("Each in turn, LoRA only", "lora"), ("Each in turn, QLoRA only", "qlora")] {
        table += &row(name, &unseen.iter().copied().filter(|(run, _)| run.method == method).collect::<Vec<_>>());
    }
    for source in unseen.chunk_by(|a, b| a.0.group == b.0.group) {
        table += &row(source.first().map_or("", |(run, _)| &run.group), source);
    }
    for (name, runs) in [
        ("None: the shipped model, on the runs it was fitted to", adapted),
        ("Full fine-tuning runs, which are not fitted", full),
    ] {
        table += &row(name, &runs.into_iter().map(|run| (run, model)).collect::<Vec<_>>());
    }
    println!("{}", json!({"coefficients": format!("{model:#?}"), "fineTuningAccuracy": table}));
    Ok(())
}
