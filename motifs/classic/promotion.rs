//! Finds promotions, by the piece chosen.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Reach, Scope, owned_man};
use krasa::shakmaty::{Move, Position, Role};
use krasa::task::{Aim, Genre};

const PROMOTION_ROLES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

struct Promotion;
krasa::register_motif!(Promotion);

impl Motif for Promotion {
    fn about(&self) -> About {
        let description = "A pawn promotes. When strict, an underpromotion counts only where a \
                           queen would not do.";
        About::new("promotion", Scope::Ply, description)
            .family(Family::Tactics)
            .role_terms("to", &PROMOTION_ROLES, "if it becomes a {}")
            .term_title("to", "Promotion to a {}")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .reach(Reach::Ply)
            .example("5r2/2R2P1k/7p/4q3/7K/8/6Q1/8 w", 3)
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "f8=R Kh6 Rh8#",
                "The pawn from f7 is promoted to White's rook on f8.",
            )
            .miss("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(role) = ply.played().promotion() else {
            return;
        };
        if found.is_strict() && role != Role::Queen && queen_would_do(ply) {
            return;
        }
        found.finding().count_role("to", role).note(|| {
            let piece = owned_man(ply.after().board(), ply.to());
            let text = format!("the pawn from {} is promoted to {piece}", ply.from());
            Note::new(text).squares([ply.to()])
        });
    }
}

/// Whether the promoting side would reach its aim in time with a queen too.
fn queen_would_do(ply: &Ply) -> bool {
    let is_queening = |other: &Move| {
        other.promotion() == Some(Role::Queen)
            && other.from() == Some(ply.from())
            && other.to() == ply.to()
    };
    let Some(queening) = ply.before().promotion_moves().into_iter().find(is_queening) else {
        return false;
    };
    if ply.after().is_checkmate() {
        return ply
            .before()
            .clone()
            .play(queening)
            .is_ok_and(|after| after.is_checkmate());
    }
    ply.is_attack()
        && ply
            .problem()
            .wins_with(ply.before(), queening, ply.moves_left() + 1)
            == Some(true)
}
