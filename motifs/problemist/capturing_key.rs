//! Finds a key that captures, which composers avoid.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Role;
use krasa::task::{Aim, Genre};

struct CapturingKey;
krasa::register_motif!(CapturingKey);

impl Motif for CapturingKey {
    fn about(&self) -> About {
        let description = "The key captures.";
        About::new("capturing-key", Scope::Ply, description)
            .family(Family::Key)
            .term("pawn", "if it takes a pawn")
            .term("piece", "if it takes a piece")
            .term_title("pawn", "Key that takes a pawn")
            .term_title("piece", "Key that takes a piece")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("5r2/3PP3/4kNN1/6K1/8/8/8/8 w", 2)
            .hit(
                "5r2/3PP3/4kNN1/6K1/8/8/8/8 w",
                "exf8=B Kf7 d8=N#",
                "The key 1.exf8=B captures a piece.",
            )
            .miss("5r2/3PP3/3nkNN1/6K1/8/8/8/8 w", "d8=N+ Rxd8 exd8=N#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() == 1
            && let Some(victim) = ply.played().capture()
        {
            let term = if victim == Role::Pawn {
                "pawn"
            } else {
                "piece"
            };
            found.finding().count(term).note(|| {
                Note::new(format!("the key {} captures a {term}", ply.name()))
                    .arrows(ply.from(), [ply.to()])
            });
        }
    }
}
