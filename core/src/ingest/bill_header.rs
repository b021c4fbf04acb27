//! Tells a cloud bill from any other table, and one export from another, by its header.

use super::sheet::{Sheet, find_column};
use crate::choice::{apply, choice};

/// The export format of a cloud bill, as detected from its header.
#[apply(choice)]
pub enum BillFormat {
    Focus = "focus",
    /// AWS's Cost and Usage Report, legacy or 2.0.
    AwsCur = "aws-cur",
    Azure = "azure-cost-details",
    Gcp = "gcp-export",
    Oci = "oci-cost-report",
}

/// The table and its format, if the text starts as a bill does.
pub(crate) fn find(text: &str) -> Option<(Sheet<'_>, BillFormat)> {
    let sheet = Sheet::find(text, &|keys| format_of(keys).is_some())?;
    let format = format_of(&sheet.keys)?;
    Some((sheet, format))
}

fn format_of(keys: &[String]) -> Option<BillFormat> {
    let has = |wanted: &str| find_column(keys, wanted).is_some();
    // A translated name ends with the English one.
    let has_azure = |wanted: &str| keys.iter().any(|key| key.ends_with(wanted));
    if has("billedcost effectivecost") && has("chargeperiodstart") {
        Some(BillFormat::Focus)
    } else if has("lineitemunblendedcost lineitemnetunblendedcost") {
        Some(BillFormat::AwsCur)
    } else if has("cost") && has("usagestarttime") && has("skudescription") {
        Some(BillFormat::Gcp)
    } else if has("costmycost") {
        Some(BillFormat::Oci)
    } else {
        (has_azure("metercategory") && ["quantity", "cost", "costinbillingcurrency"].into_iter().any(has_azure))
            .then_some(BillFormat::Azure)
    }
}
