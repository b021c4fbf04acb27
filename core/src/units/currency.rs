//! Currencies, their minor units, and conversion between them.

use std::fmt::{self, Display};

use super::{Dec, Figure, Mark, Positive, Stated};
use crate::issue::{Code, Issues, Path, report};
use crate::record::Named;

/// An ISO 4217 code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Currency([u8; 3]);

const NO_DECIMALS: &str = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
const THREE_DECIMALS: &str = "BHD IQD JOD KWD LYD OMR TND";
const DOLLARS: &str = "USD AUD BBD BMD BND BSD BZD CAD FJD GYD HKD JMD KYD LRD NAD NZD SBD SGD SRD TTD TWD XCD";
const OTHERS: &str = "AED AFN ALL AMD AOA ARS AWG AZN BAM BDT BGN BOB BRL BTN BWP BYN CDF CHF CNY COP CRC CUP CVE CZK \
    DKK DOP DZD EGP ERN ETB EUR FKP GBP GEL GHS GIP GMD GTQ HNL HTG HUF IDR ILS INR IRR KES KGS KHR KPW KZT LAK LBP \
    LKR LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NGN NIO NOK NPR PAB PEN PGK PHP PKR PLN QAR RON \
    RSD RUB SAR SCR SDG SEK SHP SLE SOS SSP STN SVC SYP SZL THB TJS TMT TOP TRY TZS UAH UYU UZS VES WST XCG YER ZAR \
    ZMW ZWG";
/// Where people write 280.000 for 280,000.
const POINT_GROUPS_THOUSANDS: &str = "EUR ARS BRL CLP COP DKK IDR ISK NOK RON SEK TRY VND";

impl Currency {
    pub const USD: Currency = Currency(*b"USD");

    pub fn parse(code: &str) -> Option<Currency> {
        let currency = Currency(<[u8; 3]>::try_from(code.as_bytes()).ok()?.map(|letter| letter.to_ascii_uppercase()));
        [DOLLARS, OTHERS, NO_DECIMALS, THREE_DECIMALS].iter().any(|list| currency.is_in(list)).then_some(currency)
    }

    /// A code that is not valid is reported when its record is settled.
    pub fn or_usd(code: Option<&str>) -> Currency {
        code.and_then(Currency::parse).unwrap_or(Currency::USD)
    }

    fn is_in(self, list: &str) -> bool {
        list.as_bytes().chunks(4).any(|code| code.first_chunk() == Some(&self.0))
    }

    pub fn code(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }

    pub fn decimals(self) -> u32 {
        match (self.is_in(NO_DECIMALS), self.is_in(THREE_DECIMALS)) {
            (true, _) => 0,
            (_, true) => 3,
            _ => 2,
        }
    }

    /// The currency of an amount with that mark, where bare amounts are in this one.
    pub fn named_by(self, mark: Mark) -> Currency {
        match mark {
            Mark::Currency(currency) => currency,
            Mark::Dollar if !self.is_in(DOLLARS) => Currency::USD,
            _ => self,
        }
    }

    pub fn groups_with_points(self) -> bool {
        self.is_in(POINT_GROUPS_THOUSANDS)
    }
}

impl Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// Turns stated money into the currency of the result.
#[derive(Clone, Copy)]
pub(crate) struct Exchange<'a> {
    pub currency: Currency,
    pub decimals: u32,
    /// What a bare amount is in: a rate card may have a currency of its own.
    local: Currency,
    rates: Option<&'a Named<Positive>>,
}

impl<'a> Exchange<'a> {
    pub fn new(currency: Currency, rates: Option<&'a Named<Positive>>) -> Self {
        Self { currency, decimals: currency.decimals(), local: currency, rates }
    }

    pub fn with_rates(self, rates: Option<&Named<Positive>>) -> Exchange<'_> {
        Exchange { currency: self.currency, decimals: self.decimals, local: self.local, rates }
    }

    pub fn within(self, local: Currency) -> Self {
        Self { local, ..self }
    }

    /// For a record that may state a currency of its own.
    pub fn of_record(self, code: Option<&str>) -> Self {
        code.and_then(Currency::parse).map_or(self, |local| self.within(local))
    }

    /// What one unit of that currency is worth; undefined without a rate.
    pub fn price_of(&self, currency: Currency) -> Dec {
        if currency == self.currency { Dec::ONE } else { self.rate(currency).unwrap_or_default() }
    }

    fn rate(&self, from: Currency) -> Option<Dec> {
        let (_, rate) = self.rates?.iter().find(|(code, _)| code.eq_ignore_ascii_case(from.code()))?;
        Some(rate.value())
    }

    /// Undefined when the amount is absent or has no rate.
    pub fn convert(&self, money: &impl Stated) -> Dec {
        self.convert_figure(money.stated())
    }

    fn convert_figure(&self, figure: Option<&Figure>) -> Dec {
        let Some(figure) = figure else { return Dec::UNDEFINED };
        let from = if let Mark::Currency(currency) = figure.mark { currency } else { self.local };
        figure.value * self.price_of(from)
    }

    /// For costs that are nothing unless stated, such as an upfront fee.
    pub fn convert_or_zero(&self, money: &impl Stated) -> Dec {
        if money.stated().is_some() { self.convert(money) } else { Dec::ZERO }
    }

    pub fn round(&self, amount: Dec) -> Dec {
        amount.round(self.decimals)
    }

    /// Pins a symbol to a currency, and checks that the currency has a rate. A figure that need not be money keeps even
    /// the local currency, so that it can be refused where GB or hours are meant.
    pub fn settle(&self, figure: &mut Figure, is_money: bool, at: &Path, issues: &mut Issues) {
        let from = match figure.mark {
            Mark::Currency(currency) => currency,
            Mark::Dollar if !self.local.is_in(DOLLARS) => Currency::USD,
            Mark::Yen if !self.local.is_in("JPY CNY") => {
                return report!(issues, at, Code::Ambiguous, "¥ may be JPY or CNY; write the code");
            }
            _ => self.local,
        };
        figure.mark = if is_money && from == self.local { Mark::None } else { Mark::Currency(from) };
        let to = self.currency;
        if from != to && self.rate(from).is_none() {
            report!(
                issues,
                at,
                Code::NoExchangeRate,
                "this is in {from} and the result in {to}; add exchangeRates: {{\"{from}\": how many {to} one {from} buys}}"
            );
        }
    }
}
