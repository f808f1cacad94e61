//! Finds a waiting key: one that threatens nothing.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::solver::Attack;
use krasa::task::{Aim, Genre};

use super::common::analysed_key;

struct Zugzwang;
krasa::register_motif!(Zugzwang);

impl Motif for Zugzwang {
    fn about(&self) -> About {
        let description =
            "The key threatens nothing: the defender loses only because he must move.";
        About::new("zugzwang", Scope::Ply, description)
            .family(Family::Key)
            .term("points", "for the key")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "f8=R Kh6 Rh8#",
                "1.f8=R threatens nothing, but every reply harms the defence.",
            )
            .miss("8/5P1k/5KN1/8/8/8/8/8 w", "f8=R Kh6 Rh8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if analysed_key(ply).is_some_and(Attack::is_zugzwang) {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} threatens nothing, but every reply harms the defence",
                    ply.name()
                ))
                .arrows(ply.from(), [ply.to()])
            });
        }
    }
}
