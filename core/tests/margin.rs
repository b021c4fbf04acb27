//! What holds for the margin of every fleet. Its figures are in cases/margin.json.

use gpucost::Decimal;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support;

fn margin(scenario: &Value, request: &Value) -> Value {
    support::call("margin", &[scenario.clone(), request.clone()]).unwrap()
}

fn decimal(value: &Value) -> Decimal {
    value.as_str().unwrap().parse().unwrap()
}

fn decimals(list: &Value) -> Vec<Decimal> {
    list.as_array().unwrap().iter().map(decimal).collect()
}

fn percent(range: std::ops::Range<i32>) -> impl Strategy<Value = String> {
    range.prop_map(|percent| format!("{percent}%"))
}

fn fleet() -> impl Strategy<Value = Value> {
    let owned = |more: Value| {
        let mut fleet = json!({"server": "hgx-h100", "facility": "us-colo"});
        fleet.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        fleet
    };
    select(vec![
        owned(json!({})),
        owned(json!({"lifeMonths": 20, "spareNodes": 1})),
        owned(json!({"financing": {"rate": "9%", "months": 36, "downPayment": "20%"}})),
        owned(json!({"financing": {"kind": "lease", "rate": "11%", "months": 24}})),
        owned(json!({"leadTime": "10 weeks"})),
        owned(json!({"leadTime": "6 weeks", "migration": "1 month", "bridge": "Cloud"})),
        json!({"offer": "aws/p5.48xlarge", "plan": "reserved-3y"}),
        json!({"offer": "aws/p5.48xlarge", "plan": "spot"}),
    ])
}

fn sale() -> impl Strategy<Value = (Value, Value)> {
    let workload = (1..300u32, percent(5..101), percent(-20..40))
        .prop_map(|(gpus, utilization, growth)| json!({"gpus": gpus, "accelerator": "h100-sxm", "utilization": utilization, "growth": growth}));
    let scenario = (6..62u32, percent(0..25), percent(-30..20), workload, fleet()).prop_map(
        |(months, rate, trend, workload, fleet)| {
            json!({"months": months, "discountRate": rate, "marketTrend": trend, "workload": workload,
                   "options": [fleet, {"name": "Cloud", "offer": "aws/p5.48xlarge"}]})
        },
    );
    let prepay = prop_oneof![Just("0%".to_owned()), percent(0..60)];
    let request = (100..1200i64, prepay, prop::option::of(percent(-30..30))).prop_map(|(cents, prepay, trend)| {
        let mut request = json!({"perGpuHour": Decimal::new(cents, 2).to_string(), "prepay": prepay});
        if let Some(trend) = trend {
            request["priceTrend"] = trend.into();
        }
        request
    });
    (scenario, request)
}

fn with(value: &Value, pointer: &str, new: &Value) -> Value {
    let mut changed = value.clone();
    *changed.pointer_mut(pointer).unwrap() = new.clone();
    changed
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn selling_at_the_floor_price_has_a_present_value_of_zero((scenario, request) in sale()) {
        let floor = &margin(&scenario, &request)["floorPerGpuHour"];
        let at_floor = margin(&scenario, &with(&request, "/perGpuHour", floor));
        prop_assert_eq!(decimal(&at_floor["presentValue"]), Decimal::ZERO);
        // The cash, discounted here, says the same to within its rounding.
        let rate: f64 = scenario["discountRate"].as_str().unwrap().trim_end_matches('%').parse().unwrap();
        let discounted = |(month, cash): (i32, Decimal)| {
            f64::try_from(cash).unwrap() * (1.0 + rate / 100.0).powf(-f64::from(month) / 12.0)
        };
        prop_assert!((0..).zip(decimals(&at_floor["cash"])).map(discounted).sum::<f64>().abs() < 0.05);
    }

    #[test]
    fn selling_the_break_even_occupancy_has_a_present_value_of_zero((scenario, request) in sale()) {
        let result = margin(&scenario, &request);
        let at = |occupancy: &Value| margin(&with(&scenario, "/workload/utilization", occupancy), &request);
        match &result["breakEvenOccupancy"] {
            Value::Null => prop_assert!(decimal(&at(&json!(1))["presentValue"]) < Decimal::ZERO),
            zero if decimal(zero).is_zero() => prop_assert!(decimal(&at(&json!("1%"))["presentValue"]) >= Decimal::ZERO),
            occupancy => {
                let level = at(occupancy);
                let allowed = Decimal::ONE + decimal(&level["revenue"]) / Decimal::from(100_000);
                prop_assert!(decimal(&level["presentValue"]).abs() <= allowed, "{}", level["presentValue"]);
            }
        }
    }

    #[test]
    fn the_cost_is_that_of_compare_and_the_parts_add_up((scenario, request) in sale()) {
        let result = margin(&scenario, &request);
        let compared = support::call("compare", &[scenario]).unwrap();
        prop_assert_eq!(&result["cost"], &compared["options"][0]["total"]);
        prop_assert_eq!(decimals(&result["cash"]).iter().sum::<Decimal>(), decimal(&result["profit"]));
        let yearly = result["years"].as_array().unwrap().iter().map(|year| decimal(&year["revenue"]));
        prop_assert_eq!(yearly.sum::<Decimal>(), decimal(&result["revenue"]));
    }

    #[test]
    fn a_prepayment_moves_cash_and_no_total((scenario, request) in sale()) {
        let [plain, prepaid] = [0, 30].map(|share| margin(&scenario, &with(&request, "/prepay", &json!(format!("{share}%")))));
        for key in ["revenue", "cost", "profit", "margin"] {
            prop_assert_eq!(&plain[key], &prepaid[key]);
        }
        let moved = decimal(&prepaid["cash"][0]) - decimal(&plain["cash"][0]);
        prop_assert!((moved - decimal(&plain["revenue"]) * Decimal::new(3, 1)).abs() <= Decimal::new(1, 2));
        prop_assert!(decimal(&prepaid["presentValue"]) >= decimal(&plain["presentValue"]));
    }
}

/// The example is "published-one-h100" in the cases. Its rates were recomputed with the cash at each year's end.
#[test]
fn the_cash_summed_by_year_has_the_year_end_irr_of_one_h100() {
    for (occupancy, expected) in [("100%", "0.5575"), ("55%", "0.1767")] {
        let scenario = json!({"months": 48, "workload": {"gpus": 1, "utilization": occupancy},
                              "options": [{"server": {"price": 30000, "gpus": 1}, "lifeMonths": 48}]});
        let result = margin(&scenario, &json!({"perGpuHour": 2.3}));
        let cash = decimals(&result["cash"]);
        let flows: Vec<Decimal> =
            [cash[0]].into_iter().chain(cash[1..].chunks(12).map(|year| year.iter().sum())).collect();
        let at_year_ends = decimal(
            &support::call("cashFlows", &[json!({"flows": flows.iter().map(Decimal::to_string).collect::<Vec<_>>()})])
                .unwrap()["irr"],
        );
        assert_eq!(at_year_ends.round_dp(4).to_string(), expected);
        assert!(decimal(&result["irr"]) > at_year_ends, "monthly cash comes sooner");
    }
}
