//! The workbench: a server on this machine alone, and its page.

mod page;
mod request;
mod search;
pub mod server;
