//! Written against gpucost 0.1.0, and never edited: every later release must compile and run it.
//!
//! The glob import is part of the test, as it must not come to clash with this program's names or the prelude's.

mod analyses;
mod formulas;
mod types;

use gpucost::*;

type Outcome = std::result::Result<(), Box<dyn std::error::Error + Send + Sync>>;

fn dec(text: &str) -> Decimal {
    text.parse().unwrap()
}

/// 120,000 at the start, and 500 a month.
fn owned() -> Alternative {
    let hosting = Charge::new().name("Hosting").per(Driver::NodeMonth).amount(500);
    Alternative::new().name("Own").server(Server::new().price(120_000).gpus(8)).charges(vec![hosting])
}

/// 14,600 a month at full use.
fn rented() -> Alternative {
    Alternative::new().name(String::from("Rent")).offer(Offer::new().hourly(Decimal::new(2000, 2)).gpus(8))
}

/// Owning costs 126,000, and renting 175,200.
fn year() -> Scenario {
    Scenario::new().months(12).workload(Workload::new().gpus(8)).options([owned(), rented()])
}

fn main() -> Outcome {
    types::figures()?;
    types::fields()?;
    types::errors();
    types::serde()?;
    types::catalogs()?;
    formulas::money()?;
    formulas::machines()?;
    formulas::files()?;
    analyses::comparisons()?;
    analyses::what_ifs()?;
    analyses::mixes()?;
    analyses::runs()?;
    analyses::quotes()
}

#[test]
fn runs_unchanged() -> Outcome {
    main()
}
