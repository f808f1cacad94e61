//! Finds the Albino: all four moves of one of the attacker's pawns from its home square.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Rank, Square};
use krasa::task::Genre;

use super::common::{busiest_home_pawn, phase_term, thematic_phases, thematic_solution_phases};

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
            if let Some((pawn, 4)) = busiest_home_pawn(sole_answers(phase), problem.attacker()) {
                found
                    .finding()
                    .count(phase_term(phase))
                    .note(|| describe_albino(problem, pawn));
                return;
            }
        }
        let keys_and_tries = analysis.keys.iter().chain(&analysis.tries);
        let first_moves = keys_and_tries.map(|attack| attack.played);
        if let Some((pawn, 4)) = busiest_home_pawn(first_moves, problem.attacker()) {
            found
                .finding()
                .count("virtual")
                .note(|| describe_albino(problem, pawn));
        }
    }

    /// Each move of the pawn is a step. So is standing in front of a battery, where every move checks.
    fn nearness(&self, problem: &Problem) -> f64 {
        let attacker = problem.attacker();
        let mut most_steps = 0;
        for phase in thematic_solution_phases(problem) {
            let board = phase.board();
            for pawn in board.by_piece(attacker.pawn()) & attacker.relative_rank(Rank::Second) {
                let own_moves = sole_answers(phase).filter(|played| played.from() == Some(pawn));
                let moves = busiest_home_pawn(own_moves, attacker).map_or(0, |(_, count)| count);
                let king = board.king_of(!attacker).expect("each side has a king");
                let checkers = |occupied| board.attacks_to(king, attacker, occupied);
                let is_in_battery =
                    checkers(board.occupied().without(pawn)) != checkers(board.occupied());
                most_steps = most_steps.max(moves + usize::from(is_in_battery));
            }
        }
        most_steps as f64 / 5.0
    }
}

/// The answers to those defences that have only one.
fn sole_answers<'a>(phase: &Phase<'a>) -> impl Iterator<Item = Move> + use<'a> {
    let defences = phase.defences().iter();
    defences
        .filter(|defence| defence.continuations.len() == 1)
        .map(|defence| defence.continuations[0].played)
}

/// A note that names the pawn and marks its square.
fn describe_albino(problem: &Problem, pawn: Square) -> Note {
    let name = owned_man(problem.board(), pawn);
    Note::new(format!("{name} makes all four of its moves")).squares([pawn])
}
