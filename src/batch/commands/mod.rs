//! A file for each command, with its options, its defaults and its work.

mod combination;
pub(crate) mod compare_weights;
pub(crate) mod compose;
pub(crate) mod contributions;
mod effects;
pub(crate) mod explain;
pub(crate) mod fit;
pub(crate) mod forerunners;
pub(crate) mod improve;
mod intention;
pub(crate) mod mine;
mod pattern_search;
mod played_game;
pub(crate) mod rank;
pub(crate) mod score;
mod settings;
mod sifting;
pub(crate) mod similar;
pub(crate) mod solve;
pub(crate) mod training_set;
pub(crate) mod try_motif;
mod walks;
