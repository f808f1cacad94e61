//! Notions that several problem themes share.

mod changes;
mod geometry;
mod play;

pub use changes::{Table, tables, tables_of};
pub use geometry::{crossings, is_collinear, is_straight, line_to};
pub use play::{
    Answer, distinct, doublings, follow_ups, is_model, key_ply, minor_duals, origin, pawn_moves,
    plays, quiet_landings, route, shown_by, sole_answer, term, variations,
};
