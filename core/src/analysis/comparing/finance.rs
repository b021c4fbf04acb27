//! The finance team's view of a comparison.

use rust_decimal::Decimal;

use super::expenses::expenses;
use super::income_tax::{OptionTax, TaxRules};
use super::verdict::judged;
use crate::analysis::calculators::amortization::Method;
use crate::analysis::calculators::cash_flows::Returns;
use crate::analysis::checked::{CheckedScenario, evaluate_all};
use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::engine::{Detail, Outcome};
use crate::formulas::ranks::lowest;
use crate::formulas::returns::rates_of_return;
use crate::function::function;
use crate::issue::{Code, Result, refuse, required};
use crate::model::{Basis, Model};
use crate::quantity::{Amount, MONTHS_PER_YEAR, Quantity, Ratio};
use crate::reflect::{Draft, input, output};
use crate::report::figures::amounts;
use crate::units::{Fraction, Months};

/// The tax and baseline settings that `finance` takes in addition to the scenario.
#[apply(input)]
pub struct FinanceRequest {
    /// The tax rate on profit, such as `"21%"`, for every option. Default: the rate in the country of the option's
    /// catalog facility, or else of the first option that has one. With no such facility there is no after-tax view.
    pub tax_rate: Option<Fraction>,
    /// The depreciation method for tax, for every option. Default: the method in the same country as the default
    /// `taxRate`, or straight-line where there is none or `depreciationMonths` is given.
    pub depreciation: Option<Method>,
    /// The depreciation life for tax, in months. Default: the life that goes with a country's default method, or else
    /// the months that the servers are held.
    pub depreciation_months: Option<Months>,
    /// The name of the option that the others are compared with. Default: the cheapest of the options with the lowest
    /// upfront payment.
    pub baseline: Option<String>,
}

/// An option's after-tax cost: its cost less the tax that its deductions save.
#[apply(output)]
pub struct AfterTax {
    /// The tax rate on profit that was used for this option, as a fraction of 1.
    pub tax_rate: Decimal,
    /// The tax saved in each month, in the result's currency.
    pub tax_saved: Vec<Decimal>,
    /// The after-tax cost over the horizon, in the result's currency.
    pub total: Decimal,
    /// The present value of the after-tax cost.
    pub present_value: Decimal,
}

/// One option's cash and expense in one year. The first year includes the upfront payment.
#[apply(output)]
pub struct FinanceYear {
    /// The net cash paid in the year, in the result's currency.
    pub cash: Decimal,
    /// The year's amortized expense, in the result's currency.
    pub amortized: Decimal,
    /// The tax saved in the year. Absent where no tax rate is stated or assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tax_saved: Option<Decimal>,
}

/// One option's cost as cash, as amortized expense and after tax. The cash and the expense each add up to `total`.
#[apply(output)]
pub struct FinanceView {
    /// The option's name, as in the resolved scenario.
    pub name: String,
    /// The option's cost over the horizon before tax, in the result's currency.
    pub total: Decimal,
    /// The present value of the option's cost before tax.
    pub present_value: Decimal,
    /// The cash paid at the start, in the result's currency.
    pub upfront: Decimal,
    /// The cash paid at the end of each month, in the result's currency.
    pub cash: Vec<Decimal>,
    /// The amortized expense of each month: payments in advance are spread evenly over the months that they cover.
    pub amortized: Vec<Decimal>,
    /// The highest cumulative cash outlay at any time, in the result's currency.
    pub peak_cash: Decimal,
    /// The option's after-tax cost. Absent where no tax rate is stated or assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_tax: Option<AfterTax>,
    /// The cash, expense and tax saving for each 12 months of the horizon.
    pub years: Vec<FinanceYear>,
}

/// The return on choosing one option over another.
#[apply(output)]
pub struct Investment {
    /// The name of the option that is chosen.
    pub option: String,
    /// The name of the option whose costs are avoided.
    pub against: String,
    /// The net present value (NPV) and the yearly internal rate of return (IRR), before tax.
    pub before_tax: Returns,
    /// The net present value (NPV) and the yearly internal rate of return (IRR), after tax. Both options are taxed
    /// at one rate: that of `option`, or of `against` if `option` has no catalog facility. Absent where no tax rate is
    /// stated or assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_tax: Option<Returns>,
}

/// The result of `finance`: each option's cash, amortized expense and tax, and the returns on choosing one over
/// another.
#[apply(judged)]
pub struct Finance {
    /// The currency of every amount in the result, as a code such as `"USD"`.
    pub currency: String,
    /// The financial view of each option, in the scenario's order. The options in `leftOut` are omitted.
    pub options: Vec<FinanceView>,
    /// The return on each option that commits money, against every other option. In each pair, only the option that
    /// pays earlier has a rate of return.
    pub returns: Vec<Investment>,
    /// The name of the option that the others are compared with in `investments`.
    pub baseline: String,
    /// The return between the baseline and each other option. Where there is a rate of return, `option` is the one that
    /// pays earlier.
    pub investments: Vec<Investment>,
}

function! {
    /// Gives the cash, amortized and after-tax views of each option, and the net present value (NPV) and internal rate
    /// of return (IRR) of choosing one option over another.
    ///
    /// # Errors
    ///
    /// As for [`compare`](crate::compare), and when a method of depreciation has no tax rate, or does not suit an
    /// option.
    ///
    /// ```
    /// let scenario = gpucost::Scenario::from_json(r#"{"months": 12, "workload": {"gpus": 8}, "options": [
    ///     {"name": "Own", "server": {"price": 43800, "gpus": 8}, "residualValue": 0}, {"name": "Rent", "offer": {"hourly": 10, "gpus": 8}}]}"#)?;
    /// let views = gpucost::finance(&scenario, &gpucost::FinanceRequest::new())?;
    /// assert_eq!(views.options[0].amortized[0], (43_800 / 12).into());
    /// # Ok::<(), gpucost::Error>(())
    /// ```
    pub fn Catalog::finance(scenario: Scenario, request: FinanceRequest) -> Finance
}

/// Amounts at each time, and their present value.
struct Flows {
    by_time: Vec<Amount>,
    worth: Amount,
}

struct OptionCashFlows {
    name: String,
    /// Whether the option ties up money. An option that is merely more expensive in some months is no investment.
    commits: bool,
    before_tax: Flows,
    tax: Option<OptionTax>,
    /// The deductions at each time. Empty without tax.
    deductions: Vec<Amount>,
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<FinanceRequest>, catalog: &Catalog) -> Result<Finance> {
    let checked = CheckedScenario::load(scenario, catalog)?;
    let request = request.settled()?;
    let baseline =
        request.baseline.as_deref().map(|name| checked.scenario.find_option(name, "/baseline")).transpose()?;
    let engine = checked.engine();
    let evaluation = evaluate_all(&engine, Detail::Sums)?;
    let outcomes = &evaluation.outcomes;
    let position_of = |index: usize| match outcomes.iter().position(|outcome| outcome.index == index) {
        Some(position) => Ok(position),
        None => refuse!("/baseline", Code::CannotDoTheWork, "this option cannot do the work; name another"),
    };
    let baseline = baseline.map(position_of).transpose()?;
    let mut options = Vec::new();
    let mut books = Vec::new();
    let mut verdict = checked.verdict_on(&evaluation)?;
    let usual = outcomes.iter().find_map(|outcome| TaxRules::of_option(&checked, outcome.index));
    for outcome in outcomes {
        let tax = request.tax_of(&checked, outcome.index, usual, &mut verdict.assumptions)?;
        let (view, of_option) = view_of(&checked.model, outcome, tax)?;
        options.push(view);
        books.push(OptionCashFlows { commits: engine.commits(outcome)?, ..of_option });
    }
    let others =
        |index: usize| books.iter().enumerate().filter(move |(other, _)| *other != index).map(|(_, other)| other);
    let mut returns = Vec::new();
    for (position, own) in books.iter().enumerate() {
        if own.commits {
            for theirs in others(position) {
                returns.push(own.against(theirs, &checked.model)?);
            }
        }
    }
    let least_ahead = || lowest(options.iter().map(|view| Some((view.upfront, view.present_value))));
    let index = required(baseline.or_else(least_ahead))?;
    let baseline = required(books.get(index))?;
    let invested = |other: &OptionCashFlows| match baseline.has_a_rate(other) {
        true => baseline.against(other, &checked.model),
        false => other.against(baseline, &checked.model),
    };
    let investments = others(index).map(invested).collect::<Result<_>>()?;
    let baseline = baseline.name.clone();
    let finance =
        Finance { currency: checked.currency(), options, returns, baseline, investments, ..Finance::default() };
    Ok(finance.with_verdict(verdict))
}

fn view_of(model: &Model, outcome: &Outcome, tax: Option<OptionTax>) -> Result<(FinanceView, OptionCashFlows)> {
    let basis = &model.basis;
    let months = |by_time: &[Amount]| amounts(by_time.iter().copied().skip(1));
    let cash = outcome.ledger.cash(basis.end(), &|_| true);
    let spent = cash.iter().scan(Amount::ZERO, |spent, amount| {
        *spent += *amount;
        Some(*spent)
    });
    let expense = expenses(basis, outcome, None);
    let mut view = FinanceView {
        name: outcome.option.name.clone(),
        total: outcome.total.checked()?,
        present_value: outcome.present_value.checked()?,
        upfront: required(cash.first())?.checked()?,
        cash: months(&cash)?,
        amortized: months(&expense)?,
        peak_cash: basis.round(spent.fold(Amount::ZERO, Amount::max)).checked()?,
        after_tax: None,
        years: Vec::new(),
    };
    let year = |(cash, amortized)| FinanceYear { cash, amortized, tax_saved: None };
    view.years = by_year(&cash, basis)?.into_iter().zip(by_year(&expense, basis)?).map(year).collect();
    let book = OptionCashFlows {
        name: outcome.option.name.clone(),
        commits: false,
        before_tax: Flows::new(cash, model),
        tax,
        deductions: tax.map(|tax| expenses(basis, outcome, Some(&tax.taxation))).unwrap_or_default(),
    };
    if let Some(tax) = &tax {
        let (saved, net) = book.after_tax(tax, model);
        view.years.iter_mut().zip(by_year(&saved, basis)?).for_each(|(year, saved)| year.tax_saved = Some(saved));
        view.after_tax = Some(AfterTax {
            tax_rate: tax.taxation.rate.figure()?,
            tax_saved: months(&saved)?,
            total: basis.round(net.by_time.iter().copied().sum()).checked()?,
            present_value: net.worth.checked()?,
        });
    }
    Ok((view, book))
}

fn by_year(by_time: &[Amount], basis: &Basis) -> Result<Vec<Decimal>> {
    let (at_start, monthly) = required(by_time.split_first())?;
    let sum = |(year, months): (usize, &[Amount])| {
        basis.round(months.iter().chain((year == 0).then_some(at_start)).copied().sum())
    };
    Ok(amounts(monthly.chunks(MONTHS_PER_YEAR).enumerate().map(sum))?)
}

impl OptionCashFlows {
    /// The tax that is saved at each time at the rate of `tax`, and the cash flows less that saving.
    fn after_tax(&self, tax: &OptionTax, model: &Model) -> (Vec<Amount>, Flows) {
        let saved: Vec<Amount> =
            self.deductions.iter().map(|deduction| model.basis.round(*deduction * tax.taxation.rate)).collect();
        let net = Flows::new(difference(&self.before_tax.by_time, &saved), model);
        (saved, net)
    }

    fn against(&self, theirs: &OptionCashFlows, model: &Model) -> Result<Investment> {
        let basis = &model.basis;
        let tax = self.tax.as_ref().zip(theirs.tax.as_ref()).map(|(own, theirs)| own.shared_with(theirs));
        let after_tax = tax.map(|tax| (self.after_tax(tax, model).1, theirs.after_tax(tax, model).1));
        Ok(Investment {
            option: self.name.clone(),
            against: theirs.name.clone(),
            before_tax: self.before_tax.against(&theirs.before_tax, self.commits, basis)?,
            after_tax: after_tax.map(|(own, theirs)| own.against(&theirs, self.commits, basis)).transpose()?,
        })
    }

    fn has_a_rate(&self, theirs: &OptionCashFlows) -> bool {
        self.commits && !self.before_tax.rates_against(&theirs.before_tax).is_empty()
    }
}

impl Flows {
    fn new(by_time: Vec<Amount>, model: &Model) -> Flows {
        Flows { worth: model.basis.round(model.discounting.present_value(&by_time)), by_time }
    }

    /// The return on paying these cash flows in place of `theirs`.
    fn against(&self, theirs: &Flows, invests: bool, basis: &Basis) -> Result<Returns> {
        let rates = if invests { self.rates_against(theirs) } else { Vec::new() };
        Returns::new(basis.round(theirs.worth - self.worth), &rates)
    }

    /// The internal rates of return, only for the side that pays first. For the side that pays later, the same rates
    /// are the cost of a loan, and would be misread as a return.
    fn rates_against(&self, theirs: &Flows) -> Vec<Ratio> {
        match self.pays_before(theirs) {
            true => rates_of_return(&difference(&theirs.by_time, &self.by_time), MONTHS_PER_YEAR),
            false => Vec::new(),
        }
    }

    fn pays_before(&self, theirs: &Flows) -> bool {
        self.by_time
            .iter()
            .zip(&theirs.by_time)
            .find(|(own, theirs)| own != theirs)
            .is_some_and(|(own, theirs)| own > theirs)
    }
}

pub(crate) fn difference(from: &[Amount], less: &[Amount]) -> Vec<Amount> {
    from.iter().zip(less).map(|(from, less)| *from - *less).collect()
}
