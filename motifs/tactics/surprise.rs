//! Rates how unlikely the key looks to a player who considers only captures.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::{Position, Role};

use super::material::net_gain;

struct Surprise;
krasa::register_motif!(Surprise);

impl Motif for Surprise {
    fn about(&self) -> About {
        let description = "How unlikely the key looks to a search that sees only the captures \
                           that follow a move.";
        About::new("surprise", Scope::Ply, description)
            .title("Surprise of the key")
            .family(Family::Combinations)
            .term(
                "rejected",
                "if that search finds that the key loses more than a pawn",
            )
            .term("quiet", "if the key neither checks, captures nor promotes")
            .term(
                "obvious",
                "if it is a check or capture that loses no more than a pawn",
            )
            .term(
                "grab",
                "besides, for each point of material that such a move wins",
            )
            .term_title("rejected", "Key that seems to lose material")
            .term_title("quiet", "Key that forces nothing")
            .term_title("obvious", "Obvious key")
            .term_title("grab", "Material that the key grabs")
            .example("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 3)
            .hit(
                "8/8/8/8/8/6pR/5k2/7K b",
                "g2+ Kh2 g1=Q#",
                "1...g2+ is a forcing move, and so easy to find.",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 {
            return;
        }
        let problem = ply.problem();
        let key = ply.played();
        let gain = net_gain(problem, ply.before(), key);
        let is_rejected = gain < -problem.value(Role::Pawn);
        let grabbed = if key.is_capture() { gain.max(0.0) } else { 0.0 };
        let is_quiet = !ply.after().is_check() && !key.is_capture() && !key.is_promotion();
        found
            .finding()
            .count_if("rejected", is_rejected)
            .count_if("quiet", is_quiet)
            .count_if("obvious", !is_rejected && !is_quiet)
            .amount("grab", grabbed)
            .note(|| {
                let (verdict, gist) = match (is_quiet, is_rejected) {
                    (true, true) => ("is quiet, and seems to lose material", "a surprising key"),
                    (false, true) => ("seems to lose material", "a surprising key"),
                    (true, false) => ("is quiet", "a quiet key"),
                    (false, false) if grabbed > 0.0 => {
                        ("is a plain capture, and so easy to find", "an obvious key")
                    }
                    (false, false) => ("is a forcing move, and so easy to find", "an obvious key"),
                };
                Note::new(format!("{} {verdict}", ply.name()))
                    .gist(gist)
                    .arrows(ply.from(), [ply.to()])
            });
    }
}
