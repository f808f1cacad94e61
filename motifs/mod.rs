//! The built-in motifs. They use the library's public API alone.

mod classic;
mod help;
mod problemist;
mod tactics;
