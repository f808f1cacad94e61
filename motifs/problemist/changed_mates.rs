use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage};
use krasa::task::Genre;
use krasa::text;

use super::common::{Table, doublings, shown_by, tables};

struct ChangedMates;
krasa::register_motif!(ChangedMates);

impl Motif for ChangedMates {
    fn about(&self) -> About {
        let description = "A defence gets one answer in the set play or after a try, and another after the key; \
            neither has a dual. The same man on the same square is the same answer. A try must \
            change two answers, or else fail to more than a flight or the capture of its man.";
        About::new("changed-mates", Scope::Problem, description)
            .term(
                "set",
                "each time the number of answers changed from the set play, plus one, doubles",
            )
            .term(
                "tries",
                "the same for further changes, from the try that has most",
            )
            .term(
                "virtual",
                "if answers change only between tries, or from the set play to a try",
            )
            .genres(Genre::FORCED)
            .example("7k/7b/5Kp1/8/8/8/8/5Q2 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = tables(problem);
        let Some((actual, others)) = tables
            .split_first()
            .filter(|(first, _)| first.phase.is_actual())
        else {
            return;
        };
        let set = others
            .last()
            .filter(|table| table.phase.stage() == Stage::SetPlay);
        let from_set = set.map(|set| actual.changes_from(set)).unwrap_or_default();
        let further = |tried: &Table| {
            let changes = actual.changes_from(tried);
            let is_new = |[here, there]: &&[(_, _); 2]| {
                from_set
                    .iter()
                    .all(|[a, b]| (a.1, b.1) != (here.1, there.1))
            };
            if changes.len() > 1 || tried.is_subtle() {
                changes.iter().filter(is_new).count()
            } else {
                0
            }
        };
        let tries = others
            .iter()
            .filter(|table| table.phase.stage() == Stage::Try);
        let best_try = tries
            .clone()
            .rev()
            .max_by_key(|tried| further(tried))
            .filter(|tried| further(tried) > 0);
        if let Some(set) = set.filter(|_| !from_set.is_empty()) {
            found
                .finding()
                .amount("set", doublings(from_set.len()))
                .note(|| note(actual, set));
        }
        if let Some(tried) = best_try {
            found
                .finding()
                .amount("tries", doublings(further(tried)))
                .note(|| note(actual, tried));
        }
        let mut pairs = tries.flat_map(|tried| others.iter().map(move |other| (tried, other)));
        if from_set.is_empty()
            && best_try.is_none()
            && let Some((tried, other)) =
                pairs.find(|(tried, other)| tried.changes_from(other).len() > 1)
        {
            found.finding().count("virtual").note(|| note(tried, other));
        }
    }
}

fn note(now: &Table, then: &Table) -> Note {
    let changes = now.changes_from(then);
    let [here, there] = [(now, 0), (then, 1)].map(|(table, side)| {
        text::list(
            changes
                .iter()
                .map(|change| table.phase.variation_name(change[side].0)),
        )
    });
    Note::new(format!(
        "{} {there}; but {}, {here}",
        then.phase.name() + ",",
        now.phase.name()
    ))
    .squares(changes.iter().map(|[(defence, _), _]| defence.played.to()))
    .shown_by(shown_by(now.phase, Some(changes[0][0].0)))
}
