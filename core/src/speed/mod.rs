//! How fast work runs: the training model by version, and goodput.

mod coefficients;
mod goodput;
mod inputs;
mod layout;
mod step;

pub use coefficients::Coefficients;
pub(crate) use goodput::{Cause, NEVER_FINISHES, Risk};
pub(crate) use inputs::{Chip, Details, Link, Observed, Timed, Training};
pub use inputs::{FabricKind, Family, Precision, Strategy};
pub(crate) use layout::{Cluster, Layout};
pub(crate) use step::{Caveat, Novelty};

use crate::quantity::Units;

pub(crate) const USUAL_GPUS_PER_NODE: Units = Units::int(8);

/// A resolved scenario names the version that it was made with, so a version's figures never change.
#[derive(Clone, Copy)]
pub(crate) enum SpeedModel {
    One,
}

impl SpeedModel {
    pub const NEWEST: SpeedModel = SpeedModel::One;

    pub fn of_version(version: usize) -> Option<SpeedModel> {
        (version == 1).then_some(SpeedModel::One)
    }

    pub fn version(self) -> usize {
        match self {
            SpeedModel::One => 1,
        }
    }

    pub fn coefficients(self) -> &'static Coefficients {
        match self {
            SpeedModel::One => &Coefficients::MODEL_1,
        }
    }
}
