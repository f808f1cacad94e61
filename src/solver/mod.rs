//! A task in, a solution out. Nothing here knows of beauty.

pub(crate) mod analysis;
mod bits;
pub(crate) mod board;
mod budget;
mod cpu;
mod crew;
pub(crate) mod endings;
mod first_moves;
mod forced_play;
pub(crate) mod guide;
mod help_play;
mod index;
mod mate_in_one;
mod mate_in_two;
pub(crate) mod means;
mod moves;
mod ordering;
pub(crate) mod proof;
mod proof_number;
pub(crate) mod prover;
mod rules;
mod search;
pub(crate) mod sharing;
mod sieve;
pub(crate) mod solution;
mod table;
pub(crate) mod tree;
