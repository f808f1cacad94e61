//! Spreads records over threads, counts what becomes of them, and ranks the results.

pub(crate) mod context;
pub(crate) mod notice;
pub(crate) mod parallel;
pub(crate) mod ranking;
pub(crate) mod record_log;
pub(crate) mod run;
mod shards;
pub(crate) mod tally;
