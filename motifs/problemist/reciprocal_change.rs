//! Finds two defences that swap their answers between another phase and the solution.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{Change, Shown, thematic_tables};

struct ReciprocalChange;
krasa::register_motif!(ReciprocalChange);

impl Motif for ReciprocalChange {
    fn about(&self) -> About {
        let description =
            "Two defences exchange their answers between the solution and another phase.";
        About::new("reciprocal-change", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .includes(&["changed-mates", "transferred-mates"])
            .genres(Genre::FORCED)
            .example("8/1K1N3N/8/1pPk1P2/1p4rR/2bP4/1BQR4/6r1 w", 2)
            .hit(
                "8/1K1N3N/8/1pPk1P2/1p4rR/2bP4/1BQR4/6r1 w",
                "d4 Rxd4 Qb3#",
                "After 1.d4, 1...Rxd4 2.Qb3# and 1...Bxd4 2.Nhf6#; in the set play the two \
                 answers are the other way round.",
            )
            .miss("8/1K1N4/6N1/1pPk1P2/1p4rR/2bP4/1BQR4/6r1 w", "d4 Rxg6 Qb3#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let mut swaps = Vec::new();
        for other in others {
            let pairs = swapped_defences(&actual.changes_from(other)).into_iter();
            swaps.extend(pairs.map(|pair| (other, pair)));
        }
        let Some(&(other, [first, second])) = swaps.first() else {
            return;
        };
        let defences = swaps.iter().flat_map(|&(_, pair)| pair);
        let finding = found.finding().count("points");
        finding.shown_after(actual.phase, defences).note(|| {
            let text = format!(
                "{} and {}; {} the two answers are the other way round",
                actual.describe(first),
                actual.phase.variation_name(second),
                other.phase.name()
            );
            Note::new(text).squares([first.played.to(), second.played.to()])
        });
    }
}

/// The pairs of defences of which each gets the other's old answer.
fn swapped_defences<'a>(changes: &[Change<'a>]) -> Vec<[&'a Defence; 2]> {
    let mut pairs = Vec::new();
    for first in changes {
        for second in changes {
            if first.new.answer == second.old.answer && first.old.answer == second.new.answer {
                pairs.push([first.new.defence, second.new.defence]);
            }
        }
    }
    pairs
}
