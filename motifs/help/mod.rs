//! What is prized in help play.

mod common;
mod exchange_of_functions;
mod matching_solutions;
mod repeated_move;
