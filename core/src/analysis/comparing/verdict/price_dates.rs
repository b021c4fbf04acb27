//! The dates of the catalog prices that a verdict rests on.

use super::VerdictCheck;
use crate::document::{Alternative, Charge, Server};
use crate::reflect::Items;
use crate::report::verdict::PriceDates;

impl VerdictCheck<'_, '_> {
    pub(super) fn price_dates(&self) -> Option<PriceDates> {
        let (mut machines, mut tariffs) = (Vec::new(), Vec::new());
        for outcome in self.outcomes() {
            let mix = self.checked.scenario.options.items().get(outcome.index).filter(|option| option.parts.is_some());
            mix.into_iter()
                .chain(self.checked.used_parts(outcome).map(|(stated, _)| stated))
                .for_each(|stated| add_dates(stated, &mut machines, &mut tariffs));
        }
        PriceDates::spanning(&machines, &tariffs)
    }
}

/// Collects the dates of an option's catalog prices. A record with no id was typed by the user, and is skipped.
fn add_dates<'a>(option: &'a Alternative, machines: &mut Vec<Option<&'a str>>, tariffs: &mut Vec<&'a str>) {
    // A price that the user typed over has neither a date nor a source.
    let mut add = |id: &Option<String>, date: &'a Option<String>, source: &Option<String>| {
        machines.extend(id.as_ref().and(date.as_ref().or(source.as_ref())).map(|_| date.as_deref()));
    };
    let later = option.refresh.items().iter().filter_map(|refresh| refresh.server.as_ref());
    option.server.iter().chain(later).for_each(|Server { id, as_of, source, .. }| add(id, as_of, source));
    option.api.iter().for_each(|api| add(&api.id, &api.as_of, &api.source));
    if let Some((offer, plan)) = option.offer.as_ref().zip(option.plan.as_ref()) {
        add(&offer.id, &plan.as_of, &plan.source);
        if !plan.has_price() || plan.discount.is_some() || plan.after_term.is_some() {
            add(&offer.id, &offer.as_of, &offer.source);
        }
    }
    option
        .charge_lists()
        .into_iter()
        .flat_map(|(_, charges)| charges)
        .for_each(|Charge { id, as_of, .. }| tariffs.extend(id.as_ref().and(as_of.as_deref())));
}
