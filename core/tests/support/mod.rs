//! Calls the typed functions by their JavaScript names.

use gpucost::{Error, Scenario};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// An issue as JSON: its `path`, `code` and `message`.
pub type Issue = Value;

/// A result as JSON, or every issue.
pub type Answer = Result<Value, Vec<Issue>>;

enum Failure {
    Refused(Error),
    Serde(serde_json::Error),
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Failure> {
    serde_json::from_value(value.clone()).map_err(Failure::Serde)
}

fn json(result: Result<impl Serialize, Error>) -> Result<Value, Failure> {
    serde_json::to_value(result.map_err(Failure::Refused)?).map_err(Failure::Serde)
}

pub fn call(function: &str, args: &[Value]) -> Answer {
    call_typed(function, args).map_err(|failure| match failure {
        Failure::Refused(error) => error.issues.iter().map(|issue| serde_json::to_value(issue).unwrap()).collect(),
        Failure::Serde(error) => issues_named_in(&error.to_string(), function, args),
    })
}

/// A serde error is only text, so the codes of the issues in it come from the same call made with JSON.
fn issues_named_in(text: &str, function: &str, args: &[Value]) -> Vec<Issue> {
    let args: Vec<String> = args.iter().map(Value::to_string).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let answer: Value = serde_json::from_str(&gpucost::call(function, &args, "", &[])).unwrap();
    let is_named = |issue: &&Issue| ["path", "message"].iter().all(|key| text.contains(issue[key].as_str().unwrap()));
    let named: Vec<Issue> = answer["issues"].as_array().into_iter().flatten().filter(is_named).cloned().collect();
    assert!(!named.is_empty(), "only serde refuses this call of {function}: {text}");
    named
}

fn call_typed(function: &str, args: &[Value]) -> Result<Value, Failure> {
    let absent = serde_json::json!({});
    let [first, second, third] = [0, 1, 2].map(|index| args.get(index).unwrap_or(&absent));
    let scenario = || Scenario::from_json(&first.to_string()).map_err(Failure::Refused);
    match function {
        "compare" => json(gpucost::compare(&scenario()?)),
        "priceToBeat" => json(gpucost::price_to_beat(&scenario()?)),
        "tariff" => json(gpucost::tariff(&typed(first)?)),
        "amortize" => json(gpucost::amortize(&typed(first)?)),
        "reservedRate" => json(gpucost::reserved_rate(&typed(first)?)),
        "savingsPlan" => json(gpucost::savings_plan(&typed(first)?)),
        "throughput" => json(gpucost::throughput(&typed(first)?)),
        "serving" => json(gpucost::serving(&typed(first)?)),
        "servingCurves" => json(gpucost::serving_curves(&scenario()?, &typed(second)?)),
        "goodput" => json(gpucost::goodput(&typed(first)?)),
        "porting" => json(gpucost::porting(&typed(first)?)),
        "transfer" => json(gpucost::transfer(&typed(first)?)),
        "loan" => json(gpucost::loan(&typed(first)?)),
        "cashFlows" => json(gpucost::cash_flows(&typed(first)?)),
        "circuitPower" => json(gpucost::circuit_power(&typed(first)?)),
        "rightSize" => json(gpucost::right_size(&scenario()?, &typed(second)?)),
        "shortlist" => json(gpucost::shortlist(&typed(first)?, &typed(second)?)),
        "pipeline" => json(gpucost::pipeline(&typed(first)?)),
        "quote" => json(gpucost::quote(&typed(first)?)),
        "verify" => json(gpucost::verify_json(&first.to_string(), &typed(second)?, &typed(third)?)),
        "orderChoices" => json(gpucost::order_choices(&typed(first)?)),
        "portCase" => json(gpucost::port_case(&scenario()?, &typed(second)?)),
        "describeInputs" => json(gpucost::describe_inputs(&typed(first)?, &typed(second)?)),
        "inspectDemand" => json(Ok(gpucost::inspect_demand(first.as_str().unwrap(), &typed(second)?))),
        "finance" => json(gpucost::finance(&scenario()?, &typed(second)?)),
        "margin" => json(gpucost::margin(&scenario()?, &typed(second)?)),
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
        _ => panic!("add {function} to the typed calls"),
    }
}
