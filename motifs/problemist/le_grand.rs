use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{shown_by, tables};

struct LeGrand;
krasa::register_motif!(LeGrand);

impl Motif for LeGrand {
    fn about(&self) -> About {
        let description = "A try threatens one mate and meets a defence with another. After the key the two mates \
            have changed places, and the defence is the same.";
        About::new("le-grand", Scope::Problem, description)
            .term("points", "for the theme")
            .genres(Genre::FORCED)
            .example("q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/3B1P1R/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        for other in others {
            let mut changes = actual.changes_from(other).into_iter();
            if let Some([(now, _), (then, _)]) = changes
                .find(|[now, then]| (Some(now.1), Some(then.1)) == (other.threat, actual.threat))
            {
                return found.finding().count("points").note(|| {
                    Note::new(format!(
                        "threat and answer change places: {}; but {}",
                        other.name(then),
                        actual.name(now)
                    ))
                    .gist("Le Grand")
                    .squares([now.played.to()])
                    .shown_by(shown_by(actual.phase, Some(now)))
                });
            }
        }
    }
}
