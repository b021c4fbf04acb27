//! Getting the work onto an option: porting, moving data, and the bridge that runs it meanwhile.

use super::Basis;
use super::book::{Heading, Ledger, Role, Span};

use crate::document::Alternative;
use crate::record::Items;
use crate::units::{Dec, Stated};

impl Alternative {
    /// Hours until the work can start here. Porting goes on while the hardware is on order and the data is moved.
    pub(crate) fn wait(&self) -> Dec {
        let moving: Dec = self.move_in.items().iter().map(|data| data.hours()).sum();
        let porting =
            self.porting.as_ref().map_or(Dec::ZERO, |port| port.delay.or_zero().max(port.double_running.or_zero()));
        (self.lead_time.or_zero() + moving).max(porting)
    }
}

/// When the work moves from the bridge to the option, in months from the start.
pub(crate) struct Handover {
    pub arrives: Dec,
    /// From here until `starts`, the work runs on both.
    doubles: Dec,
    starts: Dec,
    length: Dec,
}

impl Handover {
    pub fn of(option: &Alternative, basis: &Basis) -> Option<Handover> {
        option.bridge.as_ref()?;
        let months = |hours: Dec| hours / basis.hours_per_month;
        let (arrives, starts) = (months(option.lead_time.or_zero()), months(option.wait()));
        let overlap = months(option.porting.as_ref().and_then(|port| port.double_running).or_zero());
        Some(Handover {
            arrives,
            doubles: (starts - overlap).max(arrives),
            starts,
            length: months(option.migration.or_zero()),
        })
    }

    pub fn months(&self, horizon: usize) -> usize {
        (self.starts + self.length).ceil().count().min(horizon)
    }

    /// The share of that month's work that has moved, on average.
    fn moved(&self, month: usize) -> Dec {
        let work_by = |time: usize| {
            let since = (Dec::from(time) - self.starts).max(Dec::ZERO);
            let moving = since.min(self.length);
            (moving * moving / (self.length + self.length)).or(Dec::ZERO) + since - moving
        };
        work_by(month) - work_by(month - 1)
    }

    pub fn on_option(&self, month: usize) -> (Dec, Dec) {
        let after = |time: Dec| (Dec::from(month) - time).clamp(Dec::ZERO, Dec::ONE);
        (after(self.arrives), self.moved(month) + after(self.doubles) - after(self.starts))
    }

    pub fn on_bridge(&self, month: usize) -> (Dec, Dec) {
        ((self.starts + self.length - (month - 1).into()).clamp(Dec::ZERO, Dec::ONE), self.moved(month).complement())
    }
}

/// `months` is how long the work lasts.
pub(super) fn price(basis: &Basis, option: &Alternative, months: Dec, ledger: &mut Ledger) {
    let (exchange, last) = (&basis.exchange, months.ceil().count().clamp(1, basis.horizon));
    if let Some(port) = &option.porting {
        ledger.open_at(Role::Porting, "porting", "porting", "Porting", "porting", "engineer-week");
        ledger.post(Span::at(0), port.engineer_weeks.value(), exchange.convert(&port.weekly_cost), &[]);
        ledger.accrue(1, last);
        ledger.open_at(Role::Porting, "upkeep", "porting/upkeepPerMonth", "Upkeep of the port", "porting", "month");
        let starts = Handover::of(option, basis).map_or(Dec::ZERO, |handover| handover.starts);
        for month in (1..=last).filter(|_| port.upkeep_per_month.is_some()) {
            let share = Dec::from(month).min(months) - Dec::from(month - 1).max(starts);
            if share.is_positive() {
                ledger.post(Span::at(month), share, exchange.convert(&port.upkeep_per_month), &[]);
            }
        }
    }
    for (key, name, moves, time) in
        [("moveIn", "Moving data in", &option.move_in, 0), ("moveOut", "Moving data out", &option.move_out, last)]
    {
        for (index, data) in moves.items().iter().enumerate().filter(|(_, data)| data.per_gb.is_some()) {
            let key = format_args!("{key}/{index}");
            let exchange = exchange.of_record(data.currency.as_deref());
            ledger.open(&Heading { role: Role::OneTime, id: &key, key: &key, name, category: "egress", unit: "gb" });
            ledger.post(Span::at(time), data.size.value(), exchange.convert(&data.per_gb), &[]);
            ledger.accrue(1, last);
        }
    }
}
