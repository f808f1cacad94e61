//! Holds a setting against its scheme, and finds what is wrong with it.
//!
//! A search does this for every position that it tries, so it works on the solver's own board, and
//! stops once the faults cost more than the search would accept.

mod faults;
mod forced_play;
mod help_play;
mod inspector;
#[cfg(test)]
mod tests;

pub use inspector::{Inspection, Inspector};
