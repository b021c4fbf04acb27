//! A fleet's revenue, operating cost and debt cover, year by year.

use rust_decimal::Decimal;

use crate::analysis::comparing::expenses::expenses_of;
use crate::choice::apply;
use crate::engine::{Cell, Outcome, Role, Working};
use crate::formulas::instalments::Instalments;
use crate::issue::Result;
use crate::model::Basis;
use crate::quantity::{Amount, Quantity, Ratio, Span, year_end};
use crate::reflect::output;
use crate::report::figures::figure_of;

/// A fleet's revenue, operating cost and debt cover in 12 months of the horizon. The last year may be shorter.
#[apply(output)]
pub struct MarginYear {
    /// The revenue earned in the year, in the result's currency, whether or not it was prepaid.
    pub revenue: Decimal,
    /// The year's recurring costs, such as power, space, staff and rented GPUs, in the result's currency. Purchases,
    /// one-time charges, resale and financing are left out, and an upfront fee is spread over its term.
    pub operating_cost: Decimal,
    /// The loan or lease payments for the year's months, interest and principal, in the result's currency. A balance
    /// that is settled when the servers are sold is left out.
    pub debt_service: Decimal,
    /// The debt service coverage ratio (DSCR): the year's revenue that was not prepaid, less `operatingCost`, divided by
    /// `debtService`. Null in a year with no debt service.
    pub debt_cover: Option<Decimal>,
}

/// `revenue` is unrounded, at each time from 0. The outcome must have been priced with its operands.
pub(super) fn years(basis: &Basis, outcome: &Outcome, revenue: &[Amount], prepay: Ratio) -> Result<Vec<MarginYear>> {
    let operating = expenses_of(basis, outcome, None, is_operating);
    let mut instalments = Instalments::new(basis.decimals);
    let mut years = Vec::new();
    let mut from = 1;
    while from <= basis.end() {
        let year = Span { from, to: year_end(from).min(basis.end()) };
        let sum = |by_time: &[Amount]| by_time.get(year.from..year.to + 1).unwrap_or_default().iter().copied().sum();
        let (earned, spent) = (instalments.next(sum(revenue)), basis.round(sum(&operating)));
        let debt_service = basis.round(payments_in(year, outcome));
        years.push(MarginYear {
            revenue: earned.checked()?,
            operating_cost: spent.checked()?,
            debt_service: debt_service.checked()?,
            debt_cover: figure_of((earned * prepay.complement() - spent).share_of(debt_service))?,
        });
        from = year.to + 1;
    }
    Ok(years)
}

fn is_operating(cell: &Cell) -> bool {
    match cell.role {
        Role::Compute | Role::CarriedCompute | Role::Recurring | Role::ShareOfBill => !cell.is_settlement,
        // The port itself is paid at the start, and its upkeep each month.
        Role::Porting => cell.span.from > 0,
        _ => false,
    }
}

/// A lease is paid at each month's start, so a payment counts in the month that it is for.
fn payments_in(year: Span, outcome: &Outcome) -> Amount {
    let mut sum = Amount::ZERO;
    for account in &outcome.ledger.accounts {
        for entry in &account.entries {
            let months = entry.accrues.within(year);
            if matches!(entry.posting.working, Working::Payment { .. }) && !months.is_empty() {
                sum += entry.amount * months.times();
            }
        }
    }
    sum
}
