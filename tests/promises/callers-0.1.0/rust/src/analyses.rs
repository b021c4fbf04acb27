//! The functions that take a scenario or an order, each with its `_with` form.

use gpucost::*;

use crate::{Outcome, dec, owned, rented, year};

/// Calls a function and its `_with` form through pointers, which fixes their signatures.
fn both<Request, Answer: PartialEq + std::fmt::Debug>(
    plain: fn(&Scenario, &Request) -> Result<Answer>,
    with: fn(&Scenario, &Request, &Catalog) -> Result<Answer>,
    scenario: &Scenario,
    request: Request,
) -> Result<Answer> {
    let answer = plain(scenario, &request)?;
    assert_eq!(with(scenario, &request, &Catalog::built_in())?, answer);
    Ok(answer)
}

pub fn comparisons() -> Outcome {
    let comparison: Comparison = compare(&year())?;
    let totals: Vec<Decimal> = comparison.options.iter().map(|option| option.total).collect();
    assert_eq!(totals, [dec("126000"), dec("175200")]);
    assert_eq!((comparison.cheapest.as_str(), comparison.fingerprint.len()), ("Own", 64));
    let OptionResult { nodes, upfront, monthly, lines, .. } = &comparison.options[0];
    assert_eq!((*nodes, *upfront, monthly[11]), (1_u32, dec("120000"), dec("500")));
    assert_eq!(lines.iter().find(|line| line.id == "hardware").map(|line| line.total), Some(dec("120000")));
    assert_eq!(comparison.breakdown()?[1].excess, dec("49200"));
    assert!(comparison.to_csv(&CsvOptions::new().table(CsvTable::Months))?.contains("14600.00"));
    assert!(comparison.to_markdown()?.contains("175200.00"));

    let request = FinanceRequest::new().tax_rate("25%".parse::<Fraction>()?);
    let views = both(finance, finance_with, &year(), request)?.options;
    assert_eq!(views[0].amortized[0], dec("10500"));
    assert_eq!(views[1].after_tax.as_ref().map(|view| view.total), Some(dec("131400")));

    let request = AdviceRequest::new().capital(1000).operations_team(true).data_location(Venue::Cloud);
    let advice = both(advise, advise_with, &year(), request)?;
    assert_eq!((advice.advice, advice.cost_of_constraints), (Venue::Cloud, dec("49200")));
    assert_eq!(advice.ruled_out, ["Own"]);
    let codes: Vec<&'static str> = advice.reasons.iter().map(|reason| reason.code).collect();
    assert!(codes.contains(&"capital"));
    Ok(())
}

pub fn what_ifs() -> Outcome {
    let (scenario, hourly) = (year(), "/options/1/offer/hourly");
    let by = Axis::new().path("/workload/utilization").values(["50%".into(), 1.into()]);
    let swept = both(sweep, sweep_with, &scenario, SweepRequest::new().path(hourly).from(10).to("20").steps(2).by(by))?;
    let mut totals = swept.options[1].totals.clone();
    totals.sort();
    assert_eq!(totals, [43_800, 87_600, 87_600, 175_200].map(Decimal::from));
    assert_eq!(swept.cheapest, [1_u32, 1, 1, 0]);

    // 126,000 ÷ 8,760
    let request = SolveRequest::new().path(hourly).option("Own").against("Rent").from(20).to(dec("1.5"));
    assert_eq!(both(solve, solve_with, &scenario, request)?.value.unwrap().round_dp(2), dec("14.38"));

    let ranges = [(hourly, Range::new().low(10).high("$30"))];
    let ranked = both(sensitivity, sensitivity_with, &scenario, SensitivityRequest::new().ranges(ranges))?;
    assert_eq!((ranked.saving, ranked.bars[0].swing, ranked.bars[0].flips), (dec("49200"), dec("175200"), true));

    let request = SimulateRequest::new().ranges([(hourly, Range::new().low(19).high(21))]).draws(50).seed(7);
    let spread = &both(simulate, simulate_with, &scenario, request)?.options[0];
    assert_eq!((spread.p50, spread.win_share), (dec("126000"), Decimal::ONE));

    // Six months of rent, once the work stops.
    let futures = both(flexibility, flexibility_with, &scenario, FlexibilityRequest::new().month(7).share(0))?;
    assert_eq!((futures.month, futures.work_shrinks.options[1].total), (7_u32, dec("87600")));
    Ok(())
}

pub fn mixes() -> Outcome {
    // The second node is busy a quarter of the time: 43,800 to rent, against 126,000 to own.
    let mix = Alternative::new().name("Mix").parts([owned(), rented()]);
    let scenario = year().workload(Workload::new().hourly_gpus([8, 8, 8, 16].map(Num::from))).options([mix]);
    let analysis = both(analyze_mix, analyze_mix_with, &scenario, MixRequest::new().option("Mix"))?;
    assert_eq!((analysis.mix.total, analysis.mix.parts.unwrap()[0].nodes), (dec("169800"), 1));
    assert_eq!(analysis.own_all.map(|point| point.total), Some(dec("252000")));

    // Two jobs want the one node at once, so the second waits for the first.
    let job = JobRecord::new().submit(0).hours(2).gpus(8);
    let scenario = Scenario::new().months(12).options([Alternative::new().parts([owned().nodes(1), rented()])]);
    let routing = both(route, route_with, &scenario, RouteRequest::new().jobs(vec![job; 2]))?;
    assert_eq!((routing.waits.most, routing.cost.total), (dec("2"), dec("126000")));
    assert_eq!(routing.lanes.iter().map(|lane| lane.jobs).sum::<u32>(), 2);
    Ok(())
}

pub fn runs() -> Outcome {
    // 2 nodes × 100 hours × 20
    let scenario = year().workload(Workload::new().kind(WorkloadKind::Training).gpus(16).duration(100));
    let scenario = scenario.options([rented()]);
    let sizes = both(right_size, right_size_with, &scenario, RightSizeRequest::new().nodes([2.into()]))?;
    assert_eq!(sizes.cheapest.map(|point| (point.total, point.finish)), Some((dec("4000"), dec("100"))));

    let stages = ["Train", "Tune"].map(|name| Stage::new().name(name).scenario(scenario.clone()));
    let request = PipelineRequest::new().stages(stages);
    let totalled = pipeline(&request)?;
    assert_eq!((totalled.total, totalled.finish), (dec("8000"), Some(dec("200"))));
    assert_eq!(pipeline_with(&request, &Catalog::empty())?.total, totalled.total);
    Ok(())
}

pub fn quotes() -> Outcome {
    let card = RateCard::new()
        .name("Colo")
        .valid_until("2027-12-31")
        .rack_power("25 kW".parse::<Kw>()?)
        .term_discounts([TermDiscount::new().months(12).discount(dec("0.1"))])
        .taxes([Tax::new().name("VAT").rate(dec("0.2"))])
        .charges([Charge::new().name("Rack").per(Driver::RackMonth).amount(1000)]);
    let server = Server::new().gpus(8).peak_power(10).cooling(Cooling::Air);
    let order = Order::new().rate_card(card.clone()).server(server).nodes(3).months(12);
    // 2 racks × 900 × 12, and 20% on top
    let mut quoted: Quote = quote(&order)?;
    assert_eq!((quoted.racks, quoted.subtotal, quoted.total), (2_u32, dec("21600"), dec("25920")));
    assert_eq!(quote_with(&order, &Catalog::empty())?.fingerprint, quoted.fingerprint);
    assert!(quoted.to_csv(&CsvOptions::default())?.contains("25920.00") && quoted.to_markdown()?.contains("25920.00"));

    let options = VerifyOptions::new().today("2027-01-15");
    assert!(verify(&quoted, &card, &options)?.valid);
    assert!(verify_json(&serde_json::to_string(&quoted)?, &card, &options)?.valid);
    quoted.total = Decimal::ONE;
    let Verification { valid, differences, .. } = verify(&quoted, &card, &options)?;
    assert_eq!((valid, differences[0].path.as_str(), differences[0].code), (false, "/total", "altered"));
    Ok(())
}
