//! The ledger: rounded amounts, each over a run of equal months.

use super::posting::{Item, Operand, Posting};
use super::usage::{Batch, Usage};
use super::{CapacityPhase, Part};
use crate::formulas::discounting::Discounting;
use crate::formulas::instalments::Instalments;
use crate::formulas::power::Draw;
use crate::model::Basis;
use crate::quantity::{Amount, Hours, MONTHS_PER_YEAR, Quantity, Ratio, Span, Term, Units};

/// The kind of a line, which decides how sums, shares and tax treat it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Hardware,
    /// The price of leased servers, and the residual value for which they are returned. With the financing lines, these
    /// add up to the rent.
    Leased,
    Resale,
    Financing,
    Compute,
    /// A prepayment and its credits. They move payments in time, and count toward no share of the bill.
    Prepayment,
    /// A credit for what was paid for months after the horizon, when the workload continues.
    Carried,
    /// Like `Carried`, for compute. A flat share of the bill is credited along with it.
    CarriedCompute,
    OneTime,
    /// A one-time charge that buys an asset.
    Equipment,
    Recurring,
    ShareOfBill,
    Porting,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Sums,
    Operands,
    /// A template ledger: see [`template`](super::template).
    Template,
}

/// The order, option or part that a line belongs to.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'m> {
    Order,
    Option(usize),
    Part {
        option: usize,
        position: usize,
        name: &'m str,
    },
    /// An option after a refresh: the indexes of the option and of the refresh.
    Refresh(usize, usize),
    /// The option with this index, after its contract's term.
    AfterTerm(usize),
    /// The option with this index, while it is the bridge for another.
    Bridge(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// The times at which the amount is paid, counted in month ends from 0.
    pub span: Span,
    /// Paid at each time of the span.
    pub amount: Amount,
    pub role: Role,
    /// The number of the cell's line, counted from 1 in the order in which lines are opened.
    pub line: usize,
    /// The position of the cell's part, in a mix.
    pub part: Option<usize>,
    /// The months that the amount pays for.
    pub accrues: Span,
    /// Whether the amount winds up a commitment, and so belongs to no one month's work.
    pub is_settlement: bool,
}

/// A line, with the operands of its amounts.
#[cfg_attr(not(feature = "workbook"), allow(dead_code))]
pub(crate) struct Account<'m> {
    pub owner: Owner<'m>,
    pub item: Item<'m>,
    pub entries: Vec<Entry<'m>>,
    /// The share of the hours that a training run pays for, if it shares the capacity.
    pub share: Option<Ratio>,
    /// For electricity: the inputs of the first month's kWh.
    pub energy: Option<Energy>,
    pub role: Role,
    /// In a template ledger: the index of the line's capacity phase.
    pub phase: usize,
    /// In a template ledger: the indexes of the lines whose sum this line is computed from.
    pub rests_on: Vec<usize>,
    /// In a template ledger: what a charge counts in a busy node-hour.
    pub each_busy_hour: Option<Units>,
}

#[derive(Clone, Copy)]
pub(crate) struct Energy {
    pub draw: Draw,
    pub busy: Hours,
    pub held: Hours,
    pub pue: Ratio,
}

#[cfg_attr(not(feature = "workbook"), allow(dead_code))]
pub(crate) struct Entry<'m> {
    pub span: Span,
    pub accrues: Span,
    /// The batch of nodes that the entry is for.
    pub batch: Option<Batch>,
    pub posting: Posting<'m>,
    pub factors: Vec<Operand>,
    /// Whether the posting is a yearly amount, of which a twelfth is paid at each time.
    pub is_yearly: bool,
    pub amount: Amount,
}

pub(crate) struct Ledger<'m> {
    pub cells: Vec<Cell>,
    /// One for each line that was opened; none when only the sums are wanted.
    pub accounts: Vec<Account<'m>>,
    /// The capacity phases; empty except in a template ledger.
    pub phases: Vec<CapacityPhase<'m>>,
    pub decimals: u32,
    /// The upfront payment for the capacity that a run shares, which the run's own share leaves out.
    pub outlay_beside_share: Amount,
    pub detail: Detail,
    owner: Owner<'m>,
    /// What the cells of the open line have in common.
    open: Cell,
    batch: Option<Batch>,
}

impl<'m> Ledger<'m> {
    pub fn new(decimals: u32, detail: Detail) -> Self {
        let start = Span::at(0);
        Self {
            cells: Vec::with_capacity(32),
            accounts: Vec::new(),
            phases: Vec::new(),
            batch: None,
            decimals,
            outlay_beside_share: Amount::ZERO,
            detail,
            owner: Owner::Order,
            open: Cell {
                span: start,
                amount: Amount::ZERO,
                role: Role::Recurring,
                line: 0,
                part: None,
                accrues: start,
                is_settlement: false,
            },
        }
    }

    /// Sets the owner of the lines that follow.
    pub fn enter(&mut self, owner: Owner<'m>) {
        self.owner = owner;
        self.open.part = if let Owner::Part { position, .. } = owner { Some(position) } else { None };
    }

    pub fn is_template(&self) -> bool {
        self.detail == Detail::Template
    }

    /// Whether to post an amount that may be zero. A template ledger always keeps a place for it.
    pub fn keeps(&self, is_something: bool) -> bool {
        is_something || self.is_template()
    }

    /// In a template ledger, starts the capacity phase that the following lines belong to.
    pub fn begin(&mut self, part: Option<&Part<'m>>, usage: &Usage, basis: Basis, is_runs_own: bool) {
        if self.is_template() {
            self.phases.push(CapacityPhase {
                owner: self.owner,
                part: part.cloned(),
                usage: usage.clone(),
                basis,
                is_runs_own,
            });
        }
    }

    /// Sets the batch that the open line's next postings are for.
    pub fn of(&mut self, batch: &Batch) -> &mut Self {
        self.batch = Some(*batch);
        self
    }

    /// In a template ledger, records that the open line is computed from the cells that `counts` accepts, from index
    /// `first` on.
    pub fn rest_on(&mut self, first: usize, counts: &dyn Fn(&Cell) -> bool) {
        if let Some(account) = self.accounts.last_mut().filter(|_| self.detail == Detail::Template) {
            account.rests_on =
                self.cells.iter().skip(first).filter(|cell| counts(cell)).map(|cell| cell.line - 1).collect();
            account.rests_on.dedup();
        }
    }

    /// Starts a line. A line with no postings is left out of a result.
    pub fn open(&mut self, item: Item<'m>, role: Role) {
        self.open = Cell { role, line: self.open.line + 1, is_settlement: item.is_settlement(), ..self.open };
        self.batch = None;
        if self.detail != Detail::Sums {
            self.accounts.push(Account {
                owner: self.owner,
                item,
                entries: Vec::new(),
                share: None,
                energy: None,
                role,
                phase: self.phases.len().saturating_sub(1),
                rests_on: Vec::new(),
                each_busy_hour: None,
            });
        }
    }

    /// Posts at each time of the span, and returns the amount of one.
    pub fn post(&mut self, span: Span, posting: Posting<'m>, factors: &[Operand]) -> Amount {
        self.post_for(span, span, posting, factors)
    }

    /// Like `post`, for money that is paid at the times of `span` and pays for the months of `accrues`.
    pub fn post_for(&mut self, accrues: Span, span: Span, posting: Posting<'m>, factors: &[Operand]) -> Amount {
        let amount = posting.amount(factors).round(self.decimals);
        self.cells.push(Cell { span, amount, accrues, ..self.open });
        if let Some(account) = self.accounts.last_mut() {
            account.entries.push(Entry {
                span,
                accrues,
                batch: self.batch,
                posting,
                factors: factors.into(),
                is_yearly: false,
                amount,
            });
        }
        amount
    }

    /// Posts the twelfths of a yearly amount, `months_before` of which were posted before the span.
    pub fn post_yearly(&mut self, span: Span, months_before: usize, posting: Posting<'m>, factors: &[Operand]) {
        let monthly = posting.amount(factors) / Ratio::from(MONTHS_PER_YEAR);
        let amount = monthly.round(self.decimals);
        if amount == monthly {
            self.cells.push(Cell { span, amount, accrues: span, ..self.open });
        } else {
            let mut instalments = Instalments::new(self.decimals);
            instalments.next(monthly * Ratio::from(months_before));
            for span in (span.from..=span.to).map(Span::at) {
                self.cells.push(Cell { span, amount: instalments.next(monthly), accrues: span, ..self.open });
            }
        }
        if let Some(account) = self.accounts.last_mut() {
            account.entries.push(Entry {
                span,
                accrues: span,
                batch: None,
                posting,
                factors: factors.into(),
                is_yearly: true,
                amount,
            });
        }
    }

    /// Reduces each line so far to what a run pays: in each month from the first, that month's share of its expense.
    pub fn keep_shares(&mut self, shares: &[Ratio], horizon: Term) {
        self.outlay_beside_share = self.paid_at_start(&|_| true);
        for cells in std::mem::take(&mut self.cells).chunk_by(|a, b| a.line == b.line) {
            let mut expenses = vec![Amount::ZERO; shares.len()];
            for cell in cells {
                let serves = if cell.is_settlement { horizon.span() } else { cell.accrues };
                let monthly = cell.amount * cell.span.times() / serves.times();
                for expense in expenses.iter_mut().take(serves.to.max(1)).skip(serves.from.max(1) - 1) {
                    *expense += monthly;
                }
            }
            let mut instalments = Instalments::new(self.decimals);
            for (span, (expense, share)) in (1..).map(Span::at).zip(expenses.into_iter().zip(shares)) {
                let amount = instalments.next(expense * *share);
                self.cells.extend(cells.first().map(|first| Cell { span, amount, accrues: span, ..*first }));
            }
        }
        let share = shares.iter().copied().sum::<Ratio>() / horizon.times();
        self.accounts.iter_mut().for_each(|account| account.share = Some(share));
    }

    /// The total and the present value, unrounded.
    pub fn sums(&self, discounting: &Discounting) -> (Amount, Amount) {
        let end = discounting.horizon.months();
        let mut total = Amount::ZERO;
        let mut present_value = Amount::ZERO;
        for (time, change) in changes(&self.cells, end, |_| true).into_iter().enumerate() {
            if !change.is_zero() {
                total += change * Ratio::from(end + 1 - time);
                present_value += change * discounting.from(time);
            }
        }
        (total, present_value)
    }

    /// What the cells that `counts` accepts come to at each time, from 0 to `end`.
    pub fn cash(&self, end: usize, counts: &dyn Fn(&Cell) -> bool) -> Vec<Amount> {
        self.cash_since(0, end, counts)
    }

    /// Like `cash`, for the cells from index `first` on.
    pub fn cash_since(&self, first: usize, end: usize, counts: &dyn Fn(&Cell) -> bool) -> Vec<Amount> {
        self.running_sums(changes(self.cells.get(first..).unwrap_or_default(), end, counts))
    }

    /// Like `cash`, for the given `cells`.
    pub fn cash_of(&self, cells: &[Cell], end: usize) -> Vec<Amount> {
        self.running_sums(changes(cells, end, |_| true))
    }

    fn running_sums(&self, mut amounts: Vec<Amount>) -> Vec<Amount> {
        let mut running = Amount::ZERO;
        for amount in &mut amounts {
            running += *amount;
            *amount = running.round(self.decimals);
        }
        amounts
    }

    pub fn paid_at_start(&self, counts: &dyn Fn(&Cell) -> bool) -> Amount {
        self.cash(0, counts).into_iter().sum()
    }

    /// Each line that has any cells, with its cells.
    pub fn lines(&self) -> impl Iterator<Item = (&Account<'m>, &[Cell])> {
        let lines = self.cells.chunk_by(|a, b| a.line == b.line);
        lines.filter_map(|cells| Some((self.accounts.get(cells.first()?.line - 1)?, cells)))
    }
}

/// The change in the amount paid at each time, from the time before.
fn changes(cells: &[Cell], end: usize, counts: impl Fn(&Cell) -> bool) -> Vec<Amount> {
    let mut changes = vec![Amount::ZERO; end + 1];
    for cell in cells.iter().filter(|cell| counts(cell)) {
        if let Some(change) = changes.get_mut(cell.span.from) {
            *change += cell.amount;
        }
        if let Some(change) = changes.get_mut(cell.span.to + 1) {
            *change += -cell.amount;
        }
    }
    changes
}
