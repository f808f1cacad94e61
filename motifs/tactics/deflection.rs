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
        let (square, board) = (ply.to(), ply.before().board());
        let was_forced = reply.before().is_check()
            || reply.previous().is_some_and(|bait| bait.to() == reply.to());
        let guarded = reply
            .before()
            .board()
            .attacks_from(reply.from())
            .contains(square);
        let still_guards = ply
            .after()
            .board()
            .attacks_from(reply.to())
            .contains(square);
        // A king that merely runs from checks leaves squares behind all the time.
        let mattered = reply.role() != Role::King || ply.played().is_capture();
        if was_forced && guarded && !still_guards && mattered && square != reply.to() {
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
