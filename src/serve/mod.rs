//! The workbench: a server on this machine alone, and its page.

#[cfg(feature = "banqi")]
mod banqi;
mod fields;
mod page;
mod search;
pub mod server;
