//! Finds a piece that steps aside so that another can use its square.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role, attacks};

struct Clearance;
krasa::register_motif!(Clearance);

impl Motif for Clearance {
    fn about(&self) -> About {
        let description = "A piece steps aside, and with the attacker's next move another takes \
                           its square, to do what the first could not, or passes over it. Found \
                           on that next move.";
        About::new("clearance", Scope::Ply, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .term("sacrifice", "if the piece that made way was captured")
            .term_title("sacrifice", "Clearance sacrifice")
            .example("5k2/8/4Kn2/8/7R/8/8/7Q w", 2)
            .hit(
                "5k2/8/4Kn2/8/7R/8/8/7Q w",
                "Rg4 Nxg4 Qh8#",
                "White's queen on h8 uses h4, which the move before cleared.",
            )
            .miss("5k2/8/4Kn2/8/7B/8/8/7Q w", "Bxf6 Ke8 Qa8#")
            .miss(
                "r4r1k/pp2b1pp/1q3p2/3Q4/P7/1P2NPP1/5KP1/R6R w",
                "Rxh7+ Kxh7 Rh1+ Kg6 Qh5#",
            )
            .miss(
                "2kr3r/2pn3p/1pBp4/6p1/3n1p2/R4P1P/2P3PB/R5K1 w",
                "Ra8+ Nb8 Rxb8+ Kxb8 Ra8#",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(reply) = ply.previous().filter(|_| ply.is_attack()) else {
            return;
        };
        let Some(clearance) = reply.previous() else {
            return;
        };
        let cleared = clearance.from();
        let are_pieces =
            clearance.played().role() != Role::Pawn && ply.played().role() != Role::Pawn;
        // Two rooks that follow each other down a file clear nothing.
        let left_the_line = !attacks::ray(ply.from(), ply.to()).contains(clearance.to());
        let is_another_piece = clearance.to() != ply.from();
        let path = attacks::between(ply.from(), ply.to()).with(ply.to());
        let uses_cleared_square = path.contains(cleared) && reply.to() != cleared;
        // A piece that uncovers a check steps aside for that, and not to make way.
        let fires_battery = clearance.after().checkers().contains(ply.from());
        // A piece that only replaces the first, and checks as that one would, was not hindered by
        // it.
        let board = ply.after().board();
        let first_piece = clearance.played().role().of(ply.mover());
        let checked_king = board.kings() & ply.after().us();
        let is_reloading = ply.to() == cleared
            && attacks::attacks(cleared, first_piece, board.occupied()).intersects(checked_king);
        if are_pieces
            && !fires_battery
            && !is_reloading
            && left_the_line
            && is_another_piece
            && uses_cleared_square
        {
            found
                .finding()
                .count("points")
                .count_if("sacrifice", reply.to() == clearance.to())
                .note(|| {
                    let user = owned_man(ply.after().board(), ply.to());
                    let text = format!("{user} uses {cleared}, which the move before cleared");
                    Note::new(text)
                        .arrows(ply.from(), [ply.to()])
                        .squares([cleared])
                });
        }
    }
}
