//! What a host can watch: the metrics, the health check and the log of refusals.

pub mod endpoint;
pub mod metrics;
pub mod refusals;
