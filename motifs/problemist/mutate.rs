use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage};
use krasa::shakmaty::Position;

use super::common::{Answer, route, shown_by};

struct Mutate;
krasa::register_motif!(Mutate);

impl Motif for Mutate {
    fn about(&self) -> About {
        let description = "In the diagram every move of the defender's has its answer set. No waiting move keeps \
            them all: the key threatens nothing, and changes at least one.";
        About::new("mutate", Scope::Problem, description)
            .term("points", "for the theme")
            .example("8/p7/8/k7/2K5/8/8/1R6 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let ([key, .., set], [_]) = (problem.phases(), problem.solution().keys()) else {
            return;
        };
        let is_block = set.stage() == Stage::SetPlay
            && set.defences().len() == set.position().legal_moves().len();
        if !is_block || !key.is_actual() || !key.attack().is_some_and(|key| key.is_zugzwang()) {
            return;
        }
        let change = key.defences().iter().find_map(|now| {
            let then = set
                .defences()
                .iter()
                .find(|then| route(then.played) == route(now.played))?;
            let is_full = [now, then]
                .iter()
                .all(|defence| defence.mate_in + 1 == problem.solution().moves());
            let is_kept = |old: Answer| {
                now.continuations
                    .iter()
                    .any(|new| Answer::new(key, new.played) == old)
            };
            (is_full
                && then
                    .continuations
                    .iter()
                    .all(|old| !is_kept(Answer::first(old.played))))
            .then_some((now, then))
        });
        if let Some((now, then)) = change {
            found.finding().count("points").note(|| {
                let (old, new) = (set.variation_name(then), key.variation_name(now));
                Note::new(format!(
                    "all is set in the diagram, but {}, {old} becomes {new}",
                    key.name()
                ))
                .squares([now.played.to()])
                .shown_by(shown_by(key, Some(now)))
            });
        }
    }
}
