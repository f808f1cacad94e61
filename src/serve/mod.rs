//! The workbench: a server on this machine alone, and its page.

mod page;
mod search;
pub mod server;
