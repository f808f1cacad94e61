//! Finds promotions, by the piece chosen.

use krasa::motif::{About, Findings, Motif, Note, Ply, Reach, Scope, owned_man};
use krasa::shakmaty::{Position, Role};
use krasa::task::{Aim, Genre};

const PROMOTION_ROLES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

struct Promotion;
krasa::register_motif!(Promotion);

impl Motif for Promotion {
    fn about(&self) -> About {
        About::new("promotion", Scope::Ply, "A pawn promotes.")
            .role_terms("to", &PROMOTION_ROLES, "if it becomes a {}")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .reach(Reach::Ply)
            .example("5r2/2R2P1k/7p/4q3/7K/8/6Q1/8 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(role) = ply.played().promotion() else {
            return;
        };
        // To a problemist an underpromotion counts only where a queen would not do.
        let moves_like_queen = matches!(role, Role::Bishop | Role::Rook);
        if found.is_strict() && moves_like_queen && ply.after().is_checkmate() {
            return;
        }
        found.finding().count_role("to", role).note(|| {
            let piece = owned_man(ply.after().board(), ply.to());
            let text = format!("the pawn from {} is promoted to {piece}", ply.from());
            Note::new(text).squares([ply.to()])
        });
    }
}
