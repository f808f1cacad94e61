use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;
use krasa::text;

use super::common::{Table, shown_by, tables};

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
        let tables = tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let changed: Vec<&Table> = others
            .iter()
            .filter(|other| actual.changes_from(other).len() > 1)
            .collect();
        for (index, &first) in changed.iter().enumerate() {
            for &second in &changed[index + 1..] {
                let thrice = actual.variations.iter().filter_map(|&(defence, c)| {
                    let [(_, a), (_, b)] = [
                        first.answer_to(defence.played)?,
                        second.answer_to(defence.played)?,
                    ];
                    (a != b && b != c && a != c).then_some((defence, [a, b, c]))
                });
                let mut pairs = thrice
                    .clone()
                    .flat_map(|one| thrice.clone().map(move |other| (one, other)));
                if let Some(((x, _), (y, _))) =
                    pairs.find(|(x, y)| x.1.iter().zip(&y.1).all(|(a, b)| a != b))
                {
                    return found.finding().count("points").note(|| {
                        let defences = text::list(
                            [x, y].map(|defence| actual.phase.defence_name(defence.played)),
                        );
                        let phases =
                            text::list([first, second, actual].map(|table| table.phase.name()));
                        Note::new(format!(
                            "{defences} get new answers in each of three phases: {phases}"
                        ))
                        .squares([x.played.to(), y.played.to()])
                        .shown_by(shown_by(actual.phase, Some(x)))
                    });
                }
            }
        }
    }
}
