//! Figures that are likely a slip.

use std::fmt::Display;

use super::Review;
use crate::formulas::rental::effective_rate;
use crate::formulas::tariff::Rates;
use crate::formulas::yearly_factor;
use crate::issue::{Code, report};
use crate::model::{Capacity, Driver, Owned, Rented, Reservation, Residual, Tenure};
use crate::quantity::{Currency, Dec, Quantity, Ratio};
use crate::report::lines::fee_key;

/// The catalog's extremes with a wide margin, for one accelerator.
struct Usual {
    low: Dec,
    high: Dec,
    /// Otherwise it is in kW, or a plain number.
    is_in_dollars: bool,
    /// What a figure is for.
    what: &'static str,
}

const PRICE: Usual = Usual { low: Dec::int(1000), high: Dec::int(150_000), is_in_dollars: true, what: "a GPU" };
const HOURLY: Usual = Usual { low: Dec::scaled(1, 1), high: Dec::int(40), is_in_dollars: true, what: "a GPU-hour" };
const KWH_PRICE: Usual = Usual { low: Dec::scaled(1, 2), high: Dec::ONE, is_in_dollars: true, what: "a kWh" };
const POWER: Usual = Usual { low: Dec::scaled(5, 2), high: Dec::int(4), is_in_dollars: false, what: "kW a GPU" };
const PUE: Usual = Usual { low: Dec::ONE, high: Dec::scaled(25, 1), is_in_dollars: false, what: "for the PUE" };

impl Review<'_, '_> {
    pub(super) fn figures(&mut self) {
        let source = self.sized.part.source;
        let at = self.at;
        let machine = at.key(self.stated.machine_key());
        let per_gpu = |figure: Dec| figure.over(source.machine.gpus.get());
        match &source.capacity {
            Capacity::Own(owned) => {
                self.check(&machine, per_gpu(owned.price.get()), &PRICE);
                self.check(
                    &machine.key("peakPower"),
                    owned.hardware.draw.and_then(|draw| per_gpu(draw.peak.get())),
                    &POWER,
                );
                self.check(&at.key("facility").key("pue"), owned.site.as_ref().map(|site| site.pue.get()), &PUE);
            }
            Capacity::Rent(rented) => {
                self.check(&machine, per_gpu(rented.list_rate.unwrap_or(rented.tenure.rate()).get()), &HOURLY);
            }
        }
        for fee in source.all_fees().filter(|fee| fee.per == Driver::Kwh) {
            if let Rates::Flat(rate) = fee.tariff.rates {
                self.check(
                    &format_args!("{at}/{}", fee_key(fee.list, fee.index, "facility")),
                    Some(rate.get()),
                    &KWH_PRICE,
                );
            }
        }
        match &source.capacity {
            Capacity::Own(owned) => self.check_residual(owned),
            Capacity::Rent(rented) => self.check_plan(rented),
        }
    }

    /// Without a rate for dollars, a price cannot be judged.
    fn check(&mut self, at: &dyn Display, figure: Option<Dec>, usual: &Usual) {
        let (code, scale) = match usual.is_in_dollars {
            true => (Code::ImplausiblePrice, self.study.scenario.exchange().price_of(Currency::USD)),
            false => (Code::ImplausiblePower, Some(Ratio::ONE)),
        };
        let Some((figure, scale)) = figure.zip(scale) else { return };
        let [low, high] = [usual.low, usual.high].map(|bound| bound * scale.get());
        if figure < low || figure > high {
            let figure = figure.significant(4);
            report!(
                self.warnings,
                at,
                code,
                "{figure} {} is outside the usual {low} to {high}; check it and its unit",
                usual.what
            );
        }
    }

    fn check_residual(&mut self, owned: &Owned) {
        let Residual::Value(residual) = owned.residual else { return };
        let trend = self.sized.part.source.price_trend;
        if self
            .sized
            .usage
            .batches
            .iter()
            .any(|batch| residual > owned.price * yearly_factor(trend, batch.first_month()))
        {
            report!(
                self.warnings,
                self.at.key("residualValue"),
                Code::ImplausiblePrice,
                "a node sells for more than it cost"
            );
        }
    }

    fn check_plan(&mut self, rented: &Rented) {
        let rate = rented.tenure.rate();
        let effective = match rented.tenure {
            Tenure::Reserved(Reservation { term, upfront: Some(upfront), .. }) => {
                effective_rate(rate, upfront, term, self.study.model.basis.hours_per_month)
            }
            _ => rate,
        };
        let Some(list_rate) = rented.list_rate.filter(|list_rate| effective > *list_rate) else { return };
        let premium = effective.share_of(list_rate).map_or(String::new(), |ratio| (ratio - Ratio::ONE).percent() + " ");
        report!(
            self.warnings,
            self.at.key("plan"),
            Code::DearerThanOnDemand,
            "this plan costs {premium}more an hour than on demand"
        );
    }
}
