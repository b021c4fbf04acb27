//! What `readBill` returns.

use rust_decimal::Decimal;

use super::BillFormat;
use crate::choice::{apply, choice};
use crate::document::Scenario;
use crate::issue::Issue;
use crate::reflect::output;

/// A category of spending in a cloud bill.
#[apply(choice)]
pub enum BillCategory {
    GpuCompute = "gpuCompute",
    /// GPUs under SageMaker, Azure Machine Learning or Vertex AI.
    ManagedGpu = "managedGpu",
    /// Reservations, savings plans and capacity that were paid for and not used.
    IdleCommitment = "idleCommitment",
    /// Invoiced fees of reservations and savings plans. The effective cost counts them under the usage they cover.
    Commitments = "commitments",
    OtherCompute = "otherCompute",
    Storage = "storage",
    InternetEgress = "internetEgress",
    CrossZone = "crossZone",
    CrossRegion = "crossRegion",
    Nat = "nat",
    Support = "support",
    Other = "other",
    /// Discounts that the bill lists as rows of their own.
    Discounts = "discounts",
    /// Credits, refunds, and corrections of earlier bills.
    Credits = "credits",
    Tax = "tax",
}

/// The pricing plan under which a machine was billed.
#[apply(choice)]
pub enum BillPlan {
    OnDemand = "on-demand",
    Spot = "spot",
    Reserved = "reserved",
    SavingsPlan = "savings-plan",
    CapacityBlock = "capacity-block",
    /// Through a managed service, with its markup.
    Managed = "managed",
}

/// The cost of one category of spending in a cloud bill.
#[apply(output)]
pub struct BillLine {
    /// The category of spending, such as GPU compute or storage.
    pub category: BillCategory,
    /// The category's effective (amortized) cost in the bill's currency, or its billed cost where that is unknown.
    pub total: Decimal,
    /// The category's invoiced cost, in the bill's currency. Null where the export does not give it.
    pub billed: Option<Decimal>,
}

/// The use and cost of one GPU instance type under one pricing plan.
#[apply(output)]
pub struct BillMachine {
    /// The provider's name for the instance type, or the accelerator's where GPUs are billed separately.
    pub instance: String,
    /// The pricing plan under which these hours were billed.
    pub plan: BillPlan,
    /// The id of the machine's accelerator. Null where it is unknown.
    pub accelerator: Option<String>,
    /// The number of GPUs in one machine. Null where it is unknown.
    pub gpus: Option<Decimal>,
    /// The billed use, in machine-hours.
    pub hours: Decimal,
    /// The machines' effective (amortized) cost in the bill's currency, or their billed cost where that is unknown.
    pub cost: Decimal,
    /// The cost per GPU-hour, in the bill's currency. Null where the GPUs, hours or full cost are unknown.
    pub per_gpu_hour: Option<Decimal>,
}

/// The mean cost of a GPU-hour over all types of GPU in a bill, in the bill's currency.
#[apply(output)]
pub struct GpuHourCost {
    /// The cost per GPU-hour of the GPU machines alone.
    pub compute: Decimal,
    /// The cost per GPU-hour of the GPU machines and the unused commitments.
    pub with_idle: Decimal,
    /// The cost per GPU-hour of the whole bill, before tax and credits.
    pub all_in: Decimal,
}

/// A cloud bill's costs by category and machine, and the GPU use that they paid for.
#[apply(output)]
pub struct Bill {
    /// The detected export format of the bill.
    pub format: BillFormat,
    /// The ISO 4217 code of the bill's currency. Null where no row names one.
    pub currency: Option<String>,
    /// The start of the first hour with any usage, in ISO 8601 and UTC.
    pub from: String,
    /// The end of the last hour with any usage, in ISO 8601 and UTC.
    pub to: String,
    /// The number of rows read from all of the bill's files.
    pub rows: u32,
    /// The invoiced total, in the bill's currency. Null where the export does not give it.
    pub billed: Option<Decimal>,
    /// The amortized total in the bill's currency, with prepayments spread over the usage that they cover. Null where
    /// the export does not give it.
    pub effective: Option<Decimal>,
    /// The cost of each category. The totals add up to `effective`, or to `billed` where `effective` is null.
    pub categories: Vec<BillLine>,
    /// The GPU-hours used, over all types of GPU.
    pub gpu_hours: Decimal,
    /// The cost of the GPU machines, including managed services, in the bill's currency.
    pub gpu_cost: Decimal,
    /// The cost of commitments that were paid for and not used, in the bill's currency.
    pub idle_commitment: Decimal,
    /// The mean cost of a GPU-hour. Null with no GPU-hours, or where the bill lacks the cost of some.
    pub per_gpu_hour: Option<GpuHourCost>,
    /// The use and cost of each GPU instance type and pricing plan, the most expensive first.
    pub machines: Vec<BillMachine>,
    /// The mean number of GPUs of all types in use in each hour between `from` and `to`.
    pub hourly_gpus: Vec<Decimal>,
    /// A scenario for `compare` with the bill's workload, whose first option is "as billed". Null with no GPU-hours, or
    /// where the cost of committed GPUs is unknown.
    pub scenario: Option<Scenario>,
    /// Warnings about what the export leaves out, and what was assumed in its place.
    pub warnings: Vec<Issue>,
}
