//! The built-in motifs. They use the library's public API alone.

mod classic;
mod combination;
mod help;
mod problemist;
mod study;
mod tactics;
