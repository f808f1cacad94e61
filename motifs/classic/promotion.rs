use krasa::motif::{About, Findings, Motif, Note, Ply, Reach, Scope, owned_man};
use krasa::shakmaty::{Position, Role};
use krasa::task::{Aim, Genre};

struct Promotion;
krasa::register_motif!(Promotion);

impl Motif for Promotion {
    fn about(&self) -> About {
        About::new("promotion", Scope::Ply, "A pawn promotes.")
            .role_terms("to", &Role::ALL[1..5], "if it becomes a {}")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .reach(Reach::Ply)
            .example("5r2/2R2P1k/7p/4q3/7K/8/6Q1/8 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        // To a problemist an underpromotion counts only where a queen would not do.
        let is_optional =
            |role: Role| ply.after().is_checkmate() && role != Role::Knight && role != Role::Queen;
        if let Some(role) = ply
            .played()
            .promotion()
            .filter(|&role| !(found.is_strict() && is_optional(role)))
        {
            found.finding().count_role("to", role).note(|| {
                let piece = owned_man(ply.after().board(), ply.to());
                Note::new(format!(
                    "the pawn from {} is promoted to {piece}",
                    ply.from()
                ))
                .squares([ply.to()])
            });
        }
    }
}
