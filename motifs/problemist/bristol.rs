//! Finds the Bristol clearance: one slider runs ahead along a line so that another can follow.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Position, attacks};
use krasa::task::Genre;

use super::common::{Shown, SolutionLine, by_manoeuvre, is_collinear, is_slider, origin};

struct Bristol;
krasa::register_motif!(Bristol);

impl Motif for Bristol {
    fn about(&self) -> About {
        let description = "A line piece runs on along a line, so that another can follow it \
                           there and pass the square that it left.";
        About::new("bristol", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for each clearance")
            .term("pure", "if the first piece has no other work in that line")
            .term_title("pure", "Pure Bristol")
            .genres(&[Genre::Direct, Genre::Help])
            .example("8/K7/8/3kpB1Q/4N3/3P4/8/8 w", 3)
            .hit(
                "8/K7/8/3kpB1Q/4N3/3P4/8/8 w",
                "Bc8 Kd4 Qh3 Kd5 Qd7#",
                "White's bishop on c8 has cleared the line: after 1.Bc8 Kd4 2.Qh3, 2...Kd5 \
                 3.Qd7#.",
            )
            .miss("2n5/K7/8/3kpB1Q/4N3/3P4/8/8 w", "Bxc8 Kc6 Qe8+ Kc7 Qd7#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let clearance_for = |line: &SolutionLine| {
            line.earlier_moves()
                .find(|&earlier| clears_line(earlier, line))
        };
        for (clearance, lines) in by_manoeuvre(problem, clearance_for) {
            let is_pure = lines.iter().all(|line| is_far_from_king(clearance, line));
            let finding = found.finding().count("points").count_if("pure", is_pure);
            finding.shown_along(&lines).note(|| {
                let leader = owned_man(lines[0].end.board(), clearance.to());
                Note::new(format!(
                    "{leader} has cleared the line: {}",
                    lines[0].name(problem)
                ))
                .gist("Bristol")
                .arrows(origin(clearance), [clearance.to()])
            });
        }
    }
}

/// Whether the last move of `line` runs along the line of `clearance`, past the square that it left
/// and to one that it crossed, while the clearing piece still stands at the end.
fn clears_line(clearance: Move, line: &SolutionLine) -> bool {
    let follower = line.last;
    let leader = clearance.role().of(!line.end.turn());
    is_slider(clearance.role())
        && is_slider(follower.role())
        && !clearance.is_capture()
        && is_collinear(clearance, follower)
        && attacks::between(origin(follower), follower.to()).contains(origin(clearance))
        && attacks::between(origin(clearance), clearance.to()).contains(follower.to())
        && line.end.board().piece_at(clearance.to()) == Some(leader)
}

/// Whether the clearing piece bears neither on the other king nor beside it at the end of `line`.
fn is_far_from_king(clearance: Move, line: &SolutionLine) -> bool {
    let board = line.end.board();
    board.king_of(line.end.turn()).is_some_and(|king| {
        let king_zone = attacks::king_attacks(king).with(king);
        board.attacks_from(clearance.to()).is_disjoint(king_zone)
    })
}
