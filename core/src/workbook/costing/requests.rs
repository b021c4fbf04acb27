//! The nodes and the tokens that inference takes.

use super::Costing;
use super::demand::Work;
use crate::model::{Source, Tokens};
use crate::quantity::{Quantity, SECONDS_PER_HOUR};
use crate::workbook::formula::Formula;
use crate::workbook::inputs::Fixed;
use crate::workbook::sheet::Style;

impl Costing<'_, '_> {
    /// The nodes that the requests under that key keep busy.
    pub(super) fn serving(&self, key: &str, scale: Formula) -> Formula {
        let of_workload = |key: &str| self.page.inputs.get(&format!("/workload/{key}"));
        if self.source().is_some_and(Source::is_api) {
            return Formula::zero();
        }
        let requests = of_workload(key).or_else(|| of_workload("requestsPerSecond")).unwrap_or_else(Formula::zero);
        let rate = match self.stint.part.as_ref().and_then(|part| part.pace.serving.as_ref()) {
            Some(serving) => self.computed(
                "Tokens of a node, as modelled",
                "a second",
                Style::Decimal,
                serving.tokens_per_second.get(),
            ),
            None => self.of_machine("tokensPerSecondPerNode").unwrap_or_else(Formula::one),
        };
        requests * scale * of_workload("tokensPerRequest").unwrap_or_else(Formula::one) / (rate * self.speed())
    }

    /// Those of that kind which an API bills.
    pub(super) fn million_tokens(&self, tokens: Tokens, month: usize) -> Formula {
        let of_workload = |key: &str| self.page.inputs.or_zero(&format!("/workload/{key}"));
        let heading = self.metered("Requests", "requests");
        let requests = match self.work() {
            Work::Requests => self.at(heading, month, || {
                let seconds = self.hours_per_month() * Formula::number(SECONDS_PER_HOUR) * self.share_of_work(month);
                of_workload("requestsPerSecond") * self.scale(month) * seconds
            }),
            _ => self.recorded(heading, month, |period| period.requests.get()),
        };
        let each = match tokens {
            Tokens::Prompt => of_workload("promptTokens") * of_workload("cachedShare").complement(),
            Tokens::Cached => of_workload("promptTokens") * of_workload("cachedShare"),
            Tokens::Generated => of_workload("tokensPerRequest"),
        };
        requests * each / Formula::int(1_000_000)
    }

    /// Nodes that are held meet the peak, and others follow the mean.
    pub(super) fn nodes_serving(&self, scale: Formula) -> Formula {
        self.serving(if self.holds_nodes() { "peakRequestsPerSecond" } else { "requestsPerSecond" }, scale).ceil()
    }

    /// What a request holds, where nodes were sized or a rate was modelled on it.
    pub(super) fn fix_request(&self) {
        let Some(part) = self.stint.part.as_ref().filter(|part| !part.source.is_api()) else { return };
        let keys = ["tokensPerRequest", "promptTokens", "cachedShare"];
        for key in keys.iter().take(if part.pace.serving.is_some() { keys.len() } else { 1 }) {
            self.page.inputs.fix(&format!("/workload/{key}"), Fixed::Modelled);
        }
    }
}
