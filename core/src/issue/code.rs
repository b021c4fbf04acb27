//! The stable codes of issues and of reasons. None is ever renamed.
//!
//! The manual lists each code with its doc comment, under the plain comment that opens its group.

use serde::de::{Deserialize, Deserializer, Error};

use crate::choice::{Choice, apply, choice};

/// The kind of an issue.
#[apply(choice)]
pub(crate) enum Code {
    // Errors.
    /// No option meets the constraints that were given to `advise`.
    AllRuledOut = "all-ruled-out",
    /// A value can be read in more than one way, such as a date, a number's separators or a currency sign.
    Ambiguous = "ambiguous",
    /// A quantity is larger than the last tier of a tiered price covers.
    BeyondTiers = "beyond-tiers",
    /// The option that was named, or every offer that was tried, cannot run the workload.
    CannotDoTheWork = "cannot-do-the-work",
    /// The facility cannot host the server, because of its cooling or the limits of a rack.
    CannotHost = "cannot-host",
    /// Two parts of the input contradict each other, or only one of them may be given.
    Conflict = "conflict",
    /// The order is larger than the rate card quotes for.
    ContactSales = "contact-sales",
    /// A key, a name or a file is given twice.
    Duplicate = "duplicate",
    /// The text is not valid JSON.
    InvalidJson = "invalid-json",
    /// A value cannot be read as the kind of figure that its key takes, or has the wrong unit.
    InvalidValue = "invalid-value",
    /// The input, or the computation that it asks for, is over one of gpucost's size limits.
    Limit = "limit",
    /// The work does not finish within the scenario's `months`.
    LongerThanHorizon = "longer-than-horizon",
    /// A training run cannot finish before its deadline, or before the next run starts.
    MissesDeadline = "misses-deadline",
    /// The option cannot meet the target for time per output token, or may not meet it.
    MissesLatency = "misses-latency",
    /// A required key, column or value is absent.
    Missing = "missing",
    /// The job is interrupted faster than it can restart and save a checkpoint.
    NeverFinishes = "never-finishes",
    /// An amount is in another currency than the result, and no exchange rate is given for it.
    NoExchangeRate = "no-exchange-rate",
    /// A key or a request has no meaning for this kind of workload, option or plan.
    NotApplicable = "not-applicable",
    /// A number is outside the range that its key allows.
    OutOfRange = "out-of-range",
    /// The term is shorter than the rate card offers.
    TermTooShort = "term-too-short",
    /// The option has fewer nodes than the workload needs.
    TooFewNodes = "too-few-nodes",
    /// A request has more tokens than the model's context holds. As a warning, a log has very long prompts.
    TooLong = "too-long",
    /// The file is damaged, or is not in a format that the function reads.
    UnknownFormat = "unknown-format",
    /// An id is not in the catalog.
    UnknownId = "unknown-id",
    /// An object has a key that gpucost does not know, or a model's config has one that is not modelled.
    UnknownKey = "unknown-key",
    /// A JSON Pointer names no figure of the resolved scenario.
    UnknownPath = "unknown-path",
    /// The catalog lacks the accelerator's memory, memory bandwidth or TFLOPS, so its speed cannot be modelled.
    UnknownSpeed = "unknown-speed",
    /// A word is not among those that its key allows.
    UnknownValue = "unknown-value",
    /// The input was written for a newer release of gpucost.
    UnknownVersion = "unknown-version",
    /// The parts of a capacity mix cannot meet the peak demand.
    UnmetDemand = "unmet-demand",
    /// A value has the wrong JSON type, such as a list in place of an object.
    WrongType = "wrong-type",
    // Warnings about a result.
    /// The modelled speed is that of well-tuned software, and a real deployment may be much slower.
    AssumesTunedSoftware = "assumes-tuned-software",
    /// A contract or running costs are charged during the lead time, before the GPUs can be used or sold.
    BilledWhileWaiting = "billed-while-waiting",
    /// A break-even or a price to beat was not computed. The message says why.
    BreakEvenSkipped = "break-even-skipped",
    /// A list of charges replaces the preset's whole list, so some of the preset's charges are not billed.
    ChargesDropped = "charges-dropped",
    /// Communication between GPUs takes a large share of each training step.
    CommunicationBound = "communication-bound",
    /// A cost or a column may be counted twice.
    CountedTwice = "counted-twice",
    /// The plan costs more per hour than the same offer does on demand.
    DearerThanOnDemand = "dearer-than-on-demand",
    /// The model or the training job does not fit in the accelerators' memory.
    DoesNotFit = "does-not-fit",
    /// Demand outgrows the committed capacity, and the excess is priced on demand.
    GrowthSpills = "growth-spills",
    /// A power figure is outside the usual range, and may be in the wrong unit.
    ImplausiblePower = "implausible-power",
    /// A price or an exchange rate is far from the usual. It is also a doubt when the verdict rests on it.
    ImplausiblePrice = "implausible-price",
    /// A value that the file or the model's config does not give was inferred or approximated.
    Inferred = "inferred",
    /// Some jobs need more GPUs than any committed part of the mix has, so they run on demand.
    JobsTooLarge = "jobs-too-large",
    /// Throughput is less certain at a latency target, which is a mean and not a percentile.
    LatencyTarget = "latency-target",
    /// Some rows of a file, or some part of a model, are not counted.
    LeftOut = "left-out",
    /// A charge's gigabytes are per month, so a training run pays only its share of them.
    MonthlyQuantity = "monthly-quantity",
    /// Porting to the other platform never pays back, as the work costs no less afterwards.
    NeverPays = "never-pays",
    /// A charge is billed per Mbps, and no bandwidth is stated.
    NoBandwidth = "no-bandwidth",
    /// Nothing runs the workload during the lead time, so those hours are not priced.
    NoBridge = "no-bridge",
    /// The workload's egress and the option's charges do not match: one is stated without the other.
    NoEgress = "no-egress",
    /// An owned option has no charge for power or colocation.
    NoPower = "no-power",
    /// An owned option has no charge for staff.
    NoStaff = "no-staff",
    /// The workload's storage and the option's charges do not match: one is stated without the other.
    NoStorage = "no-storage",
    /// A figure that affects the price is not stated. The message says what was assumed.
    NotStated = "not-stated",
    /// An API or a request log is for another model than the workload's. It is also a doubt when that API wins.
    OtherModel = "other-model",
    /// The job is unlike the runs that the speed model was fitted to, or a measured speed is far from the model's.
    OutsideMeasuredRange = "outside-measured-range",
    /// Porting to the other platform pays back only after the scenario's last month.
    PaysAfterHorizon = "pays-after-horizon",
    /// A serving rate in your catalog's `inference` section is not used, and the option's rate is modelled.
    PublishedRate = "published-rate",
    /// Jobs or requests arrive faster than the capacity serves them, so they wait in a queue.
    QueueGrows = "queue-grows",
    /// The provider forbids or restricts the resale of a commitment.
    ResaleLimits = "resale-limits",
    /// A part of a capacity mix never gets work, as an earlier part takes all of it.
    UnusedPart = "unused-part",
    // Doubts about a verdict.
    /// Another plausible value of one assumption, or of two together, would change the winner.
    Assumption = "assumption",
    /// The winner's seller may be unable to supply the capacity, as with spot instances.
    CannotSupply = "cannot-supply",
    /// The winner meets the training deadline only if all goes well.
    Deadline = "deadline",
    /// The winner depends on how commitments and hardware are valued at the end of the horizon.
    Horizon = "horizon",
    /// The winner depends on a modelled or assumed speed, which a measured run would settle.
    Speed = "speed",
    /// The winner's lead may come from a cost that the scenario leaves out.
    Unpriced = "unpriced",
    // Differences in a quote.
    /// A figure in the quote differs from the one that the rate card gives.
    Altered = "altered",
    /// The rate card's prices have expired.
    Expired = "expired",
    /// The rate card's prices have not started yet.
    NotYetValid = "not-yet-valid",
    /// The quote's server is not one that is offered, or its figures differ from the catalog's.
    ServerDiffers = "server-differs",
    // Warnings about a file.
    /// The price feed lists an instance type in regions where it may not be available.
    Availability = "availability",
    /// The bill lacks the detail that a figure needs, such as net costs or the hours of a commitment.
    CannotTell = "cannot-tell",
    /// Several columns of a usage file were combined into one series.
    ColumnsAdded = "columns-added",
    /// The price file has prices that conflict, or that are known to be unreliable.
    DoubtfulPrices = "doubtful-prices",
    /// Some prices are estimates, such as a provider's conversions from US dollars.
    EstimatedPrices = "estimated-prices",
    /// The file has no data for part of its period.
    Gap = "gap",
    /// The file has empty cells, or may be cut short.
    Incomplete = "incomplete",
    /// Jobs on MIG slices are counted as fractions of a GPU.
    GpuSlices = "gpu-slices",
    /// A new list price is more than 25% from the catalog's.
    LargeMove = "large-move",
    /// A price has an end date, or a date that cannot be read, so it may no longer hold.
    MayHaveExpired = "may-have-expired",
    /// GPUs of several types were added up, or converted to one type.
    MixedGpuTypes = "mixed-gpu-types",
    /// The price feed has no on-demand price for an instance type.
    NoOnDemandPrice = "no-on-demand-price",
    /// The file covers an unusual period, such as part of a day or several billing periods.
    Period = "period",
    /// A price was read, but the catalog's own price stays in use. The message says why.
    PriceNotUsed = "price-not-used",
    /// Rows outside the requested time window were left out.
    OutsideWindow = "outside-window",
    /// Rows of a price sheet were read as contracts with a term, and not as on-demand prices.
    ReadAsContracts = "read-as-contracts",
    /// Some rows repeat others. The message says whether they count once or twice.
    RepeatedRows = "repeated-rows",
    /// Several rows have the same time, as when clocks go back. The highest reading counts.
    RepeatedTimes = "repeated-times",
    /// Some rows were skipped. The message says why.
    SkippedRows = "skipped-rows",
    /// A spot price is no lower than the on-demand price.
    SpotNotCheaper = "spot-not-cheaper",
    /// Some jobs had not ended when the file was exported, and count until the time in the message.
    StillRunning = "still-running",
    /// An accelerator's name matches no entry of the catalog, or matches several.
    UnknownAccelerator = "unknown-accelerator",
    /// Some jobs ran for less time than from their start to their end. Their GPUs count for the whole span.
    Suspended = "suspended",
    /// Use is low at the start of the file, probably because the export has only the long jobs from before then.
    ThinLeadIn = "thin-lead-in",
    /// The time zone of some times is unknown or was assumed.
    TimeZone = "time-zone",
    /// The type, number or hours of some GPUs in the file are unknown.
    UnknownGpus = "unknown-gpus",
    /// Some rows of a bill match no known service or category, and count as cost but not as usage.
    UnknownRows = "unknown-rows",
    /// Some columns of the file were not read.
    UnreadColumns = "unread-columns",
    /// The largest job needs more GPUs at once than the hourly demand shows, or than the option has.
    WideJob = "wide-job",
}

/// What a reason of `advise` is about.
#[apply(choice)]
pub(crate) enum ReasonCode {
    // Reasons for advice.
    /// An option needs more money at the start than is available.
    Capital = "capital",
    /// The best two choices cost nearly the same, so other factors decide.
    CloseCall = "close-call",
    /// What the constraints cost, as an option that they rule out would be cheaper.
    Constraints = "constraints",
    /// The present value of the recommended option, and its lead over the next.
    Cost = "cost",
    /// The data is already on one side, and moving it has a cost.
    DataLocation = "data-location",
    /// Demand is rising or falling, so the options are sized on its last days.
    DemandTrend = "demand-trend",
    /// The horizon is short, so owning depends on the servers' resale value.
    Horizon = "horizon",
    /// Which option is cheaper if demand halves partway through.
    IfDemandHalves = "if-demand-halves",
    /// The cloud misses the latency limit, or has not been measured against it.
    Latency = "latency",
    /// Each new GPU generation is needed, and owned servers are kept for longer than that.
    NewestHardware = "newest-hardware",
    /// Whether a team or a managed colocation provider would run the servers.
    Operations = "operations",
    /// Demand is predictable, so committed capacity is likely to be used.
    PredictableDemand = "predictable-demand",
    /// How often each option is the cheapest within the stated ranges.
    Risk = "risk",
    /// The cloud spend is large enough for a second cloud to be worth its upkeep.
    SecondCloud = "second-cloud",
    /// The number of nodes that the recommended option holds.
    Size = "size",
    /// The cluster is so small that one failed server stops all the work.
    SmallScale = "small-scale",
    /// The data must stay on your own hardware.
    Sovereignty = "sovereignty",
    /// An option starts later than the GPUs are needed, or its lead time is not stated.
    TimeToFirstGpu = "time-to-first-gpu",
}

/// A fixed word of the crate, such as an issue code. The alias stops serde from trying to borrow it from the input.
pub(crate) type Word = &'static str;

pub(super) fn read_code<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Word, D::Error> {
    read_word(deserializer, &[Code::WORDS])
}

pub(crate) fn read_word<'de, D: Deserializer<'de>>(deserializer: D, known: &[&[Word]]) -> Result<Word, D::Error> {
    let text = String::deserialize(deserializer)?;
    let word = known.iter().copied().flatten().find(|word| **word == text);
    word.copied().ok_or_else(|| Error::custom(format_args!("{text:?} is not known to this release of gpucost")))
}
