//! Motifs written in Rhai. `hooks` runs a script as a motif, `view` is the chess that it sees, and
//! `sandbox` sets its limits.

pub(super) mod hooks;
mod sandbox;
mod sorting;
mod view;
