//! Finds the Gamage theme: an interference lets the mate unpin a defender directly.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::task::Genre;

use super::common::interferences::{Interference, before_unpinning_mate};

struct Gamage;
krasa::register_motif!(Gamage);

impl Motif for Gamage {
    fn about(&self) -> About {
        let description = "A defender closes the line of a pinned piece of its own. So the \
                           pinning piece can leave the pin and mate: the piece that it unpins \
                           cannot get through.";
        About::new("gamage", Scope::Line, description)
            .family(Family::LinePlay)
            .term("points", "for the mate")
            .includes(&["interference"])
            .genres(&[Genre::Direct, Genre::Help])
            .example("Q1n5/b7/2p1B3/8/8/8/8/k1K5 w", 2)
            .hit(
                "Q1n5/b7/2p1B3/8/8/8/8/k1K5 w",
                "Kc2 Nb6 Qh8#",
                "1...Nb6 shuts off Black's bishop on a7, so 2.Qh8# may unpin it.",
            )
            .miss("2R5/1p5B/2r5/6n1/p3N3/P3K2p/2k3bR/Q1N5 w", "Nb3 Nf3 Ned2#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let Some((Interference { closing, victim }, pinner)) = before_unpinning_mate(line) else {
            return;
        };
        let mate = line.mate();
        if pinner != mate.from() {
            return;
        }
        found.finding().count("points").note(|| {
            Note::new(format!(
                "{} shuts off {}, so {} may unpin it",
                closing.name(),
                owned_man(line.board(), victim),
                mate.name()
            ))
            .gist("Gamage")
            .arrows(victim, [closing.to()])
            .arrows(pinner, [line.king()])
        });
    }
}
