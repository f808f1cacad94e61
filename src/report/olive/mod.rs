//! Writes the collections of Olive and YACPDB.

mod entry;
mod fields;
mod notation;
mod problem;
mod solution;
mod yaml;

pub use entry::documents;
pub use fields::is_restated;
