//! Finds a key that gives check, which composers avoid.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;
use krasa::task::{Aim, Genre};

struct CheckingKey;
krasa::register_motif!(CheckingKey);

impl Motif for CheckingKey {
    fn about(&self) -> About {
        let description = "The key gives check, which leaves the defender little to think about.";
        About::new("checking-key", Scope::Ply, description)
            .family(Family::Key)
            .term("points", "for the key")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("1k6/4r3/1K6/8/6R1/8/8/8 w", 2)
            .hit(
                "1k6/4r3/1K6/8/6R1/8/8/8 w",
                "Rg8+ Re8 Rxe8#",
                "The key 1.Rg8+ gives check.",
            )
            .miss("1k6/4r3/1K4N1/8/6R1/8/8/8 w", "Nxe7 Ka8 Rg8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() == 1 && ply.after().is_check() {
            found.finding().count("points").note(|| {
                Note::new(format!("the key {} gives check", ply.name()))
                    .arrows(ply.from(), [ply.to()])
            });
        }
    }
}
