//! Finds the Le Grand theme: the threat and the answer to one defence swap between a try and the
//! solution.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{Change, solution_line, thematic_tables};

struct LeGrand;
krasa::register_motif!(LeGrand);

impl Motif for LeGrand {
    fn about(&self) -> About {
        let description = "A try threatens one mate and meets a defence with another. After the \
                           key the two mates have changed places, and the defence is the same.";
        About::new("le-grand", Scope::Problem, description)
            .term("points", "for the theme")
            .genres(Genre::FORCED)
            .example("q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/3B1P1R/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        for other in others {
            let swaps_with_threat = |change: &Change| {
                Some(change.new.answer) == other.threat && Some(change.old.answer) == actual.threat
            };
            let changes = actual.changes_from(other);
            if let Some(Change { old, new }) = changes.into_iter().find(swaps_with_threat) {
                found.finding().count("points").note(|| {
                    let text = format!(
                        "threat and answer change places: {}; but {}",
                        other.describe(old.defence),
                        actual.describe(new.defence)
                    );
                    Note::new(text)
                        .gist("Le Grand")
                        .squares([new.defence.played.to()])
                        .shown_by(solution_line(actual.phase, Some(new.defence)))
                });
                return;
            }
        }
    }
}
