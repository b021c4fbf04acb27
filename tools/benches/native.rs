//! `cargo bench`: the core without WebAssembly.

use gpucost::{Comparison, Range, Result, Scenario, SimulateRequest, Simulation, Sweep, SweepRequest};

fn scenario() -> Scenario {
    Scenario::from_json(include_str!("../../examples/256-h100s.json")).unwrap_or_default()
}

#[divan::bench]
fn compare(bencher: divan::Bencher) {
    bencher.with_inputs(scenario).bench_refs(|scenario| -> Result<Comparison> { gpucost::compare(scenario) });
}

#[divan::bench(args = [100, 1000])]
fn sweep(bencher: divan::Bencher, steps: i64) {
    let request = SweepRequest::new().path("/workload/utilization").from(0).to(1).steps(steps);
    bencher.with_inputs(scenario).bench_refs(|scenario| -> Result<Sweep> { gpucost::sweep(scenario, &request) });
}

#[divan::bench(args = [100, 1000])]
fn simulate(bencher: divan::Bencher, draws: i64) {
    let request =
        SimulateRequest::new().ranges([("/workload/utilization", Range::new().low("40%").high("90%"))]).draws(draws);
    bencher
        .with_inputs(scenario)
        .bench_refs(|scenario| -> Result<Simulation> { gpucost::simulate(scenario, &request) });
}

fn main() -> Result<()> {
    // A refusal would be quick, and so must not be timed.
    gpucost::compare(&scenario())?;
    divan::main();
    Ok(())
}
