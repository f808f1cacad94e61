//! The UCI engine.

pub(crate) mod command;
mod control;
pub(crate) mod listener;
mod options;
mod play;
mod voice;
