//! Reads users' files: usage (`demand`), cloud bills (`bill`), price feeds and sheets (`prices`), serving
//! benchmarks (`benchmark`) and request logs (`requests`).

#[cfg(feature = "import")]
mod archive;
#[cfg(feature = "import")]
pub(crate) mod benchmark;
#[cfg(feature = "import")]
pub(crate) mod bill;
mod bill_header;
mod dates;
pub(crate) mod demand;
#[cfg(feature = "import")]
mod hardware;
pub(crate) mod hourly;
#[cfg(feature = "import")]
pub(crate) mod model;
#[cfg(feature = "import")]
pub(crate) mod prices;
#[cfg(feature = "import")]
pub(crate) mod requests;
mod sheet;
mod skipped;
#[cfg(feature = "import")]
mod stream;
#[cfg(feature = "import")]
mod streamed_rows;
mod time;
#[cfg(feature = "import")]
mod xlsx;
