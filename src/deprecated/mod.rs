//! The names of earlier releases, as aliases and adapters over today's API.
//!
//! Each is re-exported, hidden from the documentation, where it used to be. The only other code
//! that knows of them is the coach, which must still send `Event::Report`.

#![allow(deprecated)]

#[cfg(feature = "banqi")]
pub mod banqi;
mod job;
mod notice;
pub mod outcome;
pub mod player;
#[cfg(feature = "cli")]
mod request;
pub mod root;
mod settings;
mod solution;
