//! Owning 256 H100s against reserving them, built in typed code.

use gpucost::{Alternative, Fraction, Offer, Plan, PlanKind, RateCard, Scenario, Server, Workload};

fn main() -> Result<(), gpucost::Error> {
    let owned =
        Alternative::new().server(Server::new().based_on("hgx-h100")).facility(RateCard::new().based_on("us-colo"));
    let reserved =
        Alternative::new().offer(Offer::new().based_on("aws/p5.48xlarge")).plan(Plan::new().kind(PlanKind::Reserved3y));
    let workload = Workload::new().gpus(256).utilization("80%".parse::<Fraction>()?);

    let comparison = gpucost::compare(&Scenario::new().workload(workload).options([owned, reserved]))?;
    for option in &comparison.options {
        println!("{}: {} {}", option.name, option.total, comparison.currency);
    }
    println!("Cheapest: {}\nFingerprint {}", comparison.cheapest, comparison.fingerprint);
    Ok(())
}
