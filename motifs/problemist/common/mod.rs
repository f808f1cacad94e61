//! Notions that several problem themes share.

mod changes;
mod geometry;
mod play;

pub use changes::{Table, tables};
pub use geometry::{crossings, is_collinear, line_to};
pub use play::{
    Answer, distinct, doublings, follow_ups, is_model, key_ply, origin, pawn_moves, plays,
    route, shown_by, sole_answer, term,
};
