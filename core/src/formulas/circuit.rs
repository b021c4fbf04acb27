//! The power that a circuit delivers.

use rust_decimal::Decimal;

use crate::choice::apply;
use crate::document::Circuit;
use crate::issue::{Code, Issues, Path, Result, report};
use crate::record::{Draft, output};
use crate::units::{Dec, Stated};

/// The power of one circuit, at a power factor of 1.
#[apply(output)]
pub struct CircuitPower {
    /// In kW.
    pub rated: Decimal,
    /// In kW.
    pub usable: Decimal,
}

/// The rated and usable power of a circuit.
///
/// ```
/// let circuit = gpucost::Circuit::new().volts(208).amps(20);
/// assert_eq!(gpucost::circuit_power(&circuit)?.usable.to_string(), "3.328");
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn circuit_power(circuit: &Circuit) -> Result<CircuitPower> {
    run(Draft::of(circuit))
}

pub(crate) fn run(draft: Draft<Circuit>) -> Result<CircuitPower> {
    let circuit: Circuit = draft.settled()?;
    let mut issues = Issues::default();
    circuit.check(&Path::ROOT, &mut issues);
    issues.finish()?;
    Ok(CircuitPower {
        rated: super::within_limit(circuit.rated_kw().significant(12))?,
        usable: circuit.usable_kw().figure(),
    })
}

const ROOT_OF_THREE: Dec = Dec::scaled(1_732_050_807_568_877, 15);

impl Circuit {
    pub(crate) fn check(&self, at: &Path, issues: &mut Issues) {
        if self.phases.value().is_defined() && !matches!(self.phases.count_or(1), 1 | 3) {
            report!(issues, at.key("phases"), Code::OutOfRange, "must be 1 or 3");
        }
        if self.usable_share.value().is_zero() {
            report!(issues, at.key("usableShare"), Code::OutOfRange, "must be above zero");
        }
    }

    fn rated_kw(&self) -> Dec {
        let phases = match (self.phases.count_or(1), self.line_to_neutral) {
            (1, _) => Dec::ONE,
            (_, Some(true)) => Dec::int(3),
            _ => ROOT_OF_THREE,
        };
        self.volts.value() * self.amps.value() * phases / Dec::int(1000)
    }

    pub(crate) fn usable_kw(&self) -> Dec {
        self.rated_kw() * self.usable_share.value()
    }

    /// How many are billed to feed one rack that draws `kw`.
    pub(crate) fn count_for(&self, kw: Dec) -> Dec {
        (kw / self.usable_kw()).ceil() * Dec::int(1 + u64::from(self.redundant == Some(true)))
    }
}
