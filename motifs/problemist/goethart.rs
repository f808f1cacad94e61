//! Finds the Goethart theme: an interference lets the mate unpin a defender indirectly.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::Position;
use krasa::task::Genre;

use super::common::interferences::{Interference, before_unpinning_mate};

struct Goethart;
krasa::register_motif!(Goethart);

impl Motif for Goethart {
    fn about(&self) -> About {
        let description = "A defender closes the line of a pinned piece of its own. So a \
                           battery can mate although its firing man steps into the pin: the \
                           piece that it unpins cannot get through.";
        About::new("goethart", Scope::Line, description)
            .family(Family::LinePlay)
            .term("points", "for the mate")
            .includes(&["interference", "battery"])
            .genres(&[Genre::Direct, Genre::Help])
            .example("2R5/1p5B/2r5/6n1/p3N3/P3K2p/2k3bR/Q1N5 w", 2)
            .hit(
                "2R5/1p5B/2r5/6n1/p3N3/P3K2p/2k3bR/Q1N5 w",
                "Nb3 Nf3 Ned2#",
                "1...Nf3 shuts off Black's bishop on g2, so 2.Ned2# may unpin it as it fires the \
                 battery.",
            )
            .hit(
                "1R6/Kbrn4/8/5B2/N7/2p5/P1q5/rkN2R1Q w",
                "Rf2 Qe4 Nb3#",
                "1...Qe4 shuts off Black's bishop on b7, so 2.Nb3# may unpin it as it fires the \
                 battery.",
            )
            .miss("Q1n5/b7/2p1B3/8/8/8/8/k1K5 w", "Kc2 Nb6 Qh8#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let Some((Interference { closing, victim }, pinner)) = before_unpinning_mate(line) else {
            return;
        };
        let mate = line.mate();
        if pinner == mate.from() || mate.after().checkers().contains(mate.to()) {
            return;
        }
        found.finding().count("points").note(|| {
            Note::new(format!(
                "{} shuts off {}, so {} may unpin it as it fires the battery",
                closing.name(),
                owned_man(line.board(), victim),
                mate.name()
            ))
            .gist("Goethart")
            .arrows(victim, [closing.to()])
            .arrows(pinner, [line.king()])
        });
    }
}
