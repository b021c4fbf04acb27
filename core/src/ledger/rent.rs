//! The compute bill of each plan.

use super::Basis;
use super::book::{Factor, Ledger, Role, Span};
use super::usage::{Period, Usage};

use crate::document::{Alternative, Plan, PlanKind};
use crate::record::Items;
use crate::units::{Dec, Money, Stated};

const HOURS_PER_DAY: Dec = Dec::int(24);

impl Alternative {
    fn node_hourly(&self, basis: &Basis, [hourly, per_gpu_hour, monthly]: [&Option<Money>; 3]) -> Dec {
        match (hourly, per_gpu_hour) {
            (Some(_), _) => basis.exchange.convert(hourly),
            (_, Some(_)) => basis.exchange.convert(per_gpu_hour) * self.gpus_per_node(),
            _ => basis.exchange.convert(monthly) / basis.hours_per_month,
        }
    }

    /// The on-demand price of a node-hour; undefined where there is none.
    pub(crate) fn list_rate(&self, basis: &Basis) -> Dec {
        self.offer.as_ref().map_or(Dec::UNDEFINED, |offer| {
            self.node_hourly(basis, [&offer.hourly, &offer.per_gpu_hour, &offer.monthly])
        })
    }

    /// What a node-hour costs under the plan, without what is paid upfront.
    pub(crate) fn plan_rate(&self, basis: &Basis) -> Dec {
        match &self.plan {
            Some(plan) if plan.kind == Some(PlanKind::OnDemand) => self.list_rate(basis),
            Some(plan) if plan.discount.is_some() => self.list_rate(basis) * plan.discount.value().complement(),
            Some(plan) if plan.hourly.or(plan.per_gpu_hour).or(plan.monthly).is_none() => Dec::ZERO,
            Some(plan) => self.node_hourly(basis, [&plan.hourly, &plan.per_gpu_hour, &plan.monthly]),
            None => Dec::UNDEFINED,
        }
    }

    /// For prices fixed in that month.
    fn adjustments(&self, month: usize) -> [Factor; 2] {
        [(self.discount.or_zero().complement(), "discount"), (self.trend(month), "price trend")]
    }
}

/// `is_one_run` makes a capacity block one purchase at the start.
pub(super) fn price(basis: &Basis, option: &Alternative, usage: &Usage, is_one_run: bool, ledger: &mut Ledger) {
    let Some(plan) = &option.plan else { return };
    let kind = plan.kind.unwrap_or_default();
    let name = plan.name.as_deref().unwrap_or(match kind {
        PlanKind::OnDemand => "On-demand compute",
        PlanKind::Spot => "Spot compute",
        PlanKind::CapacityBlock => "Capacity block",
        PlanKind::SavingsPlan => "Savings plan, used",
        _ => "Reserved compute",
    });
    let rate = option.plan_rate(basis);
    ledger.open_at(
        Role::Compute,
        "compute",
        if kind == PlanKind::OnDemand { "offer" } else { "plan" },
        name,
        "compute",
        "node-hour",
    );
    let whole_days = |hours: Dec| (hours / HOURS_PER_DAY).ceil() * HOURS_PER_DAY;
    match kind {
        PlanKind::Reserved => reserve(basis, option, plan, usage, ledger),
        PlanKind::SavingsPlan => apply_savings_plan(basis, option, plan, usage, ledger),
        PlanKind::CapacityBlock if is_one_run => {
            let hours = whole_days(usage.total(&|period| period.share) * basis.hours_per_month);
            ledger.post(Span::at(0), usage.most_nodes() * hours, rate, &option.adjustments(1));
            ledger.accrue(1, usage.periods.len().max(1));
        }
        _ => {
            for period in &usage.periods {
                let hours = match kind {
                    PlanKind::CapacityBlock if !period.is_whole_days => {
                        node_by_node(period, &|hours| whole_days(hours).min(basis.hours_per_month))
                    }
                    _ => period.node_hours(),
                };
                ledger.post(period.span, hours, rate, &option.adjustments(period.span.from));
            }
        }
    }
    if plan.sustained_use.is_some() {
        ledger.open_at(
            Role::Compute,
            "sustained-use",
            "plan/sustainedUse",
            "Sustained-use discount",
            "compute",
            "node-hour",
        );
        for period in &usage.periods {
            let free_hours = node_by_node(period, &|hours| {
                let (mut start, mut free) = (Dec::ZERO, Dec::ZERO);
                for band in plan.sustained_use.items() {
                    let end = hours.min(band.up_to.value() * basis.hours_per_month);
                    (free, start) = (free + (end - start) * band.discount.value(), end);
                }
                free
            });
            ledger.post(period.span, free_hours, -rate, &option.adjustments(period.span.from));
        }
    }
}

/// Adds up what `of_hours` makes of the hours that each node runs in a month: the first runs longest.
fn node_by_node(period: &Period, of_hours: &dyn Fn(Dec) -> Dec) -> Dec {
    let mut hours: Dec = period.levels.iter().map(|level| level.hours).sum();
    let (mut below, mut sum) = (Dec::ZERO, Dec::ZERO);
    for level in &period.levels {
        sum += (level.nodes - below) * of_hours(hours);
        (below, hours) = (level.nodes, hours - level.hours);
    }
    sum
}

fn reserve(basis: &Basis, option: &Alternative, plan: &Plan, usage: &Usage, ledger: &mut Ledger) {
    let (term, rate, upfront) =
        (option.term(basis.horizon), option.plan_rate(basis), basis.exchange.convert_or_zero(&plan.upfront));
    let (mut owed, mut prepaid) = (Vec::new(), Vec::new());
    for batch in usage.batches.iter() {
        let (hours, months) = (batch.nodes * basis.hours_per_month, Span { from: batch.start + 1, to: batch.end });
        let is_billed = !rate.is_zero() || plan.upfront.is_none();
        owed.push(if is_billed {
            ledger.post(months, hours, rate, &option.adjustments(months.from))
        } else {
            Dec::ZERO
        });
    }
    ledger.open_at(Role::Compute, "upfront", "plan/upfront", "Reservation, paid upfront", "compute", "node");
    for batch in usage.batches.iter() {
        prepaid.push(Dec::ZERO);
        if let Some(paid) = prepaid.last_mut().filter(|_| !upfront.is_zero()) {
            *paid = ledger.post(Span::at(batch.start), batch.nodes, upfront, &option.adjustments(batch.start + 1));
            ledger.accrue(batch.start + 1, batch.end);
        }
    }
    let unfinished =
        || usage.batches.iter().zip(owed.iter().zip(&prepaid)).filter(|(batch, _)| batch.end < batch.start + term);
    open_owed(ledger);
    for (batch, (monthly, _)) in unfinished().filter(|(_, (monthly, _))| !monthly.is_zero()) {
        ledger.post(Span::at(batch.end), (batch.start + term - batch.end).into(), *monthly, &[]);
    }
    let Some(resale) = &plan.resale else { return };
    ledger.open_at(Role::Resale, "resale", "plan/resale", "Reservation sold", "resale", "month left");
    for (batch, (monthly, upfront)) in unfinished() {
        let factors = [(resale.share.value(), "paid by the buyer"), (resale.fee.value().complement(), "after the fee")];
        ledger.post(
            Span::at(batch.end),
            (batch.start + term - batch.end).into(),
            -(*monthly + *upfront / term.into()),
            &factors,
        );
    }
}

fn open_owed(ledger: &mut Ledger) {
    ledger.open_at(Role::Compute, "owed", "plan", "Still owed on the commitment", "compute", "month left");
}

/// Each hour, the commitment buys nodes at the plan's price. What it does not use is lost, and the rest is on demand.
fn apply_savings_plan(basis: &Basis, option: &Alternative, plan: &Plan, usage: &Usage, ledger: &mut Ledger) {
    let (term, rate, commitment) =
        (option.term(basis.horizon), option.plan_rate(basis), basis.exchange.convert(&plan.commitment));
    let mut months: Vec<(Span, Dec, Dec)> = Vec::new();
    let (mut start, mut periods) = (1, usage.periods.iter().peekable());
    while start <= basis.horizon {
        let term_start = start - (start - 1) % term;
        // Before the option is there, the commitment is owed all the same.
        let period = periods.peek().copied().filter(|period| period.span.from <= start);
        let span = Span { from: start, to: period.map_or(start, |period| period.span.to.min(term_start + term - 1)) };
        let covered = (commitment / (rate * option.trend(term_start))).or(usage.most_nodes());
        let within = |period: &Period| period.levels.iter().map(|level| level.nodes.min(covered) * level.hours).sum();
        let (hours, all) = period.map_or((Dec::ZERO, Dec::ZERO), |period| (within(period), period.node_hours()));
        months.push((span, ledger.post(span, hours, rate, &option.adjustments(term_start)), all - hours));
        periods.next_if(|period| period.span.to == span.to);
        start = span.to + 1;
    }
    let monthly = basis.exchange.round(commitment * basis.hours_per_month * option.discount.or_zero().complement());
    ledger.open_at(Role::Compute, "unused", "plan/commitment", "Savings plan, unused", "compute", "month");
    for (span, used, _) in &months {
        ledger.post_worked(*span, Dec::ONE, monthly - *used, &format_args!("{monthly} committed − {used} used"), &[]);
    }
    ledger.open_at(Role::Compute, "excess", "offer", "On-demand excess", "compute", "node-hour");
    for (span, _, excess) in &months {
        ledger.post(*span, *excess, option.list_rate(basis), &option.adjustments(span.from));
    }
    open_owed(ledger);
    let months_left = basis.horizon.next_multiple_of(term) - basis.horizon;
    if months_left > 0 {
        ledger.post(Span::at(basis.horizon), months_left.into(), monthly, &[]);
    }
}
