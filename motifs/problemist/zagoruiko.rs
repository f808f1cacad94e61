//! Finds the Zagoruiko: the answers to two defences change through three phases.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Move;
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{Answer, PhaseTable, Variation, solution_line, thematic_tables};

struct Zagoruiko;
krasa::register_motif!(Zagoruiko);

impl Motif for Zagoruiko {
    fn about(&self) -> About {
        let description =
            "The answers to two defences change through three phases, one of them the solution.";
        About::new("zagoruiko", Scope::Problem, description)
            .term("points", "for the theme")
            .genres(Genre::FORCED)
            .example("3B4/3K4/7p/3QNkp1/5Pp1/n7/4Nn2/8 w", 2)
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
        for (index, &first) in changed.iter().enumerate() {
            for &second in &changed[index + 1..] {
                let Some(defences) = twice_changed_pair(first, second, actual) else {
                    continue;
                };
                found.finding().count("points").note(|| {
                    let moves = defences.map(|defence| defence.played);
                    let names = text::list(moves.map(|played| actual.phase.defence_name(played)));
                    let phases =
                        text::list([first, second, actual].map(|table| table.phase.name()));
                    let text = format!("{names} get new answers in each of three phases: {phases}");
                    Note::new(text)
                        .squares(moves.map(Move::to))
                        .shown_by(solution_line(actual.phase, Some(defences[0])))
                });
                return;
            }
        }
    }
}

/// Two defences of the solution that each get three different answers in the three phases, and
/// that share an answer in none of them.
fn twice_changed_pair<'a>(
    first: &PhaseTable,
    second: &PhaseTable,
    actual: &PhaseTable<'a>,
) -> Option<[&'a Defence; 2]> {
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
    for (defence, answers) in &twice_changed {
        for (other, other_answers) in &twice_changed {
            if answers.iter().zip(other_answers).all(|(a, b)| a != b) {
                return Some([defence, other]);
            }
        }
    }
    None
}
