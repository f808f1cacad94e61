//! Finds a move of the attacker's that neither checks, captures nor promotes.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;

use super::super::combination::common::{after, lead};

struct QuietMove;
krasa::register_motif!(QuietMove);

impl Motif for QuietMove {
    fn about(&self) -> About {
        let description = "In the middle of a forced mate, the attacker makes a move that \
                           neither checks, captures nor promotes, and is no answer to a check.";
        About::new("quiet-move", Scope::Ply, description)
            .family(Family::Tactics)
            .commonplace()
            .term("points", "for each")
            .term(
                "bold",
                "besides, if he is not ahead in material and the defender then has a check or a \
                 capture",
            )
            .term("bold-key", "besides, if such a move is the key")
            .term_title("bold", "Bold quiet move")
            .term_title("bold-key", "Bold quiet key")
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
            .hit(
                "6k1/8/4K3/8/2R5/8/B7/8 w",
                "Kf6 Kf8 Rc8#",
                "1.Kf6 is a quiet move: it neither checks nor captures.",
            )
            .miss("6k1/8/4K3/8/2Q5/8/B7/8 w", "Kf6+ Kf8 Qc8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_forcing =
            ply.played().is_capture() || ply.played().is_promotion() || ply.after().is_check();
        if ply.is_attack() && !is_forcing && !ply.before().is_check() {
            let is_bold = is_bold(ply);
            let finding = found.finding().count("points");
            finding
                .count_if("bold", is_bold)
                .count_if("bold-key", is_bold && ply.number() == 1)
                .note(|| {
                    let name = ply.name();
                    Note::new(format!(
                        "{name} is a quiet move: it neither checks nor captures"
                    ))
                    .arrows(ply.from(), [ply.to()])
                });
        }
    }
}

/// Whether the move takes its time in a game that is not won, while the defender has forcing moves.
fn is_bold(ply: &Ply) -> bool {
    let position = ply.after();
    let mut replies = position.legal_moves().into_iter();
    lead(ply.problem(), position) <= 0.0
        && replies.any(|reply| reply.is_capture() || after(position, reply).is_check())
}
