//! Finds the Albino: all four moves of one of the attacker's pawns from its home square.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::Square;
use krasa::task::Genre;

use super::common::{pawn_with_four_moves, phase_term, thematic_phases};

struct Albino;
krasa::register_motif!(Albino);

impl Motif for Albino {
    fn about(&self) -> About {
        let description = "One of the attacker's pawns makes all four moves from its home \
                           square: as answers to different defences, or as the key and tries.";
        About::new("albino", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "as answers in the solution")
            .term(
                "virtual",
                "as first moves, or as answers in a try or the set play",
            )
            .term_title("virtual", "Albino outside the solution")
            .genres(Genre::FORCED)
            .example("8/3N4/6p1/2N3P1/2P2k1P/3r1p1B/2QP1K2/8 w", 2)
            .hit(
                "8/3N4/6p1/2N3P1/2P2k1P/3r1p1B/2QP1K2/8 w",
                "Qc1 Rxd2+ Qxd2#",
                "White's pawn on d2 makes all four of its moves.",
            )
            .miss("8/3N4/6p1/2N3P1/2P2k1P/3r1p1B/2Q2K2/8 w", "Qc1+ Rd2+ Qxd2#")
    }

    /// Reports the first Albino among a phase's dual-free continuations, or else one among the keys
    /// and tries.
    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else {
            return;
        };
        for phase in thematic_phases(problem) {
            let sole_answers = phase
                .defences()
                .iter()
                .filter(|defence| defence.continuations.len() == 1)
                .map(|defence| defence.continuations[0].played);
            if let Some(pawn) = pawn_with_four_moves(sole_answers, problem.attacker()) {
                found
                    .finding()
                    .count(phase_term(phase))
                    .note(|| describe_albino(problem, pawn));
                return;
            }
        }
        let keys_and_tries = analysis.keys.iter().chain(&analysis.tries);
        let first_moves = keys_and_tries.map(|attack| attack.played);
        if let Some(pawn) = pawn_with_four_moves(first_moves, problem.attacker()) {
            found
                .finding()
                .count("virtual")
                .note(|| describe_albino(problem, pawn));
        }
    }
}

/// A note that names the pawn and marks its square.
fn describe_albino(problem: &Problem, pawn: Square) -> Note {
    let name = owned_man(problem.board(), pawn);
    Note::new(format!("{name} makes all four of its moves")).squares([pawn])
}
