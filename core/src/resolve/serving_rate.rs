//! Published serving rates.

use crate::catalog::{Catalog, lay_under};
use crate::document::Provenance;
use crate::document::{Alternative, ServingRate, ServingRates, Workload};
use crate::figure::{Positive, Stated};
use crate::issue::{Code, Issues, Path, report};
use crate::quantity::Dec;
use crate::record::Items;

/// Takes a published rate only for the very model, accelerator and shape of request that it was measured on.
pub(super) fn take(option: &mut Alternative, workload: &Workload, catalog: &Catalog, at: &Path, issues: &mut Issues) {
    let Some((model, accelerator)) = workload.model.as_ref().zip(option.accelerator()) else { return };
    let id = format!("{model}/{accelerator}");
    let at = at.key("tokensPerSecondPerNode");
    let mut published = ServingRates::default();
    lay_under(&mut published, &catalog.find(&id), &[]);
    let ServingRates { gpus, rates, source, as_of, grade, note, .. } = published;
    if rates.items().is_empty() {
        let remedy = "give a measured \"tokensPerSecondPerNode\"";
        return report!(issues, at, Code::UnknownId, "no serving rate is published for {id}; {remedy}");
    }
    let shape_of = |rate: &ServingRate| rate.prompt_tokens.number().zip(rate.tokens_per_request.number());
    let wanted = workload.prompt_tokens.number().zip(workload.tokens_per_request.number());
    let per_node = || {
        let copies = (option.gpus_per_node().number()? / gpus.number()?).floor();
        let rate = rates.items().iter().find(|rate| wanted.is_some() && shape_of(rate) == wanted)?;
        Some(rate.tokens_per_second.number()? * copies).filter(|rate| rate.is_positive())
    };
    if let Some(rate) = per_node() {
        option.tokens_per_second_per_node = Some(Positive::of(rate));
        option.rate_source = Some(Provenance { source, as_of, grade, note });
        return;
    }
    let shapes = rates.items().iter().filter_map(shape_of);
    let shapes: String = shapes.map(|(prompt, generated)| format!(" {prompt} and {generated};")).collect();
    report!(
        issues,
        at,
        Code::NoRate,
        "{id} has published rates only on {} or more GPUs a node, for promptTokens and tokensPerRequest of{shapes} use one of those, or give a measured \"tokensPerSecondPerNode\"",
        gpus.number().unwrap_or(Dec::ONE)
    );
}
