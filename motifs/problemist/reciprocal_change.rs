use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{shown_by, tables};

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
        let tables = tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        for other in others {
            let changes = actual.changes_from(other);
            let mut pairs = changes
                .iter()
                .flat_map(|x| changes.iter().map(move |y| (x, y)));
            if let Some(([(x, _), _], [(y, _), _])) =
                pairs.find(|(x, y)| x[0].1 == y[1].1 && x[1].1 == y[0].1)
            {
                return found.finding().count("points").note(|| {
                    let (second, earlier) = (actual.phase.variation_name(y), other.phase.name());
                    Note::new(format!(
                        "{} and {second}; {earlier} the two answers are the other way round",
                        actual.name(x)
                    ))
                    .squares([x.played.to(), y.played.to()])
                    .shown_by(shown_by(actual.phase, Some(x)))
                });
            }
        }
    }
}
