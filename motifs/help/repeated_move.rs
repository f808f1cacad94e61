use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Move;
use krasa::task::{Aim, Genre};

use super::common::solutions;

struct RepeatedMove;
krasa::register_motif!(RepeatedMove);

impl Motif for RepeatedMove {
    fn about(&self) -> About {
        About::new(
            "repeated-move",
            Scope::Problem,
            "The same move is played in two solutions of help play.",
        )
        .term(
            "points",
            "for each move that a solution shares with an earlier one",
        )
        .genres(Genre::HELPED)
        .aims(Aim::ALL)
        .example_of("8/3P4/8/8/5K2/8/4p3/2k5 b", "h#3")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let lines = solutions(problem);
        let is_same = |a: &Move, b: &Move| {
            (a.role(), a.from(), a.to(), a.promotion())
                == (b.role(), b.from(), b.to(), b.promotion())
        };
        for (index, line) in lines.iter().enumerate() {
            for ply in (0..line.len()).filter(|&ply| {
                lines[..index]
                    .iter()
                    .copied()
                    .flatten()
                    .any(|other| is_same(other, &line[ply]))
            }) {
                found.finding().count("points").note(|| {
                    Note::new(format!(
                        "the last move of {} is played in another solution too",
                        problem.line_name(&line[..=ply])
                    ))
                    .squares([line[ply].to()])
                });
            }
        }
    }
}
