//! Finds a mate that a pinned defender could otherwise parry.

use krasa::motif::{About, Findings, Line, Motif, Note, Scope, man, owned_man};
use krasa::task::{Aim, Genre};

struct PinMate;
krasa::register_motif!(PinMate);

impl Motif for PinMate {
    fn about(&self) -> About {
        let description = "The mate holds only because a defender is pinned.";
        About::new("pin-mate", Scope::Line, description)
            .term("points", "for each needed pin")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("1k6/RNb5/K1R5/8/8/8/8/8 w", 2)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for &(pinned, pinner) in line.picture().needed_pins() {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} cannot help, for {} pins it",
                    owned_man(line.board(), pinned),
                    man(line.board(), pinner)
                ))
                .arrows(pinner, [line.king()])
                .squares([pinned])
            });
        }
    }
}
