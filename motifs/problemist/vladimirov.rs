//! Finds the Vladimirov paradox: after the key, a try's own move answers the defence that refuted
//! it.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Position;
use krasa::task::Genre;

use super::common::{PhaseTable, Shown, thematic_tables};

struct Vladimirov;
krasa::register_motif!(Vladimirov);

impl Motif for Vladimirov {
    fn about(&self) -> About {
        let description = "A defence refutes a try, and yet after the key the try's own move \
                           answers it. Collections also use the name for a weak form: the \
                           refutation takes the try's man, and after the key that man mates by \
                           taking the defender on the same square.";
        About::new("vladimirov", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for each such defence with an answer of its own")
            .term("capture", "instead, for the weak form")
            .term_title("capture", "Vladimirov by a capture")
            .genres(Genre::FORCED)
            .example("1R5B/8/2p5/8/2k2NR1/6P1/4K3/8 w", 3)
            .hit(
                "1R5B/8/2p5/8/2k2NR1/6P1/4K3/8 w",
                "Ba1 c5 Rb2 Kd4 Rb4#",
                "1...c5 is the refutation after the try 1.Rb2?, and yet after 1.Ba1, 1...c5 \
                 2.Rb2.",
            )
            .hit(
                "8/8/8/8/1BB5/NN6/krQ5/7K w",
                "Qh7 Rc2 Qxc2#",
                "In the weak form, 1...Rxh2+ is the refutation after the try 1.Qh2?, and yet \
                 after 1.Qh7, 1...Rh2+ 2.Qxh2#.",
            )
            .miss(
                "1N1n1N1R/3p4/pB1p4/P2kn2Q/7p/3BK2b/4P3/8 w",
                "Qg5 Ne6 Ng6 Bf1 Ne7#",
            )
            .miss("8/8/4p1K1/7N/6kp/3Q4/8/7n w", "Qf1 Ng3 Nf6#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        for (tried, variation) in actual.paradoxes(others, PhaseTable::first_move) {
            let defence = variation.defence;
            let term = if variation.takes_defender() {
                "capture"
            } else {
                "points"
            };
            let answer = &defence.continuations[0];
            let is_shown = if variation.takes_defender() {
                answer.after.is_checkmate()
            } else {
                // A man that reaches the square by another way has only lost a move.
                let first_move = tried.phase.attack();
                first_move.is_some_and(|attack| attack.played.from() == answer.played.from())
            };
            if !is_shown {
                continue;
            }
            let finding = found.finding().count(term);
            finding
                .shown_after(actual.phase, actual.defences_with(variation.answer))
                .note(|| {
                    let form = if variation.takes_defender() {
                        "in the weak form, "
                    } else {
                        ""
                    };
                    Note::new(format!(
                        "{form}{} is the refutation {}, and yet {}",
                        tried.refutation_name(),
                        tried.phase.name(),
                        actual.describe(defence)
                    ))
                    .gist("Vladimirov")
                    .squares([defence.played.to()])
                });
        }
    }
}
