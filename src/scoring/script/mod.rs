//! Motifs and questions written in Rhai.
//!
//! `hooks` runs a script as a motif, and `condition` an expression as a filter. `program` compiles
//! and calls either, within the limits of `sandbox`. `view` is the chess that they see.

mod about;
mod closures;
pub(super) mod condition;
mod current;
mod errors;
mod finding;
pub(super) mod hooks;
mod program;
mod sandbox;
mod sorting;
mod spelling;
mod view;
