//! Reading a cloud bill: where the money went, and the work that it paid for.
//!
//! Each format turns a row into a `LineItem`, and the provider's `Rules` say what `Goods` it paid for. The `Tally` sorts and adds the lines, and holds nothing that grows with them.

mod blocks;
mod caveats;
mod cells;
mod file;
mod formats;
mod goods;
mod line_item;
mod memo;
mod period;
mod result;
mod rules;
mod scenario;
mod spend;
mod summary;
mod tally;
mod unit;

use std::io::Read;

pub use super::bill_header::BillFormat;
pub use result::{Bill, BillCategory, BillLine, BillMachine, BillPlan, GpuHourCost};

use super::archive::for_each_table;
use super::stream::Stream;
use super::time::DateOrder;
use crate::catalog::Catalog;
use crate::choice::apply;
use crate::issue::{Code, Result, refuse};
use crate::reflect::{Draft, input};
use crate::units::Months;

/// The options of `readBill`.
#[apply(input)]
pub struct BillOptions {
    /// Whether dates have the day or the month first. Needed only where the first rows can be read both ways.
    pub date_order: Option<DateOrder>,
    /// The horizon of the bill's scenario, in months of 730 hours at the bill's rate of use. The default is the bill's
    /// own period.
    pub months: Option<Months>,
}

/// Reads a cloud bill: FOCUS 1.x, AWS CUR, Azure cost details, GCP's export or OCI's cost report, as CSV, gzip or ZIP. `parts` are the files of
/// one export.
///
/// # Errors
///
/// When a file is none of those, is damaged, or passes a limit, and when the parts or their currencies do not belong
/// together.
///
/// ```
/// let file = "ChargePeriodStart,ChargePeriodEnd,ChargeCategory,ChargeDescription,ConsumedQuantity,ConsumedUnit,BilledCost,EffectiveCost
/// 2026-09-01T00:00Z,2026-09-01T02:00Z,Usage,On Demand Linux p5.48xlarge,2,Hours,110.08,110.08";
/// let bill = gpucost::import::read_bill([file.as_bytes()], &gpucost::import::BillOptions::new())?;
/// assert_eq!(bill.hourly_gpus, [8.into(), 8.into()]);
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn read_bill(parts: impl IntoIterator<Item = impl Read>, options: &BillOptions) -> Result<Bill> {
    Catalog::built_in().read_bill(parts, options)
}

impl Catalog {
    /// [`read_bill`], with the accelerators and term rates of another catalog.
    ///
    /// # Errors
    ///
    /// As for [`read_bill`].
    pub fn read_bill(&self, parts: impl IntoIterator<Item = impl Read>, options: &BillOptions) -> Result<Bill> {
        read(parts.into_iter().collect(), Draft::of(options), self)
    }
}

pub(crate) fn read(parts: Vec<impl Read>, options: Draft<BillOptions>, catalog: &Catalog) -> Result<Bill> {
    let options = options.settled()?;
    let (mut tally, mut earlier, count) = (tally::Tally::new(), Vec::new(), parts.len());
    for (index, part) in parts.into_iter().enumerate() {
        let mut read_table =
            |table: Stream| file::read(table, options.date_order, &earlier, &mut tally).map(|part| earlier.push(part));
        for_each_table(part, &mut read_table).map_err(|mut error| {
            for issue in error.issues.iter_mut().filter(|_| count > 1) {
                issue.message = format!("file {} of {count}: {}", index + 1, issue.message);
            }
            error
        })?;
    }
    let Some(first) = earlier.first() else { refuse!("", Code::Missing, "give at least one file") };
    summary::of(first.format, tally, &options, catalog)
}
