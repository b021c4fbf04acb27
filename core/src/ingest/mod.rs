//! Users' files: usage and prices, through one table reader.

pub(crate) mod demand;
#[cfg(feature = "import")]
mod hardware;
pub(crate) mod hourly;
#[cfg(feature = "import")]
pub(crate) mod import;
mod sheet;
#[cfg(feature = "import")]
mod stream;
mod time;
