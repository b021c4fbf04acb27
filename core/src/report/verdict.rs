//! What a verdict holds beside its winner, and the sentences in which every export says it.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use crate::choice::apply;
use crate::issue::{Error, Issue};
use crate::quantity::Dec;
use crate::reflect::output;
use crate::resolve::defaults::AssumptionKind;

/// The cheapest option, and its lead over the runner-up.
#[apply(output)]
pub struct Lead {
    /// The name of the cheapest option.
    pub option: String,
    /// The name of the runner-up. Absent when there is no other option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    /// How much less the cheapest option costs than the runner-up, in present value. Absent when there is no runner-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Decimal>,
    /// `amount` as a fraction of the runner-up's present value. Absent when there is no runner-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<Decimal>,
    /// The assumed utilization of steady work, as a fraction of 1, which a headline must mention. Absent unless the
    /// utilization was assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub utilization: Option<Decimal>,
}

/// A value that a result rests on and that the user did not state, with its effect on the verdict.
#[apply(output)]
pub struct Assumption {
    /// A JSON Pointer to the key of the resolved scenario that holds the assumed value, or that would state it.
    pub path: String,
    /// The kind of assumption, such as the discount rate or a modelled speed.
    pub kind: AssumptionKind,
    /// The assumption's name, as a noun phrase such as "the discount rate".
    pub name: String,
    /// The assumed value, as a resolved scenario would state it.
    pub value: String,
    /// The low end of the range that the assumption was tested over, written like `value`. Absent when there is no
    /// range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<String>,
    /// The high end of the range that the assumption was tested over, written like `value`. Absent when there is no
    /// range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<String>,
    /// The assumed value and its range in words, such as "10% (7% to 15%)".
    pub shown: String,
    /// Where the assumed value and its range come from.
    pub source: String,
    /// The name of the option that `path` points into. Absent when the assumption belongs to no option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<String>,
    /// How far the range moves the winner's lead, in present value, or the winner's cost when there is no other option.
    /// In `margin`, how far it moves the present value of the profit. Absent when the range was not tested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swing: Option<Decimal>,
    /// The threshold within the range at which another option becomes the cheapest. Absent when none was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<String>,
    /// The threshold `breaksAt` as a clause, such as "the discount rate is above 12.4%". Absent without a threshold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unless: Option<String>,
    /// The name of the option that is cheapest at `breaksAt`. Absent without a threshold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then_cheapest: Option<String>,
    /// JSON Pointers to the same assumption on other options, which were varied together with `path`. Absent when there
    /// are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_with: Option<Vec<String>>,
    /// The values, by JSON Pointer, that must also be stated when this assumption is changed, such as the bridge that
    /// goes with a lead time. Absent when there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also_state: Option<BTreeMap<String, String>>,
}

/// An option or a catalog offer that is left out of a ranking, with the reason.
#[apply(output)]
pub struct LeftOut {
    /// The catalog offer's id, or the option's name.
    pub id: String,
    /// The reason why the option or offer is left out, in words.
    pub reason: String,
    /// The stable code of the error whose message is `reason`. Absent when the reason is not an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// The numbers and names in `reason`, as in `Issue.values`. Absent when the reason is not an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<BTreeMap<String, String>>,
    /// The option's position in the scenario, counted from 0. Absent unless it is one of the scenario's own options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
}

/// The dates of the oldest and the newest catalog price that was used, to the precision known.
#[apply(output)]
pub struct PriceDates {
    /// The date of the oldest catalog price that was used, to the precision known.
    pub from: String,
    /// The date of the newest catalog price that was used, to the precision known.
    pub to: String,
    /// The date of the oldest price of a server, a rented machine or an API, which age faster than tariffs such as power
    /// and wages. Absent when none of them has a date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machines_from: Option<String>,
    /// True when a catalog server, rented machine or API was used whose price has no date. Absent otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_undated: Option<bool>,
}

impl PriceDates {
    /// The span of the dates that can be read. A machine with no date is `None`.
    pub(crate) fn spanning(machines: &[Option<&str>], tariffs: &[&str]) -> Option<PriceDates> {
        let with_end = |date: &str| Some((end_of(date)?, String::from(date)));
        let of_machines = || machines.iter().filter_map(|date| with_end((*date)?));
        let all = || of_machines().chain(tariffs.iter().filter_map(|date| with_end(date)));
        Some(PriceDates {
            from: all().min()?.1,
            to: all().max()?.1,
            machines_from: of_machines().min().map(|(_, date)| date),
            has_undated: (of_machines().count() < machines.len()).then_some(true),
        })
    }

    /// The span of both results' prices.
    pub(crate) fn with(&self, other: &PriceDates) -> PriceDates {
        let machines = [self, other].map(|dates| dates.machines_from.as_deref());
        let span = PriceDates::spanning(&machines, &[&self.from, &self.to, &other.from, &other.to]);
        PriceDates { has_undated: self.has_undated.or(other.has_undated), ..span.unwrap_or_default() }
    }
}

/// The year, month and day on which a period ends, such as 2026, 2026-H1, 2026-Q1, 2026-03 or 2026-03-09.
fn end_of(date: &str) -> Option<[u32; 3]> {
    let mut parts = date.split(['-', 'T']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let month = match parts.next().map(|part| part.split_at_checked(1).unwrap_or_default()) {
        None => 12,
        Some(("H", half)) => 6 * u32::from(half.parse::<u8>().ok()?),
        Some(("Q", quarter)) => 3 * u32::from(quarter.parse::<u8>().ok()?),
        Some((tens, ones)) => [tens, ones].concat().parse().ok()?,
    };
    Some([year, month, parts.next().map_or(Some(31), |day| day.parse().ok())?])
}

impl LeftOut {
    /// An entry with no `index`, for something that is not among the scenario's options.
    pub(crate) fn new(id: &str, reason: String) -> LeftOut {
        LeftOut { id: id.into(), reason, ..LeftOut::default() }
    }

    /// An entry whose reason is the error's first issue.
    pub(crate) fn refused(id: &str, error: impl Into<Error>) -> LeftOut {
        let Some(Issue { code, message, values, .. }) = error.into().issues.into_iter().next() else {
            return LeftOut::new(id, String::new());
        };
        LeftOut { code: Some(code.into()), values: Some(values), ..LeftOut::new(id, message) }
    }
}

/// A verdict names at most this many values at which its winner changes.
const MOST_THRESHOLDS: usize = 3;

/// A verdict in sentences, in the order in which they are read.
#[derive(Default)]
pub(crate) struct VerdictText {
    /// The winner's name.
    pub winner: String,
    /// The text that follows the winner's name, with its own punctuation.
    pub lead: String,
    /// The thresholds, each as a clause that follows "This holds unless".
    pub thresholds: Vec<String>,
    pub doubts: Vec<String>,
    pub left_out: Vec<String>,
    pub assumptions: Vec<String>,
    /// One sentence, or none where no dated catalog price was used.
    pub price_dates: Option<String>,
}

impl VerdictText {
    pub fn new(
        currency: &str,
        lead: &Lead,
        assumptions: &[Assumption],
        doubts: &[Issue],
        left_out: &[LeftOut],
        price_dates: Option<PriceDates>,
    ) -> Self {
        let percent = |share: Decimal| Dec::from(share).significant(2).percent();
        let ahead = lead.against.as_ref().zip(lead.amount.zip(lead.share)).map(|(against, (amount, share))| {
            format!(
                ", by {currency} {} ({}) over \"{against}\" in present value",
                Dec::from(amount).round(0),
                percent(share)
            )
        });
        let busy = lead.utilization.map(|share| format!(", with the GPUs busy {} of the time", percent(share)));
        let threshold = |assumed: &Assumption| {
            Some(format!("{} (then \"{}\")", assumed.unless.as_ref()?, assumed.then_cheapest.as_ref()?))
        };
        VerdictText {
            winner: lead.option.clone(),
            lead: ahead.into_iter().chain(busy).collect(),
            thresholds: assumptions.iter().filter_map(threshold).take(MOST_THRESHOLDS).collect(),
            doubts: doubts.iter().map(|doubt| doubt.message.clone()).collect(),
            left_out: left_out.iter().map(|left| format!("\"{}\": {}", left.id, left.reason)).collect(),
            assumptions: assumptions
                .iter()
                .map(|Assumption { name, shown, source, .. }| format!("{name}: {shown}. {source}"))
                .collect(),
            price_dates: price_dates.map(|PriceDates { from, to, has_undated, .. }| {
                let start = if from == to { String::new() } else { format!("{from} to ") };
                let undated = if has_undated.is_some() { " Some have no date." } else { "" };
                format!("Catalog prices are as of {start}{to}.{undated}")
            }),
        }
    }

    /// The heading that goes before the winner's name.
    pub fn heading(&self) -> &'static str {
        if self.doubts.is_empty() { "Cheapest" } else { "Cheapest, but in doubt" }
    }
}
