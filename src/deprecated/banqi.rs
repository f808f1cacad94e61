//! What stood in `krasa::banqi`.

/// An earlier name.
#[deprecated(note = "use `krasa::banqi::SearchParams`")]
pub type Order = crate::banqi::SearchParams;
