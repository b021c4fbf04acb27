//! Tells the JSON feeds apart, and walks large ones without holding them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::collect::Collector;
use super::{FeedFormat, aws, azure};

use crate::figure::Date;
use crate::issue::{Code, refuse, report};

pub(super) type Parsed<T> = Result<T, serde_json::Error>;

/// Text that is borrowed from the file unless it holds an escape.
#[derive(Default, Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl std::ops::Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The keys by which a feed, or one item of it, is known.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Envelope<'a> {
    #[serde(borrow)]
    pub products: Option<&'a RawValue>,
    pub product: Option<&'a RawValue>,
    pub terms: Option<&'a RawValue>,
    pub publication_date: Text<'a>,
    #[serde(alias = "Items", alias = "PriceList")]
    items: Option<&'a RawValue>,
    #[serde(alias = "NextPageLink", alias = "NextToken")]
    next_page_link: Option<Text<'a>>,
    retail_price: Option<&'a RawValue>,
}

pub(super) fn read(text: &str, today: Option<Date>, offers: &mut Collector) -> crate::issue::Result<FeedFormat> {
    let mut reader = Reader { offers, azure: azure::Reader::new(today), format: None };
    match (reader.read(text, 0), reader.format) {
        (Err(error), _) => {
            refuse!("", Code::InvalidJson, "cannot read the price feed, which may be cut short: {error}")
        }
        (_, None) => refuse!(
            "",
            Code::UnknownFormat,
            "this JSON is neither the AWS Price List for EC2 nor Azure Retail Prices, or it has no items"
        ),
        (_, Some(format)) => {
            reader.azure.finish(reader.offers);
            Ok(format)
        }
    }
}

struct Reader<'a> {
    offers: &'a mut Collector,
    azure: azure::Reader,
    format: Option<FeedFormat>,
}

/// Pages in a list, items in a page, and an item as text.
const MOST_DEPTH: usize = 4;

impl Reader<'_> {
    fn read(&mut self, text: &str, depth: usize) -> Parsed<()> {
        let envelope: Envelope = match text.trim_start().bytes().next() {
            _ if depth > MOST_DEPTH => return Err(Error::custom("it nests too deeply")),
            Some(b'[') => return each(text, &mut |_, item| self.read(item, depth + 1)),
            // GetProducts answers with each item as a string of JSON.
            Some(b'"') => return self.read(&serde_json::from_str::<String>(text)?, depth + 1),
            _ => serde_json::from_str(text)?,
        };
        if envelope.next_page_link.as_ref().is_some_and(|link| !link.is_empty()) {
            report!(
                self.offers.warnings,
                "",
                Code::Incomplete,
                "the reply names a next page, so this import is incomplete"
            );
        }
        if envelope.products.or(envelope.product).is_some() {
            self.format = Some(FeedFormat::AwsPriceList);
            aws::read(&envelope, self.offers)
        } else if envelope.retail_price.is_some() {
            self.format = Some(FeedFormat::AzureRetailPrices);
            self.azure.read(text, self.offers)
        } else {
            envelope.items.map_or(Ok(()), |items| self.read(items.get(), depth + 1))
        }
    }
}

type Visit<'a, 'de> = &'a mut dyn FnMut(&str, &'de str) -> Parsed<()>;

/// Visits each key and value of an object, or each item of a list, as text.
pub(super) fn each<'de>(text: &'de str, visit: Visit<'_, 'de>) -> Parsed<()> {
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.deserialize_any(Each(visit))?;
    parser.end()
}

struct Each<'a, 'de>(Visit<'a, 'de>);

impl<'de> Visitor<'de> for Each<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0("", item.get()).map_err(Error::custom)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry::<Text, &RawValue>()? {
            self.0(&key, value.get()).map_err(Error::custom)?;
        }
        Ok(())
    }
}
