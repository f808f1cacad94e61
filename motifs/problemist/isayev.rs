//! Finds Isayev's theme, also called B2: a self-block lets the mate close a line of the attacker's.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, guards, owned_man};
use krasa::shakmaty::{Position, attacks};
use krasa::task::Genre;

use super::common::guard_shut_off;

struct Isayev;
krasa::register_motif!(Isayev);

impl Motif for Isayev {
    fn about(&self) -> About {
        let description = "Theme B2. A defender blocks a square beside its king that a line \
                           piece guards. So the mating move may shut that piece off from the \
                           square.";
        About::new("isayev", Scope::Line, description)
            .title("Isayev (B2)")
            .family(Family::LinePlay)
            .term("points", "for the mate")
            .includes(&["self-block"])
            .genres(&[Genre::Direct, Genre::Help])
            .example("KR5Q/8/8/2Np4/N1k5/1r1r4/B7/4b3 w", 2)
            .hit(
                "KR5Q/8/8/2Np4/N1k5/1r1r4/B7/4b3 w",
                "Nd7 Rd4 Ne5#",
                "1...Rd4 blocks d4, so 2.Ne5# may shut White's queen on h8 off from it.",
            )
            .miss("2B5/7n/3p2R1/6nR/1QbpkN2/8/3KP2B/4N3 w", "Nd5 Nh3 Re6#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mate = line.mate();
        for square in attacks::king_attacks(line.king()) & mate.after().us() {
            if let Some(block) = mate.last_move_of(square)
                && let Some(guard) = guard_shut_off(&mate, square)
                && guards(line.board(), !mate.mover(), square).is_empty()
            {
                let finding = found.finding().at(&block).by(mate.mover());
                finding.count("points").note(|| {
                    Note::new(format!(
                        "{} blocks {square}, so {} may shut {} off from it",
                        block.name(),
                        mate.name(),
                        owned_man(line.board(), guard)
                    ))
                    .gist("Isayev")
                    .arrows(guard, [square])
                });
                return;
            }
        }
    }
}
