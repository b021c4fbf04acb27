//! Stages on different hardware, totalled.

use rust_decimal::Decimal;

use super::compare::{self, OptionResult};
use crate::formulas::within_limit;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Scenario;
use crate::issue::{Code, Issue, Issues, Result, refuse};
use crate::record::{Draft, Items, Tree, input, output};
use crate::units::Dec;

/// One stage of a pipeline.
#[apply(input)]
pub struct Stage {
    /// Such as "preprocessing".
    pub name: Option<String>,
    /// Its work, and the options for it.
    #[field(required)]
    pub scenario: Option<Scenario>,
    /// The option that it runs on; the cheapest unless given.
    pub option: Option<String>,
}

/// What `pipeline` takes.
#[apply(input)]
pub struct PipelineRequest {
    /// In the order in which they run.
    #[field(required, most = 64)]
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
    run(Draft::of(request), catalog)
}

pub(crate) fn run(draft: Draft<PipelineRequest>, catalog: &Catalog) -> Result<Pipeline> {
    let request: PipelineRequest = draft.whole()?;
    if request.stages.items().is_empty() {
        refuse!("/stages", Code::Missing, "give at least one stage");
    }
    let (mut result, mut issues, mut total, mut finish) =
        (Pipeline::default(), Issues::default(), Dec::ZERO, Dec::ZERO);
    for (index, stage) in request.stages.items().iter().enumerate() {
        let within_stage = |mut found: Vec<Issue>| {
            found.iter_mut().for_each(|issue| issue.path = format!("/stages/{index}/scenario{}", issue.path));
            found
        };
        let mut comparison = match compare::run(
            stage.scenario.clone().map_or_else(|| Draft::read(&Tree::Null), Draft::faultless),
            catalog,
        ) {
            Ok(comparison) => comparison,
            Err(error) => {
                issues.0.append(&mut within_stage(error.issues));
                continue;
            }
        };
        if !result.currency.is_empty() && comparison.currency != result.currency {
            refuse!(
                format_args!("/stages/{index}/scenario/currency"),
                Code::Conflict,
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
