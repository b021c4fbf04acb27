//! A scenario with its catalog figures written out.

use crate::catalog::Catalog;
use crate::document::Scenario;
use crate::issue::Result;
use crate::record::Draft;

pub(crate) fn run(scenario: Draft<Scenario>, catalog: &Catalog) -> Result<Scenario> {
    Ok(Scenario::load(scenario, catalog)?.0)
}
