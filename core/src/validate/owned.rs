//! A server, its financing and its facility.

use super::Validator;
use super::charges::ChargeTerms;
use crate::document::{Alternative, Circuit, FinancingKind, RateCard, Server};
use crate::formulas::power::{Draw, Feed, Phases};
use crate::issue::{Code, Issues, Path, report};
use crate::model::{ChargeList, Cooling, Credit, FacilityModel, Hardware, Holding, Owned, Ramp, Residual};
use crate::quantity::{Amount, Dec, Ratio, Units};
use crate::reflect::{Items, at_most_one, stated};
use crate::units::{Date, Exchange, Stated};

impl Validator<'_> {
    /// `at` is the option.
    pub(super) fn owned(&mut self, option: &Alternative, at: &Path) -> Option<Owned> {
        let terms =
            ChargeTerms { list: ChargeList::Server, exchange: self.exchange, selections: option.selections.as_ref() };
        let server_at = at.key("server");
        let of_server = option.server.as_ref().map(|server| {
            let charges = terms.validate(server.charges.items(), &server_at, self.issues);
            let hardware = hardware(server, &server_at, self.issues);
            if !has_price(server, &server_at, self.issues) && server.based_on.is_none() {
                let remedy = "give \"price\" or \"pricePerGpu\": an unknown price is never zero";
                report!(self.issues, server_at.key("price"), Code::Missing, "{remedy}");
            }
            (price(server, &self.exchange), hardware, charges)
        });
        let facility =
            option.facility.as_ref().and_then(|card| facility(card, terms, &at.key("facility"), self.issues));
        let holding = self.holding(option, at);
        let (price, hardware, charges) = of_server?;
        let residual = self.exchange.convert(&option.residual_value).map(Residual::Value);
        let residual = residual.or(option.value_loss.quantity().map(Residual::AfterYearlyLoss));
        let residual = residual.unwrap_or(Residual::Share(option.residual_share.or_nothing()));
        let market_trend = self.scenario.market_trend.quantity();
        Some(Owned { price: price?, residual, holding: holding?, hardware, charges: charges?, facility, market_trend })
    }

    fn holding(&mut self, option: &Alternative, at: &Path) -> Option<Holding> {
        let credit = option.financing.as_ref().and_then(|financing| {
            let down_payment = financing.down_payment.quantity()?;
            Some(Credit { rate: financing.rate.quantity()?, term: financing.months.term()?, down_payment })
        });
        let sells_unneeded = option.sell_unneeded == Some(true);
        let Some(lease) = option.financing.as_ref().filter(|financing| financing.kind == Some(FinancingKind::Lease))
        else {
            return Some(Holding::Bought {
                life: option.life_months.term().or(self.horizon())?,
                loan: credit,
                sells_unneeded,
            });
        };
        if option.life_months.is_some()
            && (lease.months.term().is_none() || option.life_months.term() != lease.months.term())
        {
            let remedy = "leased hardware goes back when the lease ends; leave this out";
            report!(self.issues, at.key("lifeMonths"), Code::Conflict, "{remedy}");
        }
        if sells_unneeded {
            report!(
                self.issues,
                at.key("sellUnneeded"),
                Code::Conflict,
                "leased servers cannot be sold; leave this out"
            );
        }
        credit.map(Holding::Leased)
    }
}

pub(super) fn has_price(server: &Server, at: &Path, issues: &mut Issues) -> bool {
    at_most_one(&stated!(server: price, price_per_gpu), at, issues)
}

pub(super) fn price(server: &Server, exchange: &Exchange) -> Option<Amount> {
    let by_gpus = || Some(server.gpus.quantity::<Units>()? * exchange.convert::<Amount>(&server.price_per_gpu)?);
    exchange.convert(&server.price).or_else(by_gpus)
}

pub(super) fn hardware(server: &Server, at: &Path, issues: &mut Issues) -> Hardware {
    let draw =
        server.peak_power.quantity().map(|peak| Draw { peak, idle: server.idle_power.quantity().unwrap_or(peak) });
    if let Some(Draw { peak, .. }) = draw.filter(|draw| draw.idle > draw.peak) {
        report!(issues, at.key("idlePower"), Code::OutOfRange, "must be at most peakPower, {peak} kW", peak);
    }
    Hardware { draw, height: server.rack_units.quantity(), cooling: server.cooling.unwrap_or(Cooling::Air) }
}

pub(super) fn facility(card: &RateCard, terms: ChargeTerms, at: &Path, issues: &mut Issues) -> Option<FacilityModel> {
    let exchange = terms.exchange.of_record(card.currency.as_deref());
    let charges =
        ChargeTerms { list: ChargeList::Facility, exchange, ..terms }.validate(card.charges.items(), at, issues);
    if card.charges.is_none() && card.offers.is_none() && card.based_on.is_none() {
        report!(issues, at.key("charges"), Code::Missing, "\"charges\" is required");
    }
    let pue: Option<Ratio> = card.pue.quantity();
    if pue.is_some_and(|pue| pue < Ratio::ONE) {
        report!(
            issues,
            at.key("pue"),
            Code::OutOfRange,
            "must be 1 or more: it is all the energy over the servers' own"
        );
    }
    let feed = card.circuit.as_ref().and_then(|circuit| feed(circuit, &at.key("circuit"), issues));
    check_validity(card, at, issues);
    let ramp = ramp(card, at, issues);
    let discounts = card.term_discounts.items().iter().map(|step| step.months.term().zip(step.discount.quantity()));
    Some(FacilityModel {
        charges: charges?,
        pue: pue?,
        rack_power: card.rack_power.quantity(),
        air_cooled_rack_power: card.air_cooled_rack_power.quantity(),
        rack_height: card.rack_units.quantity(),
        is_air_only: card.cooling == Some(Cooling::Air),
        feed,
        term_discounts: discounts.collect::<Option<_>>()?,
        ramp: ramp?,
        minimum: exchange.convert(&card.minimum),
    })
}

fn check_validity(card: &RateCard, at: &Path, issues: &mut Issues) {
    let mut date = |text: &Option<String>, key| Date::read(text.as_deref()?, &at.key(key), issues);
    let first = date(&card.valid_from, "validFrom");
    let last = date(&card.valid_until, "validUntil");
    if first.zip(last).is_some_and(|(first, last)| last < first) {
        report!(issues, at.key("validUntil"), Code::OutOfRange, "must not be before validFrom");
    }
}

fn ramp(card: &RateCard, at: &Path, issues: &mut Issues) -> Option<Ramp> {
    let steps = card.ramp.items();
    for (index, (before, step)) in (1..).zip(steps.iter().zip(steps.iter().skip(1))) {
        if before.to_month.whole().zip(step.to_month.whole()).is_some_and(|(before, own)| own <= before) {
            report!(issues, at.key("ramp").index(index), Code::OutOfRange, "must end after the step before");
        }
    }
    let steps = steps.iter().map(|step| step.to_month.whole().zip(step.share.quantity())).collect::<Option<_>>()?;
    Some(Ramp { free_months: card.free_months.whole().unwrap_or(0), steps })
}

pub(crate) fn feed(circuit: &Circuit, at: &Path, issues: &mut Issues) -> Option<Feed> {
    let phases = match (circuit.phases.whole(), circuit.line_to_neutral) {
        (Some(1), _) => Some(Phases::One),
        (Some(3), Some(true)) => Some(Phases::ThreeToNeutral),
        (Some(3), _) => Some(Phases::ThreeBetweenLines),
        _ => None,
    };
    if circuit.phases.number().is_some() && phases.is_none() {
        report!(issues, at.key("phases"), Code::OutOfRange, "must be 1 or 3");
    }
    if circuit.usable_share.is(Dec::ZERO) {
        report!(issues, at.key("usableShare"), Code::OutOfRange, "must be above zero");
    }
    Some(Feed {
        volts: circuit.volts.quantity()?,
        amps: circuit.amps.quantity()?,
        phases: phases?,
        usable_share: circuit.usable_share.quantity()?,
        is_redundant: circuit.redundant == Some(true),
    })
}
