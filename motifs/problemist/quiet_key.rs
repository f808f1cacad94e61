//! Finds a key that neither checks nor captures.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;
use krasa::task::{Aim, Genre};

struct QuietKey;
krasa::register_motif!(QuietKey);

impl Motif for QuietKey {
    fn about(&self) -> About {
        let description = "The key neither checks nor captures.";
        About::new("quiet-key", Scope::Ply, description)
            .family(Family::Key)
            .commonplace()
            .term("points", "for the key")
            .term("retreat", "if it moves away from the enemy king")
            .term("length", "for each square that it travels")
            .term_title("retreat", "Retreating key")
            .term_title("length", "Length of a quiet key")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
            .hit(
                "6k1/8/4K3/8/2R5/8/B7/8 w",
                "Kf6 Kf8 Rc8#",
                "The key 1.Kf6 neither checks nor captures.",
            )
            .miss("6k1/8/4K3/8/2Q5/8/B7/8 w", "Kf6+ Kf8 Qc8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() == 1 && !ply.after().is_check() && !ply.played().is_capture() {
            let board = ply.after().board();
            let retreats = board
                .king_of(!ply.mover())
                .is_some_and(|king| ply.to().distance(king) > ply.from().distance(king));
            let length = ply.from().distance(ply.to());
            found
                .finding()
                .count("points")
                .count_if("retreat", retreats)
                .amount("length", length.into())
                .note(|| {
                    Note::new(format!(
                        "the key {} neither checks nor captures",
                        ply.name()
                    ))
                    .arrows(ply.from(), [ply.to()])
                });
        }
    }
}
