//! Play that nobody resists: helpmates, helpstalemates, helpselfmates and series-movers.
//!
//! `lines` is the search itself. For a long problem, `sketch` first lists pictures of the final
//! position, and `guide` keeps the search to the moves that lead to one. `methods` chooses.

mod batch;
mod cursor;
mod distance;
mod goal_directed;
mod guide;
mod lines;
mod mate_sketch;
mod men;
mod methods;
mod picture;
mod play;
mod sketch;
mod solutions;
mod stalemate_sketch;
#[cfg(test)]
mod tests;

pub use methods::find_lines;
pub use play::Play;
