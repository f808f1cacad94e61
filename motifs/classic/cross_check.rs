//! Finds a check that answers a check.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Reach, Scope, men, owned_man};
use krasa::shakmaty::Position;
use krasa::task::{Aim, Genre};

struct CrossCheck;
krasa::register_motif!(CrossCheck);

impl Motif for CrossCheck {
    fn about(&self) -> About {
        About::new(
            "cross-check",
            Scope::Ply,
            "A check is answered with a check. When strict, taking the checking man is none.",
        )
        .title("Cross-check")
        .family(Family::Tactics)
        .term("points", "for each")
        .includes(&["provoked-check"])
        .genres(Genre::ALL)
        .aims(Aim::ALL)
        .reach(Reach::Ply)
        .example("8/8/8/8/5K1p/7p/3Q1Rp1/7k w", 3)
        .hit(
            "5K1k/5Q1B/6r1/8/8/8/8/8 w",
            "Bg8 Rxg8+ Qxg8#",
            "White's queen on g8 answers the check from the rook on g8 with a check.",
        )
        .miss("5K1k/5Q1B/3n2r1/8/8/8/8/8 w", "Qxg6 Nb5 Qg7#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let before = ply.before();
        let after = ply.after();
        if !before.is_check() || !after.is_check() {
            return;
        }
        if found.is_strict() && before.checkers().contains(ply.to()) {
            return;
        }
        found.finding().count("points").note(|| {
            let mover = owned_man(after.board(), ply.to());
            let first_checkers = men(before.board(), before.checkers());
            let checked_king = after.board().kings() & after.us();
            let mut note = Note::new(format!(
                "{mover} answers the check from {first_checkers} with a check"
            ));
            for checker in after.checkers() {
                note = note.arrows(checker, checked_king);
            }
            note
        });
    }
}
