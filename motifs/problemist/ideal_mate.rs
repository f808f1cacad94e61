//! Finds a pure mate in which every man of both sides takes part.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope};
use krasa::task::{Aim, Genre};

use super::common::ending;

struct IdealMate;
krasa::register_motif!(IdealMate);

impl Motif for IdealMate {
    fn about(&self) -> About {
        let description = "A pure mate in which every man on the board takes part, of either side.";
        About::new("ideal-mate", Scope::Line, description)
            .family(Family::MatePictures)
            .term("points", "for the mate")
            .includes(&["model-mate", "pure-mate"])
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "f8=R Kh6 Rh8#",
                "An ideal mate: it is pure, and all 3 men take part.",
            )
            .miss("8/5P1k/5K2/8/8/8/8/N7 w", "f8=R Kh6 Rh8#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mate = line.picture();
        if mate.is_pure() && mate.participants() == line.board().occupied() {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "an ideal {}: it is pure, and all {} men take part",
                    ending(mate).name(),
                    line.board().occupied().count()
                ))
                .squares(line.board().occupied())
            });
        }
    }
}
