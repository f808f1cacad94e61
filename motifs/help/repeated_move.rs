//! Finds a move that two solutions of help play share, which is a flaw.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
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
            "The same move is played at the same step in two solutions of help play.",
        )
        .family(Family::HelpPlay)
        .term(
            "points",
            "for each move that a solution shares with an earlier one",
        )
        .genres(Genre::HELPED)
        .aims(Aim::ALL)
        .example_of("8/3P4/8/8/5K2/8/4p3/2k5 b", "h#3")
        .hit(
            "8/3P4/8/8/5K2/8/4p3/2k5 b",
            "h#3: e1=Q d8=Q Qb4+ Ke3 Qb1 Qd2#",
            "The last move of 1.e1=B Ke3 is played in another solution too.",
        )
        .miss(
            "8/3P4/8/8/5K2/8/3kp3/8 b",
            "h#3: Kd1 Ke3 e1=B d8=Q+ Bd2+ Qxd2#",
        )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let lines = solutions(problem);
        for (index, line) in lines.iter().enumerate() {
            for (ply, &played) in line.iter().enumerate() {
                let mut earlier_moves = lines[..index].iter().filter_map(|other| other.get(ply));
                if earlier_moves.any(|&other| is_same_move(other, played)) {
                    found.finding().count("points").note(|| {
                        let name = problem.line_name(&line[..=ply]);
                        let text =
                            format!("the last move of {name} is played in another solution too");
                        Note::new(text).squares([played.to()])
                    });
                }
            }
        }
    }
}

/// Whether two moves are the same but for what they capture.
fn is_same_move(a: Move, b: Move) -> bool {
    a.role() == b.role()
        && a.from() == b.from()
        && a.to() == b.to()
        && a.promotion() == b.promotion()
}
