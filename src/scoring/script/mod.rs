//! Motifs and questions written in Rhai.
//!
//! `hooks` runs a script as a motif. `program` compiles and calls it, within the limits of
//! `sandbox`. `view` is the chess that it sees.

mod about;
mod closures;
mod current;
mod errors;
mod finding;
pub(super) mod hooks;
mod program;
mod sandbox;
mod sorting;
mod spelling;
mod view;
