//! How fast a training job runs on a cluster.

mod coefficients;
mod inputs;
mod layout;
mod step;

pub use coefficients::Coefficients;
pub use inputs::{FabricKind, Family, Precision, Strategy};
pub(crate) use layout::{Cluster, Layout};

/// Rises when the model or its coefficients change. A resolved scenario names the version that it was made with.
pub(crate) const MODEL_VERSION: u32 = 1;
