//! Solves and scores one record.

pub(crate) mod answering;
pub(crate) mod condition;
mod legality;
mod live_report;
pub(crate) mod open_play;
pub(crate) mod question;
mod tree_builder;
