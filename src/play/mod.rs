//! Play that ends in a win or a draw, and not in a stipulated mate: a combination or a study. Here
//! it is completed and tested. Nothing here knows of beauty.

pub(crate) mod combination;
pub(crate) mod forcing;
pub(crate) mod lines;
mod lost_time;
mod material;
pub(crate) mod study;
mod table_line;
#[cfg(test)]
mod tests;
pub(crate) mod verdict;

pub use lines::{Evidence, Play, Variation, VariationKind};
pub use material::{Offer, PieceValues};

pub use crate::engine::{Assessment, EngineInfo, Score};
