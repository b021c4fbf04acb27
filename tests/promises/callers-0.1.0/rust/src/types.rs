//! Conversions, inference, fields, enums, errors, serde and catalogs.

use gpucost::{
    Alternative, AlternativeKind, Catalog, CatalogData, CatalogFilter, Change, Charge, Count, Decimal, Driver, Error,
    Fabric, FabricKind, Fraction, Gb, Gbps, Gpus, Grade, Hours, Issue, Kw, Measure, Money, Months, Named, Nodes, Num,
    Offer, Plan, PlanKind, Positive, Scenario, Section, Server, Signed, Speed, Times, Typed, Whole, Workload,
};

use crate::{Outcome, dec, owned, rented, year};

pub fn figures() -> Outcome {
    macro_rules! reads {
        ($($name:ident $text:literal = $value:literal,)*) => {$(
            let parsed: $name = $text.parse()?;
            let copy = parsed;
            assert_eq!(parsed.to_decimal(), Some(dec($value)));
            assert_eq!(copy.to_string().parse::<$name>()?.to_decimal(), parsed.to_decimal());
            let (from_integer, from_decimal): ($name, $name) = (1.into(), Decimal::ONE.into());
            assert_eq!(from_integer, from_decimal);
            assert_eq!($name::from(1), $name::from(1_i64));
            assert!(!format!("{:?}", $name::default()).is_empty());
        )*};
    }
    reads! {
        Money "$280,000" = "280000",
        Num "25 lakh" = "2500000",
        Gpus "0.5" = "0.5",
        Positive "70B" = "70000000000",
        Fraction "60%" = "0.6",
        Change "-15%" = "-0.15",
        Speed "220%" = "2.2",
        Hours "45 min" = "0.75",
        Gb "10 TB" = "10240",
        Kw "700 W" = "0.7",
        Gbps "3.2 Tbps" = "3200",
        Months "3 years" = "36",
        Whole "0" = "0",
        Signed "-40000" = "-40000",
        Nodes "4" = "4",
        Count "32k" = "32000",
        Measure "500" = "500",
        Times "2" = "2",
    }
    let typed: [Typed; 3] = ["5".into(), 5.into(), Decimal::from(5).into()];
    assert!(typed[0] == typed[1] && typed[1] == typed[2]);

    let mut rates: Named<Positive> = [("USD", 84)].into();
    rates.insert("EUR", dec("90.5"));
    rates.insert("GBP", 100);
    assert_eq!(rates.get("USD"), Some(&84.into()));
    assert_eq!(rates.iter().map(|(code, _)| code).collect::<Vec<&str>>(), ["EUR", "GBP", "USD"]);

    let offer = Offer::new().hourly("USD 10".parse::<Money>()?).gpus(8);
    let scenario = year().currency("INR").exchange_rates([("USD", 84)]).options([rented().offer(offer)]);
    // 10 × 84 × 8,760
    assert_eq!(gpucost::compare(&scenario)?.options[0].total, dec("7358400"));
    assert_eq!(gpucost::compare(&scenario.exchange_rates(rates))?.currency, "INR");
    Ok(())
}

pub fn fields() -> Outcome {
    let mut workload = Workload::default();
    workload.gpus = Some(8.into());
    workload.utilization = Some("50%".parse()?);
    workload.egress = "1 TB".parse().ok();
    let mut egress = Charge::new();
    egress.name = Some("Egress".into());
    egress.per = Some(Driver::Gb);
    egress.amount = Some(dec("0.05").into());
    let mut option = rented().plan(Plan::new().kind(PlanKind::OnDemand)).speed(1).discount("10%".parse::<Fraction>()?);
    option.charges.get_or_insert_with(Vec::new).push(egress);
    option.offer.as_mut().unwrap().fabric = Some(Fabric::new().kind(FabricKind::Infiniband));
    let mut scenario = Scenario::new();
    scenario.months = Some(Months::from(2));
    scenario.workload = Some(workload);
    scenario.options = Some(vec![option]);

    let comparison = gpucost::compare(&scenario)?;
    // 2 × (365 × 18 + 1,024 × 0.05)
    assert_eq!(comparison.options[0].total.to_string(), "13242.40");
    let Scenario { options: Some(options), .. } = &comparison.scenario else { panic!("no options") };
    let Alternative { kind, plan, .. } = &options[0];
    let venue = match kind {
        Some(AlternativeKind::Own) => "here",
        Some(AlternativeKind::Rent) => "there",
        Some(AlternativeKind::Mix) => "both",
        _ => "elsewhere",
    };
    assert_eq!(venue, "there");
    let word: Option<&'static str> = plan.as_ref().and_then(|plan| plan.kind).map(PlanKind::as_str);
    assert_eq!(word, Some("on-demand"));
    let unit: &'static str = comparison.options[0].lines[0].unit;
    assert_eq!(unit, "node-hour");
    Ok(())
}

pub fn errors() {
    let error: Error =
        gpucost::compare(&year().options([owned().server(Server::new().price(-1).gpus(8))])).unwrap_err();
    let Issue { path, code, message, .. } = error.issues[0].clone();
    let code: &'static str = code;
    assert_eq!((path.as_str(), code), ("/options/0/server/price", "out-of-range"));
    assert!(matches!(error.issues[0].code, "out-of-range" | "limit"));
    assert!(error.to_string().starts_with(&format!("{path}: {message}")));
    assert_eq!(error.clone(), error);

    let parsed: gpucost::Result<Hours> = "5m".parse();
    assert_eq!(parsed.unwrap_err().issues[0].code, "ambiguous");
    assert_eq!(Scenario::from_json("{").unwrap_err().issues[0].code, "invalid-json");
}

pub fn serde() -> Outcome {
    let text = r#"{"months": 1, "workload": {"gpus": 8}, "options": [{"offer": {"hourly": "$10.00", "gpus": 8}}]}"#;
    let scenario: Scenario = serde_json::from_str(text)?;
    let comparison = gpucost::compare(&scenario)?;
    assert_eq!(gpucost::compare(&Scenario::from_json(text)?)?, comparison);

    let json = serde_json::to_value(&comparison)?;
    assert_eq!(json["options"][0]["presentValue"], "7300.00");
    assert_eq!(json["options"][0]["nodes"], 1);
    let saved: Scenario = serde_json::from_value(json["scenario"].clone())?;
    assert_eq!(gpucost::compare(&saved)?.fingerprint, comparison.fingerprint);
    assert_eq!(serde_json::to_string(&Workload::new().gpus(8))?, r#"{"gpus":8}"#);
    assert!(serde_json::from_str::<Workload>(r#"{"gpuz": 8}"#).is_err());

    let answer: serde_json::Value = serde_json::from_str(&gpucost::call("compare", &[text], "", &[]))?;
    assert_eq!(answer["result"], json);
    let schema: serde_json::Value = gpucost::json_schema();
    assert!(schema["definitions"]["Scenario"].is_object());
    Ok(())
}

pub fn catalogs() -> Outcome {
    let offer = Offer::new().id("acme/big/north").per_gpu_hour(2).gpus(8).source("A quote").grade(Grade::Vendor);
    let catalog = Catalog::with(&CatalogData::new().offers([offer]))?;
    let scenario = year().options([Alternative::new().offer(Offer::new().based_on("acme/big/north"))]);
    let comparison = std::thread::scope(|scope| scope.spawn(|| gpucost::compare_with(&scenario, &catalog)).join());
    let comparison = comparison.unwrap()?;
    // 2 × 8 × 8,760
    assert_eq!(comparison.options[0].total, Decimal::from(140_160));
    let grade: Option<&'static str> = comparison.sources[0].grade;
    assert_eq!((grade, comparison.sources[0].source.as_str()), (Some("vendor"), "A quote"));
    assert_eq!(gpucost::compare_with(&comparison.scenario, &Catalog::empty())?.fingerprint, comparison.fingerprint);
    assert_eq!(gpucost::compare(&scenario).unwrap_err().issues[0].code, "unknown-id");

    let listed: CatalogData = catalog.list(&CatalogFilter::new().section(Section::Offers).provider("acme"))?;
    assert_eq!(listed.offers.unwrap().len(), 1);
    let own = Catalog::from_json(r#"{"replace": true, "servers": [{"id": "box", "price": 5, "gpus": 1}]}"#)?;
    assert_eq!(own.get("box")?.servers.unwrap()[0].price.and_then(Money::to_decimal), Some(5.into()));
    assert!(own.get("hgx-h100").is_err());
    for built_in in [Catalog::built_in(), Catalog::default()] {
        assert_eq!(built_in.get("hgx-h100")?.servers.unwrap()[0].gpus, Some(8.into()));
    }
    Ok(())
}
