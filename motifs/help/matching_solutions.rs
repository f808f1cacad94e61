//! Finds solutions of help play that use different moves to the same effect, step by step.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Chess, Move, Position, Role};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::solutions;

struct MatchingSolutions;
krasa::register_motif!(MatchingSolutions);

/// What a move does, apart from who makes it and where.
#[derive(Clone, Copy, PartialEq)]
struct MoveEffects {
    captures: bool,
    promotes: bool,
    checks: bool,
    by_king: bool,
    /// Whether the man has moved before.
    moves_again: bool,
    /// Whether the man is captured where it lands.
    is_sacrifice: bool,
}

impl Motif for MatchingSolutions {
    fn about(&self) -> About {
        let description = "Two solutions of help play share no move, and yet do the same thing \
                           at each step: capture, promote, check, move the king, move one man \
                           again or give him up.";
        About::new("matching-solutions", Scope::Problem, description)
            .term("points", "for each solution that matches an earlier one")
            .term(
                "effect",
                "for each capture, promotion or sacrifice that is matched",
            )
            .genres(Genre::HELPED)
            .aims(Aim::ALL)
            .example_of("2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5 b", "h#2")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let start = problem.solution().position();
        let lines = solutions(problem);
        for (index, &line) in lines.iter().enumerate() {
            let effects = line_effects(start, line);
            let matching = lines[..index].iter().find(|other| {
                let shares_move = other.iter().any(|played| line.contains(played));
                !shares_move && line_effects(start, other) == effects
            });
            let Some(&other) = matching else {
                continue;
            };
            let effect_count = effects
                .iter()
                .flat_map(|ply| [ply.captures, ply.promotes, ply.is_sacrifice])
                .filter(|&is_present| is_present)
                .count();
            let finding = found.finding().count("points");
            finding.amount("effect", effect_count as f64).note(|| {
                let names = text::list([other, line].map(|line| problem.line_name(line)));
                Note::new(format!("{names} match move for move"))
            });
        }
    }
}

/// The effects of each move of a line.
fn line_effects(start: &Chess, line: &[Move]) -> Vec<MoveEffects> {
    let mut position = start.clone();
    let mut effects = Vec::new();
    for (ply, &played) in line.iter().enumerate() {
        position.play_unchecked(played);
        let square = played.to();
        let next_move_there = line[ply + 1..]
            .iter()
            .find(|later| later.from() == Some(square) || later.to() == square);
        effects.push(MoveEffects {
            captures: played.is_capture(),
            promotes: played.is_promotion(),
            checks: position.is_check(),
            by_king: played.role() == Role::King,
            moves_again: line[..ply]
                .iter()
                .any(|earlier| Some(earlier.to()) == played.from()),
            is_sacrifice: next_move_there.is_some_and(|later| later.to() == square),
        });
    }
    effects
}
