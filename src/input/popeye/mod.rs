//! Popeye's input language, in English, German and French. Olive writes its options and twins in it too.

mod commands;
mod cutting;
mod options;
mod pieces;
mod problem;
mod remarks;
mod twins;
mod words;

pub use cutting::{next_problem, starts_input};
pub use options::parse_olive_option;
pub(super) use problem::parse;
pub use twins::parse_lone_twin;
pub use words::Language;
