//! Level payments on a loan or lease.

use rust_decimal::Decimal;

use super::{exchange_of, within_limit};

use crate::choice::apply;
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, input, output};
use crate::units::{Dec, Fraction, MONTHS_PER_YEAR, Money, Months, Stated};

/// What `loan` takes.
#[apply(input)]
pub struct LoanRequest {
    /// What is borrowed, or the value of what is leased.
    #[field(required)]
    pub principal: Option<Money>,
    /// Nominal, a year, compounded monthly.
    #[field(required)]
    pub rate: Option<Fraction>,
    /// How many payments.
    #[field(required)]
    pub months: Option<Months>,
    /// Owed at the end: a balloon, or a lease's residual.
    pub balloon: Option<Money>,
    /// Payments fall at the start of each month, as on a lease.
    pub in_advance: Option<bool>,
    /// ISO 4217; USD unless given.
    pub currency: Option<String>,
}

/// What a loan costs.
#[apply(output)]
pub struct Loan {
    /// Each month's payment.
    pub payment: Decimal,
    /// All that is paid beyond the principal.
    pub interest: Decimal,
    /// All that is paid, with the balloon and the cents that rounding leaves for the end.
    pub total: Decimal,
}

/// The monthly payment of a loan or lease.
///
/// ```
/// let request = gpucost::LoanRequest::new().principal(1200).rate(0).months(12);
/// assert_eq!(gpucost::loan(&request)?.payment.to_string(), "100.00");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn loan(request: &LoanRequest) -> Result<Loan> {
    run(Draft::of(request))
}

pub(crate) fn run(draft: Draft<LoanRequest>) -> Result<Loan> {
    let request: LoanRequest = draft.settled()?;
    let exchange = exchange_of(&request.currency);
    let (principal, months) = (exchange.round(request.principal.value()), request.months.count_or(1));
    if request.balloon.value() > principal {
        refuse!("/balloon", Code::OutOfRange, "must be at most the principal, {principal}");
    }
    let terms = Terms::new(principal, request.rate.value(), request.in_advance == Some(true));
    let payment = exchange.round(terms.payment(months, request.balloon.or_zero()));
    let total = exchange.round(payment * months.into() + terms.balance(months, payment));
    Ok(Loan {
        total: within_limit(total)?,
        payment: payment.amount(),
        interest: exchange.round(total - principal).amount(),
    })
}

pub(crate) struct Terms {
    principal: Dec,
    monthly_rate: Dec,
    in_advance: bool,
}

impl Terms {
    pub fn new(principal: Dec, yearly_rate: Dec, in_advance: bool) -> Self {
        Self { principal, monthly_rate: yearly_rate / MONTHS_PER_YEAR.into(), in_advance }
    }

    /// What a payment of 1 a month has grown to after that many.
    fn annuity(&self, months: usize) -> Dec {
        let in_arrears = ((self.monthly_rate.compounded(months) - Dec::ONE) / self.monthly_rate).or(months.into());
        in_arrears * self.monthly_rate.compounded(self.in_advance.into())
    }

    pub fn payment(&self, months: usize, balloon: Dec) -> Dec {
        (self.principal * self.monthly_rate.compounded(months) - balloon) / self.annuity(months)
    }

    /// What is owed at the end of that month.
    pub fn balance(&self, month: usize, payment: Dec) -> Dec {
        self.principal * self.monthly_rate.compounded(month) - payment * self.annuity(month)
    }
}
