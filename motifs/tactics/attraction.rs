//! Finds a sacrifice that draws the king, queen or a rook to a square where it is then attacked.

use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role};

struct Attraction;
krasa::register_motif!(Attraction);

impl Motif for Attraction {
    fn about(&self) -> About {
        let description = "A man is given up to draw the king, queen or a rook to a square, \
                           where the next move attacks it. Found on that next move.";
        About::new("attraction", Scope::Ply, description)
            .role_terms(
                "lured",
                &[Role::Rook, Role::Queen, Role::King],
                "if a {} is drawn there",
            )
            .example("1k6/N1p5/R1K5/1P6/8/8/8/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(capture) = ply.previous().filter(|_| ply.is_attack()) else {
            return;
        };
        let board = ply.after().board();
        let square = capture.to();
        let lured = capture.role();
        let captured_offer = capture.previous().is_some_and(|offer| offer.to() == square);
        let is_attacked = board.attacks_from(ply.to()).contains(square)
            || (lured == Role::King && ply.after().is_check());
        if captured_offer && is_attacked && matches!(lured, Role::Rook | Role::Queen | Role::King) {
            found.finding().count_role("lured", lured).note(|| {
                Note::new(format!(
                    "{} was lured there, and is now attacked",
                    owned_man(board, square)
                ))
                .arrows(capture.from(), [square])
                .squares([ply.to()])
            });
        }
    }
}
