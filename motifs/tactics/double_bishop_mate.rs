//! Finds a mate by two bishops on parallel diagonals.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, men};

use super::common::BishopPair;

struct DoubleBishopMate;
krasa::register_motif!(DoubleBishopMate);

impl Motif for DoubleBishopMate {
    fn about(&self) -> About {
        let description = "Two bishops mate from the same side, on neighbouring diagonals, and \
                           no other man bears on the king or beside it.";
        About::new("double-bishop-mate", Scope::Line, description)
            .title("Double-bishop mate")
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("6k1/4pp1p/6p1/8/2b5/2b2P2/6PP/2B3KR b", 2)
            .hit(
                "6k1/4pp1p/6p1/8/2b5/2b2P2/6PP/2B3KR b",
                "Bd4+ Be3 Bxe3#",
                "The bishop on e3 and the bishop on c4 mate side by side.",
            )
            .miss("6k1/4pp1p/6p1/8/2b5/2b2P2/6PP/2Bn2KR b", "Bd4+ Be3 Bxe3#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        if let Some(pair) = BishopPair::of(line)
            && !pair.diagonals_cross
        {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} mate side by side",
                    men(line.board(), pair.bishops)
                ))
                .arrows(pair.checker, [line.king()])
                .squares(pair.bishops)
            });
        }
    }
}
