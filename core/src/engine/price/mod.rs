//! Usage to postings.

mod fees;
mod hosting;
mod meter;
mod onboarding;
mod own;
mod rent;
mod reserve;
mod savings_plan;
mod stock;
mod tariffs;

pub(super) use fees::{Billing, Tenancy, Wanted};
pub(super) use hosting::Hosting;
pub(super) use onboarding::{Handover, onboard, port};
pub(super) use stock::Stock;

use super::usage::Usage;
use super::{Attempt, Detail, Engine, Ledger, Part};
use crate::model::{Capacity, Owned, Shape};

const STEPS_FOR_A_CELL: usize = 2;
const STEPS_FOR_A_DEBT: usize = 10;
/// Writing a posting out takes that many times as long as pricing it.
const STEPS_TO_EXPLAIN: usize = 4;

impl<'m> Engine<'m> {
    /// The nodes, and then the charges.
    pub(super) fn price(&self, part: &Part<'m>, usage: &Usage, wanted: Wanted, ledger: &mut Ledger<'m>) -> Attempt<()> {
        let first_cell = ledger.cells.len();
        let basis = &self.basis;
        let price_trend = part.source.price_trend;
        match &part.source.capacity {
            Capacity::Own(owned) => own::Owning { basis, owned, price_trend }.price(&usage.batches, ledger),
            Capacity::Rent(rented) => {
                let is_one_run = matches!(self.model.work.shape, Shape::Runs(_));
                rent::Renting { basis, rented, price_trend }.price(usage, is_one_run, ledger);
            }
        }
        self.price_fees(part, usage, first_cell, wanted, ledger)
    }

    /// Shares of the bill count the cells from `first_cell` on.
    pub(super) fn price_fees(
        &self,
        part: &Part<'m>,
        usage: &Usage,
        first_cell: usize,
        wanted: Wanted,
        ledger: &mut Ledger<'m>,
    ) -> Attempt<()> {
        let source = part.source;
        let billing = |tenancy| Billing {
            basis: self.basis,
            usage,
            tenancy,
            gpus_per_node: Some(source.machine.gpus),
            bandwidth: source.bandwidth,
            first_cell,
            wanted,
            place: part.place,
        };
        match source.owned() {
            Some(owned) => {
                let hosting = Hosting::new(owned.hardware, owned.site.as_ref());
                let hosting = hosting.map_err(|refusal| refusal.at(part.place))?;
                let owning = own::Owning { basis: &self.basis, owned, price_trend: source.price_trend };
                let stock = Stock::new(&usage.batches, &self.basis, |batch| owning.price_of(batch));
                billing(Tenancy::Owned { hosting, stock: Some(&stock) }).price_owned(owned, &source.fees, ledger)?;
            }
            None if source.holds_nodes() => billing(Tenancy::Reserved).price_own(&source.fees, ledger)?,
            None => billing(Tenancy::AsUsed).price_own(&source.fees, ledger)?,
        }
        self.budget.spend(self.steps_taken(part, usage, first_cell, ledger), part.place)
    }

    fn steps_taken(&self, part: &Part, usage: &Usage, first_cell: usize, ledger: &Ledger) -> usize {
        let cells = ledger.cells.len() - first_cell;
        let levels: usize = usage.periods.iter().map(|period| period.levels.len()).sum();
        let each_cell = if ledger.detail == Detail::Operands { STEPS_TO_EXPLAIN } else { 1 };
        let of_fees: usize =
            part.source.all_fees().map(|fee| fees::extra_steps(fee, usage, levels, &self.basis, cells)).sum();
        let is_financed = part.source.owned().is_some_and(Owned::is_financed);
        let of_debts = if is_financed { STEPS_FOR_A_DEBT * usage.batches.len() } else { 0 };
        STEPS_FOR_A_CELL * (cells * each_cell + of_fees)
            + levels
            + of_debts
            + 3 * usage.periods.len()
            + self.basis.end() / 8
    }
}
