//! The finance team's view of a comparison.

use rust_decimal::Decimal;

use super::what_if::Model;
use crate::formulas::amortization::Method;
use crate::formulas::finance::Returns;
use crate::formulas::{Instalments, amounts};
use crate::ledger::book::{Cell, Role};
use crate::ledger::evaluate::{Context, Outcome};

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Code, Result, refuse};
use crate::record::{Draft, input, output};
use crate::units::{Dec, Fraction, MONTHS_PER_YEAR, Months, Stated};

/// What `finance` takes beside the scenario.
#[apply(input)]
pub struct FinanceRequest {
    /// On profit. With it, each option gets an after-tax view.
    pub tax_rate: Option<Fraction>,
    /// For tax; straight-line unless given.
    pub depreciation: Option<Method>,
    /// The life for tax; the months that the servers are held unless given.
    pub depreciation_months: Option<Months>,
}

/// An option's cost less the tax that it saves.
#[apply(output)]
pub struct AfterTax {
    /// In each month.
    pub tax_saved: Vec<Decimal>,
    /// Over the horizon.
    pub total: Decimal,
    /// The same, discounted.
    pub present_value: Decimal,
}

/// One option's views. Each adds up to `total`.
#[apply(output)]
pub struct FinanceView {
    /// As in the resolved scenario.
    pub name: String,
    /// Before tax.
    pub total: Decimal,
    /// The same, discounted.
    pub present_value: Decimal,
    /// Cash at the start.
    pub upfront: Decimal,
    /// Cash at each month's end.
    pub cash: Vec<Decimal>,
    /// Each month's expense, with what is paid ahead spread evenly over the months that it serves.
    pub amortized: Vec<Decimal>,
    /// The most cash that has gone out at any time.
    pub peak_cash: Decimal,
    /// With a `taxRate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_tax: Option<AfterTax>,
}

/// The return on choosing one option over another.
#[apply(output)]
pub struct Investment {
    /// The one chosen.
    pub option: String,
    /// The one whose costs it saves.
    pub against: String,
    /// Rates are yearly.
    pub before_tax: Returns,
    /// With a `taxRate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_tax: Option<Returns>,
}

/// Cash, expense, tax and return.
#[apply(output)]
pub struct Finance {
    /// Of every amount.
    pub currency: String,
    /// In the order given.
    pub options: Vec<FinanceView>,
    /// Each option that commits money, against each other one.
    pub returns: Vec<Investment>,
}

super::scenario_function! {
    /// The cash, amortized and after-tax views of each option, and the NPV and IRR of one over another.
    finance(FinanceRequest) -> Finance
}

pub(crate) fn run(scenario: Draft<Scenario>, request: Draft<FinanceRequest>, catalog: &Catalog) -> Result<Finance> {
    let (model, request): (_, FinanceRequest) = (Model::load(scenario, catalog)?, request.settled()?);
    if request.tax_rate.is_none() && (request.depreciation.is_some() || request.depreciation_months.is_some()) {
        refuse!("/taxRate", Code::Missing, "depreciation matters only for tax; give a \"taxRate\"");
    }
    request.depreciation.as_ref().map_or(Ok(()), |method| method.check("/depreciation", Dec::ONE))?;
    let context = model.context()?;
    let is_written_down =
        request.depreciation.as_ref().is_some_and(|method| method.kind == Some(crate::MethodKind::WrittenDownValue));
    for option in context
        .options()
        .iter()
        .flat_map(|option| option.pieces())
        .filter(|option| is_written_down && option.server.is_some() && option.lease().is_none())
    {
        if !option.kept_share(&context.basis).is_positive() {
            refuse!(
                "/depreciation",
                Code::Missing,
                "no rate reaches a residual value of zero; give \"{}\" one, or use {{\"decliningBalance\": \"40%\"}}",
                option.title()
            );
        }
    }
    let (outcomes, round) = (context.evaluate_all(false)?, |amount: Dec| context.basis.exchange.round(amount));
    let worth = |flows: &[Dec]| round(context.prepared.discounting.present_value(flows));
    let (mut result, mut flows) = (Finance { currency: model.currency(), ..Finance::default() }, Vec::new());
    for (index, outcome) in outcomes.iter().enumerate() {
        let cash = outcome.ledger.cash(0, context.basis.horizon, &|_| true);
        let saved: Vec<Dec> = expenses(&context, outcome, Some(&request))
            .iter()
            .map(|expense| round(*expense * request.tax_rate.or_zero()))
            .collect();
        let net = difference(&cash, &saved);
        let months = |by_time: &[Dec]| amounts(by_time.get(1..).unwrap_or_default());
        let peak = cash
            .iter()
            .fold((Dec::ZERO, Dec::ZERO), |(peak, spent), amount| (peak.max(spent + *amount), spent + *amount))
            .0;
        result.options.push(FinanceView {
            name: context.name_of(index),
            total: outcome.total.amount(),
            present_value: outcome.present_value.amount(),
            upfront: cash.first().copied().unwrap_or_default().amount(),
            cash: months(&cash),
            amortized: months(&expenses(&context, outcome, None)),
            peak_cash: round(peak).amount(),
            after_tax: request.tax_rate.map(|_| AfterTax {
                tax_saved: months(&saved),
                total: round(net.iter().copied().sum()).amount(),
                present_value: worth(&net).amount(),
            }),
        });
        flows.push((cash, net));
    }
    let returns = |own: &[Dec], theirs: &[Dec]| {
        Returns::new(round(worth(theirs) - worth(own)).amount(), &difference(theirs, own), MONTHS_PER_YEAR)
    };
    for (index, (outcome, own)) in outcomes.iter().zip(&flows).enumerate() {
        let commits = context.commits(outcome)?;
        for (other, theirs) in flows.iter().enumerate().filter(|(other, _)| commits && *other != index) {
            let (before_tax, after_tax) =
                (returns(&own.0, &theirs.0), request.tax_rate.map(|_| returns(&own.1, &theirs.1)));
            result.returns.push(Investment {
                option: context.name_of(index),
                against: context.name_of(other),
                before_tax,
                after_tax,
            });
        }
    }
    Ok(result)
}

fn difference(from: &[Dec], less: &[Dec]) -> Vec<Dec> {
    from.iter().zip(less).map(|(from, less)| *from - *less).collect()
}

/// The expense at each time. For tax, servers follow the method, and their sale is taxed less what is left to deduct.
fn expenses(context: &Context, outcome: &Outcome, for_tax: Option<&FinanceRequest>) -> Vec<Dec> {
    let decimals = context.basis.exchange.decimals;
    let mut by_time = vec![Dec::ZERO.round(decimals); context.basis.horizon + 1];
    let mut add = |time: usize, amount: Dec| {
        if let Some(expense) = by_time.get_mut(time.max(1)) {
            *expense = (*expense + amount).round(decimals);
        }
    };
    for &Cell { span, amount, role, accrues, kept_share, .. } in &outcome.ledger.cells {
        let (total, held) = (amount * span.length().into(), accrues.length());
        match (role, for_tax) {
            (Role::Resale, Some(_)) => add(span.from, total),
            (Role::Hardware | Role::Equipment, Some(request)) => {
                let straight_line = Method::default();
                let method = request.depreciation.as_ref().unwrap_or(&straight_line);
                let mut left = total;
                for (month, charge) in (accrues.from..=accrues.to).zip(method.schedule(
                    total,
                    if method.kind == Some(crate::MethodKind::WrittenDownValue) {
                        (total * kept_share).round(decimals)
                    } else {
                        Dec::ZERO
                    },
                    request.depreciation_months.count_or(held),
                    decimals,
                )) {
                    add(month, charge);
                    left = left - charge;
                }
                add(accrues.to, left);
            }
            _ => {
                let mut instalments = Instalments::new(decimals);
                (accrues.from..=accrues.to).for_each(|month| add(month, instalments.next(total / held.into())));
            }
        }
    }
    by_time
}
