//! The exports that are known, each with its columns.

mod aws;
mod azure;
mod focus;
mod gcp;
mod oci;

use super::BillFormat;
use super::cells::{Cells, Column};
use super::line_item::LineItem;
use crate::ingest::sheet::column_key;
use crate::issue::Result;

/// The columns that every format has.
pub(super) struct CommonColumns {
    pub start: Column,
    /// Absent where each row is a day.
    pub end: Column,
    pub currency: Column,
    /// The billing period's start, or its name.
    pub period: Column,
    pub period_end: Column,
    pub cost: Column,
    pub quantity: Column,
}

pub(super) trait Export {
    fn common(&self) -> CommonColumns;

    fn line<'a>(&self, cells: &Cells<'a>) -> Result<LineItem<'a>>;
}

/// A struct of columns, each with its keys in order of preference.
macro_rules! columns {
    ($name:ident { $($field:ident: $keys:literal,)* }) => {
        pub(super) struct $name {
            $($field: $crate::ingest::bill::cells::Column,)*
        }

        impl $name {
            pub fn new(keys: &[String]) -> Self {
                Self { $($field: $crate::ingest::sheet::find_column(keys, $keys),)* }
            }
        }
    };
}
use columns;

pub(super) fn export(format: BillFormat, names: &[String]) -> Box<dyn Export> {
    let in_english = |name: &String| column_key(name.rsplit_once('(').map_or(name, |(_, english)| english));
    let keys: Vec<String> = names.iter().map(in_english).collect();
    match format {
        BillFormat::Focus => Box::new(focus::Focus::new(&keys)),
        BillFormat::AwsCur => Box::new(aws::Cur::new(&keys)),
        BillFormat::Azure => Box::new(azure::CostDetails::new(&keys)),
        BillFormat::Oci => Box::new(oci::CostReport::new(&keys)),
        BillFormat::Gcp => Box::new(gcp::BigQuery::new(&keys)),
    }
}
