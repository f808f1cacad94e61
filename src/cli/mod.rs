//! The command line: it parses a request, calls the public API, and prints.

pub(crate) mod arguments;
#[cfg(feature = "banqi")]
mod banqi;
mod bench;
pub(crate) mod commands;
mod console;
mod fitting;
pub(crate) mod invocation;
mod motifs;
mod output;
mod records;
mod survey;
mod tables;
mod weights;
