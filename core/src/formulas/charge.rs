//! A charge: a quantity times a tariff.

use crate::choice::{apply, choice};
use crate::document::Charge;
use crate::issue::{Code, Issues, Path, report};
use crate::record::{Items, Record, at_most_one};
use crate::units::{Dec, Dimension, Figure, Mark, Measure, Stated};

/// What gives a charge its quantity.
#[apply(choice)]
pub enum Driver {
    Once = "once",
    Month = "month",
    Year = "year",
    /// Clock hours.
    Hour = "hour",
    /// Once, as nodes are added.
    Node = "node",
    NodeMonth = "node-month",
    /// Billed hours, or busy ones when owned.
    NodeHour = "node-hour",
    Gpu = "gpu",
    GpuHour = "gpu-hour",
    Rack = "rack",
    RackMonth = "rack-month",
    /// Peak power.
    Kw = "kw",
    KwMonth = "kw-month",
    /// Energy drawn, times the PUE.
    Kwh = "kwh",
    /// Egress.
    Gb = "gb",
    /// Storage.
    GbMonth = "gb-month",
    /// Power circuits, counting both feeds of a pair.
    Circuit = "circuit",
    CircuitMonth = "circuit-month",
    /// Bandwidth at the 95th percentile.
    MbpsMonth = "mbps-month",
}

/// What a share is taken of.
#[apply(choice)]
pub enum Base {
    Hardware = "hardware",
    Compute = "compute",
    /// The month's other lines, but for hardware, financing, resale, porting and other shares of the bill.
    Bill = "bill",
}

/// How tiers apply.
#[apply(choice)]
pub enum TierMode {
    /// Each band prices the units within it.
    Graduated = "graduated",
    /// The band reached prices every unit.
    Volume = "volume",
}

/// When a charge applies.
#[apply(choice)]
pub enum Condition {
    MultiNode = "multi-node",
    AirCooled = "air-cooled",
    LiquidCooled = "liquid-cooled",
}

/// Traffic of a training run that a charge per GB can count in place of egress.
#[apply(choice)]
pub enum Traffic {
    /// The workload's `dataset`, read once an epoch and again after each interruption.
    Dataset = "dataset",
    /// Gradients between the option's `zones`.
    Gradients = "gradients",
}

impl Driver {
    /// Charged as things are added, not month by month.
    pub(crate) fn is_one_time(self) -> bool {
        matches!(self, Driver::Once | Driver::Node | Driver::Gpu | Driver::Rack | Driver::Kw | Driver::Circuit)
    }

    /// Counts what flows during a month, where the others count what is held.
    pub(crate) fn is_metered(self) -> bool {
        matches!(self, Driver::Hour | Driver::NodeHour | Driver::GpuHour | Driver::Kwh | Driver::Gb)
    }

    pub(crate) fn needs_power(self) -> bool {
        matches!(self, Driver::Kw | Driver::KwMonth | Driver::Kwh | Driver::Circuit | Driver::CircuitMonth)
    }

    /// What a quantity typed with a unit must measure.
    fn dimension(self) -> Dimension {
        match self {
            Driver::Hour | Driver::NodeHour | Driver::GpuHour => Dimension::Time,
            Driver::Kw | Driver::KwMonth => Dimension::Power,
            Driver::Kwh => Dimension::Energy,
            Driver::Gb | Driver::GbMonth => Dimension::Size,
            Driver::MbpsMonth => Dimension::Bandwidth,
            _ => Dimension::Number,
        }
    }
}

/// The first category that has one of the words of the charge's name, in the singular.
const CATEGORY_WORDS: &[(&str, &str)] = &[
    (
        "staff",
        "staff staffing engineer engineering admin administration administrator sysadmin operations hands personnel salary salaries labor labour managed",
    ),
    ("maintenance", "maintenance warranty warranties spare"),
    ("software", "software licence license licensing"),
    ("egress", "egress"),
    ("power", "power electric electrical electricity energy"),
    (
        "network",
        "network networking fabric infiniband switch switches connect connection connectivity interconnect crossconnect bandwidth transit gateway",
    ),
    ("storage", "storage checkpoint checkpointing disk volume"),
    ("facility", "colo colocation colocated rack racking rackspace space cooling hosting cabinet facility facilities"),
    ("support", "support"),
];

impl Charge {
    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn driver(&self) -> Driver {
        self.per.unwrap_or(Driver::Month)
    }

    /// The driver, where it is what gives the quantity.
    pub(crate) fn counts(&self) -> Option<Driver> {
        self.per.filter(|_| self.quantity.is_none() && self.of.is_none())
    }

    /// Prices the workload's own egress or storage.
    pub(crate) fn counts_workload(&self, driver: Driver) -> bool {
        self.counts() == Some(driver) && self.traffic.is_none() && self.checkpoints.is_none()
    }

    pub(crate) fn repeats_on_nodes(&self) -> bool {
        self.times.is_some_and(|times| times.0.mark == Mark::Nodes)
    }

    /// Whether twice the use costs twice as much more.
    pub(crate) fn is_linear(&self) -> bool {
        self.tiers.is_none() && self.included.is_none() && self.minimum.is_none()
    }

    pub(crate) fn is_equipment(&self) -> bool {
        matches!(self.group(), "hardware" | "network" | "storage" | "power")
    }

    pub(crate) fn group(&self) -> &str {
        let name = self.title().to_ascii_lowercase();
        let has = |word: &str| {
            name.split(|c: char| !c.is_alphabetic()).any(|own| own == word || own.strip_suffix('s') == Some(word))
        };
        let named = CATEGORY_WORDS.iter().find(|(_, words)| words.split_ascii_whitespace().any(has));
        self.category.as_deref().unwrap_or(match (self.driver(), named) {
            (Driver::Kwh, _) => "power",
            (Driver::GbMonth, _) => "storage",
            (Driver::Gb, _) if self.counts_workload(Driver::Gb) => "egress",
            (_, Some((category, _))) => category,
            (Driver::Gb | Driver::MbpsMonth, _) => "network",
            (Driver::Rack | Driver::RackMonth, _) => "facility",
            (driver, _) if driver.needs_power() => "facility",
            _ => "other",
        })
    }

    /// Checks what no single key can show, and drops the units that its quantities were typed in.
    pub(crate) fn check(&mut self, at: &Path, issues: &mut Issues) {
        if self.based_on.is_some() {
            return;
        }
        let (price, others): (_, &[&str]) = match self.of {
            Some(_) => ("share", &["amount", "included", "quantity"]),
            None => ("amount", &["share"]),
        };
        let record: &mut dyn Record = self;
        for key in others.iter().filter(|key| record.has(key)) {
            report!(
                issues,
                at.key(key),
                Code::NotApplicable,
                "\"share\" goes with \"of\", and \"amount\" with \"per\" alone"
            );
        }
        if !at_most_one(self, &[price, "tiers"], at, issues) {
            report!(issues, at.key(price), Code::Missing, "give \"{price}\" or \"tiers\"");
        }
        at_most_one(self, &["quantity", "traffic", "checkpoints"], at, issues);
        match (self.of, self.per) {
            (None, None) => report!(
                issues,
                at.key("per"),
                Code::Missing,
                "say what it is charged \"per\", or what it is a share \"of\""
            ),
            (Some(Base::Hardware), None) => {
                report!(issues, at.key("per"), Code::Missing, "a share of hardware needs \"per\": once or year")
            }
            (Some(Base::Hardware), Some(Driver::Once | Driver::Year)) | (None, _) | (_, None) => {}
            _ => report!(
                issues,
                at.key("per"),
                Code::NotApplicable,
                "only a share of hardware takes \"per\", which is once or year"
            ),
        }
        for (is_stated, key, driver) in [
            (self.traffic.is_some(), "traffic", Driver::Gb),
            (self.checkpoints.is_some(), "checkpoints", Driver::GbMonth),
        ] {
            if is_stated && self.per != Some(driver) {
                report!(issues, at.key(key), Code::NotApplicable, "needs \"per\": \"{}\"", driver.as_str());
            }
        }
        if self.checkpoints.as_ref().is_some_and(|checkpoints| checkpoints.every.value().is_zero()) {
            report!(issues, at.key("checkpoints").key("every"), Code::OutOfRange, "must be above zero");
        }
        if self.to_month.value() < self.from_month.value() {
            report!(issues, at.key("toMonth"), Code::OutOfRange, "must not be before fromMonth");
        }
        let dimension = if self.of.is_some() { Dimension::Money } else { self.driver().dimension() };
        drop_unit(&mut self.included, dimension, &at.key("included"), issues);
        drop_unit(&mut self.quantity, dimension, &at.key("quantity"), issues);
        self.check_tiers(price, dimension, &at.key("tiers"), issues);
    }

    fn check_tiers(&mut self, price: &str, dimension: Dimension, at: &Path, issues: &mut Issues) {
        let count = self.tiers.items().len();
        if self.tiers.is_some() && count == 0 {
            report!(issues, at, Code::Missing, "give at least one tier");
        }
        let mut start = Dec::ZERO;
        for (index, tier) in self.tiers.items_mut().iter_mut().enumerate() {
            let at = at.index(index);
            drop_unit(&mut tier.up_to, dimension, &at.key("upTo"), issues);
            let record: &mut dyn Record = tier;
            if !record.has(price) {
                report!(issues, at.key(price), Code::Missing, "\"{price}\" is required");
            }
            at_most_one(tier, &["amount", "share"], &at, issues);
            if tier.up_to.value() <= start {
                report!(issues, at.key("upTo"), Code::OutOfRange, "must be above the end of the tier before, {start}");
            } else if tier.up_to.is_none() && index + 1 < count {
                report!(issues, at.key("upTo"), Code::Missing, "only the last tier may leave out \"upTo\"");
            }
            start = tier.up_to.value();
        }
    }
}

fn drop_unit(measure: &mut Option<Measure>, wanted: Dimension, at: &Path, issues: &mut Issues) {
    let Some(Measure(figure)) = measure else { return };
    match figure.mark {
        Mark::None => {}
        Mark::Currency(_) if wanted == Dimension::Money => {}
        Mark::Unit(dimension) if dimension == wanted => {
            // Bandwidth is held in Gbps, and billed in Mbps.
            let factor = Dec::int(if wanted == Dimension::Bandwidth { 1000 } else { 1 });
            *figure = Figure::plain((figure.value * factor).trimmed());
        }
        _ => report!(issues, at, Code::InvalidValue, "its unit does not suit what this charge counts"),
    }
}
