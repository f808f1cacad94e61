//! What stood in `krasa::player`.

/// An earlier name.
#[deprecated(note = "use `krasa::player::SearchParams`")]
pub type Order = crate::player::SearchParams;
