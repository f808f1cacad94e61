//! The workbench: a server on this machine alone, and its page.

mod fields;
mod page;
mod search;
pub mod server;
