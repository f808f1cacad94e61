//! `krasa banqi`: Chinese dark chess at the command line.

pub mod arguments;
pub mod commands;
mod lines;
mod mgtp;
mod picture;
mod play;
mod uci;
