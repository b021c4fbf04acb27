//! An option's cash as expense, month by month.

use crate::engine::{Cell, Outcome, Role};
use crate::formulas::depreciation::{Asset, Depreciation};
use crate::formulas::instalments::Instalments;
use crate::model::{Basis, Owned};
use crate::quantity::{Amount, Ratio, Term};

#[derive(Clone, Copy)]
pub(crate) struct Taxation {
    pub rate: Ratio,
    pub method: Depreciation,
    /// The depreciation life. `None` means the months that the asset is held.
    pub life: Option<Term>,
}

/// The expense at each time: what is paid ahead is spread evenly over the months that it serves. For tax, servers and
/// equipment follow the method, and a sale is taxed less what is left to deduct.
pub(crate) fn expenses(basis: &Basis, outcome: &Outcome, tax: Option<&Taxation>) -> Vec<Amount> {
    expenses_of(basis, outcome, tax, |_| true)
}

/// Like `expenses`, for the cells that `counts` accepts.
pub(crate) fn expenses_of(
    basis: &Basis,
    outcome: &Outcome,
    tax: Option<&Taxation>,
    counts: fn(&Cell) -> bool,
) -> Vec<Amount> {
    let mut by_time = vec![basis.round(Amount::ZERO); basis.end() + 1];
    let mut add = |time: usize, amount: Amount| {
        if let Some(expense) = by_time.get_mut(time.max(1)) {
            *expense = basis.round(*expense + amount);
        }
    };
    for cell in outcome.ledger.cells.iter().filter(|cell| counts(cell)) {
        let total = cell.amount * cell.span.times();
        let months = cell.accrues.from..=cell.accrues.to;
        match (cell.role, tax.zip(Term::new(cell.accrues.length()))) {
            (Role::Resale, Some(_)) => add(cell.span.from, total),
            (Role::Hardware | Role::Equipment, Some((tax, held))) => {
                let owned = outcome.parts.get(cell.part.unwrap_or(0)).and_then(|sized| sized.part.source.owned());
                let kept = owned.filter(|_| tax.method.needs_a_residual()).map(Owned::kept_share);
                let residual = kept.map_or(Amount::ZERO, |share| basis.round(total * share));
                let asset = Asset { cost: total, residual, life: tax.life.unwrap_or(held) };
                let mut left = total;
                for (month, charge) in months.zip(asset.schedule(tax.method, basis.decimals)) {
                    add(month, charge);
                    left = left - charge;
                }
                add(cell.accrues.to, left);
            }
            _ => {
                let monthly = total / cell.accrues.times();
                let mut instalments = Instalments::new(basis.decimals);
                months.for_each(|month| add(month, instalments.next(monthly)));
            }
        }
    }
    by_time
}
