//! Motifs written in Rhai.

pub(super) mod hooks;
mod sandbox;
mod view;
