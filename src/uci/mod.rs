//! The UCI engine.

pub(crate) mod command;
mod control;
mod go;
pub(crate) mod listener;
mod options;
mod output;
