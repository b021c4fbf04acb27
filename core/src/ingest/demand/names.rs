//! What the name of a column or a series says about its numbers.

use super::DemandUnit;

/// A message lists this many names.
const MOST_LISTED: usize = 12;

const OTHER_MEASURES: [(&str, &str); 7] = [
    ("power", "power watt watts w kw kwh wh energy"),
    ("money", "cost costs price spend spent usd eur gbp dollars $ € £"),
    ("memory", "mem memory gpumem vram ram fb bytes mb mib gb gib tb"),
    ("a temperature or a clock", "temp temperature celsius clock mhz"),
    ("a time", "seconds secs minutes mins ms duration latency year month week weekday"),
    ("a fraction", "ratio fraction prof milli"),
    (IDENTIFIER, "id ids gpuid index idx uuid"),
];
pub(super) const IDENTIFIER: &str = "an identifier";
const OTHER_THINGS: &str = "cpu cpus vcpus cores jobs nodes pods users requests tokens";
const NOT_IN_USE: &str = "idle free unused unallocated available avail capacity allocatable installed quota pending queue queued waiting down drain drained offline";
const PLAIN_COUNT: &str = "gpu gpus ngpus count num number n of in use used inuse allocated alloc active busy";
/// Columns that differ in these show the same GPUs in different ways.
const VIEWS: [&str; 8] = [
    "min minimum",
    "max maximum peak",
    "avg mean average",
    "median p50",
    "p90 p95 p99",
    "requested req",
    "used use busy active",
    "allocated alloc",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// GPUs, for all that the name says.
    Plain,
    GpuHours,
    Percent,
    Other(&'static str),
}

impl Measure {
    pub fn unit(self) -> Option<DemandUnit> {
        match self {
            Measure::Plain => Some(DemandUnit::Gpus),
            Measure::GpuHours => Some(DemandUnit::GpuHours),
            Measure::Percent => Some(DemandUnit::Percent),
            Measure::Other(_) => None,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Measure::Plain => "GPUs",
            Measure::GpuHours => "GPU-hours",
            Measure::Percent => "a percentage",
            Measure::Other(what) => what,
        }
    }
}

/// A name's words, in lower case.
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Words {
        let mut spaced = String::new();
        let mut previous = ' ';
        for c in name.replace("GPUs", " gpus ").replace("GPU", " gpu ").replace("iB", "ib").replace("kW", "kw").chars()
        {
            match c {
                '%' | '$' | '€' | '£' => spaced.extend([' ', c, ' ']),
                _ if c.is_uppercase() && previous.is_lowercase() => spaced.extend([' ', c]),
                _ => spaced.push(if c.is_alphanumeric() { c } else { ' ' }),
            }
            previous = c;
        }
        Words(spaced.split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|word| is_among(word, wanted))
    }

    fn has_pair(&self, first: &str, second: &str) -> bool {
        self.0.iter().zip(self.0.iter().skip(1)).any(|(one, next)| is_among(one, first) && is_among(next, second))
    }

    /// "h100" is in "nvidia_h100_80gb", and "a10" is not in "a100".
    pub fn includes(&self, other: &Words) -> bool {
        !other.0.is_empty() && other.0.iter().all(|word| self.0.contains(word))
    }

    /// As "GPUs in use", which names no team, type or other part of the whole.
    pub fn is_plain_count(&self) -> bool {
        self.has("gpu gpus ngpus use used inuse allocated") && self.0.iter().all(|word| is_among(word, PLAIN_COUNT))
    }

    /// As "GPU 3" or "gpu3".
    pub fn is_one_gpu(&self) -> bool {
        let is_index = |word: &str| word.parse::<u8>().is_ok();
        let is_followed = self.0.iter().zip(self.0.iter().skip(1)).any(|(one, next)| one == "gpu" && is_index(next));
        is_followed || self.0.iter().any(|word| word.strip_prefix("gpu").is_some_and(is_index))
    }

    pub fn is_total(&self) -> bool {
        self.has("total totals totalgpus all overall") || self.0 == ["sum"]
    }

    pub fn view(&self) -> Option<usize> {
        VIEWS.iter().position(|view| self.has(view))
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Labels in braces say whose numbers they are, and only the rest what they measure.
pub(super) fn measure(name: &str) -> Measure {
    let mut words = Words::of(name.split('{').next().unwrap_or_default());
    // The "GB" of "A100 80 GB" is part of the type's name.
    words.0.dedup_by(|word, before| word == "gb" && before.parse::<u16>().is_ok());
    let is_hours = words.has("hours hrs gpuh gpuhours gpuhrs") || words.has_pair("gpu", "hour hr h");
    let is_percent = words.has("% percent percentage pct util gpuutil utilization utilisation occupancy");
    match OTHER_MEASURES.iter().find(|(_, signs)| words.has(signs)) {
        Some((what, _)) => Measure::Other(what),
        None if Words::of(name).has(NOT_IN_USE) => Measure::Other("GPUs that are not in use"),
        None if words.has_pair("per", "node task pod worker replica") || words.has("gpuspernode") => {
            Measure::Other("a part of a job's GPUs")
        }
        None if words.has(OTHER_THINGS) && !words.has("gpus") && !words.has_pair("gpu", "requests") => {
            Measure::Other("a count of something else")
        }
        None if is_hours => Measure::GpuHours,
        None if is_percent => Measure::Percent,
        None => Measure::Plain,
    }
}

pub(super) fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let mut names = names.into_iter();
    let listed: Vec<String> = names.by_ref().take(MOST_LISTED).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}
