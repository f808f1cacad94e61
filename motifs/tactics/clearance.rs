use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role, attacks};

struct Clearance;
krasa::register_motif!(Clearance);

impl Motif for Clearance {
    fn about(&self) -> About {
        let description = "A piece steps aside, and with the attacker's next move another takes \
                           its square or passes over it. Found on that next move.";
        About::new("clearance", Scope::Ply, description)
            .term("points", "for each")
            .term("sacrifice", "if the piece that made way was captured")
            .example("5k2/8/4Kn2/8/7R/8/8/7Q w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(reply) = ply.previous().filter(|_| ply.is_attack()) else {
            return;
        };
        let Some(aside) = reply.previous() else {
            return;
        };
        let path = attacks::between(ply.from(), ply.to()).with(ply.to());
        let are_pieces = [aside.played().role(), ply.played().role()]
            .iter()
            .all(|&role| role != Role::Pawn);
        // Two rooks that follow each other down a file clear nothing.
        let is_aside = !attacks::ray(ply.from(), ply.to()).contains(aside.to());
        if are_pieces
            && is_aside
            && aside.to() != ply.from()
            && path.contains(aside.from())
            && reply.to() != aside.from()
        {
            found
                .finding()
                .count("points")
                .count_if("sacrifice", reply.to() == aside.to())
                .note(|| {
                    Note::new(format!(
                        "{} uses {}, which the move before cleared",
                        owned_man(ply.after().board(), ply.to()),
                        aside.from()
                    ))
                    .arrows(ply.from(), [ply.to()])
                    .squares([aside.from()])
                });
        }
    }
}
