//! Finds Turton doubling: one slider withdraws so that another can step in front of it on the line.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Color, Move, Position, attacks};

use super::common::{Continuation, dual_free_continuations, is_collinear, is_slider, origin};

struct Turton;
krasa::register_motif!(Turton);

impl Motif for Turton {
    fn about(&self) -> About {
        let description = "A line piece withdraws across a square. Another steps onto that \
                           square in front of it, and then advances along the line with its \
                           support.";
        About::new("turton", Scope::Problem, description)
            .term("points", "for the theme")
            .example("5R2/1kp2BP1/8/2P5/2K5/8/8/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for advance in dual_free_continuations(problem) {
            let Some(withdrawal) = withdrawal_behind(&advance, problem.attacker()) else {
                continue;
            };
            found.finding().count("points").note(|| {
                let square = origin(advance.attack.played);
                let rear = owned_man(advance.attack.after.board(), withdrawal.to());
                let text = format!(
                    "{rear} has withdrawn across {square}, to double from behind: {}",
                    advance.name()
                );
                Note::new(text)
                    .gist("Turton")
                    .arrows(origin(withdrawal), [withdrawal.to()])
                    .shown_by(advance.line())
            });
            return;
        }
    }
}

/// The earlier move by which a piece withdrew across the square that `advance` starts from, and
/// now supports it from behind. The advancing slider must have come there with the last move.
fn withdrawal_behind(advance: &Continuation, attacker: Color) -> Option<Move> {
    let played = advance.attack.played;
    let critical_square = origin(played);
    let mut earlier = advance.earlier_attacks();
    let doubling = earlier.next_back()?;
    if !is_slider(played.role()) || doubling.to() != critical_square {
        return None;
    }
    let board = advance.attack.after.board();
    let supporters = board.attacks_to(played.to(), attacker, board.occupied());
    earlier.find(|&withdrawal| {
        is_collinear(withdrawal, played)
            && attacks::between(origin(withdrawal), withdrawal.to()).contains(critical_square)
            && attacks::between(withdrawal.to(), played.to()).contains(critical_square)
            && supporters.contains(withdrawal.to())
    })
}
