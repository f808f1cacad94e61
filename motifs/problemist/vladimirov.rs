//! Finds the Vladimirov paradox: after the key, a try's own move answers the defence that refuted
//! it.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{Answer, PhaseTable, solution_line, thematic_tables};

struct Vladimirov;
krasa::register_motif!(Vladimirov);

impl Motif for Vladimirov {
    fn about(&self) -> About {
        let description =
            "A defence refutes a try, and yet after the key the try's own move answers it.";
        About::new("vladimirov", Scope::Problem, description)
            .term("points", "for each such defence with an answer of its own")
            .genres(Genre::FORCED)
            .example("1R5B/8/2p5/8/2k2NR1/6P1/4K3/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let try_move = |tried: &PhaseTable| {
            let attack = tried.phase.attack()?;
            Some(Answer::from_diagram(attack.played))
        };
        for (tried, defence) in actual.paradoxes(others, try_move) {
            // Capturing the defender on the try's square is not the move that the try was.
            if defence.continuations[0].played.to() == defence.played.to() {
                continue;
            }
            found.finding().count("points").note(|| {
                let refutation = actual.phase.defence_name(defence.played);
                Note::new(format!(
                    "{refutation} is the refutation {}, and yet {}",
                    tried.phase.name(),
                    actual.describe(defence)
                ))
                .gist("Vladimirov")
                .squares([defence.played.to()])
                .shown_by(solution_line(actual.phase, Some(defence)))
            });
        }
    }
}
