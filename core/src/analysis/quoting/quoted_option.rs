//! A quote for rented GPUs as an option that a buyer can compare.

use crate::choice::apply;
use crate::document::{Alternative, Charge, Offer, Order, Plan, PlanKind, RateCard};
use crate::engine::Tenant;
use crate::issue::Result;
use crate::model::{ChargeModel, Driver};
use crate::quantity::{Dec, Quantity, Units};
use crate::reflect::{Items, output};
use crate::report::lines::Line;
use crate::units::{Figure, Mark, Measure, Money, Months, Nodes};

/// The id of a quote's line for the GPUs' rent.
pub(super) const RENT: &str = "compute";

/// A quote for rented GPUs, as an option of a scenario. With the quoted storage and egress, its total over the term is
/// the quote's before tax. Free months, a ramp and yearly rises are spread evenly over the term, and a renewal costs what
/// the term's last month does.
#[apply(output)]
pub struct QuotedOption {
    /// The option's name: that of the rate card and the id of its offer.
    pub name: String,
    /// The hardware of a rented node.
    pub offer: Offer,
    /// The contract: its term, its prepayment, and the mean price of a GPU-hour after the card's discounts.
    pub plan: Plan,
    /// The number of nodes that were quoted.
    pub nodes: u32,
    /// The quote's other charges, such as storage and support.
    pub charges: Vec<Charge>,
}

impl From<QuotedOption> for Alternative {
    fn from(QuotedOption { name, offer, plan, nodes, charges }: QuotedOption) -> Self {
        Self::new().name(name).offer(offer).plan(plan).nodes(Nodes::of(Dec::from(nodes as usize))).charges(charges)
    }
}

impl QuotedOption {
    /// `None` for an order of colocation.
    pub(super) fn of(order: &Order, card: &RateCard, tenant: &Tenant, lines: &[Line]) -> Result<Option<Self>> {
        let listed = card.offers.items().iter().find(|offer| offer.id.is_some() && offer.id == order.offer);
        let (Some(listed), Some((rent, others))) = (listed, lines.split_first()) else { return Ok(None) };
        let months = Dec::from(tenant.basis.end());
        let money = |amount: Dec| {
            let value = amount.significant(13).trimmed();
            Some(Money(Some(Figure { mark: Mark::Currency(tenant.basis.currency), ..Figure::plain(value) })))
        };
        let each = |line: &Line, count: Dec| money(Dec::from(line.total) / count);
        let last_above_mean = |line: &Line| {
            line.monthly.items().last().map_or(Dec::ZERO, |last| Dec::from(*last) - Dec::from(line.total) / months)
        };
        let mut rise_on_renewal = last_above_mean(rent);
        let mut charges = Vec::new();
        for line in others.iter().filter(|line| line.path != "/prepay") {
            let data = match line.unit {
                "gb" | "tb" => tenant.egress.map(|gb| (Driver::Gb, gb)),
                "gb-month" | "tb-month" => tenant.storage.map(|gb| (Driver::GbMonth, gb)),
                _ => None,
            };
            let data = data.filter(|(_, gb)| gb.is_positive());
            let (per, count) = match data {
                Some((per, gb)) => (per, gb.get() * months),
                None if line.one_time == Some(true) => (Driver::Once, Dec::ONE),
                None => (Driver::Month, months),
            };
            if per != Driver::Once {
                rise_on_renewal += last_above_mean(line);
            }
            // A flat price applies to the buyer's own amount of data. The mean of tiers holds only for the quoted amount.
            let is_flat = |charge: &ChargeModel| charge.is_linear() && charge.counts().is_some();
            let follows_workload =
                tenant.facility.charges.iter().filter(|charge| charge.name == line.name).all(is_flat);
            let quoted = data.filter(|_| !follows_workload);
            charges.push(Charge {
                amount: each(line, count),
                quantity: quoted.map(|(_, gb): (_, Units)| Measure(Some(Figure::plain(gb.get())))),
                ..Charge::new().name(&line.name).category(&line.category).per(per)
            });
        }
        // Less than one unit of the currency is only the rounding of the invoices.
        if rise_on_renewal >= Dec::ONE {
            let renewal =
                Charge::new().name("Renewal at the last month's price").category("compute").per(Driver::Month);
            charges
                .push(Charge { amount: money(rise_on_renewal), ..renewal.from_month(Months::of(months + Dec::ONE)) });
        }
        let gpu_hours = tenant.nodes.get() * tenant.gpus_per_node.get() * tenant.basis.hours_per_month.get() * months;
        let Offer { id, gpus, gpus_per_host, accelerator, fabric, .. } = listed.clone();
        Ok(Some(Self {
            name: [card.name.clone(), id].into_iter().flatten().collect::<Vec<_>>().join(", "),
            offer: Offer { gpus, gpus_per_host, accelerator, fabric, ..Offer::default() },
            plan: Plan {
                months: order.months,
                per_gpu_hour: each(rent, gpu_hours),
                prepay: order.prepay,
                ..Plan::new().kind(PlanKind::Reserved)
            },
            nodes: tenant.nodes.count() as u32,
            charges,
        }))
    }
}
