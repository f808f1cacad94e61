//! Finds an author's try that comes close to the solution.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Problem, Scope};
use krasa::play::{Play, Variation, VariationKind};
use krasa::shakmaty::{Move, Position, Role, Square};
use krasa::task::Aim;

use super::super::combination::common::after;

/// More tries than this add nothing.
const MAX_TRIES: usize = 3;
/// A try must repeat this many later moves of the solution.
const MIN_SHARED_MOVES: usize = 3;

struct ThematicTry;
krasa::register_motif!(ThematicTry);

impl Motif for ThematicTry {
    fn about(&self) -> About {
        let description = "A move that the author marks `?` leads to the solution's own play \
                           with one small difference, or fails to stalemate. That it fails \
                           rests on his word, unless the tables or an engine can test it.";
        About::new("thematic-try", Scope::Ply, description)
            .family(Family::Studies)
            .term("points", "for each, up to three")
            .term(
                "shared",
                "for each later move that it shares with the solution",
            )
            .term_title("shared", "Moves that a try shares with the solution")
            .aims(Aim::OPEN)
            .example_play("8/5P1k/5K2/8/8/8/8/8 w", "+", "1.f8=R (1.f8=Q?) Kh6 2.Rh8#")
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "+: 1.f8=R (1.f8=Q?) Kh6 2.Rh8#",
                "The author's line after the try 1.f8=Q? ends in stalemate, which 1.f8=R avoids.",
            )
            .miss("8/5P1k/5K2/8/8/8/8/8 w", "+: 1.f8=R (1.f8=B?) Kh6 2.Rh8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let problem = ply.problem();
        let Some(play) = problem.play().filter(|_| ply.is_attack()) else {
            return;
        };
        let tries = (0..ply.number())
            .step_by(2)
            .flat_map(|index| play.branching_at(index));
        let thematic = tries.filter(|variation| {
            let is_close = shared_moves(play, variation) >= MIN_SHARED_MOVES
                || ends_in_stalemate(problem, variation);
            variation.kind == VariationKind::Try && is_close
        });
        for variation in thematic
            .take(MAX_TRIES)
            .filter(|variation| variation.branch + 1 == ply.number())
        {
            let moves = variation.own_moves();
            if problem.succeeds_in(&after(ply.before(), moves[0])) == Some(true) {
                continue;
            }
            let shared = shared_moves(play, variation);
            let finding = found.finding().count("points");
            finding.amount("shared", shared as f64).note(|| {
                let name = problem.moves_name(ply.before(), &moves[..1]);
                let text = if ends_in_stalemate(problem, variation) {
                    format!(
                        "the author's line after the try {name}? ends in stalemate, which {} avoids",
                        ply.name()
                    )
                } else {
                    format!(
                        "the try {name}? shares {shared} later moves of the two sides with {}, \
                         but fails",
                        ply.name()
                    )
                };
                Note::new(text)
                    .gist("a thematic try")
                    .arrows(moves[0].from().unwrap_or(moves[0].to()), [moves[0].to()])
            });
        }
    }
}

/// How many of a try's later moves take the same kind of man to the same square as the main line
/// does after that point.
fn shared_moves(play: &Play, variation: &Variation) -> usize {
    let later = |moves: &'_ [Move], side: usize| -> Vec<(Role, Square)> {
        let of_side = moves.iter().skip(variation.branch + 1 + side).step_by(2);
        of_side.map(|played| (played.role(), played.to())).collect()
    };
    let shared_by = |side: usize| {
        let solution = later(&play.main_line, side);
        let own = later(&variation.moves, side);
        own.iter()
            .zip(&solution)
            .take_while(|(own, other)| own == other)
            .count()
    };
    // The first of the later moves is the defender's. Where only his are shared, the plan differs.
    match shared_by(1) {
        0 => 0,
        attacks => attacks + shared_by(0),
    }
}

/// Whether a try for a win ends with the defender stalemated.
fn ends_in_stalemate(problem: &Problem, variation: &Variation) -> bool {
    let end = problem.position_after(&variation.moves);
    end.is_stalemate() && end.turn() != problem.attacker()
}
