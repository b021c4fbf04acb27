//! Level payments on a loan or lease.

use crate::quantity::{Amount, MONTHS_PER_YEAR, Quantity, Ratio, Term};

/// When in the month a payment falls.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Timing {
    InArrears,
    InAdvance,
}

#[derive(Clone, Copy)]
pub(crate) struct Debt {
    pub principal: Amount,
    /// Nominal; a twelfth of it is `i` below.
    pub yearly_rate: Ratio,
    pub term: Term,
    /// Left owing at the end.
    pub balloon: Amount,
    pub timing: Timing,
}

impl Debt {
    /// `payment = (principal × (1 + i)^term − balloon) ÷ annuity(term)`
    ///
    /// 1,200 over 12 months at no interest is 100 a month.
    pub fn payment(&self) -> Amount {
        let months = self.term.months();
        (self.principal * self.monthly_rate().compounded(months) - self.balloon) / self.annuity(months)
    }

    /// `balance = principal × (1 + i)^payments − payment × annuity(payments)`
    ///
    /// After 5 of those payments, 700 is owed.
    pub fn balance(&self, payments: usize, payment: Amount) -> Amount {
        self.principal * self.monthly_rate().compounded(payments) - payment * self.annuity(payments)
    }

    /// `annuity(n) = ((1 + i)^n − 1) ÷ i`, times `1 + i` in advance: what 1 a month has grown to.
    fn annuity(&self, months: usize) -> Ratio {
        let rate = self.monthly_rate();
        let in_arrears = (rate.compounded(months) - Ratio::ONE).share_of(rate).unwrap_or(months.into());
        match self.timing {
            Timing::InArrears => in_arrears,
            Timing::InAdvance => in_arrears * rate.compounded(1),
        }
    }

    fn monthly_rate(&self) -> Ratio {
        self.yearly_rate / Ratio::from(MONTHS_PER_YEAR)
    }
}
