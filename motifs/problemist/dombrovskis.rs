//! Finds the Dombrovskis paradox: the defence that stops a try's threat allows that very move after
//! the key.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{Shown, thematic_tables};

struct Dombrovskis;
krasa::register_motif!(Dombrovskis);

impl Motif for Dombrovskis {
    fn about(&self) -> About {
        let description = "A defence refutes a try by parrying its threat, and yet after the key \
                           that very move answers it.";
        About::new("dombrovskis", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for each such defence with an answer of its own")
            .genres(Genre::FORCED)
            .example("8/8/4p1K1/7N/6kp/3Q4/8/7n w", 2)
            .hit(
                "8/8/4p1K1/7N/6kp/3Q4/8/7n w",
                "Qf1 Ng3 Nf6#",
                "1...Ng3 parries the threat after the try 1.Qe3?, and yet after 1.Qf1, 1...Ng3 \
                 2.Nf6#.",
            )
            .miss("8/8/4p1K1/7N/6kp/3Q4/8/5n1n w", "Qxf1 e5 Qf5#")
            .miss("1B6/8/pp1N4/k7/8/1PK5/8/8 w", "Ba7 b5 Nb7#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        for (tried, variation) in actual.paradoxes(others, |tried| tried.threat) {
            let defence = variation.defence;
            found
                .finding()
                .count("points")
                .shown_after(actual.phase, actual.defences_with(variation.answer))
                .note(|| {
                    let refutation = actual.phase.defence_name(defence.played);
                    Note::new(format!(
                        "{refutation} parries the threat {}, and yet {}",
                        tried.phase.name(),
                        actual.describe(defence)
                    ))
                    .gist("Dombrovskis")
                    .squares([defence.played.to()])
                });
        }
    }
}
