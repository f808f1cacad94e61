//! Works through records on all cores, in order, in bounded memory.
//!
//! - `results` holds what a command finds out.
//! - `judge` solves and scores one record.
//! - `runner` spreads the records over threads, counts them and ranks the results.
//! - `options` holds the groups of options that several commands share.
//! - `commands` has a file for each command, with its options and its work.

pub(crate) mod commands;
pub(crate) mod judge;
pub(crate) mod options;
pub(crate) mod results;
pub(crate) mod runner;
