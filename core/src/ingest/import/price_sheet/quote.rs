//! One row of a price sheet, as it was typed.

use super::cells::{Cells, Fault};
use super::columns::Columns;
use super::contract::{Purchase, TermsReader};
use crate::figure::Money;
use crate::ingest::hardware::{accelerator_id, fabric_kind};
use crate::issue::Issues;
use crate::quantity::Dec;
use crate::speed::FabricKind;

pub(super) struct Quote {
    pub machine: Machine,
    pub purchase: Purchase,
    pub hourly: Option<Money>,
    pub per_gpu_hour: Option<Money>,
    pub monthly: Option<Money>,
    pub spot: Option<Money>,
    pub one_year: Option<Money>,
    pub three_years: Option<Money>,
    pub as_of: Option<String>,
    pub source: Option<String>,
}

pub(super) struct Machine {
    pub provider: String,
    /// Empty where the row names neither an instance nor an accelerator.
    pub name: String,
    pub region: Option<String>,
    pub accelerator: Option<String>,
    /// In a node.
    pub gpus: Option<Dec>,
    /// In the whole order, where the row gives both.
    pub cluster_gpus: Option<Dec>,
    pub fabric: Option<FabricKind>,
}

impl Quote {
    pub fn read(
        cells: &Cells,
        columns: &Columns,
        terms: &TermsReader,
        provider: Option<&str>,
        warnings: &mut Issues,
    ) -> Result<Quote, Fault> {
        let mut units = [&["node-hour", "hour"][..], &["gpu-hour"], &["node-month", "month"]].into_iter();
        let [hourly, per_gpu_hour, monthly, spot, one_year, three_years] = columns.prices.map(|column| {
            let units = units.next().unwrap_or_default();
            column.map_or(Ok(None), |column| cells.amount(column.index, column.currency, units))
        });
        Ok(Quote {
            hourly: hourly?,
            per_gpu_hour: per_gpu_hour?,
            monthly: monthly?,
            spot: spot?,
            one_year: one_year?,
            three_years: three_years?,
            machine: Machine::read(cells, columns, provider)?,
            purchase: terms.read(cells, warnings)?,
            as_of: cells.text(columns.as_of).map(String::from),
            source: cells.text(columns.source).map(String::from),
        })
    }

    pub fn has_price(&self) -> bool {
        let prices = [self.hourly, self.per_gpu_hour, self.monthly, self.spot, self.one_year, self.three_years];
        prices.iter().any(Option::is_some)
            || matches!(&self.purchase, Purchase::Contract(contract) if contract.upfront.is_some())
    }

    pub fn is_priced_by_gpu(&self) -> bool {
        self.hourly.is_none() && self.per_gpu_hour.is_some()
    }
}

impl Machine {
    fn read(cells: &Cells, columns: &Columns, stated_provider: Option<&str>) -> Result<Machine, Fault> {
        let (times, accelerator) = split_count(cells.row.cell(columns.accelerator));
        let (instance, region) = (cells.row.cell(columns.instance), cells.text(columns.region));
        let (provider, name, region) = match *instance.split('/').collect::<Vec<_>>().as_slice() {
            [provider, name, place] => (provider, name, Some(place)),
            [provider, name] => (provider, name, region),
            _ => (
                cells.text(columns.provider).or(stated_provider).unwrap_or("custom"),
                if instance.is_empty() { accelerator } else { instance },
                region,
            ),
        };
        let (in_node, in_all) = (cells.count(columns.gpus_per_node)?.or(times), cells.count(columns.gpus)?);
        Ok(Machine {
            provider: provider.into(),
            name: name.into(),
            region: region.map(String::from),
            accelerator: accelerator_id(accelerator, name),
            gpus: in_node.or(in_all),
            cluster_gpus: in_all.filter(|all| in_node.is_some_and(|node| *all > node) && *all == all.floor()),
            fabric: fabric_kind(cells.row.cell(columns.fabric)),
        })
    }
}

/// "8x H100" is 8 of "H100".
fn split_count(cell: &str) -> (Option<Dec>, &str) {
    let counted = |(count, name): (&str, _)| Some((Some(count.trim().parse::<u32>().ok()?.into()), str::trim(name)));
    cell.split_once(['x', 'X', '×']).and_then(counted).unwrap_or((None, cell))
}
