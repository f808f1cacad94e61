//! Finds a move of the attacker's that neither checks, captures nor promotes.

use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::Position;

struct QuietMove;
krasa::register_motif!(QuietMove);

impl Motif for QuietMove {
    fn about(&self) -> About {
        let description = "In the middle of a forced mate, the attacker makes a move that \
                           neither checks, captures nor promotes, and is no answer to a check.";
        About::new("quiet-move", Scope::Ply, description)
            .term("points", "for each")
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_forcing =
            ply.played().is_capture() || ply.played().is_promotion() || ply.after().is_check();
        if ply.is_attack() && !is_forcing && !ply.before().is_check() {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} has made a quiet move",
                    owned_man(ply.after().board(), ply.to())
                ))
                .arrows(ply.from(), [ply.to()])
            });
        }
    }
}
