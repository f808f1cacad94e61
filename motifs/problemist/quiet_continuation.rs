//! Finds a move of the attacker's, after the key, that gives no check.

use krasa::motif::{About, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;

struct QuietContinuation;
krasa::register_motif!(QuietContinuation);

impl Motif for QuietContinuation {
    fn about(&self) -> About {
        let description = "After the key, the attacker again moves without check.";
        About::new("quiet-continuation", Scope::Ply, description)
            .term("points", "for each such move")
            .term("offer", "if the moved man can then be captured")
            .example("6B1/8/5Q2/8/2K1k3/8/8/8 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.is_attack() && ply.number() > 1 && !ply.after().is_check() {
            let board = ply.after().board();
            let captors = board.attacks_to(ply.to(), !ply.mover(), board.occupied());
            let is_offered = (captors & !board.kings()).any();
            found
                .finding()
                .count("points")
                .count_if("offer", is_offered)
                .note(|| {
                    Note::new(format!("{} goes on without check", ply.name()))
                        .arrows(ply.from(), [ply.to()])
                });
        }
    }
}
