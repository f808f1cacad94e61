//! The command line: it parses a request, calls the public API, and prints.

mod arguments;
#[cfg(feature = "banqi")]
mod banqi;
mod bench;
pub(crate) mod commands;
mod console;
mod fitting;
mod output;
mod records;
pub mod request;
mod settings;
mod tables;
