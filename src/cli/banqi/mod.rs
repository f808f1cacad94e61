//! `krasa banqi`: Chinese dark chess at the command line.

pub mod arguments;
pub mod commands;
mod draw_limit;
mod lines;
mod mgtp;
mod mgtp_notation;
mod picture;
mod play;
mod uci;
