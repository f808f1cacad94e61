//! Finds a mate in which each square beside the king is denied for just one reason.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, man};
use krasa::shakmaty::attacks;
use krasa::task::{Aim, Genre};

use super::common::ending;

struct PureMate;
krasa::register_motif!(PureMate);

impl Motif for PureMate {
    fn about(&self) -> About {
        let description = "Each square beside the mated king is denied for just one reason: \
                           guarded once, or blocked and not guarded. A pinned man may be guarded \
                           by its pinner if the pin is needed. A double check is allowed only if \
                           either check alone could be parried.";
        About::new("pure-mate", Scope::Line, description)
            .family(Family::MatePictures)
            .term("points", "for the mate")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/8/8/8/8/8/R7/R3K1k1 w Q -", 1)
            .hit(
                "8/8/8/8/8/8/R7/R3K1k1 w Q -",
                "O-O-O#",
                "The mate is pure: each square around the king on g1 is denied just once.",
            )
            .miss("8/8/8/8/8/8/R7/R3K1kn w Q -", "O-O-O#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.picture().is_pure() {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "the {} is pure: each square around {} is denied just once",
                    ending(line.picture()).name(),
                    man(line.board(), line.king())
                ))
                .squares(attacks::king_attacks(line.king()))
            });
        }
    }
}
