//! Finds the Bristol clearance: one slider runs ahead along a line so that another can follow.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Position, attacks};
use krasa::solver::Attack;

use super::common::{dual_free_continuations, is_collinear, is_slider, origin};

struct Bristol;
krasa::register_motif!(Bristol);

impl Motif for Bristol {
    fn about(&self) -> About {
        let description = "A line piece runs on along a line, so that another can follow it \
                           there and pass the square that it left.";
        About::new("bristol", Scope::Problem, description)
            .term("points", "for the theme")
            .term("pure", "if the first piece has no other work in that line")
            .example("8/K7/8/3kpB1Q/4N3/3P4/8/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for follower in dual_free_continuations(problem) {
            if !is_slider(follower.attack.played.role()) {
                continue;
            }
            let Some(clearance) = follower
                .earlier_attacks()
                .find(|&earlier| clears_line_for(earlier, follower.attack))
            else {
                continue;
            };
            let board = follower.attack.after.board();
            let is_pure = board.king_of(!problem.attacker()).is_some_and(|king| {
                let king_zone = attacks::king_attacks(king).with(king);
                board.attacks_from(clearance.to()).is_disjoint(king_zone)
            });
            let finding = found.finding().count("points");
            finding.count_if("pure", is_pure).note(|| {
                let leader = owned_man(board, clearance.to());
                Note::new(format!(
                    "{leader} has cleared the line: {}",
                    follower.name()
                ))
                .gist("Bristol")
                .arrows(origin(clearance), [clearance.to()])
                .shown_by(follower.line())
            });
            return;
        }
    }
}

/// Whether `follower` runs along the line of `clearance`, past the square that it left and to one
/// that it crossed, while the clearing piece still stands at the end.
fn clears_line_for(clearance: Move, follower: &Attack) -> bool {
    let second = follower.played;
    let leader = clearance.role().of(!follower.after.turn());
    is_slider(clearance.role())
        && !clearance.is_capture()
        && is_collinear(clearance, second)
        && attacks::between(origin(second), second.to()).contains(origin(clearance))
        && attacks::between(origin(clearance), clearance.to()).contains(second.to())
        && follower.after.board().piece_at(clearance.to()) == Some(leader)
}
