//! The functions that take no scenario.

use gpucost::import::{self, FeedFormat, PriceOptions};
use gpucost::*;

use crate::{Outcome, dec};

pub fn money() -> Outcome {
    let tiers = [Tier::new().up_to(1000).amount(dec("0.1")), Tier::new().amount(dec("0.05"))];
    let charge = Charge::new().name("Egress").per(Driver::Gb).tiers(tiers).quantity("2 TB".parse::<Measure>()?);
    // 1,000 × 0.10 + 1,048 × 0.05, and 2,048 × 0.05
    assert_eq!(tariff(&charge)?.total, dec("152.40"));
    assert_eq!(tariff_with(&charge.tier_mode(TierMode::Volume), &Catalog::empty())?.total, dec("102.40"));

    let request = AmortizeRequest::new().cost(120_000).months(48).residual_value(24_000);
    let Amortization { monthly, yearly, book_value, .. } = amortize(&request)?;
    assert_eq!((monthly[0], yearly.len(), book_value), (2000.into(), 4, 24_000.into()));
    // IRS Publication 946, Table A-1: 20%, then 32%.
    let macrs = AmortizeRequest::new().cost(100_000).months(72).method(Method::new().kind(MethodKind::Macrs5));
    assert_eq!(amortize(&macrs)?.yearly[..2], [20_000.into(), 32_000.into()]);

    // 4 + 8,760 ÷ 8,760, against 10
    let rate = reserved_rate(&ReservedRateRequest::new().on_demand_hourly(10).months(12).hourly(4).upfront(8760))?;
    assert_eq!((rate.effective_hourly, rate.break_even_utilization), (dec("5"), dec("0.5")));

    // 14 buys two units at 7, and the other two cost 10 each.
    let usage = PlanUsage::new().quantity(4).on_demand(10).compute_plan(7);
    let hour = savings_plan(&SavingsPlanRequest::new().usage([usage]).compute_commitment(14))?;
    assert_eq!((hour.total, hour.without_plans), (dec("34"), dec("40")));

    // 10,000 × 0.01 ÷ (1 − 1.01^−12)
    let request = LoanRequest::new().principal(10_000).rate("12%".parse::<Fraction>()?).months(12).in_advance(false);
    assert_eq!(loan(&request)?.payment, dec("888.49"));

    // −100 + 121 ÷ 1.1
    let returns = cash_flows(&CashFlowsRequest::new().flows([(-100).into(), 121.into()]).rate(dec("0.1")))?;
    assert_eq!((returns.npv, returns.irr.map(|irr| irr.round_dp(6))), (dec("10"), Some(dec("0.21"))));
    assert!(matches!(returns.irr_count, RateCount::One));

    // (40 − 30) × 1,000 a month, for 10 × 5,000
    let request = PortingRequest::new()
        .from(PortingSide::new().hourly(40))
        .to(PortingSide::new().hourly(30).speed(1))
        .node_hours_per_month(1000)
        .months(12)
        .engineer_weeks(10)
        .weekly_cost(5000);
    let payback = porting(&request)?;
    assert_eq!((payback.monthly_saving, payback.payback_months), (dec("10000"), Some(dec("5"))));

    let moved = transfer(&TransferRequest::new().size("1 TB".parse::<Gb>()?).gbps(10).per_gb(dec("0.02")))?;
    // 2^43 bits ÷ 10^10 a second
    assert_eq!((moved.total, moved.duration.round_dp(4)), (dec("20.48"), dec("0.2443")));
    Ok(())
}

pub fn machines() -> Outcome {
    let power = circuit_power(&Circuit::new().volts(208).amps(30).redundant(true))?;
    assert_eq!((power.rated, power.usable), (dec("6.24"), dec("4.992")));

    // e^(−1 ÷ 168)
    assert_eq!(goodput(&Interruptions::new().per_week(1).restart(1))?.goodput.round_dp(5), dec("0.99407"));

    // A measurement of the very same cluster is the prediction, whatever the model.
    let job = Job::new().parameters("7B".parse::<Positive>()?).precision(Precision::Bf16).strategy(Strategy::Fsdp);
    let measured = Measurement::new().gpus(8).tokens_per_second(50_000);
    let request = ThroughputRequest::new().job(job).accelerator("h100-sxm").gpus(8).measured(measured);
    let predicted = throughput(&request)?;
    assert_eq!(predicted.tokens_per_second.round(), dec("50000"));
    assert_eq!(throughput_with(&request, &Catalog::built_in())?, predicted);
    Ok(())
}

pub fn files() -> Outcome {
    let jobs = "start,end,gpus\n2026-01-05 00:00,2026-01-05 03:00,8\n2026-01-05 01:00,2026-01-05 02:00,4\n";
    let options = DemandOptions::new().keep_jobs(true).gaps(Gaps::Zero).date_order(DateOrder::DayFirst);
    let demand = read_demand(jobs, &options)?;
    assert_eq!(demand.hourly_gpus, [8, 12, 8].map(Decimal::from));
    assert_eq!((demand.format, demand.gpu_hours), (DemandFormat::Jobs, dec("28")));
    assert_eq!(read_demand(Vec::from(jobs), &options)?, demand);
    let hourly: Vec<Num> = demand.hourly_gpus.iter().copied().map(Into::into).collect();
    assert_eq!(Workload::new().hourly_gpus(hourly).hourly_gpus.map(|hours| hours.len()), Some(3));
    assert_eq!(demand.jobs.unwrap()[1].gpus, Some(4.into()));

    let shape = DemandShape::new().kind(ShapeKind::BaseWithBursts).peak(10).base(2).on(1).off(3);
    assert_eq!(demand_shape(&shape)?.mean, dec("4"));

    let sheet = "provider,instance,region,gpus,hourly\nacme,big,north,8,19.25\naws,p5.48xlarge,us-east-1,8,0.01\n";
    let prices = import::read_prices(sheet.as_bytes(), &PriceOptions::new().today("2027-01-15"))?;
    assert!(matches!(prices.format, FeedFormat::PriceSheet));
    let key: &'static str = prices.changes[0].key;
    assert_eq!((key, prices.changes[0].after), ("hourly", dec("0.01")));
    let offers = prices.catalog()?.get("acme/big/north")?.offers.unwrap();
    assert_eq!(offers[0].hourly.and_then(Money::to_decimal), Some(dec("19.25")));
    assert!(import::call("readPrices", &["{}"], "", sheet.as_bytes()).contains("acme/big/north"));
    Ok(())
}
