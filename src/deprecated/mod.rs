//! The names of earlier releases, as aliases and adapters over today's API.
//!
//! Nothing else in the crate uses them. Each submodule is re-exported, hidden from the
//! documentation, where its items used to be.

#![allow(deprecated)]

#[cfg(feature = "banqi")]
pub mod banqi;
pub mod player;
pub mod root;
mod solution;
