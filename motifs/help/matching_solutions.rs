use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Chess, Move, Position, Role};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::solutions;

struct MatchingSolutions;
krasa::register_motif!(MatchingSolutions);

/// What a move does, apart from who makes it and where.
#[derive(Clone, Copy, PartialEq)]
struct Deed {
    captures: bool,
    promotes: bool,
    checks: bool,
    by_king: bool,
    /// Whether the man has moved before, and whether he is captured later.
    moves_again: bool,
    is_given_up: bool,
}

impl Motif for MatchingSolutions {
    fn about(&self) -> About {
        let description = "Two solutions of help play share no move, and yet do the same thing at each step: capture, \
            promote, check, move the king, move one man again or give him up.";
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
        let (start, lines) = (problem.solution().position(), solutions(problem));
        for (index, line) in lines.iter().enumerate() {
            let own = deeds(start, line);
            let matches = |other: &&&[Move]| {
                other.iter().all(|played| !line.contains(played)) && deeds(start, other) == own
            };
            if let Some(other) = lines[..index].iter().find(matches) {
                let effects = own
                    .iter()
                    .flat_map(|deed| [deed.captures, deed.promotes, deed.is_given_up])
                    .filter(|&effect| effect);
                found
                    .finding()
                    .count("points")
                    .amount("effect", effects.count() as f64)
                    .note(|| {
                        Note::new(format!(
                            "{} match move for move",
                            text::list([other, line].map(|line| problem.line_name(line)))
                        ))
                    });
            }
        }
    }
}

fn deeds(start: &Chess, line: &[Move]) -> Vec<Deed> {
    let mut position = start.clone();
    let deed = |(ply, &played): (usize, &Move)| {
        position.play_unchecked(played);
        let next_there = line[ply + 1..]
            .iter()
            .find(|later| later.from() == Some(played.to()) || later.to() == played.to());
        Deed {
            captures: played.is_capture(),
            promotes: played.is_promotion(),
            checks: position.is_check(),
            by_king: played.role() == Role::King,
            moves_again: line[..ply]
                .iter()
                .any(|earlier| Some(earlier.to()) == played.from()),
            is_given_up: next_there.is_some_and(|later| later.to() == played.to()),
        }
    };
    line.iter().enumerate().map(deed).collect()
}
