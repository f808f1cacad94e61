//! Finds Boden's mate: two bishops on crossing diagonals.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, men};

use super::common::BishopPair;

struct BodenMate;
krasa::register_motif!(BodenMate);

impl Motif for BodenMate {
    fn about(&self) -> About {
        let description = "Two bishops mate on diagonals that cross, and no other man bears on \
                           the king or beside it.";
        About::new("boden-mate", Scope::Line, description)
            .title("Boden's mate")
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("6R1/ppk5/5q2/2bp1b2/8/2P1P3/PP1NQP1r/2KR1B2 b", 2)
            .hit(
                "6R1/ppk5/5q2/2bp1b2/8/2P1P3/PP1NQP1r/2KR1B2 b",
                "Qxc3+ bxc3 Ba3#",
                "The bishop on a3 and the bishop on f5 give Boden's mate on crossing diagonals.",
            )
            .miss(
                "6R1/ppk5/5q2/2bp1b2/8/2P1P3/PP1NQP1r/n1KR1B2 b",
                "Qxc3+ bxc3 Ba3#",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        if let Some(pair) = BishopPair::of(line)
            && pair.diagonals_cross
        {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} give Boden's mate on crossing diagonals",
                    men(line.board(), pair.bishops)
                ))
                .arrows(pair.checker, [line.king()])
                .squares(pair.bishops)
            });
        }
    }
}
