//! Finds a check by two men at once.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, men};
use krasa::shakmaty::Position;
use krasa::task::Aim;

struct DoubleCheck;
krasa::register_motif!(DoubleCheck);

impl Motif for DoubleCheck {
    fn about(&self) -> About {
        let description = "Two men give check at once.";
        About::new("double-check", Scope::Ply, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .aims(Aim::MATE_OR_OPEN)
            .example("8/8/bKQ5/2R5/1k6/n7/B7/8 w", 2)
            .hit(
                "8/8/bKQ5/2R5/1k6/n7/B7/8 w",
                "Qd6 Nc4+ Rxc4#",
                "The rook on c4 and the queen on d6 give double check.",
            )
            .miss("8/8/bKQ5/2R5/1k6/8/B7/8 w", "Ra5 Bb5 Qc5#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let checkers = ply.after().checkers();
        if checkers.more_than_one() {
            found.finding().count("points").note(|| {
                let board = ply.after().board();
                let checked_king = board.kings() & ply.after().us();
                let mut note = Note::new(format!("{} give double check", men(board, checkers)));
                for checker in checkers {
                    note = note.arrows(checker, checked_king);
                }
                note
            });
        }
    }
}
