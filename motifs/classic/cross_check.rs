use krasa::motif::{About, Findings, Motif, Note, Ply, Reach, Scope, men, owned_man};
use krasa::shakmaty::Position;
use krasa::task::{Aim, Genre};

struct CrossCheck;
krasa::register_motif!(CrossCheck);

impl Motif for CrossCheck {
    fn about(&self) -> About {
        About::new(
            "cross-check",
            Scope::Ply,
            "A check is answered with a check.",
        )
        .term("points", "for each")
        .genres(Genre::ALL)
        .aims(Aim::ALL)
        .reach(Reach::Ply)
        .example("8/8/8/8/5K1p/7p/3Q1Rp1/7k w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.after().is_check() && ply.before().is_check() {
            found.finding().count("points").note(|| {
                let (before, after) = (ply.before(), ply.after());
                let (mover, first) = (
                    owned_man(after.board(), ply.to()),
                    men(before.board(), before.checkers()),
                );
                let kings = after.board().kings() & after.us();
                let note = Note::new(format!(
                    "{mover} answers the check from {first} with a check"
                ));
                after
                    .checkers()
                    .into_iter()
                    .fold(note, |note, checker| note.arrows(checker, kings))
            });
        }
    }
}
