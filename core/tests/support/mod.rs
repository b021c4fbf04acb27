//! Calls the typed functions by their JavaScript names.

use gpucost::{Error, Scenario};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A result as JSON, or each issue as `path: message`.
pub type Answer = Result<Value, Vec<String>>;

fn lines(error: impl ToString) -> Vec<String> {
    error.to_string().lines().map(String::from).collect()
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Vec<String>> {
    serde_json::from_value(value.clone()).map_err(lines)
}

fn json(result: Result<impl Serialize, Error>) -> Answer {
    serde_json::to_value(result.map_err(lines)?).map_err(lines)
}

pub fn call(function: &str, args: &[Value]) -> Answer {
    let [first, second, third] = [0, 1, 2].map(|index| args.get(index).unwrap_or(&Value::Null));
    let scenario = || Scenario::from_json(&first.to_string()).map_err(lines);
    match function {
        "compare" => json(gpucost::compare(&scenario()?)),
        "tariff" => json(gpucost::tariff(&typed(first)?)),
        "amortize" => json(gpucost::amortize(&typed(first)?)),
        "reservedRate" => json(gpucost::reserved_rate(&typed(first)?)),
        "savingsPlan" => json(gpucost::savings_plan(&typed(first)?)),
        "throughput" => json(gpucost::throughput(&typed(first)?)),
        "goodput" => json(gpucost::goodput(&typed(first)?)),
        "porting" => json(gpucost::porting(&typed(first)?)),
        "transfer" => json(gpucost::transfer(&typed(first)?)),
        "loan" => json(gpucost::loan(&typed(first)?)),
        "cashFlows" => json(gpucost::cash_flows(&typed(first)?)),
        "circuitPower" => json(gpucost::circuit_power(&typed(first)?)),
        _ => Err(vec![format!("no function {function} takes {second} and {third}")]),
    }
}
