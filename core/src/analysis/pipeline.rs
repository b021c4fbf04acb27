//! Stages on different hardware, totalled.

use rust_decimal::Decimal;

use super::compare::{self, OptionResult};
use crate::catalog::Catalog;
use crate::error::{Issues, refuse};
use crate::formulas::within_limit;
use crate::scenario::Scenario;
use crate::units::Dec;
use crate::wire::{Items, Tree, apply, input, output, read_whole, to_tree};
use crate::{Issue, Result};

/// One stage of a pipeline.
#[apply(input)]
pub struct Stage {
    /// Such as "preprocessing".
    pub name: Option<String>,
    /// Its work, and the options for it.
    #[field(required = true)]
    pub scenario: Option<Scenario>,
    /// The option that it runs on; the cheapest unless given.
    pub option: Option<String>,
}

/// What `pipeline` takes.
#[apply(input)]
pub struct PipelineRequest {
    /// In the order in which they run.
    #[field(required = true, most = 64)]
    pub stages: Option<Vec<Stage>>,
}

/// What one stage costs.
#[apply(output)]
pub struct StageResult {
    /// As given, or its number.
    pub name: String,
    /// The option that it runs on.
    pub option: OptionResult,
}

/// What a pipeline costs.
#[apply(output)]
pub struct Pipeline {
    /// Of every stage.
    pub currency: String,
    /// The sum of the stages'.
    pub total: Decimal,
    /// Hours, with the stages one after another; null unless each is a run.
    #[null]
    pub finish: Option<Decimal>,
    /// In the order given.
    pub stages: Vec<StageResult>,
    /// Those of every stage.
    pub warnings: Vec<Issue>,
}

/// Totals stages that run on different hardware.
pub fn pipeline(request: &PipelineRequest) -> Result<Pipeline> {
    pipeline_with(request, &Catalog::built_in())
}

/// [`pipeline`], on another catalog.
pub fn pipeline_with(request: &PipelineRequest, catalog: &Catalog) -> Result<Pipeline> {
    run(&to_tree(request)?, catalog)
}

pub(crate) fn run(tree: &Tree, catalog: &Catalog) -> Result<Pipeline> {
    let request: PipelineRequest = read_whole(tree)?;
    if request.stages.items().is_empty() {
        refuse!("/stages", "missing", "give at least one stage");
    }
    let (mut result, mut issues, mut total, mut finish) =
        (Pipeline::default(), Issues::default(), Dec::ZERO, Dec::ZERO);
    for (index, (stage, tree)) in request.stages.items().iter().zip(tree.list("stages")).enumerate() {
        let within_stage = |mut found: Vec<Issue>| {
            found.iter_mut().for_each(|issue| issue.path = format!("/stages/{index}/scenario{}", issue.path));
            found
        };
        let mut comparison = match compare::run(tree.get("scenario").unwrap_or(&Tree::Null), catalog) {
            Ok(comparison) => comparison,
            Err(error) => {
                issues.0.append(&mut within_stage(error.issues));
                continue;
            }
        };
        if !result.currency.is_empty() && comparison.currency != result.currency {
            refuse!(
                format_args!("/stages/{index}/scenario/currency"),
                "conflict",
                "every stage must be in {}",
                result.currency
            );
        }
        let chosen = comparison
            .scenario
            .find_option(stage.option.as_ref().unwrap_or(&comparison.cheapest), &format!("/stages/{index}/option"))?;
        let option = comparison.options.get_mut(chosen).map(std::mem::take).unwrap_or_default();
        (total, finish) = (total + option.total.into(), finish + option.finish.into());
        result.stages.push(StageResult { name: stage.name.clone().unwrap_or(format!("Stage {}", index + 1)), option });
        result.warnings.append(&mut within_stage(comparison.warnings));
        result.currency = comparison.currency;
    }
    issues.finish()?;
    Ok(Pipeline { total: within_limit(total)?, finish: finish.ratio(), ..result })
}
