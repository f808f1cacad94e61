//! Finds two defences that swap their answers between another phase and the solution.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{Change, solution_line, thematic_tables};

struct ReciprocalChange;
krasa::register_motif!(ReciprocalChange);

impl Motif for ReciprocalChange {
    fn about(&self) -> About {
        let description =
            "Two defences exchange their answers between the solution and another phase.";
        About::new("reciprocal-change", Scope::Problem, description)
            .term("points", "for the theme")
            .genres(Genre::FORCED)
            .example("8/1K1N3N/8/1pPk1P2/1p4rR/2bP4/1BQR4/6r1 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        for other in others {
            let Some([first, second]) = swapped_defences(&actual.changes_from(other)) else {
                continue;
            };
            found.finding().count("points").note(|| {
                let text = format!(
                    "{} and {}; {} the two answers are the other way round",
                    actual.describe(first),
                    actual.phase.variation_name(second),
                    other.phase.name()
                );
                Note::new(text)
                    .squares([first.played.to(), second.played.to()])
                    .shown_by(solution_line(actual.phase, Some(first)))
            });
            return;
        }
    }
}

/// Two defences of which each gets the other's old answer.
fn swapped_defences<'a>(changes: &[Change<'a>]) -> Option<[&'a Defence; 2]> {
    for first in changes {
        for second in changes {
            if first.new.answer == second.old.answer && first.old.answer == second.new.answer {
                return Some([first.new.defence, second.new.defence]);
            }
        }
    }
    None
}
