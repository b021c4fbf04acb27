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
    let absent = serde_json::json!({});
    let [first, second, third] = [0, 1, 2].map(|index| args.get(index).unwrap_or(&absent));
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
        "rightSize" => json(gpucost::right_size(&scenario()?, &typed(second)?)),
        "pipeline" => json(gpucost::pipeline(&typed(first)?)),
        "quote" => json(gpucost::quote(&typed(first)?)),
        "verify" => json(gpucost::verify_json(&first.to_string(), &typed(second)?, &typed(third)?)),
        "finance" => json(gpucost::finance(&scenario()?, &typed(second)?)),
        "sweep" => json(gpucost::sweep(&scenario()?, &typed(second)?)),
        "solve" => json(gpucost::solve(&scenario()?, &typed(second)?)),
        "sensitivity" => json(gpucost::sensitivity(&scenario()?, &typed(second)?)),
        "simulate" => json(gpucost::simulate(&scenario()?, &typed(second)?)),
        "flexibility" => json(gpucost::flexibility(&scenario()?, &typed(second)?)),
        "analyzeMix" => json(gpucost::analyze_mix(&scenario()?, &typed(second)?)),
        "route" => json(gpucost::route(&typed(first)?, &typed(second)?)),
        "advise" => json(gpucost::advise(&scenario()?, &typed(second)?)),
        "readDemand" => json(gpucost::read_demand(first.as_str().unwrap(), &typed(second)?)),
        "demandShape" => json(gpucost::demand_shape(&typed(first)?)),
        _ => Err(vec![format!("there is no function {function}")]),
    }
}
