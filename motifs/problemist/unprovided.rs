//! Finds checks and flights in the diagram that have no set answer, which is a flaw.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, Stage, flights};
use krasa::shakmaty::{Bitboard, Move, Position, Square};
use krasa::text;

use super::common::origin;

struct Unprovided;
krasa::register_motif!(Unprovided);

impl Motif for Unprovided {
    fn about(&self) -> About {
        let description = "In the diagram the defender has a check or a flight with no answer \
                           ready, which gives the key away.";
        About::new("unprovided", Scope::Problem, description)
            .title("Unprovided defence")
            .family(Family::Key)
            .term("check", "if he has such a check")
            .term("flight", "for each such flight")
            .term_title("check", "Unprovided check")
            .term_title("flight", "Unprovided flight")
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "f8=R Kh6 Rh8#",
                "No answer is set for the king's flight to h6 and h8.",
            )
            .hit(
                "8/5P1k/5K2/P1P1P3/P1P1P3/P1P1P3/8/8 w",
                "f8=R Kh6 Rh8#",
                "No answer is set for the king's flight to h6 and h8.",
            )
            .miss("8/8/8/8/2R5/k7/2K5/8 w", "Rd4 Ka2 Ra4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(set_play) = problem.phases().last() else {
            return;
        };
        if set_play.stage() != Stage::SetPlay || problem.solution().moves() <= 1 {
            return;
        }
        let board = problem.board();
        let defender = !problem.attacker();
        let Some(defending_king) = board.king_of(defender) else {
            return;
        };
        let Some(attacking_king) = board.king_of(!defender) else {
            return;
        };

        if let Some(check) = unprovided_check(set_play) {
            found.finding().count("check").note(|| {
                let name = set_play.defence_name(check);
                Note::new(format!("no answer is set for the check {name}"))
                    .gist("an unprovided check")
                    .squares([check.to(), attacking_king])
            });
        }

        let open_flights: Bitboard = flights(board, defender)
            .into_iter()
            .filter(|&to| !has_set_answer(set_play, defending_king, to))
            .collect();
        if open_flights.any() {
            let finding = found
                .finding()
                .amount("flight", open_flights.count() as f64);
            finding.note(|| {
                let squares = text::list(open_flights);
                Note::new(format!(
                    "no answer is set for the king's flight to {squares}"
                ))
                .gist("an unprovided flight")
                .arrows(defending_king, open_flights)
            });
        }
    }
}

/// Whether the set play answers the defender's move between these squares.
fn has_set_answer(set_play: &Phase, from: Square, to: Square) -> bool {
    set_play
        .defences()
        .iter()
        .any(|defence| origin(defence.played) == from && defence.played.to() == to)
}

/// The first check of the defender's that the set play does not answer.
fn unprovided_check(set_play: &Phase) -> Option<Move> {
    let position = set_play.position();
    let gives_check = |played| {
        position
            .clone()
            .play(played)
            .is_ok_and(|after| after.is_check())
    };
    position.legal_moves().into_iter().find(|&played| {
        !has_set_answer(set_play, origin(played), played.to()) && gives_check(played)
    })
}
