//! Finds a piece that checks and uncovers check by turns, and takes men on its way.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;
use krasa::task::Aim;
use krasa::text;

struct Windmill;
krasa::register_motif!(Windmill);

impl Motif for Windmill {
    fn about(&self) -> About {
        let description = "One piece uncovers check, comes back with check, and uncovers check \
                           again, taking men as it goes.";
        About::new("windmill", Scope::Line, description)
            .family(Family::Tactics)
            .term("points", "for the windmill")
            .term("turns", "for each discovered check in it")
            .term_title("turns", "Turns of a windmill")
            .aims(Aim::OPEN)
            .example_play(
                "r3rnk1/pb3pp1/3pp2p/1q4BQ/1P1P4/4N1R1/P4PPP/4R1K1 w",
                "+",
                "Bf6 Qxh5 Rxg7+ Kh8 Rxf7+ Kg8 Rg7+ Kh8 Rxb7+ Kg8 Rg7+ Kh8 Rg5+ Kh7 Rxh5",
            )
            .hit(
                "r3rnk1/pb3pp1/3pp2p/1q4BQ/1P1P4/4N1R1/P4PPP/4R1K1 w",
                "+: Bf6 Qxh5 Rxg7+ Kh8 Rxf7+ Kg8 Rg7+ Kh8 Rxb7+ Kg8 Rg7+ Kh8 Rg5+ Kh7 Rxh5",
                "A windmill: 2.Rxg7+, 3.Rxf7+, 4.Rg7+, 5.Rxb7+, 6.Rg7+ and 7.Rg5+ check and \
                 uncover check by turns.",
            )
            .miss(
                "r3rnk1/pb3pp1/3pp2p/1q4BQ/1P1P4/4N1R1/P4PPP/4R1K1 w",
                "+: Bf6 Qxh5 Rxg7+ Kh8 Rg5+ Kh7 Rxh5",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let attacks: Vec<Ply> = line.plies().step_by(2).collect();
        let goes_on = |one: &Ply, next: &Ply| {
            next.from() == one.to()
                && one.after().is_check()
                && next.after().is_check()
                && is_discovery(one) != is_discovery(next)
        };
        for run in attacks.chunk_by(goes_on) {
            let discoveries = run.iter().filter(|ply| is_discovery(ply)).count();
            if discoveries >= 2
                && run.iter().any(|ply| ply.played().is_capture())
                && run[0].is_sound()
            {
                let finding = found.finding().at(&run[0]).count("points");
                finding.amount("turns", discoveries as f64).note(|| {
                    let moves = text::list(run.iter().map(Ply::name));
                    Note::new(format!(
                        "a windmill: {moves} check and uncover check by turns"
                    ))
                    .gist("a windmill")
                    .squares(run.iter().map(Ply::to))
                });
            }
        }
    }
}

/// Whether a man other than the one that moved gives check.
fn is_discovery(ply: &Ply) -> bool {
    ply.after().checkers().without(ply.to()).any()
}
