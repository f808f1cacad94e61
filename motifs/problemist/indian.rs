//! Finds the Indian theme: a critical move, a self-interference, and then a discovered check.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Position, Role, attacks};

use super::common::{Continuation, dual_free_continuations, origin};

struct Indian;
krasa::register_motif!(Indian);

impl Motif for Indian {
    fn about(&self) -> About {
        let description = "A line piece crosses a critical square. Another man shuts it off \
                           there, so that the king can step onto its line, and then moves away \
                           with discovered check.";
        About::new("indian", Scope::Problem, description)
            .term("points", "for the theme")
            .example("8/8/1p6/8/K1B1R3/2k5/4R3/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for discovery in dual_free_continuations(problem) {
            let Some(critical) = critical_move(&discovery) else {
                continue;
            };
            found.finding().count("points").note(|| {
                let square = origin(discovery.attack.played);
                let rear = owned_man(discovery.attack.after.board(), critical.to());
                let text = format!(
                    "{rear} crosses {square} and is shut off there, for the discovery {}",
                    discovery.name()
                );
                Note::new(text)
                    .gist("Indian")
                    .arrows(origin(critical), [critical.to()])
                    .squares([square])
                    .shown_by(discovery.line())
            });
            return;
        }
    }
}

/// The earlier move by which the checking piece crossed the square that `discovery` leaves. The
/// attacker's last move must have shut it off there, and the defence must be a move of the king.
fn critical_move(discovery: &Continuation) -> Option<Move> {
    let defence = discovery.defence?.played;
    let critical_square = origin(discovery.attack.played);
    let mut earlier = discovery.earlier_attacks();
    let interference = earlier.next_back()?;
    if defence.role() != Role::King || interference.to() != critical_square {
        return None;
    }
    let king = defence.to();
    let checkers = discovery.attack.after.checkers();
    earlier.find(|&played| {
        checkers.contains(played.to())
            && attacks::between(origin(played), played.to()).contains(critical_square)
            && attacks::between(played.to(), king).contains(critical_square)
    })
}
