//! Finds the Zagoruiko: the answers to two defences change through three phases.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Move;
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{Answer, PhaseTable, Shown, Variation, thematic_tables};

struct Zagoruiko;
krasa::register_motif!(Zagoruiko);

impl Motif for Zagoruiko {
    fn about(&self) -> About {
        let description =
            "The answers to two defences change through three phases, one of them the solution.";
        About::new("zagoruiko", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .includes(&["changed-mates"])
            .genres(Genre::FORCED)
            .example("3B4/3K4/7p/3QNkp1/5Pp1/n7/4Nn2/8 w", 2)
            .hit(
                "3B4/3K4/7p/3QNkp1/5Pp1/n7/4Nn2/8 w",
                "Qd2 Ne4 Nd4#",
                "1...Ne4 and 1...gxf4 get new answers in each of three phases: after the try \
                 1.Nc3?, in the set play and after 1.Qd2.",
            )
            .miss("3B4/3K4/7p/3QNkp1/5Pp1/n7/n3Nn2/8 w", "Qd2 gxf4 Qxf4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let changed: Vec<&PhaseTable> = others
            .iter()
            .filter(|other| actual.changes_from(other).len() > 1)
            .collect();
        let mut showings = Vec::new();
        for (index, &first) in changed.iter().enumerate() {
            for &second in &changed[index + 1..] {
                let pairs = twice_changed_pairs(first, second, actual).into_iter();
                showings.extend(pairs.map(|pair| ([first, second, actual], pair)));
            }
        }
        let Some(&(tables, pair)) = showings.first() else {
            return;
        };
        let defences = showings.iter().flat_map(|&(_, pair)| pair);
        let finding = found.finding().count("points");
        finding.shown_after(actual.phase, defences).note(|| {
            let moves = pair.map(|defence| defence.played);
            let names = text::list(moves.map(|played| actual.phase.defence_name(played)));
            let phases = text::list(tables.map(|table| table.phase.name()));
            let text = format!("{names} get new answers in each of three phases: {phases}");
            Note::new(text).squares(moves.map(Move::to))
        });
    }
}

/// The pairs of defences of the solution that each get three different answers in the three phases,
/// and that share an answer in none of them.
fn twice_changed_pairs<'a>(
    first: &PhaseTable,
    second: &PhaseTable,
    actual: &PhaseTable<'a>,
) -> Vec<[&'a Defence; 2]> {
    let mut twice_changed: Vec<(&Defence, [Answer; 3])> = Vec::new();
    for &Variation { defence, answer } in &actual.variations {
        if let Some(in_first) = first.variation_after(defence.played)
            && let Some(in_second) = second.variation_after(defence.played)
            && in_first.answer != in_second.answer
            && in_first.answer != answer
            && in_second.answer != answer
        {
            twice_changed.push((defence, [in_first.answer, in_second.answer, answer]));
        }
    }
    let mut pairs = Vec::new();
    for (defence, answers) in &twice_changed {
        for (other, other_answers) in &twice_changed {
            if answers.iter().zip(other_answers).all(|(a, b)| a != b) {
                pairs.push([*defence, *other]);
            }
        }
    }
    pairs
}
