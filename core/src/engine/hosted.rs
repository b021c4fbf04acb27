//! What a provider bills for servers that it hosts, or for GPUs that it rents out.

use super::posting::{Item, Origin, Posting};
use super::price::{Billing, ChargesToPrice, Hosting, Stock, Tenancy};
use super::usage::{Hold, Period, Usage};
use super::{Attempt, Detail, Ledger, Place, Role};
use crate::model::{Basis, Driver, FacilityModel, Hardware};
use crate::quantity::{Amount, Quantity, Ratio, Span, Units};

/// Whose servers a customer's order is for.
pub(crate) enum Occupant {
    /// The customer's own. `price` is that of one server, if the card charges a share of it.
    Hosted { hardware: Hardware, price: Option<Amount> },
    /// The provider's, whose rent is the facility's first charge. `prepay` is the share of it that is paid at signing.
    Rented { prepay: Ratio },
}

/// A customer: a fixed number of servers for the whole horizon.
pub(crate) struct Tenant {
    pub basis: Basis,
    pub facility: FacilityModel,
    pub occupant: Occupant,
    pub gpus_per_node: Units,
    pub nodes: Units,
    pub utilization: Ratio,
    /// GB a month.
    pub egress: Option<Units>,
    pub storage: Option<Units>,
    /// Mbps, at the 95th percentile.
    pub bandwidth: Option<Units>,
}

pub(crate) struct Hosted<'m> {
    pub ledger: Ledger<'m>,
    pub racks: Units,
    pub circuits: Option<Units>,
    /// The peak power of all the servers, in kW.
    pub power: Option<Units>,
}

impl Tenant {
    /// Refuses servers that do not fit the facility.
    pub fn hosting(&self) -> Attempt<Option<Hosting<'_>>> {
        let Occupant::Hosted { hardware, .. } = self.occupant else { return Ok(None) };
        Hosting::new(hardware, Some(&self.facility)).map(Some).map_err(|refusal| refusal.at(Place::Root))
    }

    pub fn bill(&self) -> Attempt<Hosted<'_>> {
        let Basis { horizon, hours_per_month, decimals, .. } = self.basis;
        let hosting = self.hosting()?;
        let period = Period {
            egress: self.egress.unwrap_or(Units::ZERO),
            storage: self.storage.unwrap_or(Units::ZERO),
            ..Period::new(horizon.span(), self.nodes, self.nodes * self.utilization * hours_per_month)
        };
        let usage = Usage::held(&[period], Hold::for_term(horizon));
        let price = if let Occupant::Hosted { price, .. } = self.occupant { price } else { None };
        let stock = price.map(|price| Stock::new(&usage.batches, &self.basis, |_| price));
        let billing = Billing {
            basis: self.basis,
            usage: &usage,
            tenancy: hosting.map_or(Tenancy::Reserved, |hosting| Tenancy::Owned { hosting, stock, sale: None }),
            gpus_per_node: Some(self.gpus_per_node),
            bandwidth: self.bandwidth,
            failures_a_node_hour: None,
            earlier: None,
            first_cell: 0,
            wanted: ChargesToPrice::All,
            place: Place::Root,
        };
        let mut ledger = Ledger::new(decimals, Detail::Operands);
        billing.price_facility(&self.facility, &mut ledger)?;
        if let Occupant::Rented { prepay } = self.occupant
            && prepay.is_positive()
        {
            self.prepay(prepay, &mut ledger);
        }
        Ok(Hosted {
            ledger,
            racks: hosting.map_or(Units::ZERO, |hosting| hosting.racks(self.nodes)),
            circuits: hosting.and_then(|hosting| hosting.circuits(self.nodes)),
            power: hosting.and_then(|hosting| Some(self.nodes * hosting.hardware.draw?.peak)),
        })
    }

    /// Prepayment: that share of each month's rent, paid at signing and credited in that month. No bill falls below
    /// zero, and the two lines add up to nothing.
    fn prepay(&self, share: Ratio, ledger: &mut Ledger) {
        let mut credits = Vec::new();
        let mut prepaid = Amount::ZERO;
        for cell in ledger.lines().next().map_or(&[][..], |(_, rent)| rent) {
            let credit = self.basis.round(cell.amount * share);
            prepaid += credit * cell.span.times();
            credits.push((cell.span, credit));
        }
        let one = |amount: Amount| Posting::product((Units::ONE, Origin::MONTHS), (amount, Origin::MonthlyAmount));
        ledger.open(Item::Prepayment, Role::OneTime);
        let at_signing =
            Posting::product((Units::ONE, Origin::Counted(Driver::Once)), (prepaid, Origin::MonthlyAmount));
        ledger.post(Span::at(0), at_signing, &[]);
        ledger.open(Item::PrepaymentCredited, Role::Prepayment);
        for (months, credit) in credits.into_iter().filter(|(_, credit)| credit.is_positive()) {
            ledger.post(months, one(-credit), &[]);
        }
    }
}
