//! Popeye's input language, in English and German. Olive writes its options and twins in it too.

mod men;
mod options;
mod problem;
mod twins;
mod words;

pub use options::read_options;
pub use problem::{begins_like_one, next_problem, parse};
pub use twins::read_twin;
pub use words::Language;
