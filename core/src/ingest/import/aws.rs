//! The AWS Price List for EC2: an offer file, or an item of GetProducts.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::collect::{Collector, Gathered, hardware_of, money, price};
use super::json::{Envelope, Parsed, Text, each};
use crate::ingest::sheet::number;

use crate::document::Commitment;
use crate::figure::Months;
use crate::quantity::{Currency, Dec};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Product<'a> {
    #[serde(borrow)]
    attributes: Attributes<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Attributes<'a> {
    #[serde(borrow)]
    instance_type: Text<'a>,
    region_code: Text<'a>,
    location: Text<'a>,
    gpu: Text<'a>,
    operating_system: Text<'a>,
    tenancy: Text<'a>,
    pre_installed_sw: Text<'a>,
    capacitystatus: Text<'a>,
    license_model: Text<'a>,
    marketoption: Text<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Term<'a> {
    #[serde(borrow)]
    price_dimensions: BTreeMap<String, Dimension<'a>>,
    term_attributes: BTreeMap<String, Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Dimension<'a> {
    #[serde(borrow)]
    unit: Text<'a>,
    price_per_unit: BTreeMap<String, Text<'a>>,
}

/// For records from before `regionCode`: a word of the location, and its region.
const REGIONS: &[(&str, &str)] = &[
    ("(N. Virginia)", "us-east-1"),
    ("US East (Ohio)", "us-east-2"),
    ("(N. California)", "us-west-1"),
    ("US West (Oregon)", "us-west-2"),
    ("Canada (Central)", "ca-central-1"),
    ("(Ireland)", "eu-west-1"),
    ("(London)", "eu-west-2"),
    ("(Paris)", "eu-west-3"),
    ("(Frankfurt)", "eu-central-1"),
    ("(Stockholm)", "eu-north-1"),
    ("(Mumbai)", "ap-south-1"),
    ("(Tokyo)", "ap-northeast-1"),
    ("(Seoul)", "ap-northeast-2"),
    ("(Singapore)", "ap-southeast-1"),
    ("(Sydney)", "ap-southeast-2"),
    ("(Sao Paulo)", "sa-east-1"),
];

impl Attributes<'_> {
    /// The instance and region, or why the product is skipped. Older records lack the last four keys.
    fn place(&self) -> Result<(String, String), &'static str> {
        let is_usual = |value: &Text, usual: &str| value.is_empty() || **value == *usual;
        let listed = REGIONS.iter().find(|(word, _)| self.location.ends_with(word)).map(|(_, region)| *region);
        if self.instance_type.is_empty() {
            Err("they are not instances")
        } else if !is_usual(&self.marketoption, "OnDemand") {
            Err("they are Capacity Blocks, whose rate is not in this feed")
        } else if *self.operating_system != *"Linux"
            || *self.tenancy != *"Shared"
            || !is_usual(&self.pre_installed_sw, "NA")
            || !is_usual(&self.capacitystatus, "Used")
            || !is_usual(&self.license_model, "No License required")
        {
            Err("they are not plain Linux on shared hardware")
        } else {
            let region = Some(&*self.region_code)
                .filter(|code| !code.is_empty())
                .or(listed)
                .ok_or("their region is not known")?;
            Ok((self.instance_type.to_owned(), region.into()))
        }
    }
}

pub(super) fn read(feed: &Envelope, offers: &mut Collector) -> Parsed<()> {
    let mut kept: BTreeMap<String, (String, String)> = BTreeMap::new();
    let mut keep = |sku: &str, product: &str| {
        let attributes = serde_json::from_str::<Product>(product)?.attributes;
        match attributes.place() {
            Err(reason) => offers.skip(reason),
            Ok((instance, region)) => {
                let mut hardware = hardware_of(&instance);
                // A slice of a GPU may be listed as one.
                let slice = hardware.gpus.filter(|gpus| gpus.is_positive() && *gpus < Dec::ONE);
                hardware.gpus = slice.or(price(number(&attributes.gpu, false))).or(hardware.gpus);
                let draft = offers.offer("aws", &instance, &region);
                draft.set_hardware(hardware);
                draft.offer.as_of = feed.publication_date.get(..10).map(String::from);
                kept.insert(sku.into(), (instance, region));
            }
        }
        Ok(())
    };
    match (feed.products, feed.product) {
        (Some(products), _) => each(products.get(), &mut keep)?,
        (_, product) => keep("", product.map_or("{}", |product| product.get()))?,
    }
    let mut add_terms = |sku: &str, terms: &str| {
        let Some((instance, region)) = kept.get(sku) else { return Ok(()) };
        each(terms, &mut |_, term| {
            if serde_json::from_str::<Term>(term)?.add_to(offers.offer("aws", instance, region)).is_none() {
                offers.skip("a term has no price");
            }
            Ok(())
        })
    };
    // The terms of an item of GetProducts skip the level of the SKU.
    each(feed.terms.map_or("{}", |terms| terms.get()), &mut |_, terms| {
        if feed.products.is_some() { each(terms, &mut add_terms) } else { add_terms("", terms) }
    })
}

impl Term<'_> {
    fn add_to(&self, draft: &mut Gathered) -> Option<()> {
        let priced_in = |unit: &str| {
            let (code, amount) = self
                .price_dimensions
                .values()
                .find(|dimension| dimension.unit.eq_ignore_ascii_case(unit))?
                .price_per_unit
                .iter()
                .next()?;
            Some(money(price(number(amount, false))?, Currency::parse(code)?))
        };
        let (hourly, upfront) = (priced_in("Hrs"), priced_in("Quantity"));
        let attribute = |key: &str| self.term_attributes.get(key).map_or("", |text| text);
        if attribute("LeaseContractLength").is_empty() {
            draft.offer.hourly = Some(hourly?);
            return Some(());
        }
        let years: u32 = attribute("LeaseContractLength")
            .strip_suffix("yr")?
            .trim()
            .parse()
            .ok()
            .filter(|years| (1..=50).contains(years))?;
        let class = if attribute("OfferingClass") == "convertible" { "Convertible" } else { "Standard" };
        let name = format!("{class} Reserved Instance, {}", attribute("PurchaseOption"));
        hourly.or(upfront)?;
        draft.commit(Commitment {
            hourly,
            upfront,
            ..Commitment::new().name(name).months(Months::of((years * 12).into()))
        });
        Some(())
    }
}
