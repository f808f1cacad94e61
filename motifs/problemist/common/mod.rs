//! Notions that several problem themes share.

mod answers;
mod avoidance;
mod changes;
mod crossed_refutations;
mod flights;
mod geometry;
pub mod interferences;
mod lines;
mod moves;
mod phases;
mod showings;
pub mod what_if;

pub use answers::{
    Answer, group_alike, group_by_answer, is_just_taken, minor_dual_count, new_answer, sole_answer,
    variation_count,
};
pub use avoidance::avoids;
pub use changes::{
    Change, PhaseTable, Variation, distinct_changes, pattern_term, quiet_tables, thematic_tables,
};
pub use crossed_refutations::report_crossed_refutations;
pub use flights::{flights_to, share_of_flights};
pub use geometry::{guard_shut_off, is_collinear, is_orthogonal, is_slider, sliders_reaching};
pub use lines::{SolutionLine, by_manoeuvre, ending, final_lines, line_name, mating_side};
pub use moves::{PROMOTION_ROLES, Route, busiest_home_pawn, origin, route};
pub use phases::{
    Continuation, analysed_key, continuations, full_length_defences, full_length_threats,
    non_capturing_attacks, phase_term, solution_phases, thematic_phases, thematic_solution_phases,
    threats_of,
};

pub use showings::{Showing, Shown, richest, showings};

/// `log2(count + 1)`: 0 for none, 1 for one, 2 for three. Each further instance adds less.
pub fn log_scale(count: usize) -> f64 {
    (count as f64 + 1.0).log2()
}
