//! Finds a move of the attacker's, after the key, that is quiet.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;

struct QuietContinuation;
krasa::register_motif!(QuietContinuation);

impl Motif for QuietContinuation {
    fn about(&self) -> About {
        let description = "After the key, the attacker makes a move that neither checks, \
                           captures nor answers a check.";
        About::new("quiet-continuation", Scope::Ply, description)
            .family(Family::Variations)
            .commonplace()
            .term("points", "for each such move")
            .term("offer", "if the moved man can then be captured")
            .term_title("offer", "Quiet continuation with an offer")
            .example("6B1/8/5Q2/8/2K1k3/8/8/8 w", 3)
            .hit(
                "6B1/8/5Q2/8/2K1k3/8/8/8 w",
                "Be6 Ke3 Bg4 Kd2 Qc3#",
                "2.Bg4 goes on quietly.",
            )
            .miss("8/6B1/5Q2/8/2K1k3/8/8/8 w", "Qf1 Ke3 Bh6+ Ke4 Qf4#")
            .miss("8/8/8/2p5/8/1K6/B2N4/k7 w", "Bb1 c4+ Kc2 c3 Nb3#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_quiet =
            !ply.after().is_check() && !ply.played().is_capture() && !ply.before().is_check();
        if ply.is_attack() && ply.number() > 1 && is_quiet {
            let mut captures = ply.after().capture_moves().into_iter();
            let is_offered = captures.any(|capture| capture.to() == ply.to());
            found
                .finding()
                .count("points")
                .count_if("offer", is_offered)
                .note(|| {
                    Note::new(format!("{} goes on quietly", ply.name()))
                        .arrows(ply.from(), [ply.to()])
                });
        }
    }
}
