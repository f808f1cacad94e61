//! Finds the Le Grand theme: the threat and the answer to one defence swap between a try and the
//! solution.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{Change, Shown, thematic_tables};

struct LeGrand;
krasa::register_motif!(LeGrand);

impl Motif for LeGrand {
    fn about(&self) -> About {
        let description = "A try threatens one mate and meets a defence with another. After the \
                           key the two mates have changed places, and the defence is the same.";
        About::new("le-grand", Scope::Problem, description)
            .title("Le Grand")
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .includes(&["changed-mates", "pseudo-le-grand"])
            .genres(Genre::FORCED)
            .example("q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/3B1P1R/8 w", 3)
            .hit(
                "q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/3B1P1R/8 w",
                "f3 Bxa5 Qe5+ fxe5 Ne7#",
                "Threat and answer change places: after the try 1.Bf4?, 1...Bxa5 2.Qe4+; but \
                 after 1.f3, 1...Bxa5 2.Qe5+.",
            )
            .miss(
                "q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/5P1R/2B5 w",
                "f3 Bxe7 Bf4 Rxa5 Nxe7#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let mut swaps = Vec::new();
        for other in others {
            let swaps_with_threat = |change: &Change| {
                Some(change.new.answer) == other.threat && Some(change.old.answer) == actual.threat
            };
            let changes = actual.changes_from(other).into_iter();
            swaps.extend(
                changes
                    .filter(swaps_with_threat)
                    .map(|change| (other, change)),
            );
        }
        let Some(&(other, Change { old, new })) = swaps.first() else {
            return;
        };
        let defences = swaps.iter().map(|(_, change)| change.new.defence);
        let finding = found.finding().count("points");
        finding.shown_after(actual.phase, defences).note(|| {
            let text = format!(
                "threat and answer change places: {}; but {}",
                other.describe(old.defence),
                actual.describe(new.defence)
            );
            Note::new(text)
                .gist("Le Grand")
                .squares([new.defence.played.to()])
        });
    }
}
