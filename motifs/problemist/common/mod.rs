//! Notions that several problem themes share.

mod answers;
mod changes;
mod geometry;
mod moves;
mod phases;

pub use answers::{
    Answer, group_by_answer, minor_dual_count, new_answer, sole_answer, variation_count,
};
pub use changes::{Change, PhaseTable, Variation, phase_tables, thematic_tables};
pub use geometry::{
    exploits_interference, is_collinear, is_orthogonal, is_slider, sliders_reaching,
};
pub use moves::{PROMOTION_ROLES, Route, origin, pawn_with_four_moves, route};
pub use phases::{
    Continuation, analysed_key, continuations, dual_free_continuations, non_capturing_attacks,
    phase_term, solution_line, solution_phases, thematic_phases, threats_of,
};

/// `log2(count + 1)`: 0 for none, 1 for one, 2 for three. Each further instance adds less.
pub fn log_scale(count: usize) -> f64 {
    (count as f64 + 1.0).log2()
}
