//! Finds a defender that is forced away from a square that it guarded.

use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role};

struct Deflection;
krasa::register_motif!(Deflection);

impl Motif for Deflection {
    fn about(&self) -> About {
        let description = "A check or an offer drags a defender away, and the attacker moves to \
                           a square that it guarded. Found on that move.";
        About::new("deflection", Scope::Ply, description)
            .term("points", "for each")
            .example("kbQ5/Np6/bK6/8/8/8/8/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(reply) = ply.previous().filter(|_| ply.is_attack()) else {
            return;
        };
        let square = ply.to();
        let board = ply.before().board();
        let captured_offer = reply
            .previous()
            .is_some_and(|offer| offer.to() == reply.to());
        let was_forced = reply.before().is_check() || captured_offer;
        let guarded_before = reply.before().board().attacks_from(reply.from());
        let guarded_now = ply.after().board().attacks_from(reply.to());
        let lost_guard = guarded_before.contains(square) && !guarded_now.contains(square);
        // A king that merely runs from checks leaves squares behind all the time.
        let is_significant = reply.role() != Role::King || ply.played().is_capture();
        if was_forced && lost_guard && is_significant && square != reply.to() {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} was deflected from guarding {square}",
                    owned_man(board, reply.to())
                ))
                .arrows(reply.from(), [reply.to()])
                .squares([square])
            });
        }
    }
}
